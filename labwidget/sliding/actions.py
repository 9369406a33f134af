"""The pushes and turns that a player makes, and the events that the log records."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from ..core.cells import Cell
from ..core.rules import describe_rules
from .bitboard import OPPOSITE, Side

# Where a tile goes in: a side of the board, and a row or column.
Arrow = tuple[Side, int]

EventKind = Literal[
    "pushed", "wrapped", "moved", "stayed", "captured", "found", "won", "rules",
    "sent", "turned", "again", "misses", "announced", "sign",
]  # fmt: skip


class Push(NamedTuple):
    """Push the spare in at `side` and `index`, rotated to `tile`.

    With no tile, it is not rotated.
    """

    side: Side
    index: int  # type: ignore[assignment]  # hides tuple.index
    tile: str | None = None


class Turn(NamedTuple):
    """A push, and then a move to a cell or a treasure. With no `to`, the pawn stays.

    In mid-turn, `Turn(to=cell)` is the move that remains.
    """

    side: Side | None = None
    index: int | None = None  # type: ignore[assignment]
    tile: str | None = None
    to: Cell | str | None = None


def reverse(arrow: Arrow) -> Arrow:
    """Return the arrow at the other end of the same row or column."""
    return OPPOSITE[arrow[0]], arrow[1]


def describe_push(side: Side, index: int) -> str:
    """Say which row or column a push slides, and which way.

    >>> describe_push("top", 1)
    'column 1 down'
    """
    way = {"top": "down", "bottom": "up", "left": "right", "right": "left"}[side]
    return f"{lane_word(side)} {index} {way}"


def lane_word(side: Side) -> str:
    return "column" if side in ("top", "bottom") else "row"


class Event(NamedTuple):
    """Something that every player saw happen. `str()` gives it as a sentence.

    | kind        | seat             | detail                                   |
    |-------------|------------------|------------------------------------------|
    | "pushed"    | who pushed       | the Push                                 |
    | "wrapped"   | whose pawn       | the cell where it came in                |
    | "moved"     | who moved        | the cell where they ended                |
    | "stayed"    | who stayed       | their cell                               |
    | "captured"  | who was captured | their home                               |
    | "found"     | who found it     | the treasure's name                      |
    | "won"       | a winner         | None                                     |
    | "rules"     | None             | the new Rules                            |

    The others come from a variant's effects:

    | "sent"      | whose pawn       | the cell where it was put                |
    | "turned"    | None             | the tile's cell, and the quarter turns   |
    | "again"     | who plays again  | None                                     |
    | "misses"    | who misses       | None                                     |
    | "announced" | a seat, or None  | the text                                 |
    | "sign"      | None             | the sign, its old cell and its new cell. |
    |             |                  | Either cell may be None                  |
    """

    seat: int | None
    kind: EventKind
    detail: Any = None

    def sentence(self, names: Sequence[str] | None = None) -> str:
        """Put the event into words. `names` has a name for each seat."""
        if self.seat is None:
            return self._about_nobody(names)
        who = names[self.seat] if names else f"Seat {self.seat}"
        match self.kind:
            case "pushed":
                return f"{who} pushed {describe_push(*self.detail[:2])}."
            case "wrapped":
                return f"{who} fell off the edge and came in on the other side."
            case "moved":
                return f"{who} walked to {self.detail}."
            case "found":
                return f"{who} found the {self.detail}!"
            case "won":
                return f"{who} won!"
            case "captured":
                return f"{who} got captured, and went home!"
            case "sent":
                return f"{who} got sent to {self.detail}."
            case "again":
                return f"{who} may play again."
            case "misses":
                return f"{who} must miss a turn."
            case "announced":
                return f"{who} {self.detail}"
        return f"{who} stayed."

    def _about_nobody(self, names: Sequence[str] | None) -> str:
        match self.kind, self.detail:
            case "rules", rules:
                return f"The rules are now: {describe_rules(rules, names)}."
            case "turned", (cell, _):
                return f"The tile on {cell} turned."
            case "sign", (sign, cell, None):
                return f"{sign} is gone from {cell}."
            case "sign", (sign, source, cell):
                return f"{sign} {'moved to' if source else 'appeared on'} {cell}."
        return str(self.detail)

    def __str__(self) -> str:
        return self.sentence()
