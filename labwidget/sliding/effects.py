"""Applies the effects that a variant returns after a turn of the sliding game."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ..core import effects
from ..core.arguments import as_int
from ..core.cells import Cell
from ..core.effects import Effect, Effects, Signs
from .actions import Event
from .position import P, with_seat


@dataclass(frozen=True)
class TurnTile(Effect):
    """Rotate the tile on a cell clockwise, even a fixed one. Negative `quarters` turn it back."""

    cell: Cell
    quarters: int = 1

    def _checked(self) -> dict[str, object]:
        return {"quarters": as_int(self.quarters, "quarters", -3, 3)}


KINDS = (*effects.SHARED, TurnTile)


def applied(position: P, mover: int, given: Effects) -> tuple[P, tuple[Event, ...]]:
    """Return the position after some checked effects, and the events for the log."""
    events: list[Event] = []
    for of_signs, run in groupby(given, _changes_signs):
        if of_signs:
            before, after = position.signs, effects.signed(position.signs, run)
            position = position._with(signs=after)
            events += _sign_events(before, after)
        else:
            for effect in run:
                position, event = _applied(position, mover, effect)
                events.append(event)
    return position, tuple(events)


def _changes_signs(effect: Effect) -> bool:
    return isinstance(effect, effects.PutSign | effects.RemoveSign)


def _applied(position: P, mover: int, effect: Effect) -> tuple[P, Event]:
    match effect:
        case effects.MovePawn(seat, cell):
            pawns = with_seat(position.pawns, seat, cell)
            return position._with(pawns=pawns), Event(seat, "sent", cell)
        case TurnTile(cell, quarters):
            board = position.board._turned(cell, quarters)
            return position._with(board=board), Event(None, "turned", (cell, quarters))
        case effects.PlayAgain():
            return position._with(to_play=mover), Event(mover, "again")
        case effects.MissTurn(seat):
            missing = tuple(sorted((*position.missing, seat)))
            return position._with(missing=missing), Event(seat, "misses")
    assert isinstance(effect, effects.Announce)
    return position, Event(effect.seat, "announced", effect.text)


def _sign_events(before: Signs, after: Signs) -> Iterator[Event]:
    """A sign that leaves one cell and appears on another has moved."""
    gone = [cell for cell, sign in before.items() if after.get(cell) != sign]
    for cell, sign in after.items():
        if before.get(cell) != sign:
            source = next((each for each in gone if before[each] == sign), None)
            gone = [each for each in gone if each != source]
            yield Event(None, "sign", (sign, source, cell))
    yield from (Event(None, "sign", (before[cell], cell, None)) for cell in gone)
