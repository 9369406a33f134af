// The end of a game: the winner and their treasures, over the board.
import { button } from "../shared/controls";
import { h, refill } from "../shared/dom";
import art from "./art.generated.json";
import { emoji } from "./panel";
import { pawnInset } from "./pieces";
import type { Scene } from "./scene";

const CONFETTI = 28;

export class Ending {
  readonly element = h("div", { class: "lw-ending", tabindex: -1, hidden: true });
  private dismissed = -1;

  constructor(private readonly again: () => void) {}

  /** Returns the button to focus if the ending has just appeared. */
  show(scene: Scene, replaying: boolean): HTMLElement | null {
    const winner = scene.players[scene.winner ?? -1];
    this.element.hidden = !winner || replaying || this.dismissed === scene.revision;
    const dismiss = () => {
      this.dismissed = scene.revision;
      this.element.hidden = true;
    };
    const fresh = refill(this.element, winner && scene.revision, () =>
      winner
        ? [
            ...confetti(),
            h(
              "div",
              "lw-laurel",
              pawnInset(winner.color),
              h("div", "lw-title", scene.status.title),
              h("div", "lw-fan", ...winner.found.map(emoji)),
              h("p", "lw-note", scene.status.hint),
              h(
                "div",
                "lw-row",
                button("Play again", this.again, { kind: "main", icon: "right" }),
                button("See the board", dismiss),
              ),
            ),
          ]
        : [],
    );
    return fresh ? this.element.querySelector("button") : null;
  }
}

function confetti(): HTMLElement[] {
  const paints = Object.values(art.paint);
  return Array.from({ length: CONFETTI }, (_, k) => {
    const piece = h("i", "lw-confetti");
    piece.style.left = `${4 + ((k * 37) % 92)}%`;
    piece.style.background = paints[k % paints.length] as string;
    piece.style.animationDelay = `${(k * 173) % 1100}ms`;
    return piece;
  });
}
