"""The presenter of the master's view, which follows a game's presenter and may see the map."""

from contextlib import AbstractContextManager
from typing import Any

from ...pictures.paper import hidden_svg
from ..protocol import Needs
from ..responder import Responder, Seats
from ..table.seating import third_person_names
from . import scenes
from .presenter import PaperPresenter
from .protocol import MasterMessages, MasterScene


class MasterPresenter(Responder):
    """Its scene is a part of the game's public scene. The map goes only in replies."""

    MESSAGES = MasterMessages

    def __init__(self, followed: PaperPresenter) -> None:
        super().__init__()
        self._followed = followed
        self.on(MasterMessages.select, lambda intent: followed.select(intent["cell"]))
        self.on(MasterMessages.truth, lambda intent: followed.reveal(intent, self._names))

    def scene(self) -> MasterScene:
        followed = self._followed
        with followed.record.lock:
            scene = followed.scene()
            status = scenes.status(followed.game.view(None), followed.seats, self._names, None)
        return {
            "revision": scene["revision"],
            "timeline": scene["timeline"],
            "game": scene["game"],
            "markings": scene["markings"],
            "master": scene["master"],
            "status": {**scene["status"], "title": status["title"]},
            "over": scene["over"],
            "toPlay": scene["toPlay"],
        }

    @property
    def _names(self) -> list[str]:
        """The master is not a player, so no player is called "You" here."""
        return third_person_names(self._followed.seats, self._followed.seated.labels)

    def picture(self) -> str:
        return hidden_svg(self._followed.size, "The master's view. Run the cell to see it.")

    def answering(self) -> AbstractContextManager[object]:
        return self._followed.answering()

    def check_seats(self, needs: Needs, intent: Any, seats: Seats) -> None:
        self._followed.check_seats(needs, intent, seats)
