// The guided first game's card and pointer, and the offer of that game to a newcomer.

import { button } from "./controls";
import { h, refill, set, svg } from "./dom";
import { recall, remember } from "./preferences";
import { onFrontPage } from "./room";

const HAND =
  "M7 3a1.7 1.7 0 0 1 3.4 0v5.5l7 1.5q2.6.6 2.3 3l-.8 6q-.4 3-3.4 3H10q-1.5 0-2.5-1.3L2.5 14q-.8-1.3.3-2t2.2.3L7 14z";
const HAND_PX = 48;

export interface Advice {
  text: string;
  /** How far the player has come, such as "2 of 5". The last advice has none, and no Skip. */
  progress?: string;
  /** The one thing to point at. */
  target?: Element | null;
  /** The main button, if the next thing to do is not on the board. */
  next?: [label: string, press: () => void];
}

export interface CoachActions {
  startFirstGame(): void;
  leaveFirstGame(): void;
}

export class Coach {
  /** Its `data-coach` is "offer" or "advice". The root has the same attribute, for the layout. */
  readonly element = h("div", { class: "lw-coach", role: "status", hidden: true });
  private readonly pointer = h(
    "div",
    { class: "lw-pointer", hidden: true },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: HAND })),
  );
  private target: Element | null = null;
  private frame = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: "sliding" | "paper",
    private readonly actions: CoachActions,
    signal: AbortSignal,
  ) {
    root.append(this.pointer);
    signal.addEventListener("abort", () => cancelAnimationFrame(this.frame));
  }

  /**
   * Show a guided game's advice, or null in any other game. A visitor to the front page is offered
   * the guided game until they answer, or until a game has `begun`.
   */
  show(advice: Advice | null, begun: boolean): void {
    const offered = `offered-${this.game}` as const;
    const offers = onFrontPage(this.root) && !this.root.hasAttribute("data-guest");
    if (offers && (advice || begun)) remember(offered, true);
    const mode = advice ? "advice" : offers && !recall(offered) && "offer";
    set(this.root, { "data-coach": mode });
    set(this.element, { "data-coach": mode, hidden: !mode });
    const { text, progress, next } = advice ?? {};
    refill(this.element, [mode, text, progress, next?.[0]], () =>
      advice
        ? [
            h("p", {}, progress && h("span", "lw-note", progress), text),
            next && button(...next, { kind: "main" }),
            (progress || !next) && this.skipButton(),
          ]
        : [
            h("p", {}, "New here? Learn to play in two minutes."),
            button("Show me how", this.actions.startFirstGame, { kind: "main" }),
            button("No, thanks", () => this.decline(), { once: true }),
          ],
    );
    this.target = advice?.target ?? null;
    this.follow();
  }

  /** The paper game has a call named Skip too. */
  private skipButton(): HTMLElement {
    const skip = button("Skip", this.actions.leaveFirstGame, { once: true });
    return set(skip, { "aria-label": "Skip the guide" });
  }

  private decline(): void {
    this.show(null, true);
    this.root.focus({ preventScroll: true });
  }

  /** Keep the pointer on its target, which any animation, scroll or resize may move. */
  private follow = (): void => {
    cancelAnimationFrame(this.frame);
    const { root, target, pointer } = this;
    const box = target?.getBoundingClientRect();
    pointer.hidden = !box?.width || !!target?.closest("[inert]");
    if (!box) return;
    const origin = root.getBoundingClientRect();
    const [left, top] = [box.left - origin.left, box.top - origin.top + root.scrollTop];
    pointer.style.cssText = `left:${left}px;top:${top}px;width:${box.width}px;height:${box.height}px`;
    set(pointer, { "data-above": box.bottom + HAND_PX > Math.min(origin.bottom, innerHeight) });
    this.frame = requestAnimationFrame(this.follow);
  };
}
