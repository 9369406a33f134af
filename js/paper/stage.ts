// The large part of the game: a notepad or its cover, and at the end the true map.

import { confetti } from "../shared/confetti";
import { button } from "../shared/controls";
import { fill, h, refill, set } from "../shared/dom";
import { cover } from "./cover";
import { figure, SEATS } from "./drawing/art";
import { NotepadStore } from "./notepad/store";
import { NotepadView } from "./notepad/view";
import type { Scene } from "./protocol.generated";
import { Reveal } from "./reveal";
import type { PaperConnection } from "./scene";

/** When any of this changes, the device may be in other hands. */
function seating({ game, over, tableMode, here, players }: Scene): string {
  return JSON.stringify([
    game,
    over,
    tableMode,
    here,
    players.map(({ name, kind }) => [name, kind]),
  ]);
}

export class Stage {
  readonly element: HTMLElement;
  readonly notepad: NotepadView;
  readonly reveal: Reveal;
  private readonly pad: HTMLElement;
  private readonly shown: HTMLElement;
  private readonly covering = h("div", "lw-covering");
  private readonly tabs = h("div", {
    class: "lw-row lw-tabs",
    role: "group",
    "aria-label": "Show",
  });
  private readonly party = h("div", "lw-party");
  private readonly stores = new Map<number, NotepadStore>();
  /**
   * The person who has the device, when several share it. Null while it is being passed. After the
   * game it is the person whose notepad is open, or null for the true map.
   */
  private holder: number | null = null;

  constructor(
    private readonly connection: PaperConnection,
    private readonly onChange: () => void,
    private readonly tell: (problem: string) => void,
    signal: AbortSignal,
  ) {
    this.notepad = new NotepadView(signal);
    this.reveal = new Reveal(connection, onChange, signal);
    this.pad = h("div", "lw-pad", this.notepad.element, this.covering);
    this.shown = h("div", "lw-shown", this.reveal.map, this.reveal.controls, this.party);
    this.element = h("div", "lw-stage", this.tabs, this.shown, this.pad);
  }

  /** Do several people pass the device? */
  get sharing(): boolean {
    const { scene } = this.connection;
    return scene.here.length > 1 && !scene.tableMode;
  }

  /** The seat whose notepad is shown, if any. */
  get owner(): number | null {
    const { scene } = this.connection;
    if (scene.tableMode) return null;
    const holder = scene.here.find((seat) => seat === this.holder);
    return (this.sharing || scene.over ? holder : scene.here[0]) ?? null;
  }

  /** Take note of a new scene, before it is drawn. */
  follow(before: Scene): void {
    const { scene } = this.connection;
    if (scene.game !== before.game) this.stores.clear();
    if (seating(scene) !== seating(before)) this.holder = null;
    if (scene.revision === before.revision) return;
    const won = scene.winner !== null && !before.over;
    fill(this.party, ...(won ? confetti(SEATS.map(({ color }) => color)) : []));
  }

  passTo(seat: number | null): void {
    this.holder = seat;
    fill(this.party);
    this.onChange();
  }

  show(): void {
    const { scene } = this.connection;
    const { owner } = this;
    this.reveal.show(scene.over);
    this.shown.hidden = !scene.over || owner !== null;
    this.pad.hidden = owner === null && (scene.over || !this.sharing);
    const store = owner === null ? null : this.storeOf(owner);
    store?.sync();
    this.notepad.show(store, scene);
    this.showCover(owner === null && this.sharing && !scene.over);
    this.showTabs(scene.over && !scene.tableMode ? scene.here : []);
  }

  private storeOf(seat: number): NotepadStore {
    const { connection, stores } = this;
    const store =
      stores.get(seat) ??
      new NotepadStore(connection, connection.scene.game, seat, this.onChange, this.tell);
    stores.set(seat, store);
    return store;
  }

  private showCover(covered: boolean): void {
    const { game, players, toPlay, offer } = this.connection.scene;
    const name = players[toPlay]?.name;
    this.notepad.element.inert = covered;
    refill(this.covering, covered && [game, toPlay, name, !!offer], () => {
      if (!covered) return [];
      if (!offer) return [cover(toPlay, `${name} is playing`, "The notepads are face down.")];
      const take = button(`I am ${name}`, () => this.passTo(toPlay), { kind: "main", icon: "eye" });
      return [
        cover(toPlay, `Pass the device to ${name}`, "Nobody else may see their notepad.", take),
      ];
    });
  }

  private showTabs(seats: number[]): void {
    const names = seats.map((seat) => this.connection.scene.players[seat]?.name);
    const tab = (seat: number, k: number) =>
      button(seats.length > 1 ? `${names[k]}` : "Your notepad", () => this.passTo(seat), {
        icon: figure(seat),
        title: seats.length > 1 ? `${names[k]}’s notepad` : undefined,
      });
    refill(this.tabs, [seats, names], () => [
      seats.length > 0 && button("True map", () => this.passTo(null), { icon: figure("frame") }),
      ...seats.map(tab),
    ]);
    for (const [k, each] of [...this.tabs.children].entries()) {
      set(each, { "aria-pressed": (seats[k - 1] ?? null) === this.owner });
    }
  }
}
