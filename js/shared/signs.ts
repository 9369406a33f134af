// A sign that a variant has put on a cell, in a game whose cells are 100 units wide.

import { svg } from "./dom";

export function ownSign(text: string): SVGGElement {
  // An emoji can be several characters, and is as wide as one.
  const letters = /\p{Emoji_Presentation}|\ufe0f/u.test(text) ? 1 : [...text].length;
  const size = Math.min(32, 52 / letters);
  return svg(
    "g",
    { class: "lw-own-sign", "data-sign": text },
    svg("rect", { x: -46, y: -46, width: 92, height: 92, rx: 14 }),
    svg("circle", { cx: 24, cy: -24, r: 23 }),
    svg("text", { x: 24, y: size * 0.35 - 24, "font-size": size }, text),
  );
}
