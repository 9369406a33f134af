"""The record of a game: its steps, the cursor among them, and the watchers of each change."""

import copy
import threading
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from .effects import Effects
from .log import Log


class GameState(Protocol):
    """What a record needs from a game's state. Other packages ask the record instead."""

    @property
    def to_play(self) -> int: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def winners(self) -> tuple[int, ...]: ...
    @property
    def over(self) -> bool: ...
    @property
    def rules(self) -> Any: ...
    @property
    def _seat_count(self) -> int: ...
    @property
    def _mid_turn(self) -> bool: ...
    def _view(self, seat: Any, log: Log[Any]) -> Any: ...


S = TypeVar("S", bound=GameState)
V = TypeVar("V")

Watcher = Callable[[], None]


@dataclass(frozen=True, init=False)
class GameStep(Generic[S]):
    """A turn and the state after it. For a swap of rules, `seat` and `turn` are None.

    `effects` are those that a variant returned during the step.
    """

    seat: int | None
    turn: Any
    state: S
    log: Log[Any] = field(compare=False)
    effects: Effects

    def __init__(
        self, seat: int | None, turn: Any, state: S, log: Log[Any], effects: Effects
    ) -> None:
        # One call is twice as quick as the five that a frozen dataclass would make.
        vars(self).update(seat=seat, turn=turn, state=state, log=log, effects=effects)

    def __repr__(self) -> str:
        return f"Step(seat={self.seat!r}, turn={self.turn!r}, state={self.state!r})"


class Record(Generic[S, V]):
    """A list of steps, and a cursor at the one that the game has reached.

    The first step is the opening. Only the last step can be half a turn, and the turn's next
    action replaces it. So undo, redo and saving treat a half turn like any other step.

    Each change is a single assignment, so Ctrl+C cannot leave half of one. For that, the cursor is
    not stored beside the steps. It is at the last step, unless `seek` has left a bookmark since
    that step was added.

    Hold `lock` to change the record, or to read several of its members together. JupyterLab can
    handle a widget's messages on another thread while a cell runs.
    """

    def __init__(
        self, seed: int | None, opening: S, events: tuple[Any, ...], effects: Effects
    ) -> None:
        self.steps = [GameStep(None, None, opening, Log[Any]().plus(events), effects)]
        self._place_bookmark(0)
        self.seed = seed
        self.table: dict[str, Any] = {}
        self.lock = threading.RLock()
        self._watchers: list[weakref.WeakMethod[Watcher]] = []

    @property
    def cursor(self) -> int:
        last, cursor, _ = self._bookmark
        return cursor if self.steps[-1] is last else len(self.steps) - 1

    @property
    def current(self) -> GameStep[S]:
        """The step at the cursor. It is safe to read without the lock."""
        last, _, step = self._bookmark
        newest = self.steps[-1]
        return step if newest is last else newest

    @property
    def opening(self) -> S:
        return self.steps[0].state

    @property
    def seat_count(self) -> int:
        return self.current.state._seat_count

    @property
    def mid_turn(self) -> bool:
        """Is the current step half a turn?"""
        return self.current.state._mid_turn

    def view_at(self, step: GameStep[S], seat: object) -> V:
        """Return what a seat may know after a step. The seat is not checked."""
        view: V = step.state._view(seat, step.log)
        return view

    def add(
        self,
        seat: int | None,
        turn: object,
        state: S,
        events: tuple[Any, ...],
        effects: Effects = (),
    ) -> None:
        """Add a step at the cursor and move to it. The steps that could be redone are dropped."""
        last = self.current
        if last.state._mid_turn:
            place, effects = self.cursor, last.effects + effects
        else:
            place = self.cursor + 1
        step = GameStep(seat, turn, state, last.log.plus(events), effects)
        try:
            self.steps[place:] = [step]
            if self._watchers:
                self._call_watchers()
        except KeyboardInterrupt:
            self._call_watchers()  # Some may have missed the change, or handled half of it.
            raise

    def seek(self, cursor: int) -> None:
        """Move the cursor, and call the watchers."""
        try:
            self._place_bookmark(cursor)
            if self._watchers:
                self._call_watchers()
        except KeyboardInterrupt:
            self._call_watchers()
            raise

    def _place_bookmark(self, cursor: int) -> None:
        self._bookmark = self.steps[-1], cursor, self.steps[cursor]

    def _call_watchers(self) -> None:
        """Call every watcher in order, even if an earlier one raises."""
        with ExitStack() as calls:
            for ref in reversed(self._watchers):
                if watcher := ref():
                    calls.callback(watcher)

    def watch(self, method: Watcher) -> None:
        """Call a bound method after each change, for as long as its owner lives.

        After an interrupt the method may be called once more, with nothing changed.
        """
        self.unwatch(method)  # This makes a new list, so a watcher may safely call `watch`.
        self._watchers.append(weakref.WeakMethod(method))

    def unwatch(self, method: Watcher) -> None:
        self._watchers = [ref for ref in self._watchers if ref() not in (None, method)]

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle gets its own steps and table, and no watchers."""
        with self.lock:
            own = {"steps": list(self.steps), "table": copy.deepcopy(self.table)}
            return own | {"cursor": self.cursor, "seed": self.seed}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        self.steps, self.seed, self.table = kept["steps"], kept["seed"], kept["table"]
        self.lock, self._watchers = threading.RLock(), []
        self._place_bookmark(kept["cursor"])


class Recorded(Protocol[S, V]):
    """A game, as seen by the modules that `game.py` itself imports."""

    _record: Record[S, V]


def record_of(game: Recorded[S, V]) -> Record[S, V]:
    """Return a game's record. It is internal: users get `history`, `undo` and `redo`."""
    return game._record
