// The log of the master's announcements. A scene has the latest lines; earlier ones are fetched.

import { button } from "../../shared/controls";
import { h, refill } from "../../shared/dom";
import { figure } from "../drawing/art";
import type { AnnouncementKind, Frame, LogLine } from "../protocol.generated";
import type { PaperConnection } from "../scene";

const MORE = 200;
const NEWS = new Set<AnnouncementKind>([
  "treasure seen",
  "treasure taken",
  "treasure dropped",
  "treasure fake",
  "announced",
  "sent",
  "nobody left",
  "wounded",
  "killed",
  "healed",
  "exit",
  "treasure split",
  "no way out",
  "drawn",
  "given up",
]);

export class Log {
  readonly element = h("div", { class: "lw-log", role: "group", "aria-label": "Log", tabindex: 0 });
  /** The fetched lines, and the length that the whole log had at the last of them. */
  private longer: { lines: LogLine[]; logged: number } | null = null;
  private shown: Frame | null = null;

  constructor(
    signal: AbortSignal,
    private readonly connection: PaperConnection | null = null,
  ) {
    // The element has no height when its first lines arrive, so scroll to the end on each resize.
    const observer = new ResizeObserver(() => this.element.scrollTo(0, this.element.scrollHeight));
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  show(frame: Frame): void {
    const { element, connection } = this;
    const live = frame === connection?.scene;
    this.shown = frame;
    const lines = (live && this.extended(frame)) || frame.log;
    const more = live && lines.length < frame.logged;
    const changed = refill(element, [lines, frame.logged, more], () => [
      more && button("Earlier lines", () => this.fetch(lines.length + MORE)),
      ...lines.map(({ seat, kind, text }) =>
        h(
          "p",
          { "data-kind": kind, class: NEWS.has(kind) && "lw-news" },
          seat !== null && figure(seat),
          h("span", {}, text),
        ),
      ),
    ]);
    if (changed) element.scrollTop = element.scrollHeight;
  }

  /** Append the scene's new lines to the fetched ones. Returns null if the two no longer match. */
  private extended({ log, logged }: Frame): LogLine[] | null {
    const { longer } = this;
    const overlap = longer ? log.length - (logged - longer.logged) : 0;
    const agrees =
      longer &&
      overlap > 0 &&
      JSON.stringify(longer.lines.slice(-overlap)) === JSON.stringify(log.slice(0, overlap));
    this.longer = agrees ? { lines: [...longer.lines, ...log.slice(overlap)], logged } : null;
    return this.longer?.lines ?? null;
  }

  private async fetch(lines: number): Promise<void> {
    const reply = await this.connection?.ask({
      type: "log",
      lines,
    });
    if (!reply?.log || !this.shown) return;
    const { element } = this;
    const fromEnd = element.scrollHeight - element.scrollTop;
    this.longer = { lines: reply.log, logged: reply.logged as number };
    this.show(this.shown);
    element.scrollTop = element.scrollHeight - fromEnd;
    element.focus({ preventScroll: true });
  }
}
