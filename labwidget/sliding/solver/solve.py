"""The fewest turns to a tile, for a pawn that has the board to itself."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ...core import limits
from ...core.arguments import as_int, known_keywords
from ...core.cells import Cell, as_cell
from ...core.errors import LabError
from ...core.rules import as_rules
from ..actions import Arrow, Turn
from ..board import Board, as_board
from ..moves import as_forbidden
from ..position import COLORS, home_of
from ..rules import MOST_PLAYERS, Rules, has_effects, restricts_play
from .horizon import Horizon
from .plans import fewest_turns, shortest
from .walks import WalkStart

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@known_keywords
def solve(
    board: Board,
    start: Cell,
    target: Cell | str,
    forbidden: Arrow | None = None,
    max_turns: int = 5,
    *,
    rules: Rules | None = None,
    limit: int = limits.SOLVER_BOARDS,
) -> tuple[Turn, ...] | None:
    """Find the fewest turns, at least one, that end on the target if nobody else plays.

    `target` is a treasure's name, "spare", or a cell, which means the tile that is there now.
    Returns None if there is no plan within `max_turns`. After examining `limit` boards, the solver
    gives up with a LimitError. Among the shortest plans it prefers those with short walks.

    >>> from labwidget import sliding
    >>> board = sliding.Game(seed=1).state.board
    >>> len(solve(board, (0, 0), "helmet"))
    2
    >>> solve(board, (0, 0), "helmet", max_turns=1) is None
    True
    """
    begin = _start(board, start, forbidden, rules)
    place = board._place(target)
    if isinstance(target, str) or place not in _homes(board):
        begin = begin._replace(put_back="never")  # only a player on the way home is a finisher
    plan = shortest(Horizon(begin, as_limit(limit)), 1 << place, as_turns(max_turns))
    return None if plan is None else plan.turns


@known_keywords
def distances(
    board: Board,
    start: Cell,
    forbidden: Arrow | None = None,
    max_turns: int = 5,
    *,
    rules: Rules | None = None,
    limit: int = limits.SOLVER_BOARDS,
) -> NDArray[np.float64]:
    """Count the turns that `solve` needs to reach the tile on each cell. With no plan, it is inf.

    >>> from labwidget import sliding
    >>> distances(sliding.Game(seed=1).state.board, (0, 0)).shape
    (7, 7)
    """
    begin = _start(board, start, forbidden, rules)
    return as_array(turns_to_tiles(begin, as_turns(max_turns), as_limit(limit)))


def turns_to_tiles(start: WalkStart, most: int, limit: int) -> list[int | None]:
    """For each place, count the fewest turns that end on its tile. More than `most` gives None."""
    layout = start.board._layout
    # Only a player on the way home is a finisher.
    homes = _homes(start.board) if start.put_back != "never" else []
    others = [place for place in range(layout.stride) if place not in homes]
    found: dict[int, int] = {}
    for places, origin in ((others, start._replace(put_back="never")), (homes, start)):
        found.update(fewest_turns(Horizon(origin, limit), places, most))
    return [found.get(place) for place in range(layout.stride)]


def as_array(turns: list[int | None]) -> NDArray[np.float64]:
    import numpy as np

    cells = np.array([math.inf if count is None else count for count in turns[:-1]], dtype=float)
    return cells.reshape(math.isqrt(len(cells)), -1)


def as_turns(max_turns: object) -> int:
    return as_int(max_turns, "max_turns", 1, limits.SOLVER_TURNS)


def as_limit(limit: object) -> int:
    return as_int(limit, "limit", 1, 10**15)


def _homes(board: Board) -> list[int]:
    return [board._layout.place(home_of(color, board.size)) for color in COLORS]


def _start(board: object, start: object, forbidden: object, rules: object) -> WalkStart:
    board, checked = as_board(board), as_rules(rules, Rules, MOST_PLAYERS)
    if has_effects(checked):
        raise LabError(f"{type(checked).__name__} has effects, which the solver cannot foresee.")
    if restricts_play(checked):
        raise LabError(
            f"The exact solver cannot follow {type(checked).__name__}, which judges pushes or "
            "moves by code of its own. game.plan() can, for a few turns."
        )
    return WalkStart(
        board,
        as_cell(start, board.size),
        as_forbidden(forbidden, board._layout),
        checked.rotate_spare,
        checked.put_back,
    )
