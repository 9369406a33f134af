// The end of a game: the winner and their treasures, over the board.

import { confetti } from "../shared/confetti";
import { button } from "../shared/controls";
import { h, refill } from "../shared/dom";
import { hostOnly } from "../shared/guest";
import art from "./art.generated.json";
import { pawnInset, treasureInset } from "./board/pieces";
import { againButton, reviewButton } from "./panel";
import type { Scene } from "./protocol.generated";

export class Ending {
  readonly element = h("div", { class: "lw-ending", tabindex: -1, hidden: true });
  private dismissed = -1;

  constructor(
    private readonly again: () => void,
    private readonly restart: () => void,
    private readonly review: () => void,
  ) {}

  /** Returns the button to focus if the ending has just appeared. */
  show(scene: Scene, replaying: boolean): HTMLElement | null {
    const winner = scene.players[scene.winner ?? -1];
    const winners = scene.players.filter(
      (each, seat) => each === winner || seat === winner?.partner,
    );
    this.element.hidden = !winner || replaying || this.dismissed === scene.revision;
    const dismiss = () => {
      this.dismissed = scene.revision;
      this.element.hidden = true;
    };
    const fresh = refill(this.element, winner && scene.revision, () =>
      winner
        ? [
            ...confetti(Object.values(art.paint)),
            h(
              "div",
              "lw-laurel",
              h("div", "lw-row lw-winners", ...winners.map(({ color }) => pawnInset(color))),
              h("div", "lw-title", scene.status.title),
              h("div", "lw-fan", ...winners.flatMap(({ found }) => found).map(treasureInset)),
              h("p", "lw-note", scene.status.hint),
              h(
                "div",
                "lw-row",
                againButton(scene, this.again),
                reviewButton(scene, () => {
                  dismiss();
                  this.review();
                }),
                scene.par && scene.turn > scene.par
                  ? hostOnly(button("Try again", this.restart))
                  : button("See the board", dismiss),
              ),
            ),
          ]
        : [],
    );
    return fresh
      ? this.element.querySelector<HTMLElement>(
          scene.guest ? "button:not(.lw-host-only)" : "button",
        )
      : null;
  }
}
