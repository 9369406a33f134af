"""The game master: pure functions that apply a legal action, giving a state and announcements."""

from collections.abc import Sequence

from ..core.cells import Cell
from ..core.values import replaced
from .actions import WEAPONS, Action
from .announcements import Announcement
from .maps.draft import terrain_of
from .maps.map import Map
from .resolution import Resolution, closed, wormhole_number
from .rules import Rules
from .stalemate import stalemate
from .state import Player, State, living_seats

Transition = tuple[State, tuple[Announcement, ...]]


def opening(
    game_map: Map, cells: Sequence[Cell], chosen: Sequence[Cell | None], rules: Rules
) -> State:
    """Return the state in which the players stand on their starts, each with a kit."""
    kit = {name: getattr(rules, name) for name in WEAPONS.values()}
    return State(
        rules=rules,
        players=tuple(Player(cell=cell, **kit) for cell in cells),
        map=game_map,
        treasures=game_map.treasures,
        fake_treasures=game_map.fake_treasures,
        fakes_carried=(0,) * len(cells),
        starts=tuple(chosen),
    )


def starts(state: State) -> tuple[Announcement, ...]:
    """Announce the kind of cell on which each player starts. The cell has no effect yet."""
    return tuple(
        Announcement(
            seat,
            None,
            "start",
            ground=state.map.kind_at(cell),
            wormhole=wormhole_number(state, cell),
            rules=state.rules,
        )
        for seat, cell in enumerate(player.cell for player in state.players)
    )


def act(state: State, action: Action) -> Transition:
    """Apply one action of the player to play. A win ends the turn at once."""
    resolution = Resolution(replaced(state, called=(*state.called, action)), action)
    if action.verb in WEAPONS:
        resolution.use_weapon(action)
    else:
        resolution.step(action)
    resolution.judge([state.to_play])
    return resolution.state, tuple(resolution.said)


def unable(state: State, action: Action) -> Transition:
    """Record an action that turned out to be impossible in mid-turn. It costs nothing."""
    said = Announcement(state.to_play, action, "unable")
    return replaced(state, called=(*state.called, action)), (said,)


def end_turn(state: State) -> Transition:
    """Let treasure drift, and pass the turn on. The player must have stepped or skipped."""
    drift, limit = terrain_of(state.map).drift, state.rules.turn_limit
    seat, rounds, missing = _next_to_play(state)
    drawn = limit is not None and rounds > state.round_number and rounds >= limit
    state = closed(
        state,
        treasures=tuple(sorted(map(drift.get, state.treasures, state.treasures))),
        fake_treasures=tuple(sorted(map(drift.get, state.fake_treasures, state.fake_treasures))),
        to_play=seat,
        round_number=rounds,
        missing=missing,
        over=drawn,
    )
    return state, (Announcement(None, None, "drawn"),) if drawn else ()


def _next_to_play(state: State) -> tuple[int, int, tuple[int, ...]]:
    """Return the next seat, the rounds that are then finished, and the turns still to be missed."""
    seat, rounds, missing = state.to_play, state.round_number, list(state.missing)
    living = living_seats(state)
    stays = state.again and seat in living
    while True:
        if not stays:
            later = [each for each in living if each > seat]
            seat, rounds = (later or living)[0], rounds + (not later)
        if seat not in missing:
            return seat, rounds, tuple(missing)
        missing.remove(seat)
        stays = False


def draw_if_stalemate(state: State) -> Transition:
    """Between turns, end the game if nobody can win it any more, and announce why."""
    if state.over or not (reason := stalemate(state)):
        return state, ()
    said = Announcement(None, None, reason), Announcement(None, None, "drawn")
    return replaced(state, over=True), said


def give_up(state: State) -> Transition:
    ended = replaced(closed(state, over=True, given_up=True), turn_number=state.turn_number)
    return ended, (Announcement(None, None, "given up"),)
