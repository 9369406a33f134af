// One search at one position. It applies and takes back changes, so a move costs what it crosses.
import { at, type Racer, type Tape } from "./data";

export const UNSEEN = 0;
export const WAITING = 1;
export const EXPLORED = 2;
/** Reached in an earlier round of a search that starts over. */
export const FORGOTTEN = 3;

export class Playhead {
  position = 0;
  /** Is told of each node that changed, or of -1 when all may have. */
  onChange: (node: number) => void = () => {};
  /** `marks[p]` is how many links hold at position p. */
  readonly marks: Int32Array;
  /** The largest g, for the heat map. */
  readonly dearest: number = 0;
  /** For each slot, its latest link and its latest expansion, or -1. */
  private readonly links: Int32Array;
  private readonly closings: Int32Array;
  /** For each link and each expansion, what it replaced there. */
  readonly replaced: Int32Array;
  readonly repeated: Int32Array;
  private round: [number, number] = [0, 0];

  constructor(
    readonly racer: Racer,
    readonly tape: Tape,
    nodes: number,
  ) {
    let total = 0;
    this.marks = tape.added.map((count) => {
      total += count;
      return total;
    });
    for (const g of tape.g) if (g > this.dearest && g < Infinity) this.dearest = g;
    this.links = new Int32Array(2 * nodes).fill(-1);
    this.closings = new Int32Array(2 * nodes).fill(-1);
    this.replaced = new Int32Array(tape.slot.length);
    this.repeated = new Int32Array(tape.expanded.length);
    this.apply(0, at(this.marks, 0), () => {});
  }

  get finished(): boolean {
    return this.position === this.racer.steps;
  }

  /** The slot that was just expanded, or -1. */
  get current(): number {
    return this.tape.expanded[this.position - 1] ?? -1;
  }

  get roundNumber(): number {
    return (this.racer.rounds ?? []).indexOf(this.round) + 1;
  }

  seek(wanted: number): void {
    const [from, to] = [this.position, Math.min(wanted, this.racer.steps)];
    if (from === to) return;
    const { tape, marks, links, closings } = this;
    const before = this.round;
    this.round = this.racer.rounds?.filter(([first]) => first < Math.max(to, 1)).at(-1) ?? before;
    this.position = to;
    const touched: number[] = [];
    const all = !from || !to || before[0] !== this.round[0] || Math.abs(to - from) > 40_000;
    const touch = all ? () => {} : (slot: number) => touched.push(slot >> 1);
    for (let k = from; k < to; k++) {
      const slot = at(tape.expanded, k);
      this.repeated[k] = at(closings, slot);
      closings[slot] = k;
      touch(slot);
    }
    this.apply(at(marks, from), at(marks, to), touch);
    for (let k = from - 1; k >= to; k--) {
      closings[at(tape.expanded, k)] = at(this.repeated, k);
      touch(at(tape.expanded, k));
    }
    for (let link = at(marks, from) - 1; link >= at(marks, to); link--) {
      links[at(tape.slot, link)] = at(this.replaced, link);
      touch(at(tape.slot, link));
    }
    for (const node of all ? [-1] : touched) this.onChange(node);
  }

  private apply(first: number, end: number, touch: (slot: number) => void): void {
    for (let link = first; link < end; link++) {
      const slot = at(this.tape.slot, link);
      this.replaced[link] = at(this.links, slot);
      this.links[slot] = link;
      touch(slot);
    }
  }

  /** The half of the search that reached a node last. */
  slotOf(node: number): number {
    return 2 * node + (at(this.links, 2 * node + 1) > at(this.links, 2 * node) ? 1 : 0);
  }

  /** The link that gave a slot its parent and its numbers, or -1. */
  link(slot: number): number {
    const link = at(this.links, slot);
    return link >= this.round[1] ? link : -1;
  }

  status(slot: number): number {
    const [link, closing] = [at(this.links, slot), at(this.closings, slot)];
    if (link >= this.round[1] && (closing < 0 || link >= at(this.marks, closing))) return WAITING;
    if (closing >= this.round[0]) return EXPLORED;
    return link >= 0 || closing >= 0 ? FORGOTTEN : UNSEEN;
  }

  /** A slot's parent node: itself for a root, and -1 if it has none. */
  parent(slot: number): number {
    const link = this.link(slot);
    return link < 0 ? -1 : (slot >> 1) + at(this.tape.toParent, link);
  }

  /** The nodes from the current one back towards the start. */
  trail(most: number): number[] {
    const nodes: number[] = [];
    for (let slot = this.current; slot >= 0 && nodes.length < most; ) {
      nodes.push(slot >> 1);
      const parent = this.parent(slot);
      slot = parent === slot >> 1 ? -1 : 2 * parent + (slot & 1);
    }
    return nodes;
  }

  /** How many are waiting, and the links of the first few. */
  queue(most: number): [count: number, links: number[]] {
    const { slot, rank } = this.tape;
    const waiting: number[] = [];
    for (let link = this.round[1]; link < at(this.marks, this.position); link++) {
      const place = at(slot, link);
      if (this.links[place] === link && this.status(place) === WAITING) waiting.push(link);
    }
    waiting.sort((a, b) => at(rank, a) + a - at(rank, b) - b);
    return [waiting.length, waiting.slice(0, most)];
  }
}
