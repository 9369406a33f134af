// The bar: its tabs, its menu, and the room that it leaves for the game.

import { set } from "../shared/dom";
import { focusGame } from "./keys";
import { part } from "./messages";

const tabs = document.querySelectorAll<HTMLAnchorElement>("nav a");

export function markTab(tab: string): void {
  for (const each of document.querySelectorAll<HTMLElement>("[data-tab]")) {
    each.hidden = !each.dataset.tab?.split(" ").includes(tab);
  }
  for (const anchor of tabs) set(anchor, { "aria-current": anchor.hash === `#${tab}` });
}

/** A popover would do all this, but Safari has none before version 17. */
function watchMenu(): void {
  const [more, menu] = [part("more"), part("menu")];
  const show = (open: boolean) => {
    menu.hidden = !open;
    set(more, { "aria-expanded": open });
  };
  const close = () => {
    if (menu.contains(document.activeElement)) more.focus({ preventScroll: true });
    show(false);
  };
  const leave = ({ target }: Event) => (target as Element).closest("#menu, #more") || show(false);
  more.addEventListener("click", () => show(!!menu.hidden));
  menu.addEventListener("click", close);
  for (const name of ["pointerdown", "focusin"]) document.addEventListener(name, leave, true);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close(), true);
}

export function watchBar(): void {
  const top = part("top");
  for (const anchor of tabs) anchor.addEventListener("click", focusGame);
  for (const anchor of document.querySelectorAll<HTMLAnchorElement>("[data-jump]")) {
    anchor.addEventListener("click", (event) => {
      event.preventDefault(); // the address must go on naming the tab
      // Back returns to the game, and does not leave the site.
      if (!history.state) history.pushState("below", "");
      const heading = set(part(anchor.hash.slice(1)), { tabindex: -1 });
      heading.focus({ preventScroll: true });
      heading.scrollIntoView();
    });
  }
  addEventListener("popstate", () => scrollTo(0, 0));
  watchMenu();
  // A notice takes its height from the game, so that it neither covers the board nor moves it out
  // of view. That resizes the widget, which an observer's callback must not do.
  const measure = () =>
    document.documentElement.style.setProperty("--top", `${top.offsetHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(top);
}
