"""What the log says about the true cells, once it is decided where some tracks begin."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ...core.cells import Cell, Direction
from ..announcements import Announcement
from ..maps.terrain import Edge, Ground, beyond, inner_edge, inside
from ..notepad.bit_layers import GROUNDS
from ..state import View

_FOUND = ("treasure seen", "treasure taken")


class Clash(Exception):
    """No map fits."""


class Survey:
    """Reads the log, and raises Clash if it contradicts itself.

    `origins` has the true cell on which a track begins, by its line in the log. What happened on
    any other track is skipped.
    """

    def __init__(
        self, view: View, log: tuple[Announcement, ...], origins: Mapping[int, Cell]
    ) -> None:
        self.size = view.size
        self.grounds: dict[Cell, Ground] = {}
        self.numbers: dict[Cell, tuple[int, int]] = {}
        self.landings: dict[Cell, Cell] = {}  # where a step into a river or a wormhole ends
        self.sides: dict[Edge, str] = {}  # as they were at the start
        self.hoards: dict[Cell, bool] = {}  # did a treasure lie on this empty cell at the start?
        self._shields: list[list[Edge]] = []
        self._fallen: set[Edge] = set()
        self._dropped = Counter[Cell]()
        self._markers: dict[int, Cell | None] = {}  # of the living
        # Has a wall fallen, or treasure been taken or dropped, on a track that is skipped?
        self._unplaced_blast = self._unplaced_treasure = False
        for line, said in enumerate(log):
            if said.seat is not None:
                after = log[line + 1 : line + 3]
                self._hear(said, said.seat, origins.get(line), after)
        if (
            not all(self.shields)
            or sum(self.hoards.values()) > view.treasures + view.fake_treasures
        ):
            raise Clash

    @property
    def shields(self) -> list[list[Edge]]:
        """For each bullet that missed a rival in its line, the sides that may have stopped it."""
        return [[e for e in edges if self.sides.get(e) != "open"] for edges in self._shields]

    def _hear(
        self, said: Announcement, seat: int, origin: Cell | None, after: tuple[Announcement, ...]
    ) -> None:
        cell, kind, action = self._markers.get(seat), said.kind, said.action
        way = action.direction if action else None
        if said.ground or kind in GROUNDS:
            entered = beyond(cell, way) if cell and way else cell
            if cell and way:
                self._side(cell, way, "open")
            end = self._markers[seat] = origin if said.ground or said.carried else entered
            if said.carried and entered:
                _note(self.grounds, entered, "wormhole" if kind == "wormhole" else "river")
                if end:
                    _note(self.landings, entered, end)
            if end:
                _note(self.grounds, end, said.ground or kind)
                if said.wormhole:
                    _note(self.numbers, end, said.wormhole)
                if action:
                    self._search(end, after)
        elif not cell:
            self._unplaced_blast |= kind == "wall destroyed"
            self._unplaced_treasure |= kind in ("treasure taken", "treasure dropped")
        elif way and kind in ("wall", "monolith", "exit"):
            self._side(cell, way, kind)
            self._search(cell, after)
        elif way and kind == "wall destroyed":
            self._side(cell, way, "wall")
            self._fallen.add(inner_edge(cell, way))
        elif way and action and action.verb == "grenade" and kind == "no effect":
            if inside(beyond(cell, way), self.size):
                self._side(cell, way, "open")
        elif kind == "miss" or said.victims:
            self._attack(said, cell, way)
        elif kind == "treasure dropped":
            self._dropped[cell] += said.count
        if kind == "killed":
            self._markers = {k: at for k, at in self._markers.items() if k not in said.victims}

    def _side(self, cell: Cell, way: Direction, kind: str) -> None:
        edge = inner_edge(cell, way) if kind in ("open", "wall") else (cell, way)
        if kind == "open" and self._unplaced_blast and self.sides.get(edge) != "open":
            return  # It may have been a wall until that grenade.
        if edge not in self._fallen:
            _note(self.sides, edge, kind)
        elif kind == "wall":
            raise Clash

    def _search(self, cell: Cell, after: tuple[Announcement, ...]) -> None:
        """Only an empty cell holds treasure at the start. The replay checks the other kinds."""
        news = [said for said in after if said.kind != "treasure fake"][:1]
        if self.grounds[cell] != "empty" or (news and news[0].kind == "won"):
            return
        found = news[0] if news and news[0].kind in _FOUND else None
        extra = (found.count if found else 0) - self._dropped[cell]
        if not self._unplaced_treasure:
            if not 0 <= extra <= (cell not in self.hoards):
                raise Clash
            self.hoards.setdefault(cell, extra > 0)
        self._dropped[cell] = found.count if found and found.kind == "treasure seen" else 0

    def _attack(self, said: Announcement, cell: Cell, way: Direction | None) -> None:
        rivals = {at for seat, at in self._markers.items() if seat != said.seat}
        target = self._markers[said.victims[0]] if said.victims else None
        if way is None:
            if not said.victims and cell in rivals:
                raise Clash
            return
        crossed: list[Cell] = []
        for source, end in self._line(cell, way):
            crossed.append(source)
            if end in rivals:
                break
        else:
            return
        if not said.victims:
            edges = (inner_edge(each, way) for each in crossed)
            self._shields.append([edge for edge in edges if edge not in self._fallen])
        elif target and target != end:
            raise Clash
        elif target:
            for each in crossed:
                self._side(each, way, "open")

    def _line(self, cell: Cell, way: Direction) -> Iterator[tuple[Cell, Cell]]:
        while inside(end := beyond(cell, way), self.size):
            yield cell, end
            cell = end


def _note(facts: dict[Any, Any], key: object, value: object) -> None:
    if facts.setdefault(key, value) != value:
        raise Clash
