// The page's end of the Python worker. It implements `Model`, so a widget runs as it does in
// Jupyter.

import { PageModel } from "../shared/page-model";
import type { Files, Question, SessionAnswer } from "./protocol.generated";
import type { FromWorker, ToWorker } from "./worker-messages";

export interface Listeners {
  downloaded(share: number): void;
  arrived(path: string, file: Blob): void;
  /** Store what an answer says has changed. */
  store(tab: string, answer: SessionAnswer): Promise<void>;
  failed(cause: string): void;
  /** The browser cannot run Pyodide's WebAssembly. */
  unfit(): void;
}

export class Python extends PageModel {
  private readonly worker: Worker;
  /** The tab and callback of each unanswered question. The worker answers in order. */
  private readonly waiting: [string, (answer: SessionAnswer) => void][] = [];
  private numpy: Promise<void> | null = null;
  private numpyArrived = (_problem: string | null) => {};
  private storing: Promise<void> = Promise.resolve();
  /** The tab that is open. */
  tab = "";
  /** Resolves when every question so far is answered, and all that it changed is stored. */
  settled: Promise<unknown> = Promise.resolve();

  constructor(
    files: Files,
    private readonly page: Listeners,
  ) {
    super();
    this.worker = new Worker(files.worker, { type: "module" });
    this.worker.onerror = (event) =>
      this.fail(event.message || "Part of the game did not download.");
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("downloaded" in data) page.downloaded(data.downloaded);
      else if ("file" in data) page.arrived(data.path, data.file);
      else if ("failed" in data) this.fail(data.failed);
      else if ("unfit" in data) {
        this.worker.terminate();
        page.unfit();
      } else if ("numpyProblem" in data) this.numpyArrived(data.numpyProblem);
      else this.storing = this.storing.then(() => this.receive(data.answer));
    };
    this.post({ boot: files, base: location.href });
  }

  ask(question: Question, tab = this.tab): Promise<SessionAnswer> {
    this.post({ tab, question });
    const answer = new Promise<SessionAnswer>((resolve) => this.waiting.push([tab, resolve]));
    this.settled = answer;
    return answer;
  }

  /** Download numpy, once. After a failure, the next call tries again. */
  fetchNumpy(): Promise<void> {
    this.numpy ??= new Promise((resolve, reject) => {
      this.numpyArrived = (problem) => {
        if (problem === null) return resolve();
        this.numpy = null;
        reject(new Error(problem));
      };
      this.post({ fetchNumpy: true });
    });
    return this.numpy;
  }

  fail(cause: string): void {
    this.worker.terminate();
    this.worker.onmessage = null;
    this.page.failed(cause);
  }

  async send(message: string): Promise<void> {
    const { reply, buffers = [] } = await this.ask({ do: "handle", message });
    if (reply) this.emit("msg:custom", reply, buffers);
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  /** A change is stored before it is shown, so that a reload cannot lose what has been seen. */
  private async receive(answer: SessionAnswer): Promise<void> {
    const [tab = "", resolve] = this.waiting.shift() ?? [];
    await this.page.store(tab, answer);
    resolve?.(answer);
    if (!answer.scene || tab !== this.tab) return;
    this.scene = answer.scene;
    this.emit("change:scene");
  }
}
