// Shows the true map with every player's path, and a slider that replays the game.

import type { Connection } from "../shared/connection";
import { button, enable, icon, outline } from "../shared/controls";
import { type Child, fill, h, reducedMotion, refill, set, svg } from "../shared/dom";
import { ownSign } from "../shared/signs";
import { crowd, inCell, paint, path, sign, square, token } from "./drawing/art";
import { Camera, type Framing } from "./drawing/camera";
import { watchDrag, watchZoom } from "./drawing/gestures";
import { ARROWS, beyond, inside, middle, STEPS, same } from "./drawing/grid";
import { axesFor, cellTargets, groundOf, wallsOf } from "./drawing/map";
import type { Cell, MasterMessages, MasterScene, Move, Shot, Truth } from "./protocol.generated";

// Each step of the replay takes PACE_MS, or less if the whole replay would exceed WHOLE_MS.
const PACE_MS = 420;
const WHOLE_MS = 40_000;
const FRAMING: Framing = { across: 4, margins: [0.66, 0.9], foot: 0 };

export class Reveal {
  private readonly sheet = svg("svg", {
    class: "lw-drawn",
    role: "img",
    "aria-label": "The map. Arrows move it.",
    tabindex: 0,
  });
  readonly map = h("div", "lw-squared lw-truth", this.sheet);
  readonly controls: HTMLElement;
  truth: Truth | null = null;
  seed: string | null = null;
  private readonly camera: Camera;
  private readonly slider = h("input", { type: "range", min: 0, "aria-label": "Replay" });
  private readonly label = h("span");
  private readonly play = button("Play", () => this.run(!this.timer), { kind: "round" });
  private readonly back = this.stepper("Step back", -1, "m15 5-7 7 7 7");
  private readonly forth = this.stepper("Step on", 1, "m9 5 7 7-7 7");
  /** The step that the slider is on, or null to follow the game. */
  private at: number | null = null;
  private open = false;
  private held = "";
  private fetching = false;
  private timer = 0;
  private revision = -1;

  constructor(
    private readonly connection: Connection<MasterScene, MasterMessages>,
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    const slider = h("label", "lw-slider", this.slider, this.label);
    this.controls = h("div", "lw-timeline", this.play, this.back, this.forth, slider);
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.camera = new Camera(this.sheet, FRAMING, signal);
    this.map.append(this.camera.buttons("Show the whole map", () => this.corners));
    watchZoom(this.sheet, this.camera);
    watchDrag(this.sheet, this.camera, { clicked: (place) => this.select(place) });
    this.sheet.addEventListener("keydown", (event) => this.pan(event));
    signal.addEventListener("abort", () => clearInterval(this.timer));
    this.run(false);
  }

  /** Show or hide the map. While hidden, the map is removed from the page. */
  show(open: boolean): void {
    const { revision } = this.connection.scene;
    if (revision !== this.revision || !open) {
      this.at = null;
      this.run(false);
    }
    [this.open, this.revision] = [open, revision];
    if (open) {
      this.fetch();
    } else if (this.held) {
      [this.truth, this.seed, this.held] = [null, null, ""];
      refill(this.sheet, null, () => []);
    }
  }

  private get corners(): Cell[] {
    const last = (this.truth?.map.size ?? 1) - 1;
    return [
      [0, 0],
      [last, last],
    ];
  }

  private select(place: Cell): void {
    const cell = place.map(Math.floor) as Cell;
    if (inside(cell, this.truth?.map.size ?? 0)) this.connection.ask({ type: "select", cell });
  }

  private pan(event: KeyboardEvent): void {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    this.camera.moveTo(beyond(this.camera.centre, way));
  }

  private get step(): number {
    return this.at ?? this.connection.scene.timeline.at;
  }

  private stepper(label: string, by: number, d: string): HTMLButtonElement {
    return button(label, () => this.go(this.step + by), { icon: outline(d), kind: "round" });
  }

  private go(step: number, running = false): void {
    const last = this.connection.scene.timeline.at;
    this.at = step < last ? Math.max(0, step) : null;
    if (!running || this.at === null) this.run(false);
    this.fetch();
  }

  private run(on: boolean): void {
    clearInterval(this.timer);
    const pace = Math.min(PACE_MS, WHOLE_MS / this.connection.scene.timeline.at);
    this.timer = on ? setInterval(() => this.fetching || this.go(this.step + 1, true), pace) : 0;
    if (on && this.at === null) this.go(0, true);
    const label = this.timer ? "Pause the replay" : "Play the replay";
    set(this.play, { "aria-label": label, title: label });
    refill(this.play, label, () => [icon(this.timer ? "pause" : "play")]);
  }

