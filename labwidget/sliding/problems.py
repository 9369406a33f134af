"""The sliding game as Problems for `search`: its corridors, and its whole turns."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ..core.cells import Cell, as_cell, distance
from ..core.errors import LabError
from ..core.wording import short_repr
from ..search.problem import TRUSTED, Edge, Result, as_path
from . import moves
from .actions import Arrow, Push, Turn, reverse
from .bitboard import OPPOSITE
from .board import Board
from .position import Position
from .rules import refuse_effects, restricts_play
from .state import View


class CorridorProblem:
    """Walk along the corridors. States are cells, and each step costs 1.

    A variant's limits on walking are ignored.

    >>> from labwidget import search, sliding
    >>> game = sliding.Game(seed=1)
    >>> search.bfs(game.corridor_problem((0, 0))).path
    ((0, 0),)
    """

    _internals = TRUSTED

    def __init__(self, position: Position, goal: Cell | str) -> None:
        self._position = position
        self._passages = position.board._layout.passages(position.board._bits)
        # A treasure on the spare leaves no goal, and so no path.
        end = moves.destination(position, goal)
        self._goals = () if end is None else (end,)

    @property
    def board(self) -> Board:
        return self._position.board

    @property
    def start(self) -> Cell:
        return self._position.pawns[self._position.to_play]

    @property
    def goals(self) -> tuple[Cell, ...]:
        return self._goals

    def is_goal(self, state: Cell) -> bool:
        return state in self._goals

    def neighbors(self, state: Cell) -> list[Edge]:
        cell = as_cell(state, self.board.size)
        return [(other, 1) for other in self.board._layout.neighbors(self._passages, cell)]

    predecessors = neighbors

    def heuristic(self, state: Cell) -> float:
        return min((distance(state, goal) for goal in self._goals), default=0)

    def __repr__(self) -> str:
        return f"<CorridorProblem {self.start} to {self._goals[0] if self._goals else 'the spare'}>"


class TurnState(NamedTuple):
    """The board after some turns. The pawn may be on any of `cells`, which count as one state."""

    board: Board
    area: int  # `cells`, as a bitboard area
    spare_at: Arrow | None
    arrived: bool
    # Only for a variant that may look at the pawns: their cells, and the seats that were wrapped.
    pawns: tuple[tuple[Cell, ...], tuple[int, ...]] | None = None

    @property
    def cells(self) -> frozenset[Cell]:
        return self.board._layout.cells_in(self.area)

    def __repr__(self) -> str:
        cells = sorted(self.cells)
        where = f"{cells[0]}" + (f" or {len(cells) - 1} more" if cells[1:] else "")
        return f"<TurnState {'arrived at' if self.arrived else 'pawn on'} {where}>"


class TurnProblem:
    """Each step is a whole turn, and costs 1.

    The goal is one of the player's current targets, or their home once they have no cards left.

    >>> from labwidget import search, sliding
    >>> game = sliding.Game(players=1, seed=1)
    >>> problem = game.turn_problem()
    >>> for turn in problem.turns(search.bfs(problem)):
    ...     game.play(turn)
    >>> len(game.state.found[0])
    1
    """

    _internals = TRUSTED

    def __init__(self, view: View) -> None:
        if view.over:
            raise LabError("The game is over, so there is no target. Undo, or start a new game.")
        if view._mid_turn:
            raise LabError("A turn is under way. Move or undo, or use corridor_problem(goal).")
        refuse_effects(view.rules, inf)
        self._view, self._layout = view, view.board._layout
        self._targets = [
            view.board._names.index(name) + 1 for name in view.targets[view.to_play] or ()
        ]
        exact = restricts_play(view.rules) or (view.rules.put_back != "never" and not self._targets)
        self._start = TurnState(
            view.board,
            self._layout.area_of(view.pawns[view.to_play]),
            view.spare_at,
            arrived=False,
            pawns=(view.pawns, view.wrapped) if exact else None,
        )

    @property
    def start(self) -> TurnState:
        return self._start

    def is_goal(self, state: TurnState) -> bool:
        return state.arrived

    def neighbors(self, state: TurnState) -> list[Edge]:
        return [(after, 1) for after in dict.fromkeys(after for _, after in self._onward(state))]

    def heuristic(self, state: TurnState) -> float:
        """Return 1, or 0 at a goal.

        One push can open any route, so more could overestimate.
        """
        return 0 if state.arrived else 1

    def draw(self, state: TurnState) -> str:
        """Return a small SVG of the board, with the cells that the pawn can reach in blue."""
        from ..pictures.sliding_small import turn_state_svg

        targets = self._layout.cells_in(self._wanted(state.board))
        pushed = None if state == self._start else last_push(state)
        return turn_state_svg(state.board, state.cells, targets, pushed)

    def turns(self, path: Result | Iterable[TurnState] | None) -> tuple[Turn, ...]:
        """Convert a path to Turns. Each ends on a cell from which the next one can be played."""
        states = as_path(path)
        if states[0] != self._start or not all(isinstance(each, TurnState) for each in states):
            raise LabError(
                f"This path does not begin at this problem's start: {short_repr(states)}."
            )
        layout, turns, end = self._layout, [], min(states[-1].cells)
        for number, (state, after) in reversed(list(enumerate(pairwise(states), 1))):
            push = next((push for push, each in self._onward(state) if each == after), None)
            if push is None:
                raise LabError(f"No turn leads from state {number - 1} of this path to the next.")
            turns.append(Turn(*push, end))
            carries, joined = (
                layout.lanes[push.side, push.index].carries,
                after.board.reachable(end),
            )
            end = min(cell for cell in state.cells if carries.get(cell, cell) in joined)
        return tuple(reversed(turns))

    def _wanted(self, board: Board) -> int:
        if not self._targets:
            return self._layout.area_of(self._view.homes[self._view.to_play])
        return sum(1 << self._layout.find(board._bits, number) for number in self._targets)

    def _onward(self, state: TurnState) -> Iterator[tuple[Push, TurnState]]:
        if state.pawns is not None:
            yield from self._judged_turns(state, *state.pawns)
            return
        layout, board = self._layout, state.board
        for push in self._view._with(board=board, spare_at=state.spare_at).legal_pushes():
            lane = layout.lanes[push.side, push.index]
            after = board._pushed(lane, push.tile)  # type: ignore[arg-type]
            area = layout.flood(after._bits, layout.carried(state.area, lane))
            found = area & self._wanted(after)
            yield (
                push,
                TurnState(after, found or area, (OPPOSITE[push.side], push.index), found > 0),
            )

    def _judged_turns(
        self, state: TurnState, pawns: tuple[Cell, ...], wrapped: tuple[int, ...]
    ) -> Iterator[tuple[Push, TurnState]]:
        """Yield a separate state for each reachable cell, since a variant may tell them apart."""
        view = self._view._with(
            board=state.board, spare_at=state.spare_at, pawns=pawns, wrapped=wrapped
        )
        for push in view.legal_pushes():
            after = view.after(push)
            wanted = self._wanted(after.board)
            for end in sorted(after.reachable()):
                area = self._layout.area_of(end)
                moved = moves.pawns_after(after, end), after.wrapped
                yield push, TurnState(after.board, area, after.spare_at, area & wanted > 0, moved)

    def __repr__(self) -> str:
        return f"<TurnProblem for {self._view.colors[self._view.to_play]}>"


def last_push(state: TurnState) -> Arrow | None:
    """Return where the push that made this board went in."""
    return state.spare_at and reverse(state.spare_at)


def position_of(problem: CorridorProblem) -> Position:
    """Return the position whose corridors are searched, to draw it."""
    return problem._position


def view_of(problem: TurnProblem) -> View:
    """Return the mover's view at the start of the problem, to draw it."""
    return problem._view
