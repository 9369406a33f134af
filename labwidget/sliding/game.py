"""A game of sliding Labyrinth: the methods that cells, bots and clicks all go through."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..core import limits
from ..core.arguments import as_choice, as_int, known_keywords
from ..core.cells import Cell
from ..core.chance import Chance, as_seed
from ..core.effects import Effects, with_starting_signs
from ..core.errors import LabError
from ..core.game import BaseGame
from ..core.kind import GameKind
from ..core.record import GameStep, Record
from . import deal, effects, moves
from .actions import Event, Push, Turn
from .board import Board, as_size
from .position import headline
from .problems import CorridorProblem, TurnProblem
from .rules import MOST_PLAYERS, Rules, restricts_play
from .solver import advice
from .solver.solve import as_array, as_limit, as_turns
from .state import State, View, end_turn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class _SlidingKind(GameKind["Game", State, Rules]):
    rules = Rules
    effects = effects.KINDS
    edition = 1

    def swap_rules(self, state: State, rules: Rules) -> tuple[State, tuple[Event, ...], Effects]:
        swapped, given = with_starting_signs(
            state._with(rules=rules), state.board.size, state.rules
        )
        return swapped, (Event(None, "rules", rules),), given

    def opening_to_json(self, state: State) -> dict[str, Any]:
        return {
            "board": state.board.to_text().splitlines(),
            "spare": state.board.spare,
            "treasures": state.board.treasures,
            "colors": state.colors,
            "pawns": state.pawns,
            "cards": state.cards,
            "first": state.to_play,
            "forbidden": state.spare_at,
        }

    def game_from_json(self, opening: dict[str, Any], rules: Rules) -> "Game":
        try:
            rows, spare, treasures = (opening[key] for key in ("board", "spare", "treasures"))
            rest = {k: opening[k] for k in ("colors", "pawns", "cards", "first", "forbidden")}
        except KeyError as error:
            raise LabError(f'"{error.args[0]}" is missing.') from None
        board = Board.from_text(rows, spare=spare, treasures=treasures)
        return Game.from_position(board, rules=rules, **rest)

    def turn_to_json(self, step: GameStep[State]) -> object:
        return step.turn

    def replay(self, game: "Game", turn: Any) -> None:
        if isinstance(turn, list) and len(turn) == 3:
            game.push(Push(*turn))
        else:
            game.play(turn)


class Game(BaseGame[State, Rules, View]):
    """A game for one to four players, newly dealt on a board of 5×5 to 15×15.

    `cards` is how many cards each player gets, or a list with a number for each seat. By default
    all are dealt. `first` is the seat that starts, or "random". By default two players sit in
    opposite corners. `players` defaults to the length of `colors` or `cards`, or else to two.

    >>> game = Game(players=2, cards=[8, 3], seed=1)
    >>> game.push("top", 1)
    >>> game.move(max(game.reachable()))
    >>> game
    <sliding.Game 7×7, 1 turn played, blue to push>
    """

    _kind = _SlidingKind()

    @known_keywords
    def __init__(
        self,
        players: int | None = None,
        *,
        size: int = 7,
        cards: int | Sequence[int] | None = None,
        colors: Sequence[str] | None = None,
        first: int | str = 0,
        seed: int | None = None,
        rules: Rules | None = None,
    ) -> None:
        if players is None:
            players = deal.players_implied(colors, cards)
        players = as_int(players, "players", 1, MOST_PLAYERS)
        seed = as_seed(seed)
        if isinstance(first, str):
            as_choice(first, "first, if not a seat,", ["random"])
            first = Chance(seed, "first").below(players)
        board = deal.deal_board(as_size(size), seed)
        hands = deal.deal_cards(board, players, cards, seed)
        state = deal.opening(
            board, pawns=None, cards=hands, colors=colors, first=first, forbidden=None, rules=rules
        )
        self._begin(state, seed)

    def _begin(self, state: State, seed: int | None) -> None:
        state, given = with_starting_signs(state, state.board.size)
        self._record = Record(seed, state, (), given)

    @classmethod
    @known_keywords
    def from_position(
        cls,
        board: Board,
        *,
        cards: Sequence[Sequence[str]],
        pawns: Sequence[Cell] | None = None,
        forbidden: tuple[str, int] | None = None,
        colors: Sequence[str] | None = None,
        first: int = 0,
        rules: Rules | None = None,
    ) -> "Game":
        """Start a game on a given board, with `cards` for each seat. Pawns default to home."""
        state = deal.opening(
            board,
            pawns=pawns,
            cards=cards,
            colors=colors,
            first=first,
            forbidden=forbidden,
            rules=rules,
        )
        game = cls.__new__(cls)
        game._begin(state, None)
        return game

    def legal_pushes(self) -> tuple[Push, ...]:
        """List each arrow and distinct rotation that may be used now: none in mid-turn."""
        return moves.legal_pushes(*self._now())

    def reachable(self) -> frozenset[Cell]:
        """Return the cells that the pawn to play can walk to now, including its own."""
        return moves.reachable(*self._now())

    def path_to(self, target: Cell | str) -> tuple[Cell, ...] | None:
        """Return the mover's shortest walk to a cell or a treasure, with both ends, or None."""
        return moves.path_to(*self._now(), target)

    def push(self, side: str | Push, index: int | None = None, tile: str | None = None) -> None:
        """Start a turn: push the spare in at `side`, rotated to `tile`. Or pass just a `Push`."""
        given = side if index is None and tile is None else (side, index, tile)
        with self._record.lock:
            state, hooks = self._now()
            push = moves.check_push(state, hooks, given)
            self._record.add(state.to_play, push, *moves.push(state, push))

    def move(self, to: Cell | str | None = None) -> None:
        """End the turn on a cell or a treasure. With no argument, the pawn stays."""
        with self._record.lock:
            state, hooks = self._now()
            end = moves.check_move(state, hooks, to)
            side, index, tile = self._record.current.turn
            self._record.add(state.to_play, Turn(side, index, tile, end), *end_turn(state, end))

    def play(self, turn: Turn) -> None:
        """Play a whole turn. If any part of it is illegal, raise and change nothing."""
        wanted, to = moves.parts_of(turn)
        if wanted is None:
            self.move(to)  # type: ignore[arg-type]  # it is checked there
            return
        with self._record.lock:
            state, hooks = self._now()
            push = moves.check_push(state, hooks, wanted)
            pushed, pushing = moves.push(state, push)
            end = moves.check_move(pushed, hooks and hooks.after(push), to)
            moved, moving, given = end_turn(pushed, end)
            self._record.add(state.to_play, Turn(*push, end), moved, pushing + moving, given)

    @known_keywords
    def plan(
        self, *, max_turns: int = 5, limit: int = limits.SOLVER_BOARDS
    ) -> tuple[Turn, ...] | None:
        """Run `solve` for the mover: their fewest turns to a target, if nobody else played.

        The plan obeys any variant. Under one with effects, `max_turns` must be 1. In mid-turn, the
        first Turn is the move that remains.
        """
        return advice.plan(self._movers_view(), as_turns(max_turns), as_limit(limit))

    @known_keywords
    def distances(
        self, *, max_turns: int = 5, limit: int = limits.SOLVER_BOARDS
    ) -> "NDArray[np.float64]":
        """Count the mover's fewest turns to each tile. A turn under way counts as one."""
        most, limit = as_turns(max_turns), as_limit(limit)
        return as_array(advice.turns_away(self._movers_view(), most, limit))

    def corridor_problem(self, goal: Cell | str) -> CorridorProblem:
        """Make a `search` problem: walk the pawn to play to a cell or a treasure, with no push."""
        return CorridorProblem(self.state, goal)

    def turn_problem(self) -> TurnProblem:
        """Make a `search` problem: take whole turns to the mover's target, playing alone."""
        return TurnProblem(self._movers_view())

    def _movers_view(self) -> View:
        step = self._record.current
        return self._record.view_at(step, step.state.to_play)

    def _now(self) -> tuple[State, View | None]:
        """Return the state, and the mover's view if a variant's hooks need one."""
        step = self._record.current
        state = step.state
        if not restricts_play(state.rules):
            return state, None
        return state, self._record.view_at(step, state.to_play)._hooks()

    def __repr__(self) -> str:
        return f"<sliding.Game {headline(self.state)}>"

    def _repr_svg_(self) -> str:
        return self.view(None).to_svg()
