"""The map editor's strokes, as pure functions. Drawing in a cell replaces what was there."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields, replace
from itertools import groupby, pairwise
from typing import Any

from ...core.cells import Cell, are_neighbors
from ...core.errors import LabError
from .draft import DraftMap, contents
from .generator import MOST_CHAINS
from .terrain import Edge, beyond, flow_edges, inner_edge, inside

THINGS = {
    "arsenal": "arsenals",
    "hospital": "hospitals",
    "treasure": "treasures",
    "fake": "fake_treasures",
}


def parts(draft: DraftMap) -> dict[str, Any]:
    """Return the keyword arguments that would build this draft, as a Map or a DraftMap."""
    return {field.name: getattr(draft, field.name) for field in fields(DraftMap)}


def cleared(draft: DraftMap, cells: Collection[Cell]) -> DraftMap:
    """Empty these cells. A river that loses its middle becomes two rivers."""
    rivers = [
        tuple(stretch)
        for river in draft.rivers
        for gone, stretch in groupby(river, cells.__contains__)
        if not gone
    ]
    chains = [_without(chain, cells) for chain in draft.wormholes]
    things: dict[str, Any] = {n: _without(getattr(draft, n), cells) for n in THINGS.values()}
    return replace(draft, rivers=tuple(rivers), wormholes=tuple(filter(None, chains)), **things)


def with_things(draft: DraftMap, thing: str, cells: Sequence[Cell]) -> DraftMap:
    """Put a thing in each cell. If the first cell already has one, remove them instead."""
    name = THINGS[thing]
    had: tuple[Cell, ...] = getattr(draft, name)
    changes: dict[str, Any] = {name: _toggled(had, cells)}
    return replace(draft if cells[0] in had else cleared(draft, cells), **changes)


def with_walls(draft: DraftMap, sides: Sequence[Edge]) -> DraftMap:
    inner = _inner(draft, sides)
    if not inner:
        raise LabError("That is the monolith. To open it, use Exit.")
    return replace(draft, walls=_toggled(draft.walls, inner))


def with_exits(draft: DraftMap, sides: Sequence[Edge]) -> DraftMap:
    outer = [side for side in sides if not inside(beyond(*side), draft.size)]
    if not outer:
        raise LabError("An exit goes in the outer wall.")
    return replace(draft, exits=_toggled(draft.exits, outer))


def without_sides(draft: DraftMap, sides: Sequence[Edge]) -> DraftMap:
    walls = _without(draft.walls, _inner(draft, sides))
    return replace(draft, walls=walls, exits=_without(draft.exits, sides))


def with_river(draft: DraftMap, stroke: Sequence[Cell]) -> DraftMap:
    """Draw a river along the stroke, and remove the walls in its way.

    A stroke that starts at a river's end extends that river. So does a click beside the end of the
    newest river.
    """
    if not all(are_neighbors(*pair) for pair in pairwise(stroke)):
        raise LabError("Draw a river from cell to cell, without leaving the map.")
    begun = next((river[:-1] for river in draft.rivers if river[-1] == stroke[0]), None)
    newest = draft.rivers[-1] if draft.rivers else ()
    if begun is None and len(stroke) == 1 and newest and are_neighbors(newest[-1], stroke[0]):
        begun = newest
    river = list(begun or ())
    for cell in stroke:
        # Going back over the river erases it from that cell on.
        river[river.index(cell) if cell in river else len(river) :] = [cell]
    draft = cleared(draft, {*river, *(begun or ()), stroke[0]})
    walls = _without(draft.walls, flow_edges(river))
    return replace(draft, rivers=(*draft.rivers, tuple(river)), walls=walls)


def with_wormhole(draft: DraftMap, cell: Cell, chain: int) -> DraftMap:
    """Add a wormhole to the end of a chain, or start a new chain.

    If the cell has one, remove it.
    """
    emptied = cleared(draft, [cell])
    if any(cell in each for each in draft.wormholes):
        return emptied
    if chain >= MOST_CHAINS:
        raise LabError(f"A map may have {MOST_CHAINS} chains of wormholes.")
    chains = list(draft.wormholes)
    chains[chain : chain + 1] = [(*(chains[chain] if chain < len(chains) else ()), cell)]
    return replace(emptied, wormholes=tuple(chains))


def resized(draft: DraftMap, size: int) -> DraftMap:
    """Grow or crop the map at the right and the bottom. Exits move with the outer wall."""
    draft = cleared(draft, {cell for cell, _ in contents(draft) if not inside(cell, size)})
    moved = [
        ((size - 1 if way == "down" else row, size - 1 if way == "right" else col), way)
        for (row, col), way in draft.exits
    ]
    return replace(
        draft,
        size=size,
        walls=tuple(wall for wall in draft.walls if inside(beyond(*wall), size)),
        exits=tuple(door for door in moved if inside(door[0], size)),
    )


def _inner(draft: DraftMap, sides: Iterable[Edge]) -> list[Edge]:
    return [inner_edge(*side) for side in sides if inside(beyond(*side), draft.size)]


def _without(items: Iterable[Any], gone: Collection[Any]) -> tuple[Any, ...]:
    return tuple(item for item in items if item not in gone)


def _toggled(items: Collection[Any], stroke: Sequence[Any]) -> tuple[Any, ...]:
    return _without(items, stroke) if stroke[0] in items else tuple(sorted({*items, *stroke}))
