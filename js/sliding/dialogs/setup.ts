// The "New game" form. The presenter supplies the choices, and checks what is sent back.

import { button, choice, entry, field, keepingFocus } from "../../shared/controls";
import type { Dialog } from "../../shared/dialog";
import { fill, h, set } from "../../shared/dom";
import { keepForm, offered } from "../../shared/kept-form";
import { variantFields } from "../../shared/variants";
import { pawnInset } from "../board/pieces";
import type { Choices, Color, Form, Preset, SeatForm } from "../protocol.generated";
import type { SlidingConnection } from "../scene";

export async function openSetup(dialog: Dialog, connection: SlidingConnection): Promise<void> {
  const { choices } = await connection.ask({ type: "setup" });
  if (!choices) return;
  const setup = new Setup(choices);
  keepForm(setup, (form) => connection.post({ type: "keep_form", form }));
  const back = () => dialog.submit(connection.act(() => ({ type: "last" })));
  const start = () => dialog.submit(connection.act(() => ({ type: "new", form: setup.form })));
  const puzzles = choices.pars.map((turns) =>
    button(turns === 1 ? "1 turn" : `${turns} turns`, () =>
      dialog.submit(connection.act(() => ({ type: "puzzle", turns, size: setup.form.size }))),
    ),
  );
  dialog.open(
    "New game",
    [setup.element, h("div", "lw-row", h("b", {}, "Or a puzzle:"), ...puzzles)],
    [
      choices.last && button("Back to the last game", back),
      button("Cancel", () => dialog.close()),
      button("Start", start, { kind: "main" }),
    ],
  );
}

