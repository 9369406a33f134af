// The entry point of a guest's page. It follows the address: a link's key, a code, or neither.

import { isTooOld, TOO_OLD } from "../shared/browsers";
import type { Model } from "../shared/connection";
import { fill, h } from "../shared/dom";
import gamesStyle from "../shared/games.css";
import { mountRoot } from "../shared/root";
import { home } from "./home";
import hostingStyle from "./hosting.css";
import { stored } from "./memory";
import type { Hello } from "./protocol.generated";
import { Socket } from "./socket";
import { Visit } from "./visit";

const NO_MODEL: Model = { get: () => "auto", on() {}, off() {}, send() {} };

const shell = h("div");
const stage = h("main", { "data-lw-page": true });
const offline = h("div", { class: "lw-offline", role: "status" });
const parts = { bar: h("div", "lw-top"), below: h("div"), stage };
let life = new AbortController();

function leave(): void {
  life.abort();
  life = new AbortController();
  for (const each of [offline, parts.bar, parts.below]) fill(each);
  parts.bar.removeAttribute("data-my-turn");
  document.title = "Labyrinth";
}

function showHome(problem = "", typed = ""): void {
  leave();
  fill(parts.below, home(enter, problem, typed));
}

function enter(wish: Hello): void {
  leave();
  const code = wish.code?.replace(/[\s-]/g, "").toUpperCase();
  const hello = code ? { code, token: wish.token ?? stored(`token-${code}`) ?? "" } : wish;
  const socket = new Socket(
    hello,
    {
      welcomed: ({ token, code }) => code && remember(code, token),
      frame: (word, text) => visit.receive(word, text),
      down: (why) => fill(offline, why !== null && (why || "No connection. Trying again…")),
      refused: (why) => showHome(why, code),
    },
    life.signal,
  );
  const visit = new Visit(parts, socket, life.signal);
}

/** The address holds only the code, so it is safe to pass on, unless storage is blocked. */
function remember(code: string, token: string): void {
  stored("last-code", code);
  const fragment = stored(`token-${code}`, token) ? `#${code}` : `#${code}&key=${token}`;
  if (location.hash !== fragment)
    history[location.hash ? "replaceState" : "pushState"](null, "", fragment);
}

function followAddress(): void {
  const code = /^#([a-z]+)(&|$)/i.exec(location.hash)?.[1];
  const token = /key=([\w-]+)/.exec(location.hash)?.[1];
  if (code || token) enter({ code, token });
  else showHome();
}

function main(): void {
  const identity = { name: "guest", label: "The room", style: gamesStyle + hostingStyle };
  fill(document.body, shell, stage).style.margin = "0";
  const root = mountRoot(shell, NO_MODEL, identity, new AbortController().signal);
  root.append(h("div", {}, offline, parts.bar), parts.below);
  // The bar takes its height from the game, and the page takes its colour from the theme.
  const fit = () => {
    stage.style.setProperty(
      "--lw-page-room",
      `calc(100dvh - ${parts.bar.offsetHeight + offline.offsetHeight}px)`,
    );
    document.body.style.background = getComputedStyle(root).backgroundColor;
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const each of [parts.bar, offline]) observer.observe(each);
  new MutationObserver(fit).observe(root, { attributeFilter: ["data-theme"] });
  // Keys go to the game, with no click first.
  const passOn = (event: KeyboardEvent) => {
    const game = stage.querySelector<HTMLElement>("[data-labwidget]");
    if (event.target !== document.body || event.key === "Tab" || !game) return;
    game.focus({ preventScroll: true });
    if (!game.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
  };
  addEventListener("keydown", passOn, true);
  addEventListener("hashchange", followAddress);
  followAddress();
}

if (isTooOld()) document.body.textContent = TOO_OLD;
else main();
