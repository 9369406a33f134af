// What the page, its worker and `labwidget/site/session.py` say to each other.

export type Game = "sliding" | "paper";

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
  info: object;
}

export type Request =
  | { do: "start"; link: string; stored: string | null }
  | { do: "handle"; message: string }
  | { do: "link" };

export interface Answer {
  scene?: string;
  /** The whole game, whenever it has changed. */
  saved?: string;
  reply?: string | null;
  link?: string;
  linkProblem?: string;
  storedProblem?: string;
  storedHasTurns?: boolean;
}

export type ToWorker = { boot: Files; base: string } | { request: Request & { game: Game } };
export type FromWorker = { downloaded: number } | { answer: Answer } | { failed: string };
