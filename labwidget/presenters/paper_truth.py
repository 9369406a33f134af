"""What really happened: told to the master at any time, and to everyone at the end."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..core.cells import Cell
from ..core.game import Step
from ..paper import Game, State, edits, master
from ..paper.actions import WEAPONS
from ..paper.terrain import beyond
from . import paper_scene
from .responder import Json
from .seating import Seat

# The cells that a marker passed through, and where a wormhole then put it, if one did.
Move = tuple[tuple[Cell, ...], Cell | None]


def truth(game: Game, at: int, seats: Sequence[Seat], names: Sequence[str]) -> Json:
    """The map, and all on it after step `at`."""
    steps = game._steps[: at + 1]
    state, view = steps[-1].state, game._view_of(steps[-1], None)
    # Each different move once, the latest last, so that the size has a bound in any game.
    moves: list[dict[Move, None]] = [{} for _ in seats]
    latest = None
    for before, step in pairwise(steps):
        if latest := _move(before, step):
            trail = moves[before.state.to_play]
            trail.pop(latest, None)
            trail[latest] = None
    return {
        "at": at,
        **paper_scene.frame(view, seats, names),
        "map": edits.parts(state.map) | {"treasures": state.treasures},
        "broken": sorted(state.broken),
        "starts": [player.cell for player in steps[0].state.players],
        "hoards": state.map.treasures,
        "cells": [player.cell for player in state.players],
        "trails": [list(trail) for trail in moves],
        "mover": steps[-1].seat,
        "move": latest,
        "shots": list(_shots(*steps[-2:])) if at and steps[-1].seat is not None else [],
    }


def _move(before: Step[State], step: Step[State]) -> Move | None:
    seat = before.state.to_play
    start, end = before.state.players[seat].cell, step.state.players[seat].cell
    for said in step.log[len(before.log) :]:
        if said.action and said.action.verb not in WEAPONS and said.kind != "unable":
            if start == end and not said.carried:
                return None
            way = said.action.direction
            walked = (start, beyond(start, way)) if way else (start,)
            if said.kind == "wormhole":
                return walked, end
            river = next((each for each in step.state.map.rivers if walked[-1] in each), None)
            afloat = river[river.index(walked[-1]) + 1 : river.index(end) + 1] if river else ()
            return walked + afloat, None
    return None


def _shots(before: Step[State], step: Step[State]) -> Iterator[Json]:
    """Where each bullet of a turn flew, found by playing the turn again."""
    state, heard = before.state, len(before.log)
    for action in step.turn:
        able = step.log[heard].kind != "unable"
        if able and action.verb == "shoot":
            start, end = state.players[state.to_play].cell, master.flight(state, action.direction)
            hit = step.log[heard].kind != "miss"
            yield {"from": start, "to": end, "way": action.direction, "hit": hit}
        state, said = (master.act if able else master.unable)(state, action)
        heard += len(said)
