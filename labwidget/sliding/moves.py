"""The rules of a turn, as pure functions: what is legal, and what follows from it.

`hooks` is None unless a variant can forbid pushes or moves. The end of a turn needs the hidden
cards, so it is in `state.py`.
"""

import functools
from typing import Any, Protocol

from ..core.arguments import as_choice, as_tuple, is_list, whole_number
from ..core.cells import Cell, as_cell
from ..core.errors import IllegalMove, LabError
from ..core.wording import join_words, short_repr
from .actions import Arrow, Event, Push, Turn, describe_push, lane_word
from .bitboard import OPPOSITE, BitLayout, layout_of
from .board import shortest_paths
from .position import COLORS, Color, P, Phase, Position, partner_of, with_seat
from .tiles import Tile


class Hooks(Protocol):
    """Asks a variant's hooks about one position. The mover's `View` does this."""

    def _allows_push(self, push: Push) -> bool: ...
    def _allows_move(self, path: tuple[Cell, ...]) -> bool: ...


def legal_pushes(position: Position, hooks: Hooks | None) -> tuple[Push, ...]:
    if position.phase != "push" or position.over:
        return ()
    board, rules = position.board, position.rules
    pushes = _pushes(board.size, board.spare, rules.rotate_spare, position.forbidden)
    return pushes if hooks is None else tuple(p for p in pushes if hooks._allows_push(p))


@functools.lru_cache(maxsize=1024)
def _pushes(size: int, spare: Tile, rotate: bool, forbidden: Arrow | None) -> tuple[Push, ...]:
    tiles = spare.rotations if rotate else (spare,)
    arrows = [arrow for arrow in layout_of(size).lanes if arrow != forbidden]
    return tuple(Push(*arrow, tile) for arrow in arrows for tile in tiles)


def as_arrow(side: object, index: object, layout: BitLayout) -> Arrow:
    if type(side) is str and type(index) is int and (side, index) in layout.lanes:
        return side, index  # type: ignore[return-value]  # the lanes' keys are arrows
    side = as_choice(side, "The side where the tile goes in", OPPOSITE)
    number = whole_number(index)
    if number is not None and (side, number) in layout.lanes:
        return side, number
    word = lane_word(side)
    fixed = number is not None and 0 <= number < layout.size
    wrong = (
        f"{word.title()} {number} is fixed" if fixed else f"There is no {word} {short_repr(index)}"
    )
    raise LabError(f"{wrong}. Push at {join_words(range(1, layout.size, 2))}.")


def as_forbidden(forbidden: object, layout: BitLayout) -> Arrow | None:
    if forbidden is None:
        return None
    if not is_list(forbidden) or len(arrow := as_tuple(forbidden, "forbidden")) != 2:
        raise LabError(f'forbidden is an arrow such as ("top", 1), not {short_repr(forbidden)}.')
    return as_arrow(arrow[0], arrow[1], layout)


def check_push(position: Position, hooks: Hooks | None, push: Any) -> Push:
    """Return the push with its tile filled in. Raises IllegalMove if it cannot be made now."""
    _check_phase(position, "push")
    spare, rules = position.board.spare, position.rules
    try:
        parts = push if isinstance(push, tuple) else tuple(push) if is_list(push) else ()
        if len(parts) not in (2, 3):
            raise LabError(f'A push is a side and an index, as ("top", 1), not {short_repr(push)}.')
        side, index = arrow = as_arrow(parts[0], parts[1], position.board._layout)
        tile = parts[2] if len(parts) == 3 else None
        if type(tile) is not Tile:
            tile = spare if tile is None else Tile(tile)
    except LabError as error:
        raise IllegalMove(str(error)) from None
    if arrow == position.forbidden:
        raise IllegalMove(
            f"Pushing in at {side} {index} would put the tile back where it fell out. "
            "Use any other arrow."
        )
    if tile not in spare.rotations:
        raise IllegalMove(
            f"The spare cannot be turned into {tile}. Use {join_words(spare.rotations)}."
        )
    if tile != spare and not rules.rotate_spare:
        raise IllegalMove(f"In this variant the spare goes in as it fell. Use {spare}.")
    checked = Push(side, index, tile)
    if hooks is not None and not hooks._allows_push(checked):
        raise IllegalMove(
            f"{type(rules).__name__} does not allow pushing {describe_push(side, index)} with "
            f"{tile}: allows_push did not return True. legal_pushes() lists what it allows."
        )
    return checked


def pushed(position: P, checked: Push) -> P:
    """Apply a push that `check_push` returned."""
    side, index, tile = checked
    assert isinstance(tile, Tile)
    lane, pawns = position.board._layout.lanes[side, index], position.pawns
    wrapped: tuple[int, ...] = ()
    if lane.last in pawns:
        wrapped = tuple(seat for seat, pawn in enumerate(pawns) if pawn == lane.last)
    return position._with(
        board=position.board._pushed(lane, tile),
        pawns=tuple(map(lane.carries.get, pawns, pawns)),
        spare_at=(OPPOSITE[side], index),
        wrapped=wrapped,
        phase="move",
    )


