// The side panel: whose turn it is, the card to find, what to press, the players and the log.

import { button, enable, icon, whileHeld } from "../shared/controls";
import { type Child, h, reducedMotion, refill, set } from "../shared/dom";
import { hostOnly, playersOnly } from "../shared/guest";
import art from "./art.generated.json";
import { homeInset, pawnInset, treasureInset } from "./board/pieces";
import { hasSecret } from "./cards";
import type { Frame, PlayerInfo, Scene } from "./protocol.generated";
import { type Hand, targetsOf } from "./scene";

export interface PanelActions {
  rotate(quarters: number): void;
  stay(): void;
  peek(seat: number | null): void;
  resume(): void;
  again(): void;
  openReview(): void;
  leaveReplay(): void;
  playFromHere(): void;
}

export interface PanelState {
  scene: Scene;
  /** The scene itself, or the step that is being replayed. */
  frame: Frame;
  status: Scene["status"];
  cardSeat: number;
  hand: Hand | null;
  /** Whether players must hold a button to see their cards. */
  secretive: boolean;
}

export class Panel {
  readonly status = h("div", "lw-status");
  readonly players = h("div", { class: "lw-players", role: "list", "aria-label": "Players" });
  readonly log = h("div", { class: "lw-log", role: "group", "aria-label": "Log", tabindex: 0 });
  private readonly cards = h("div", "lw-cards");
  private readonly next = h("div", "lw-next");
  readonly desk: HTMLElement;
  private cardSeat = 0;
  private peekable = false;

  constructor(
    private readonly actions: PanelActions,
    spare: SVGElement,
    hint: HTMLElement,
  ) {
    const holder = h("div", "lw-spare-holder", spare, h("small", {}, "Spare tile"));
    this.desk = h(
      "div",
      "lw-desk",
      this.cards,
      holder,
      h("div", "lw-actions", this.next, playersOnly(hint)),
    );
    whileHeld(this.cards, (held) => actions.peek(held && this.peekable ? this.cardSeat : null));
  }

  show(state: PanelState): void {
    this.showStatus(state);
    this.showCards(state);
    this.showNext(state);
    this.showPlayers(state);
    const { log, players } = state.frame;
    const changed = refill(this.log, [log, players.map((player) => player.color)], () =>
      log.length
        ? log.map(([seat, kind, sentence]) => logLine(players[seat ?? -1], kind, sentence))
        : [h("p", "lw-note", "Moves will be listed here.")],
    );
    if (changed) this.log.scrollTop = this.log.scrollHeight;
  }

  private showStatus({ frame, status }: PanelState): void {
    const { color } = frame.players[frame.toPlay] as PlayerInfo;
    this.status.style.setProperty("--lw-seat", art.paint[color]);
    refill(this.status, [color, status], () => [
      pawnInset(color),
      h("div", {}, h("div", "lw-title", status.title), h("div", "lw-hint", status.hint)),
    ]);
  }

  showCards({ scene, frame, hand, cardSeat, secretive }: PanelState): void {
    const { color, name } = scene.players[cardSeat] as PlayerInfo;
    this.cardSeat = cardSeat;
    this.peekable = secretive && hasSecret(scene, cardSeat);
    this.cards.hidden = frame !== scene || scene.winner !== null;
    this.cards.style.setProperty("--lw-seat", art.paint[color]);
    this.cards.classList.toggle("lw-peekable", this.peekable);
    const names = hand?.targets;
    const turned = refill(this.cards, [names, color, name, this.peekable], () => {
      if (!names) {
        const words = this.peekable ? "Hold to peek" : name;
        return [h("div", "lw-card lw-back", pawnInset(color), h("span", {}, words))];
      }
      // A peek can last into another player's turn, so it says whose card it is.
      const owner = this.peekable && name;
      if (!names.length) return [card(owner || "Go", homeInset(color), "home")];
      if (names.length === 1)
        return names.map((n) => card(owner || "Find the", treasureInset(n), n));
      const all = h("div", "lw-fan", ...names.map(treasureInset));
      return [h("div", "lw-card lw-many", h("small", {}, owner || "Find any of these"), all)];
    });
    if (turned) flip(this.cards.firstElementChild);
  }

