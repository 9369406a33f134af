"""Fills in what a survey leaves open, at random, to make a whole map."""

from collections.abc import Collection, Iterator, Sequence

from ...core.cells import STEPS, Cell
from ...core.chance import Chance
from ..maps.map import Map
from ..maps.terrain import CURRENT, Edge, Terrain, beyond, flow_edges, inner_edge, inside
from ..state import View
from .survey import Clash, Survey

_WALLS = 0.22  # the share of the unknown sides that get a wall, as in a generated map
_RIVER_STEPS = 3000

River = list[Cell]


def completed(survey: Survey, view: View, chance: Chance) -> Map:
    """Raises Clash if these random choices lead to no map. Others may."""
    size, sides = view.size, survey.sides
    cells = [(row, col) for row in range(size) for col in range(size)]
    walls = {edge for edge, kind in sides.items() if kind == "wall"}
    for shield in survey.shields:
        if walls.isdisjoint(shield):
            walls.add(chance.pick(shield))
    rivers = next(_Rivers(survey, cells, walls, chance).laid([], list(view.rivers)), None)
    if rivers is None:
        raise Clash
    wet = {cell for river in rivers for cell in river}
    free = chance.shuffled(cell for cell in cells if cell not in survey.grounds and cell not in wet)

    def filled(known: list[Cell], count: int) -> list[Cell]:
        if not 0 <= count - len(known) <= len(free):
            raise Clash
        return known + [free.pop() for _ in range(count - len(known))]

    def known(ground: str) -> list[Cell]:
        return [cell for cell, kind in survey.grounds.items() if kind == ground]

    holes = filled(known("wormhole"), sum(view.wormholes))
    chains = _chains(holes, survey, chance.shuffled(view.wormholes), chance)
    arsenals = filled(known("arsenal"), view.arsenals)
    hospitals = filled(known("hospital"), view.hospitals)
    free[:] = chance.shuffled([*free, *(c for c in known("empty") if c not in survey.hoards)])
    found = [cell for cell, held in survey.hoards.items() if held]
    hoards = chance.shuffled(filled(found, view.treasures + view.fake_treasures))

    terrain = Terrain(size, rivers, chains)
    exits = [edge for edge, kind in sides.items() if kind == "exit"]
    exits += chance.shuffled(edge for edge in terrain.outer_edges if edge not in sides)
    if len(exits) < view.exits:
        raise Clash
    taken = {*sides, *(edge for river in rivers for edge in flow_edges(river))}
    return Map(
        size,
        walls=_with_more_walls(walls, taken, terrain, chance),
        exits=exits[: view.exits],
        rivers=rivers,
        wormholes=chains,
        arsenals=arsenals,
        hospitals=hospitals,
        treasures=hoards[: view.treasures],
        fake_treasures=hoards[view.treasures :],
    )


def _with_more_walls(
    walls: set[Edge], taken: Collection[Edge], terrain: Terrain, chance: Chance
) -> set[Edge]:
    """Add walls on unknown sides, as far as they leave the map fair."""
    inner = {
        inner_edge(c, way)
        for c in terrain.cells
        for way in STEPS
        if inside(beyond(c, way), terrain.size)
    }
    more = [e for e in chance.shuffled(sorted(inner)) if e not in taken and chance.share() < _WALLS]
    while more and not terrain.is_connected({*walls, *more}):
        del more[len(more) * 3 // 4 :]
    return {*walls, *more}


def _chains(
    holes: Sequence[Cell], survey: Survey, lengths: Sequence[int], chance: Chance
) -> list[list[Cell]]:
    """Deal the runs of linked wormholes into chains: the numbered runs first, then the longest."""
    onward = {cell: end for cell, end in survey.landings.items() if cell in holes}
    runs: list[list[Cell]] = []
    for first in sorted(holes, key=lambda cell: cell in onward.values()):
        if not any(first in run for run in runs):
            runs.append(run := [first])
            while onward.get(run[-1], first) not in run:
                run.append(onward[run[-1]])
    runs.sort(key=lambda run: (survey.numbers.keys().isdisjoint(run), -len(run)))
    slots: dict[tuple[int, int], Cell] = {}  # by the numbers of the chain and the place

    def ways(run: list[Cell]) -> Iterator[dict[tuple[int, int], Cell]]:
        for chain, length in enumerate(lengths, 1):
            if len(run) == length or (len(run) < length and run[-1] not in onward):
                for start in range(length):
                    way = {(chain, (start + k) % length + 1): cell for k, cell in enumerate(run)}
                    named = all(
                        survey.numbers.get(cell, slot) == slot for slot, cell in way.items()
                    )
                    if named and slots.keys().isdisjoint(way):
                        yield way

    for run in runs:
        if not (possible := list(ways(run))):
            raise Clash
        slots |= chance.pick(possible)
    return [[slots[chain, k + 1] for k in range(n)] for chain, n in enumerate(lengths, 1)]


class _Rivers:
    """Lays rivers through every cell that is known to be wet, by backtracking."""

    def __init__(
        self, survey: Survey, cells: Sequence[Cell], walls: Collection[Edge], chance: Chance
    ) -> None:
        self._grounds, self._landings, self._chance = survey.grounds, survey.landings, chance
        self._wet = [cell for cell in cells if survey.grounds.get(cell, "").startswith("river")]
        self._bed = self._wet + chance.shuffled(c for c in cells if c not in survey.grounds)
        self._beside = {
            cell: chance.shuffled(
                beyond(cell, way) for way in STEPS
                if beyond(cell, way) in self._bed and inner_edge(cell, way) not in walls
            )
            for cell in self._bed
        }  # fmt: skip
        self._steps_left = _RIVER_STEPS

    def laid(self, rivers: list[River], lengths: list[int]) -> Iterator[list[River]]:
        used = {cell for river in rivers for cell in river}
        wanted = [cell for cell in self._wet if cell not in used]
        spare = sum(lengths) - len(wanted)  # how many unknown cells may get wet
        if not lengths:
            yield from [] if wanted else [rivers]
            return
        for seed in wanted[:1] or [cell for cell in self._bed if cell not in used]:
            for length in self._chance.shuffled(sorted(set(lengths))):
                rest = list(lengths)
                rest.remove(length)
                for below in self._chance.shuffled(range(length)):
                    for river in self._grown([seed], below, length, used, spare):
                        yield from self.laid([*rivers, river], rest)

    def _grown(
        self, river: River, below: int, length: int, used: set[Cell], spare: int
    ) -> Iterator[River]:
        """Grow a river by `below` cells downstream, to its end, and then upstream."""
        self._steps_left -= 1
        dry = sum(cell not in self._grounds for cell in river)
        if self._steps_left < 0 or dry > spare or not self._fits(river, below):
            return
        if len(river) == length:
            yield river
            return
        for cell in self._beside[river[-1 if below else 0]]:
            if cell not in used and cell not in river:
                longer = [*river, cell] if below else [cell, *river]
                yield from self._grown(longer, max(below - 1, 0), length, used, spare)

    def _fits(self, river: River, below: int) -> bool:
        last = len(river) + below - 1
        for place, cell in enumerate(river):
            ground = "river end" if place == last else "river"
            lands = min(place + CURRENT, last)
            if self._grounds.get(cell, ground) != ground:
                return False
            if lands < len(river) and self._landings.get(cell, river[lands]) != river[lands]:
                return False
        return True
