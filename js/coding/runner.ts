// Keeps a sandbox running for one draft, and replaces it on Stop. It is the lab widget's `Model`.
import { PageModel } from "../shared/page-model";
import type { Draft } from "./draft";
import type { Answer, Begin, Question } from "./protocol.generated";
import { type Runtime, Sandbox } from "./sandbox";

export interface Listeners {
  /** A sandbox has opened the draft's maze. */
  began(answer: Answer): void;
  /** If `again`, another sandbox is starting. */
  failed(cause: string, again: boolean): void;
}

const SPARE_AFTER_MS = 1000;

export class Runner extends PageModel {
  private sandbox: Sandbox;
  /** It has started already, so that the Run after a Stop is quick. */
  private spare: Sandbox | null = null;
  private spareTimer = 0;
  private draft!: Draft;
  private preview = "";
  private readonly unanswered = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly editor: Listeners,
  ) {
    super();
    this.sandbox = this.fresh();
  }

  get hasRunCode(): boolean {
    return this.sandbox.hasRunCode;
  }

  /** One draft's code never shares a Python with another draft. */
  open(draft: Draft, preview: string, drawn: string | null): void {
    [this.draft, this.preview] = [draft, preview];
    this.unanswered.clear();
    this.begin({ drawn, revision: 0 });
  }

  /** The lab's view stays, so that the next sandbox gets whatever was being drawn in it. */
  restart(): void {
    this.begin({ drawn: null, revision: JSON.parse(this.scene ?? "{}").revision ?? 0 });
  }

  end(): void {
    clearTimeout(this.spareTimer);
    this.unanswered.clear();
    this.sandbox.end();
    this.spare?.end();
  }

  /** Resolves to null if the sandbox ends first, or another draft is opened. */
  async ask(question: Question): Promise<Answer | null> {
    if (this.sandbox.isEnded && question.do !== "handle") this.restart();
    if ("code" in question) this.spareTimer ||= setTimeout(() => this.startSpare(), SPARE_AFTER_MS);
    const { draft, sandbox } = this;
    const answer = await sandbox.ask(question);
    if (!answer || draft !== this.draft) return null;
    if (answer.maze) draft.keepMaze(answer.maze, question.do === "handle");
    await draft.stored;
    if (draft !== this.draft || sandbox !== this.sandbox) return null;
    if (answer.scene) {
      this.scene = answer.scene;
      if (question.do !== "begin") this.emit("change:scene");
    }
    return answer;
  }

  async send(message: string): Promise<void> {
    if (this.unanswered.has(message)) return;
    this.unanswered.add(message);
    let answer = await this.ask({ do: "handle", message });
    if (!answer && this.unanswered.has(message)) answer = await this.ask({ do: "handle", message });
    this.unanswered.delete(message);
    if (answer?.reply) this.emit("msg:custom", answer.reply, answer.buffers);
  }

  private async begin(how: Pick<Begin, "drawn" | "revision">): Promise<void> {
    if (this.sandbox.hasRunCode || this.sandbox.isEnded) {
      this.sandbox.end();
      this.sandbox = this.spare ?? this.fresh();
      this.spare = null;
    }
    const { draft, preview } = this;
    const [maze, history] = [draft.program.maze, draft.history];
    const answer = await this.ask({ do: "begin", maze, history, preview, ...how });
    if (answer) this.editor.began(answer);
  }

  private startSpare(): void {
    this.spareTimer = 0;
    this.spare ??= this.fresh();
  }

  private fresh(): Sandbox {
    return new Sandbox(this.runtime, (sandbox, cause) => {
      if (sandbox === this.spare) this.spare = null;
      if (sandbox !== this.sandbox) return;
      // A failure that no code has caused would only come again.
      this.editor.failed(cause, sandbox.hasRunCode);
      if (sandbox.hasRunCode) this.restart();
    });
  }
}
