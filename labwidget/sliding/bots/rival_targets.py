"""Estimates which treasure a rival is looking for, from their public moves.

A player who can reach their treasure nearly always takes it. A player who cannot tends to end near
it, on a cell from which many pushes would open the way.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...core.cells import Cell, distance
from ..actions import Arrow, reverse
from ..board import Board
from ..solver.batches import BoardBatch, PlaceMasks, every_push
from ..state import View

# How many of a rival's turns are read. The log does not record the spare's rotation before a player
# turned it, so each older board is rebuilt less exactly.
_TURNS = 3

# The likelihood of a turn that passed up a reachable target, and a factor for each step between the
# turn's end and the target.
_OVERLOOKED = 0.03
_STEP = 0.7
_NO_PROSPECT = 0.15  # added to the share of next pushes that would reach the target


class _Miss(NamedTuple):
    """A turn that found nothing."""

    before: Board
    start: Cell
    forbidden: Arrow | None
    after: Board
    end: Cell


def likely_targets(view: View, seat: int) -> dict[int, float]:
    """Map places on the current board to the probability that `seat` wants the tile there."""
    board, known = view.board, view.targets[seat]
    if known is not None:
        places = [board._place(each) for each in known or [view.homes[seat]]]
        return dict.fromkeys(places, 1 / len(places))
    weights = dict.fromkeys(unseen(view), 1.0)
    for miss in _misses(view, seat):
        for name, fit in _fits(miss, weights, view.rules.rotate_spare):
            weights[name] *= fit
    total = sum(weights.values())
    return {board._place(name): weight / total for name, weight in weights.items()}


def unseen(view: View) -> list[str]:
    """List the treasures that may be on a card that is hidden from this view."""
    seen = {name for names in (*view.found, *view.targets) for name in names or ()}
    return [name for name in view.board._names if name not in seen]


def _fits(miss: _Miss, names: Iterable[str], rotate: bool) -> Iterator[tuple[str, float]]:
    """Yield each treasure with the likelihood of this turn, if that treasure was the target."""
    layout, turnings = miss.before._layout, 4 if rotate else 1
    could = _reach(miss.before, miss.start, miss.forbidden, turnings)
    will = _reach(miss.after, miss.end, None, turnings)
    for name in names:
        was, now = miss.before._place(name), miss.after._place(name)
        gap = layout.size if now == layout.spare else distance(miss.end, layout.cells[now])
        prospect = will[now].bit_count() / (turnings * len(layout.lanes))
        yield name, (_OVERLOOKED if could[was] else 1) * (_NO_PROSPECT + prospect) * _STEP**gap


def _reach(board: Board, pawn: Cell, forbidden: Arrow | None, turnings: int) -> PlaceMasks:
    """For each tile, return the mask of the pushes after which a pawn can walk to it."""
    batch, pushes = BoardBatch.of(board._layout, board._bits), every_push(board.size, turnings)
    legal = sum(1 << k for k, push in enumerate(pushes) if push.arrow != forbidden)
    area = batch.pushed(pushes).flood(batch.carried(batch.at(board._layout.place(pawn)), pushes))
    return [boards & legal for boards in batch.before(area, pushes, "tile")]


def _misses(view: View, seat: int) -> Iterator[_Miss]:
    """Yield the seat's latest turns since it last found a treasure, by undoing the log's pushes."""
    lanes, board = view.board._layout.lanes, view.board
    ends: list[Cell] = []
    # For each turn, latest first: the boards before and after its push, and the arrows that the
    # other players used before it.
    turns: list[tuple[Board, Board, list[Arrow]]] = []
    found = False
    for event in reversed(view.log):
        if event.kind == "pushed":
            arrow = event.detail[:2]
            after, board = board, board._pushed(lanes[reverse(arrow)], board.spare)
            if event.seat == seat:
                turns.append((board, after, []))
            elif turns:
                turns[-1][2].append(arrow)
        elif event.seat == seat and event.kind == "found":
            found = True
        elif event.seat == seat and event.kind in ("moved", "stayed"):
            ends.append(event.detail)
            if found or len(turns) == _TURNS:
                break
        elif event.seat == seat and event.kind in ("captured", "sent"):
            ends.append(event.detail)
            break
    starts = [*ends[1:], view.homes[seat]]
    for (before, after, earlier), start, end in zip(turns, starts, ends, strict=False):
        for arrow in reversed(earlier):
            start = lanes[arrow].carries.get(start, start)
        yield _Miss(before, start, reverse(earlier[0]) if earlier else None, after, end)
