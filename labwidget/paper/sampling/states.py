"""Draws maps until the players' calls, replayed on one, get the announcements in the log."""

from contextlib import suppress
from dataclasses import fields, replace

from ...core.cells import Cell
from ...core.chance import Chance, as_seed
from ...core.effects import with_starting_signs
from ...core.errors import LabError, LimitError
from .. import master
from ..actions import WEAPONS
from ..maps.map import Map
from ..rules import has_effects
from ..stalemate import stalemate
from ..state import Progress, State, View
from .completing import completed
from .placing import Placing
from .survey import Clash

_ATTEMPTS = 400  # at placing the pieces
_COMPLETIONS = 6  # of each placement


def sample(view: View, seed: int | None) -> State:
    for rules in (said.rules for said in view.log if said.rules):
        if has_effects(rules):
            raise LabError(
                f"{type(rules).__name__} has effects, which may do anything to the hidden map. "
                "So no map can be drawn to fit this game."
            )
    chance = Chance(as_seed(seed), "sample")
    placing = Placing(view, chance)
    for attempt in range(_ATTEMPTS):
        if placed := placing.attempt(patience=10 + attempt // 2):
            origins, survey = placed
            starts = [origins[seat] for seat in range(len(view.players))]
            for _ in range(_COMPLETIONS):
                with suppress(Clash):
                    return _replayed(view, completed(survey, view, chance), starts)
    raise LimitError(
        f"No map that fits this log was found in {_ATTEMPTS} attempts. Try another seed."
    )


def _replayed(view: View, game_map: Map, cells: list[Cell]) -> State:
    """Raises Clash unless the game goes on this map as the log has it."""
    log, count = view.log, len(cells)
    chosen = [view.start if seat == view.seat else None for seat in range(count)]
    state = master.opening(game_map, cells, chosen, log[0].rules or view.rules)
    state, _ = with_starting_signs(state, game_map.size)
    news, line = master.starts(state), 0
    while news == log[line : line + len(news)] and (line := line + len(news)) < len(log):
        said = log[line]
        action = said.action
        steps = action is not None and action.verb not in WEAPONS and said.kind != "unable"
        if state.called and (said.seat != state.to_play or (steps and state.stepped)):
            state, _ = master.end_turn(state)
        if action is None:
            swapped = replace(state, rules=said.rules or state.rules)
            state, news = with_starting_signs(swapped, game_map.size, state.rules)[0], (said,)
        else:
            state, news = (master.unable if said.kind == "unable" else master.act)(state, action)
    if state.called and state.to_play != view.to_play:
        state, _ = master.end_turn(state)
    if line < len(log) or (not view.called and stalemate(state)):
        raise Clash
    # Alone, a player's turns cannot be told apart in the log. Only these counts depend on that.
    public = [field.name for field in fields(Progress) if field.name != "players"]
    return replace(state, **{name: getattr(view, name) for name in public})
