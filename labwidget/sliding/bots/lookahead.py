"""Estimates how each of the mover's pushes affects the next turns: their own, and a rival's."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ...core.cells import Cell
from ..actions import Turn
from ..solver.batches import (
    BatchPush,
    BatchPushes,
    BoardBatch,
    PlaceMasks,
    every_push,
    members,
    not_undoing,
    spaced_bits,
)
from ..state import View

# On larger boards, looking at every reply takes too long.
_REPLIES_UP_TO = 9

# Gives a probability, for a candidate and a place on the board after that push.
Odds = Callable[[int, int], float]


class Lookahead:
    """A "candidate" is the index of one of the mover's pushes. In mid-turn, 0 is the only one."""

    def __init__(self, view: View) -> None:
        board = view.board
        self._view, self._now = view, BoardBatch.of(board._layout, board._bits)
        turnings = len(board.spare.rotations) if view.rules.rotate_spare else 1
        self._first = () if view._mid_turn else every_push(board.size, turnings)
        self._batch = self._now.pushed(self._first)
        self._any = every_push(board.size, 4 if view.rules.rotate_spare else 1)
        # How a rival rotates their tile seldom matters to the mover, so only one rotation is tried.
        rivals = len(view.pawns) > 1 and board.size <= _REPLIES_UP_TO
        self._replies = every_push(board.size, 1) if rivals else ()

    def candidate(self, turn: Turn) -> int:
        side, index, tile, _ = turn
        if side is None or index is None:
            return 0
        return self._first.index(
            BatchPush((side, index), self._view.board.spare.rotations.index(tile))
        )

    def moved(self, places: Iterable[int]) -> list[list[int]]:
        """For each candidate, list the places to which it moves the tiles on these places."""
        found: list[list[int]] = [[] for _ in range(self._batch.width)]
        for place, candidates in enumerate(self._now.slid(self._now.at(*places), self._first)):
            for candidate in members(candidates):
                found[candidate].append(place)
        return found

    def threats(self, rival: int, cell: Cell, wants: Mapping[int, float]) -> list[float]:
        """For each candidate, estimate the chance that the rival on `cell` then finds a card."""
        now, batch = self._now, self._batch
        pawn = now.carried(now.at(now.layout.place(cell)), self._first)
        area = batch.pushed(self._any).flood(batch.carried(pawn, self._any))
        if self._view.rules.put_back == "never" or self._view.cards_left[rival]:
            legal = not_undoing(self._first, self._any, 1)
            area = [boards & legal for boards in area]
        tiles = [batch.for_some(boards) for boards in batch.before(area, self._any, "tile")]
        tiles, chances = now.before(tiles, self._first, "tile"), [0.0] * batch.width
        for place, chance in wants.items():
            for candidate in members(tiles[place]):
                chances[candidate] += chance
        return chances

    def prospects(self, goals: Sequence[int]) -> Odds:
        """Rate each place by the share of replies after which a pawn there can reach a goal."""
        return self._odds(self._goals(goals), "tile", self._replies, each_push=False)

    def choices(self, goals: Sequence[int]) -> Odds:
        """Rate each place by the share of the mover's next pushes that reach a goal from it.

        The rival's reply is ignored.
        """
        return self._odds(self._goals(goals), "tile", (), each_push=True)

    def onward(self, ends: Mapping[int, int]) -> Odds:
        """Rate each place by the share of replies after which the pawn can reach the tile there.

        The pawn starts at `ends[candidate]`.
        """
        pawn = [0] * self._batch.layout.stride
        for candidate, place in ends.items():
            pawn[place] |= 1 << candidate
        return self._odds(pawn, "pawn", self._replies, each_push=False)

    def _goals(self, goals: Sequence[int]) -> PlaceMasks:
        return self._now.slid(self._now.at(*goals), self._first)

    def _odds(self, masks: PlaceMasks, kind: str, replies: BatchPushes, *, each_push: bool) -> Odds:
        """Follow a "tile" or a "pawn" through the reply and the next push, and flood fill from it.

        Then map that area back, to find the places where the other of the two could have started.
        """
        batch, replied = self._batch, self._batch.pushed(replies)
        follow = BoardBatch.slid if kind == "tile" else BoardBatch.carried
        other = "pawn" if kind == "tile" else "tile"
        masks = follow(replied, follow(batch, masks, replies), self._any)
        legal = not_undoing(replies, self._any, batch.width)
        area = [boards & legal for boards in replied.pushed(self._any).flood(masks)]
        area = replied.before(area, self._any, other)
        if not each_push:
            legal = not_undoing(self._first, replies, 1)
            area = batch.before(
                [replied.for_some(boards) & legal for boards in area], replies, other
            )
        column = spaced_bits(batch.width, len(self._any if each_push else replies) or 1)
        cases = (legal & column).bit_count()
        return lambda candidate, place: (area[place] >> candidate & column).bit_count() / cases
