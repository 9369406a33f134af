// The turn that a person is making: the arrow aimed at, the spare as turned, the push and the walk.

import type { CommandOf } from "../shared/connection";
import { focusIn } from "../shared/dom";
import type { Notices } from "../shared/notices";
import type { Sounds } from "../shared/sound";
import type { Preview } from "./board/board";
import { split } from "./board/geometry";
import type { Handles } from "./board/handles";
import type { Gestures } from "./board/input";
import type { Cell, Frame, Messages, Scene } from "./protocol.generated";
import { type Arrow, type SlidingConnection, within } from "./scene";

export const TAP_AGAIN = "This is a preview. Tap the arrow again to push.";

/** What a turn needs from the view that draws it. */
export interface TurnView {
  readonly displayedFrame: Frame | null;
  readonly offer: Scene["offer"];
  readonly spare: string;
  readonly preview: Preview | null;
  readonly previewed: Arrow | null;
  readonly moving: boolean;
  draw(): void;
  drawRoute(): void;
  settle(): void;
  send(make: (scene: Scene) => CommandOf<Messages> | null | false): Promise<void>;
}

export class Turn implements Gestures {
  aimed: Arrow | null = null;
  pointed: Cell | null = null;
  /** The quarter turns that the player has given the spare. While null, a hint may turn it. */
  quarters: number | null = null;
  /** The push that is on its way to Python. Its preview stays until the answer comes. */
  pushing: Arrow | null = null;
  private tapped = false;

  constructor(
    private readonly view: TurnView,
    private readonly connection: SlidingConnection,
    private readonly handles: Handles,
    private readonly notices: Notices,
    private readonly sounds: Sounds,
  ) {}

  /** The previewed arrow, if it was tapped once and waits for a second tap. */
  get awaitingTap(): Arrow | null {
    const { aimed } = this;
    return this.tapped && !this.pushing && this.view.preview?.arrow === aimed ? aimed : null;
  }

  /** Handle a change in the game. */
  update(): void {
    this.quarters = this.pushing = null;
    if (this.connection.scene.offer?.phase === "move") this.aimed = null;
  }

  private refuse(hint: string): void {
    this.notices.nudge(hint);
    this.sounds.play("bump");
  }

  aim(arrow: Arrow | null, byTap = false): void {
    if (arrow === this.aimed) return;
    [this.aimed, this.tapped] = [arrow, byTap];
    if (byTap) this.notices.dropNudge();
    this.view.draw();
  }

  point(cell: Cell | null): void {
    this.pointed = cell;
    this.view.drawRoute();
  }

  rotate(quarters: number): void {
    const { offer } = this.view;
    if (offer?.phase !== "push" || this.pushing) return;
    this.quarters = (offer.rotations.indexOf(this.view.spare) + quarters) % offer.rotations.length;
    this.view.settle();
    this.view.draw();
  }

  async push(arrow: Arrow, byKey: boolean): Promise<void> {
    if (this.view.displayedFrame || this.pushing) return;
    const [side, index] = split(arrow);
    await this.view.send(({ offer, toPlay, forbidden, status }) => {
      const option = offer?.phase === "push" ? offer.arrows[arrow] : null;
      if (!option?.reach[this.view.spare]) {
        const barred =
          arrow === forbidden
            ? "The tile cannot go back in where it fell out."
            : "This variant does not allow that push.";
        if (offer) this.refuse(offer.phase === "push" ? barred : status.hint);
        this.aim(null);
        return null;
      }
      // The lane has slid already if it was previewed. If not, it slides when the answer comes.
      this.pushing = this.view.previewed === arrow ? arrow : null;
      if (byKey) this.handles.cell(option.pawns[toPlay] as Cell).focus();
      return { type: "push", side, index, tile: this.view.spare };
    });
    this.pushing = null;
    this.view.draw();
  }

  pick(cell: Cell, byKey: boolean): void {
    if (this.view.displayedFrame) return;
    const [{ preview }, aimed] = [this.view, this.awaitingTap];
    if (aimed && preview) {
      // A preview lights its tiles, so a tap on one of them means "push, and walk there".
      if (!within(preview.reach, cell, this.connection.scene.size)) {
        this.refuse(TAP_AGAIN);
        return;
      }
      this.push(aimed, false);
    } else this.aim(null);
    if (!this.connection.scene.guest) this.connection.ask({ type: "select", cell });
    this.view.send(({ offer, size }) => {
      if (offer?.phase === "move" && within(offer.reach, cell, size)) {
        if (byKey) this.handles.spare.focus({ preventScroll: true });
        return { type: "move", to: cell };
      }
      if (offer?.phase === "move") this.refuse("You cannot get there. Pick a lit tile.");
      else if (offer && !this.view.moving) this.refuse("Push first: pick an arrow.");
      return null;
    });
  }

  stay = (): void => {
    if (this.view.displayedFrame) return;
    this.view.send(({ offer }) => {
      if (offer?.phase !== "move") return null;
      if (focusIn(this.handles.element)) this.handles.spare.focus({ preventScroll: true });
      return { type: "move", to: null };
    });
  };
}