  /** Fetch the current step. Only one request is in flight, so a fast drag skips steps. */
  private async fetch(): Promise<void> {
    const { revision, markings, timeline } = this.connection.scene;
    const at = this.step;
    const wanted = `${revision} ${markings} ${at}`;
    set(this.slider, { max: timeline.at }).valueAsNumber = at;
    enable(this.back, at > 0);
    enable(this.forth, at < timeline.at);
    if (!this.open || this.fetching || wanted === this.held) return;
    this.fetching = true;
    const reply = await this.connection.ask({ type: "truth", at: this.at ?? undefined });
    this.fetching = false;
    if (!this.open) return;
    this.held = wanted;
    if (reply.truth && reply.game === this.connection.scene.game) {
      const onward = reply.truth.at === (this.truth?.at ?? -2) + 1;
      const resized = reply.truth.map.size !== this.truth?.map.size;
      [this.truth, this.seed] = [reply.truth, reply.seed ?? null];
      if (resized) this.camera.fit(this.corners);
      this.draw(reply.truth, onward);
      this.onChange();
    }
    await this.fetch();
  }

  private draw(truth: Truth, onward: boolean): void {
    const { map, marks } = truth;
    const words = `Turn ${truth.turn}`;
    fill(this.label, words);
    set(this.slider, { "aria-valuetext": words });
    const moves = truth.latest.map(([seat, move]) => trail([move], seat, truth, "lw-latest"));
    const latest = svg("g", {}, ...moves);
    refill(this.sheet, truth, () => [
      this.camera.ruling,
      ...axesFor(map),
      marks && path("lw-marked", marks.cells.map((cell) => square(cell, 5)).join("")),
      svg(
        "g",
        { class: "lw-ghost" },
        ...truth.hoards.map((cell) => inCell(cell, sign("treasure"))),
        ...truth.fakeHoards.map((cell) => inCell(cell, sign("fake"))),
      ),
      ...groundOf(map),
      ...truth.starts.map((cell, seat) => start(cell, seat, truth)),
      ...truth.trails.map((moves, seat) => trail(moves, seat, truth, "")),
      latest,
      marks?.path && path("lw-marked-path", `M${marks.path.map(middle).join("L")}`),
      ...wallsOf(map, truth.broken),
      ...truth.shots.map(shot),
      ...truth.signs.map(([cell, text]) => inCell(cell, ownSign(text))),
      ...markers(truth),
      ...cellTargets(map),
    ]);
    if (onward && !reducedMotion()) latest.animate({ opacity: [0, 1] }, 250);
  }
}

/** Return a cell's centre, offset for each seat so that the players' paths do not overlap. */
function lane(cell: Cell, seat: number, { players }: Truth): number[] {
  const shift = (seat - (players.length - 1) / 2) * Math.min(18, 60 / players.length);
  return middle(cell).map((k) => k + shift);
}

function start(cell: Cell, seat: number, truth: Truth): SVGElement {
  const [cx, cy] = lane(cell, seat, truth);
  return svg("circle", { class: "lw-start", cx, cy, r: 11, stroke: paint(seat) });
}

function trail(moves: Move[], seat: number, truth: Truth, kind: string): SVGGElement {
  const at = (cell: Cell) => lane(cell, seat, truth);
  const walks = moves.map(([through]) => `M${through.map(at).join("L")}`);
  const jumps = moves.flatMap(([through, out]) => {
    if (!out) return [];
    const [[x = 0, y = 0], [toX = 0, toY = 0]] = [at(through.at(-1) as Cell), at(out)];
    const bend = [(x + toX) / 2 + (toY - y) / 6, (y + toY) / 2 - (toX - x) / 6];
    return [`M${x} ${y}Q${bend} ${toX} ${toY}`];
  });
  const look = { class: `lw-trail ${kind}`, stroke: paint(seat), "data-trail": kind ? null : seat };
  return svg("g", look, path("", walks.join("")), path("lw-jump", jumps.join("")));
}

function shot({ start: from, end: to, way, hit }: Shot): SVGGElement {
  const [down, right] = STEPS[way];
  const [x, y] = middle(to);
  const end = hit ? [x, y] : [x + right * 44, y + down * 44];
  const burst = `M${end}m-13-13 26 26m0-26-26 26`;
  return svg("g", {}, path("lw-shot", `M${middle(from)}L${end}`), path("lw-burst", burst));
}

function markers({ cells, players, map }: Truth): Child[] {
  const taken = [map.rivers, map.wormholes]
    .flat(2)
    .concat(map.arsenals, map.hospitals, map.treasures, map.fake_treasures);
  return cells.map((cell, seat) => {
    const here = cells.flatMap((other, k) => (same(other, cell) ? [k] : []));
    const cornered = taken.some((each) => same(each, cell));
    const marker = crowd(here, cornered)[here.indexOf(seat)] as SVGGElement;
    const { health, treasures } = players[seat] ?? {};
    fill(
      marker,
      svg("g", { opacity: health === "dead" ? 0.35 : 1 }, token(seat)),
      health && health !== "healthy" && sign(health, "translate(24 -24) scale(.55)"),
      !!treasures && sign("treasure", "translate(24 22) scale(.6)"),
    );
    return inCell(cell, marker);
  });
}
