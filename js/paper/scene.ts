// The type of the paper game's connection.
import type { Connection } from "../shared/connection";
import type { Messages, Scene } from "./protocol.generated";

export type PaperConnection = Connection<Scene, Messages>;