function titled(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

class Setup {
  readonly element = h("div", "lw-setup");
  form: Form;
  private preset: Preset | null = null;
  private readonly variants = h("details");
  private readonly first = h("div");

  constructor(private readonly choices: Choices) {
    this.form = offered(choices);
    this.variants.open = !!choices.form.options.own;
    this.variants.addEventListener("click", ({ target }) => {
      const opening = (target as Element).matches("summary") && !this.variants.open;
      if (opening) setTimeout(() => this.variants.scrollIntoView({ block: "nearest" }));
    });
    this.draw();
  }

  private get deck(): number {
    return this.choices.decks.find(([size]) => size === this.form.size)?.[1] ?? 1;
  }

  /** Make a change that alters the form's shape, and keep the focus in the same place. */
  private change(edit: () => void): void {
    this.preset = null;
    edit();
    const { players } = this.form;
    if (players.reduce((sum, seat) => sum + seat.cards, 0) > this.deck) {
      const share = Math.floor(this.deck / players.length);
      for (const seat of players) seat.cards = Math.min(seat.cards, share);
    }
    keepingFocus(this.element, () => this.draw());
  }

  private draw(): void {
    const { form, choices } = this;
    const presets = choices.presets.map((preset) => {
      const use = () =>
        this.change(() => {
          this.form = { ...structuredClone(preset.form), seed: form.seed };
          this.preset = preset;
          for (const [k, seat] of this.form.players.entries()) {
            const { name = "" } = form.players[k] ?? {};
            const suggested = choices.presets.some((p) => p.form.players[k]?.name === name);
            if (name && !suggested) seat.name = name;
          }
        });
      const pressed = { "aria-pressed": preset === this.preset };
      return set(button(preset.label, use, { title: preset.note }), pressed);
    });
    const sizes = choices.decks.map(([size]) => [size, `${size} × ${size}`] as const);
    const size = choice("Board size", sizes, form.size, (value) =>
      this.change(() => {
        form.size = value;
      }),
    );
    const placeholder = choices.seed ? `Any. This deal is ${choices.seed}` : "Any";
    const seed = entry("Seed", { value: form.seed, inputmode: "numeric", placeholder }, (text) => {
      form.seed = text;
    });
    const room = form.players.length < choices.colors.length;
    const heads = ["", "Name", "Who plays", "Colour", "Cards"].map((text) => h("span", {}, text));
    this.drawNamed();
    fill(
      this.element,
      h("div", "lw-row", ...presets),
      this.preset && h("p", "lw-note", this.preset.note),
      h("div", { class: "lw-seat lw-heads lw-note", "aria-hidden": true }, ...heads),
      ...this.inPlayOrder().map(([number, seat], row) => this.seatRow(seat, number, row)),
      room &&
        h(
          "div",
          {},
          button("Add a player", () => this.add(), { icon: "plus", once: true }),
        ),
      h(
        "div",
        "lw-row",
        field("Board", size),
        field("Who starts", this.first),
        field("Seed (repeats a deal)", seed),
      ),
      this.variants,
    );
  }

  /** The seats with their numbers. Play follows the colours, whatever the seating. */
  private inPlayOrder(): [number, SeatForm][] {
    const place = (seat: SeatForm) => this.choices.colors.indexOf(seat.color);
    return [...this.form.players.entries()].sort(([, a], [, b]) => place(a) - place(b));
  }

  /** The parts that list the players by name. */
  private drawNamed(): void {
    const { form } = this;
    const names = form.players.map((seat) => seat.name.trim() || titled(seat.color));
    const starters: [Form["first"], string][] = [
      ...this.inPlayOrder().map(([number]): [number, string] => [number, names[number] ?? ""]),
      ["random", "Draw lots"],
    ];
    const first = choice("Who starts", starters, form.first, (value) => {
      form.first = value;
    });
    fill(this.first, first);
    fill(
      this.variants,
      h("summary", {}, "Variants"),
      ...variantFields(this.choices.controls, form.options, names),
    );
  }

  private seatRow(seat: SeatForm, number: number, row: number): HTMLElement {
    const { choices, form } = this;
    const who = `Player ${row + 1}`;
    const look = { value: seat.name, maxlength: choices.nameLength, placeholder: "Name" };
    const name = entry(`${who}: name`, look, (text) => {
      seat.name = text;
      this.drawNamed();
    });
    const kind = choice(`${who}: who plays`, choices.kinds, seat.kind, (value) => {
      seat.kind = value;
    });
    const colors = choices.colors.map((color) => [color, titled(color)] as const);
    const color = choice(`${who}: colour`, colors, seat.color, (value) => {
      this.change(() => {
        const holder = form.players.find((other) => other.color === value);
        if (holder) holder.color = seat.color;
        seat.color = value;
      });
      // The row may have moved, and the focus goes with it.
      this.element.querySelector<HTMLElement>(`[data-color="${value}"]`)?.focus();
    });
    color.dataset.color = seat.color;
    const counts = Array.from({ length: this.deck }, (_, k) => [k + 1, cardCount(k + 1)] as const);
    const cards = choice(`${who}: cards`, counts, seat.cards, (value) => {
      seat.cards = value;
    });
    const remove =
      form.players.length > 1 &&
      button(`Remove ${who}`, () => this.remove(number), {
        icon: "close",
        kind: "round",
        once: true,
      });
    return h("div", "lw-seat", pawnInset(seat.color), name, kind, color, cards, remove);
  }

  private add(): void {
    this.change(() => {
      const { players, options } = this.form;
      const color = this.choices.colors.find((c) => players.every((seat) => seat.color !== c));
      const last = players.at(-1) as SeatForm;
      players.push({ kind: "easy", name: "", color: color as Color, cards: last.cards });
      for (const flags of bySeat(options)) flags.push(!!flags.at(-1));
    });
  }

  private remove(number: number): void {
    this.change(() => {
      const { form } = this;
      for (const list of [form.players, ...bySeat(form.options)]) list.splice(number, 1);
      if (form.first !== "random" && form.first >= number) form.first = Math.max(0, form.first - 1);
    });
  }
}

/** The options that have a tick for each seat. */
function bySeat(options: Form["options"]): boolean[][] {
  return Object.values(options).filter((value) => Array.isArray(value));
}

function cardCount(count: number): string {
  return count === 1 ? "1 card" : `${count} cards`;
}
