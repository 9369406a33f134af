"""What both games' presenters do: show one game at a time, and answer the messages they share."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, Generic

from ...core import limits, saves, tracebacks
from ...core.bots import Levels
from ...core.cells import Cell, as_cell
from ...core.effects import VariantError
from ...core.errors import IllegalMove, LabError
from ...core.kind import kind_of
from ...core.record import Record, record_of
from ...core.wording import short_repr
from ..faults import fault_from
from ..protocol import Empty, Needs, Refusal, Text, Upload
from ..responder import ALL_SEATS, FAILED, Responder, Seats
from ..uploads import uploaded_text
from . import access, options, seating, timeline
from .access import Company, Wish
from .bot_runner import BotRunner
from .protocol import (
    AskDownload,
    ChangeRules,
    ForSeat,
    GameMessages,
    GameScene,
    Marks,
    Pause,
    Rescue,
    RulesForm,
)
from .replaced import ReplacedGames
from .seating import HUMAN, Bot, G, Seat, SeatedGame
from .unfinished import UnfinishedSetup


class Presenter(Responder, Generic[G]):
    BOT_SECONDS: ClassVar[float]  # how long a server lets people watch a turn before a bot plays
    GAME: type[G]
    LEVELS: ClassVar[Levels[Any]]
    unfinished: UnfinishedSetup[Any]

    def __init__(
        self,
        game: G,
        seats: Sequence[Seat] | None,
        built_in: Callable[[str], Bot],
        *,
        multi_call_bots: bool,
    ) -> None:
        super().__init__()
        self.company: Company | None = None
        self._away = frozenset[int]()
        self.selected: Cell | None = None
        self.marks: Marks | None = None
        self.bots = BotRunner(
            lambda: self.seated, built_in, self._notify, multi_call=multi_call_bots
        )
        self._from_browser = False  # the change under way comes from a person, and not a cell
        self.replaced = ReplacedGames[G]()
        # Called with a copy of the game as it was, when it has been rewound and played another way.
        self.on_fork: Callable[[G], None] = lambda _: None
        self._failed_at = -1  # the revision at which a user's code last refused a person's move
        self._variants: dict[str, type] = {}  # every Rules class that has been shown here
        self._seat(game, seats or seating.seats_at(game, None, None, self.LEVELS))

        bots, messages = self.bots, GameMessages
        self.on(messages.select, lambda intent: self.select(intent["cell"]))
        self.on(messages.unmark, lambda _: self.highlight(None))
        self.on(messages.tick, lambda _: bots.tick())
        self.on(messages.pause, self._pause)
        self.on(messages.rescue, self._rescue)
        self.on(messages.fault, lambda _: Text(text=bots.fault.detail if bots.fault else ""))
        self.on(messages.printed, lambda _: Text(text=bots.printed))
        self.on(messages.controls, lambda _: options.controls(self.game.rules))
        self.on(messages.rules, self._change_rules)
        self.on(messages.undo, self._undo)
        self.on(messages.redo, lambda _: self._go_to(timeline.next_stop(self.seated, +1)))
        self.on(messages.seek, lambda at: self._go_to(timeline.as_step(self.record, at["at"])))
        self.on(messages.last, lambda _: self._go_back_to_replaced_game())
        self.on(messages.start_guided, self._start_guided)
        self.on(messages.leave_guided, self._leave_guided)
        self.on(messages.download, self._download)
        self.on(messages.upload, self._upload)

    # What each game supplies

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def labels(self, game: G) -> list[str]:
        """Return what to call each seat that has no name."""

    @abstractmethod
    def _marks_for(self, what: object) -> Marks | None: ...

    @abstractmethod
    def guided_game(self) -> G: ...

    @abstractmethod
    def is_guided(self, game: G) -> bool: ...

    @abstractmethod
    def gentle_game(self) -> tuple[G, Sequence[Seat]]:
        """Return the game that follows the guided one, and its seats."""

    @abstractmethod
    def share_url(self) -> str:
        """Return the part of an address that starts this deal again."""

    @abstractmethod
    def from_share_url(self, url: str) -> tuple[G, Sequence[Seat]]: ...

    def _after_change(self) -> None:
        """Runs after each change to the game, before the new scene is asked for."""

    def holds_work(self, game: G) -> bool:
        """Would someone miss this game? An untouched deal and the guided game hold no work."""
        return (game.can_undo or game.can_redo) and not self.is_guided(game)

    @property
    def save_revision(self) -> object:
        """A value that changes whenever the saved game would."""
        return self.revision

    # The set-up of the next game, which is no part of the saved game

    @property
    def setup_revision(self) -> int:
        """A number that changes whenever `setup_text()` would."""
        return self.unfinished.revision

    def setup_text(self) -> str | None:
        """Return the unfinished set-up as JSON, or None if there is none. It may hold a secret."""
        return self.unfinished.text()

    def restore_setup(self, text: str) -> None:
        """Take up what `setup_text()` returned. Bad text raises a LabError, and changes nothing."""
        with self.record.lock:
            self.unfinished.restore(text)
            self._notify()

    # The game on show

    @property
    def seated(self) -> SeatedGame[G]:
        if (key := (self.guest, self._away)) not in self._seen_by:
            self._seen_by[key] = replace(self._seated, away=self._away, guest=self.guest)
        return self._seen_by[key]

    @property
    def game(self) -> G:
        return self._seated.game

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self._seated.seats

    @property
    def record(self) -> Record[Any, Any]:
        return self._seated.record

    def show(self, game: G, seats: Sequence[Seat] | None = None) -> None:
        """Switch to a game. With no seats, use those saved with it, or else the present ones."""
        if not isinstance(game, self.GAME):
            name = kind_of(self.GAME).name
            raise LabError(f"game must be a {name}.Game, not {short_repr(game)}.")
        count = record_of(game).seat_count
        keeps = "players" not in game.table and (count == len(self.seats) or self.company)
        if not seats:
            seats = seating.from_table(game.table, count, self.LEVELS)
            seats = (*self.seats, *seats[len(self.seats) :])[:count] if keeps else seats
        with self.record.lock, record_of(game).lock:
            if game is not self.game:
                self.replaced.discard(game)
                self.remember(self.game, self.seats)
                self.marks = self.selected = None
            self.close()
            self._seat(game, seats)
            self._changed()

    def resume(self, game: G, seats: Sequence[Seat]) -> None:
        """Show a game that a person asked for. The bots go on, unless there are turns to redo."""
        with self._source(browser=True), self.bots.resuming(paused=game.can_redo):
            self.show(game, seats)

    def remember(self, game: G, seats: Sequence[Seat]) -> None:
        """Make this the game that "Back to the last game" returns to, if it holds work."""
        if self.holds_work(game):
            self.replaced.add(game, seats)

    def read(self, text: str, name: str) -> tuple[G, Sequence[Seat]]:
        """Read a saved game and its seats. It may use any variant that has been shown here."""
        game = saves.loads(text, name, [self.GAME], list(self._variants.values()))
        return game, seating.from_table(game.table, record_of(game).seat_count, self.LEVELS)

    def close(self) -> None:
        self.record.unwatch(self._changed)

    def _seat(self, game: G, seats: Sequence[Seat]) -> None:
        self._seated = SeatedGame(game, tuple(seats), self.labels(game))
        # What each device is shown of the seats and of the rules. These seldom change.
        self._seen_by: dict[object, SeatedGame[G]] = {}
        self._forms: dict[object, tuple[object, RulesForm]] = {}
        self.bots.printed = ""
        game.table.update(seating.to_table(seats))
        variants = {type(step.state.rules): None for step in self.record.steps}
        self._variants |= {variant.__name__: variant for variant in variants}
        self.record.watch(self._changed)

    def _changed(self) -> None:
        self.revision += 1
        self._variants[type(self.game.rules).__name__] = type(self.game.rules)
        if whole := self.replaced.keep_erased(self.game, self.seats):
            self.on_fork(whole)
        if self._from_browser and self.holds_work(self.game):
            self.replaced.note_rewinding(self.game)
        # A cell's change pauses the bots, so that a notebook's results never depend on timing. With
        # guests they do anyway, and nobody might be at the notebook to resume.
        self.bots.game_changed(pause=not (self._from_browser or self.company))
        self._after_change()
        self._notify()

    def _notify(self) -> None:
        if self.company:
            self.company.changed()
        # Whatever an observer does next counts as a cell's.
        with self._source(browser=False), self.addressing(ALL_SEATS):
            self.on_change()

    def _game_scene(self) -> GameScene:
        return {
            "revision": self.revision,
            "here": self.seated.here,
            "guest": bool(self.guest),
            "rules": self._rules_form(),
            "timeline": timeline.scene(self.seated),
            "bots": self.bots.scene(),
            "fault": self.bots.fault_notice(),
            "printed": bool(self.bots.printed) and not self.guest,
            "uploadLimit": limits.UPLOAD_BYTES,
        }

    def _rules_form(self) -> RulesForm:
        rules, key = self.game.rules, (self.guest, self._away)
        if key not in self._forms or self._forms[key][0] is not rules:
            self._forms[key] = rules, options.rules_form(rules, self.seated.names)
        return self._forms[key][1]

    # From cells

    def reseat(self, players: object, names: object) -> None:
        """Change who plays, in the same game."""
        chosen = seating.as_players(players, self.LEVELS)
        self.show(self.game, seating.seats_for(chosen, names, len(self.seats)))

    def step(self) -> None:
        """Play one turn now, by the seat's bot or by a stand-in for a person."""
        with self.record.lock:
            if self.game.state.over:
                raise IllegalMove("The game is over. Undo, or start a new game.")
            self.bots.play()

    def highlight(self, what: object) -> None:
        with self.record.lock:
            self.marks = self._marks_for(what)
            self._notify()

    def select(self, cell: object) -> None:
        with self.record.lock:
            self.selected = None if cell is None else as_cell(cell, self.size)
            self._notify()

    # From a room

    def set_away(self, seats: frozenset[int]) -> None:
        """Say which seats guests hold. This device then leaves those seats to them."""
        if seats != self._away:
            self._away = seats
            self._notify()

    def counts(self) -> list[int]:
        """Return the numbers by which a view tells what is new."""
        return [self.revision]

    def count_on(self, counts: Sequence[int]) -> None:
        """Go on from the `counts` of an earlier presenter, whose views are still open."""
        self.revision = counts[0]

    # From the browser

    @contextmanager
    def answering(self) -> Iterator[None]:
        while True:  # A cell may show another game while this thread waits for the lock.
            with (record := self.record).lock:
                if record is self.record:
                    with self._source(browser=True):
                        yield
                    return

    def refusal(self, error: BaseException) -> Refusal:
        """What a user's code raises may quote a secret. So it goes to the notebook, not a guest."""
        users = any(not tracebacks.is_library(f.filename) for f in tracebacks.own_frames(error))
        if users or isinstance(error, VariantError):
            self._failed_at = self.revision
            if self.guest:
                self.bots.fault = fault_from(error, "Code in the notebook hit an error")
                self._notify()
                return Refusal(error=FAILED)
        return super().refusal(error)

    def check_seats(self, needs: Needs, intent: ForSeat, seats: Seats) -> None:
        access.check(self.seated, needs, intent, seats)

    @contextmanager
    def _source(self, *, browser: bool) -> Iterator[None]:
        before, self._from_browser = self._from_browser, browser
        try:
            yield
        finally:
            self._from_browser = before

    @contextmanager
    def _persons_turn(self) -> Iterator[None]:
        if self.seated.bot_to_play:
            raise self.seated.not_your_turn()
        with self.bots.resuming():
            yield

    def _pause(self, intent: Pause) -> None:
        self.bots.paused = intent["paused"]
        self._notify()

    def _change_rules(self, intent: ChangeRules) -> None:
        """A turn that a variant's error has stopped cannot be finished, so it is taken back."""
        rules = options.changed_rules(self.game.rules, intent["options"])
        stopped = self.bots.fault or self._failed_at == self.revision
        with self.bots.resuming(paused=self.bots.paused):
            if stopped and self.record.mid_turn and rules != self.game.rules:
                self.game.undo()
            self.game.rules = rules

    def _rescue(self, intent: Rescue) -> None:
        """Go on after a bot's fault: ask the bot again, play this turn for it, or replace it."""
        if not self.seated.bot_to_play:
            return
        if intent["how"] == "replace":
            seats = list(self.seats)
            seats[self.game.state.to_play] = Seat(seating.STAND_IN)
            self._seat(self.game, seats)
        with self.bots.resuming():
            self.bots.play_for_browser(stand_in=intent["how"] == "stand-in")

    def _by_consent(self, wish: Wish, grant: Callable[[], object]) -> None:
        if self.company:
            self.company.ask(wish, self.guest, grant)
        else:
            grant()

    def _undo(self, _: Empty) -> None:
        if (step := timeline.next_stop(self.seated, -1)) is not None:
            self._by_consent("undo", lambda: self._go_to(step))

    def _go_to(self, step: int | None) -> None:
        if step is not None:
            with self.bots.resuming(paused=timeline.bot_would_erase_redo(self.seated, step)):
                self.record.seek(step)

    def _go_back_to_replaced_game(self) -> None:
        """The game that is left goes to the far end, so going back again visits every game."""
        if latest := self.replaced.latest:
            left = self.game
            self.resume(*latest)
            self.replaced.make_oldest(left)

    def _start_guided(self, _: Empty) -> None:
        if not self.is_guided(self.game):
            self.replaced.add(self.game, self.seats)  # even an untouched deal, for Skip
        self.resume(self.guided_game(), [Seat(HUMAN)])

    def _leave_guided(self, _: Empty) -> None:
        """Go back to the interrupted game. After a win, do so only if that game was under way."""
        if not self.is_guided(self.game):
            return
        before = self.replaced.latest
        if before and self.game.state.over:
            before = before if self.holds_work(before[0]) and not before[0].state.over else None
        self.resume(*(before or self.gentle_game()))

    def _download(self, intent: AskDownload) -> Text:
        return {"text": saves.dumps(self.game)}

    def _upload(self, intent: Upload) -> None:
        self.resume(*self.read(*uploaded_text(intent)))
