// One view of a paper game: draws each scene, and decides whom the controls act for.

import { BotOutput } from "../shared/bot-output";
import { BotPacer, botIsDue } from "../shared/bot-pacer";
import { button } from "../shared/controls";
import { Dialog } from "../shared/dialog";
import { type Child, fill, focusIn, h, refill, set } from "../shared/dom";
import { hostOnly, markGuest, playersOnly } from "../shared/guest";
import { Notices } from "../shared/notices";
import { fullScreenButton } from "../shared/room";
import { Sounds } from "../shared/sound";
import { FirstGame } from "./first-game";
import { Calls } from "./panel/calls";
import { Log } from "./panel/log";
import { Menu } from "./panel/menu";
import { showFacts, showHeard, showPlayers, showStatus } from "./panel/news";
import type { Scene } from "./protocol.generated";
import type { PaperConnection } from "./scene";
import { Opening } from "./setup/opening";
import { soundOf } from "./sounds";
import { Stage } from "./stage";
import { Turns } from "./turns";

const BOT_PAUSE_MS = 700;

export class GameView {
  readonly dialog: Dialog;
  readonly calls: Calls;
  readonly stage: Stage;
  private readonly game = h("div", "lw-paper-game");
  private readonly status = h("div", "lw-status");
  private readonly heard = h("div", "lw-heard");
  private readonly next = h("div", "lw-onward");
  private readonly facts = h("div", {
    class: "lw-facts lw-note",
    title: "What all players know about the map",
  });
  private readonly players = h("div", {
    class: "lw-players",
    role: "list",
    "aria-label": "Players",
  });
  private readonly speech = h("div", { class: "lw-unseen", "aria-live": "polite" });
  private readonly log: Log;
  private readonly notices: Notices;
  private readonly botOutput: BotOutput;
  private readonly sounds: Sounds;
  private readonly firstGame: FirstGame;
  private readonly opening: Opening;
  private readonly menu: Menu;
  private readonly turns: Turns;
  private readonly bots: BotPacer;
  private last: Scene;

  constructor(
    private readonly root: HTMLElement,
    private readonly connection: PaperConnection,
    signal: AbortSignal,
  ) {
    const redraw = () => this.draw();
    this.last = connection.scene;
    this.notices = new Notices(connection);
    this.dialog = new Dialog(this.game, () => this.pace());
    this.turns = new Turns(connection, this.notices);
    this.bots = new BotPacer(connection, this.notices.tell, signal);
    this.calls = new Calls((text) => this.call(text), redraw);
    this.stage = new Stage(connection, redraw, this.notices.tell, signal);
    this.log = new Log(signal, connection);
    this.botOutput = new BotOutput(connection);
    this.sounds = new Sounds(root, signal);
    this.firstGame = new FirstGame(root, connection, signal);
    this.opening = new Opening(this.dialog, connection);
    this.menu = new Menu(connection, this.dialog, this.notices, this.opening, {
      switches: [this.sounds.button, fullScreenButton(root)],
      helpLevel: this.stage.notepad.helper.level,
      type: () => this.calls.type(),
      guidedGame: this.firstGame.start,
    });
    this.game.append(
      // On a phone, this part fills the screen, and the rest follows below.
      h(
        "div",
        "lw-first",
        this.status,
        h("div", "lw-prompts", this.firstGame.coach.element, this.menu.myMap),
        this.stage.element,
        this.heard,
        h("div", "lw-controls", playersOnly(this.calls.element), this.next),
        this.players,
        h("div", "lw-foot", this.menu.element),
      ),
      this.facts,
      h("div", "lw-story", this.log.element, this.botOutput.element),
    );
    root.append(this.game, this.notices.element, this.dialog.element, this.speech);
    this.update();
  }

  /** Handle a new scene. */
  update(): void {
    const [before, scene] = [this.last, this.connection.scene];
    this.last = scene;
    this.stage.follow(before);
    if (scene.revision !== before.revision) this.announce(before, scene);
    this.draw();
    this.pace();
  }

  /** Tell a screen reader what is new, and play its sound. */
  private announce(before: Scene, scene: Scene): void {
    this.notices.clear();
    const sameGame = scene.game === before.game;
    const count = scene.logged - (sameGame ? before.logged : 0);
    const fresh = count > 0 ? scene.log.slice(-count) : [];
    const title = scene.status.title.replace(/!?$/, (end) => end || ".");
    fill(this.speech, [...fresh.map(({ text }) => text), title, scene.status.hint].join(" "));
    const sound = sameGame && scene.fromBrowser && soundOf(fresh);
    if (sound) this.sounds.play(sound);
  }

  /** Handle Enter when no control has the focus: press the main button, or end the turn. */
  proceed(): void {
    const main = this.game.querySelector<HTMLElement>(
      ':is(.lw-covering, .lw-onward, .lw-coach[data-coach="advice"]) .lw-main',
    );
    if (main?.offsetParent) main.click();
    else if (this.connection.scene.offer?.stepped) this.calls.plain("end");
  }

