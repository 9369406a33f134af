// A guest's WebSocket. It comes back by itself after a sleep, a lost network or a restarted server.

import { PageModel } from "../shared/page-model";
import type { Hello, Welcome } from "./protocol.generated";

const REFUSED = 4403;
const BUSY = 4429;
const PING_MS = 10_000;
const PATIENCE_MS = 6000; // for any sign of life, after a ping or a new connection
const RETRY_MS = { first: 250, longest: 4000, busy: 10_000 };
const MOST_WAITING = 50;
const MESSAGE_BYTES = Number(document.body.dataset.messageBytes);

/** One widget's share of the socket. */
export class Channel extends PageModel {
  constructor(
    private readonly name: "room" | "game",
    private readonly socket: Socket,
  ) {
    super();
  }

  override get(name: string): unknown {
    return name === "guest" || super.get(name);
  }

  async send(message: string): Promise<void> {
    const frame = `${this.name} ${message}`;
    if (new Blob([frame]).size <= MESSAGE_BYTES) return this.socket.send(frame);
    const { view, id } = JSON.parse(message);
    const error = `That is too large to send. The limit is ${MESSAGE_BYTES / 1000} KB.`;
    this.emit("msg:custom", JSON.stringify({ view, id, revision: 0, error }));
  }

  receive(text: string, isScene: boolean): void {
    if (isScene) this.scene = text;
    this.emit(isScene ? "change:scene" : "msg:custom", text);
  }
}

export interface SocketListeners {
  welcomed(welcome: Welcome): void;
  frame(word: string, text: string): void;
  /** The connection is down, and will be tried again. Null means that it is up. */
  down(why: string | null): void;
  refused(why: string): void;
}

export class Socket {
  private socket: WebSocket | null = null;
  private open = false;
  private readonly waiting: string[] = [];
  private timer = 0;
  private retryMs = RETRY_MS.first;

  constructor(
    private hello: Hello,
    private readonly page: SocketListeners,
    private readonly signal: AbortSignal,
  ) {
    const check = () => document.hidden || (this.socket ? this.ping() : this.connect());
    document.addEventListener("visibilitychange", check, { signal });
    for (const name of ["online", "pageshow"]) addEventListener(name, check, { signal });
    signal.addEventListener("abort", () => this.drop());
    this.connect();
  }

  /** A frame waits while the connection is down. A view sends again whatever gets lost. */
  send(frame: string): void {
    if (this.open) this.socket?.send(frame);
    else if (this.waiting.push(frame) > MOST_WAITING) this.waiting.shift();
  }

  private connect(): void {
    const address = new URL("socket", location.href);
    address.protocol = location.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.socket = socket;
    socket.onopen = () => socket.send(`hello ${JSON.stringify(this.hello)}`);
    socket.onmessage = ({ data }: MessageEvent<string>) => this.receive(data);
    socket.onclose = ({ code, reason }) => {
      if (code === REFUSED) this.page.refused(reason);
      else this.retry(code === BUSY ? reason : "");
    };
    this.after(PATIENCE_MS, () => this.retry(""));
  }

  private receive(frame: string): void {
    const cut = frame.indexOf(" ");
    const [word, text] = [frame.slice(0, cut), frame.slice(cut + 1)];
    this.after(PING_MS, () => this.ping());
    if (word !== "welcome") {
      this.page.frame(word, text);
      return;
    }
    const { token, code }: Welcome = JSON.parse(text);
    [this.hello, this.open, this.retryMs] = [{ token, code: code ?? "" }, true, RETRY_MS.first];
    this.page.welcomed({ token, code });
    this.page.down(null);
    for (const each of this.waiting.splice(0)) this.send(each);
  }

  /** A phone that wakes may hold a socket that looks open and is dead. */
  private ping(): void {
    if (!this.open) return;
    this.send("ping {}");
    this.after(PATIENCE_MS, () => this.retry(""));
  }

  private retry(why: string): void {
    this.drop();
    this.page.down(why);
    this.after(why ? RETRY_MS.busy : this.retryMs, () => this.connect());
    this.retryMs = Math.min(this.retryMs * 2, RETRY_MS.longest);
  }

  private drop(): void {
    const { socket } = this;
    clearTimeout(this.timer);
    [this.socket, this.open] = [null, false];
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  private after(milliseconds: number, act: () => void): void {
    clearTimeout(this.timer);
    if (!this.signal.aborted) this.timer = setTimeout(act, milliseconds);
  }
}
