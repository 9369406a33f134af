"""`check`: finds an exercise by its name, and tests a student's answer under a watchdog."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .. import classroom
from ..classroom.checking.checker import prepare_check
from ..core import tracebacks
from ..core.arguments import as_choice
from ..core.stdout_capture import StdoutCapture
from ..core.wording import short_repr
from ..search.tracing.watchdog import Stop, Watchdog
from . import on_games, on_heuristics, on_mazes, on_rivals, on_searches
from .verdicts import Mistake, Verdict

_SEARCHES = ("bfs", "dfs", "dijkstra", "astar", "reopening")
_FUNCTIONS: dict[str, Callable[[Any], str]] = {
    "neighbors": on_mazes.neighbors,
    "reachable": on_mazes.reachable,
    "path_cost": on_mazes.path_cost,
    "walk_cost": on_searches.walk_cost,
    "cheapest_first": on_searches.cheapest_first,
    "manhattan": on_mazes.manhattan,
    "my_astar": on_searches.my_astar,
    "octile": on_mazes.octile,
    "carried": on_games.carried,
    "winning_turn": on_games.winning_turn,
    "landing": on_games.landing,
    "update": on_games.update,
    "best_step": on_games.best_step,
    "bot": on_games.bot,
    "variant": on_games.variant,
    "misplaced": on_heuristics.misplaced,
    "tile_distance": on_heuristics.tile_distance,
    "puzzle_estimate": on_heuristics.puzzle_estimate,
    "tour_estimate": on_heuristics.tour_estimate,
    "minimax": on_rivals.minimax,
    "alphabeta": on_rivals.alphabeta,
    "monte_carlo": on_rivals.monte_carlo,
}
_MAZES = {"bfs_trap": on_mazes.bfs_trap, "greedy_trap": on_mazes.greedy_trap}

_LINES, _SECONDS = 3_000_000, 60


def check(exercise: str, answer: Any) -> Verdict | classroom.Report:
    """Judge the answer to one of the course's exercises. A whole search gets a `classroom.Report`.

    >>> check("manhattan", lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1])).passed
    True
    """
    exercise = as_choice(exercise, "An exercise", [*_SEARCHES, *_FUNCTIONS, *_MAZES])
    if _is_blank(answer):
        return Verdict(None, "Write your answer in the cell above, run it, and run this one again.")
    if exercise not in _MAZES and not callable(answer):
        return Verdict(False, f"Give the function's name alone, not {short_repr(answer)}.")
    if exercise in _SEARCHES:
        return _check_search(exercise, answer)
    try:
        judge = (_FUNCTIONS | _MAZES)[exercise]
        return Verdict(True, Watchdog(_LINES, _SECONDS).run(lambda: judge(answer)))
    except Mistake as mistake:
        return mistake.verdict
    except Stop:
        return Verdict(False, "It did not finish, and was stopped. Look for a loop with no end.")
    except (Exception, SystemExit) as error:
        return Verdict(
            False,
            "\n".join([tracebacks.what(error), *tracebacks.where(tracebacks.own_frames(error))]),
        )


def _check_search(exercise: str, answer: Any) -> classroom.Report:
    """Check a whole search with no diagonal steps, which the course comes to only afterwards."""
    reopens = exercise == "reopening"
    prepared = prepare_check(
        answer,
        optimal="auto",
        algorithm="astar" if reopens else exercise,
        problems=(),
        only=False,
        skip=(),
        require=["reopens"] * reopens,
        seed=0,
        style="auto",
    )
    with StdoutCapture():
        return replace(prepared, diagonals=False).run()


def _is_blank(answer: Any) -> bool:
    """Return whether the answer is still `...`, or a function or hook with an empty body."""
    return (
        answer is ...
        or answer is None
        or tracebacks.is_empty(getattr(answer, "allows_push", answer))
    )
