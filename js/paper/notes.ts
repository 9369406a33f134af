// One seat's notepad in one view: its undo, and keeping Python's copy up to date.
import type { Link } from "../shared/link";
import type { Pad } from "./pad";
import type { Desk } from "./pad-tools";
import type { Scene } from "./scene";

const UNDOS = 200;

export class Notes {
  /** Null until Python has sent it. */
  desk: Desk | null = null;
  readonly past: Desk[] = [];
  readonly future: Desk[] = [];
  private kept: Pad = {};
  /** The scene's count of strokes when this pad was last known to be Python's. */
  private known = -1;
  private busy = false;

  constructor(
    private readonly link: Link<Scene>,
    private readonly game: number,
    readonly seat: number,
    private readonly onChange: () => void,
    private readonly tell: (problem: string) => void,
  ) {}

  change(desk: Desk): void {
    if (this.desk && !alike(desk.pad, this.desk.pad)) {
      this.past.push(this.desk);
      this.past.splice(0, this.past.length - UNDOS);
      this.future.length = 0;
    }
    this.show(desk);
  }

  undo = (): void => this.swap(this.past, this.future);
  redo = (): void => this.swap(this.future, this.past);

  /** One message at a time, so that a repeated one cannot overtake a later stroke. */
  async sync(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    while (this.link.scene.game === this.game) {
      if (this.desk && this.desk.pad !== this.kept) await this.send(this.desk.pad);
      else if (this.known < this.link.scene.strokes) await this.fetch();
      else break;
    }
    this.busy = false;
  }

  private swap(from: Desk[], to: Desk[]): void {
    const desk = from.pop();
    if (!desk || !this.desk) return;
    to.push(this.desk);
    this.show(desk);
  }

  private show(desk: Desk): void {
    this.desk = desk;
    this.onChange();
    this.sync();
  }

  private async send(pad: Pad): Promise<void> {
    const { game, seat, kept } = this;
    const ids = Object.keys({ ...kept, ...pad }).filter((id) => pad[id] !== kept[id]);
    this.kept = pad;
    if (!ids.length) return;
    const pieces = Object.fromEntries(ids.map((id) => [id, pad[id] ?? null]));
    const reply = await this.link.ask<{ strokes: number }>({ type: "draw", game, seat, pieces });
    if (reply.strokes === this.known + 1) this.known++;
    if (!reply.error) return;
    this.tell(reply.error);
    this.known = -1;
  }

  /** At first, and after another view has drawn. */
  private async fetch(): Promise<void> {
    const { seat, kept } = this;
    const asked = this.link.scene.strokes;
    const { pad, strokes } = await this.link.ask<{ pad: Pad; strokes: number }>({
      type: "notes",
      seat,
    });
    if (this.desk && this.desk.pad !== kept) return; // a stroke came meanwhile, and goes first
    this.known = strokes ?? asked;
    if (!pad || (this.desk && alike(pad, this.desk.pad))) return;
    const withMarker = Object.keys(pad).find((id) =>
      Object.keys(pad[id]?.marks ?? {}).some((key) => key.endsWith(`marker${seat}`)),
    );
    this.kept = pad;
    this.desk = { active: withMarker ?? "", seat, ...this.desk, pad };
    this.past.length = this.future.length = 0;
    this.onChange();
  }
}

function alike(a: Pad, b: Pad): boolean {
  const spelt = (pad: Pad) =>
    JSON.stringify(
      Object.entries(pad).map(([id, p]) => [id, p.seat, p.at, Object.entries(p.marks).sort()]),
    );
  return a === b || spelt(a) === spelt(b);
}
