"""A game that a notebook shares with other devices: its links, and a widget that shows them."""

import os
import sys
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from .. import catalog
from ..core.arguments import as_int
from ..core.errors import LabError
from ..core.extras import imported
from ..core.wording import plural
from ..hosting.address import Address
from ..hosting.keys import MASTER, WATCH
from ..presenters.table.presenter import Presenter
from .shell import SceneWidget

if TYPE_CHECKING:
    from ..hosting.sharing import SharedGame


class RoomWidget(SceneWidget):
    """The links go to a view only when it asks, so a saved notebook holds none."""

    _BUNDLE = catalog.ROOM

    def __repr__(self) -> str:
        return "<The links to a shared game>"


class Room:
    """What `share` returns. Whoever has a seat's link plays that seat."""

    def __init__(self, presenter: Presenter[Any], address: Address, port: int, theme: str) -> None:
        from ..hosting.sharing import SharedGame

        self._presenter, self._address = presenter, address
        self._shared: SharedGame | None = SharedGame(presenter, address, port)
        with self._shared.room.answering():
            self._widget = RoomWidget(self._shared.room, theme=theme)
        _rooms[self] = self._shared.server.port

    def _show(self) -> None:
        print(f"The game is shared. {self._open().server.reach}")
        for room, port in _rooms.items():
            if room is not self and room._open().room.devices:
                print(f"An earlier game still has guests. To end it, use share(port={port}).")
        if getattr(get_ipython(), "kernel", None):
            display(self._widget)  # type: ignore[no-untyped-call]
        else:
            lines = {f"Seat {seat}": link for seat, link in self.links.items()}
            lines |= {"Master": self.master_link or "", "Spectators": self.watch_link}
            print(*(f"{who}: {link}" for who, link in lines.items() if link), sep="\n")

    def _links(self) -> dict[str, str]:
        room = self._open().room
        with room.answering():
            room.settle()
            return {role: room.link(role) for role in room.keys.tokens}

    def _open(self) -> "SharedGame":
        if not self._shared:
            raise LabError("This room is closed. Call share() again.")
        return self._shared

    @property
    def links(self) -> dict[int, str]:
        """The address for each person's seat."""
        return dict(
            sorted((int(role), link) for role, link in self._links().items() if role.isdigit())
        )

    @property
    def watch_link(self) -> str:
        """The address for spectators. It shows no secret, so it suits a projector."""
        return self._links()[WATCH]

    @property
    def master_link(self) -> str | None:
        """The address of the master's view, if a person is master of a paper game."""
        return self._links().get(MASTER)

    def new_link(self, seat: int) -> str:
        """Take a seat from its guest or its bot, and return a new address for it."""
        room, seat = self._open().room, as_int(seat, "seat", 0, len(self._presenter.seats) - 1)
        with room.answering():
            room.give({"role": str(seat), "to": "device"})
        return self.links[seat]

    def close(self) -> None:
        """Stop sharing. The game goes on in the notebook."""
        if shared := self._shared:
            self._shared = None
            del _rooms[self]
            shared.close()
            self._widget.close()

    def __repr__(self) -> str:
        if not self._shared:
            return "<Room, closed>"
        guests = plural(len(self._shared.room.devices), "guest")
        return f"<Room at {self._shared.server.link}, {guests}>"


_rooms: dict[Room, int] = {}  # the port of each that is open


def room_for(presenter: Presenter[Any], address: Address, port: int, theme: str) -> Room:
    """Show a game's room. A new room ends the game's earlier one, and any that has its port."""
    _refuse_where_unreachable()
    for module in ("websockets.asyncio", "segno"):
        imported(module, "share a game", extra="host")
    port, same = as_int(port, "port", 0, 65535), None
    for room, used in list(_rooms.items()):
        if room._presenter is presenter and room._address == address and port in (0, used):
            same = room
        elif room._presenter is presenter or port == used:
            room.close()
    room = same or Room(presenter, address, port, theme)
    room._show()
    return room


def _refuse_where_unreachable() -> None:
    way_out = "Run the notebook on your own computer, or run `labwidget host` there."
    if sys.platform == "emscripten":
        raise LabError(
            f"Here Python runs in your browser, which no other device can call. {way_out}"
        )
    if "google.colab" in sys.modules or "COLAB_RELEASE_TAG" in os.environ:
        raise LabError(f"Colab runs on a machine of Google's, which guests cannot reach. {way_out}")
