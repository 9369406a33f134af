"""The solver for a seat in a game: it reads only that seat's view, and obeys the rules in force."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...core.cells import Cell
from ...core.errors import IllegalMove, LabError
from .. import moves
from ..actions import Arrow, Push, Turn
from ..board import shortest_paths
from ..rules import refuse_effects, restricts_play
from ..state import View
from .horizon import Horizon
from .plans import shortest, shortest_judged
from .solve import turns_to_tiles
from .walks import TurnPlan, WalkStart

# Asking a variant's hooks about one board takes about as long as this many boards in a batch.
_JUDGED = 500


def goals(view: View) -> list[int]:
    """Return the places of the tiles that the mover wants: their targets, or else their home."""
    seat = view.to_play
    return [view.board._place(goal) for goal in view.targets[seat] or [view.homes[seat]]]


def plan(view: View, most: int, limit: int) -> tuple[Turn, ...] | None:
    """Find the mover's fewest turns to a goal, as if nobody else played."""
    refuse_effects(view.rules, most)
    horizon = Horizon(_start(view), limit)
    targets = sum(1 << place for place in goals(view))
    if restricts_play(view.rules):
        found = shortest_judged(horizon, targets, most, partial(_judged, view, horizon))
    else:
        found = shortest(horizon, targets, most)
    return None if found is None else found.turns


def turns_away(view: View, most: int, limit: int) -> list[int | None]:
    """For each place, count the mover's fewest turns to its tile."""
    refuse_effects(view.rules, most)
    if restricts_play(view.rules):
        raise LabError(
            f"The distance map cannot follow {type(view.rules).__name__}, which judges pushes or "
            "moves by code of its own."
        )
    return turns_to_tiles(_start(view), most, limit)


def rehearsed(view: View, turns: Sequence[Turn]) -> Iterator[tuple[Push | None, View, Cell]]:
    """Play a plan as if nobody else played.

    For each turn, yield its push, the view after that push, and the cell where it ends.
    """
    refuse_effects(view.rules, len(turns))
    for number, (side, index, tile, to) in enumerate(turns, 1):
        try:
            push = None
            if (side, index, tile) != (None, None, None):
                push = moves.check_push(view, view._hooks(), (side, index, tile))
                view = view.after(push)
            end = moves.check_move(view, view._hooks(), to)
        except IllegalMove as error:
            raise IllegalMove(f"Turn {number} of this plan cannot be played. {error}") from None
        yield push, view, end
        view = again(view, end)


def again(view: View, end: Cell) -> View:
    """Return the view after the mover has walked to `end`, with the same seat to push again."""
    pawns = moves.pawns_after(view, end)
    return view._with(pawns=pawns, phase="push", turn_number=view.turn_number + 1)


def _start(view: View) -> WalkStart:
    if view.over:
        raise LabError("The game is over, so there is no turn to plan. Undo, or start a new game.")
    seat, rules = view.to_play, view.rules
    return WalkStart(
        view.board,
        view.pawns[seat],
        view._with(phase="push").forbidden,
        rules.rotate_spare,
        "never" if view.cards_left[seat] else rules.put_back,
        view._mid_turn,
    )


def _judged(view: View, horizon: Horizon, arrows: tuple[Arrow, ...]) -> TurnPlan | None:
    """Try a sequence of arrows in every way that a variant allows, and return the best plan."""

    def walks(pushed: View, so_far: TurnPlan, push: Push | None) -> Iterator[tuple[View, TurnPlan]]:
        horizon.spend(_JUDGED)
        paths = shortest_paths(pushed.board, pushed.pawns[view.to_play])
        for end in sorted(pushed.reachable()):
            turn = Turn(to=end) if push is None else Turn(*push, end)
            steps = so_far.steps + len(paths[end]) - 1
            yield again(pushed, end), TurnPlan(steps, (*so_far.turns, turn))

    ways = list(walks(view, TurnPlan(0, ()), None)) if view._mid_turn else [(view, TurnPlan(0, ()))]
    for arrow in arrows:
        best: dict[object, tuple[View, TurnPlan]] = {}
        for here, so_far in ways:
            for push in here.legal_pushes():
                if push[:2] != arrow:
                    continue
                for there, further in walks(here.after(push), so_far, push):
                    key = there.board, there.pawns, there.wrapped
                    if key not in best or further.steps < best[key][1].steps:
                        best[key] = there, further
        ways = list(best.values())
    arrived = (
        way for here, way in ways if here.board._place(here.pawns[view.to_play]) in goals(here)
    )
    return min(arrived, key=lambda way: way.steps, default=None)
