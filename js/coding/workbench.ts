// The code tab: the editor with its buttons and its output, and the lab beside it.
import { type Child, fill, h, set } from "../shared/dom";
import { offerFile } from "../shared/files";
import type { Item } from "../site/database";
import { action, say, unsay } from "../site/messages";
import { offerLink } from "../site/share";
import style from "./coding.css";
import { Draft, TAB } from "./draft";
import type { Page } from "./index";
import { CODE_LENGTH } from "./limits";
import { outputOf } from "./output";
import { type Program, toLink } from "./program";
import type { Answer, Example, Question, Setup } from "./protocol.generated";
import { Runner } from "./runner";
import type { Runtime } from "./sandbox";
import { TextEditor } from "./text-editor";

const KEYS =
  "Ctrl+Enter runs the code, and Ctrl+Shift+Enter checks it. Tab indents: " +
  "to leave the editor, press Escape and then Tab.";

const OUTDATED = "The code has changed since it ran. Press Run or Check again.";

export function programOf({ code, maze }: Example, otherMaze: string | null): Program {
  return { code, maze: maze ?? otherMaze, function: null, algorithm: null };
}

const option = (value: string, label: string) => h("option", { value }, label);

export class Workbench {
  private draft!: Draft;
  private readonly runner: Runner;
  private readonly text: TextEditor;
  private readonly run = set(
    action("Run", () => this.start("run")),
    { class: "main", title: "Ctrl+Enter" },
  );
  private readonly check = set(
    action("Check", () => this.start("check")),
    { title: "Ctrl+Shift+Enter" },
  );
  private readonly stop = set(
    action("Stop", () => this.halt()),
    { class: "stop" },
  );
  private readonly examples = h("select", { "aria-label": "Start from an example" });
  private readonly functions = h("select");
  private readonly algorithms = h("select");
  private readonly functionField = h("label", {}, "Function ", this.functions);
  private readonly output = h("div", {
    id: "output",
    role: "status",
    tabindex: 0,
    "aria-label": "Output",
  });
  private readonly outdated = h("p", { class: "outdated", hidden: true }, OUTDATED);
  /** The code that the output and the lab are about. */
  private ran: string | null = null;
  private readonly lab = h("div", { id: "code-lab" });
  private readonly element: HTMLElement;
  private unmountLab = () => {};
  private remounting = 0;
  /** The Run or Check that is under way. */
  private job: Question | null = null;

  constructor(
    parent: HTMLElement,
    private readonly page: Page,
    private readonly setup: Setup,
    runtime: Runtime,
  ) {
    this.runner = new Runner(runtime, {
      began: (answer) => this.began(answer),
      failed: (cause, again) => this.failed(cause, again),
    });
    const [source, { run, check, stop, examples, algorithms }] = [h("div", { id: "source" }), this];
    const download = action("Download", () => offerFile("my_search.py", this.draft.program.code));
    const editor = h(
      "section",
      { id: "editor", "aria-label": "Code editor" },
      h("div", "buttons", run, check, stop, examples),
      source,
      this.outdated,
      this.output,
      h(
        "div",
        "buttons options",
        this.functionField,
        h("label", {}, "Check as ", algorithms),
        h(
          "span",
          "buttons",
          download,
          action("Copy link", () => this.share()),
        ),
      ),
      h("p", { id: "editor-keys", hidden: true }, KEYS),
    );
    const sheet = h("style", {}, style.replaceAll("^", "#game"));
    this.element = parent.appendChild(h("div", { id: "coding" }, sheet, editor, this.lab));
    this.text = new TextEditor(source, {
      changed: (code) => this.edited({ code }),
      tooLong: () =>
        this.tell(`That would pass the limit of ${CODE_LENGTH / 1000},000 characters.`, true),
      run: () => this.start("run"),
      check: () => this.start("check"),
    });
    this.fillMenus();
  }

  get stored(): Promise<unknown> {
    return this.draft.stored;
  }

  /** Show a program, and do not run it. `drawn` is a maze to show in place of its own. */
  open(program: Program, item: Item | null, work: boolean, drawn: string | null = null): void {
    const clashed = () =>
      say(
        "game",
        "status",
        "Another browser tab has changed this too. Both are kept in My games and mazes.",
      );
    const names = this.setup.algorithms.map(([name]) => name);
    if (!names.includes(program.algorithm ?? "")) program.algorithm = null;
    this.draft = new Draft(this.page.library, program, item, work, clashed);
    this.text.load(program.code);
    this.setRan(null);
    this.algorithms.value = program.algorithm ?? "";
    this.showFunctions([]);
    this.unmountLab();
    cancelAnimationFrame(this.remounting);
    fill(
      this.lab,
      h("p", "starting", "Starting Python…", h("progress", { "aria-label": "Starting Python" })),
    );
    const preview = names.find((name) => program.code.includes(`def ${name}(`)) ?? "bfs";
    this.runner.open(this.draft, preview, drawn);
    this.setJob(null);
    fill(
      this.output,
      h(
        "p",
        {},
        "Press Run to see this code search the maze. Until then, the lab shows our search.",
      ),
      h("p", "keys", KEYS),
    );
  }

