// The board's clickable and focusable elements, with their labels: arrows, cells and the spare.

import { drawing, fill, refill, set, svg } from "../../shared/dom";
import art from "../art.generated.json";
import type { Cell, Frame, Scene } from "../protocol.generated";
import { type Arrow, same, treasureAt, within } from "../scene";
import { arrowsOf, beside, cellsOf, centre, opposite, type Point, SIDES, split } from "./geometry";
import { openings } from "./pieces";

const WAYS = { top: "down", right: "left", bottom: "up", left: "right" };

export class Handles {
  readonly spare = svg("svg", {
    class: "lw-spare",
    viewBox: "-56 -56 112 112",
    role: "button",
    tabindex: 0,
  });
  private readonly arrowLayer = svg("g", { role: "group", "aria-label": "Arrows" });
  private readonly cellLayer = svg("g", { role: "group", "aria-label": "Tiles" });
  readonly element = svg("g", {}, this.cellLayer, this.arrowLayer);
  readonly arrows = new Map<Arrow, SVGGElement>();
  size = 0;
  /** The cell of the pawn that is to walk, or null when it is not time to walk. */
  walker: Cell | null = null;

  constructor(sparePicture: SVGElement) {
    fill(this.spare, sparePicture);
  }

  cell([row, col]: Cell): SVGGElement {
    return this.cellLayer.children[row * this.size + col] as SVGGElement;
  }

  /** Make a cell the one that Tab stops at. */
  setTabStop(cell: Element): void {
    for (const other of this.cellLayer.children) set(other, { tabindex: other === cell ? 0 : -1 });
  }

  show(
    frame: Frame,
    offer: Scene["offer"],
    spare: string,
    previewed: Arrow | null,
    distances?: string[],
  ): void {
    if (frame.size !== this.size) this.layOut(frame.size);
    this.walker = (offer?.phase === "move" && frame.players[frame.toPlay]?.pawn) || null;
    const pushing = offer?.phase === "push" ? offer : null;
    for (const [arrow, handle] of this.arrows) {
      const on = !!pushing?.arrows[arrow]?.reach[spare];
      const barred = arrow === frame.forbidden || (!!pushing && !on);
      const [side, index] = split(arrow);
      const lane = side === "top" || side === "bottom" ? "column" : "row";
      const label = `Push ${lane} ${index} ${WAYS[side]}${barred ? ": not allowed now" : ""}`;
      const state = barred ? "barred" : arrow === previewed ? "previewed" : on ? "on" : "idle";
      set(handle, { "aria-disabled": !on, "aria-label": label, "data-state": state });
      // The tile that would fall off lies where this arrow is.
      set(handle, { "data-covered": !!previewed && arrow === opposite(previewed) });
      const sign = handle.lastChild as Element;
      const upright = `translate(0 -3) rotate(${-90 * SIDES.indexOf(side)})`;
      refill(sign, barred, () => [
        drawing(barred ? art.barred : art.arrow),
        !barred && svg("text", { ...art.arrowNumber, transform: upright }, String(index)),
      ]);
    }
    for (const cell of cellsOf(this.size)) {
      const lit = offer?.phase === "move" && within(offer.reach, cell, this.size);
      const treasure = treasureAt(frame, cell);
      const facts = [
        `Row ${cell[0]}, column ${cell[1]}`,
        lit && "reachable",
        distances && `turns away: ${distances[cell[0] * this.size + cell[1]]}`,
        treasure,
        ...frame.signs.map(([place, sign]) => same(place, cell) && sign),
        ...frame.players.map(({ color, pawn }) => same(pawn, cell) && `${color} pawn`),
        ...frame.players.map(({ color, home }) => same(home, cell) && `${color} home`),
        `open ${openings(frame.tiles[cell[0] * this.size + cell[1]] ?? "")}`,
      ];
      const handle = this.cell(cell);
      set(handle, { "aria-label": facts.filter(Boolean).join(", "), "data-reachable": lit });
      refill(handle, treasure, () => [
        treasure && svg("title", {}, treasure),
        square(centre(cell)),
      ]);
    }
    this.showSpare(frame, spare, pushing?.rotations.length ?? 0);
  }

  private showSpare(frame: Frame, shape: string, rotations: number): void {
    const treasure = treasureAt(frame, "spare");
    const facts = `Spare tile${treasure ? ` with the ${treasure}` : ""}, open ${openings(shape)}`;
    set(this.spare, {
      "data-spare": shape,
      "data-state": rotations > 1 ? "turns" : rotations ? "on" : "idle",
      "aria-label": `${facts}.${rotations > 1 ? " Press to turn it." : ""} Arrow keys pick a push.`,
    });
  }

  private layOut(size: number): void {
    this.size = size;
    this.arrows.clear();
    for (const arrow of arrowsOf(size)) {
      const [x, y] = beside(arrow, size, art.frame / 2);
      const transform = `translate(${x} ${y}) rotate(${90 * SIDES.indexOf(split(arrow)[0])})`;
      const onFrame = { x: -60, y: -art.frame / 2, width: 120, height: art.frame, rx: 10 };
      const hit = svg("rect", { class: "lw-hit", ...onFrame });
      // The frame is too thin for a finger, so a touch just inside it counts too.
      const wider = svg("rect", { class: "lw-fingers", ...onFrame, height: art.frame + 45 });
      const attributes = { class: "lw-arrow", role: "button", tabindex: -1, transform };
      const sign = svg("g", { class: "lw-sign" });
      this.arrows.set(arrow, svg("g", { ...attributes, "data-push": arrow }, wider, hit, sign));
    }
    fill(this.arrowLayer, ...this.arrows.values());
    const cells = cellsOf(size).map((cell) =>
      svg("g", { class: "lw-cell", role: "button", "data-cell": String(cell) }),
    );
    fill(this.cellLayer, ...cells);
    this.setTabStop(this.cell([0, 0]));
  }
}

function square([x, y]: Point): SVGRectElement {
  return svg("rect", { class: "lw-hit", x: x - 50, y: y - 50, width: 100, height: 100, rx: 8 });
}
