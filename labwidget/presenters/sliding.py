"""The sliding game's presenter: its intents, its private cards, and what a cell has marked."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise
from typing import Any

from .. import sliding
from ..core.arguments import as_int, is_list, shown, whole_number
from ..core.cells import Cell, are_neighbors, as_cell
from ..core.errors import LabError
from ..pictures.sliding import position_svg
from ..sliding import bots
from ..sliding.board import Place
from . import sliding_scene, sliding_setup
from .base import Json, Presenter
from .faults import Fault, fault_from
from .seating import Bot, Seat


class SlidingPresenter(Presenter[sliding.Game]):
    GAME = sliding.Game
    LEVELS = bots.LEVELS

    def __init__(self, game: sliding.Game, seats: Sequence[Seat]) -> None:
        super().__init__(game, seats)
        self.selected: Cell | None = None
        self._marks: Json | None = None
        self._motion: Json | None = None
        self._shown = game, game._cursor, game._step

    def scene(self) -> Json:
        with self.game._lock:
            view = self.game.view(None)
            offer = self._offer()
            return {
                **sliding_scene.frame(view, self.seats, self.names),
                **self._table_scene(),
                "status": sliding_scene.status(view, self.seats, self.names, self._held_up()),
                "rules": sliding_setup.rules_form(view.rules, self.names),
                "offer": offer,
                "motion": self._motion,
                "marks": self._marks,
            }

    def _held_up(self) -> str | None:
        """Why the game is not going on by itself, if it is not."""
        if self.fault:
            ways = "Undo, or open Variants." if self.fault.seat is None else "Choose how to go on."
            return f"Stopped. {ways}"
        return "Paused. Press Resume to go on." if self.paused and self._bot_to_play else None

    def picture(self) -> str:
        return position_svg(self.game.view(None), "A picture of the game. Run the cell to play.")

    def _offer(self) -> Json | None:
        """What a person may do now. This runs a variant's hooks, which may raise."""
        state = self.game.state
        # On a bot's turn it only serves to tell a variant's fault from the bot's.
        if state.over or (self._bot_to_play and not (self.fault and state.rules._restricts)):
            return None
        variant = type(state.rules).__name__
        try:
            offer = sliding_scene.offer(self.game.view(state.to_play))
        except Exception as error:
            self.fault = fault_from(error, f"The variant {variant} hit an error")
            return None
        if offer is None:
            self.fault = Fault(
                f"The variant {variant} allows no push here", "Undo, or swap it under Variants."
            )
        return None if self._bot_to_play else offer

    def _bot(self, level: str) -> Bot:
        return sliding.bot(level)

    def _labels(self) -> list[str]:
        return [color.title() for color in self.game.state.colors]

    def _note(self) -> None:
        game, cursor, before = self._shown
        step = self.game._step
        self._shown = self.game, self.game._cursor, step
        # The end of a turn replaces its first half, so the cursor stays where it was.
        onward = game is self.game and game._cursor == cursor + (not before.state._mid_turn)
        self._motion = sliding_scene.motion(before, step) if onward else None
        if game is not self.game:
            self._marks = self.selected = None

    def highlight(self, what: Any) -> None:
        """Mark cells. A list in which each is next to the last is drawn as a path."""
        board = self.game.state.board
        if isinstance(what, str) or (is_list(what) and _looks_like_cell(what := tuple(what))):
            what = [what]
        if what is not None and not isinstance(what, Iterable):
            raise LabError(f"highlight takes cells, a path, a treasure or None, not {shown(what)}.")
        places = [_place(board, x) for x in what or ()]
        cells = [place for place in places if place != "spare"]
        path = not isinstance(what, Set) and all(are_neighbors(*pair) for pair in pairwise(cells))
        with self.game._lock:
            self._marks = (
                {
                    "cells": sorted(set(cells)),
                    "path": cells if path and 1 < len(cells) <= board.size**2 else None,
                    "spare": "spare" in places,
                }
                if places
                else None
            )
            self.on_change()

    def select(self, cell: object) -> None:
        self.selected = None if cell is None else as_cell(cell, self.game.state.board.size)
        with self._by(person=False):
            self.on_change()

    def _do_push(self, message: Json) -> None:
        with self._persons_turn():
            self.game.push(sliding.Push(*(message.get(k) for k in ("side", "index", "tile"))))  # type: ignore[arg-type]

    def _do_move(self, message: Json) -> None:
        if "to" not in message:
            raise LabError('A move needs "to": a cell, or null to stay.')
        to = message["to"]
        with self._persons_turn():
            self.game.move(None if to is None else as_cell(to, self.game.state.board.size))

    def _do_rules(self, message: Json) -> None:
        with self._resuming(paused=self.paused):
            self.game.rules = sliding_setup.changed_rules(self.game.rules, message.get("options"))

    def _do_new(self, message: Json) -> None:
        self.resume(*sliding_setup.game_from_form(message.get("form"), self.game, self.seats))

    def _do_again(self, message: Json) -> None:
        self.resume(sliding_setup.dealt_again(self.game), self.seats)

    def _on_setup(self, message: Json) -> Json:
        return {**sliding_setup.dialog(self.game, self.seats), "last": self._last is not None}

    def _on_cards(self, message: Json) -> Json:
        seat = as_int(message.get("seat"), "seat", 0, len(self.seats) - 1)
        if not self.seats[seat].human:
            raise LabError("A bot's cards are not shown.")
        return {"targets": self.game.view(seat).targets[seat]}

    def _on_frame(self, message: Json) -> Json:
        """An earlier or later position, for one view's replay slider. The game does not move."""
        at = self._step_number(message)
        steps = self.game._steps
        before, step = steps[max(at - 1, 0)], steps[at]
        view = self.game._view_of(step, None)
        return {
            "frame": sliding_scene.frame(view, self.seats, self.names),
            "motion": sliding_scene.motion(before, step),
        }

    def _on_select(self, message: Json) -> None:
        self.select(as_cell(message.get("cell"), self.game.state.board.size))

    def _on_unmark(self, message: Json) -> None:
        self.highlight(None)


def _place(board: sliding.Board, thing: object) -> Place:
    if not isinstance(thing, str):
        return as_cell(thing, board.size)
    return "spare" if thing == "spare" else board.find(thing)


def _looks_like_cell(items: tuple[object, ...]) -> bool:
    return len(items) == 2 and all(whole_number(item) is not None for item in items)
