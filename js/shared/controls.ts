// Buttons, icons and form fields in the style that all the widgets share.
import { type Child, focusIn, h, set, svg } from "./dom";
import { onPress, type Wait } from "./touch";

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  pause: "M8 5v14M16 5v14",
  play: "M7 4v16l13-8z",
  left: "M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15",
  right: "M20 4v5h-5m4.5 0A8 8 0 1 0 19.5 15",
  plus: "M12 5v14M5 12h14",
  close: "m6 6 12 12M18 6 6 18",
  sliders: "M4 7h16M4 17h16M9 4v6m6 4v6",
  help: "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5m0 4.5v.1",
  save: "M12 4v11m-5-5 5 5 5-5M4 20h16",
  open: "M12 16V5m-5 5 5-5 5 5M4 20h16",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12m8 0a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  stay: "M12 21s-7-7-7-11.5a7 7 0 0 1 14 0C19 14 12 21 12 21m0-11.5v.1",
  hint: "M9 21h6M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8z",
  zoom: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0m11 5 5 5",
};
export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGSVGElement {
  return outline(ICONS[name]);
}

/** Make an icon from an SVG path in a 24 × 24 box. */
export function outline(d: string): SVGSVGElement {
  const attributes = { class: "lw-icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d }));
}

export interface Look {
  icon?: Icon | SVGElement;
  kind?: "main" | "tool" | "round";
  title?: string;
  /**
   * A double click or a held key counts as one press. This is for a button that adds, removes or
   * replaces something, and is the default for a main button.
   */
  once?: boolean;
}

/** A round button shows only its icon, and keeps its label for tooltips and screen readers. */
export function button(label: string, press: () => void, look: Look = {}): HTMLButtonElement {
  const round = look.kind === "round";
  const element = h(
    "button",
    {
      type: "button",
      class: `lw-button${look.kind ? ` lw-${look.kind}` : ""}`,
      "aria-label": round ? label : null,
      title: look.title ?? (round ? label : null),
    },
    typeof look.icon === "string" ? icon(look.icon) : look.icon,
    !round && h("span", {}, label),
  );
  if (look.once ?? look.kind === "main") pressOnce(element);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") press();
  });
  return element;
}

function pressOnce(element: HTMLElement): void {
  const dropSecond = (event: Event) => {
    if ((event as MouseEvent).detail > 1) event.stopImmediatePropagation();
  };
  element.addEventListener("click", (event) => {
    dropSecond(event);
    // By the second click, another control may have taken this one's place.
    const root = element.closest("[data-labwidget]");
    root?.addEventListener("click", dropSecond, { capture: true, once: true });
  });
  element.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

/**
 * Enable or disable a control. Unlike `disabled`, `aria-disabled` lets the control keep the focus,
 * so the next key press does not reach the notebook.
 */
export function enable(element: Element, on: boolean): void {
  set(element, { "aria-disabled": !on });
}

export function field(label: string, control: Child): HTMLLabelElement {
  return h("label", "lw-field", h("span", {}, label), control);
}

export function choice<T>(
  label: string,
  options: readonly (readonly [T, string])[],
  value: T,
  change: (value: T) => void,
): HTMLSelectElement {
  const items = options.map(([each, text]) => h("option", { selected: each === value }, text));
  const select = h("select", { "aria-label": label }, ...items);
  select.addEventListener("change", () => {
    const picked = options[select.selectedIndex];
    if (picked) change(picked[0]);
  });
  return select;
}

export function entry(
  label: string,
  attributes: Record<string, string | number | null>,
  change: (value: string) => void,
): HTMLInputElement {
  const input = h("input", { "aria-label": label, autocomplete: "off", ...attributes });
  input.addEventListener("input", () => change(input.value));
  return input;
}

export function tick(label: string, on: boolean, change: (on: boolean) => void): HTMLLabelElement {
  const box = h("input", { type: "checkbox", checked: on });
  box.addEventListener("change", () => change(box.checked));
  return h("label", "lw-tick", box, h("span", {}, label));
}

/** Make a row of a form: a title, a note that explains it, and its controls. */
export function question(title: string, note: string, ...controls: Child[]): HTMLElement {
  return h(
    "div",
    { class: "lw-variant", role: "group", "aria-label": title },
    h("div", {}, h("b", {}, title), h("div", "lw-note", note)),
    h("div", "lw-row", ...controls),
  );
}

/** Redraw a form, and keep the focus in the same place. */
export function keepingFocus(form: HTMLElement, redraw: () => void): void {
  const controls = () => [...form.querySelectorAll<HTMLElement>("button,select,input")];
  const place = controls().indexOf(focusIn(form) as HTMLElement);
  redraw();
  const now = controls();
  if (place >= 0) (now[place] ?? now.at(-1))?.focus({ preventScroll: true });
}

/**
 * Call `change(true)` while a button is held down by pointer or key, and `change(false)` after. A
 * finger that scrolls the page does not hold it.
 */
export function whileHeld(
  element: HTMLElement,
  change: (held: boolean) => void,
  wait = (): Wait => "rest",
): void {
  const GLANCE_MS = 2500;
  let held = false;
  let glance = 0;
  const hold = (now: boolean) => {
    clearTimeout(glance);
    if (held !== now) change(now);
    held = now;
  };
  onPress(element, () => hold(true), wait);
  for (const name of ["pointerup", "pointercancel", "pointerleave", "blur"]) {
    element.addEventListener(name, () => hold(false));
  }
  for (const name of ["keydown", "keyup"] as const) {
    element.addEventListener(name, (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      hold(name === "keydown");
    });
  }
  // A screen reader can click but cannot hold.
  element.addEventListener("click", (event) => {
    if (event.detail !== 0) return;
    hold(true);
    glance = setTimeout(() => hold(false), GLANCE_MS);
  });
}
