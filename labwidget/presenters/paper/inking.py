"""What the computer draws on a notepad, and its hints."""

from collections.abc import Mapping
from dataclasses import replace

from ...core.cells import Cell
from ...core.chance import Chance
from ...core.log import Log
from ...paper import Action, Announcement, Game, Notepad, View
from ...paper.bots import tactics
from ...paper.bots.goals import Reason
from ...paper.maps.terrain import inner_edge
from ...paper.notepad import ink
from ...paper.notepad.notepad import caveat, tracks_of
from ...paper.notepad.placements import Placer
from ...paper.notepad.tracks import PieceCell, Terms, Tracks
from ...paper.rules import has_effects
from ...paper.state import living_seats
from . import notes
from .protocol import Hint, Ink, InkedPiece
from .track_names import TrackNames

_REASONS: dict[Reason, str] = {
    "find treasure": "That is the way to a cell where the treasure could be.",
    "treasure": "That is the way to where treasure lies.",
    "find exit": "That is the way to a part of the outer wall that may be an exit.",
    "exit": "That is the way out.",
    "find hospital": "You need a hospital, and there are cells that way that nobody has seen.",
    "hospital": "That is the way to the hospital.",
    "find arsenal": "You need weapons, and there are cells that way that nobody has seen.",
    "arsenal": "That is the way to the arsenal, for more weapons.",
    "ambush": "A rival has the treasure, and must come to the exit. Wait for them there.",
    "hunt": "That should give you a shot at a rival.",
    "jump": "Let yourself be carried off: there is little left to find here.",
    "explore": "There is nothing better to do than look around.",
    "wait": "There is no way on from here.",
}
# A skip leads nowhere, so it needs reasons of its own.
_REASONS_TO_STAY: dict[Reason, str] = {
    "find treasure": "That searches your own square, where the treasure could be.",
    "treasure": "That searches your own square, and picks up any treasure there.",
    "hospital": "If your own square is the hospital, that heals you.",
    "arsenal": "If your own square is the arsenal, that gives you more weapons.",
    "ambush": "A rival has the treasure, and must come to the exit. Wait for them here.",
    "hunt": "Wait here for a shot at a rival.",
    "jump": _REASONS["jump"],
    "wait": _REASONS["wait"],
}


class Inker:
    """Draws one seat's ink. It remembers its place in the log, so no reply rereads the log."""

    def __init__(self) -> None:
        self._read: tuple[Tracks, Log[Announcement]] | None = None
        self._names = TrackNames()

    def ink(self, game: Game, seat: int, followed: int) -> Ink:
        """Ink the seat's own tracks, any that it has joined to them, and the followed seat's."""
        view, help, names = game.view(seat), notes.helps(game)[seat], self._names.of(game)
        pieces = notes.notepad_of(game, seat).values()
        held = [(track, piece["seat"]) for piece in pieces for track in piece.get("tracks", ())]
        abandoned = sorted({track for track, _ in held}.difference(names.values()))
        if help == "none":
            return {
                "help": help,
                "pieces": [],
                "places": None,
                "abandoned": abandoned,
                "caveat": None,
            }
        own = {track for track, about in held if about == seat}
        notepad = Notepad(view) if help == "deduce" else None
        tracks = tracks_of(notepad) if notepad else self._caught_up(view)
        placer = Placer(tracks)
        return {
            "help": help,
            "pieces": [
                _piece(placer, number, view, names)
                for number, piece in tracks.pieces.items()
                if any(names[k] in own or tracks.seats[k] in (seat, followed) for k in piece.parts)
            ],
            "places": sorted(notepad.positions) if notepad else None,
            "abandoned": abandoned,
            "caveat": caveat(view),
        }

    def _caught_up(self, view: View) -> Tracks:
        terms = Terms.of(view)
        tracks, log = self._read or (Tracks(terms), view.log)
        if tracks.terms != terms or not view.log.agrees_with(log, tracks.heard):
            tracks = Tracks(terms)
        for said in view.log[tracks.heard :]:
            tracks.hear(said)
        self._read = tracks, view.log
        return tracks


def _piece(placer: Placer, number: int, view: View, names: Mapping[int, str]) -> InkedPiece:
    tracks, masks, origin = placer.tracks, placer.masks, PieceCell(number, 0)
    piece = tracks.pieces[number]
    marks: dict[tuple[Cell, str], str] = {
        (cell, "ground"): ground for cell, ground in ink.cells(tracks, origin).items()
    }
    marks |= {inner_edge(*side): kind for side, kind in ink.sides(placer, origin).items()}
    things = [(tracks.markers[seat], f"marker{seat}", "yes") for seat in living_seats(view)]
    things += [(s, "number", str(n[1])) for n, s in tracks.named.items() if isinstance(n, tuple)]
    things += [(spot, "treasure", "yes") for n, spot in tracks.named.items() if n == "treasure"]
    if piece.places.bit_count() == 1:
        things.append((PieceCell(number, -next(masks.offsets(piece.places))), "frame", "yes"))
    marks |= {(masks.cell(at), layer): value for (on, at), layer, value in things if on == number}
    own = any(tracks.seats[part] == view.seat for part in piece.parts)
    return {
        "seat": view.seat if own and isinstance(view.seat, int) else tracks.seats[number],
        "tracks": {names[part]: masks.cell(offset) for part, offset in piece.parts.items()},
        "marks": {f"{row},{col} {layer}": value for ((row, col), layer), value in marks.items()},
        "whys": {names[gone]: f"{why}." for _, gone, why in tracks.reasons if gone in piece.parts},
    }


def hint(view: View) -> Hint:
    """Return what the hard bot would do now. If it would end its turn, return its next move."""
    chance = Chance(0, f"hint/{len(view.log)}")
    action, why = tactics.advice(view, tactics.HARD, chance)
    later = action is None
    if later:
        action, why = tactics.advice(replace(view, stepped=False), tactics.HARD, chance)
    assert action is not None
    verbs = {"step": "step", "grenade": "throw a grenade", "knife": "use the knife"}
    deed = f"{verbs.get(action.verb, action.verb)} {action.direction or ''}".strip()
    deed = f"Next turn, {deed}" if later and len(view.players) > 1 else deed.capitalize()
    text = f"{deed}. {_reason(view, action, why)}"
    if has_effects(view.rules):
        text += f" Hints cannot foresee what {type(view.rules).__name__} does."
    return {"text": text, "call": str(action)}


def _reason(view: View, action: Action, why: Reason) -> str:
    if action.verb == "knife":
        return "A rival may well be on your own square."
    if action.verb == "shoot":
        return "A rival may well be in the line of fire."
    if action.verb == "grenade":
        return f"A wall is blocking you. {_REASONS[why]}"
    if why == "exit" and view.fakes_found < view.fake_treasures:
        return "That is the way to the exit, where you will hear whether your treasure is real."
    if action.verb != "skip":
        return _REASONS[why]
    tracks = tracks_of(Notepad(view))
    if tracks.ground(tracks.markers[view.to_play]) == "river":
        return "Take no step, and the river will carry you on."
    return _REASONS_TO_STAY.get(why, "That shows you what is on your own square.")
