"""Builds the parts of the sliding game's scene."""

from collections.abc import Collection, Sequence

from ...core.cells import STEPS, Cell
from ...core.record import GameStep
from ...core.wording import YOU, join_words, plural
from ...sliding import State, View, moves
from ...sliding.actions import Arrow
from ...sliding.board import shortest_paths
from ...sliding.position import COLORS, partner_of
from ...sliding.rules import applies, restricts_play
from ..table.protocol import StatusLine
from ..table.seating import Seat, seat_info
from .protocol import Frame, Motion, MoveOffer, PushOffer, PushResult

# Older lines are reached through the replay slider, so that a scene's size has a bound.
_LOG_LINES = 24

_NEWS, _NEWS_LINES = ("captured", "again", "misses", "announced"), 3

_BACK = {step: way[0] for way, step in STEPS.items()}


def frame(view: View, seats: Sequence[Seat], names: Sequence[str]) -> Frame:
    """Return the position as a spectator sees it."""
    board = view.board
    return {
        "size": board.size,
        "tiles": board.to_text().replace("\n", ""),
        "spare": str(board.spare),
        "forbidden": view.forbidden and arrow_id(view.forbidden),
        "treasures": list(board.treasures.items()),
        "signs": list(view.signs.items()),
        "players": [
            {
                **seat_info(seat, names[k]),
                "color": view.colors[k],
                "pawn": view.pawns[k],
                "home": view.homes[k],
                "found": view.found[k],
                "left": view.cards_left[k],
                "targets": view.targets[k],
                "homing": applies(view.rules.return_home, k),
                "partner": partner_of(view, k),
            }
            for k, seat in enumerate(seats)
        ],
        "order": [view.colors.index(color) for color in COLORS if color in view.colors],
        "toPlay": view.to_play,
        "winner": view.winner,
        "phase": view.phase,
        "turn": view.turn_number,
        "logged": len(view.log),
        "log": [(e.seat, e.kind, e.sentence(names)) for e in view.log[-_LOG_LINES:]],
    }


def status(
    view: View, seats: Sequence[Seat], names: Sequence[str], stall_reason: str | None
) -> StatusLine:
    """Say whose turn it is, and what to do next."""
    seat, name = view.to_play, names[view.to_play]
    if view.over:
        found, turns = sum(len(view.found[each]) for each in view.winners), view.turn_number
        winners = sorted((names[each] for each in view.winners), key=lambda each: each is not YOU)
        title = f"{join_words(winners, 'and')} win{'' if name is YOU or winners[1:] else 's'}!"
        hint = f"{plural(found, 'treasure')} found. The game took {plural(turns, 'turn')}."
        return {"title": title, "hint": hint}
    if stall_reason or not seats[seat].human:
        hint = stall_reason or "Watch the walls move…"
    elif view.phase == "push":
        hint = "Pick an arrow to push the spare in."
    elif restricts_play(view.rules) or len(view.reachable()) > 1:
        prey = view.rules.capture and any(moves.captured(view, end) for end in view.reachable())
        hint = "Walk, or stay. You can capture!" if prey else "Walk to a lit tile, or stay."
    else:
        hint = "No way out this time. Stay where you are."
    return {"title": "Your turn" if name is YOU else f"{name}’s turn", "hint": hint}


def offer(view: View) -> PushOffer | MoveOffer | None:
    """List every legal action, so that the front end can answer hovers and rotations itself."""
    size = view.board.size
    if view.phase == "move":
        paths = shortest_paths(view.board, view.pawns[view.to_play])
        back = ["."] * size**2
        for (row, col), path in paths.items():
            if len(path) > 1:
                back[row * size + col] = _BACK[path[-2][0] - row, path[-2][1] - col]
        return {"phase": "move", "reach": area(view.reachable(), size), "back": "".join(back)}
    arrows: dict[str, PushResult] = {}
    for push in view.legal_pushes():
        after = view.after(push)
        arrow = arrows.setdefault(arrow_id(push[:2]), {"pawns": after.pawns, "reach": {}})
        arrow["reach"][str(push.tile)] = area(after.reachable(), size)
    spare = view.board.spare
    rotations = [str(tile) for tile in (spare.rotations if view.rules.rotate_spare else [spare])]
    return {"phase": "push", "rotations": rotations, "arrows": arrows} if arrows else None


def motion(earlier: GameStep[State], step: GameStep[State], names: Sequence[str]) -> Motion | None:
    """Describe a step for animation: any of a push, a walk, a card turned and effects."""
    before, events = earlier.state, step.log[len(earlier.log) :]
    told = {event.kind: event for event in events}
    if not told.keys() & {"pushed", "moved", "stayed"}:
        return None
    push = told["pushed"].detail if "pushed" in told else None
    pushed = moves.push(before, push)[0] if push else before
    seat = before.to_play
    end = told["moved"].detail if "moved" in told else pushed.pawns[seat]
    return {
        "seat": seat,
        "push": arrow_id(push[:2]) if push else None,
        "before": before.pawns,
        "pushed": pushed.pawns,
        "walk": pushed.board.path(pushed.pawns[seat], end) or (),
        "found": told["found"].detail if "found" in told else None,
        "turned": [event.detail for event in events if event.kind == "turned"],
        "signs": [event.detail for event in events if event.kind == "sign"],
        "news": " ".join([e.sentence(names) for e in events if e.kind in _NEWS][:_NEWS_LINES]),
    }


def arrow_id(arrow: Arrow) -> str:
    return f"{arrow[0]}-{arrow[1]}"


def area(cells: Collection[Cell], size: int) -> str:
    """Encode a set of cells as a bit mask in hex: four cells to a digit, row by row."""
    return f"{sum(1 << row * size + col for row, col in cells):x}"[::-1]