  private showNext({ scene, frame }: PanelState): void {
    const { actions } = this;
    const { offer, bots } = scene;
    const resume = bots.toPlay && bots.paused && !scene.fault && "resume";
    const live = scene.winner !== null ? "again" : offer?.phase === "move" ? "stay" : resume;
    const mode = frame !== scene ? "replay" : live || "turn";
    // Staying stands out only when the pawn has nowhere to walk.
    const kind = offer?.phase === "move" && /^\.*$/.test(offer.back) ? "main" : undefined;
    const choices: Record<typeof mode, () => Child[]> = {
      replay: () => [
        button("Back to the game", actions.leaveReplay, { kind: "main" }),
        hostOnly(button("Play from here", actions.playFromHere, { once: true })),
      ],
      again: () => [againButton(scene, actions.again), reviewButton(scene, actions.openReview)],
      resume: () => [hostOnly(button("Resume", actions.resume, { kind: "main", icon: "play" }))],
      stay: () => [button("Stay here", actions.stay, { kind, icon: "stay", once: true })],
      turn: () => [playersOnly(button("Turn tile", () => actions.rotate(1), { icon: "right" }))],
    };
    refill(this.next, [mode, kind, scene.par, scene.guided], choices[mode]);
    this.desk.dataset.next = mode;
    const turns = offer?.phase === "push" && offer.rotations.length > 1;
    if (mode === "turn") enable(this.next.firstChild as Element, turns);
  }

  private showPlayers({ scene, frame, hand, secretive }: PanelState): void {
    // Reuse the rows between turns, so that a Peek button is not replaced while it is held.
    const peeks = scene.players.map(
      (_, seat) => secretive && scene.here.includes(seat) && hasSecret(scene, seat),
    );
    const seats = scene.players.map(({ name, kind, color, partner }) => [
      name,
      kind,
      color,
      partner,
    ]);
    refill(this.players, [seats, peeks], () =>
      scene.order.map((seat) => this.playerRow(scene, seat, !!peeks[seat])),
    );
    for (const [seat, { color, found, left, targets: open }] of frame.players.entries()) {
      const row = this.players.children[scene.order.indexOf(seat)] as HTMLElement;
      set(row, { "aria-current": seat === frame.toPlay });
      const [pile, tally] = [row.querySelector(".lw-found"), row.querySelector(".lw-tally")];
      const had = pile?.childElementCount ?? 0;
      refill(pile as Element, found, () => found.map(treasureInset));
      if (found.length === had + 1) flip(pile?.lastElementChild);
      const targets = hand?.seat === seat ? open : targetsOf(frame, seat, hand);
      const next = targets?.length === 1 ? targets[0] : undefined;
      refill(tally as Element, [left, next, color], () => [
        next && treasureInset(next),
        left ? h("span", "lw-pile", String(left)) : homeInset(color),
        h("span", left ? "lw-note" : "lw-unseen", left ? "left" : "no cards left"),
      ]);
    }
  }

  private playerRow({ players }: Frame, seat: number, peeks: boolean): HTMLElement {
    const { name, kind, color, partner } = players[seat] as PlayerInfo;
    const ally = players[partner ?? -1];
    const team = ally && {
      class: "lw-ally",
      role: "img",
      "aria-label": `Partner: ${ally.name}`,
      title: `Partner: ${ally.name}`,
    };
    const label = `Hold to peek: ${name}`;
    const peek = h("button", { type: "button", class: "lw-button lw-peek", "aria-label": label });
    peek.append(icon("eye"), "Peek");
    whileHeld(peek, (held) => this.actions.peek(held ? seat : null));
    const level = kind !== "human" && h("span", "lw-note", kind === "custom" ? "bot" : kind);
    const row = h(
      "div",
      { class: "lw-player", role: "listitem" },
      pawnInset(color),
      team && h("span", team, pawnInset(ally.color)),
      h("div", "lw-who", h("div", {}, h("b", { title: name }, name), level), h("div", "lw-found")),
      h("div", "lw-tally"),
      peeks && peek,
    );
    row.style.setProperty("--lw-seat", art.paint[color]);
    return row;
  }
}

export function againButton({ par, guided }: Scene, again: () => void): HTMLElement {
  const label = guided ? "Play a real game" : par ? "Next puzzle" : "Play again";
  return hostOnly(button(label, again, { kind: "main", icon: "play" }));
}

export function reviewButton({ par, guided }: Scene, open: () => void): Child {
  return !par && !guided && button("Review", open, { icon: "hint", once: true });
}

function card(verb: string, picture: Child, name: string): HTMLElement {
  return h("div", "lw-card", h("small", {}, verb), picture, h("b", {}, name));
}

function flip(element: Element | null | undefined): void {
  if (reducedMotion()) return;
  const transform = ["perspective(300px) rotateY(90deg)", "perspective(300px) rotateY(0)"];
  element?.animate({ transform }, { duration: 320, easing: "ease-out" });
}

function logLine(player: PlayerInfo | undefined, kind: string, sentence: string): HTMLElement {
  return h("p", { "data-kind": kind }, player && homeInset(player.color), h("span", {}, sentence));
}
