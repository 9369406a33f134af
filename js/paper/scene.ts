// Reads the paper game's scene.
import type { Connection } from "../shared/connection";
import type { Frame, Messages, Scene } from "./protocol.generated";

export type PaperConnection = Connection<Scene, Messages>;

export function people({ players }: Frame): number[] {
  return players.flatMap((player, seat) => (player.kind === "human" ? [seat] : []));
}
