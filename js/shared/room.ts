// Fits a widget to the room that it has: a notebook's cell, the front page, or the whole screen.

import { button, outline } from "./controls";
import { fill, set } from "./dom";

const NARROW_PX = 740;
const LOW_PX = 480;
const EXPAND = "M14 4h6v6m0-6-6 6M10 20H4v-6m0 6 6-6";
const SHRINK = "M20 10h-6V4m0 6 6-6M4 14h6v6m0-6-6 6";
const BROWSER_BARS_PX = 100;

const inFrame = () => window !== window.top;

/** The front page, like a guest's, marks the element that it gives to a widget. */
export function onFrontPage(root: Element): boolean {
  return !!root.closest("[data-lw-page]");
}

/**
 * The height of what a person sees, where the window's height does not tell it. Colab's frame is as
 * high as one output, and VS Code's as high as the whole notebook.
 */
function heightOutsideFrame(root: HTMLElement): number | null {
  const isOutput = inFrame() && !root.closest("[data-fills], .jp-Notebook");
  return isOutput ? screen.availHeight - BROWSER_BARS_PX : null;
}

/**
 * Keep two attributes true, for the style sheets. `data-fills` means that the widget has the window
 * to itself. `data-layout` is "wide", "tall", or "low" for a phone on its side.
 */
export function followRoom(root: HTMLElement, signal: AbortSignal): void {
  const update = () => {
    const width = root.offsetWidth;
    const fills = onFrontPage(root) || root.hasAttribute("data-full-screen");
    set(root, { "data-fills": fills });
    const outside = heightOutsideFrame(root);
    root.style.setProperty("--lw-window", outside ? `${outside}px` : "");
    const height = outside ?? innerHeight;
    const low = height < LOW_PX && width > height * 1.4;
    const tall = width < NARROW_PX || (fills && width < height);
    if (width) root.dataset.layout = low ? "low" : tall ? "tall" : "wide";
  };
  // A change of layout resizes the root, which an observer's callback must not do.
  const observer = new ResizeObserver(() => requestAnimationFrame(update));
  observer.observe(root);
  addEventListener("resize", update, { signal });
  root.addEventListener("lw-room", update);
  signal.addEventListener("abort", () => observer.disconnect());
  root.dataset.layout = "wide";
  update();
}

/** Scroll an element of a widget into view. If it is taller than the screen, show its top. */
export function showTop(element: HTMLElement): void {
  const root = element.closest("[data-fills]");
  if (root) {
    (root.hasAttribute("data-full-screen") ? root : window).scrollTo(0, 0);
    return;
  }
  element.scrollIntoView({ block: "nearest" });
  if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
}

/**
 * Where a browser refuses full screen, as an iPhone does, the widget covers the page instead. It
 * cannot cover the page around a frame, so in Colab and VS Code the button is hidden.
 */
export function fullScreenButton(root: HTMLElement): HTMLButtonElement {
  const show = (full: boolean) => {
    set(root, { "data-full-screen": full });
    fill(set(element, { "aria-pressed": full }), outline(full ? SHRINK : EXPAND));
    root.dispatchEvent(new Event("lw-room"));
    root.focus({ preventScroll: true });
  };
  // A popover is drawn above the whole page, even from inside a panel that clips its content.
  const cover = (on: boolean) => {
    set(root, { popover: on && "manual" });
    if (on) root.showPopover?.();
    show(on);
  };
  const toggle = async () => {
    if (root.hasAttribute("popover")) return cover(false);
    if (root.hasAttribute("data-full-screen")) return document.exitFullscreen();
    try {
      await root.requestFullscreen();
    } catch {
      cover(true);
    }
  };
  const element = button("Full screen", toggle, {
    icon: outline(EXPAND),
    kind: "round",
    once: true,
  });
  root.addEventListener("fullscreenchange", () => show(root.matches(":fullscreen")));
  root.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && root.hasAttribute("popover")) cover(false);
  });
  return set(element, { "aria-pressed": false, hidden: inFrame() && !document.fullscreenEnabled });
}
