// A guest in a room: the bar of players, the sheet that opens under it, and the game's widget.

import { connect, type Model } from "../shared/connection";
import { button, outline } from "../shared/controls";
import { fill, h, refill, set } from "../shared/dom";
import { Sounds } from "../shared/sound";
import { Company, dot, presence, type RoomConnection } from "./company";
import { Lobby } from "./lobby";
import type { RoomMessages, RoomScene } from "./protocol.generated";
import { Channel, type Socket } from "./socket";

type Widget = { default: { render(view: { model: Model; el: HTMLElement }): () => void } };

const PEOPLE =
  "M5.5 7a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2.5 20a6.5 6.5 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6.5m2.5 3.5a6.5 6.5 0 0 1 3 5.5";
const RETRY_MS = 2000;

export class Visit {
  private readonly room: Channel;
  private game: Channel;
  private readonly connection: RoomConnection;
  private readonly company: Company;
  private readonly lobby: Lobby;
  private readonly sounds: Sounds;
  private readonly chips = h("div", "lw-chips");
  private readonly problem = h("p", { class: "lw-problem", role: "alert" });
  private readonly title = h("h1", "lw-title");
  private readonly sheet: HTMLElement;
  private readonly opener = button("Players", () => this.openSheet(!!this.sheet.hidden), {
    icon: outline(PEOPLE),
  });
  private readonly again: HTMLElement;
  private stage = "";
  private bundle: string | null = "";
  private unmount: (() => void) | null = null;
  private myTurn = false;

  constructor(
    private readonly parts: { bar: HTMLElement; below: HTMLElement; stage: HTMLElement },
    private readonly socket: Socket,
    private readonly signal: AbortSignal,
  ) {
    const tell = (problem: string) => void fill(this.problem, problem);
    this.room = new Channel("room", socket);
    this.game = new Channel("game", socket);
    this.connection = connect<RoomScene, RoomMessages>(this.room, signal);
    this.lobby = new Lobby(this.connection, tell);
    this.company = new Company(this.connection, tell, this.lobby.offer);
    this.sounds = new Sounds(parts.stage, signal);
    this.again = button("Play again", () => this.connection.ask({ type: "again" }), {
      kind: "main",
      icon: "play",
    });
    const { company, lobby } = this;
    const main = h(
      "div",
      {},
      this.title,
      lobby.naming,
      company.places,
      this.problem,
      lobby.starting,
      lobby.settings,
    );
    this.sheet = h("div", { class: "lw-sheet", hidden: true }, main, company.invitations);
    fill(parts.bar, h("div", "lw-strip", this.chips, this.again, this.opener), company.question);
    fill(parts.below, this.sheet);
    this.again.hidden = true;
    signal.addEventListener("abort", () => this.unmount?.());
  }

  receive(word: string, text: string): void {
    const [channel, scene] = word.split("-");
    if (channel === "room") this.room.receive(text, !!scene);
    if (channel === "game") this.game.receive(text, !!scene);
    if (word === "room-scene") this.show();
    if (word === "game-scene" && !this.unmount) this.mount(0);
  }

  private openSheet(open: boolean): void {
    this.sheet.hidden = !open;
    set(this.opener, { "aria-expanded": open });
    scrollTo(0, 0);
  }

  private show(): void {
    const { stage, bundle, places, title, owner, over, code } = this.connection.scene;
    if (stage !== this.stage) {
      this.unmount?.();
      [this.stage, this.unmount, this.game] = [stage, null, new Channel("game", this.socket)];
      fill(this.problem);
    }
    if (bundle !== this.bundle) this.openSheet(!bundle);
    this.bundle = bundle;
    this.opener.hidden = this.chips.hidden = !bundle;
    this.again.hidden = !(owner && over && code);
    fill(this.title, title);
    refill(this.chips, places, () => [
      ...places.map((place) => {
        const look = { "aria-current": place.toPlay, "data-presence": presence(place) };
        const state = h("span", "lw-unseen", `, ${presence(place)}`);
        const master = place.role === "master" && "(master)";
        return h("span", look, dot(place), h("span", {}, place.name), master, state);
      }),
      !places.some(({ mine }) => mine) && h("i", { role: "status" }, "You are watching"),
    ]);
    this.company.show();
    this.lobby.show();
    this.tellTurn(places.some(({ mine, toPlay }) => mine && toPlay));
  }

  /** The game says so too. This reaches a player who has put the phone down, or left the tab. */
  private tellTurn(myTurn: boolean): void {
    const { title } = this.connection.scene;
    document.title = myTurn ? `● Your turn · ${title}` : title;
    set(this.parts.bar, { "data-my-turn": myTurn });
    if (myTurn && !this.myTurn && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(120);
      this.sounds.play("turn", 400);
    }
    this.myTurn = myTurn;
  }

  private async mount(failures: number): Promise<void> {
    const { game } = this;
    this.unmount = () => {};
    // A browser remembers a failed import, so each new try needs a new address.
    const address = `${this.connection.scene.bundle}.js${failures ? `?${Date.now()}` : ""}`;
    const widget: Widget | null = await import(new URL(address, location.href).href).catch(
      () => null,
    );
    const current = () => game === this.game && !this.signal.aborted;
    if (!widget) setTimeout(() => current() && this.mount(failures + 1), RETRY_MS);
    else if (current()) this.unmount = widget.default.render({ model: game, el: this.parts.stage });
  }
}
