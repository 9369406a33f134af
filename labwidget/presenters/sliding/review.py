"""Reviews a finished game: the turns on which a player could have reached their goal."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...core import limits
from ...core.errors import LimitError
from ...core.record import record_of
from ...sliding import Game, View
from ...sliding.solver import advice
from .hints import ghost_of
from .protocol import Miss


def misses(game: Game, seats: Sequence[int]) -> Iterator[Miss]:
    """Find each turn of these seats that ended elsewhere, when one turn could reach the goal."""
    record = record_of(game)
    for at, (before, after) in enumerate(pairwise(record.steps[: record.cursor + 1])):
        seat = after.seat
        if seat is None or seat not in seats:
            continue
        view: View = record.view_at(before, seat)
        targets, state = view.targets[seat] or (), after.state
        got_home = not targets and after.turn.to == state.homes[seat]
        if got_home or state.found[seat] != view.found[seat]:
            continue
        try:
            plan = advice.plan(view, 1, limits.SOLVER_BOARDS)
        except LimitError:
            continue  # a variant made it too costly to tell
        if plan:
            [(push, pushed, end)] = advice.rehearsed(view, plan)
            yield {
                "at": at,
                "seat": seat,
                "turn": view.turn_number + 1,
                "treasure": pushed.board.treasure_at(end) if targets else None,
                "better": ghost_of(push, pushed, end),
            }
