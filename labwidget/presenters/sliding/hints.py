"""Help for a player of the sliding game: hints, the distance map, and a displayed plan."""

from collections.abc import Sequence

from ...core import limits
from ...core.cells import Cell
from ...core.errors import LabError, LimitError
from ...core.wording import join_words, plural
from ...sliding import Push, Turn, View, bot, moves
from ...sliding.actions import describe_push
from ...sliding.rules import has_effects
from ...sliding.solver import advice
from .protocol import Distances, Ghost, Hint, PlanPages
from .scenes import area, arrow_id

STAGES = 3

# The solver's budget. It answers in about a second, even in a browser.
_BOARDS = 1_500_000


def _horizon(view: View) -> int:
    if has_effects(view.rules):
        return 1
    return 5 if view.board.size <= 7 else 4


class StagedHint:
    """A hint for the player to move, revealed in stages. It uses only that player's view."""

    def __init__(self, view: View) -> None:
        self._view, most = view, _horizon(view)
        goal = "your treasure" if view.targets[view.to_play] else "home"
        try:
            plan = advice.plan(view, most, _BOARDS)
            far = f"{goal.capitalize()} is more than {most} turns away."
            if has_effects(view.rules):
                variant = type(view.rules).__name__
                far = f"You cannot reach {goal} this turn, and "
                far += f"hints cannot foresee what {variant} does."
        except LimitError:
            plan, far = None, f"The way to {goal} is too long to work out."
        self.turn = plan[0] if plan else bot("normal")(view)
        alone = "" if len(view.pawns) == 1 else ", if nobody spoils it"
        if plan is None:
            self._count = f"{far} Try to get nearer."
        elif len(plan) == 1:
            self._count = f"You can {'get' if goal == 'home' else 'reach'} {goal} this turn."
        else:
            self._count = f"{goal.capitalize()} is {len(plan)} turns away{alone}."

    def told(self, stage: int) -> Hint:
        """Stage 1 is the number of turns, 2 the arrow, and 3 the whole turn."""
        side, index, _, _ = self.turn
        if stage == 1:
            return {"text": self._count}
        if stage == 2 and side and index:
            return {"text": f"Push {describe_push(side, index)}.", "arrow": arrow_id((side, index))}
        (ghost,) = (ghost_of(*each) for each in advice.rehearsed(self._view, [self.turn]))
        return {"text": ghost["text"], "arrow": ghost["arrow"], "ghost": ghost}


def distances(view: View) -> Distances:
    """Return a distance label for each tile, row by row, and then for the spare."""
    if has_effects(view.rules):
        raise LabError(f"The distance map cannot foresee what {type(view.rules).__name__} does.")
    most = _horizon(view)
    turns = advice.turns_away(view, most, limits.SOLVER_BOARDS)
    return {"turns": [f"{most + 1}+" if count is None else str(count) for count in turns]}


class PlanOnShow:
    """A plan drawn on the board. It advances with the game while the player keeps to it."""

    def __init__(self, view: View, turns: Sequence[Turn]) -> None:
        if len(turns) > limits.PLAN_TURNS:
            raise LimitError(
                f"A plan on show may have {limits.PLAN_TURNS} turns, not {len(turns)}."
            )
        self._count = len(turns)
        # For each position on the way: the turn that is next, and what is left to draw.
        self._ahead: dict[object, tuple[Turn, list[Ghost]]] = {}
        steps = list(advice.rehearsed(view, turns))
        ghosts = [ghost_of(*step) for step in steps]
        for k, (push, pushed, end) in enumerate(steps):
            walk = [ghost_of(None, pushed, end), *ghosts[k + 1 :]]
            self._ahead[_key(view)] = Turn(*push, end) if push else Turn(to=end), ghosts[k:]
            self._ahead[_key(pushed)] = Turn(to=end), walk
            view = advice.again(pushed, end)

    def next_turn(self, view: View) -> Turn | None:
        return self._ahead[_key(view)][0] if _key(view) in self._ahead else None

    def scene(self, view: View) -> PlanPages | None:
        if _key(view) not in self._ahead:
            return None
        ghosts = self._ahead[_key(view)][1]
        return {"turns": ghosts, "done": self._count - len(ghosts)}


def _key(view: View) -> object:
    seat = view.to_play
    return view.board, view.spare_at, view.phase, seat, view.pawns[seat], view.rules, view.over


def ghost_of(push: Push | None, pushed: View, end: Cell) -> Ghost:
    """Build the preview of a turn that has not been played yet."""
    walk = pushed.path_to(end) or ()
    move = f"walk {plural(len(walk) - 1, 'step')} to {end}" if walk[1:] else "stay"
    if victims := moves.captured(pushed, end):
        move += f", capturing {join_words((pushed.colors[seat] for seat in victims), 'and')}"
    text = f"push {describe_push(*push[:2])}, turned as shown, and {move}" if push else move
    return {
        "arrow": push and arrow_id(push[:2]),
        "tile": push and str(push.tile),
        "pawns": pushed.pawns,
        "reach": area(pushed.reachable(), pushed.board.size),
        "walk": walk,
        "text": f"{text.capitalize()}.",
    }
