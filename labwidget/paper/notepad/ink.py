"""Converts a piece of the tracks to the cells and sides that a notepad shows."""

from collections.abc import Iterator

from ...core.cells import Cell, Direction
from ..maps.terrain import Edge, Ground
from .bit_layers import GROUNDS, OPEN, SIDES, WALL, moved
from .placements import Placer
from .tracks import PieceCell, Tracks

# A wall that a player met, but that may be gone since: a grenade was thrown from an unknown place,
# or a variant removed a wall.
DOUBTED = "doubted"

_AXES: tuple[tuple[Direction, Direction], ...] = (("right", "left"), ("down", "up"))


def cells(tracks: Tracks, origin: PieceCell) -> dict[Cell, Ground]:
    masks = tracks.masks
    layers = masks.split(tracks.pieces[origin.piece].facts)
    return {
        masks.cell(offset - origin.offset): ground
        for ground, layer in zip(GROUNDS, layers, strict=False)
        for offset in masks.offsets(layer)
    }


def sides(placer: Placer, origin: PieceCell) -> dict[Edge, str]:
    """Return a piece's known sides.

    An inner side is listed from both of its cells, and an outer side from the cell inside.
    """
    masks, piece = placer.masks, placer.tracks.pieces[origin.piece]
    layers, doubted = masks.split(piece.facts), set(_doubted(placer, origin.piece))
    met = masks.split(sum(1 << bit for bit in piece.times))
    corner = next(masks.offsets(piece.places))
    found: dict[Edge, str] = {}
    for kind, first in SIDES.items():
        for axis, (way, back) in enumerate(_AXES):
            layer = layers[first + axis]
            if first == WALL:
                layer = (layer | met[WALL + axis]) & ~layers[OPEN + axis]
            for offset in masks.offsets(layer):
                bit = masks.bit(first + axis, offset)
                now = kind if piece.facts >> bit & 1 and bit not in doubted else DOUBTED
                for at, facing in ((offset, way), (offset + masks.steps[way], back)):
                    if masks.board >> masks.origin + corner + at & 1:
                        found[masks.cell(at - origin.offset), facing] = now
    return found


def _doubted(placer: Placer, number: int) -> Iterator[int]:
    """Yield the bits of the walls that a later grenade on another piece may have destroyed."""
    masks, piece = placer.masks, placer.tracks.pieces[number]
    blasts = [blast for blast in placer.tracks.blasts if blast.spot.piece != number]
    placement, layers = placer.alone(number), masks.split(piece.facts)
    free = {other: placer.offsets(placement, other) for other in {b.spot.piece for b in blasts}}
    for (other, offset), way, time in blasts:
        layer, bit = divmod(masks.side(WALL, offset, way), masks.area)
        for wall in masks.offsets(layers[layer] & moved(free[other], bit - masks.origin)):
            if piece.times[masks.bit(layer, wall)] < time:
                yield masks.bit(layer, wall)
