// The map editor. It sends strokes, and draws the map and the warnings that Python sends back.

import type { Connection } from "../../shared/connection";
import { button, choice, enable, field, outline } from "../../shared/controls";
import { fill, h, refill, set, svg } from "../../shared/dom";
import { download, filePicker } from "../../shared/files";
import { path, ruling, square } from "../drawing/art";
import { facing, inside } from "../drawing/grid";
import { axesFor, cellInWords, cellTargets, chainLetter, groundOf, wallsOf } from "../drawing/map";
import { type Paper, Pen, type Stroke } from "../drawing/pen";
import { type Tool, ToolPicker } from "../drawing/tool-picker";
import type { AnyScene, Cell, Draft, Edit, EditorMessages } from "../protocol.generated";

const TOOLS = {
  wall: ["Wall", "wall", "sides", "click a line, or drag along several. Repeat to erase."],
  exit: ["Exit", "exit", "sides", "click the outer wall."],
  river: [
    "River",
    "river",
    "cells",
    "drag from its source to its end, or click its squares in order.",
  ],
  wormhole: ["Wormhole", "wormhole", "cells", "click the holes of a chain, in order."],
  treasure: ["Treasure", "treasure", "cells", "click a square."],
  fake: ["Fake", "fake", "cells", "click a square. It passes for a treasure, until the exit."],
  arsenal: ["Arsenal", "arsenal", "cells", "click a square."],
  hospital: ["Hospital", "hospital", "cells", "click a square."],
  eraser: ["Eraser", "eraser", "either", "erase lines or squares."],
} satisfies Record<string, Tool>;

const MARGIN = 66;

const ICONS = {
  random: "M5 5h14v14H5zM9 9v.1m6-.1v.1M12 12v.1M9 15v.1m6-.1v.1",
  clear: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
};

export class Editor implements Paper {
  readonly element: HTMLElement;
  private readonly sheet = svg("svg", {
    class: "lw-drawn",
    tabindex: 0,
    role: "application",
    "aria-label": "Map. Arrows move, Enter draws in a square, and Shift+arrow draws on a side.",
  });
  private readonly drawing = svg("g");
  private readonly tools = new ToolPicker(TOOLS, () => this.show());
  private readonly pen = new Pen(this.sheet, this);
  private readonly chains = h("div");
  private readonly sizes = h("div");
  private readonly verdict = h("div", { class: "lw-verdict", role: "status" });
  private readonly problem = h("p", { class: "lw-problem", role: "alert" });
  private readonly back = button("Undo", () => this.edit({ kind: "undo" }), {
    icon: "undo",
    kind: "round",
  });
  private readonly forth = button("Redo", () => this.edit({ kind: "redo" }), {
    icon: "redo",
    kind: "round",
  });
  private draft: Draft | null = null;
  /** The index of the chain that the next wormhole joins. One past the last starts a new chain. */
  private chain = 0;
  private queue: Promise<void> = Promise.resolve();
  private forgotten = false;

  constructor(
    private readonly connection: Connection<AnyScene, EditorMessages>,
    private readonly onChange: (draft: Draft) => void = () => {},
  ) {
    const tell = (problem: string) => void fill(this.problem, problem);
    const tooBig = ({ name, size }: File) => {
      const limit = this.draft?.fileLimit ?? 0;
      return size > limit && `${name} is over the limit of ${limit / 1e6} MB for a map.`;
    };
    const file = filePicker(
      ".txt,text/plain",
      tooBig,
      (each) => this.edit({ kind: "open", ...each }),
      tell,
    );
    const save = () =>
      this.queue.then(() => download(connection.ask({ type: "save_map" }), "map.txt", tell));
    const kind = "tool";
    const files = h(
      "div",
      "lw-tools",
      button("Random", () => this.edit({ kind: "random" }), { icon: outline(ICONS.random), kind }),
      button("Clear", () => this.edit({ kind: "clear" }), { icon: outline(ICONS.clear), kind }),
      button("Save", save, { icon: "save", kind }),
      button("Open", () => file.click(), { icon: "open", kind }),
      file,
    );
    this.sheet.append(this.drawing, this.pen.overlay);
    const bar = h(
      "div",
      "lw-row",
      this.sizes,
      this.chains,
      h("div", "lw-row lw-end", this.back, this.forth),
    );
    this.element = h(
      "div",
      { class: "lw-editor", tabindex: -1 },
      h("div", "lw-palette", this.tools.element, this.tools.hint),
      h("div", "lw-squared lw-truth", this.sheet, this.pen.speech),
      h("div", "lw-aside", bar, this.problem, this.verdict, files),
    );
    this.element.addEventListener("keydown", (event) => {
      const kind = undoKey(event);
      if (kind) this.edit({ kind });
    });
  }

  get size(): number {
    return this.draft?.map.size ?? 0;
  }

  /** Fetch the map, unless this revision is already loaded. */
  refresh(revision?: number): void {
    this.forgotten = false;
    this.queue.then(() => {
      if ((revision ?? Infinity) > (this.draft?.revision ?? -1)) this.edit(null);
    });
  }

