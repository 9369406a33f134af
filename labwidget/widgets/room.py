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
        _refuse_where_unreachable()
        for module in ("websockets.asyncio", "segno"):
            imported(module, "share a game", extra="host")
        from ..hosting.sharing import SharedGame

        self._presenter = presenter
        self._shared: SharedGame | None = SharedGame(presenter, address, port)
        room, reach = self._shared.room, self._shared.server.reach
        with room.answering():
            self._widget = RoomWidget(room, theme=theme)
        print(f"The game is shared. {reach}")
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
            shared.close()
            self._widget.close()

    def __repr__(self) -> str:
        if not self._shared:
            return "<Room, closed>"
        guests = plural(len(self._shared.room.devices), "guest")
        return f"<Room at {self._shared.server.link}, {guests}>"


def _refuse_where_unreachable() -> None:
    way_out = "Run the notebook on your own computer, or run `labwidget host` there."
    if sys.platform == "emscripten":
        raise LabError(
            f"Here Python runs in your browser, which no other device can call. {way_out}"
        )
    if "google.colab" in sys.modules or "COLAB_RELEASE_TAG" in os.environ:
        raise LabError(f"Colab runs on a machine of Google's, which guests cannot reach. {way_out}")
