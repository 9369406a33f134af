// Draws the board from a `Picture`. It keeps no game state and runs no animations.

import { drawing, fill, refill, set, svg } from "../../shared/dom";
import { ownSign } from "../../shared/signs";
import art from "../art.generated.json";
import type { Cell, Frame, Marks, Place } from "../protocol.generated";
import { type Area, type Arrow, type Hand, same, targetsOf, treasureAt, within } from "../scene";
import {
  at,
  beside,
  cellsOf,
  centre,
  fallenBy,
  laneOf,
  type Point,
  slid,
  split,
  stand,
} from "./geometry";
import { pawnDrawing, type Tile, tileParts } from "./pieces";

const MARGIN = art.frame + 2; // room for the frame's edge

export interface Preview {
  arrow: Arrow;
  pawns: Cell[];
  reach: Area;
}

export interface Picture {
  frame: Frame;
  /** The spare as the player has turned it. */
  spare: string;
  hand: Hand | null;
  lit: Area | null;
  preview: Preview | null;
  marks: Marks | null;
  /** The arrow that a hint or a plan points at, and the walk that it shows. */
  ringed?: Arrow;
  walk?: Cell[];
  distances?: string[];
  /** The cell that a pawn is still walking to. Its treasure has not moved aside yet. */
  arriving?: Cell;
}

export class Board {
  readonly element = svg("svg", { class: "lw-board", role: "group", "aria-label": "Board" });
  private readonly spareTile = svg("g");
  private readonly spareMarks = svg("g", { class: "lw-marks" });
  /** The spare is drawn in the panel, outside `element`. */
  readonly spare = svg("g", { class: "lw-picture" }, this.spareTile, this.spareMarks);
  /** The tile that a previewed push would push off the board. */
  readonly fallen = svg("g", { class: "lw-fallen" });
  readonly effects = svg("g");
  private readonly tray = svg("g");
  private readonly floor = svg("g", { class: "lw-tiles" });
  private readonly lane = svg("g");
  private readonly marks = svg("g", { class: "lw-marks" });
  private readonly advice = svg("g", { class: "lw-marks" });
  private readonly route = svg("g", { class: "lw-route" });
  private readonly signs = svg("g");
  private readonly crowd = svg("g");
  private readonly tapLabel = svg("g", { class: "lw-tap-label" });
  private size = 0;

  constructor() {
    const { tray, floor, fallen, lane, marks, advice, route, crowd, signs, effects } = this;
    const layers = [
      tray,
      floor,
      fallen,
      lane,
      marks,
      advice,
      route,
      crowd,
      signs,
      effects,
      this.tapLabel,
    ];
    fill(this.element, svg("g", { class: "lw-picture", "aria-hidden": true }, ...layers));
  }

  tile([row, col]: Cell): SVGGElement {
    return this.floor.children[row * this.size + col] as SVGGElement;
  }

  /** Return the element of a variant's sign. */
  sign(cell: Cell): Element | null {
    return this.signs.querySelector(`[data-signed="${cell}"]`);
  }

  pawn(seat: number): SVGGElement {
    return this.crowd.children[seat] as SVGGElement;
  }

  draw(picture: Picture): void {
    const { frame: real, spare, hand, lit, preview, marks, ringed, walk, distances } = picture;
    if (real.size !== this.size) this.layOut(real.size);
    const frame = preview ? slid(real, preview.arrow, spare, preview.pawns) : real;
    const light = preview?.reach ?? lit;
    this.element.classList.toggle("lw-choosing", !!light);
    this.element.classList.toggle("lw-previewing", !!preview);
    for (const cell of cellsOf(this.size)) {
      const shape = frame.tiles[cell[0] * this.size + cell[1]] as string;
      const tile = tileAt(frame, cell, shape, hand);
      paint(this.tile(cell), same(cell, picture.arriving) ? { ...tile, crowded: false } : tile);
      this.tile(cell).classList.toggle("lw-lit", !!light && within(light, cell, this.size));
    }
    paint(this.spareTile, tileAt(real, "spare", spare, hand));
    paint(this.fallen, tileAt(frame, "spare", frame.spare, hand));
    if (preview) moved(this.fallen, fallenBy(preview.arrow, this.size));
    fill(this.lane, preview && outline(laneOf(preview.arrow, this.size)));
    this.drawPawns(frame);
    refill(this.signs, frame.signs, () => frame.signs.map(([cell, text]) => signOn(cell, text)));
    refill(this.marks, marks, () => (marks ? marked(marks.cells, marks.path) : []));
    const labels = (!preview && distances) || [];
    fill(
      this.advice,
      ringed && moved(ring(), at(beside(ringed, this.size, art.frame / 2))),
      ...marked([], walk),
      ...cellsOf(this.size).map((cell, place) => badge(labels[place], centre(cell))),
    );
    fill(this.spareMarks, ...(marks?.spare ? box([0, 0]) : []), badge(labels.at(-1), [0, 0]));
  }

  showRoute(route: Cell[]): void {
    const end = route.at(-1);
    fill(this.route, ...line(route.map(centre)), end && route.length > 1 && outline([end]));
  }

  /** Say beside a previewed arrow that it needs a second tap. */
  askForTap(arrow: Arrow | null): void {
    refill(this.tapLabel, [arrow, this.size], () => [arrow && tapLabel(arrow, this.size)]);
  }

