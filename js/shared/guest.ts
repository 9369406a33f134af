// What a guest on another device does not get. Python refuses these things anyway.

import { set } from "./dom";
import type { GameScene } from "./game-protocol.generated";

export function markGuest(root: HTMLElement, { guest, here }: GameScene): void {
  set(root, { "data-guest": guest && (here.length ? "playing" : "watching") });
}

export function hostOnly<E extends Element>(control: E): E {
  control.classList.add("lw-host-only");
  return control;
}

export function playersOnly<E extends Element>(control: E): E {
  control.classList.add("lw-players-only");
  return control;
}
