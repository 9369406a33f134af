"""The public facts of a game: what a state and every view of it have in common."""

from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

from ..core.cells import Cell
from ..core.effects import NO_SIGNS, Signs
from ..core.values import replaced
from ..core.wording import join_words, plural
from .actions import Arrow
from .board import Board
from .rules import Rules

T = TypeVar("T")
P = TypeVar("P", bound="Position")

Phase = Literal["push", "move"]
Color = Literal["red", "yellow", "blue", "green"]

# Clockwise from the top left, which is also the order of play.
COLORS: tuple[Color, ...] = get_args(Color)


def home_of(color: Color, size: int) -> Cell:
    last = size - 1
    return ((0, 0), (0, last), (last, last), (last, 0))[COLORS.index(color)]


@dataclass(frozen=True, kw_only=True, repr=False)
class Position:
    """The facts that anyone may see.

    The fields from `colors` to `cards_left` are listed by seat.
    """

    board: Board
    rules: Rules
    colors: tuple[Color, ...]
    homes: tuple[Cell, ...]
    pawns: tuple[Cell, ...]
    found: tuple[tuple[str, ...], ...]
    cards_left: tuple[int, ...]
    to_play: int
    phase: Phase = "push"
    turn_number: int = 0
    winner: int | None = None
    spare_at: Arrow | None = None  # where the spare fell out
    wrapped: tuple[int, ...] = ()  # the seats whose pawns fell out with the spare
    signs: Signs = NO_SIGNS  # a variant's. They stay on their cells while the tiles slide.
    missing: tuple[int, ...] = ()  # a seat is listed once for each turn that it must still miss

    @property
    def winners(self) -> tuple[int, ...]:
        """The winner, and then their partner if they have one. It is empty until the end."""
        if self.winner is None:
            return ()
        partner = partner_of(self, self.winner)
        return (self.winner,) if partner is None else (self.winner, partner)

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def forbidden(self) -> Arrow | None:
        """The arrow that would undo the last push, or None if the player to push may use it."""
        put_back = self.rules.put_back
        if put_back == "never" or self.phase == "move" or self.cards_left[self.to_play]:
            return self.spare_at
        barred = put_back == "finisher-unless-wrapped" and self.to_play in self.wrapped
        return self.spare_at if barred else None

    @property
    def _seat_count(self) -> int:
        return len(self.pawns)

    @property
    def _mid_turn(self) -> bool:
        return self.phase == "move"

    _with = replaced


def partner_of(position: Position, seat: int | None) -> int | None:
    """Return the seat in the opposite corner, if the game is played in teams."""
    if not position.rules.teams or seat is None:
        return None
    return position.colors.index(COLORS[COLORS.index(position.colors[seat]) - 2])


def with_seat(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[seat] = item
    return tuple(changed)


def headline(position: Position) -> str:
    """Sum up a position in a few words, for reprs and the titles of pictures."""
    now = (
        f"{position.colors[position.to_play]} to {position.phase}"
        if position.winner is None
        else f"{join_words((position.colors[seat] for seat in position.winners), 'and')} won"
    )
    turns = plural(position.turn_number, "turn")
    return f"{position.board.size}×{position.board.size}, {turns} played, {now}"
