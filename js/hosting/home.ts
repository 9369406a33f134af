// The first page of `labwidget host`: join a game by its code, or make one.

import { button, entry, field } from "../shared/controls";
import { h } from "../shared/dom";
import { stored } from "./memory";
import type { GameName, Hello } from "./protocol.generated";

const GAMES: [GameName, string, string][] = [
  ["sliding", "Sliding tiles", "Push the walls, and find the treasure on your card. For 1 to 4."],
  ["paper", "Paper and pencil", "Map a maze that you cannot see. For 1 to 6."],
];

export function home(enter: (hello: Hello) => void, problem: string, typed: string): HTMLElement {
  const heading = h("h1", "lw-title", "Labyrinth");
  const alert = h("p", { class: "lw-problem", role: "alert" }, problem);
  if (document.body.dataset.makes !== "true") {
    return h(
      "div",
      "lw-home",
      heading,
      problem ? alert : h("p", {}, "Open the link that you were given."),
    );
  }
  const look = { value: typed, autocapitalize: "characters", spellcheck: "false", maxlength: 12 };
  const code = entry("Code", look, () => {});
  const join = () => (code.value.trim() ? enter({ code: code.value }) : code.focus());
  code.addEventListener("keydown", ({ key }) => key === "Enter" && join());
  const last = stored("last-code");
  const games = GAMES.map(([make, label, note]) => {
    const card = button(label, () => enter({ make }), { once: true });
    card.append(h("small", {}, note));
    return card;
  });
  return h(
    "div",
    "lw-home",
    heading,
    h("p", {}, "Everyone plays on their own device, with their own secrets."),
    h(
      "div",
      "lw-row lw-joining",
      field("Have a code?", code),
      button("Join", join, { kind: "main" }),
    ),
    alert,
    last && button(`Back to game ${last}`, () => enter({ code: last }), { icon: "undo" }),
    h("h2", {}, "Or make a game"),
    ...games,
  );
}
