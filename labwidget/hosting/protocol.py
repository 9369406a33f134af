"""What a guest's page and the server say to each other, beside the game's own messages.

Each frame on the WebSocket is a word, a space and JSON. The page opens with `hello`, and gets
`welcome`. After that, `room` and `game` carry messages and their replies, and `room-scene` and
`game-scene` carry scenes. `ping` is sent back as it is.
"""

from collections.abc import Sequence
from types import NoneType
from typing import Literal, TypedDict

from ..presenters.protocol import AnyScene, Empty, Request
from ..presenters.table.protocol import ChangeRules, Controls, Options

GameName = Literal["sliding", "paper"]

# Who has a place: a guest, a bot, nobody yet, or whoever sits at the notebook.
Holder = Literal["guest", "bot", "free", "notebook"]

# The codes that close a connection. After the first, the page does not try again by itself.
REFUSED, BUSY = 4403, 4429


class Hello(TypedDict, total=False):
    """A link's token, or a game's code with any token that was given for it, or a game to make."""

    token: str
    code: str
    make: GameName


class Welcome(TypedDict):
    token: str
    code: str | None  # None if the guest came by a link


class Place(TypedDict):
    role: str  # a seat's number, or "master"
    name: str
    color: str
    holder: Holder
    connected: bool
    mine: bool
    toPlay: bool


class Question(TypedDict):
    """Someone has asked for something that needs the other people's consent."""

    number: int
    text: str
    mine: bool  # this device has yet to answer
    asked: bool  # this device asked, and may take it back


class Lobby(TypedDict):
    settings: Options
    basics: int  # how many of the controls come before those of the variants
    problem: str | None  # why the game cannot start yet
    joins: bool  # this device may take a place
    nameLength: int


class RoomScene(AnyScene):
    title: str
    code: str | None
    owner: bool
    places: Sequence[Place]
    spectators: int
    over: bool
    question: Question | None
    notice: str | None  # how the last question ended, if it was not granted
    lobby: Lobby | None
    bundle: str | None  # the widget that this device shows
    stage: str  # changes when that widget must start afresh
    links: int  # counts the changes to the invitations


class Invitation(TypedDict):
    role: str  # as a place's, or "watch", or "join"
    link: str
    qr: str  # the address of a picture


class Invitations(TypedDict):
    invitations: Sequence[Invitation]


class Vote(TypedDict):
    number: int
    agrees: bool


class Give(TypedDict):
    role: str
    to: Literal["bot", "device"]


class Sit(TypedDict):
    role: str | None  # None stands up
    name: str


class RoomMessages:
    invitations = Request(Empty, Invitations, "nothing")
    answer = Request(Vote, NoneType, "nothing")
    give = Request(Give, NoneType)

    # Only with `labwidget host`
    sit = Request(Sit, NoneType, "nothing")
    controls = Request(Empty, Controls)
    configure = Request(ChangeRules, NoneType)
    start = Request(Empty, NoneType)
    again = Request(Empty, NoneType)
