// The "New game" form. The presenter supplies the choices, and checks what is sent back.

import { button, choice, entry, field, keepingFocus, question, tick } from "../../shared/controls";
import { type Child, fill, focusIn, h, set } from "../../shared/dom";
import { offered } from "../../shared/kept-form";
import { variantFields } from "../../shared/variants";
import { figure, SEATS } from "../drawing/art";
import type { Choices, Form, MapForm, Preset, Scene, SeatForm } from "../protocol.generated";

const MOST_OF_EACH = 6;

type Counted = "arsenals" | "hospitals" | "exits" | "treasures" | "fake_treasures";

export class Setup {
  readonly element = h("div", "lw-setup");
  form: Form;
  private preset: Preset | null = null;
  private readonly variants = h("details");
  /** The name stays here while the computer makes the map. */
  private masterName: string;

  constructor(
    private readonly choices: Choices,
    private readonly begun: Scene["begunMap"],
  ) {
    this.form = offered(choices);
    this.masterName = this.form.master ?? begun?.master ?? "";
    this.variants.open = !!this.form.options.own;
    this.variants.addEventListener("toggle", () =>
      this.variants.scrollIntoView({ block: "nearest" }),
    );
    // After a click on a button, Enter should start the game, and not press that button again.
    this.element.addEventListener("click", ({ detail }) => {
      if (detail && focusIn(this.element)?.matches("button"))
        this.element.closest<HTMLElement>(".lw-dialog")?.focus({ preventScroll: true });
    });
    this.draw();
  }

  /** Make a change that alters the form's shape. */
  private change(edit: () => void): void {
    this.preset = null;
    edit();
    keepingFocus(this.element, () => this.draw());
  }

  private draw(): void {
    const { form, choices } = this;
    const presets = choices.presets.map((preset) => {
      const use = () =>
        this.change(() => {
          this.form = structuredClone(preset.form);
          this.preset = preset;
          for (const [k, seat] of this.form.players.entries()) {
            const was = form.players[k];
            if (was?.kind === seat.kind) seat.name = was.name;
          }
        });
      const card = button(preset.label, use);
      card.append(h("small", {}, preset.note));
      return set(card, { "aria-label": preset.label, "aria-pressed": preset === this.preset });
    });
    const add = () =>
      this.change(() => form.players.push({ kind: "human", name: "", chooses: false }));
    const heads = ["", "Name", "Who plays", "Start"].map((text) => h("span", {}, text));
    fill(
      this.variants,
      h("summary", {}, "Kit and variants"),
      ...variantFields(choices.controls, form.options, []),
      form.master === null &&
        question(
          "Fake treasures",
          "They pass for real until the exit.",
          this.count("fake_treasures", "Fake treasures", 0),
        ),
    );
    fill(
      this.element,
      h("div", "lw-presets", ...presets),
      h("div", { class: "lw-place lw-heads lw-note", "aria-hidden": true }, ...heads),
      ...form.players.map((seat, number) => this.seatRow(seat, number)),
      h(
        "div",
        "lw-row",
        form.players.length < choices.mostPlayers &&
          button("Add a player", add, { icon: "plus", once: true }),
        tick("Table mode: draw on real paper", form.tableMode, (on) => {
          form.tableMode = on;
        }),
      ),
      h("div", "lw-fields", ...this.masterFields(), ...this.mapFields()),
      form.master !== null &&
        this.begun &&
        h("p", "lw-note", `${this.begun.master}’s unfinished map is kept. Start leads back to it.`),
      this.variants,
    );
  }

  private seatRow(seat: SeatForm, number: number): HTMLElement {
    const { choices, form } = this;
    const who = `Player ${number + 1}`;
    const placeholder = SEATS[number]?.label ?? "Name";
    const look = { value: seat.name, maxlength: choices.nameLength, placeholder };
    const name = entry(`${who}: name`, look, (text) => {
      seat.name = text;
    });
    const kind = choice(`${who}: who plays`, choices.kinds, seat.kind, (value) =>
      this.change(() => {
        seat.kind = value;
      }),
    );
    const ways: [boolean, string][] = [[false, "At random"]];
    if (seat.kind === "human") ways.push([true, "Picks in secret"]);
    else seat.chooses = false;
    const start = choice(`${who}: start`, ways, seat.chooses, (value) => {
      seat.chooses = value;
    });
    const drop = () => this.change(() => form.players.splice(number, 1));
    const remove =
      form.players.length > 1 &&
      button(`Remove ${who}`, drop, { icon: "close", kind: "round", once: true });
    return h("div", "lw-place", figure(number), name, kind, start, remove);
  }

