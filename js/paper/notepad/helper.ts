// The notepad's help: the menu of help levels, the hint, and a minimap of where the player may be.

import { button, choice, field } from "../../shared/controls";
import { fill, h, refill, set, svg } from "../../shared/dom";
import { path, ruling, square } from "../drawing/art";
import type { Help, Scene } from "../protocol.generated";
import type { NotepadStore } from "./store";

const HELPS = [
  ["none", "I draw it all"],
  ["track", "Draw my track"],
  ["deduce", "Join it up for me"],
] as const;

export class Helper {
  readonly places = h("div", "lw-places lw-note");
  private store: NotepadStore | null = null;
  private readonly help = choice<Help>("Notepad help", HELPS, "track", (help) =>
    this.store?.setHelp(help),
  );
  readonly line = h("p", { class: "lw-advice", "aria-live": "polite" });
  readonly level = h("div", "lw-help-level", field("Notepad help", this.help));
  readonly hint = set(
    button("Hint", () => this.store?.askHint(), { icon: "hint", title: "Hint (H)" }),
    { "aria-label": "Hint" },
  );

  show(store: NotepadStore | null, { size, over }: Scene): void {
    this.level.hidden = this.hint.hidden = over || !store;
    this.store = store;
    const { help = "track", places = null } = store?.ink ?? {};
    this.help.selectedIndex = HELPS.findIndex(([each]) => each === help);
    const text = store?.hint?.text ?? store?.why ?? (help === "deduce" && store?.ink?.caveat);
    refill(this.line, text, () => [text]);
    refill(this.places, [places, size], () => {
      if (!places) return [];
      const words = places[1] ? `You are on one of ${places.length} purple cells` : "You are here";
      const picture = svg("svg", { class: "lw-drawn", viewBox: `0 0 ${size * 100} ${size * 100}` });
      const shade = path("lw-maybe", places.map((cell) => square(cell)).join(""));
      return [fill(picture, shade, ruling([0, 0], [size, size])), words];
    });
  }
}
