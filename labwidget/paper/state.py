"""A paper game's full state, and the views that a player, a spectator and the master have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..core.arguments import known_keywords
from ..core.cells import Cell
from ..core.effects import NO_SIGNS, Signs
from ..core.log import Log
from ..core.wording import plural
from .actions import EVERY_ACTION, SKIP, WEAPONS, Action
from .announcements import Announcement
from .maps.map import Map
from .maps.terrain import Edge
from .rules import Rules

Health = Literal["healthy", "wounded", "dead"]


@dataclass(frozen=True, kw_only=True)
class Status:
    """What everyone knows about a player from the announcements."""

    health: Health = "healthy"
    bullets: int
    grenades: int
    knives: int
    treasures: int = 0  # including any fakes


@dataclass(frozen=True, kw_only=True, repr=False)
class Player(Status):
    cell: Cell

    def _status(self) -> Status:
        return Status(**{name: getattr(self, name) for name in Status.__annotations__})

    def __repr__(self) -> str:
        return repr(self._status()).replace("Status", "Player", 1)


@dataclass(frozen=True, kw_only=True, repr=False)
class Progress:
    """The facts that anyone may see, which a state and its views have in common."""

    rules: Rules
    players: tuple[Status, ...]
    to_play: int = 0
    turn_number: int = 0
    round_number: int = 0  # counts finished rounds
    winner: int | None = None
    over: bool = False
    given_up: bool = False
    called: tuple[Action, ...] = ()  # the actions so far in this turn
    stepped: bool = False  # has the player stepped or skipped in this turn?
    again: bool = False  # has a variant given the player another turn after this one?
    missing: tuple[int, ...] = ()  # a seat is listed once for each turn that it must still miss
    fakes_found: int = 0  # how many fake treasures have been carried to an exit

    @property
    def winners(self) -> tuple[int, ...]:
        """The winner in a tuple, as the sliding game has it. It is empty if nobody has won."""
        return () if self.winner is None else (self.winner,)

    @property
    def _seat_count(self) -> int:
        return len(self.players)

    @property
    def _mid_turn(self) -> bool:
        return bool(self.called)


@dataclass(frozen=True, kw_only=True, repr=False)
class State(Progress):
    """The map as it was drawn, and all that has changed on it. The repr shows nothing hidden."""

    players: tuple[Player, ...]
    map: Map
    treasures: tuple[Cell, ...]  # the cell of each treasure that nobody is carrying
    fake_treasures: tuple[Cell, ...]  # the same for the fakes
    fakes_carried: tuple[int, ...]  # by each seat
    broken: frozenset[Edge] = frozenset()  # the walls that grenades or effects have destroyed
    built: frozenset[Edge] = frozenset()  # by effects. Some may be broken since.
    signs: Signs = NO_SIGNS  # a variant's
    starts: tuple[Cell | None, ...]  # as chosen; None for a player who was placed at random
    wounded_now: frozenset[int] = frozenset()  # the seats that were wounded in this turn
    leaving: bool = False

    def legal_actions(self) -> tuple[Action, ...]:
        """List what the player to play may call now. Ending the turn is always possible too."""
        return self._view(self.to_play, Log()).legal_actions()

    def legal_turns(self) -> tuple[tuple[Action, ...], ...]:
        """List the turns that `after` plays to their end: one action, or none after the step.

        A weapon is followed by a skip. To combine it with a step, pass single actions to `after`.
        """
        actions = tuple((action,) for action in self.legal_actions())
        return ((), *actions) if self.stepped else actions

    def after(self, turn: str | Sequence[str]) -> "State":
        """Return the state after what `Game.play` takes. This one is unchanged.

        One of `legal_actions()` leaves the turn open, and `after(())` ends it.
        """
        from .turns import play  # which is built on this module

        return play(self, Log(), turn).state

    def _view(self, seat: int | str | None, log: Log[Announcement]) -> "View":
        game_map, told_all = self.map, self.over or seat == "master"
        public = {name: getattr(self, name) for name in Progress.__annotations__}
        public["players"] = tuple(player._status() for player in self.players)
        view = View(
            **public,
            seat=seat,
            log=log,
            size=game_map.size,
            rivers=tuple(sorted(map(len, game_map.rivers))),
            wormholes=tuple(sorted(map(len, game_map.wormholes))),
            arsenals=len(game_map.arsenals),
            hospitals=len(game_map.hospitals),
            exits=len(game_map.exits),
            treasures=len(game_map.treasures),
            fake_treasures=len(game_map.fake_treasures),
            start=self.starts[seat] if isinstance(seat, int) else None,
            map=game_map if told_all else None,
            cells=tuple(player.cell for player in self.players) if told_all else None,
        )
        if told_all:
            vars(view)["_state"] = self
        return view

    def __repr__(self) -> str:
        return f"<paper.State {headline(self)}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class View(Progress):
    """What `seat` may know. The seat is a player's number, None for a spectator, or "master".

    `rivers` and `wormholes` list the lengths of the rivers and chains. `arsenals`, `hospitals`,
    `exits`, `treasures` and `fake_treasures` are counts, as at the start. `start` is the seat's own
    start, if it chose one. `map` and the players' `cells` are None until the game ends, except in
    the master's view.
    """

    seat: int | str | None
    log: Log[Announcement]
    size: int
    rivers: tuple[int, ...]
    wormholes: tuple[int, ...]
    arsenals: int
    hospitals: int
    exits: int
    treasures: int
    fake_treasures: int
    start: Cell | None
    map: Map | None
    cells: tuple[Cell, ...] | None

    # A view that is passed to the hook does not call the hook, which would recurse for ever.
    _in_hook = False
    _state = None  # only in a view that has the map

    def legal_actions(self) -> tuple[Action, ...]:
        """List what the player to play may call now. Ending the turn is always possible too."""
        usable = [action for action in EVERY_ACTION if not why_illegal(self, action)]
        return tuple(action for action in usable if self._in_hook or self._allows(action))

    @known_keywords
    def sample_state(self, seed: int | None = None) -> State:
        """Return a whole state that fits this view, on a map that is drawn at random.

        On that map, the players' calls get the very announcements that are in the log. A view that
        has the map gives the true state.
        """
        from .sampling.states import sample  # which is built on this module

        return self._state or sample(self, seed)

    def _allows(self, action: Action) -> bool:
        """Ask a variant's hook about an action. The hook always gets a view for the mover."""
        if action == SKIP or not self.rules._restricts:
            return True
        judged = object.__new__(View)
        own = self.start if self.seat == self.to_play else None
        hidden = {"seat": self.to_play, "start": own, "map": None, "cells": None, "_state": None}
        vars(judged).update(vars(self) | hidden, _in_hook=True)
        return self.rules.allows(judged, action)

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        who = "the master" if self.seat == "master" else who
        return f"<paper.View for {who}: {headline(self)}>"


