// The help dialog: a summary of the rules, and the keyboard shortcuts.

import { button } from "../../shared/controls";
import type { Dialog } from "../../shared/dialog";
import { type Child, drawing, h } from "../../shared/dom";
import art from "../art.generated.json";
import { homeInset, inset, pawnInset, tileParts } from "../board/pieces";
import type { Scene } from "../protocol.generated";

const KEYS = [
  ["← ↑ → ↓", "choose"],
  ["Enter", "push or walk"],
  ["R", "turn the spare"],
  ["S", "stay"],
  ["P", "hold to peek"],
  ["H", "hint"],
  ["D", "distances"],
  ["U", "undo"],
  ["Y", "redo"],
  ["Esc", "stop previewing"],
];

export function openHelp(dialog: Dialog, scene: Scene): void {
  const step = (picture: Child, title: string, text: string) =>
    h("div", "lw-step", picture, h("p", {}, h("b", {}, `${title} `), text));
  const arrow = drawing(art.arrow, { fill: "#d99a1b", stroke: "#d99a1b", transform: "scale(1.6)" });
  const keys = KEYS.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does}`));
  const { capture, teams } = scene.rules.options;
  const homing = scene.players.filter((player) => player.homing).map((player) => player.name);
  const some = homing.length ? `. Only these players must then get home: ${homing.join(", ")}` : "";
  const goal = homing.length === scene.players.length ? " and get back home" : some;
  dialog.open(
    "How to play",
    [
      step(
        inset(
          "lw-tile",
          ...tileParts({ shape: "┬", treasure: "owl", wanted: [{ color: "red", mine: true }] }),
        ),
        "Find the treasure on your card.",
        "It glows on the board. End your turn on it, and you get the next card.",
      ),
      step(
        inset("lw-tile", arrow),
        "First, push.",
        "Press the spare tile to turn it. Then click an arrow or drag the tile to one. On a touch " +
          "screen, tap once to preview and again to push. The tile may not go back in where it fell out. Grey " +
          "bolted tiles never move. A pawn that falls off comes in on the other side.",
      ),
      step(
        pawnInset("red"),
        "Then, walk.",
        "Go as far as you like along the lit corridors, or stay.",
      ),
      scene.par
        ? step(
            homeInset("red"),
            `Par is ${scene.par}:`,
            "the fewest turns that can solve this puzzle.",
          )
        : step(homeInset("red"), "Win", `by being first to find all your treasures${goal}.`),
      !!capture &&
        step(
          pawnInset("blue"),
          "Capture",
          "a rival by ending your walk on them. They go home, where nobody can capture them.",
        ),
      !!teams &&
        step(
          pawnInset("green"),
          "Your partner",
          "starts in the opposite corner. You see each other’s cards, and if either wins, both do.",
        ),
      h("p", "lw-note", `Rules in this game: ${scene.rules.summary}.`),
      h("div", "lw-keys lw-note", ...keys),
    ],
    [button("Got it", () => dialog.close(), { kind: "main" })],
  );
}
