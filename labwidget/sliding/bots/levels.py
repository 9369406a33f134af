"""The built-in opponents. Each is a pure function of its seed and the view that it is shown."""

import math
from collections.abc import Callable, Iterator, Sequence

from ...core.arguments import as_choice, known_keywords
from ...core.bots import BuiltInBot, Levels
from ...core.cells import Cell, distance
from ...core.chance import Chance, as_seed
from ...core.errors import IllegalMove
from ..actions import Turn
from ..solver.advice import goals
from ..state import View
from .hard import Candidate, best_turn, capture_worth

_EASY_TRIES = 3
_CAPTURE_STEPS = 3


def _candidates(view: View, chance: Chance) -> Iterator[Candidate]:
    """Yield each way to start the turn, in random order, with the view that it leads to."""
    if view.phase == "move":
        yield Turn(), view
        return
    pushes = view.legal_pushes()
    if not pushes:
        raise IllegalMove(
            f"{type(view.rules).__name__} allows no push here. Swap the rules, or undo."
        )
    for push in chance.shuffled(pushes):
        yield Turn(*push), view.after(push)


def _goals(view: View) -> Sequence[Cell]:
    """Return the cells that the mover wants to reach. A treasure on the spare is left out."""
    layout = view.board._layout
    return [layout.cells[place] for place in goals(view) if place != layout.spare]


def _easy(view: View, chance: Chance) -> Turn:
    """Try three random pushes. Take the treasure if one reaches it, or else wander."""
    for _, (turn, pushed) in zip(range(_EASY_TRIES), _candidates(view, chance), strict=False):
        cells = pushed.reachable()
        for goal in _goals(pushed):
            if goal in cells:
                return turn._replace(to=goal)
    return turn._replace(to=chance.pick(sorted(cells)))


def _normal(view: View, chance: Chance) -> Turn:
    """End as near to the target as one turn allows. A capture is worth a few steps."""
    far = 2 * view.board.size
    best, nearest = Turn(), math.inf
    for turn, pushed in _candidates(view, chance):
        marks = _goals(pushed)
        for cell in chance.shuffled(sorted(pushed.reachable())):
            gap: float = min((distance(cell, goal) for goal in marks), default=far)
            if gap and view.rules.capture:
                gap = max(0.5, gap - _CAPTURE_STEPS * capture_worth(pushed, cell))
            if gap < nearest:
                best, nearest = turn._replace(to=cell), gap
        if nearest == 0:
            break
    return best


def _hard(view: View, chance: Chance) -> Turn:
    return best_turn(view, list(_candidates(view, chance)), chance)


LEVELS = Levels(_easy, _normal, _hard, usual="normal")


def _fingerprint(view: View) -> str:
    return f"{view.pawns}/{view.board.to_text()}"


@known_keywords
def bot(level: str, seed: int = 0) -> Callable[[View], Turn]:
    """Make a built-in opponent of the level "easy", "normal" or "hard".

    "easy" tries three random pushes. "normal" ends as near to its target as it can. "hard" looks
    ahead through its rival's reply to its own next turn, guesses the rival's card, and blocks them.

    >>> from labwidget import sliding
    >>> game, player = sliding.Game(cards=1, seed=1), bot("normal")
    >>> while not game.state.over:
    ...     game.play(player(game.view(game.state.to_play)))
    >>> game.state.cards[game.state.winner]
    ()
    """
    return BuiltInBot(
        LEVELS[as_choice(level, "A bot's level", LEVELS)], View, _fingerprint, as_seed(seed)
    )