def standing_walls(state: State) -> frozenset[Edge]:
    return (state.map._walls | state.built) - state.broken


def real_treasures(state: State, seat: int) -> int:
    return state.players[seat].treasures - state.fakes_carried[seat]


def living_seats(progress: Progress) -> list[int]:
    return [seat for seat, player in enumerate(progress.players) if player.health != "dead"]


def why_illegal(progress: Progress, action: Action) -> str | None:
    """Say why the standard rules forbid an action now, or return None. It uses no secret."""
    player = progress.players[progress.to_play]
    if progress.over:
        return "The game is over. Undo, or start a new game."
    if action.verb not in WEAPONS:
        return (
            "A turn has one step or skip. Use a weapon, or end the turn."
            if progress.stepped
            else None
        )
    if player.health == "wounded":
        return "A wounded player can use no weapon. Step or skip, and find a hospital."
    if not getattr(player, WEAPONS[action.verb]):
        if not getattr(progress.rules, WEAPONS[action.verb]):
            return f"This game has no {WEAPONS[action.verb]}."
        return f"There are no {WEAPONS[action.verb]} left. An arsenal gives more."
    return None


def headline(progress: Progress) -> str:
    """Sum up a game in a few words, for reprs."""
    undecided = "given up" if progress.given_up else "drawn"
    ending = undecided if progress.winner is None else f"seat {progress.winner} won"
    turns = plural(progress.turn_number, "turn")
    return f"{turns} played, {ending if progress.over else f'seat {progress.to_play} to play'}"
