// Creates a view's root element, with its styles, its theme and its keyboard handling.

import type { Model } from "./connection";
import { h } from "./dom";
import family from "./family.css";
import { keepKeys } from "./host-keys";
import { followRoom } from "./room";
import { followTheme } from "./theme";

const NOTEBOOK_BARS_PX = 130;

interface Identity {
  name: string;
  label: string;
  style: string;
}

export function mountRoot(
  el: HTMLElement,
  model: Model,
  { name, label, style }: Identity,
  signal: AbortSignal,
): HTMLElement {
  const root = h(
    "div",
    { class: "lw-root", role: "group", "aria-label": label, tabindex: -1, "data-labwidget": name },
    // Inside the view, so that the styles follow it into a shadow root.
    h("style", {}, scoped(family + style, name)),
  );
  el.dataset.lwHolds = name;
  el.append(root);
  signal.addEventListener("abort", () => root.remove());
  followTheme(root, model, signal);
  followRoom(root, signal);
  keepKeys(root, signal);
  comeIntoView(root, signal);
  return root;
}

/**
 * Scope CSS to one kind of widget, because different widgets use some of the same class names.
 * The build has marked each place where the scope belongs.
 */
function scoped(style: string, name: string): string {
  return style.replaceAll("^", `:where([data-lw-holds="${name}"])`);
}

/** Scroll a new widget into view. A cell's output often starts half off a laptop's screen. */
function comeIntoView(root: HTMLElement, signal: AbortSignal): void {
  const observer = new ResizeObserver(() => {
    const { top, height } = root.getBoundingClientRect();
    if (!height) return;
    observer.disconnect();
    const begun = top > 0 && top < innerHeight;
    const fits = height < innerHeight - NOTEBOOK_BARS_PX;
    if (begun && fits && root.closest(".jp-Notebook")) root.scrollIntoView({ block: "nearest" });
  });
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Refocus the root after a button is clicked, so that Space or Enter does not press it again. */
export function refocusAfterClicks(root: HTMLElement, dialog: { readonly isOpen: boolean }): void {
  root.addEventListener("click", ({ detail, target }) => {
    // A menu that has just opened would close if it lost the focus.
    const pressed = (target as Element).closest('button:not([aria-expanded="true"])');
    if (detail && !dialog.isOpen && pressed) root.focus({ preventScroll: true });
  });
}
