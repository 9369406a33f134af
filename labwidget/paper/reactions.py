"""Applies the effects that a variant returns after a step of the paper game.

Every effect that changes a player or a wall is announced, so that a notepad is never misled. No
announcement names a cell.
"""

from ..core import effects as shared
from ..core.effects import Effect, Effects
from ..core.values import replaced
from . import effects
from .announcements import Announcement
from .maps.terrain import flow_edges, inner_edge
from .resolution import Resolution, is_fatal, wormhole_number
from .state import State, living_seats, standing_walls


def react(
    state: State, events: tuple[Announcement, ...]
) -> tuple[State, tuple[Announcement, ...], Effects]:
    """Ask the variant about the step that led to these announcements, and apply its answer."""
    rules, seat = state.rules, state.to_play
    given = shared.ask(
        lambda: rules.after_step(state, seat, events),
        f"{type(rules).__name__}.after_step",
        effects.KINDS,
        state.map.size,
        len(state.players),
    )
    if not given:
        return state, (), ()
    resolution = Resolution(replaced(state, signs=shared.signed(state.signs, given)), None)
    for effect in given:
        _apply(resolution, effect)
    living = living_seats(resolution.state)
    if not living:
        resolution.end(Announcement(None, None, "nobody left", effect=True))
    resolution.judge([seat] if seat in living else living)
    return resolution.state, tuple(resolution.said), given


def _apply(resolution: Resolution, effect: Effect) -> None:
    """An effect that would change nothing, such as healing the healthy, is not announced."""
    state, say = resolution.state, resolution.say
    match effect:
        case shared.Announce(text, seat):
            resolution.said.append(Announcement(seat, None, "announced", text=text, effect=True))
        case effects.BuildWall() | effects.RemoveWall():
            _change_wall(resolution, effect)
        case _ if getattr(effect, "seat", state.to_play) not in living_seats(state):
            pass
        case shared.MovePawn(seat, cell):
            resolution.change(seat, cell=cell)
            ground, number = state.map.kind_at(cell), wormhole_number(state, cell)
            say("sent", about=seat, carried=True, ground=ground, wormhole=number)
        case shared.PlayAgain():
            resolution.state = replaced(state, again=True)
            say("again")
        case shared.MissTurn(seat):
            resolution.state = replaced(state, missing=tuple(sorted((*state.missing, seat))))
            say("misses", about=seat)
        case effects.Wound(seat) if seat not in state.wounded_now:
            say("killed" if is_fatal(state, seat) else "wounded", about=seat)
            resolution.wound(seat)
        case effects.Heal(seat) if state.players[seat].health == "wounded":
            resolution.change(seat, health="healthy")
            say("healed", about=seat)
        case effects.GiveWeapon(seat, weapon, count) if count:
            resolution.change(seat, **{weapon: getattr(state.players[seat], weapon) + count})
            say("weapons given", about=seat, text=weapon, count=count)
        case effects.TakeWeapon(seat, weapon, count):
            if taken := min(count, had := getattr(state.players[seat], weapon)):
                resolution.change(seat, **{weapon: had - taken})
                say("weapons taken", about=seat, text=weapon, count=taken)


def _change_wall(resolution: Resolution, effect: effects.BuildWall | effects.RemoveWall) -> None:
    state, edge = resolution.state, inner_edge(effect.cell, effect.direction)
    builds = isinstance(effect, effects.BuildWall)
    flows = any(edge in flow_edges(river) for river in state.map.rivers)
    if flows or builds == (edge in standing_walls(state)):
        return
    if builds:
        built = (state.built | {edge}) - state.map._walls
        resolution.state = replaced(state, built=built, broken=state.broken - {edge})
    else:
        resolution.state = replaced(state, broken=state.broken | {edge})
    said = Announcement(None, None, "wall built" if builds else "wall removed", effect=True)
    resolution.said.append(said)
