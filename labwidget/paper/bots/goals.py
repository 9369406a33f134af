"""What a bot wants on one guessed map: to heal, to leave, to fetch, to rearm or to fight."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..notepad.bit_layers import ARSENAL, EMPTY, HOSPITAL, RIVER_END, SEARCHED, SEARCHED_BY_OWNER
from ..rules import treasures_needed
from ..state import Status, View
from .guessed_map import GuessedMap

# Why a bot chose an action. A hint puts each of these into words.
Reason = Literal[
    "find treasure", "treasure", "find exit", "exit", "find hospital", "hospital",
    "find arsenal", "arsenal", "ambush", "hunt", "jump", "fire", "explore", "wait", "end",
]  # fmt: skip

# What reaching each kind of goal is worth, in turns.
_LYING_TREASURE = 4.0
_SHOT_AT_A_CARRIER = 3.0
_DEADLY_SHOT = 2.0
_ANY_SHOT = 0.5
_WEAPONS = 1.0


class Style(NamedTuple):
    """How well a bot plays."""

    guesses: int
    reads_tracks: bool  # skips the cells that rivals have searched
    hunts: bool
    sure_shot: float  # the least chance of a hit for which it fires


class Aim(NamedTuple):
    """The cost of a goal in turns, minus what reaching it is worth, and the reason to go there."""

    cost: float
    why: Reason


@dataclass
class Goals:
    """What a bot wants to reach or explore on one guessed map."""

    fresh: int = 0  # a layer of the cells that are worth exploring
    looking_for: Reason = "explore"
    ends: dict[int, Aim] = field(default_factory=dict)  # cells to end on
    seeks_exit: bool = False
    leaves: bool = False

    def add(self, cells: list[int], aim: Aim) -> None:
        for cell in cells:
            self.ends[cell] = min(aim, self.ends.get(cell, aim))

    def visit(self, guessed: GuessedMap, layer: int, aim: Aim, search: Reason) -> None:
        """Aim for a kind of cell if one is known. Otherwise explore for one."""
        self.add(guessed.cells(guessed.layers[layer]), aim)
        if not guessed.layers[layer]:
            self.fresh, self.looking_for = self.fresh | guessed.unknown, search


def is_deadly(view: View, rival: Status) -> bool:
    hits = view.rules.hits_to_kill
    return hits == 1 or (hits == 2 and rival.health == "wounded")


def goals_on(guessed: GuessedMap, view: View, style: Style, prey: list[int]) -> Goals:
    me, goals = view.players[view.to_play], Goals()
    if me.health == "wounded":
        if view.hospitals:
            goals.visit(guessed, HOSPITAL, Aim(0, "hospital"), "find hospital")
    else:
        goals.seeks_exit = not any(guessed.exits.values())
        goals.leaves = me.treasures >= treasures_needed(view.rules, view.treasures)
        if not goals.leaves:
            _fetch(goals, guessed, view, style)
            _fight(goals, guessed, view, style, prey)
    if not (goals.fresh or goals.ends or goals.seeks_exit or goals.leaves):
        _roam(goals, guessed)
    return goals


def _fetch(goals: Goals, guessed: GuessedMap, view: View, style: Style) -> None:
    tracks = guessed.tracks
    in_play = view.treasures + view.fake_treasures - view.fakes_found
    hidden = in_play - sum(player.treasures for player in view.players)
    for spot, time in reversed(tracks.sightings) if hidden else ():
        if tracks.ground(spot) == "river":
            # The treasure drifts to the river's end, within one turn for each cell of the river.
            there_by = time + 2 * view.rivers[-1]
            ends = guessed.cells(guessed.layers[RIVER_END])
            places = [end for end in ends if guessed.last_searched(end) < there_by]
            if len(ends) < len(view.rivers):
                goals.fresh |= guessed.unknown
        else:
            cell = guessed.cell_of(spot)
            places = [] if cell is None or guessed.last_searched(cell) > time else [cell]
        goals.add(places, Aim(-_LYING_TREASURE, "treasure"))
        hidden -= bool(places)
    if hidden > 0:
        searched = guessed.layers[SEARCHED if style.reads_tracks else SEARCHED_BY_OWNER]
        goals.fresh |= (guessed.unknown | guessed.layers[EMPTY]) & ~searched
        if not (goals.fresh or goals.ends):
            _roam(goals, guessed)
    goals.looking_for = "find treasure"


def _fight(goals: Goals, guessed: GuessedMap, view: View, style: Style, rivals: list[int]) -> None:
    me = view.players[view.to_play]
    carried = any(view.players[seat].treasures for seat in rivals)
    if (
        rivals
        and view.arsenals
        and not me.bullets
        and (view.rules.bullets or (view.rules.knives and not me.knives))
    ):
        if carried:
            goals.visit(guessed, ARSENAL, Aim(-_WEAPONS, "arsenal"), "find arsenal")
        else:
            goals.add(guessed.cells(guessed.layers[ARSENAL]), Aim(-_WEAPONS, "arsenal"))
    if not (me.bullets or me.knives):
        return
    if carried:
        for cells in guessed.exits.values():
            goals.add(guessed.cells(cells), Aim(0, "ambush"))
    for seat in rivals if style.hunts else ():
        rival, cell = view.players[seat], guessed.cell_of(guessed.tracks.markers[seat])
        if cell is None:
            continue
        dies = is_deadly(view, rival)
        worth = _SHOT_AT_A_CARRIER if rival.treasures else _DEADLY_SHOT if dies else _ANY_SHOT
        for way in [*guessed.open] * bool(me.bullets) + [None] * bool(me.knives):
            for place, chance in guessed.line(cell, way).items():
                goals.add([place], Aim(4 * (1 - chance) - worth, "hunt"))


def _roam(goals: Goals, guessed: GuessedMap) -> None:
    """With nothing better to do, explore unknown cells and those searched longest ago."""
    goals.fresh, goals.looking_for = guessed.unknown, "explore"
    ages = sorted(
        guessed.cells(guessed.board & ~guessed.unknown & ~guessed.carrying),
        key=guessed.last_searched,
    )
    goals.add(ages[: len(ages) // 4 + 1], Aim(2, "explore"))
