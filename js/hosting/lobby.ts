// Before a hosted game: pick a name and a place. Whoever made the game sets it up, and starts it.

import { button, enable, entry, field, keepingFocus } from "../shared/controls";
import { type Child, fill, h } from "../shared/dom";
import type { Control } from "../shared/game-protocol.generated";
import { variantFields } from "../shared/variants";
import type { RoomConnection } from "./company";
import { stored } from "./memory";
import type { Place, RoomScene } from "./protocol.generated";

export class Lobby {
  private readonly name = entry("Your name", { value: stored("name") ?? "" }, () => {});
  readonly naming = field("Your name", this.name);
  readonly settings = h("div", "lw-setup");
  private readonly variants = h("details");
  private readonly waiting = h("p", { class: "lw-note", role: "status" });
  private readonly start = button("Start", () => this.ask({ type: "start" }), {
    kind: "main",
    icon: "play",
  });
  readonly starting = h("div", "lw-row", this.start, this.waiting);
  private controls: Control[] | undefined;
  private form: NonNullable<RoomScene["lobby"]>["settings"] = {};
  private drawn = "";

  constructor(
    private readonly connection: RoomConnection,
    private readonly tell: (problem: string) => void,
  ) {
    this.settings.addEventListener("change", () =>
      this.ask({ type: "configure", options: this.form }),
    );
    this.name.addEventListener("keydown", ({ key }) => {
      const { places } = connection.scene;
      const place =
        places.find(({ mine }) => mine) ?? places.find(({ holder }) => holder === "free");
      if (key === "Enter" && place) this.sit(place.role);
    });
  }

  offer = ({ role, holder, mine }: Place): Child => {
    if (!this.connection.scene.lobby?.joins) return null;
    if (mine) return button("Stand up", () => this.sit(null), { once: true });
    const label = role === "master" ? "Be master" : "Sit here";
    return holder === "free" && button(label, () => this.sit(role), { kind: "main" });
  };

  async show(): Promise<void> {
    const { lobby, owner, places } = this.connection.scene;
    this.naming.hidden = !lobby?.joins || places.some(({ mine }) => mine);
    this.starting.hidden = !lobby;
    this.settings.hidden = this.start.hidden = !lobby || !owner;
    if (!lobby) return;
    this.name.maxLength = lobby.nameLength;
    enable(this.start, !lobby.problem);
    fill(this.waiting, lobby.problem ?? this.advice());
    const names = places.filter(({ role }) => role !== "master").map(({ name }) => name);
    const wanted = JSON.stringify([lobby.settings, names]);
    if (!owner || wanted === this.drawn) return;
    this.drawn = wanted;
    this.controls ??= (await this.connection.ask({ type: "controls" })).controls;
    if (wanted === this.drawn)
      this.drawSettings(structuredClone(lobby.settings), lobby.basics, names);
  }

  /** Say what Start would do, and whom it would leave out. */
  private advice(): string {
    const { owner, places, spectators, lobby } = this.connection.scene;
    const standing = lobby?.joins && !places.some(({ mine }) => mine);
    const others = spectators - Number(standing);
    const sentences = [
      standing && "You have no seat, so you will only watch.",
      owner && others > 0 && `${others > 1 ? "Some guests have" : "A guest has"} no seat yet.`,
      owner && places.some(({ role }) => role === "master") && "Ask if the map is finished.",
      owner ? "Bots take the free seats." : "Whoever made the game will start it.",
    ];
    return sentences.filter(Boolean).join(" ");
  }

  private drawSettings(form: typeof this.form, basics: number, names: string[]): void {
    const { controls = [] } = this;
    this.form = form;
    keepingFocus(this.settings, () => {
      fill(
        this.variants,
        h("summary", {}, "Variants"),
        ...variantFields(controls.slice(basics), form, names),
      );
      fill(this.settings, ...variantFields(controls.slice(0, basics), form, names), this.variants);
    });
  }

  private sit(role: string | null): void {
    const name = this.name.value.trim();
    if (role && !name) {
      this.tell("Type your name first.");
      this.name.focus();
      return;
    }
    stored("name", name);
    this.ask({ type: "sit", role, name });
  }

  private async ask(intent: Parameters<RoomConnection["post"]>[0]): Promise<void> {
    const { error } = await this.connection.ask(intent);
    this.tell(error ?? "");
    if (!error) return;
    this.drawn = ""; // so that a refused setting goes back to what it was
    await this.show();
  }
}
