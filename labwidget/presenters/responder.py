"""The base of every presenter: a public scene, and a private reply to each message.

A reply is addressed to the view that asked. It is the only way that private content leaves Python.
"""

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, ClassVar

from ..core import json_text
from ..core.arguments import whole_number
from ..core.errors import IllegalMove, LabError
from ..core.wording import short_repr
from .faults import fault_from
from .protocol import (
    Answer,
    AnyScene,
    Command,
    Envelope,
    Intent,
    Message,
    Needs,
    Refusal,
    Repeat,
    Reply,
    Subscription,
)
from .validation import part_of

# The seats that a message's sender holds. A notebook and the front page hold every one.
Seats = Container[int]
ALL_SEATS: Seats = range(sys.maxsize)

FAILED = "Something went wrong on the host."

_VIEW_LENGTH = 64
_SUBSCRIPTIONS = 16  # only the latest are kept, since a view that is closed does not say so


@dataclass(frozen=True)
class Guest:
    """A sender on another device. It holds one seat, or is the master, or only watches."""

    seat: int | None = None
    master: bool = False

    def __contains__(self, seat: object) -> bool:
        return seat == self.seat


class Responder(ABC):
    """Answers the messages in `MESSAGES`, and calls `on_change` whenever the scene changes.

    It calls `on_stale` before it answers a view whose scene is out of date, in case one was lost.
    """

    MESSAGES: ClassVar[type]

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_stale: Callable[[], None] = lambda: None
        self.revision = 0
        self.guest: Guest | None = None  # whom the scene or the reply in hand is for
        self.handlers: dict[str, tuple[Message[Any, Any], Callable[[Any], Any]]] = {}
        self._subscriptions: dict[tuple[str, str], tuple[dict[str, Any], Seats]] = {}

    @abstractmethod
    def scene(self) -> AnyScene:
        """Return what to draw. A scene holds only what a spectator may see."""

    @abstractmethod
    def picture(self) -> str:
        """Return a static SVG of what a spectator sees."""

    @abstractmethod
    def answering(self) -> AbstractContextManager[object]:
        """Return the context, such as a lock, in which a message is answered."""

    @contextmanager
    def addressing(self, seats: Seats) -> Iterator[None]:
        """Use this inside `answering`."""
        before, self.guest = self.guest, seats if isinstance(seats, Guest) else None
        try:
            yield
        finally:
            self.guest = before

    def scene_for(self, guest: Guest) -> AnyScene:
        with self.answering(), self.addressing(guest):
            return self.scene()

    def close(self) -> None:  # noqa: B027
        """Stop watching the game, if there is one."""

    def on(self, message: Message[Intent, Answer], handler: Callable[[Intent], Answer]) -> None:
        """Declare the function that answers a message."""
        self.handlers[message.name] = message, handler

    def handle_text(self, text: object, seats: Seats) -> tuple[str | None, list[bytes]]:
        """Answer a message in JSON text. Return the reply's text and its binary buffers.

        Messages travel as text because JupyterLite loses the nulls in an object.
        """
        try:
            message = json_text.parse(text, "", "a message") if isinstance(text, str) else None
        except LabError:
            return None, []
        reply = self.handle(message, seats)
        return (None, []) if reply is None else _encoded(reply)

    def repeats(self, revision: int) -> list[tuple[str, list[bytes]]]:
        """Answer each subscription again, for the scene with this revision. Skip any that fails."""
        replies = []
        with self.answering():
            for (view, name), (intent, seats) in self._subscriptions.items():
                declared, handler = self.handlers[name]
                with suppress(Exception):
                    self.check_seats(declared.needs, intent, seats)
                    asked = json.dumps({"type": name, **intent})
                    repeat = Repeat(view=view, id=0, revision=revision, repeats=asked)
                    replies.append(_encoded({**handler(intent), **repeat}))
        return replies

    def handle(self, message: object, seats: Seats) -> dict[str, Any] | None:
        """Answer a message whose sender holds `seats`. Return None if it lacks a view or an id."""
        if not isinstance(message, dict):
            return None
        view, number = message.get("view"), whole_number(message.get("id"))
        if not isinstance(view, str) or len(view) > _VIEW_LENGTH or number is None:
            return None
        with self.answering(), self.addressing(seats):
            try:
                answer = self._dispatch(message, seats) or {}
            except (Exception, SystemExit) as error:
                answer = self.refusal(error)
            return {**answer, **Reply(view=view, id=number, revision=self.revision)}

    def refusal(self, error: BaseException) -> Refusal:
        """Any error but a LabError is a variant's or an observer's. No guest gets its traceback."""
        if isinstance(error, LabError):
            return Refusal(error=str(error), illegal=isinstance(error, IllegalMove))
        return Refusal(error=FAILED if self.guest else fault_from(error, "").detail)

    def check_seats(self, needs: Needs, intent: Any, seats: Seats) -> None:  # noqa: B027
        """Raise unless the sender holds the seats that a message needs. Only games have seats."""

    def _dispatch(self, message: dict[str, Any], seats: Seats) -> Any:
        envelope, seen = part_of(message, Envelope), whole_number(message.get("revision"))
        name = envelope["type"]
        if seen is not None and seen < self.revision and not self.guest:
            self.on_stale()
        if name not in self.handlers:
            raise LabError(f"There is no message of type {short_repr(name)}.")
        declared, handler = self.handlers[name]
        if isinstance(declared, Command) and seen != self.revision:
            return Refusal(stale=True)
        intent = part_of(message, declared.intent)
        self.check_seats(declared.needs, intent, seats)
        if isinstance(declared, Subscription) and not self.guest:  # a guest can always ask
            key = envelope["view"], name
            others = [each for each in self._subscriptions.items() if each[0] != key]
            self._subscriptions = dict([*others, (key, (intent, seats))][-_SUBSCRIPTIONS:])
        return handler(intent)


def _encoded(reply: dict[str, Any]) -> tuple[str, list[bytes]]:
    buffers = reply.pop("buffers", [])
    return json.dumps(reply), buffers