  private layOut(size: number): void {
    this.size = size;
    const width = size * 100 + 2 * MARGIN;
    set(this.element, { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${width}` });
    this.element.style.setProperty("--lw-tiles", String(width / 100));
    fill(this.tray, drawing((art.frames as Record<number, string>)[size] ?? ""));
    fill(this.floor, ...cellsOf(size).map((cell) => moved(svg("g"), at(centre(cell)))));
  }

  private drawPawns({ players, toPlay, winner }: Frame): void {
    const colors = players.map((player) => player.color);
    refill(this.crowd, colors, () =>
      colors.map((color) => svg("g", { "data-pawn": color }, pawnDrawing(color))),
    );
    const pawns = players.map((player) => player.pawn);
    for (const seat of pawns.keys()) {
      const pawn = moved(this.pawn(seat), stand(pawns, seat));
      pawn.classList.toggle("lw-to-play", seat === toPlay && winner === null);
    }
  }
}

function moved(group: SVGGElement, transform: string): SVGGElement {
  group.style.transform = transform;
  return group;
}

export function signOn(cell: Cell, text: string): SVGGElement {
  const group = svg("g", { "data-signed": String(cell) }, ownSign(text));
  return moved(group, at(centre(cell)));
}

function paint(group: SVGGElement, tile: Tile): void {
  refill(group, tile, () => tileParts(tile));
}

function tileAt(frame: Frame, place: Place, shape: string, hand: Hand | null): Tile {
  const treasure = treasureAt(frame, place);
  const wanted = frame.players.flatMap((player, seat) => {
    const mine = hand?.seat === seat;
    const targets = targetsOf(frame, seat, hand);
    const here = targets?.length ? targets.includes(treasure ?? "") : same(player.home, place);
    return targets && here && frame.winner === null ? [{ color: player.color, mine }] : [];
  });
  return {
    shape,
    treasure,
    spare: place === "spare",
    fixed: place !== "spare" && place[0] % 2 === 0 && place[1] % 2 === 0,
    home: frame.players.find((player) => same(player.home, place))?.color,
    crowded: !!treasure && frame.players.some((player) => same(player.pawn, place)),
    wanted: wanted.sort((a, b) => Number(b.mine) - Number(a.mine)),
  };
}

function outline(cells: Cell[]): SVGRectElement {
  const [rows, cols] = [cells.map((cell) => cell[0]), cells.map((cell) => cell[1])];
  const [top, left] = [Math.min(...rows), Math.min(...cols)];
  return svg("rect", {
    class: "lw-outline",
    x: left * 100,
    y: top * 100,
    width: (Math.max(...cols) - left + 1) * 100,
    height: (Math.max(...rows) - top + 1) * 100,
    rx: 8,
  });
}

/** A line with a pale edge, so that it shows on floor and wall alike. */
function line(corners: Point[]): SVGElement[] {
  const points = corners.join(" ");
  const strokes = corners.length > 1 ? ["lw-halo", "lw-stroke"] : [];
  return strokes.map((name) => svg("polyline", { class: name, points }));
}

/** The label lies on the frame beside its arrow, where it hides no tile. */
function tapLabel(arrow: Arrow, size: number): SVGGElement {
  const [side, index] = split(arrow);
  const turn = { top: 0, bottom: 0, left: -90, right: 90 }[side];
  const along = (index < size / 2 ? 1 : -1) * (side === "left" ? -103 : 103);
  const [x, y] = beside(arrow, size, art.frame / 2);
  return svg(
    "g",
    { transform: `translate(${x} ${y}) rotate(${turn}) translate(${along} 0)` },
    svg("rect", { x: -72, y: -21, width: 144, height: 42, rx: 14 }),
    svg("text", { y: 9, textLength: 130, lengthAdjust: "spacingAndGlyphs" }, "Tap again"),
  );
}

function ring(): SVGGElement {
  const circles = ["lw-halo", "lw-stroke"].map((name) => svg("circle", { class: name, r: 31 }));
  return svg("g", { "data-ringed": true }, ...circles);
}

/** Tint a tile, and write its distance in turns in a corner, where no corridor is hidden. */
function badge(label: string | undefined, [x, y]: Point): SVGGElement | null {
  if (!label) return null;
  const parts = [
    svg("rect", { x: -16, y: -16, width: 88, height: 88, rx: 14 }),
    svg("circle", { r: 17 }),
    svg("text", { y: 9 }, label),
  ];
  return moved(
    svg("g", { class: "lw-turns", "data-turns": label }, ...parts),
    at([x - 28, y - 28]),
  );
}

function box([x, y]: Point): SVGElement[] {
  return ["lw-halo", "lw-stroke"].map((name) =>
    svg("rect", { class: name, x: x - 41, y: y - 41, width: 82, height: 82, rx: 16 }),
  );
}

function marked(cells: Cell[], path: Cell[] | null | undefined): SVGElement[] {
  if (!path) return cells.map(centre).flatMap(box);
  const corners = path.map(centre);
  const [end, before] = [corners.pop(), corners.at(-1)];
  if (!end) return [];
  // The line stops at the box, so that a treasure there stays in view.
  if (before) corners.push([0.59 * end[0] + 0.41 * before[0], 0.59 * end[1] + 0.41 * before[1]]);
  return [...line(corners), ...box(end)];
}
