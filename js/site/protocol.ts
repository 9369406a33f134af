// What the page, its worker and `labwidget/site/session.py` say to each other.

export type Game = "sliding" | "puzzle" | "paper" | "lab";

export interface Download {
  path: string;
  size: number;
}

/** The build writes this into the page. Paths are from the page's folder. */
export interface Files {
  widgets: Record<Game, string>;
  worker: string;
  loader: string;
  wasm: Download;
  library: Download;
  /** Only the lab needs it, so it is fetched when that is opened. */
  numpy: Download;
  info: object;
}

export type Request =
  | { do: "start"; link: string; stored: string | null; day: string | null }
  | { do: "handle"; message: string }
  | { do: "link" };

export interface Answer {
  scene?: string;
  /** The whole game, whenever it has changed. */
  saved?: string;
  reply?: string | null;
  /** The reply's, in base64. */
  buffers?: string[];
  link?: string;
  linkProblem?: string;
  storedProblem?: string;
  storedHasTurns?: boolean;
  /** Something other than the stored game is on show. */
  displaced?: boolean;
}

export type ToWorker =
  { boot: Files; base: string; game: Game } | { request: Request & { game: Game } };
export type FromWorker = { downloaded: number } | { answer: Answer } | { failed: string };
