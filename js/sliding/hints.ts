// Help for the player: a hint in stages, the distance map, a plan's pages, and a puzzle's buttons.

import { button, enable, outline, whileHeld } from "../shared/controls";
import { fill, h, refill, set } from "../shared/dom";
import { hostOnly } from "../shared/guest";
import type { Notices } from "../shared/notices";
import { slid } from "./board/geometry";
import type { Cell, Frame, Hint, Scene } from "./protocol.generated";
import type { SlidingConnection } from "./scene";

const STAGES = ["Hint", "Which arrow?", "Show me", "Hide hint"];

export interface HintActions {
  /** Called when the hint, the plan's page or the distance map changes. */
  adviceChanged(): void;
  restart(): void;
  solve(): void;
}

export class Hints {
  readonly element = h("div", "lw-hints");
  /** A label for each tile and then the spare, while the distance map is shown. */
  distances: string[] | undefined;
  readonly ask = button("", () => {}, { icon: "hint" });
  readonly map = button("Distances", () => this.toggleMap(), {
    icon: outline("M3 16 16 3l5 5L8 21zm5-5 2 2m2-6 2 2"),
    title: "Show how many turns it takes to reach each tile",
  });
  private readonly unmark = button("Clear the marks", () =>
    this.connection.ask({ type: "unmark" }),
  );
  private readonly pager = h("div", "lw-row lw-pager");
  private readonly puzzle: HTMLElement[];
  private hint: Hint = {};
  private stage = 0;
  private held = false;
  private mapped = false;
  private page = 0;
  private turn = "";

  constructor(
    private readonly connection: SlidingConnection,
    private readonly actions: HintActions,
    private readonly notices: Notices,
  ) {
    whileHeld(
      this.ask,
      (held) => this.hold(held),
      () => (this.secretive ? "rest" : "lift"),
    );
    this.puzzle = [button("Restart", actions.restart), button("Solution", actions.solve)];
    const row = hostOnly(h("div", "lw-row", ...this.puzzle, this.unmark));
    fill(this.element, this.pager, row);
  }

  /** With several people at the screen, a hint shows only while its button is held, as a card does. */
  private get secretive(): boolean {
    const { scene } = this.connection;
    return scene.here.length > 1 && !scene.players[scene.toPlay]?.targets;
  }

  /** The text, arrow and turn to show. A hint takes priority over a plan. */
  get advice(): Hint {
    const ghost = this.connection.scene.plan?.turns[this.page];
    if (this.hint.text && (this.held || !this.secretive)) return this.hint;
    return { text: ghost?.text, arrow: ghost?.arrow ?? undefined, ghost };
  }

  /** The board before the selected turn of the plan, or null if the first turn is selected. */
  get future(): Frame | null {
    const { scene } = this.connection;
    return (scene.plan?.turns.slice(0, this.page) ?? []).reduce<Frame | null>((before, ghost) => {
      const pawns = [...ghost.pawns];
      pawns[scene.toPlay] = ghost.walk.at(-1) as Cell;
      return slid(before ?? scene, ghost.arrow, ghost.tile ?? "", pawns);
    }, null);
  }

  /** Handle a change in the game. A hint lasts until the end of its turn. */
  update(): void {
    const { turn, toPlay, phase } = this.connection.scene;
    if (phase === "push" || this.turn !== `${turn}/${toPlay}`) this.stage = 0;
    this.page = 0;
    this.hint = {};
    this.distances = undefined;
    this.fetchHint();
    this.fetchMap();
  }

  show({ offer, par, plan, marks, winner }: Scene, replaying: boolean): void {
    const { secretive, stage } = this;
    this.page = Math.min(this.page, (plan?.turns.length ?? 1) - 1);
    const held = stage % 3 ? "Hold for more" : "Hold for a hint";
    const label = secretive ? held : STAGES[stage === 1 && offer?.phase === "move" ? 2 : stage];
    fill(this.ask.lastChild as Element, label);
    enable(this.ask, !!offer);
    enable(this.map, winner === null);
    set(this.map, { "aria-pressed": this.mapped });
    for (const each of this.puzzle) each.hidden = !par;
    this.element.hidden = !par && !plan && !marks;
    this.ask.hidden = winner !== null || replaying;
    this.pager.hidden = !plan;
    this.unmark.hidden = !plan && !marks;
    refill(this.pager, !!plan, () => [
      button("Earlier turn", () => this.go(-1), { icon: outline("m15 5-7 7 7 7"), kind: "round" }),
      h("b"),
      button("Later turn", () => this.go(1), { icon: outline("m9 5 7 7-7 7"), kind: "round" }),
    ]);
    const [back, words, on] = this.pager.children as unknown as [Element, Element, Element];
    const { done = 0, turns = [] } = plan ?? {};
    fill(words, `Plan: turn ${done + this.page + 1} of ${done + turns.length}`);
    enable(back, this.page > 0);
    enable(on, this.page < turns.length - 1);
  }

  /**
   * Handle the hint button. Each press shows the next stage. A press after the last stage hides the
   * hint, or returns to the first stage if hints are secret.
   */
  hold(held: boolean): void {
    const last = this.secretive ? 1 : 0;
    this.held = held;
    if (held) this.setStage(this.stage < STAGES.length - 1 ? this.stage + 1 : last);
    else this.actions.adviceChanged();
  }

  toggleMap(): void {
    this.mapped = !this.mapped;
    if (this.mapped) this.notices.nudge("Each number is the fewest turns to that tile.");
    this.distances = undefined;
    this.actions.adviceChanged();
    this.fetchMap();
  }

  go(by: number): void {
    this.page += by;
    this.setStage(0);
  }

  private setStage(stage: number): void {
    const { offer, turn, toPlay } = this.connection.scene;
    this.stage = offer ? stage : 0;
    this.turn = `${turn}/${toPlay}`;
    if (stage) this.page = 0;
    else this.hint = {};
    this.actions.adviceChanged();
    this.fetchHint();
  }

  private async fetchHint(): Promise<void> {
    const { stage, connection } = this;
    if (!stage) return;
    const hint = await connection.ask({ type: "hint", stage });
    if (hint.revision !== connection.scene.revision || stage !== this.stage) return;
    if (hint.error) this.notices.tell(hint.error);
    this.hint = hint;
    if (hint.ghost) this.stage = STAGES.length - 1;
    this.actions.adviceChanged();
  }

  private async fetchMap(): Promise<void> {
    const { connection } = this;
    if (!this.mapped || connection.scene.winner !== null) return;
    const { turns, revision, error } = await connection.ask({
      type: "distances",
    });
    if (revision !== connection.scene.revision || !this.mapped) return;
    if (error) this.notices.tell(error);
    [this.mapped, this.distances] = [!error, turns];
    this.actions.adviceChanged();
  }
}
