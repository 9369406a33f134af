"""The automatic notepad: what can be deduced from a player's view, and nothing more."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from ...core.cells import Cell
from ...core.errors import LabError
from ...core.log import Log
from ...core.wording import plural, short_repr
from ..announcements import Announcement
from ..maps.terrain import Edge, Ground
from ..rules import has_effects
from ..state import View
from . import ink
from .bit_layers import moved
from .deduction import deduce
from .placements import Placer
from .tracks import Terms, Tracks

# Deductions are checkpointed after every this many announcements, and those since the checkpoint
# are made afresh. So the result depends only on the view, not on how often the notepad was updated.
_KEPT_EVERY = 16


class _Kept(NamedTuple):
    tracks: Tracks
    log: Log[Announcement]  # the tracks have heard the start of this log


# Recent checkpoints. A bot keeps nothing between turns, and would otherwise reread the whole log.
_RECENT: deque[_Kept] = deque(maxlen=24)


class Notepad:
    """What a player's view proves about the map. It never states anything false.

    Cells are given as offsets from the player's own cell, which is (0, 0).

    >>> from labwidget import paper
    >>> game_map = paper.Map(4, exits=[((3, 3), "down")], treasures=[(3, 0)], arsenals=[(0, 1)])
    >>> game = paper.Game(game_map, players=1, seed=11)
    >>> notepad = Notepad(game.view(0))
    >>> len(notepad.positions)
    16
    >>> for step in ["up"] * 4 + ["left"] * 4:
    ...     heard = game.play(step)
    >>> notepad = notepad.updated(game.view(0))
    >>> notepad.positions, notepad.cells[0, 1], notepad.edges[(0, 0), "left"]
    (frozenset({(0, 0)}), 'arsenal', 'monolith')
    """

    def __init__(self, view: View) -> None:
        self._read(view, [])

    def updated(self, view: View) -> Notepad:
        """Return a notepad for a later view, reading only what is new. This one is unchanged."""
        later = object.__new__(Notepad)
        later._read(view, [self._kept])
        return later

    def _read(self, view: View, own: list[_Kept]) -> None:
        if not isinstance(view, View) or not isinstance(view.seat, int):
            raise LabError(
                f"A notepad takes a player's view, game.view(seat), not {short_repr(view)}."
            )
        self._kept = kept = _caught_up(view, own)
        self._tracks = tracks = kept.tracks.copy()
        for said in view.log[tracks.heard :]:
            tracks.hear(said)
        if tracks.heard > kept.tracks.heard:
            deduce(tracks)
        self._here, self._caveat = tracks.markers[view.seat], caveat(view)

    @property
    def caveat(self) -> str | None:
        """Under a variant with effects, a sentence that says what the notepad cannot know."""
        return self._caveat

    @cached_property
    def cells(self) -> Mapping[Cell, Ground]:
        """The kind of each cell that is known, by its offset from the player."""
        return MappingProxyType(ink.cells(self._tracks, self._here))

    @cached_property
    def edges(self) -> Mapping[Edge, str]:
        """The current kind of each known side: "open", "wall", "monolith" or "exit".

        A side that a grenade or a variant may have changed since it was met is left out.
        """
        sides = ink.sides(Placer(self._tracks), self._here)
        return MappingProxyType({edge: kind for edge, kind in sides.items() if kind != ink.DOUBTED})

    @cached_property
    def positions(self) -> frozenset[Cell]:
        """The cells of the real map where the player may be."""
        masks, (piece, offset) = self._tracks.masks, self._here
        places = moved(self._tracks.pieces[piece].places, offset)
        return frozenset(map(masks.cell, masks.offsets(places)))

    def _value(self) -> tuple[object, ...]:
        return frozenset(self.cells.items()), frozenset(self.edges.items()), self.positions

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Notepad) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name.startswith("_")}

    def __repr__(self) -> str:
        known, places = plural(len(self.cells), "cell"), plural(len(self.positions), "place")
        return f"<Notepad: {known} known, {places} where the player may be>"


def caveat(view: View) -> str | None:
    if not has_effects(view.rules):
        return None
    return f"The notepad cannot foresee what {type(view.rules).__name__} does."


def tracks_of(notepad: Notepad) -> Tracks:
    """Return every player's tracks, with all that was deduced. Do not change them."""
    return notepad._tracks


def _caught_up(view: View, own: list[_Kept]) -> _Kept:
    """Return this view's last checkpoint, built from the latest one that matches its log."""
    terms, log = Terms.of(view), view.log
    fitting = (
        kept
        for kept in sorted([*own, *_RECENT.copy()], key=lambda kept: -kept.tracks.heard)
        if kept.tracks.terms == terms and log.agrees_with(kept.log, kept.tracks.heard)
    )
    earlier = next(fitting, None) or _Kept(Tracks(terms), log)
    fresh = log[earlier.tracks.heard : len(log) - len(log) % _KEPT_EVERY]
    if not fresh:
        return earlier
    tracks = earlier.tracks.copy()
    for said in fresh:
        tracks.hear(said)
        if tracks.heard % _KEPT_EVERY == 0:
            deduce(tracks)
    _RECENT.append(kept := _Kept(tracks, log))
    return kept
