// A view's root element: its styles, its theme, and its share of the host's keyboard.
import { h } from "./dom";
import family from "./family.css";
import type { Model } from "./link";
import { followTheme } from "./theme";

const SUPPRESS = "data-lm-suppress-shortcuts";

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
    h("style", {}, family + style),
  );
  el.append(root);
  signal.addEventListener("abort", () => root.remove());
  followTheme(root, model, signal);
  keepKeys(root, signal);
  return root;
}

/**
 * JupyterLab takes letters to add and delete cells. Its shortcuts match the focused element before
 * they look at its ancestors, so that element needs the mark too. Saving and running stay the host's.
 */
function keepKeys(root: HTMLElement, signal: AbortSignal): void {
  root.setAttribute(SUPPRESS, "true");
  const decide = (event: KeyboardEvent) => {
    const path = event.composedPath();
    if (!path.includes(root)) return;
    const command = event.ctrlKey || event.metaKey;
    const hosts = event.key === "Enter" ? command || event.shiftKey : command && event.key === "s";
    for (const element of [root, path[0] as Element]) element.toggleAttribute(SUPPRESS, !hosts);
  };
  window.addEventListener("keydown", decide, { capture: true, signal });
}
