"""The hidden map and the true paths. The master sees them at any time, the players at the end."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import get_args

from ...core.cells import Cell, Direction
from ...core.effects import replaying
from ...core.record import GameStep, record_of
from ...paper import Game, Map, State, resolution, turns
from ...paper.actions import SKIP
from ...paper.maps.draft import DraftMap, terrain_of
from ...paper.maps.terrain import Ground, beyond
from ..table.protocol import Marks
from ..table.seating import Seat
from . import scenes
from .protocol import GameMap, Move, Shot, Truth

SeatMoves = list[tuple[int, Move]]


class Moves:
    """Caches the moves that each step made, so that dragging the replay slider stays quick."""

    def __init__(self) -> None:
        self._steps: list[GameStep[State]] = []
        self._moves: list[SeatMoves] = []

    def up_to(self, steps: Sequence[GameStep[State]]) -> list[SeatMoves]:
        """Return each step's moves. If a step is in the cache, so are those before it."""
        known = min(len(steps), len(self._steps))
        while known and steps[known - 1] is not self._steps[known - 1]:
            known -= 1
        if known < len(steps):
            fresh = pairwise(steps[max(known - 1, 0) :])
            self._moves[max(known - 1, 0) :] = [_moves(a, b) for a, b in fresh]
            self._steps = list(steps)
        return self._moves[: len(steps) - 1]


def truth(
    game: Game,
    at: int,
    seats: Sequence[Seat],
    names: Sequence[str],
    known: Moves,
    marks: Marks | None,
) -> Truth:
    """Return the map and everything on it after step `at`."""
    steps = record_of(game).steps[: at + 1]
    state, view = steps[-1].state, record_of(game).view_at(steps[-1], None)
    moves = known.up_to(steps)
    # Keep only the latest of each repeated move, so that a long game's reply stays small.
    different = list(dict.fromkeys(chain.from_iterable(reversed(moves))))[::-1]
    return {
        "at": at,
        **scenes.frame(view, seats, names),
        "map": {
            **map_data(state.map),
            "walls": sorted(state.built.union(state.map.walls)),
            "treasures": state.treasures,
            "fake_treasures": state.fake_treasures,
        },
        "signs": list(state.signs.items()),
        "broken": sorted(state.broken),
        "starts": [player.cell for player in steps[0].state.players],
        "hoards": state.map.treasures,
        "fakeHoards": state.map.fake_treasures,
        "cells": [player.cell for player in state.players],
        "trails": [[m for who, m in different if who == seat] for seat in range(len(seats))],
        "latest": moves[-1] if moves else [],
        "shots": list(_shots(*steps[-2:])) if at and steps[-1].seat is not None else [],
        "marks": marks,
    }


def map_data(draft: DraftMap) -> GameMap:
    return {
        "size": draft.size,
        "walls": draft.walls,
        "exits": draft.exits,
        "rivers": draft.rivers,
        "wormholes": draft.wormholes,
        "arsenals": draft.arsenals,
        "hospitals": draft.hospitals,
        "treasures": draft.treasures,
        "fake_treasures": draft.fake_treasures,
    }


def _moves(before: GameStep[State], step: GameStep[State]) -> SeatMoves:
    """Return the mover's step, if it led anywhere, and then each move by a variant's effect."""
    mover, cells = before.state.to_play, [player.cell for player in before.state.players]
    moves: SeatMoves = []
    for said in step.log[len(before.log) :]:
        if said.action and said.kind in get_args(Ground) and (said.carried or said.action != SKIP):
            moves.append(
                (mover, move := _walk(before.state.map, cells[mover], said.action.direction))
            )
            cells[mover] = move[1] or move[0][-1]
    for seat, (cell, player) in enumerate(zip(cells, step.state.players, strict=True)):
        if cell != player.cell:
            moves.append((seat, ((cell,), player.cell)))
    return moves


def _walk(game_map: Map, start: Cell, way: Direction | None) -> Move:
    walked = (start, beyond(start, way)) if way else (start,)
    end = terrain_of(game_map).landing(walked[-1])
    if game_map.kind_at(end) == "wormhole":
        return walked, end
    river = next((each for each in game_map.rivers if walked[-1] in each), None)
    afloat = river[river.index(walked[-1]) + 1 : river.index(end) + 1] if river else ()
    return walked + afloat, None


def _shots(before: GameStep[State], step: GameStep[State]) -> Iterator[Shot]:
    """Replay a turn to find where each of its bullets flew."""
    state, log = before.state, before.log
    for action in step.turn:
        with replaying(step.effects):
            played = turns.perform(state, log, [action], end=False)
        if action.verb == "shoot" and (kind := played.said[0].kind) != "unable":
            start, end = (
                state.players[state.to_play].cell,
                resolution.flight(state, action.direction),
            )
            yield {"start": start, "end": end, "way": action.direction, "hit": kind != "miss"}
        state, log = played.state, log.plus(played.said)