  private masterFields(): Child[] {
    const { form, choices } = this;
    const masters = [
      [false, "The computer"],
      [true, "A person"],
    ] as const;
    const master = choice("Who makes the map", masters, form.master !== null, (person) =>
      this.change(() => {
        form.master = person ? this.masterName : null;
        if (person && this.begun) this.resize(this.begun.size);
      }),
    );
    const sizes = choices.specs.map(({ size }) => [size, `${size} × ${size}`] as const);
    const size = choice("Size", sizes, form.spec.size, (value) =>
      this.change(() => this.resize(value)),
    );
    const look = { value: form.master ?? "", maxlength: choices.nameLength, placeholder: "Name" };
    const name = entry("The master’s name", look, (text) => {
      form.master = this.masterName = text;
    });
    return [
      field("Who makes the map", master),
      field("Size", size),
      form.master !== null && field("The master’s name", name),
    ];
  }

  private resize(value: number): void {
    const { form, choices } = this;
    const usual = (size: number) => choices.specs.find((each) => each.size === size) as MapForm;
    const [was, now] = [usual(form.spec.size), structuredClone(usual(value))];
    // Settings left at the old size's defaults take the new size's defaults.
    const own = Object.entries(form.spec).filter(
      ([key, asked]) => String(asked) !== String(was[key as keyof MapForm]),
    );
    form.spec = { ...now, ...Object.fromEntries(own), size: value };
  }

  private mapFields(): Child[] {
    const { form, choices } = this;
    const { spec } = form;
    if (form.master !== null) return [];
    const count = (key: Counted, label: string, least: number) =>
      field(label, this.count(key, label, least));
    const walls = choice("Walls", choices.walls, spec.walls, (value) => {
      spec.walls = value;
    });
    const seed = entry(
      "Seed",
      { value: form.seed, inputmode: "numeric", placeholder: "Any" },
      (text) => {
        form.seed = text;
      },
    );
    return [
      field("Walls", walls),
      field("Seed (repeats a map)", seed),
      count("arsenals", "Arsenals", 0),
      count("hospitals", "Hospitals", 0),
      count("treasures", "Treasures", 1),
      count("exits", "Exits", 1),
      this.lengths("rivers", "Rivers", "river", "cells"),
      this.lengths("wormholes", "Chains of wormholes", "chain", "holes"),
    ];
  }

  private count(key: Counted, label: string, least: number): HTMLElement {
    const { spec } = this.form;
    const now = spec[key] ?? 0;
    const numbers = range(least, Math.max(MOST_OF_EACH, now)).map((k) => [k, String(k)] as const);
    return choice(label, numbers, now, (value) => {
      spec[key] = value;
    });
  }

  /** Make a length menu for each river or chain, and a button that adds one. "None" removes one. */
  private lengths(key: "rivers" | "wormholes", label: string, noun: string, unit: string): Child {
    const { spec } = this.form;
    const list = spec[key];
    const sizes = range(2, Math.max(spec.size * 2, ...list)).map(
      (k) => [k, `${k} ${unit}`] as const,
    );
    const each = list.map((length, k) =>
      choice(`Length of ${noun} ${k + 1}`, [[0, "None"], ...sizes], length, (value) =>
        this.change(() => list.splice(k, 1, ...(value ? [value] : []))),
      ),
    );
    const add = () => this.change(() => list.push(list.at(-1) ?? 3));
    const more =
      list.length < MOST_OF_EACH &&
      button(`Add a ${noun}`, add, { icon: "plus", kind: "round", once: true });
    return h("div", "lw-field lw-lengths", h("span", {}, label), h("div", "lw-row", ...each, more));
  }
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, k) => first + k);
}
