// Decides which cards this view may show, and fetches them, since a scene never holds secrets.

import type { Scene } from "./protocol.generated";
import type { Hand, SlidingConnection } from "./scene";

/** Can a seat see a card that a spectator cannot: its own, or its partner's? */
export function hasSecret({ players }: Scene, seat: number): boolean {
  return [seat, players[seat]?.partner ?? seat].some((each) => players[each]?.targets === null);
}

export class Cards {
  private peeking: number | null = null;
  private told: Hand | null = null;
  private asked = "";
  private revision = -1;

  constructor(
    private readonly connection: SlidingConnection,
    private readonly onChange: () => void,
  ) {}

  /** The seat whose cards belong in the panel, face up or not. */
  seat(scene: Scene): number {
    const humans = scene.here;
    const waiting = humans.length === 1 || !humans.includes(scene.toPlay) ? humans[0] : undefined;
    return this.peeking ?? waiting ?? scene.toPlay;
  }

  hand(scene: Scene): Hand | null {
    const seat = this.seat(scene);
    const player = scene.players[seat];
    const told = this.told?.seat === seat && this.mayShow(scene) ? this.told : null;
    if (player?.targets) return { ...told, seat, targets: player.targets };
    const targets = told?.targets.filter((name) => !player?.found.includes(name));
    return targets?.length ? { ...told, seat, targets } : null;
  }

  peek(seat: number | null): void {
    [this.peeking, this.revision] = [seat, this.connection.scene.revision];
    this.refresh();
    this.onChange();
  }

  /** Fetch the cards again if the game has changed, and forget any that may no longer be shown. */
  async refresh(): Promise<void> {
    const { scene } = this.connection;
    // A peek lasts through turns, but not into another game or another seating.
    if (scene.revision !== this.revision && !scene.motion) this.peeking = null;
    this.revision = scene.revision;
    const seat = this.seat(scene);
    const wanted = this.mayShow(scene) && hasSecret(scene, seat);
    const question = wanted ? `${seat}@${scene.revision}` : "";
    if (question === this.asked) return;
    this.asked = question;
    if (!wanted) {
      this.told = null;
      return;
    }
    const { targets, partner } = await this.connection.ask({ type: "cards", seat });
    if (this.asked !== question) return;
    this.told = targets ? { seat, targets, ...(partner && { partner }) } : null;
    this.onChange();
  }

  private mayShow(scene: Scene): boolean {
    return this.peeking !== null || scene.here.length === 1;
  }
}
