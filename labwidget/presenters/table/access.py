"""Who may ask for what at a table, and whose consent they need."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

from ...core.errors import LabError
from ..protocol import Needs
from ..responder import Guest, Seats
from .protocol import ForSeat
from .seating import SeatedGame

Wish = Literal["undo", "give up"]


class Company(Protocol):
    """The room in which a game is shared with other devices."""

    def changed(self) -> None: ...

    def ask(self, wish: Wish, asker: Guest | None, grant: Callable[[], object]) -> None:
        """Call `grant` once the other people agree."""


def check(seated: SeatedGame[Any], needs: Needs, intent: ForSeat, seats: Seats) -> None:
    """Refuse a message whose sender does not hold the seats that it needs."""
    if isinstance(seats, Guest):
        if needs == "all":
            raise LabError("Only the host may do that.")
        if needs == "consent" and seats.seat is None:
            raise LabError("Only a player may ask for that.")
        if needs == "end" and not (seated.game.state.over or seats.master):
            raise LabError("That is secret until the game is over.")
    elif needs in ("all", "consent", "end") and any(
        k not in seats for k in range(len(seated.seats))
    ):
        raise LabError("Only a device that holds every seat may do that.")
    if needs == "mover" and seated.game.state.to_play not in seats:
        raise seated.not_your_turn()
    if needs == "seat" and seated.as_seat(intent["seat"]) not in seats:
        raise LabError("That seat is someone else's.")
