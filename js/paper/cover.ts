// A cover that hides something that other players must not see.
import { button } from "../shared/controls";
import { fill, focusIn, h } from "../shared/dom";
import { guard } from "../shared/guard";
import { figure, type Sign } from "./drawing/art";

export function cover(
  picture: Sign | number,
  title: string,
  note: string,
  ...buttons: HTMLElement[]
) {
  guard(...buttons);
  const words = [h("div", "lw-title", title), h("p", {}, note)];
  return h("div", "lw-cover", figure(picture), ...words, ...buttons);
}

/** Hides a widget whose whole content is secret. It has a Cover and an Uncover button. */
export class CoverToggle {
  private readonly button = button("Cover", () => this.press(true), { icon: "eye" });
  readonly controls = h("div", "lw-row", this.button);
  readonly element = h("div", "lw-cover-holder");
  private shown: string | null = null;

  constructor(
    private readonly title: string,
    private readonly secret: HTMLElement,
    public covered: boolean,
    private readonly onChange: () => void,
    /** It moves onto the cover, so that nobody has to uncover a secret to leave full screen. */
    private readonly fullScreen: HTMLElement,
    /** A guest has the device to themselves, and needs no cover. */
    private readonly onOwnDevice: boolean,
  ) {
    this.set(covered && !onOwnDevice);
    this.button.hidden = onOwnDevice;
  }

  /** Say which secret is underneath. If it is another than last time, the cover comes down. */
  holds(secret: unknown): void {
    const key = JSON.stringify(secret);
    if (this.shown !== null && this.shown !== key && !this.covered && !this.onOwnDevice) {
      this.set(true, !!focusIn(this.secret));
    }
    this.shown = key;
  }

  private press(covered: boolean): void {
    this.set(covered, true);
    this.onChange();
  }

  private set(covered: boolean, focus = false): void {
    this.covered = covered;
    this.element.hidden = !covered;
    this.secret.hidden = covered;
    let next = this.button;
    if (covered) {
      next = button("Uncover", () => this.press(false), { icon: "eye", kind: "main" });
      fill(this.element, cover("frame", this.title, "The players must not see this.", next));
    }
    (covered ? this.element : this.controls).append(this.fullScreen);
    if (focus) next.focus({ preventScroll: true });
  }
}
