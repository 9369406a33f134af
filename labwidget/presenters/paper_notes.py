"""The players' hand-drawn notepads, which are kept in `game.table["notes"]`.

Python checks and keeps them, and draws no conclusion from them. `js/paper/pad.ts` has the same
shapes. A pad is its pieces by number, and a mark's key is its cell in the piece, and its layer:

    {"1": {"seat": 0, "at": [0, 0], "marks": {"0,1 ground": "river", "0,1 right": "wall"}}}
"""

import re
from collections.abc import Collection

from ..core import limits
from ..core.arguments import as_int, as_tuple, shown
from ..core.cells import STEPS
from ..core.errors import LabError, LimitError
from ..paper import Game, View
from . import forms
from .responder import Json

_SIDES = ("wall", "monolith", "exit", "open")
_LAYERS: dict[str, Collection[str]] = {
    # "seen" is a square that belongs to the piece, with nothing drawn in it.
    "ground": ("seen", "empty", "river", "river end", "wormhole", "arsenal", "hospital"),
    "flow": STEPS,
    "right": _SIDES,
    "down": _SIDES,
    "number": [str(number) for number in range(1, 100)],
    "treasure": ["yes"],
    "frame": ["yes"],  # the top left cell of the map
}
_FARTHEST = 9999
_KEY = re.compile(r"(?:0|-?[1-9][0-9]{0,3}),(?:0|-?[1-9][0-9]{0,3}) ([a-z]+[0-9]?)")


def pad_of(game: Game, seat: int) -> Json:
    pad = pads(game)[seat]
    return _first_page(game.view(seat), seat) if pad is None else pad


def pads(game: Game) -> list[Json | None]:
    """For each seat, its pad, or None if nothing was ever drawn."""
    return list(game.table.get("notes", [None] * game.state._players))


def check(game: Game) -> None:
    count = game.state._players
    try:
        for pad in as_tuple(game.table.get("notes", [None] * count), "notes", count):
            if pad is not None:
                _check_size(_checked_pieces(pad, count))
    except LabError as error:
        raise LabError(f"The notes saved with this game cannot be read. {error}") from None


def write(game: Game, seat: int, pieces: object) -> None:
    """Replace some pieces of a pad. A piece that is None is torn out."""
    if not isinstance(pieces, dict):
        raise LabError(f"pieces must be an object, not {shown(pieces)}.")
    drawn = {number: piece for number, piece in pieces.items() if piece is not None}
    kept = {number: piece for number, piece in pad_of(game, seat).items() if number not in pieces}
    pad = kept | _checked_pieces(drawn, game.state._players)
    _check_size(pad)
    game.table["notes"] = [pad if k == seat else other for k, other in enumerate(pads(game))]


def _first_page(view: View, seat: int) -> Json:
    """The marker on the ground that was announced. Whoever chose their start knows the frame."""
    row, col = view.start or (0, 0)
    marks = {f"{row},{col} ground": view.log[seat].ground, f"{row},{col} marker{seat}": "yes"}
    frame = {"0,0 frame": "yes"} if view.start else {}
    return {"1": {"seat": seat, "at": [0, 0], "marks": marks | frame}}


def _checked_pieces(pad: object, players: int) -> Json:
    if not isinstance(pad, dict):
        raise LabError(f"A notepad is an object of pieces, not {shown(pad)}.")
    layers = _LAYERS | {f"marker{seat}": ["yes"] for seat in range(players)}
    for number, piece in pad.items():
        if not isinstance(number, str) or not re.fullmatch("[1-9][0-9]{0,5}", number):
            raise LabError(f"A piece goes by a number, not {shown(number)}.")
        seat, at, marks = forms.as_object(piece, "A piece", ["seat", "at", "marks"]).values()
        as_int(seat, "A piece's seat", 0, players - 1)
        if not isinstance(at, list) or len(at) != 2 or not isinstance(marks, dict):
            raise LabError(f'Piece {number} needs "at" as [row, col], and "marks" as an object.')
        for offset in at:
            as_int(offset, "A piece's place", -_FARTHEST, _FARTHEST)
        for key, value in marks.items():
            named = _KEY.fullmatch(str(key))
            if not named or not isinstance(value, str) or value not in layers.get(named[1], ()):
                raise LabError(f"Piece {number} cannot have {shown(value)} at {shown(key)}.")
    return pad


def _check_size(pad: Json) -> None:
    if sum(1 + len(piece["marks"]) for piece in pad.values()) > limits.NOTEPAD_MARKS:
        raise LimitError(f"A notepad holds {limits.NOTEPAD_MARKS:,} marks. Rub some out first.")
