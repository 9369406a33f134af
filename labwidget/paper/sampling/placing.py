"""Decides where each piece of a notepad lies, by backtracking.

The piece with the fewest places left goes next. A piece that has often been left with none goes
earlier, so each restart learns from the last.
"""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...core.cells import Cell
from ...core.chance import Chance
from ..notepad.bit_layers import ARSENAL, EXIT, HOSPITAL, RIVER, RIVER_END, WORMHOLE, moved
from ..notepad.notepad import Notepad, tracks_of
from ..notepad.placements import Placement, Placer
from ..state import View
from .survey import Clash, Survey

# The log of how much likelier a place is for each fact that is already known there.
_SHARED_FACT, _SHARED_LANDMARK = 0.3, 2.5

Origins = dict[int, Cell]


class Placing:
    def __init__(self, view: View, chance: Chance) -> None:
        self._view, self._log, self._chance = view, tuple(view.log), chance
        # A spectator knows what the first seat would, if it had not chosen its start.
        self._tracks = tracks_of(Notepad(replace(view, seat=view.seat or 0)))
        self._placer, self._masks = Placer(self._tracks), self._tracks.masks
        self._landmarks = self._masks.whole(
            RIVER, RIVER_END, WORMHOLE, ARSENAL, HOSPITAL, EXIT, EXIT + 1
        )
        self._failures = Counter[int](dict.fromkeys(self._tracks.pieces, 1))
        self._steps_left = 0

    def attempt(self, patience: int) -> tuple[Origins, Survey] | None:
        """Place every piece, or give up after `patience` wrong steps."""
        pieces = self._tracks.pieces
        self._steps_left = len(pieces) + patience
        first = max(pieces, key=lambda number: pieces[number].facts.bit_count())
        place = self._chance.pick(list(self._masks.offsets(pieces[first].places)))
        root = self._placer.alone(first)._replace(places=self._masks.mask(place))
        return next(self._extended(root, place, first), None)

    def _extended(
        self, placement: Placement, place: int, newest: int
    ) -> Iterator[tuple[Origins, Survey]]:
        self._steps_left -= 1
        pieces = self._tracks.pieces
        free = {n: self._placer.offsets(placement, n) for n in pieces if n not in placement.at}
        origins = {
            track: self._masks.cell(place + at + offset)
            for number, at in placement.at.items()
            for track, offset in pieces[number].parts.items()
        }
        survey = None
        if all(free.values()):
            with suppress(Clash):
                survey = Survey(self._view, self._log, origins)
        if not survey:
            self._failures.update([newest, *(number for number in free if not free[number])])
            return
        if not free:
            yield origins, survey
            return
        number = min(free, key=lambda each: free[each].bit_count() / self._failures[each])
        for offset in self._likeliest_first(placement, number, free[number]):
            if self._steps_left > 0 and (more := self._placer.joined(placement, number, offset)):
                yield from self._extended(more, place, number)
        self._failures[number] += 1

    def _likeliest_first(self, placement: Placement, number: int, free: int) -> list[int]:
        """Shuffle a piece's offsets by weight, with the Gumbel trick."""
        facts = self._tracks.pieces[number].facts

        def rank(offset: int) -> float:
            shared = placement.facts & moved(facts, offset)
            weight = _SHARED_FACT * shared.bit_count()
            weight += _SHARED_LANDMARK * (shared & self._landmarks).bit_count()
            return math.log(1e-12 - math.log(1 - self._chance.share())) - weight

        return sorted(self._masks.offsets(free), key=rank)
