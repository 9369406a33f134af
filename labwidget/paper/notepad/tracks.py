"""Records the players' tracks as pieces of the map. `deduction.py` decides which to join.

A piece begins where a player starts or is carried to. Its number is the index of that announcement
in the log. Within a piece, offsets are exact. A jump relates two cells, which may be on different
pieces.
"""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import NamedTuple

from ...core.cells import Cell, Direction
from ..announcements import Announcement
from ..maps.terrain import Ground
from ..state import View
from .bit_layers import GROUNDS, OPEN, SEARCHED, SEARCHED_BY_OWNER, SIDES, WALL, masks_of, moved

_MISSES = 6  # how many of the latest are remembered
_SIGHTINGS = 12


class Terms(NamedTuple):
    """What a seat is told before the game starts."""

    size: int
    rivers: tuple[int, ...]
    wormholes: tuple[int, ...]
    arsenals: int
    hospitals: int
    exits: int
    treasures: int
    fake_treasures: int
    seat: int
    start: Cell | None

    @classmethod
    def of(cls, view: View) -> Terms:
        return cls(*(getattr(view, name) for name in cls._fields))


class PieceCell(NamedTuple):
    """A cell, given as a piece's number and an offset from that piece's origin."""

    piece: int
    offset: int


class Jump(NamedTuple):
    """Two cells that a marker was carried between, or that a bullet flew between and hit.

    `kind` is "wormhole", "river" or "river end" for a marker, and the direction for a bullet.
    """

    kind: Ground | Direction
    source: PieceCell
    end: PieceCell


class Piece(NamedTuple):
    facts: int
    places: int  # the true cells on which its origin may lie
    parts: Mapping[int, int]  # the offset of each track that has been joined into it
    times: Mapping[int, int]  # when a wall was last met, or a cell last searched, by its bit


class Blast(NamedTuple):
    spot: PieceCell
    way: Direction
    time: int


class Miss(NamedTuple):
    spot: PieceCell
    way: Direction | None  # None for the knife
    rivals: tuple[PieceCell, ...]


