// One view of a game: draws each scene, sends the player's intents, and paces the bots.

import { BotOutput } from "../shared/bot-output";
import { BotPacer } from "../shared/bot-pacer";
import type { CommandOf } from "../shared/connection";
import { Dialog } from "../shared/dialog";
import { focusIn, h, reducedMotion, set } from "../shared/dom";
import { hostOnly, markGuest } from "../shared/guest";
import { Notices } from "../shared/notices";
import { fullScreenButton } from "../shared/room";
import { Sounds } from "../shared/sound";
import { Timeline } from "../shared/timeline";
import { Board, type Preview } from "./board/board";
import { Handles } from "./board/handles";
import { Input } from "./board/input";
import { Animator } from "./board/motion";
import { Zoom } from "./board/zoom";
import { Cards } from "./cards";
import { Ending } from "./ending";
import { FirstGame } from "./first-game";
import { type HintActions, Hints } from "./hints";
import { Menu } from "./menu";
import { Panel, type PanelActions, type PanelState } from "./panel";
import type { Frame, Ghost, Messages, Motion, Scene } from "./protocol.generated";
import { Replay, replayStatus } from "./replay";
import { Review } from "./review";
import type { SlidingConnection } from "./scene";
import { type Arrow, routeTo, within } from "./scene";
import { previewSentence, Speech } from "./speech";
import { TAP_AGAIN, Turn, type TurnView } from "./turn";

const BOT_PAUSE_MS = 550;
const STILL_BOT_PAUSE_MS = 1000; // with no motion to watch, leave time to see what changed

