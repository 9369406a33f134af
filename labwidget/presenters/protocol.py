"""How a presenter's messages are declared, and the shapes that all presenters share.

Each presenter has a `protocol.py`, which declares its scene, and the intent and reply of each
message. `scripts/typescript.py` turns those modules into TypeScript, so mypy and tsc check the two
ends against the same declaration. On the wire, tuples and sequences are both JSON arrays.
"""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypedDict, TypeVar

Intent = TypeVar("Intent")
Answer = TypeVar("Answer")

# What a message's sender must hold: nothing, the seat to play, the intent's `seat`, or all seats,
# which no guest does. For two more, a guest needs less than all: any seat and the others'
# "consent", or only the game's "end".
Needs = Literal["nothing", "mover", "seat", "all", "consent", "end"]


@dataclass
class Message(Generic[Intent, Answer]):
    """One kind of message. Its name is that of the class attribute which holds it."""

    intent: type[Intent]
    answer: type[Answer]
    needs: Needs = "all"

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


class Command(Message[Intent, Answer]):
    """A message that changes the game. It is dropped unless made on the current revision."""


class Request(Message[Intent, Answer]):
    """A message that is safe to answer twice, so it needs no revision."""


class Subscription(Request[Intent, Answer]):
    """A request for private content that a view draws.

    It is answered again whenever a cell changes the game, because a view cannot ask meanwhile: the
    kernel reads no message until the cell ends.
    """


def messages_of(declared: type) -> dict[str, Message[Any, Any]]:
    """The messages that a class declares or inherits, by name."""
    members = {name: each for base in declared.__mro__[::-1] for name, each in vars(base).items()}
    return {name: each for name, each in members.items() if isinstance(each, Message)}


class Empty(TypedDict):
    pass


class Envelope(TypedDict):
    """The keys that every message has. A view also sends the `revision` of its scene."""

    type: str
    view: str
    id: int


class Refusal(TypedDict, total=False):
    """Sent in place of an answer."""

    error: str
    illegal: bool  # the error is about a move that the rules forbid, not a bug
    stale: bool  # the action was made on an earlier revision


class Reply(Refusal):
    """What every reply has beside its answer."""

    view: str
    id: int
    revision: int


class Repeat(Reply):
    """A subscription's answer that nobody asked for. It comes just before the scene it is for."""

    repeats: str  # the intent, as JSON


class AnyScene(TypedDict):
    revision: int


class Text(TypedDict):
    text: str


class Upload(TypedDict):
    name: str
    data: str  # base64
