"""The sliding game's scene and messages."""

from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Literal, TypedDict

from ...core.cells import Cell
from ...sliding.actions import EventKind
from ...sliding.bitboard import Side
from ...sliding.board import Place
from ...sliding.position import Color, Phase
from ..protocol import Command, Empty, Request, Subscription
from ..table.protocol import (
    AtStep,
    FormChoices,
    ForSeat,
    GameMessages,
    GameScene,
    Marks,
    Options,
    SeatInfo,
    StatusLine,
)

# An arrow is a side and an index, as "top-1". An area is a set of cells as hex digits, four cells
# to a digit, row by row.


class PlayerInfo(SeatInfo):
    color: Color
    pawn: Cell
    home: Cell
    found: Sequence[str]
    left: int
    targets: Sequence[str] | None  # empty when heading home, and None when hidden
    homing: bool  # must get home to win
    partner: int | None


class Frame(TypedDict):
    """A position as a spectator sees it."""

    size: int
    tiles: str
    spare: str
    forbidden: str | None  # an arrow
    treasures: Sequence[tuple[str, Place]]
    signs: Sequence[tuple[Cell, str]]  # a variant's
    players: Sequence[PlayerInfo]
    order: Sequence[int]  # the seats, in the order of play
    toPlay: int
    winner: int | None
    phase: Phase
    turn: int
    logged: int
    log: Sequence[tuple[int | None, EventKind, str]]  # the last lines: seat, kind and sentence


class PushResult(TypedDict):
    pawns: Sequence[Cell]
    reach: dict[str, str]  # for each rotation of the spare, the area that the mover could reach


class PushOffer(TypedDict):
    phase: Literal["push"]
    rotations: Sequence[str]
    arrows: Mapping[str, PushResult]


class MoveOffer(TypedDict):
    phase: Literal["move"]
    reach: str  # an area
    back: str  # for each cell, the first step back towards the pawn: u, r, d or l


class Motion(TypedDict):
    """How one step led to the next."""

    seat: int
    push: str | None  # an arrow
    before: Sequence[Cell]
    pushed: Sequence[Cell]
    walk: Sequence[Cell]
    found: str | None
    # What followed the walk. A pawn that is not where the walk left it was captured or sent.
    turned: Sequence[tuple[Cell, int]]  # tiles, with their quarter turns
    signs: Sequence[tuple[str, Cell | None, Cell | None]]  # each with its old and its new cell
    news: str  # of captures and effects


class Ghost(TypedDict):
    """A turn that is drawn before it is played. In mid-turn it has no push."""

    arrow: str | None
    tile: str | None
    pawns: Sequence[Cell]
    reach: str  # an area
    walk: Sequence[Cell]
    text: str


class PlanPages(TypedDict):
    turns: Sequence[Ghost]  # those still to play
    done: int


class Coaching(TypedDict):
    """The turn that the guided game points at. In mid-turn it has no push."""

    arrow: str | None
    tile: str | None
    to: Cell
    arrives: bool  # the walk that is now due ends on the goal


class Scene(Frame, GameScene):
    status: StatusLine
    offer: PushOffer | MoveOffer | None
    motion: Motion | None
    marks: Marks | None
    plan: PlanPages | None
    par: int | None  # only a puzzle has one
    guided: bool
    coaching: Coaching | None


# The New game form


class SeatForm(TypedDict):
    kind: str
    name: str
    color: Color
    cards: int


class Form(TypedDict):
    players: Sequence[SeatForm]
    size: int
    first: int | Literal["random"]
    seed: str
    options: Options


class Preset(TypedDict):
    label: str
    note: str
    form: Form


class Choices(FormChoices):
    form: Form
    presets: Sequence[Preset]
    colors: Sequence[Color]
    pars: Sequence[int]
    decks: Sequence[tuple[int, int]]  # each size of board, and its number of cards
    seed: str | None


# Intents and answers


class PushTile(TypedDict):
    side: Side
    index: int
    tile: str | None


class Walk(TypedDict):
    to: Cell | None  # None stays


class NewGame(TypedDict):
    form: Form


class NewPuzzle(TypedDict):
    turns: int
    size: int


class AskHint(TypedDict):
    stage: int


class Hint(TypedDict, total=False):
    """Each stage of a hint fills in one more of these."""

    text: str
    arrow: str | None
    ghost: Ghost


class Distances(TypedDict):
    turns: Sequence[str]  # a label for each tile, row by row, and then for the spare


class Setup(TypedDict):
    choices: Choices


class Cards(TypedDict):
    targets: Sequence[str] | None
    partner: Sequence[str] | None  # the partner's targets, in a game of teams


class ReplayStep(TypedDict):
    frame: Frame
    motion: Motion | None


class Miss(TypedDict):
    at: int  # the step before the turn
    seat: int
    turn: int
    treasure: str | None  # None if it was home that was in reach
    better: Ghost


class Review(TypedDict):
    misses: Sequence[Miss]


class Messages(GameMessages):
    push = Command(PushTile, NoneType, "mover")
    move = Command(Walk, NoneType, "mover")
    cards = Subscription(ForSeat, Cards, "seat")
    hint = Request(AskHint, Hint, "mover")
    distances = Subscription(Empty, Distances, "nothing")
    frame = Request(AtStep, ReplayStep, "nothing")
    review = Request(Empty, Review, "nothing")

    setup = Request(Empty, Setup)
    keep_form = Request(NewGame, NoneType)
    new = Command(NewGame, NoneType)
    again = Command(Empty, NoneType)
    puzzle = Command(NewPuzzle, NoneType)
    restart = Command(Empty, NoneType)
    solution = Command(Empty, NoneType)
