"""The scenes and messages of the paper game, its master's view and its map editor."""

from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Literal, TypedDict

from ...core.cells import Cell, Direction
from ...paper.actions import Verb
from ...paper.announcements import AnnouncementKind
from ...paper.maps.terrain import Edge
from ...paper.state import Health
from ..protocol import AnyScene, Command, Empty, Request, Subscription, Text, Upload
from ..table.protocol import (
    FormChoices,
    ForSeat,
    GameMessages,
    GameScene,
    Marks,
    Options,
    SeatInfo,
    SelectMessages,
    StatusLine,
    Timeline,
)

# The signs of `pictures/paper_art.py` that a scene can name.
Sign = Literal[
    "empty", "river", "river end", "wormhole", "arsenal", "hospital", "treasure", "fake", "frame",
    "wall", "monolith", "exit", "shoot", "grenade", "knife", "wounded", "dead",
]  # fmt: skip

# How much the computer draws on a notepad.
Help = Literal["none", "track", "deduce"]


class PlayerInfo(SeatInfo):
    health: Health
    bullets: int
    grenades: int
    knives: int
    treasures: int


class LogLine(TypedDict):
    seat: int | None
    kind: AnnouncementKind
    text: str


class LogTail(TypedDict):
    log: Sequence[LogLine]  # the last lines
    logged: int  # how many there are in all


class Frame(LogTail):
    """A position as a spectator sees it."""

    players: Sequence[PlayerInfo]
    toPlay: int
    over: bool
    winner: int | None
    turn: int


class Heard(TypedDict):
    """What the master told someone of the latest turn that concerns them."""

    at: int  # the turn's place in the log
    word: str
    sign: Sign | None
    text: str
    carried: bool


class Answered(TypedDict):
    """One call of a turn, and the master's answer in a few words."""

    verb: Verb
    way: Direction | None
    word: str


# What the guided game points at: an arrow, the master's answer, or the marker on the notepad.
Pointed = Direction | Literal["heard", "marker"]


class Advice(TypedDict):
    """What the guided first game says now."""

    text: str
    progress: str | None
    target: Pointed | None
    then: Literal["read", "leave"] | None  # what its button does, if no step is asked for


class Offer(TypedDict):
    calls: Sequence[str]
    stepped: bool
    passes: bool  # another person plays before this one does again


class MasterScene(AnyScene):
    """The part of the game's scene that the master's view has too."""

    timeline: Timeline
    game: int  # counts the games shown
    markings: int  # counts the calls of `highlight`
    master: str | None
    status: StatusLine
    over: bool
    toPlay: int


class BegunMap(TypedDict):
    """What anyone may know of the map that is being drawn for the next game."""

    master: str
    size: int


class Scene(Frame, GameScene, MasterScene):
    strokes: int  # counts the changes to the notepads that this device may read
    size: int
    facts: Sequence[tuple[Sign, str]]
    tableMode: bool
    heard: Sequence[Heard | None]  # the latest for any seat, and then for each seat
    lastTurns: Sequence[Sequence[Answered]]  # for each seat
    fromBrowser: bool  # the latest change came from a press or a paced bot, and not from a cell
    advice: Advice | None
    midTurn: bool
    armed: bool  # the kit holds a weapon, or someone has got one otherwise
    offer: Offer | None
    begunMap: BegunMap | None


# The truth


class GameMap(TypedDict):
    size: int
    walls: Sequence[Edge]
    exits: Sequence[Edge]
    rivers: Sequence[Sequence[Cell]]
    wormholes: Sequence[Sequence[Cell]]
    arsenals: Sequence[Cell]
    hospitals: Sequence[Cell]
    treasures: Sequence[Cell]
    fake_treasures: Sequence[Cell]


# The cells that a marker passed through, and where a wormhole or a variant then put it.
Move = tuple[Sequence[Cell], Cell | None]


class Shot(TypedDict):
    start: Cell
    end: Cell
    way: Direction
    hit: bool


class Truth(Frame):
    """The map, and everything on it after step `at`."""

    at: int
    map: GameMap
    broken: Sequence[Edge]
    signs: Sequence[tuple[Cell, str]]  # a variant's
    starts: Sequence[Cell]
    hoards: Sequence[Cell]  # where the treasures lay at first
    fakeHoards: Sequence[Cell]
    cells: Sequence[Cell]
    trails: Sequence[Sequence[Move]]
    latest: Sequence[tuple[int, Move]]  # the moves of this step, each with its seat
    shots: Sequence[Shot]
    marks: Marks | None


class AskTruth(TypedDict, total=False):
    at: int  # by default, the present step


class Revealed(TypedDict):
    game: int  # as in the scene, so that a view never shows the map of a game that it has not seen
    truth: Truth
    seed: str | None


class MasterMessages(SelectMessages):
    truth = Subscription(AskTruth, Revealed, "end")


# The map editor


class MapProblem(TypedDict):
    text: str
    cells: Sequence[Cell]


