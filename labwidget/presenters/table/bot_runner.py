"""Plays the bots' turns, and keeps what a bot printed and how it failed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ...core.effects import VariantError
from ...core.errors import IllegalMove, LabError
from ...core.stdout_capture import StdoutCapture
from ..faults import Fault, fault_from
from .protocol import Bots, FaultNotice
from .seating import STAND_IN, Bot, SeatedGame


class BotRunner:
    """Runs the bots of whichever game `seated` returns.

    `built_in` makes the bot of a level. If `multi_call` is true, a user's bot may play its turn in
    several calls. If it is false, a user's bot is never asked for the second half of a turn: a
    stand-in plays that half.
    """

    def __init__(
        self,
        seated: Callable[[], SeatedGame[Any]],
        built_in: Callable[[str], Bot],
        on_fault: Callable[[], None],
        *,
        multi_call: bool,
    ) -> None:
        self._seated, self._built_in, self._on_fault = seated, built_in, on_fault
        self._multi_call = multi_call
        self._changes = 0
        self.paused = False
        self.fault: Fault | None = None
        self.printed = ""  # by a user's bot, in its last turn

    def game_changed(self, *, pause: bool) -> None:
        self._changes += 1
        self.fault = None
        self.paused |= pause

    @contextmanager
    def resuming(self, *, paused: bool = False) -> Iterator[None]:
        """Set `paused` along with a change to the game. Restore it if the game does not change."""
        before, changes, self.paused = self.paused, self._changes, paused
        try:
            yield
        finally:
            if changes == self._changes:
                self.paused = before

    def scene(self) -> Bots:
        seated = self._seated()
        any_bot = not all(seat.human for seat in seated.seats)
        return {"seated": any_bot, "toPlay": seated.bot_to_play, "paused": self.paused}

    def fault_notice(self) -> FaultNotice | None:
        fault = self.fault
        if not fault or self._seated().guest:  # a guest can do nothing about it
            return None
        return {"headline": fault.headline, "bot": fault.seat is not None}

    def stall_reason(self, variant_advice: str) -> str | None:
        """Say why the game waits for something other than a bot or a person here, if it does.

        `variant_advice` is for when a variant has failed.
        """
        seated = self._seated()
        if self.fault and seated.guest:
            return f"{self.fault.headline}. The host can put it right."
        if self.fault:
            advice = variant_advice if self.fault.seat is None else "Choose how to go on."
            return f"Stopped. {advice}"
        if not seated.bot_to_play:
            return None if seated.game.state.to_play in seated.here else "Wait for their move."
        if not self.paused:
            return None
        return "The host has paused the bots." if seated.guest else "Paused. Press Resume to go on."

    @property
    def due(self) -> bool:
        return self._seated().bot_to_play and not self.paused and not self.fault

    def tick(self) -> None:
        """Play one turn for the browser, if a bot is due."""
        if self.due:
            self.play_for_browser(stand_in=False)

    def play_for_browser(self, *, stand_in: bool) -> None:
        """Play a turn, and keep the bot's error and output for the widget: no cell is running."""
        try:
            self.play(stand_in=stand_in, capture=True)
        except (Exception, SystemExit):
            if not self.fault:
                raise  # The turn was played, so the error is an observer's.

    def play(self, *, stand_in: bool = False, capture: bool = False) -> None:
        """Play the current turn to its end. A stand-in plays for a person."""
        seated = self._seated()
        game, record, state = seated.game, seated.record, seated.game.state
        seat, name = seated.seats[state.to_play], seated.names[state.to_play]
        begun = record.mid_turn and callable(seat.player) and not self._multi_call
        player = STAND_IN if stand_in or seat.human or begun else seat.player
        bot = player if callable(player) else self._built_in(player)
        capture = capture and callable(player)
        while True:
            changes, view = self._changes, game.view(state.to_play)
            chosen = False
            try:
                turn = self._ask(bot, view, name) if capture else bot(view)
                chosen = True
                game.play(turn)
            except (Exception, SystemExit) as error:
                if changes == self._changes and not seat.human:
                    illegal = isinstance(error, IllegalMove)
                    what = "tried an illegal turn" if illegal else "hit an error"
                    self.fault = fault_from(error, f"{name} {what}", state.to_play)
                    if chosen and (
                        isinstance(error, VariantError) or not isinstance(error, LabError)
                    ):
                        variant = type(state.rules).__name__
                        self.fault = fault_from(error, f"The variant {variant} hit an error")
                    self._on_fault()
                raise
            # A bot that left its turn open, to hear a result, is asked again.
            same_turn = self._seated().game is game and game.state.turn_number == state.turn_number
            if not (same_turn and record.mid_turn):
                return

    def _ask(self, bot: Bot, view: object, name: str) -> object:
        with StdoutCapture() as capture:
            try:
                return bot(view)
            finally:
                self.printed = capture.text and f"{name} printed:\n{capture.text}"
