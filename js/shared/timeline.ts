// Undo, redo, pause, and the slider that replays a game without changing it.

import { button, enable, icon } from "./controls";
import { h, refill, set } from "./dom";
import type { GameScene } from "./game-protocol.generated";
import { hostOnly, playersOnly } from "./guest";

export interface TimelineActions {
  undo(): void;
  redo(): void;
  pause(paused: boolean): void;
  replay(at: number): void;
}

export class Timeline {
  readonly element: HTMLElement;
  private readonly slider = h("input", { type: "range", min: 0, "aria-label": "Replay" });
  private readonly undo: HTMLButtonElement;
  private readonly redo: HTMLButtonElement;
  private readonly pause: HTMLButtonElement;
  private paused = false;

  constructor(actions: TimelineActions) {
    this.undo = playersOnly(button("Undo", actions.undo, { icon: "undo", kind: "round" }));
    this.redo = hostOnly(button("Redo", actions.redo, { icon: "redo", kind: "round" }));
    this.pause = hostOnly(button("Pause", () => actions.pause(!this.paused), { kind: "round" }));
    this.slider.addEventListener("input", () => actions.replay(this.slider.valueAsNumber));
    const slider = h("label", "lw-slider", h("span", {}, "Replay"), this.slider);
    this.element = h("div", "lw-timeline", this.undo, this.redo, slider, this.pause);
  }

  show({ timeline, bots }: GameScene, replaying: number | null): void {
    enable(this.undo, timeline.undo);
    enable(this.redo, timeline.redo);
    const at = replaying ?? timeline.at;
    set(this.slider, { max: timeline.last, "aria-valuetext": `Step ${at} of ${timeline.last}` });
    this.slider.valueAsNumber = at;
    this.paused = bots.paused;
    const label = bots.paused ? "Resume the bots" : "Pause the bots";
    set(this.pause, { hidden: !bots.seated, "aria-label": label, title: label });
    refill(this.pause, label, () => [icon(bots.paused ? "play" : "pause")]);
  }
}
