// One search at one position. It applies and takes back changes, so a move costs what it crosses.
import { int, type Racer, type Tape } from "./data";

export const UNSEEN = 0;
export const WAITING = 1;
export const EXPLORED = 2;
/** Reached in an earlier round of a search that starts over. */
export const FORGOTTEN = 3;

export class Playhead {
  position = 0;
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
  /** For each link, the position from which it no longer waits. */
  private readonly until: Int32Array;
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
    this.until = new Int32Array(tape.slot.length).fill(racer.steps + 1);
    this.survey();
  }

  /** Run through once to learn what each change replaced, and when each link stops waiting. */
  private survey(): void {
    const { tape, marks, links, closings, until } = this;
    const retire = (link: number, position: number) => {
      if (link >= 0 && position < int(until, link)) until[link] = position;
    };
    for (let position = 0, link = 0; position < marks.length; position++) {
      if (position) {
        const slot = int(tape.expanded, position - 1);
        this.repeated[position - 1] = int(closings, slot);
        closings[slot] = position - 1;
        retire(int(links, slot), position);
      }
      for (; link < int(marks, position); link++) {
        const slot = int(tape.slot, link);
        this.replaced[link] = int(links, slot);
        retire(int(links, slot), position);
        links[slot] = link;
      }
    }
    links.fill(-1);
    closings.fill(-1);
    for (let link = 0; link < int(marks, 0); link++) links[int(tape.slot, link)] = link;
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
    const { marks, links, closings, repeated, replaced } = this;
    const { expanded, slot } = this.tape;
    this.round =
      this.racer.rounds?.filter(([first]) => first < Math.max(to, 1)).at(-1) ?? this.round;
    this.position = to;
    const [first, end] = [int(marks, from), int(marks, to)];
    for (let k = from; k < to; k++) closings[int(expanded, k)] = k;
    for (let k = from - 1; k >= to; k--) closings[int(expanded, k)] = int(repeated, k);
    for (let link = first; link < end; link++) links[int(slot, link)] = link;
    for (let link = first - 1; link >= end; link--) links[int(slot, link)] = int(replaced, link);
  }

  /** The half of the search that reached a node last. */
  slotOf(node: number): number {
    return 2 * node + (int(this.links, 2 * node + 1) > int(this.links, 2 * node) ? 1 : 0);
  }

  /** The link that gave a slot its parent and its numbers, or -1. */
  link(slot: number): number {
    const link = int(this.links, slot);
    return link >= this.round[1] ? link : -1;
  }

  status(slot: number): number {
    const link = int(this.links, slot);
    const closing = int(this.closings, slot);
    if (link >= this.round[1] && int(this.until, link) > this.position) return WAITING;
    if (closing >= this.round[0]) return EXPLORED;
    return link >= 0 || closing >= 0 ? FORGOTTEN : UNSEEN;
  }

  /** A slot's parent node: itself for a root, and -1 if it has none. */
  parent(slot: number): number {
    const link = this.link(slot);
    return link < 0 ? -1 : (slot >> 1) + int(this.tape.toParent, link);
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
    const { until, position } = this;
    const { rank } = this.tape;
    const place = (link: number) => int(rank, link) + link;
    const first: number[] = [];
    let count = 0;
    for (let link = this.round[1], end = int(this.marks, position); link < end; link++) {
      if (int(until, link) <= position) continue;
      count++;
      let k = first.length;
      while (k > 0 && place(first[k - 1] as number) > place(link)) k--;
      if (k < most) first.splice(k, 0, link);
      if (first.length > most) first.pop();
    }
    return [count, first];
  }
}
