// Stands in for anywidget's model, for a widget that is shown without Jupyter.

import { bytesOf } from "./bytes";
import type { Listener, Model } from "./connection";

export abstract class PageModel implements Model {
  protected scene: string | undefined;
  private readonly listeners = new Map<string, Set<Listener>>();

  abstract send(message: string): Promise<void>;

  get(name: string): unknown {
    return name === "scene" ? this.scene : "auto";
  }

  on(event: string, listener: Listener): void {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener): void {
    this.listeners.get(event)?.delete(listener);
  }

  /** The buffers are in base64. */
  protected emit(event: string, message?: unknown, buffers?: readonly string[]): void {
    const decoded = buffers?.map((each) => bytesOf(each).buffer);
    for (const listener of this.listeners.get(event) ?? []) listener(message, decoded);
  }
}
