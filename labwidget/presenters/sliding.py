"""The sliding game's presenter: its intents, its private cards, and what a cell has marked."""

from collections.abc import Sequence
from functools import partial

from .. import sliding
from ..core.arguments import as_int
from ..core.cells import as_cell
from ..core.errors import LabError
from ..pictures.sliding import position_svg
from ..sliding import bots
from ..sliding.board import Place
from . import sliding_scene, sliding_setup
from .base import Presenter
from .faults import Fault, fault_from
from .marks import marks_for
from .responder import Json
from .seating import Bot, Seat


class SlidingPresenter(Presenter[sliding.Game]):
    GAME = sliding.Game
    LEVELS = bots.LEVELS

    def __init__(self, game: sliding.Game, seats: Sequence[Seat]) -> None:
        super().__init__(game, seats)
        self._motion: Json | None = None
        self._shown = game, game._cursor, game._step

    def scene(self) -> Json:
        with self.game._lock:
            view = self.game.view(None)
            offer = self._offer()
            held_up = self._held_up("Undo, or open Variants.")
            return {
                **sliding_scene.frame(view, self.seats, self.names),
                **self._table_scene(),
                "status": sliding_scene.status(view, self.seats, self.names, held_up),
                "rules": sliding_setup.rules_form(view.rules, self.names),
                "offer": offer,
                "motion": self._motion,
                "marks": self.marks,
            }

    @property
    def size(self) -> int:
        return self.game.state.board.size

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

    def _marks_for(self, what: object) -> Json | None:
        place = partial(_place, self.game.state.board)
        return marks_for(what, place, self.size, "cells, a path, a treasure")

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


def _place(board: sliding.Board, thing: object) -> Place:
    if not isinstance(thing, str):
        return as_cell(thing, board.size)
    return "spare" if thing == "spare" else board.find(thing)
