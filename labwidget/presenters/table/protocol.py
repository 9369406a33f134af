"""The messages, and the parts of a scene, that both games have."""

from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Literal, TypedDict

from ...core.cells import Cell
from ..protocol import AnyScene, Command, Empty, Request, Subscription, Text, Upload

# Who plays a seat: a person, a built-in bot of that level, or a user's own bot.
PlayerKind = Literal["human", "easy", "normal", "hard", "custom"]
RescueWay = Literal["retry", "stand-in", "replace"]


class SeatInfo(TypedDict):
    name: str
    kind: PlayerKind
    you: bool  # this seat is addressed in the second person


class StatusLine(TypedDict):
    """Whose turn it is, and what to do next."""

    title: str
    hint: str


class Timeline(TypedDict):
    at: int
    last: int
    undo: bool
    redo: bool


class Bots(TypedDict):
    seated: bool
    toPlay: bool
    paused: bool


class FaultNotice(TypedDict):
    headline: str
    bot: bool  # a bot failed, and not a variant


class Marks(TypedDict):
    """What `highlight` has marked."""

    cells: Sequence[Cell]
    path: Sequence[Cell] | None
    spare: bool


# The Variants form. `options.py` explains its keys.
OptionValue = bool | float | str | None | Sequence[bool]
Options = Mapping[str, OptionValue]

# "seats" is a tick for each seat, and "python" is any other value, typed as in Python.
ControlKind = Literal["tick", "seats", "choice", "number", "text", "python"]


class Control(TypedDict):
    key: str
    kind: ControlKind
    usual: OptionValue  # for a form that lacks the key
    title: str
    note: str
    label: str
    choices: Sequence[tuple[str | float | None, str]]
    low: float | None
    high: float | None
    empty: str | None  # the word for no number


class Controls(TypedDict):
    controls: Sequence[Control]


class ChangeRules(TypedDict):
    options: Options


class RulesForm(ChangeRules):
    summary: str
    variant: str | None  # the name of a class that was written in a cell


class GameScene(AnyScene):
    here: Sequence[int]  # the seats that people play on this device
    guest: bool  # this device has joined a game that runs elsewhere
    rules: RulesForm
    timeline: Timeline
    bots: Bots
    fault: FaultNotice | None
    printed: bool  # a user's bot printed something in its last turn
    uploadLimit: int


class AtCell(TypedDict):
    cell: Cell


class AtStep(TypedDict):
    at: int


class ForSeat(TypedDict):
    seat: int


class Pause(TypedDict):
    paused: bool


class Rescue(TypedDict):
    how: RescueWay


class FormChoices(Controls):
    """What both games' New game forms offer."""

    kinds: Sequence[tuple[str, str]]  # who can play a seat: a value and its label
    nameLength: int
    last: bool  # there is a replaced game to go back to


class AskDownload(TypedDict, total=False):
    warned: bool  # the person knows that the file holds the game's secrets


class SelectMessages:
    select = Request(AtCell, NoneType)


class GameMessages(SelectMessages):
    unmark = Request(Empty, NoneType)

    tick = Command(Empty, NoneType)  # play one turn of the bot that is due
    pause = Request(Pause, NoneType)
    rescue = Command(Rescue, NoneType)
    fault = Request(Empty, Text)
    printed = Subscription(Empty, Text)

    controls = Request(Empty, Controls)
    rules = Command(ChangeRules, NoneType)

    undo = Command(Empty, NoneType, "consent")
    redo = Command(Empty, NoneType)
    seek = Command(AtStep, NoneType)
    last = Command(Empty, NoneType)  # go back to the game that this one replaced
    start_guided = Command(Empty, NoneType)
    leave_guided = Command(Empty, NoneType)

    download = Request(AskDownload, Text, "end")
    upload = Command(Upload, NoneType)
