// Sends a player's calls in order. A call made during the bots' turns waits for them to play.
import { botIsDue } from "../shared/bot-pacer";
import type { PaperConnection } from "./scene";

const POLL_MS = 100; // a guest waits for its server to play the bots

export class Turns {
  private queue: Promise<unknown> = Promise.resolve();
  /** Incremented to cancel the calls that are still queued. */
  private epoch = 0;

  constructor(
    private readonly connection: PaperConnection,
    private readonly notices: Record<"nudge" | "tell", (text: string) => void>,
  ) {}

  /**
   * Queue a call, and resolve to whether the master accepted it. The call is dropped if the game is
   * replaced, or if another person is to play instead of `seat`.
   */
  call(text: string, seat: number): Promise<boolean> {
    const { epoch } = this;
    const { game, guest, players } = this.connection.scene;
    const health = players[seat]?.health;
    const done = this.queue.then(async () => {
      for (;;) {
        while (
          botIsDue(this.connection.scene) &&
          this.connection.scene.players[seat]?.health === health
        ) {
          if (guest) await new Promise((later) => setTimeout(later, POLL_MS));
          const reply = await this.connection.act(
            (now) => !guest && botIsDue(now) && { type: "tick" },
          );
          if (reply?.error) return this.refused(reply.error, reply.illegal);
        }
        const now = this.connection.scene;
        if (epoch !== this.epoch || now.game !== game || now.over) return false;
        if (now.players[seat]?.health !== health && now.players[seat]?.health !== "healthy") {
          return this.refused("You were hit! Think again before you step.", true);
        }
        if (now.toPlay !== seat) return false;
        const reply = await this.connection.act(
          ({ toPlay }) => toPlay === seat && { type: "call", text },
        );
        if (reply?.error) return this.refused(reply.error, reply.illegal);
        if (!reply?.again) return !!reply && !reply.stale;
      }
    });
    this.queue = done;
    return done;
  }

  /** Show the error, and cancel the queued calls, which were meant for another position. */
  private refused(problem: string, illegal = false): false {
    this.epoch++;
    this.notices[illegal ? "nudge" : "tell"](problem);
    return false;
  }
}