class Tracks:
    """Everything that one seat has heard, as pieces. It is mutable, so share only copies."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self.masks = terms, masks_of(terms.size)
        self.heard = 0
        self.pieces: dict[int, Piece] = {}
        self.seats: dict[int, int] = {}  # the seat that began each piece
        self.markers: dict[int, PieceCell] = {}
        self.jumps: dict[Jump, int] = {}  # with how often the notepad's owner made each
        self.named: dict[object, PieceCell] = {}  # the landmarks of which the map has only one
        # Pairs that are known to be the same cell and are not yet joined, each with the reason.
        self.twins: list[tuple[PieceCell, PieceCell, str]] = []
        self.blasts: list[Blast] = []
        self.misses: list[Miss] = []
        self.sightings: list[tuple[PieceCell, int]] = []  # where and when treasure was seen
        self.reasons: list[tuple[int, int, str]] = []  # the latest joins: two pieces, and why

    def copy(self) -> Tracks:
        twin = copy.copy(self)
        vars(twin).update({k: v.copy() for k, v in vars(self).items() if type(v) in (dict, list)})
        return twin

    def ground(self, spot: PieceCell) -> Ground | None:
        facts = self.pieces[spot.piece].facts
        known = (k for k in range(len(GROUNDS)) if facts >> self.masks.bit(k, spot.offset) & 1)
        return next((GROUNDS[k] for k in known), None)

    # Listening

    def hear(self, said: Announcement) -> None:
        seat, kind, action = said.seat, said.kind, said.action
        way = action.direction if action else None
        if kind in ("wall built", "wall removed"):
            self._doubt(OPEN if kind == "wall built" else WALL)
        elif seat is None:
            pass
        elif said.ground:  # a start, or a variant's move
            self._begin(seat, said, said.ground)
        elif kind in GROUNDS:
            self._step(seat, said, kind, way)
        elif way and kind in SIDES:
            self._side(self.markers[seat], way, kind)
            self._search(seat)
            if kind == "exit" and self.terms.exits == 1:
                self._name("exit", self.markers[seat], "There is only one exit")
        elif way and kind == "wall destroyed":
            self._side(self.markers[seat], way, "wall")
            self._side(self.markers[seat], way, "open")
            self.blasts.append(Blast(self.markers[seat], way, self.heard))
        elif way and kind == "no effect" and action and action.verb == "grenade":
            number, offset = self.markers[seat]
            # The grenade met an opening or the outer wall. Rule out the outer wall if possible.
            if not moved(self.pieces[number].places, offset) & ~self.masks.inner[way]:
                self._side(self.markers[seat], way, "open")
        elif kind == "miss":
            rivals = tuple(spot for other, spot in self.markers.items() if other != seat)
            self.misses = [*self.misses[1 - _MISSES :], Miss(self.markers[seat], way, rivals)]
        elif said.victims:
            self._hit(seat, said, way)
        elif kind in ("treasure seen", "treasure taken", "treasure dropped"):
            self._treasure(self.markers[seat], taken=kind == "treasure taken")
        self.heard += 1

    def _doubt(self, layer: int) -> None:
        """Forget the open sides or the walls, since a variant has changed one somewhere.

        A wall that a grenade destroyed is on both layers, so after a grenade both are forgotten.
        The `times` of the walls stay, so that they can be drawn as doubted.
        """
        layers = (OPEN, WALL) if self.blasts else (layer,)
        forgotten = self.masks.whole(*layers, *(each + 1 for each in layers))
        for number, piece in self.pieces.items():
            self.pieces[number] = piece._replace(facts=piece.facts & ~forgotten)
        self.blasts, self.misses = [], []

    def _begin(self, seat: int, said: Announcement, ground: Ground) -> None:
        places = self.masks.board
        if said.kind == "start" and seat == self.terms.seat and self.terms.start:
            places = self.masks.mask(self.masks.offset(self.terms.start))
        self.pieces[self.heard] = Piece(0, places, {self.heard: 0}, {})
        self.seats[self.heard] = seat
        self.markers[seat] = PieceCell(self.heard, 0)
        self._ground(self.markers[seat], ground, said.wormhole)

    def _step(self, seat: int, said: Announcement, ground: Ground, way: Direction | None) -> None:
        entered = self.markers[seat]
        if way:
            self._side(entered, way, "open")
            entered = PieceCell(entered.piece, entered.offset + self.masks.steps[way])
        if said.carried:
            number = said.wormhole and self._number_before(*said.wormhole)
            self._ground(entered, "wormhole" if ground == "wormhole" else "river", number)
            self._begin(seat, said, ground)
            self.jumps[Jump(ground, entered, self.markers[seat])] = int(seat == self.terms.seat)
        else:
            self.markers[seat] = entered
            self._ground(entered, ground, said.wormhole)
        self._search(seat)

    def _number_before(self, chain: int, place: int) -> tuple[int, int] | None:
        lengths = set(self.terms.wormholes)  # players are not told which chain has which length
        return (chain, place - 1 or max(lengths)) if place > 1 or len(lengths) == 1 else None

    def _hit(self, seat: int, said: Announcement, way: Direction | None) -> None:
        first, *others = (self.markers[victim] for victim in said.victims)
        self.twins += [(first, other, "One hit struck both players") for other in others]
        if way:
            self.jumps[Jump(way, self.markers[seat], first)] = 0
        else:
            self.twins.append((self.markers[seat], first, "A knife reaches only its own cell"))

    def _treasure(self, spot: PieceCell, *, taken: bool) -> None:
        if self.terms.treasures + self.terms.fake_treasures == 1:
            self.sightings = []
            if self.ground(spot) != "river":
                self._name("treasure", spot, "The treasure lay in the same cell")
            if taken or self.ground(spot) == "river":
                self.named.pop("treasure", None)
        if not taken:
            self.sightings = [*self.sightings[1 - _SIGHTINGS :], (spot, self.heard)]

    def _ground(self, spot: PieceCell, ground: Ground, number: tuple[int, int] | None) -> None:
        terms = self.terms
        self._add(spot.piece, self.masks.bit(GROUNDS.index(ground), spot.offset))
        counts = {"river end": len(terms.rivers), "arsenal": terms.arsenals}
        if (counts | {"hospital": terms.hospitals}).get(ground) == 1:
            self._name(ground, spot, f"There is only one {ground.removesuffix(' end')}")
        if number:
            self._name(number, spot, "The wormhole has the same number")

    def _side(self, spot: PieceCell, way: Direction, kind: str) -> None:
        masks = self.masks
        inner = masks.inner[way]
        cells = inner if SIDES[kind] in (OPEN, WALL) else masks.board ^ inner
        bit = masks.side(SIDES[kind], spot.offset, way)
        self._add(spot.piece, bit, timed=kind == "wall")
        self.narrow(spot.piece, moved(cells, -spot.offset))

    def _search(self, seat: int) -> None:
        """Mark the seat's cell as searched. Any treasure there is announced next."""
        piece, offset = self.markers[seat]
        self._add(piece, self.masks.bit(SEARCHED, offset), timed=True)
        if seat == self.terms.seat:
            self._add(piece, self.masks.bit(SEARCHED_BY_OWNER, offset))

    def _add(self, number: int, bit: int, *, timed: bool = False) -> None:
        facts, places, parts, times = self.pieces[number]
        times = {**times, bit: self.heard} if timed else times
        self.pieces[number] = Piece(facts | 1 << bit, places, parts, times)

    def _name(self, name: object, spot: PieceCell, why: str) -> None:
        if (known := self.named.setdefault(name, spot)).piece != spot.piece:
            self.twins.append((known, spot, why))

    # What is deduced

    def narrow(self, number: int, places: int) -> bool:
        """Keep only these `places` for a piece's origin. Return True if that ruled any out."""
        piece = self.pieces[number]
        self.pieces[number] = piece._replace(places=piece.places & places)
        return piece.places & places != piece.places

    def join(self, one: PieceCell, other: PieceCell, why: str) -> None:
        """Join two pieces, given a cell that they share. The older piece absorbs the newer."""
        (kept, at), (gone, was) = sorted([one, other])
        if kept == gone:
            return
        by, old, new = at - was, self.pieces[kept], self.pieces.pop(gone)
        times = dict(old.times)
        for bit, time in new.times.items():
            times[bit + by] = max(time, times.get(bit + by, 0))
        self.pieces[kept] = Piece(
            old.facts | moved(new.facts, by),
            old.places & moved(new.places, -by),
            {**old.parts, **{part: offset + by for part, offset in new.parts.items()}},
            times,
        )
        self.reasons = [*self.reasons[-20:], (kept, gone, why)]

        def now(spot: PieceCell) -> PieceCell:
            return PieceCell(kept, spot.offset + by) if spot.piece == gone else spot

        self.markers = {seat: now(spot) for seat, spot in self.markers.items()}
        self.named = {name: now(spot) for name, spot in self.named.items()}
        self.twins = [(now(a), now(b), reason) for a, b, reason in self.twins]
        self.blasts = [Blast(now(spot), way, time) for spot, way, time in self.blasts]
        self.misses = [Miss(now(s), way, tuple(map(now, r))) for s, way, r in self.misses]
        self.sightings = [(now(spot), time) for spot, time in self.sightings]
        jumps, self.jumps = self.jumps, {}
        for jump, count in jumps.items():
            if gone in (jump.source.piece, jump.end.piece):
                jump = Jump(jump.kind, now(jump.source), now(jump.end))
            self.jumps[jump] = self.jumps.get(jump, 0) + count
