// The help dialog: a summary of the rules, and the keyboard shortcuts.

import { button } from "../shared/controls";
import type { Dialog } from "../shared/dialog";
import { h } from "../shared/dom";
import { figure, type Sign } from "./drawing/art";
import type { Scene } from "./protocol.generated";

const RULES: [Sign, string, string][] = [
  [
    "treasure",
    "Find the treasure, and leave by an exit.",
    "The map is hidden. Each turn you take one step, and the master says what you met. " +
      "The last one alive wins too.",
  ],
  [
    "fake",
    "Some treasure is fake.",
    "It looks real until you carry it to an exit. There the master tells you, and takes it away.",
  ],
  [
    "pencil",
    "Your notepad maps what you hear.",
    "The menu sets how much is drawn for you. To draw by hand, press Draw, and choose a line for a " +
      "wall, or a square for your marker. The outer wall is called the monolith.",
  ],
  [
    "river",
    "Rivers and wormholes carry you off.",
    "A river takes you two cells downstream, and a wormhole to the next hole in its chain. Either " +
      "starts a new piece of your map. When you see where a piece belongs, drag it there by its tab, and press Join.",
  ],
  [
    "shoot",
    "Use weapons before or after your step.",
    "A bullet flies straight until it hits something. A knife hits whoever shares your cell. " +
      "A grenade blows up an inner wall. An arsenal gives you more weapons.",
  ],
  [
    "hospital",
    "A hit wounds, and a second kills.",
    "The wounded drop their treasure, and can neither fight nor pick it up until a hospital heals them.",
  ],
];

const KEYS = [
  ["← ↑ → ↓", "step"],
  ["Space", "skip"],
  ["S", "then an arrow: shoot"],
  ["G", "then an arrow: grenade"],
  ["K", "knife"],
  ["Enter", "end the turn"],
  ["T", "type a command"],
  ["H", "hint"],
  ["P", "new piece (in “I draw it all” mode)"],
  [
    "N",
    "enter or leave the notepad. There, arrows move, Enter draws, and Shift+arrow draws a side",
  ],
  ["Ctrl+Z", "undo drawing"],
];

export function openHelp(dialog: Dialog, scene: Scene): void {
  const keys = KEYS.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does}`));
  const { armed } = scene;
  const carries = scene.facts.some(([sign]) => sign === "river" || sign === "wormhole");
  const fake = scene.facts.some(([sign]) => sign === "fake");
  const inPlay: Partial<Record<Sign, boolean>> = {
    fake,
    river: carries,
    shoot: armed,
    hospital: armed,
  };
  dialog.open(
    "How to play",
    [
      ...RULES.filter(([picture]) => inPlay[picture] ?? true).map(([picture, title, text]) =>
        h("div", "lw-step", figure(picture), h("p", {}, h("b", {}, `${title} `), text)),
      ),
      h("p", "lw-note", `Rules in this game: ${scene.rules.summary}.`),
      h("p", "lw-note", "Click the game once, then use these keys:"),
      h("div", "lw-keys lw-note", ...keys),
    ],
    [button("Got it", () => dialog.close(), { kind: "main" })],
  );
}
