"""Makes fair maps from a seed.

A seed gives the same map in every release, so the order of the draws here must never change.
"""

import numbers
from typing import Any, NamedTuple

from ...core.arguments import as_int, as_tuple, is_list, whole_number
from ...core.cells import STEPS, Cell, Direction
from ...core.chance import Chance
from ...core.errors import LabError
from ...core.wording import short_repr
from .terrain import Edge, Terrain, beyond, flow_edges, inside

MOST_CHAINS = 26  # one for each letter, in a map's text

# The number of attempts is this divided by the map's cells. It bounds the wait when no map can meet
# the spec.
_EFFORT = 6000
_RIVER_TRIES = 30


class MapSpec(NamedTuple):
    size: int
    rivers: tuple[int, ...]
    wormholes: tuple[int, ...]
    arsenals: int
    hospitals: int
    exits: int
    treasures: int
    walls: int
    fake_treasures: int


def as_spec(
    size: int,
    rivers: object,
    wormholes: object,
    arsenals: object,
    hospitals: object,
    exits: object,
    treasures: object,
    walls: object,
    fake_treasures: object = 0,
) -> MapSpec:
    """Check the options of `Map.generate`, and fill in defaults that suit the size."""
    cells, each = size * size, 1 if size < 9 else 2
    inner = 2 * size * (size - 1)
    # With more walls than this, the cells cannot all be joined by corridors.
    most = inner - (cells - 1)
    share = float(walls) if isinstance(walls, numbers.Real) and not isinstance(walls, bool) else -1
    if not 0 <= share <= 1 or round(share * inner) > most:
        raise LabError(
            f"walls is a share of the inner edges, from 0 to {most * 100 // inner / 100} "
            f"on {size}×{size}, not {short_repr(walls)}. More would cut cells off."
        )
    spec = MapSpec(
        size,
        _lengths([size // 2 + 2] * each if rivers is None else rivers, "rivers", cells),
        _lengths([3] * each if wormholes is None else wormholes, "wormholes", cells),
        as_int(each if arsenals is None else arsenals, "arsenals", 0, cells),
        as_int(each if hospitals is None else hospitals, "hospitals", 0, cells),
        as_int(exits, "exits", 1, 4 * size),
        as_int(treasures, "treasures", 1, cells),
        round(share * inner),
        as_int(fake_treasures, "fake_treasures", 0, cells),
    )
    as_int(len(spec.wormholes), "The number of chains of wormholes", 0, MOST_CHAINS)
    things = spec.arsenals + spec.hospitals + spec.treasures + spec.fake_treasures
    needed = sum([*spec.rivers, *spec.wormholes, things])
    if needed > cells:
        raise LabError(
            f"The rivers, wormholes, arsenals, hospitals and treasures need {needed} cells, and "
            f"{size}×{size} has {cells}. Ask for fewer, or for a larger map."
        )
    return spec


def _lengths(given: object, what: str, cells: int) -> tuple[int, ...]:
    if whole_number(given) == 0:
        return ()
    if not is_list(given):
        raise LabError(f"{what} is a list of lengths, such as [3] or [], not {short_repr(given)}.")
    return tuple(as_int(n, f"A length in {what}", 2, cells) for n in as_tuple(given, what))


def generate(spec: MapSpec, seed: int) -> dict[str, Any]:
    """Return the keyword arguments of a fair Map, apart from its size."""
    chance = Chance(seed, "map")
    for _ in range(_EFFORT // spec.size**2):
        if parts := _attempt(spec, chance):
            return parts
    raise LabError(
        f"No fair {spec.size}×{spec.size} map was found with so much on it. "
        "Ask for shorter rivers, fewer wormholes or fewer walls."
    )


def _attempt(spec: MapSpec, chance: Chance) -> dict[str, Any] | None:
    size = spec.size
    free = {(row, col) for row in range(size) for col in range(size)}
    rivers = []
    for length in sorted(spec.rivers, reverse=True):
        if not (river := _river(length, free, chance)):
            return None
        rivers.append(river)
        free -= set(river)
    spots = chance.shuffled(sorted(free))

    def take(count: int) -> list[Cell]:
        return [spots.pop() for _ in range(count)]

    chains = [take(length) for length in spec.wormholes]
    terrain = Terrain(size, rivers, chains)
    walls = _walls(spec.walls, terrain, {e for river in rivers for e in flow_edges(river)}, chance)
    if walls is None:
        return None
    # A marker cannot stop on some river cells, so prefer exits from cells where it can.
    stops = terrain.reach(terrain.resting[0], walls)
    outer = chance.shuffled(terrain.outer_edges)
    exits = sorted(outer, key=lambda edge: edge[0] not in stops)[: spec.exits]
    if exits[0][0] not in stops:
        return None
    return {
        "walls": walls,
        "exits": exits,
        "rivers": rivers,
        "wormholes": chains,
        "arsenals": take(spec.arsenals),
        "hospitals": take(spec.hospitals),
        "treasures": take(spec.treasures),
        "fake_treasures": take(spec.fake_treasures),
    }


def _river(length: int, free: set[Cell], chance: Chance) -> list[Cell] | None:
    """Lay a river as a random walk that never crosses itself.

    If the walks keep getting stuck, later attempts prefer the cells with the fewest free
    neighbours.
    """

    def ahead(cell: Cell) -> list[Cell]:
        return [end for way in STEPS if (end := beyond(cell, way)) in left]

    sources = sorted(free)
    for attempt in range(_RIVER_TRIES):
        river = [chance.pick(sources)]
        left = free - {river[0]}
        while len(river) < length and (ways := chance.shuffled(ahead(river[-1]))):
            if attempt >= _RIVER_TRIES * 2 // 3:
                ways.sort(key=lambda cell: len(ahead(cell)) or 4)
            river.append(ways[0])
            left.remove(ways[0])
        if len(river) == length:
            return river
    return None


def _walls(count: int, terrain: Terrain, flows: set[Edge], chance: Chance) -> set[Edge] | None:
    """Add walls one by one, and keep each that leaves the map fair."""
    walls: set[Edge] = set()
    if not terrain.is_connected(walls):
        return None
    ways: tuple[Direction, ...] = ("right", "down")
    edges = [(cell, way) for cell in terrain.cells for way in ways]
    for edge in chance.shuffled(
        e for e in edges if inside(beyond(*e), terrain.size) and e not in flows
    ):
        if len(walls) == count:
            break
        walls.add(edge)
        # A wall blocks one step in each direction. Usually both have a way round, so nothing is cut
        # off and the slower check can be skipped.
        a, b = edge[0], beyond(*edge)
        blocked = [(a, terrain.landing(b)), (b, terrain.landing(a))]
        bypassed = all(end in terrain.reach(start, walls, until=end) for start, end in blocked)
        if not bypassed and not terrain.is_connected(walls):
            walls.remove(edge)
    return walls if len(walls) == count else None
