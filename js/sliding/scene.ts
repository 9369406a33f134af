// Reads the sliding game's scene.
import type { Connection } from "../shared/connection";
import type { Cell, Frame, Messages, MoveOffer, Place, Scene } from "./protocol.generated";

export type SlidingConnection = Connection<Scene, Messages>;

/** A side and an index, as "top-1". */
export type Arrow = string;
/** A set of cells as a bit mask in hex: four cells per digit, row by row. */
export type Area = string;

/** The cards that are face up in this view. */
export interface Hand {
  seat: number;
  targets: string[];
  /** The partner's targets, in a game of teams. */
  partner?: string[] | null;
}

export function same(a: Place | null | undefined, b: Place | null | undefined): boolean {
  return !!a && String(a) === String(b);
}

export function within(area: Area, [row, col]: Cell, size: number): boolean {
  const place = row * size + col;
  return !!((Number.parseInt(area[place >> 2] ?? "0", 16) >> (place & 3)) & 1);
}

export const STEPS: Partial<Record<string, Cell>> = {
  u: [-1, 0],
  r: [0, 1],
  d: [1, 0],
  l: [0, -1],
};

/** Return the path from the pawn to a reachable cell. */
export function routeTo(offer: MoveOffer, cell: Cell, size: number): Cell[] {
  const step = STEPS[offer.back[cell[0] * size + cell[1]] ?? ""];
  return step ? [...routeTo(offer, [cell[0] + step[0], cell[1] + step[1]], size), cell] : [cell];
}

export function treasureAt(frame: Frame, place: Place): string | undefined {
  return frame.treasures.find(([, where]) => same(where, place))?.[0];
}

/** Return a seat's targets, as far as they are public or in the hand. */
export function targetsOf({ players }: Frame, seat: number, hand: Hand | null): string[] | null {
  const player = players[seat];
  if (hand?.seat === seat) return hand.targets;
  const told = hand?.seat === player?.partner ? hand?.partner : null;
  const left = told?.filter((name) => !player?.found.includes(name));
  return player?.targets ?? (left?.length ? left : null);
}
