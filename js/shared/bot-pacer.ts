// Times the bots' turns in the browser, one message per turn, so that the kernel never has to
// sleep.
import type { Connection } from "./connection";
import type { GameMessages, GameScene } from "./game-protocol.generated";

export function botIsDue({ bots, fault }: GameScene): boolean {
  return bots.toPlay && !bots.paused && !fault;
}

export class BotPacer {
  private timer = 0;

  constructor(
    private readonly connection: Connection<GameScene, GameMessages>,
    private readonly tell: (problem: string) => void,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Restart the pause before a bot's turn. Bots do not play while `watching` is false. */
  pace(watching: boolean, pauseMs: number): void {
    clearTimeout(this.timer);
    const { scene } = this.connection;
    if (!watching || !botIsDue(scene) || scene.guest) return; // a guest's server paces them
    this.timer = setTimeout(async () => {
      const reply = await this.connection.act(
        ({ revision }) => revision === scene.revision && { type: "tick" },
      );
      if (reply?.error) this.tell(reply.error);
    }, pauseMs);
  }
}