class Draft(TypedDict):
    revision: int
    map: GameMap
    contradictions: Sequence[MapProblem]
    flaws: Sequence[MapProblem]
    undo: bool
    redo: bool
    sizes: Sequence[int]
    fileLimit: int


class PlainEdit(TypedDict):
    kind: Literal["undo", "redo", "clear", "random"]


class Resize(TypedDict):
    kind: Literal["size"]
    size: int


class OpenMap(Upload):
    kind: Literal["open"]


class CellStroke(TypedDict):
    kind: Literal["cells"]
    tool: str
    cells: Sequence[Cell]
    chain: int  # the chain that a wormhole joins; one past the last starts a new chain


class SideStroke(TypedDict):
    kind: Literal["sides"]
    tool: str
    sides: Sequence[Edge]


Edit = PlainEdit | Resize | OpenMap | CellStroke | SideStroke


class EditDraft(TypedDict):
    base: int  # the draft's revision that the edit was made on; a stale edit is dropped
    edit: Edit


class DraftAnswer(TypedDict):
    draft: Draft


class EditorScene(AnyScene):
    maps: int  # counts the maps that cells have assigned


class EditorMessages:
    draft = Subscription(Empty, DraftAnswer)
    edit = Request(EditDraft, DraftAnswer)
    save_map = Request(Empty, Text)


# Notepads


class HandDrawn(TypedDict):
    seat: int  # whom the piece is about
    at: Cell
    marks: Mapping[str, str]  # by "row,col layer", counted from `at`


class Join(HandDrawn):
    """A piece as it was when it was joined to another. Its `at` is counted from the other's."""

    number: str
    tracks: Sequence[str]
    under: Mapping[str, str]  # the other piece's marks on and around this one
    depth: int  # 0, or one more than that of the later join which brought this one along


class SavedPiece(HandDrawn, total=False):
    """A piece of a notepad, as it is saved with the game."""

    tracks: Mapping[str, Cell]  # where on the piece each of the computer's tracks begins
    joins: Sequence[Join]  # the oldest first


class Strokes(TypedDict):
    strokes: int


class SavedNotepad(Strokes):
    notepad: Mapping[str, SavedPiece]


class Draw(ForSeat):
    game: int
    pieces: Mapping[str, SavedPiece | None]  # None removes a piece


class SetHelp(ForSeat):
    help: Help


class AskInk(ForSeat):
    followed: int  # a seat whose tracks are wanted too


class InkedPiece(TypedDict):
    """Tracks whose offsets from each other are known, and the marks that they make."""

    seat: int
    tracks: Mapping[str, Cell]
    marks: Mapping[str, str]
    whys: Mapping[str, str]  # for a track, why it was joined to an older one


class Ink(TypedDict):
    help: Help
    pieces: Sequence[InkedPiece]
    places: Sequence[Cell] | None  # the true cells where the player may be
    abandoned: Sequence[str]  # the notepad's tracks that not even a redo would restore
    caveat: str | None  # what the notepad cannot know under this variant


class InkAnswer(TypedDict):
    ink: Ink


class Hint(Text):
    call: str


# The New game form


class SeatForm(TypedDict):
    kind: str
    name: str
    chooses: bool  # this player picks a start, and is not placed at random


class NewerMapForm(TypedDict, total=False):
    """What a form that was stored by an earlier release lacks."""

    fake_treasures: int


class MapForm(NewerMapForm):
    size: int
    rivers: Sequence[int]
    wormholes: Sequence[int]
    arsenals: int
    hospitals: int
    exits: int
    treasures: int
    walls: float


class Form(TypedDict):
    players: Sequence[SeatForm]
    master: str | None  # a person's name, or None for the computer
    tableMode: bool
    spec: MapForm
    seed: str
    options: Options


class Preset(TypedDict):
    label: str
    note: str
    form: Form


class Choices(FormChoices):
    form: Form
    presets: Sequence[Preset]
    specs: Sequence[MapForm]  # the usual one for each size
    walls: Sequence[tuple[float, str]]  # each share of walls, and its label
    mostPlayers: int


class Setup(TypedDict):
    choices: Choices


class WithForm(TypedDict):
    form: Form


class NewGame(WithForm):
    starts: Sequence[Cell | None] | None


# Turns


class Called(TypedDict, total=False):
    again: bool  # the call only ended the turn, so make it again once the bots have played


class AskLog(TypedDict):
    lines: int


class Messages(GameMessages, MasterMessages, EditorMessages):
    call = Command(Text, Called, "mover")
    log = Request(AskLog, LogTail, "nothing")

    notes = Subscription(ForSeat, SavedNotepad, "seat")
    draw = Request(Draw, Strokes, "seat")
    help = Request(SetHelp, NoneType, "seat")
    ink = Subscription(AskInk, InkAnswer, "seat")
    hint = Request(ForSeat, Hint, "seat")

    give_up = Command(Empty, NoneType, "consent")
    setup = Request(Empty, Setup)
    again = Request(Empty, WithForm)
    keep_form = Request(WithForm, NoneType)
    check = Request(WithForm, NoneType)
    new = Command(NewGame, NoneType)

    read_advice = Command(Empty, NoneType)