export class GameView implements TurnView, HintActions, PanelActions {
  /** The arrow whose lane is drawn as pushed. */
  previewed: Arrow | null = null;
  moving = false;
  readonly turn: Turn;
  readonly hints: Hints;
  readonly input: Input;
  readonly dialog: Dialog;
  private readonly board = new Board();
  private readonly handles = new Handles(this.board.spare);
  private readonly animator: Animator;
  private readonly review: Review;
  private readonly firstGame: FirstGame;
  private readonly speech = new Speech();
  private readonly panel: Panel;
  private readonly ending: Ending;
  private readonly cards: Cards;
  private readonly replay: Replay;
  private readonly notices: Notices;
  private readonly botOutput: BotOutput;
  private readonly timeline: Timeline;
  private readonly menu: Menu;
  private readonly zoom = new Zoom(this.board);
  private readonly bots: BotPacer;
  private scene: Scene;
  private hurried = false;
  private motionTimer = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly connection: SlidingConnection,
    signal: AbortSignal,
  ) {
    const game = h("div", "lw-game");
    this.scene = connection.scene;
    const sounds = new Sounds(root, signal);
    this.animator = new Animator(this.board, sounds);
    this.ending = new Ending(this.again, this.restart, this.openReview);
    this.notices = new Notices(connection);
    this.turn = new Turn(this, connection, this.handles, this.notices, sounds);
    this.bots = new BotPacer(connection, this.notices.tell, signal);
    this.hints = new Hints(connection, this, this.notices);
    this.panel = new Panel(this, this.handles.spare, this.hints.ask);
    this.botOutput = new BotOutput(connection);
    this.dialog = new Dialog(game, () => this.paceBots());
    this.cards = new Cards(connection, () => this.draw());
    this.replay = new Replay(connection, (motion) => this.show(motion));
    this.review = new Review(connection, this.replay, this.notices);
    this.firstGame = new FirstGame(root, connection, () => this.draw(), signal);
    this.timeline = new Timeline({
      undo: this.undo,
      redo: this.redo,
      pause: (paused) => connection.ask({ type: "pause", paused }),
      replay: (at) => this.replay.go(at),
    });
    this.board.element.append(this.handles.element);
    this.input = new Input(this.board, this.handles, game, this.turn);
    this.menu = new Menu(connection, this.dialog, this.notices, {
      shown: [this.zoom.button, sounds.button, fullScreenButton(root)],
      listed: [this.hints.map, hostOnly(this.firstGame.button)],
    });
    const { panel } = this;
    game.append(
      h(
        "div",
        "lw-panel",
        panel.status,
        this.review.element,
        panel.desk,
        this.firstGame.element,
        this.hints.element,
        panel.players,
        h("div", "lw-story", panel.log, this.botOutput.element),
        this.timeline.element,
        this.menu.element,
      ),
      h("div", "lw-stage", this.zoom.element, this.ending.element, this.notices.element),
    );
    root.append(game, this.dialog.element, this.speech.element);
    signal.addEventListener("abort", () => {
      clearTimeout(this.motionTimer);
      this.animator.stop();
    });
    this.cards.refresh();
    this.show(null);
  }

  /** Handle a new scene. */
  update(): void {
    const [before, scene] = [this.scene, this.connection.scene];
    // A cell's changes pause the bots. They may come faster than their motions play.
    this.hurried = scene.bots.paused;
    this.scene = scene;
    this.cards.refresh();
    if (scene.revision === before.revision) {
      this.draw();
      this.paceBots();
      return;
    }
    const follows = scene.revision === before.revision + 1 && !this.replay.frame;
    // On a phone held sideways the panel scrolls, and New game is at its far end.
    if (!scene.timeline.last) this.panel.status.parentElement?.scrollTo(0, 0);
    this.turn.update();
    this.replay.leave();
    this.review.close();
    this.hints.update();
    // The news of the last turn outlasts a bot's next one.
    if (!(follows && before.motion?.news)) this.notices.clear();
    this.show(follows ? scene.motion : null);
  }

  // Drawing

  get spare(): string {
    const { offer, spare } = this.scene;
    if (this.replay.frame) return this.review.miss?.better.tile ?? this.replay.frame.spare;
    const advised = this.hints.advice.ghost?.tile;
    if (advised && (this.turn.quarters === null || this.hints.future)) return advised;
    return offer?.phase === "push" ? (offer.rotations.at(this.turn.quarters ?? 0) ?? spare) : spare;
  }

  /** The replayed or planned frame that is shown instead of the live game, if any. */
  get displayedFrame(): Frame | null {
    return this.replay.frame ?? this.hints.future;
  }

  get offer(): Scene["offer"] {
    return this.displayedFrame ? null : this.scene.offer;
  }

  get preview(): Preview | null {
    const [arrow, { offer }] = [this.turn.pushing ?? this.turn.aimed, this];
    const option = arrow && offer?.phase === "push" && !this.moving ? offer.arrows[arrow] : null;
    const reach = option?.reach[this.spare];
    if (arrow && option && reach) return { arrow, pawns: option.pawns, reach };
    const { ghost } = this;
    return ghost?.arrow && ghost.tile === this.spare ? { ...ghost, arrow: ghost.arrow } : null;
  }

  private get ghost(): Ghost | undefined {
    if (this.moving) return undefined;
    return this.replay.frame ? this.review.miss?.better : this.hints.advice.ghost;
  }

  /** Draw a new position, and play the motion that led to it. */
  private show(motion: Motion | null): void {
    const { previewed } = this;
    clearTimeout(this.motionTimer);
    this.animator.stop();
    this.previewed = null;
    this.moving = !!motion;
    this.draw();
    if (motion) {
      const time = this.animator.play(motion, this.replay.frame ?? this.scene, previewed);
      this.motionTimer = setTimeout(() => this.settle(), time);
    }
    this.paceBots();
  }

  /** Bring the view up to date, after the animation ends or the player interrupts it. */
  settle(): void {
    if (!this.moving) return;
    clearTimeout(this.motionTimer);
    this.moving = false;
    const news = !this.replay.frame && this.scene.motion?.news;
    if (news) this.notices.nudge(news);
    this.draw();
    this.paceBots();
  }

  draw(): void {
    const { scene, offer, preview, root, hints, review, ghost, spare, displayedFrame } = this;
    const past = this.replay.frame;
    const frame = past ?? scene;
    const advice = this.moving ? {} : past ? review.advice : hints.advice;
    const follows = ghost?.arrow
      ? ghost.arrow === preview?.arrow && ghost.tile === this.spare
      : true;
    const distances = displayedFrame || this.moving ? undefined : hints.distances;
    const hand = past ? review.hand : this.cards.hand(scene);
    const hadFocus = focusIn(root);
    const lit = offer?.phase === "move" ? offer.reach : null;
    const [marks, walk] = [past ? null : scene.marks, follows ? ghost?.walk : undefined];
    const shown = displayedFrame ?? scene;
    // Until a walk ends, its treasure stays marked, and the next card is not given away.
    const arriving = this.moving && !past ? scene.motion : null;
    this.board.draw({
      frame: shown,
      spare,
      hand:
        arriving?.found && hand?.seat === arriving.seat
          ? { ...hand, targets: [arriving.found] }
          : hand,
      arriving: arriving?.walk.slice(1).at(-1),
      lit,
      preview,
      marks,
      ringed: advice.arrow ?? undefined,
      walk,
      distances,
    });
    this.handles.show(shown, offer, spare, preview?.arrow ?? null, distances);
    const tapped = this.turn.awaitingTap;
    this.board.askForTap(scene.guided ? null : tapped);
    this.zoom.show(scene);
    review.show();
    hints.show(scene, !!past);
    this.drawRoute();
    if ((preview?.arrow ?? null) !== this.previewed) {
      this.previewed = preview?.arrow ?? null;
      this.animator.stop();
      if (preview) this.animator.previewPush(preview.arrow, shown, preview.pawns);
    }
    markGuest(root, scene);
    root.dataset.revision = String(scene.revision);
    set(root, {
      "data-moving": this.moving,
      "data-puzzle": !!scene.par,
      "data-advised": !!(advice.text ?? tapped),
    });
    this.timeline.show(scene, this.replay.at);
    this.menu.show(scene);
    this.notices.showFault(this.connection);
    this.botOutput.show(scene);

    const title = displayedFrame ? "Looking ahead" : scene.status.title;
    const hint = tapped ? TAP_AGAIN : (advice.text ?? scene.status.hint);
    const status = past ? (review.status ?? replayStatus(past)) : { title, hint };
    const [cardSeat, secretive] = [this.cards.seat(scene), scene.here.length > 1];
    const state: PanelState = {
      scene,
      frame,
      status,
      hand,
      cardSeat,
      secretive,
    };
    // Update the panel only after the animation, except that a peek must start and end at once.
    if (!this.moving || this.hurried || past || offer?.phase === "move") this.panel.show(state);
    else if (secretive) this.panel.showCards(state);
    if (!this.moving || scene.winner === null) {
      const again = this.ending.show(scene, !!past);
      if (hadFocus) again?.focus({ preventScroll: true });
    }
    this.firstGame.show({ spare, tapped, busy: this.moving || !!displayedFrame });
    const aimed = preview && this.turn.aimed && previewSentence(shown, spare, preview, hand);
    this.speech.say(scene, hand, aimed ?? advice.text ?? null);
    // If the focused control is gone, keep the focus here. The notebook's shortcuts would edit
    // cells.
    if (hadFocus && !focusIn(root)) root.focus({ preventScroll: true });
  }

  drawRoute(): void {
    const [{ offer, scene }, { pointed }] = [this, this.turn];
    const lit = offer?.phase === "move" && pointed && within(offer.reach, pointed, scene.size);
    this.board.showRoute(lit ? routeTo(offer, pointed, scene.size) : []);
  }

  private paceBots(): void {
    const watching = !this.moving && !this.dialog.isOpen && this.replay.at === null;
    this.bots.pace(watching, reducedMotion() ? STILL_BOT_PAUSE_MS : BOT_PAUSE_MS);
  }

  // What the player does

  async send(make: (scene: Scene) => CommandOf<Messages> | null | false): Promise<void> {
    const reply = await this.connection.act(make);
    if (reply?.error) this.notices.tell(reply.error);
  }

  adviceChanged(): void {
    const [{ offer }, tile] = [this, this.hints.advice.ghost?.tile];
    // Keep the rotation that a hint gave the spare, even after the hint button is released.
    if (tile && offer?.phase === "push") this.turn.quarters = offer.rotations.indexOf(tile);
    this.draw();
  }

  peek(seat: number | null): void {
    this.cards.peek(seat);
  }

  /** Handle the P key: show the panel's face-down cards while the key is held. */
  peekByKey(held: boolean): void {
    if (this.scene.here.length > 1) this.peek(held ? this.cards.seat(this.scene) : null);
  }

  rotate = (quarters: number): void => this.turn.rotate(quarters);
  stay = (): void => this.turn.stay();
  undo = (): void => void this.send(({ timeline }) => timeline.undo && { type: "undo" });
  redo = (): void =>
    void this.send(({ timeline, guest }) => timeline.redo && !guest && { type: "redo" });
  again = (): void =>
    void this.send(
      ({ winner, guided }) => winner !== null && { type: guided ? "leave_guided" : "again" },
    );
  openReview = (): void => void this.review.open();
  restart = (): void => void this.send(() => ({ type: "restart" }));
  solve = (): void => void this.send(() => ({ type: "solution" }));
  resume = (): void => void this.connection.ask({ type: "pause", paused: false });

  leaveReplay = (): void => {
    this.review.close();
    this.replay.go(this.scene.timeline.at);
  };

  playFromHere = (): void => {
    const { at } = this.replay;
    this.send(() => at !== null && { type: "seek", at });
  };
}
