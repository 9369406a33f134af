// Tiles, pawns and treasures as elements, from the art that the static pictures use too.
import { type Child, drawing, svg } from "../shared/dom";
import art from "./art.generated.json";
import type { Color } from "./scene";

type Table<T> = Partial<Record<string, T>>;

export interface Tile {
  shape: string;
  fixed?: boolean;
  treasure?: string;
  home?: Color;
  /** A pawn stands here, so the treasure makes room. */
  crowded?: boolean;
  /** The colours of the players who are known to want this tile, the viewer's first. */
  wanted?: { color: Color; mine: boolean }[];
}

export function glyph(treasure: string): string {
  const known = Object.hasOwn(art.emoji, treasure) && (art.emoji as Table<string>)[treasure];
  return known || [...treasure].slice(0, 2).join("");
}

export function openings(shape: string): string {
  return ((art.openings as Table<string[]>)[shape] ?? []).join(", ");
}

export function tileParts({ shape, fixed, treasure, home, crowded, wanted = [] }: Tile): Child[] {
  const corridor = (art.corridors as Table<string>)[shape] ?? "";
  const aside = crowded ? art.aside : null;
  return [
    drawing((fixed ? art.fixed : art.loose) + corridor),
    svg("rect", { class: "lw-dusk", x: -49, y: -49, width: 98, height: 98, rx: 5 }),
    ...wanted.map(({ color, mine }, k) => ring(color, mine, k)).reverse(),
    !treasure && !home && svg("circle", { class: "lw-dot", r: 7 }),
    home && !treasure && drawing(art.homes[home]),
    treasure &&
      svg(
        "g",
        { transform: aside },
        crowded && svg("circle", { r: 27, fill: "#fffaf0" }),
        svg("text", { class: "lw-treasure", y: 14 }, glyph(treasure)),
      ),
  ];
}

function ring(color: Color, mine: boolean, place: number): SVGGElement {
  const r = 35 + 6 * place;
  const stroke = art.paint[color];
  return svg(
    "g",
    { class: mine ? "lw-target" : "lw-rival-target", fill: "none" },
    mine && svg("circle", { class: "lw-ripple", r, stroke: "#fff", "stroke-width": 8 }),
    svg("circle", { r, stroke: "#fff", "stroke-width": mine ? 15 : 8, fill: mine && "#fffdf5" }),
    svg("circle", { r, stroke, "stroke-width": mine ? 8 : 5, "stroke-dasharray": !mine && "12 6" }),
  );
}

/** A small picture for the panel. */
export function inset(name: string, ...parts: Child[]): SVGSVGElement {
  return svg("svg", { class: name, viewBox: "-50 -50 100 100", "aria-hidden": true }, ...parts);
}

export function pawnInset(color: Color): SVGSVGElement {
  return inset("lw-figure", drawing(art.pawns[color], { transform: "scale(1.12)" }));
}

export function homeInset(color: Color): SVGSVGElement {
  return inset("lw-figure", drawing(art.homes[color], { transform: "scale(2.2)" }));
}