  end(): void {
    cancelAnimationFrame(this.remounting);
    this.runner.end();
    this.unmountLab();
    this.text.end();
    this.element.remove();
  }

  private fillMenus(): void {
    const { examples, functions, algorithms, setup } = this;
    examples.append(option("", "Starters and puzzles…"));
    for (const label of new Set(setup.examples.map(({ group }) => group))) {
      const options = setup.examples.map(
        ({ group, title }, k) => group === label && option(String(k), title),
      );
      examples.append(h("optgroup", { label }, ...options));
    }
    algorithms.append(
      option("", "its name says"),
      ...setup.algorithms.map((each) => option(...each)),
    );
    examples.addEventListener("change", () => {
      const example = examples.value ? setup.examples[Number(examples.value)] : undefined;
      if (example) this.startFrom(example);
    });
    algorithms.addEventListener("change", () =>
      this.edited({ algorithm: algorithms.value || null }),
    );
    functions.addEventListener("change", () => this.edited({ function: functions.value }));
  }

  private async startFrom(example: Example): Promise<void> {
    await this.stored;
    if (!this.element.isConnected) return;
    const { library, open } = this.page;
    const [earlier, { code, maze }] = [library.onShow(TAB, "code"), this.draft.program];
    const isPuzzle = code.startsWith("# Find the bug");
    this.open(programOf(example, isPuzzle ? null : maze), null, false);
    unsay("link");
    if (!earlier?.work) return;
    const back = action("Back to it", () => open(earlier));
    say("game", "status", "Your earlier code is kept in My games and mazes.", back);
  }

  private edited(changes: Partial<Program>): void {
    this.draft.change(changes);
    this.setRan(this.ran);
    this.examples.value = "";
    if (document.querySelector("#messages input")) unsay("link"); // it carries the earlier code
  }

  private setRan(code: string | null): void {
    this.ran = code;
    this.outdated.hidden = code === null || code === this.draft.program.code;
  }

  private async share(): Promise<void> {
    try {
      await offerLink(await toLink(this.draft.program), "It carries this code and this maze.");
    } catch (error) {
      say("link", "alert", (error as Error).message);
    }
  }

  private async start(what: "run" | "check"): Promise<void> {
    const { code, function: name, algorithm } = this.draft.program;
    const working = what === "run" ? "Running…" : "Checking…";
    const answer = await this.work({ do: what, code, function: name, algorithm }, working);
    if (!answer) return;
    this.setRan(code);
    if (answer.functions) this.showFunctions(answer.functions);
    const goTo = (line: number) => this.text.goTo(line);
    this.show(...outputOf(answer, { goTo, watch: (failure) => this.watch(failure) }));
    const line = answer.outcome?.line ?? answer.lines?.find(Boolean) ?? null;
    this.text.mark("failed", code === this.draft.program.code ? line : null);
  }

  private async watch(failure: number): Promise<void> {
    const answer = await this.work({ do: "watch", failure });
    if (answer?.outcome) this.tell(answer.outcome.text, true);
    else if (answer) this.lab.scrollIntoView({ block: "nearest" });
  }

  private async work(job: Question, words?: string): Promise<Answer | null> {
    if (this.job) return null;
    if (words) this.tell(words);
    const asked = this.runner.ask(job);
    this.setJob(job);
    const answer = await asked;
    if (this.job !== job) return null;
    this.setJob(null);
    return answer;
  }

  private halt(): void {
    if (!this.runner.hasRunCode) return;
    this.runner.restart();
    this.setJob(null);
    this.tell("Stopped. Your code and your maze are kept.");
  }

  /** The buttons are never disabled outright, since that would take the focus from them. */
  private setJob(job: Question | null): void {
    this.job = job;
    set(this.element, { "data-working": !!job });
    for (const button of [this.run, this.check]) set(button, { "aria-disabled": !!job });
    set(this.stop, { "aria-disabled": !this.runner.hasRunCode });
  }

  private failed(cause: string, again: boolean): void {
    const what = again ? "Python crashed." : "Python did not start. Press Run to try again.";
    this.tell(`${what} Your code is kept.\n${cause}`, true);
    if (!again) this.lab.querySelector(".starting")?.remove();
  }

  /** A view from before a Stop is replaced only when it has sent all that was drawn in it. */
  private began(answer: Answer): void {
    cancelAnimationFrame(this.remounting);
    if (answer.outcome) this.tell(answer.outcome.text, true);
    if (this.lab.querySelector("[data-labwidget][data-busy]")) {
      this.remounting = requestAnimationFrame(() => this.began({}));
      return;
    }
    this.unmountLab();
    this.unmountLab = this.page.lab.default.render({ model: this.runner, el: fill(this.lab) });
  }

  private showFunctions(names: string[]): void {
    fill(this.functions, ...names.map((name) => option(name, name)));
    this.functionField.hidden = names.length < 2;
  }

  private tell(text: string, failed = false): void {
    const ignore = () => {};
    this.show(
      ...outputOf({ outcome: { text, failed, line: null } }, { goTo: ignore, watch: ignore }),
    );
  }

  private show(...children: Child[]): void {
    fill(this.output, ...children).scrollTo(0, 0);
  }
}
