"""Who plays each seat (a person, a built-in bot or a user's bot), and how that is saved."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from ...core import limits
from ...core.arguments import as_choice, as_int, as_name, as_tuple, whole_number
from ...core.bots import Levels, refuse_class
from ...core.errors import IllegalMove, LabError
from ...core.game import BaseGame
from ...core.record import Record, record_of
from ...core.wording import YOU
from ..responder import Guest
from .protocol import PlayerKind, SeatInfo

G = TypeVar("G", bound=BaseGame[Any, Any, Any])

Bot = Callable[[Any], Any]
Player = str | Bot

HUMAN = "human"

# The bot that plays for a person when a cell asks, or for a bot that has failed.
STAND_IN = "normal"


@dataclass(frozen=True)
class Seat:
    player: Player  # "human", a built-in bot's level, or a user's own bot
    name: str | None = None  # None leaves it to `display_names`

    @property
    def human(self) -> bool:
        return self.player == HUMAN

    @property
    def kind(self) -> PlayerKind:
        return cast(PlayerKind, self.player) if isinstance(self.player, str) else "custom"

    @property
    def title(self) -> str | None:
        """The seat's name, or else the name of its bot's function."""
        own = getattr(self.player, "__name__", None)
        fit = isinstance(own, str) and own.isidentifier()
        return self.name or (str(own)[: limits.NAME_LENGTH] if fit else None)


@dataclass(frozen=True)
class SeatedGame(Generic[G]):
    """A game and who plays each of its seats, as one device sees them."""

    game: G
    seats: tuple[Seat, ...]
    labels: Sequence[str]  # what to call each seat that has no name
    away: Collection[int] = ()  # the seats that guests hold
    guest: Guest | None = None  # the device, unless it is the one that runs the game

    @cached_property
    def here(self) -> list[int]:
        """The seats that people play on this device."""
        people = (k for k, seat in enumerate(self.seats) if seat.human)
        return [k for k in people if (k in self.guest if self.guest else k not in self.away)]

    @property
    def record(self) -> Record[Any, Any]:
        return record_of(self.game)

    @cached_property
    def names(self) -> list[str]:
        if not (self.guest or self.away):
            return display_names(self.seats, self.labels)
        names, here = third_person_names(self.seats, self.labels), self.here
        if len(here) == 1 and (self.guest or not self.seats[here[0]].name):
            names[here[0]] = YOU
        return names

    @property
    def bot_to_play(self) -> bool:
        state = self.game.state
        return not state.over and not self.seats[state.to_play].human

    def as_seat(self, number: object) -> int:
        return as_int(number, "seat", 0, len(self.seats) - 1)

    def not_your_turn(self) -> IllegalMove:
        return IllegalMove(f"Wait: {self.names[self.game.state.to_play]} is to play.")


def seat_info(seat: Seat, name: str) -> SeatInfo:
    return {"name": name, "kind": seat.kind, "you": name is YOU}


def as_players(players: object, levels: Levels[Any]) -> tuple[Player, ...]:
    return tuple(_as_player(player, levels) for player in as_tuple(players, "players"))


def _as_player(player: object, levels: Levels[Any]) -> Player:
    refuse_class(player)
    if callable(player):
        return player
    return as_choice(player, "A player, if not a function,", [HUMAN, *levels])


def seats_for(players: Sequence[Player], names: object, count: int) -> tuple[Seat, ...]:
    players = as_tuple(players, "players", count)
    given = (None,) * count if names is None else as_tuple(names, "names", count)
    return tuple(
        Seat(player, None if name is None or name == "" else as_name(name, "A name"))
        for player, name in zip(players, given, strict=True)
    )


def display_names(seats: Sequence[Seat], labels: Sequence[str]) -> list[str]:
    """Name each seat. A seat with no name goes by its label.

    A person is `YOU` if they typed that name, or if they have no name and are the only person.
    """
    alone = sum(seat.human for seat in seats) == 1

    def name(seat: Seat, label: str) -> str:
        if not seat.human:
            return seat.title or f"{label} bot"
        return YOU if seat.name == YOU or (alone and not seat.name) else seat.name or label

    return told_apart([name(seat, label) for seat, label in zip(seats, labels, strict=True)])


def third_person_names(seats: Sequence[Seat], labels: Sequence[str]) -> list[str]:
    """Name each seat for a reader who may be none of them."""
    pairs = zip(display_names(seats, labels), labels, strict=True)
    return told_apart([label if name is YOU else name for name, label in pairs])


def told_apart(names: Sequence[str]) -> list[str]:
    """Add its seat's number to each name that reads like another. The only `YOU` stays as it is.

    >>> told_apart(["Ada", "Bo", "ada"])
    ['Ada (1)', 'Bo', 'ada (3)']
    """
    shown = list(names)
    kept = YOU if sum(name is YOU for name in names) == 1 else None
    while clashing := [seat for seat in namesakes(shown) if shown[seat] is not kept]:
        for seat in clashing:
            shown[seat] = f"{names[seat]} ({seat + 1})"
    return shown


def namesakes(names: Sequence[str]) -> list[int]:
    """List the seats whose name reads like another's, whatever its letter case and spacing."""
    read = [unicodedata.normalize("NFKC", name).casefold().split() for name in names]
    return [seat for seat, words in enumerate(read) if words and read.count(words) > 1]


def to_table(seats: Sequence[Seat]) -> dict[str, Any]:
    """Return the seats for saving. A file holds no code, so a user's bot becomes a person."""
    return {
        "players": [HUMAN if callable(seat.player) else seat.player for seat in seats],
        "names": [seat.title for seat in seats],
    }


def from_table(table: dict[str, Any], count: int, levels: Levels[Any]) -> tuple[Seat, ...]:
    """Return the seats saved with a game. If there are none, seat one person against bots."""
    try:
        players = as_players(table.get("players", usual_players(count, levels)), levels)
        return seats_for(players, table.get("names"), count)
    except LabError as error:
        raise LabError(f"The players saved with this game cannot be seated. {error}") from None


def usual_players(count: int, levels: Levels[Any]) -> list[Player]:
    return [HUMAN, *[levels.usual] * (count - 1)]


def asked_for(players: object, most: int, levels: Levels[Any]) -> tuple[Player, ...] | None:
    """Parse a widget's `players`: a list, None, or a count, which means one person and bots."""
    if whole_number(players) is not None:
        players = usual_players(as_int(players, "players", 1, most), levels)
    return None if players is None else as_players(players, levels)


def seats_at(
    game: BaseGame[Any, Any, Any],
    players: Sequence[Player] | None,
    names: object,
    levels: Levels[Any],
) -> tuple[Seat, ...]:
    """Return the seats for a game. Omitted players or names come from its saved seats."""
    count = record_of(game).seat_count
    if players is None:
        players = [seat.player for seat in from_table(game.table, count, levels)]
    return seats_for(players, game.table.get("names") if names is None else names, count)
