// The page's end of the worker. To the widget's bundle it is a model, as Jupyter would give it.
import type { Model } from "../shared/link";
import type { Answer, Files, FromWorker, Game, Request, ToWorker } from "./protocol";

export interface Listeners {
  downloaded(share: number): void;
  saved(game: Game, text: string): void;
  failed(cause: string): void;
}

export class Python implements Model {
  /** The one that is on show. */
  game: Game = "sliding";
  private readonly worker: Worker;
  /** The worker answers in the order that it was asked. */
  private readonly waiting: ((answer: Answer) => void)[] = [];
  private readonly listeners = new Map<string, Set<(message: unknown) => void>>();
  private scene: string | undefined;

  constructor(
    files: Files,
    private readonly page: Listeners,
  ) {
    this.worker = new Worker(files.worker, { type: "module" });
    this.worker.onerror = (event) => this.fail(event.message || "Its worker did not download.");
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("downloaded" in data) page.downloaded(data.downloaded);
      else if ("failed" in data) this.fail(data.failed);
      else this.receive(data.answer);
    };
    this.post({ boot: files, base: location.href });
  }

  ask(request: Request): Promise<Answer> {
    this.post({ request: { ...request, game: this.game } });
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  fail(cause: string): void {
    this.worker.terminate();
    this.worker.onmessage = null;
    this.page.failed(cause);
  }

  get(name: string): unknown {
    return name === "scene" ? this.scene : "auto";
  }

  on(event: string, listener: (message: unknown) => void): void {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: (message: unknown) => void): void {
    this.listeners.get(event)?.delete(listener);
  }

  async send(message: string): Promise<void> {
    const { game } = this;
    const { reply, saved } = await this.ask({ do: "handle", message });
    if (saved) this.page.saved(game, saved);
    if (reply) this.emit("msg:custom", reply);
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(answer: Answer): void {
    this.waiting.shift()?.(answer);
    if (!answer.scene) return;
    this.scene = answer.scene;
    this.emit("change:scene");
  }

  private emit(event: string, message?: unknown): void {
    for (const listener of this.listeners.get(event) ?? []) listener(message);
  }
}
