// Animates pushes, walks, and the captures and effects that follow them.
// The board is already drawn in its final state, so an animation can be cancelled at any moment.

import { fill, reducedMotion, svg } from "../../shared/dom";
import type { Sounds } from "../../shared/sound";
import type { Cell, Frame, Motion } from "../protocol.generated";
import { type Arrow, same } from "../scene";
import { type Board, signOn } from "./board";
import { at, centre, fallenBy, inward, laneOf, type Point, pointIn, stand } from "./geometry";
import { treasureDrawing } from "./pieces";

const SLIDE_MS = 520;
const PREVIEW_MS = 170;
const FLIGHT_MS = 380;
const STEP_MS = 170;
const LONGEST_WALK_MS = 1500;
const PAUSE_MS = 220;
const CARD_MS = 1300;
const EFFECT_MS = 650;

type TimedKeyframe = [time: number, transform: string, opacity?: number];

export class Animator {
  private running: Animation[] = [];

  constructor(
    private readonly board: Board,
    private readonly sounds: Sounds,
  ) {}

  stop(): void {
    for (const animation of this.running.splice(0)) animation.cancel();
    fill(this.board.effects);
  }

  /** Slide a previewed lane into place. */
  previewPush(arrow: Arrow, frame: Frame, pushed: Cell[]): void {
    if (reducedMotion()) return;
    const before = frame.players.map((player) => player.pawn);
    this.slideTiles(arrow, frame.size, PREVIEW_MS);
    this.run(this.board.fallen, fallKeyframes(arrow, frame.size, PREVIEW_MS));
    for (const seat of before.keys()) {
      this.run(this.board.pawn(seat), pushKeyframes(arrow, before, pushed, seat, PREVIEW_MS));
    }
  }

  /** Animate a change, and return its duration in ms. A previewed push does not slide again. */
  play(motion: Motion, frame: Frame, previewed: Arrow | null): number {
    const { seat: mover, before, pushed, walk, found } = motion;
    const arrow = motion.push === previewed ? null : motion.push;
    const steps = walk.length - 1;
    const start = arrow ? SLIDE_MS + (steps && PAUSE_MS) : 0;
    const end = start + Math.min(steps * STEP_MS, LONGEST_WALK_MS);
    if (reducedMotion()) {
      this.sound(motion, frame, 0, 0);
      return 0;
    }
    this.sound(motion, frame, start, end);
    const after = frame.players.map((player) => player.pawn);
    const walked = pushed.map((cell, seat) => (seat === mover && walk.at(-1)) || cell);
    const effects = String(walked) !== String(after) || motion.turned[0] || motion.signs[0];
    const [pause, last] = [end + PAUSE_MS, effects ? end + PAUSE_MS + EFFECT_MS : end];
    if (arrow) this.slideTiles(arrow, frame.size, SLIDE_MS);
    if (motion.push) this.flyToPanel(motion.push, frame.size, arrow ? SLIDE_MS : 0);
    for (const seat of after.keys()) {
      const keyframes = arrow ? pushKeyframes(arrow, before, pushed, seat, SLIDE_MS) : [];
      keyframes.push([start, stand(pushed, seat)]);
      if (seat === mover) keyframes.push(...walkKeyframes(walk, start, end));
      else if (steps) keyframes.push([end - STEP_MS / 2, stand(pushed, seat)]);
      keyframes.push([end, stand(walked, seat)]);
      if (effects) keyframes.push(...leapKeyframes(walked, after, seat, pause));
      this.run(this.board.pawn(seat), keyframes);
    }
    if (found) this.turnCard(found, walked[mover] as Cell, end);
    this.changeBoard(motion, pause);
    return Math.max(last, found ? end + CARD_MS / 2 : end);
  }

  /** Turn the tiles and move the signs that a variant has changed. */
  private changeBoard({ turned, signs }: Motion, start: number): void {
    const timed = (from: string, to: string, faded?: "in" | "out"): TimedKeyframe[] => [
      [0, from, Number(faded !== "in")],
      [start, from, Number(faded !== "in")],
      [start + EFFECT_MS, to, Number(faded !== "out")],
    ];
    for (const [cell, quarters] of turned) {
      this.run(this.board.tile(cell), timed(`rotate(${-90 * quarters}deg)`, "rotate(0deg)"), "add");
    }
    for (const [text, from, to] of signs) {
      const [first, last] = [(from ?? to) as Cell, (to ?? from) as Cell];
      const sign = to ? this.board.sign(to) : this.board.effects.appendChild(signOn(last, text));
      if (!to) sign?.setAttribute("opacity", "0");
      const faded = from ? (to ? undefined : "out") : "in";
      if (sign) this.run(sign, timed(at(centre(first)), at(centre(last)), faded));
    }
  }