  /** Remove the map from the page, so that it cannot be read while it is covered. */
  forget(): void {
    [this.draft, this.forgotten] = [null, true];
    for (const part of [this.drawing, this.verdict, this.chains]) refill(part, null, () => []);
    for (const part of [this.problem, this.pen.speech]) fill(part);
  }

  aim = () => this.tools.aim;
  home = (): Cell => [0, 0];

  visit(cell: Cell): string | null {
    return this.draft && inside(cell, this.size) ? cellInWords(this.draft.map, cell) : null;
  }

  sketch(stroke: Stroke | null): void {
    this.pen.show(stroke && this.onMap(stroke), "lw-wet-ink");
  }

  async draw(stroke: Stroke): Promise<void> {
    const kept = this.onMap(stroke);
    const tool = this.tools.chosen;
    if (kept && "sides" in kept) await this.edit({ kind: "sides", tool, ...kept });
    else if (kept) await this.edit({ kind: "cells", tool, chain: this.chain, ...kept });
    if (!this.sheet.matches(":focus")) this.pen.show(null);
    else if (kept)
      fill(
        this.pen.speech,
        this.visit("cells" in kept ? (kept.cells.at(-1) as Cell) : (kept.sides[0]?.[0] as Cell)),
      );
  }

  /** The part of a stroke that is on the map. The outer wall can be hit from either side. */
  private onMap(stroke: Stroke): Stroke | null {
    const within = (cell: Cell) => inside(cell, this.size);
    if ("cells" in stroke) {
      const cells = stroke.cells.filter(within);
      return cells.length ? { cells } : null;
    }
    const sides = stroke.sides
      .map((s) => (within(s[0]) ? s : facing(s)))
      .filter((s) => within(s[0]));
    return sides.length ? { sides } : null;
  }

  /**
   * Queue an edit, based on the revision that the previous edit produced. Null only fetches the
   * map.
   */
  private edit(edit: Edit | null): Promise<void> {
    this.queue = this.queue.then(async () => {
      const { connection, draft: before } = this;
      const { draft, error } = await (edit && before
        ? connection.ask({ type: "edit", base: before.revision, edit })
        : connection.ask({ type: "draft" }));
      if (this.forgotten) return;
      fill(this.problem, error);
      if (!draft) return;
      this.draft = draft;
      if (!edit || !("tool" in edit)) this.chain = Math.max(0, draft.map.wormholes.length - 1);
      this.show();
      this.onChange(draft);
    });
    return this.queue;
  }

  private show(): void {
    const { draft } = this;
    set(this.sheet, { "data-aim": this.tools.aim });
    if (!draft) return;
    const { map, contradictions, flaws } = draft;
    const troubled = [...contradictions, ...flaws].flatMap(({ cells }) => cells);
    const side = map.size * 100 + 2 * MARGIN;
    set(this.sheet, { viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}` });
    refill(this.drawing, [map, troubled], () => [
      ruling([-1, -1], [map.size + 1, map.size + 1]),
      ...axesFor(map),
      ...groundOf(map),
      path("lw-clash", troubled.map((cell) => square(cell, 12)).join("")),
      ...wallsOf(map),
      ...cellTargets(map),
    ]);
    set(this.element, { "data-draft-revision": draft.revision });
    enable(this.back, draft.undo);
    enable(this.forth, draft.redo);
    this.showChoices(draft);
    const state = contradictions.length ? "unfinished" : flaws.length ? "unfair" : "fair";
    const titles = {
      unfinished: "Not ready yet",
      unfair: "Playable, but unfair",
      fair: "✓ A fair map",
    };
    set(this.verdict, { "data-state": state });
    refill(this.verdict, [contradictions, flaws], () => [
      h("b", {}, titles[state]),
      ...[...contradictions, ...flaws].map(({ text }) => h("p", {}, text)),
      state === "fair" && h("p", {}, "Every square and an exit can be reached from everywhere."),
    ]);
  }

  private showChoices({ map, sizes }: Draft): void {
    refill(this.sizes, sizes, () => {
      const each = sizes.map((size) => [size, `${size} × ${size}`] as const);
      return [
        field(
          "Size",
          choice("Size", each, map.size, (size) => this.edit({ kind: "size", size })),
        ),
      ];
    });
    (this.sizes.querySelector("select") as HTMLSelectElement).selectedIndex = sizes.indexOf(
      map.size,
    );
    const count = map.wormholes.length;
    this.chain = Math.min(this.chain, count);
    this.chains.hidden = this.tools.chosen !== "wormhole";
    refill(this.chains, count, () => {
      const each = map.wormholes.map((_, k): [number, string] => [k, `Chain ${chainLetter(k)}`]);
      const pick = (chain: number) => {
        this.chain = chain;
      };
      return [field("Add to", choice("Add to", [...each, [count, "A new chain"]], 0, pick))];
    });
    (this.chains.querySelector("select") as HTMLSelectElement).selectedIndex = this.chain;
  }
}

/** Consume an undo or redo shortcut, and return which it is. Text fields keep their own undo. */
export function undoKey(event: KeyboardEvent): "undo" | "redo" | null {
  const key = event.key.toLowerCase();
  const typing = (event.target as Element).matches("input");
  if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return null;
  event.preventDefault();
  event.stopPropagation();
  return key === "y" || event.shiftKey ? "redo" : "undo";
}
