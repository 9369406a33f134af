"""Plays one game of a tournament, in any process, and records its result."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core import limits, saves, tracebacks
from ...core.errors import IllegalMove, LabError
from ...core.game import BaseGame
from ...core.record import record_of
from . import seeding
from .bot_copies import fresh_copy

AnyGame = BaseGame[Any, Any, Any]
Bot = Callable[[Any], Any]

# For each tournament, the name of the bot that this process is waiting for.
thinking: dict[str, str] = {}


class Terms(NamedTuple):
    """What every game of a tournament is told."""

    tournament: str  # a unique id
    max_turns: int
    abandoned: frozenset[str]  # earlier tournaments, whose games may still hang on a worker


class Fixture(NamedTuple):
    """A game that is yet to be played."""

    seed: int
    players: tuple[str, ...]


class MatchOutcome(NamedTuple):
    winner: str | None
    winners: tuple[str, ...]
    turns: int
    forfeit: str | None
    error: str | None
    played: str  # each turn, as JSON


@dataclass(frozen=True, kw_only=True)
class Match:
    """A finished game. `players` has the bot in each seat, and `winner` is None for a draw.

    `winners` has the winner, and their partner in a game of teams.
    If a bot raised or played illegally, `forfeit` names it and `error` says what happened.
    """

    number: int
    seed: int
    players: tuple[str, ...]
    winner: str | None
    winners: tuple[str, ...]
    turns: int
    forfeit: str | None
    error: str | None = field(repr=False)
    _played: str = field(repr=False)
    _new_game: Callable[..., AnyGame] = field(repr=False, compare=False)

    @property
    def game(self) -> Any:
        """A new copy of the game in its final position, to show in a widget or to save."""
        game = self._new_game(seed=self.seed)
        for turn in json.loads(self._played):
            saves.replay_step(game, turn)
        game.table.update(players=["human"] * len(self.players), names=list(self.players))
        return game


def play(
    new_game: Callable[..., AnyGame], bots: Mapping[str, Bot], fixture: Fixture, terms: Terms
) -> MatchOutcome:
    tournament, max_turns, abandoned = terms
    seeding.abandon(abandoned)
    with seeding.seeded(fixture.seed, tournament):
        game, names = new_game(seed=fixture.seed), fixture.players
        record = record_of(game)
        if record.seat_count != len(names):
            raise LabError("new_game must give the same number of seats for every seed.")
        seated, opening = [fresh_copy(bots[name]) for name in names], record.cursor
        error, first_turn = None, game.state.turn_number
        while not (game.state.over or error) and game.state.turn_number - first_turn < max_turns:
            seeding.stop_if_abandoned(tournament)
            thinking[tournament] = names[game.state.to_play]
            error = _take_turn(game, seated[game.state.to_play])
            thinking.pop(tournament, None)
    winners = tuple(names[seat] for seat in game.state.winners)
    forfeit = names[game.state.to_play] if error else None
    if forfeit and len(names) == 2:
        winners = (names[1 - game.state.to_play],)
    steps = record.steps[opening + 1 : record.cursor + 1]
    played = [saves.step_to_json(game, step) for step in steps]
    winner, turns = next(iter(winners), None), game.state.turn_number
    return MatchOutcome(winner, winners, turns, forfeit, error, json.dumps(played))


def _take_turn(game: AnyGame, bot: Bot) -> str | None:
    """Play a whole turn, and return what the bot did wrong, if anything."""
    for _ in range(limits.CALLS_IN_A_TURN):
        try:
            turn = bot(game.view(game.state.to_play))
        except (Exception, SystemExit) as error:
            return _told(error)
        try:
            game.play(turn)
        except LabError as error:  # other errors come from a variant's hook, not from the bot
            return _told(error)
        if not record_of(game).mid_turn:
            return None
    return _told(IllegalMove(f"The turn was still open after {limits.CALLS_IN_A_TURN} actions."))


def _told(error: BaseException) -> str:
    """Describe an error and where it arose. Source text is left out, as a worker may lack it."""
    frames = [f for f in tracebacks.own_frames(error)[-1:] if not tracebacks.is_library(f.filename)]
    place = "".join(f" (in {frame.name}, line {frame.lineno})" for frame in frames)
    return (tracebacks.what(error) + place).encode(errors="replace").decode()
