// Draws a whole map, for the editor, the master's view and the end of a game.

import { type Child, svg } from "../../shared/dom";
import type { Cell, Edge, GameMap } from "../protocol.generated";
import { inCell, path, pointing, sign, stroke } from "./art";
import { beyond, cellsOf, inside, middle, same, WAYS, wayTo } from "./grid";

const THINGS = [
  ["arsenal", "arsenals"],
  ["hospital", "hospitals"],
  ["treasure", "treasures"],
  ["fake", "fake_treasures"],
] as const;

export const chainLetter = (chain: number): string => String.fromCharCode(97 + chain);

/** The numbers of the rows and columns. */
export function axesFor({ size, exits }: GameMap): Child[] {
  // A number steps aside for an exit's arrow.
  const middleOf = (k: number, side: Edge) =>
    k * 100 + (exits.some((exit) => same(exit, side)) ? 18 : 50);
  const label = (x: number, y: number, k: number) =>
    svg("text", { class: "lw-axis", x, y, "font-size": 15 + size * 1.5 }, String(k));
  const labels = Array.from({ length: size }, (_, k) => [
    label(middleOf(k, [[0, k], "up"]), -20, k),
    label(-32, middleOf(k, [[k, 0], "left"]) + 8, k),
  ]);
  return labels.flat();
}

/** Draw the contents of the cells. Trails are drawn above this layer and below the walls. */
export function groundOf(map: GameMap): Child[] {
  const rivers = map.rivers.flatMap((river) => [
    path("lw-river", `M${river.map(middle).join("L")}l0 0`),
    ...river.map((cell, k) => {
      const way = river[k + 1] && wayTo(cell, river[k + 1] as Cell);
      return inCell(cell, way ? pointing("flow", way) : sign("river end"));
    }),
  ]);
  const holes = map.wormholes.flatMap((chain, number) =>
    chain.map((cell, k) =>
      inCell(
        cell,
        sign("wormhole", "translate(-6 -9) scale(.92)"),
        svg("text", { class: "lw-hole", x: 20, y: 36 }, `${chainLetter(number)}${k + 1}`),
      ),
    ),
  );
  const things = THINGS.flatMap(([thing, key]) =>
    map[key].map((cell) => inCell(cell, sign(thing))),
  );
  return [...rivers, ...holes, ...things];
}

export function wallsOf(map: GameMap, broken: Edge[] = []): Child[] {
  const among = (sides: Edge[], side: Edge) => sides.some((each) => same(each, side));
  const outer = cellsOf(map.size)
    .flatMap((cell) => WAYS.map((way): Edge => [cell, way]))
    .filter((side) => !inside(beyond(...side), map.size) && !among(map.exits, side));
  const standing = map.walls.filter((wall) => !among(broken, wall));
  return [
    path("lw-rubble", broken.map(stroke).join("")),
    path("lw-wall", standing.map(stroke).join("")),
    path("lw-monolith", outer.map(stroke).join("")),
    ...map.exits.map(([cell, way]) => inCell(cell, pointing("way out", way, 66))),
  ];
}

/** Make a transparent square over each cell, with a tooltip that describes the cell. */
export function cellTargets(map: GameMap): SVGRectElement[] {
  return cellsOf(map.size).map((cell) => {
    const box = { x: cell[1] * 100, y: cell[0] * 100, width: 100, height: 100 };
    const look = { class: "lw-target-cell", "data-cell": String(cell), ...box };
    return svg("rect", look, svg("title", {}, cellInWords(map, cell)));
  });
}

export function cellInWords(map: GameMap, cell: Cell): string {
  const place = (cells: Cell[]) => cells.findIndex((each) => same(each, cell));
  const lines = (sides: Edge[], word: string) =>
    WAYS.flatMap((way) => {
      const here = sides.some((side) => same(stroke(side), stroke([cell, way])));
      return here ? [`${word} ${way}`] : [];
    });
  const words = [
    ...map.rivers.flatMap((river) => {
      const next = river[place(river) + 1];
      return place(river) < 0 ? [] : [next ? `river flowing ${wayTo(cell, next)}` : "river end"];
    }),
    ...map.wormholes.flatMap((chain, k) =>
      place(chain) < 0 ? [] : [`wormhole ${chainLetter(k)}${place(chain) + 1}`],
    ),
    ...THINGS.flatMap(([thing, key]) => (place(map[key]) < 0 ? [] : [thing])),
    ...lines(map.walls, "wall"),
    ...lines(map.exits, "exit"),
  ];
  return `(${cell.join(", ")}): ${words.join(", ") || "empty"}`;
}