  /** Sound a motion whose walk lasts from `start` to `end`. */
  private sound(
    { push, walk, found }: Motion,
    { winner }: Frame,
    start: number,
    end: number,
  ): void {
    const { sounds } = this;
    const steps = Math.min(walk.length - 1, Math.floor((end - start) / STEP_MS) || 1);
    sounds.stop();
    if (push) sounds.play("push");
    for (let k = 1; k <= steps; k++) sounds.play("step", start + ((end - start) * k) / steps);
    if (found) sounds.play("find", end);
    if (winner !== null) sounds.play("win", end + (found ? CARD_MS / 2 : 0));
  }

  private slideTiles(arrow: Arrow, size: number, duration: number): void {
    const [dx, dy] = inward(arrow);
    for (const cell of laneOf(arrow, size)) {
      const [x, y] = centre(cell);
      this.run(this.board.tile(cell), [
        [0, at([x - dx * 100, y - dy * 100])],
        [duration, at([x, y])],
      ]);
    }
  }

  /** Show that the tile which falls off is the new spare. */
  private flyToPanel(arrow: Arrow, size: number, slide: number): void {
    const { element, fallen, spare } = this.board;
    const { left, top, right, bottom } = (spare.parentNode as Element).getBoundingClientRect();
    const [[x0, y0], [x1, y1]] = [pointIn(element, left, top), pointIn(element, right, bottom)];
    const [landing, still] = [slide + FLIGHT_MS, "none"];
    const there = at([(x0 + x1) / 2, (y0 + y1) / 2], (x1 - x0) / 112);
    this.run(fallen, [...fallKeyframes(arrow, size, slide), [landing, there]]);
    this.run(spare, [
      [0, still, 0],
      [landing, still, 0],
    ]);
  }

  private turnCard(treasure: string, cell: Cell, start: number): void {
    const card = svg(
      "g",
      { opacity: 0 },
      svg("rect", { class: "lw-prize", x: -48, y: -62, width: 96, height: 124, rx: 12 }),
      treasureDrawing(treasure, { transform: "scale(1.25)" }),
    );
    fill(this.board.effects, card);
    const [x, y] = centre(cell);
    const up = cell[0] ? 1 : -1; // there is no room above the top row
    const pose = (rise: number, width: number, height: number) =>
      `translate(${x}px,${y - up * rise}px) scale(${width},${height})`;
    this.run(card, [
      [0, pose(0, 0, 0.6), 0],
      [start, pose(0, 0, 0.6), 0],
      [start + CARD_MS * 0.25, pose(85, 1.2, 1.2)],
      [start + CARD_MS * 0.8, pose(95, 1.2, 1.2)],
      [start + CARD_MS, pose(110, 0.8, 0.8), 0],
    ]);
  }

  private run(element: Element, keyframes: TimedKeyframe[], composite?: "add"): void {
    const duration = keyframes.at(-1)?.[0];
    if (!duration) return;
    const frames = keyframes.map(([time, transform, opacity = 1]) => ({
      offset: time / duration,
      easing: "ease-in-out",
      transform,
      opacity,
    }));
    this.running.push(element.animate(frames, { duration, composite }));
  }
}

/**
 * Return the keyframes of a pawn carried by a push. A pawn pushed off the board fades out, and
 * fades in at the other end.
 */
function pushKeyframes(
  arrow: Arrow,
  before: Cell[],
  pushed: Cell[],
  seat: number,
  time: number,
): TimedKeyframe[] {
  const [from, to] = [before[seat] as Cell, pushed[seat] as Cell];
  const [dx, dy] = inward(arrow);
  const along = (cell: Cell, by: number): Point => {
    const [x, y] = centre(cell);
    return [x + dx * by, y + dy * by];
  };
  const wraps = !same(from, to) && !same([from[0] + dy, from[1] + dx], to);
  const leap: TimedKeyframe[] = [
    [time / 2, at(along(from, 60)), 0],
    [time / 2, at(along(to, -60)), 0],
  ];
  return [[0, stand(before, seat)], ...(wraps ? leap : []), [time, stand(pushed, seat)]];
}

/** Return the keyframes of a pawn that is captured or sent. It leaps in a straight line. */
function leapKeyframes(from: Cell[], to: Cell[], seat: number, start: number): TimedKeyframe[] {
  const [[x, y], [toX, toY]] = [centre(from[seat] as Cell), centre(to[seat] as Cell)];
  const top: TimedKeyframe = [start + EFFECT_MS / 2, at([(x + toX) / 2, (y + toY) / 2 - 40], 1.6)];
  const leap = same(from[seat], to[seat]) ? [] : [top];
  return [[start, stand(from, seat)], ...leap, [start + EFFECT_MS, stand(to, seat)]];
}

function fallKeyframes(arrow: Arrow, size: number, time: number): TimedKeyframe[] {
  const last = laneOf(arrow, size).at(-1) as Cell;
  return [
    [0, at(centre(last))],
    [time, fallenBy(arrow, size)],
  ];
}

function walkKeyframes(walk: Cell[], start: number, end: number): TimedKeyframe[] {
  const each = (end - start) / (walk.length - 1);
  return walk.slice(1, -1).map((cell, k) => [start + each * (k + 1), stand([cell], 0)]);
}