def push(position: P, checked: Push) -> tuple[P, tuple[Event, ...]]:
    """Do the same as `pushed`, and also return the events for the log."""
    after = pushed(position, checked)
    events: tuple[Event, ...] = (Event(position.to_play, "pushed", checked),)
    if after.wrapped:
        events += tuple(Event(seat, "wrapped", after.pawns[seat]) for seat in after.wrapped)
    return after, events


def legal_turns(position: Position) -> list[Turn]:
    """List each push with each cell that it lets the pawn reach, if no variant forbids any."""
    board, pawn = position.board, position.pawns[position.to_play]
    layout, turns, make = board._layout, list[Turn](), tuple.__new__
    for side, index, tile in legal_pushes(position, None):
        lane = layout.lanes[side, index]
        bits = layout.push(board._bits, lane, tile)  # type: ignore[arg-type]  # it is filled in
        area = layout.flood(bits, layout.area_of(lane.carries.get(pawn, pawn)))
        turns += [make(Turn, (side, index, tile, cell)) for cell in layout.listed(area)]
    return turns


def parts_of(turn: Any) -> tuple[tuple[Any, Any, Any] | None, object]:
    """Return a turn's push, or None for the move that remains in mid-turn, and its `to`."""
    parts = turn if type(turn) is Turn else as_tuple(turn, "A turn") if is_list(turn) else ()
    if len(parts) != 4:
        raise IllegalMove(f"A turn is sliding.Turn(side, index, tile, to), not {short_repr(turn)}.")
    side, index, tile, to = parts
    return None if side is None and index is None and tile is None else (side, index, tile), to


def reachable(position: Position, hooks: Hooks | None) -> frozenset[Cell]:
    board, pawn = position.board, position.pawns[position.to_play]
    if hooks is None:
        return board._layout.cells_in(board._area(pawn))
    return frozenset(
        end for end, path in shortest_paths(board, pawn).items() if _allows(hooks, path)
    )


def path_to(position: Position, hooks: Hooks | None, target: object) -> tuple[Cell, ...] | None:
    end = destination(position, target)
    path = None if end is None else position.board.path(position.pawns[position.to_play], end)
    return path if path and (hooks is None or _allows(hooks, path)) else None


def _allows(hooks: Hooks, path: tuple[Cell, ...]) -> bool:
    return len(path) == 1 or hooks._allows_move(path)


def destination(position: Position, target: object) -> Cell | None:
    """Return the cell that a target means, or None for a treasure on the spare."""
    if not isinstance(target, str):
        return as_cell(target, position.board.size)
    place = position.board.find(target)
    return None if place == "spare" else place


def check_move(position: Position, hooks: Hooks | None, to: object) -> Cell:
    """Return the cell where a move ends. Raises IllegalMove if the move cannot be made now."""
    _check_phase(position, "move")
    board, pawn = position.board, position.pawns[position.to_play]
    if to is None:
        return pawn
    try:
        end = destination(position, to)
    except LabError as error:
        raise IllegalMove(str(error)) from None
    if end is None:
        wrong = f"The {to} is on the spare"
    elif not board._layout.holds(board._area(pawn), end):
        wrong = f"No corridor leads from {pawn} to {end}"
    elif hooks is not None and path_to(position, hooks, end) is None:
        wrong = f"{type(position.rules).__name__} does not allow the walk from {pawn} to {end}"
    else:
        return end
    others = sorted(reachable(position, hooks) - {pawn})
    few = join_words(others) if len(others) <= 8 else "a cell in reachable()"
    raise IllegalMove(f"{wrong}. {f'Stay, or go to {few}' if others else 'The pawn must stay'}.")


def captured(position: Position, end: Cell) -> list[int]:
    """List the seats that the mover would capture by walking to `end`. Staying captures nobody."""
    mover, pawns = position.to_play, position.pawns
    if not position.rules.capture or end == pawns[mover] or end not in pawns:
        return []
    partner = partner_of(position, mover)
    return [k for k, pawn in enumerate(pawns) if pawn == end != position.homes[k] and k != partner]


def pawns_after(position: Position, end: Cell) -> tuple[Cell, ...]:
    """Return every pawn's cell once the mover has walked to `end`."""
    pawns = with_seat(position.pawns, position.to_play, end)
    for seat in captured(position, end):
        pawns = with_seat(pawns, seat, position.homes[seat])
    return pawns


@functools.cache
def next_seats(colors: tuple[Color, ...]) -> dict[int, int]:
    """Map each seat to the next. Play goes clockwise round the corners, whatever the seating."""
    order = [colors.index(color) for color in COLORS if color in colors]
    return dict(zip(order, order[1:] + order[:1], strict=True))


def _check_phase(position: Position, phase: Phase) -> None:
    if position.winner is not None:
        winner = position.colors[position.winner]
        raise IllegalMove(f"The game is over: {winner} won. Undo, or start a new game.")
    if position.phase != phase:
        raise IllegalMove(
            "Push the spare in first: every turn starts with a push."
            if phase == "move"
            else "The spare is already in. Move or stay to end the turn, or undo the push."
        )