  /**
   * The seat that the controls act for. The only living person may queue a call while bots play.
   */
  private get caller(): number | null {
    const { scene } = this.connection;
    const alive = scene.here.filter((seat) => scene.players[seat]?.health !== "dead");
    const seat = scene.offer
      ? scene.toPlay
      : alive.length === 1 && botIsDue(scene)
        ? alive[0]
        : null;
    return this.stage.sharing && seat !== this.stage.owner ? null : (seat ?? null);
  }

  private async call(text: string): Promise<boolean> {
    const { caller } = this;
    const { offer, status } = this.connection.scene;
    if (caller === null) {
      this.notices.nudge(offer ? "Pass the device first." : status.hint);
      return false;
    }
    const taken = await this.turns.call(text, caller);
    // Cover the notepad at once after "End turn". If the turn ended automatically, leave the
    // notepad open, so that the player has time to draw.
    if (taken && text === "end" && offer?.passes) this.stage.passTo(null);
    return taken;
  }

  private pace(): void {
    this.bots.pace(!this.dialog.isOpen, BOT_PAUSE_MS);
  }

  private draw(): void {
    const { scene } = this.connection;
    const { root, stage, caller, calls } = this;
    const { owner, sharing, reveal } = stage;
    const hadFocus = focusIn(root);
    markGuest(root, scene);
    root.dataset.revision = String(scene.revision);
    set(this.game, {
      "data-over": scene.over,
      "data-bare": !scene.over && (scene.tableMode || !scene.here.length),
      "data-peaceful": !scene.armed,
      "data-seats": scene.players.length,
    });
    stage.show();
    const frame = (scene.over && reveal.truth) || scene;
    const past = frame !== scene && reveal.truth?.at !== scene.timeline.at;
    calls.show(caller === null ? null : scene.offer, caller !== null);
    calls.suggest(stage.notepad.store?.hint?.call ?? "");
    const waits = owner !== null && sharing && owner !== scene.toPlay && !!scene.offer;
    const hint = calls.armed
      ? "Which way? Press an arrow."
      : waits || (sharing && owner === null && scene.offer)
        ? `Pass the device to ${scene.players[scene.toPlay]?.name}.`
        : null;
    showStatus(
      this.status,
      { ...scene.status, hint: hint ?? scene.status.hint },
      scene.over ? scene.winner : scene.toPlay,
    );
    showHeard(this.heard, scene.heard[(owner ?? -1) + 1]);
    showFacts(this.facts, scene);
    // The card above already tells the notepad's owner of their own last turn.
    const lastTurns = scene.lastTurns.map((turn, seat) =>
      scene.over || seat === owner ? [] : turn,
    );
    showPlayers(this.players, frame, lastTurns);
    this.log.show(past ? frame : scene);
    this.showNext(waits, past);
    this.firstGame.show();
    this.menu.show(scene, reveal.seed);
    this.notices.showFault(this.connection);
    this.botOutput.show(scene);
    // If the focused control is gone, keep the focus here. The notebook's shortcuts would edit
    // cells.
    const focus = focusIn(root);
    if (hadFocus && !focus?.getClientRects().length) root.focus({ preventScroll: true });
  }

  /** Show the buttons that replace the turn's controls, such as "Play again" or "Resume". */
  private showNext(waits: boolean, past: boolean): void {
    const { connection } = this;
    const { over, bots, fault, players, toPlay, advice } = connection.scene;
    const name = players[toPlay]?.name;
    const unattended = !connection.scene.here.some((seat) => players[seat]?.health !== "dead");
    const pause = (paused: boolean) => () => connection.ask({ type: "pause", paused });
    const rewind = () => {
      const { truth } = this.stage.reveal;
      connection.act(() => truth && { type: "seek", at: truth.at });
    };
    const bot = bots.toPlay && !fault && (bots.paused ? "resume" : unattended && "pause");
    const mode = over ? !advice && (past ? "past" : "again") : waits ? "pass" : bot;
    const again = () =>
      hostOnly(button("Play again", this.opening.again, { kind: "main", icon: "right" }));
    const choices: Record<Exclude<typeof mode, false>, () => Child[]> = {
      again: () => [again()],
      past: () => [again(), hostOnly(button("Play from here", rewind, { once: true }))],
      pass: () => [button(`Pass to ${name}`, () => this.stage.passTo(null), { kind: "main" })],
      resume: () => [hostOnly(button("Resume", pause(false), { kind: "main", icon: "play" }))],
      pause: () => [hostOnly(button("Pause", pause(true), { icon: "pause" }))],
    };
    refill(this.next, [mode, waits && name], () => (mode ? choices[mode]() : []));
    this.calls.element.inert = !!mode;
  }
}
