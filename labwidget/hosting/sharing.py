"""Serves the one game that a notebook shares."""

from typing import Any

from ..core.errors import LabError
from ..presenters.table.presenter import Presenter
from .address import Address
from .protocol import Hello
from .room import Room
from .server import Admission, Server
from .worker import Worker


class SharedGame:
    """It has no code, so the only way in is a link."""

    makes_games = False

    def __init__(self, presenter: Presenter[Any], address: Address, port: int) -> None:
        self.server = Server(self, address, port)
        self.room = Room(presenter)
        self.room.address = self.server.link
        with self.room.answering():
            presenter.bots.paused = presenter.bots.paused and presenter.game.can_redo
            self.room.publish()
        self._worker = Worker(self.room)

    async def admit(self, hello: Hello, peer: str) -> Admission:
        token = hello.get("token", "")
        if not self.room.keys.roles_of(token):
            raise LabError("This link does not work any more. Ask for a new one.")
        return Admission(self._worker, token, by_code=False)

    def close(self) -> None:
        self.server.close("The game is no longer shared.")
        self._worker.stop()
        self.room.close()
