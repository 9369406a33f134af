"""Finds out when nobody can win a game any more.

Every estimate here errs on the side of play: the players may help each other, each may be anywhere
that they can reach, and one grenade may open every wall. So a stalemate that is found is certain.
"""

from functools import lru_cache

from ..core.cells import STEPS, Cell
from .announcements import Stalemate
from .maps.draft import terrain_of
from .maps.terrain import Edge, Terrain, beyond, inner_edge, inside
from .rules import Rules, has_effects, treasures_needed
from .state import State, living_seats, real_treasures, standing_walls

Walls = frozenset[Edge]
Area = frozenset[Cell]

_PLENTY = 2  # Nobody takes more hits than this to kill.


def stalemate(state: State) -> Stalemate | None:
    """Say why nobody can win, or return None if someone may. Call it between turns."""
    rules, game_map = state.rules, state.map
    if type(rules).has_won is not Rules.has_won or has_effects(rules):
        return None  # A variant's own goal, or its effects, could be anything.
    needed = treasures_needed(rules, len(game_map.treasures))
    split = needed > 1 and sum(real_treasures(state, k) > 0 for k in living_seats(state)) > 1
    # Most turns end here. A hit needs a healthy player, so there always is one to fetch treasure.
    walls = game_map._walls | state.built if state.built else game_map._walls
    if not split and _is_fair(terrain_of(game_map), walls, game_map.exits):
        return None
    prospects = _Prospects(state, standing_walls(state))
    if any(prospects.supply(seat, "grenades") for seat in prospects.able):
        prospects = _Prospects(state, frozenset())
    if prospects.most_carried_out() >= needed or prospects.one_may_outlive_the_rest():
        return None
    return "treasure split" if split else "no way out"


class _Prospects:
    """The most that the living players could still do, if only these walls stood."""

    def __init__(self, state: State, walls: Walls) -> None:
        self.state, self.walls, self.terrain = state, walls, terrain_of(state.map)
        self.areas = {seat: self.reach(state.players[seat].cell) for seat in living_seats(state)}
        # Only a player who is healthy, or can be healed, uses weapons and takes treasure.
        self.able = [
            seat
            for seat, area in self.areas.items()
            if state.players[seat].health == "healthy" or not area.isdisjoint(state.map.hospitals)
        ]

    def reach(self, cell: Cell) -> Area:
        return _reach(self.terrain, self.walls, cell)

    def supply(self, seat: int, weapon: str) -> int:
        """Count a player's uses of a weapon. A supply that an arsenal refills is plenty."""
        state = self.state
        refills = getattr(state.rules, weapon) and self.areas[seat] & set(state.map.arsenals)
        return _PLENTY if refills else int(getattr(state.players[seat], weapon))

    def hits_on(self, victim: int) -> int:
        """Count the hits that all the rivals together could land on a player."""
        hits, target = 0, self.areas[victim]
        for seat in self.able:
            area = self.areas[seat]
            if seat != victim and area & target:
                hits += self.supply(seat, "knives")
            if seat != victim and _in_range(self.terrain.size, self.walls, area) & target:
                hits += self.supply(seat, "bullets")
        return hits

    def one_may_outlive_the_rest(self) -> bool:
        players, fatal = self.state.players, self.state.rules.hits_to_kill
        survivors = [
            seat
            for seat in self.areas
            if fatal is None
            or self.hits_on(seat) < (fatal if players[seat].health == "healthy" else 1)
        ]
        return len(players) > 1 and len(survivors) <= 1

    def most_carried_out(self) -> int:
        """Return the most treasures that any one player could bring to an exit."""
        # For each treasure: where it is, and who could be the first to hold it.
        treasures = [
            (cell, [seat for seat in self.able if self.washed_up(cell) in self.areas[seat]])
            for cell in self.state.treasures
        ]
        for seat, player in enumerate(self.state.players):
            treasures += [(player.cell, [seat])] * real_treasures(self.state, seat)
        doors = {cell for cell, _ in self.state.map.exits}
        holders = [self.heirs(first) for cell, first in treasures if self.reach(cell) & doors]
        leavers = [seat for seat, area in self.areas.items() if area & doors]
        return max((sum(seat in each for each in holders) for seat in leavers), default=0)

    def washed_up(self, cell: Cell) -> Cell:
        """Return the cell where a treasure that lies here can be taken."""
        while cell in self.terrain.drift:
            cell = self.terrain.drift[cell]
        return cell

    def heirs(self, first: list[int]) -> list[int]:
        """List who could come to hold a treasure, which changes hands only by a hit."""
        holders = list(first)
        for holder in holders:
            near = [s for s in self.able if s not in holders and self.areas[s] & self.areas[holder]]
            if near and self.hits_on(holder):
                holders += near
        return holders


@lru_cache(maxsize=16)
def _is_fair(terrain: Terrain, walls: Walls, exits: tuple[Edge, ...]) -> bool:
    """Can an exit, and every cell where treasure can be taken, be reached from every cell?"""
    area = _reach(terrain, walls, terrain.resting[0])
    return terrain.is_connected(walls) and any(cell in area for cell, _ in exits)


@lru_cache(maxsize=256)
def _reach(terrain: Terrain, walls: Walls, cell: Cell) -> Area:
    return frozenset(terrain.reach(cell, walls))


@lru_cache(maxsize=16)
def _in_range(size: int, walls: Walls, area: Area) -> Area:
    """Return the cells that a bullet can reach from anywhere in an area."""
    cells = set()
    for direction in STEPS:
        for cell in area:
            while (
                inside(beyond(cell, direction), size) and inner_edge(cell, direction) not in walls
            ):
                cell = beyond(cell, direction)
                cells.add(cell)
    return frozenset(cells)
