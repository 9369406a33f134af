// The dialogs that start a game: the form, then the master's map, then each player's secret start.

import { button, enable } from "../../shared/controls";
import type { Dialog } from "../../shared/dialog";
import { h, set } from "../../shared/dom";
import { guard } from "../../shared/guard";
import { keepForm, offered } from "../../shared/kept-form";
import type { Reply } from "../../shared/protocol.generated";
import { figure, SEATS } from "../drawing/art";
import { ARROWS, beyond, cellsOf, inside } from "../drawing/grid";
import { Editor } from "../editor/editor";
import type { BegunMap, Cell, Form } from "../protocol.generated";
import type { PaperConnection } from "../scene";
import { Setup } from "./form";

export class Opening {
  constructor(
    private readonly dialog: Dialog,
    private readonly connection: PaperConnection,
  ) {}

  newGame = async (): Promise<void> => {
    const { dialog, connection } = this;
    const { choices } = await connection.ask({ type: "setup" });
    if (!choices) return;
    const setup = new Setup(choices, connection.scene.begunMap);
    keepForm(setup, (form) => connection.post({ type: "keep_form", form }));
    const back = () => dialog.submit(connection.act(() => ({ type: "last" })));
    const start = () => {
      const { begunMap } = connection.scene;
      dialog.submit(connection.ask({ type: "check", form: setup.form }), () =>
        this.callMaster(setup.form, begunMap),
      );
    };
    dialog.open(
      "New game",
      [setup.element],
      [
        choices.last && button("Back to the last game", back),
        button("Cancel", () => dialog.close()),
        button("Start", start, { kind: "main" }),
      ],
    );
  };

  /** Play again with the same players and rules. Python chooses the next master. */
  again = async (): Promise<void> => {
    const { form } = await this.connection.ask({ type: "again" });
    if (form) await this.skipForm(form);
  };

  /** Go back to the map that someone began. */
  finishMap = async (): Promise<void> => {
    const { choices } = await this.connection.ask({ type: "setup" });
    const { begunMap } = this.connection.scene;
    if (!choices || !begunMap) return;
    const form = offered(choices);
    await this.skipForm({
      ...form,
      master: form.master?.trim() || begunMap.master,
      spec: { ...form.spec, size: begunMap.size },
    });
  };

  /** Show the form only if it has a fault, such as more rivers than the generator can fit. */
  private async skipForm(form: Form): Promise<void> {
    const { begunMap } = this.connection.scene;
    const checked = this.connection.ask({ type: "check", form });
    if (!(await checked).error) return this.callMaster(form, begunMap);
    await this.newGame();
    this.dialog.submit(checked);
  }

  /** Show the cover of the editor. `begun` is the map as it was before this form set its size. */
  private callMaster(form: Form, begun: BegunMap | null): void {
    const { master, spec } = form;
    if (master === null) {
      this.pickStarts(form, spec.size, []);
      return;
    }
    const draw = () => this.drawMap(form);
    const buttons = [
      ...(begun
        ? [button("Start a new map", () => this.dialog.submit(this.clearMap(), draw))]
        : []),
      button(begun ? "Go on drawing" : "Draw the map", draw, { kind: "main" }),
    ];
    guard(...buttons);
    const resized =
      begun &&
      begun.size !== spec.size &&
      ` It was ${begun.size} × ${begun.size}, and is now ${spec.size} × ${spec.size}. Undo changes it back.`;
    this.dialog.open(
      `${master} is the master`,
      [
        h("p", {}, `Pass the device to ${master}, who draws the map. Everyone else looks away.`),
        begun && h("p", {}, `${begun.master}’s unfinished map is kept.`, resized),
      ],
      [this.backButton(), ...buttons],
    );
  }

  /** Clear the map without showing it, since it may be another master's. */
  private async clearMap(): Promise<Reply> {
    const { draft } = await this.connection.ask({ type: "draft" });
    return this.connection.ask({
      type: "edit",
      base: draft?.revision ?? 0,
      edit: { kind: "clear" },
    });
  }

  private drawMap(form: Form): void {
    const play = button("Play this map", () => this.pickStarts(form, editor.size, []), {
      kind: "main",
    });
    const editor: Editor = new Editor(this.connection, ({ contradictions, flaws }) => {
      enable(play, !contradictions.length);
      play.textContent =
        flaws.length && !contradictions.length ? "Play it anyway" : "Play this map";
    });
    enable(play, false);
    this.dialog.open(`${form.master}’s map`, [editor.element], [this.backButton(), play], true);
    editor.refresh();
  }

  private pickStarts(form: Form, size: number, starts: (Cell | null)[]): void {
    const { dialog, connection } = this;
    const [seat, player] = [starts.length, form.players[starts.length]];
    if (!player) {
      dialog.submit(connection.act(() => ({ type: "new", form, starts })));
    } else if (!player.chooses) {
      this.pickStarts(form, size, [...starts, null]);
    } else {
      const next = (cell: Cell | null) => this.pickStarts(form, size, [...starts, cell]);
      const alone = form.players.filter(({ kind }) => kind === "human").length === 1;
      const name = player.name.trim() || (alone ? "" : SEATS[seat]?.label);
      const [grid, anywhere] = [squares(size, next), button("At random", () => next(null))];
      guard(...grid.querySelectorAll("button"), anywhere);
      dialog.open(
        name ? `${name}: pick your start` : "Pick your start",
        [
          h(
            "div",
            "lw-step",
            figure(seat),
            h("p", {}, alone ? "Choose a square." : "Choose a square while the others look away."),
          ),
          grid,
        ],
        [this.backButton(), anywhere],
      );
    }
  }

  private backButton(): HTMLButtonElement {
    return button("Back", this.newGame);
  }
}

function squares(size: number, pick: (cell: Cell) => void): HTMLElement {
  const all = cellsOf(size).map((cell, k) => {
    const label = `Row ${cell[0]}, column ${cell[1]}`;
    const look = { type: "button", "aria-label": label, "data-cell": String(cell) };
    const square = set(h("button", look), { tabindex: k ? -1 : 0 });
    square.addEventListener("click", () => pick(cell));
    square.addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      const [row, col] = beyond(cell, way);
      if (inside([row, col], size)) all[row * size + col]?.focus();
    });
    return square;
  });
  const grid = h("div", "lw-starts", ...all);
  grid.style.setProperty("--lw-size", String(size));
  return grid;
}
