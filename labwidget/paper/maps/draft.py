"""A map that may be unfinished, and the contradictions that keep it from being a `Map`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from ...core.cells import Cell, are_neighbors
from .generator import MOST_CHAINS
from .terrain import Edge, Ground, MapFlaw, Terrain, flow_edges


@dataclass(frozen=True, repr=False)
class DraftMap:
    """The parts of a `Map`, unchecked. The editor works on these."""

    size: int
    walls: tuple[Edge, ...] = ()
    exits: tuple[Edge, ...] = ()
    rivers: tuple[tuple[Cell, ...], ...] = ()
    wormholes: tuple[tuple[Cell, ...], ...] = ()
    arsenals: tuple[Cell, ...] = ()
    hospitals: tuple[Cell, ...] = ()
    treasures: tuple[Cell, ...] = ()
    fake_treasures: tuple[Cell, ...] = ()

    @cached_property
    def _terrain(self) -> Terrain:
        return Terrain(self.size, self.rivers, self.wormholes)


def terrain_of(draft: DraftMap) -> Terrain:
    """Return the terrain of a map or a draft. It is worked out once."""
    return draft._terrain


def contents(
    draft: DraftMap,
) -> Iterator[tuple[Cell, Ground | Literal["treasure", "fake treasure"]]]:
    """Yield each cell that holds something, with what it holds."""
    for river in draft.rivers:
        yield from ((cell, "river") for cell in river[:-1])
        yield from ((cell, "river end") for cell in river[-1:])
    yield from ((cell, "wormhole") for chain in draft.wormholes for cell in chain)
    yield from ((cell, "arsenal") for cell in draft.arsenals)
    yield from ((cell, "hospital") for cell in draft.hospitals)
    yield from ((cell, "treasure") for cell in draft.treasures)
    yield from ((cell, "fake treasure") for cell in draft.fake_treasures)


def contradictions(draft: DraftMap) -> Iterator[MapFlaw]:
    """Yield each reason why a draft cannot become a `Map`."""
    for what, chains in (("river", draft.rivers), ("chain of wormholes", draft.wormholes)):
        for chain in chains:
            if len(chain) < 2:
                where = f"at {chain[0]} has one cell" if chain else "is empty"
                yield MapFlaw(f"The {what} {where}. It needs two or more.", chain[:1])
            if again := next((cell for cell in chain if chain.count(cell) > 1), None):
                yield MapFlaw(
                    f"A {what} comes to {again} twice. It may not cross itself.", (again,)
                )
    if len(draft.wormholes) > MOST_CHAINS:
        yield MapFlaw(
            f"A map may have {MOST_CHAINS} chains of wormholes, not {len(draft.wormholes)}."
        )
    for a, b in (pair for river in draft.rivers for pair in pairwise(river)):
        if not are_neighbors(a, b):
            yield MapFlaw(f"A river jumps from {a} to {b}. Each cell must touch the last.", (a, b))
        elif flow_edges((a, b))[0] in draft.walls:
            yield MapFlaw(f"A wall cuts the river between {a} and {b}. Move one of them.", (a, b))
    taken: dict[Cell, str] = {}
    for cell, kind in contents(draft):
        if cell in taken:
            yield MapFlaw(
                f"{cell} has two things: {taken[cell]} and {kind}. A cell holds one.", (cell,)
            )
        taken[cell] = kind
    if not draft.exits:
        yield MapFlaw("The map has no exit. Add one in the outer wall.")
    if not draft.treasures:
        yield MapFlaw("The map has no treasure. Put one on an empty cell.")
