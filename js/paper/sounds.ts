// Chooses the sound for the master's latest announcements, which the whole table hears anyway.

import type { Sound } from "../shared/sound";
import type { AnnouncementKind, LogLine } from "./protocol.generated";

/** The most important comes first. */
const SOUNDS: [Sound, AnnouncementKind[]][] = [
  ["win", ["won"]],
  ["hit", ["wounded", "killed", "wall destroyed", "treasure fake", "sent"]],
  ["find", ["treasure taken", "exit", "healed", "rearmed"]],
  ["bump", ["wall", "monolith", "no effect"]],
  ["step", ["empty", "river", "river end", "wormhole", "arsenal", "hospital", "miss"]],
];

export function soundOf(lines: Pick<LogLine, "kind">[]): Sound | undefined {
  return SOUNDS.find(([, kinds]) => lines.some(({ kind }) => kinds.includes(kind)))?.[0];
}
