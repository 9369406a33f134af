"""Answers the messages about the players' notepads: their drawings, their ink, and hints."""

from collections import defaultdict
from collections.abc import Callable

from ...core.errors import IllegalMove, LabError
from ...paper import Game
from ...paper.rules import MOST_PLAYERS
from ..table.protocol import ForSeat
from ..table.seating import SeatedGame
from . import inking, notes
from .protocol import AskInk, Draw, Hint, InkAnswer, SavedNotepad, SetHelp, Strokes


class Notepads:
    """Serves whichever game `seated` returns."""

    def __init__(self, seated: Callable[[], SeatedGame[Game]], notify: Callable[[], None]) -> None:
        self._seated, self._notify = seated, notify
        self._inkers: dict[int, inking.Inker] = defaultdict(inking.Inker)
        self.counts = [0] * MOST_PLAYERS  # of the changes to each seat's notepad

    @property
    def strokes(self) -> int:
        """Count the changes that a device may see, so that it knows when to ask again."""
        guest = self._seated().guest
        return sum(count for seat, count in enumerate(self.counts) if not guest or seat in guest)

    @property
    def _game(self) -> Game:
        return self._seated().game

    def saved(self, intent: ForSeat) -> SavedNotepad:
        notepad = notes.notepad_of(self._game, self._person(intent))
        return {"notepad": notepad, "strokes": self.strokes}

    def draw(self, intent: Draw, game_number: int) -> Strokes:
        """A drawing that was made for an earlier game is dropped."""
        if intent["game"] == game_number:
            notes.write(self._game, self._person(intent), intent["pieces"])
            self._changed([intent["seat"]])
        return {"strokes": self.strokes}

    def set_help(self, intent: SetHelp) -> None:
        helps = notes.helps(self._game)
        self.set_helps(notes.with_seat(helps, self._person(intent), intent["help"]))

    def set_helps(self, helps: object) -> None:
        with self._seated().record.lock:
            before = notes.helps(self._game)
            notes.set_helps(self._game, helps)
            after = notes.helps(self._game)
            self._changed([seat for seat, level in enumerate(after) if level != before[seat]])

    def ink(self, intent: AskInk) -> InkAnswer:
        seat, followed = self._person(intent), self._seated().as_seat(intent["followed"])
        return {"ink": self._inkers[seat].ink(self._game, seat, followed)}

    def hint(self, intent: ForSeat) -> Hint:
        seat, state = self._person(intent), self._game.state
        if state.over or seat != state.to_play:
            raise IllegalMove("Hints are for your own turn.")
        return inking.hint(self._game.view(seat))

    def _person(self, intent: ForSeat) -> int:
        if not self._seated().seats[intent["seat"]].human:
            raise LabError("A bot keeps no notepad.")
        return intent["seat"]

    def _changed(self, seats: list[int]) -> None:
        for seat in seats:
            self.counts[seat] += 1
        self._notify()
