"""`predict`: withholds an answer until the student has guessed. Each answer is computed afresh."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from .. import classroom, paper, search, sliding
from ..core.arguments import as_choice, whole_number
from ..core.cells import STEPS
from ..core.wording import join_words, short_repr
from ..mazes.maze import Maze
from ..paper.maps.draft import terrain_of
from ..pictures.paper import map_svg
from ..search.problem import Edge, State
from .on_games import stepped
from .on_mazes import route
from .verdicts import RIGHT, Picture, Verdict


class _Answer(NamedTuple):
    """The right answer and its explanation. A guess at a number may be off by `slack`."""

    right: int | list[str]
    why: str
    pictures: tuple[Picture, ...] = ()
    slack: int = 0


def _race(maze: Maze, measure: str, names: tuple[str, ...], why: str) -> _Answer:
    results = {name: getattr(search, name)(maze) for name in names}
    least = min(getattr(result, measure) for result in results.values())
    winners = [name for name, result in results.items() if getattr(result, measure) == least]
    return _Answer(winners, why, tuple(route(maze, *each) for each in results.items()))


def _bfs_cost(maze: Maze) -> _Answer:
    found, best = search.bfs(maze), search.dijkstra(maze)
    why = "Breadth first counts steps, and never looks at what they cost."
    return _Answer(
        round(found.cost), why, (route(maze, "bfs", found), route(maze, "dijkstra", best))
    )


def _overestimate(maze: Maze) -> _Answer:
    bold, best = search.astar(maze, weight=5), search.astar(maze)
    why = "A heuristic that overestimates can make the cheapest route look too costly to try."
    pictures = route(maze, "h times 5", bold), route(maze, "h as it is", best)
    return _Answer(["yes" if bold.cost == best.cost else "no"], why, pictures)


def _pushes(game: sliding.Game) -> _Answer:
    pushes = game.legal_pushes()
    arrows = len({push[:2] for push in pushes})
    why = f"There are {arrows} arrows, and the spare can lie in {len(pushes) // arrows} ways."
    return _Answer(len(pushes), why, (("The board", game.view(None).to_svg()),))


def _two_turns(game: sliding.Game) -> _Answer:
    state = game.state
    replies = [len(state.after(turn).legal_turns()) for turn in state.legal_turns()]
    why = (
        f"Each of your {len(replies)} turns has about {sum(replies) // len(replies)} replies. "
        "Every further turn multiplies the count again."
    )
    return _Answer(sum(replies), why, slack=sum(replies) // 3)


def _boards(game: sliding.Game) -> _Answer:
    problem = game.turn_problem()
    seconds = [problem.neighbors(state) for state, _ in problem.neighbors(problem.start)]
    count = len({later.board for each in seconds for later, _ in each})
    most = max(map(len, seconds))
    straight, product = sum(len(each) < most for each in seconds), len(seconds) * most
    why = (
        f"There are {len(seconds)} first pushes, and then {most}, since no push may be undone at "
        f"once. That multiplies to {product:,}, but {product - count:,} of those are duplicates. "
        f"{straight} first pushes leave a straight tile as the spare. It looks the same after "
        "half a turn, so each second push then gives the same board as another."
    )
    return _Answer(count, why, slack=count // 3)


class _Once:
    """A problem in which a state leads nowhere when it is expanded for the second time."""

    def __init__(self, problem: Any) -> None:
        self.start, self.is_goal, self.heuristic = problem.start, problem.is_goal, problem.heuristic
        self._problem, self._expanded = problem, set[State]()

    def neighbors(self, state: State) -> list[Edge]:
        edges = [] if state in self._expanded else self._problem.neighbors(state)
        self._expanded.add(state)
        return edges


def _expand_once(graph: search.GraphProblem) -> _Answer:
    once, best = search.astar(_Once(graph)), search.dijkstra(graph)
    said = [f"{' → '.join(map(str, each.path or ()))}, for {each.cost:g}" for each in (once, best)]
    return _Answer(round(once.cost), f"It goes {said[0]}. The cheapest path is {said[1]}.")


def _blind_puzzle(puzzle: Any) -> _Answer:
    found = search.bfs(puzzle)
    why = (
        f"The solution has only {found.cost:g} moves, but every puzzle that is nearer must be "
        "tried first, and each move makes about 1.6 times as many."
    )
    return _Answer(found.expanded, why, slack=found.expanded // 2)


def _way_back(game_map: paper.Map) -> _Answer:
    steps = {
        cell: [stepped(game_map, cell, way)[0] for way in STEPS]
        for cell in terrain_of(game_map).cells
    }
    one_way = [cell for cell, ends in steps.items() if any(cell not in steps[end] for end in ends)]
    why = "A river or a wormhole takes you where no single step leads back."
    picture = "From these cells, some step cannot be undone", map_svg(game_map, {RIGHT: one_way})
    return _Answer(["no" if one_way else "yes"], why, (picture,))


def _after_a_wall(game_map: paper.Map) -> _Answer:
    cells = [
        cell for cell in terrain_of(game_map).cells if stepped(game_map, cell, "up")[1] == "wall"
    ]
    why = "Only the cells with a wall above them fit what you heard."
    return _Answer(len(cells), why, (("Where you may be", map_svg(game_map, {RIGHT: cells})),))


def _upsets(_: object) -> _Answer:
    bots = {level: sliding.bot(level) for level in ("easy", "normal")}
    new_game = partial(sliding.Game, size=5, cards=1)
    wins = classroom.tournament(new_game, bots, games=40, progress=False).wins["easy"]
    why = "With one card each, luck counts for much. A few games prove little."
    return _Answer(wins, why, slack=3)


_BLIND, _INFORMED = ("bfs", "dfs"), ("dijkstra", "greedy", "astar")
_QUESTIONS: dict[str, tuple[tuple[str, ...] | None, Callable[[Any], _Answer]]] = {
    "shorter": (
        _BLIND,
        partial(
            _race,
            measure="cost",
            names=_BLIND,
            why="Breadth first tries every path of one length before any longer one. Depth first "
            "follows its first choice to the end, so its path depends on which way it tries first.",
        ),
    ),
    "bfs_cost": (None, _bfs_cost),
    "fewest_expanded": (
        _INFORMED,
        partial(
            _race,
            measure="expanded",
            names=_INFORMED,
            why="But look at the costs too: less work can mean a more costly path.",
        ),
    ),
    "overestimate": (("yes", "no"), _overestimate),
    "expand_once": (None, _expand_once),
    "pushes": (None, _pushes),
    "boards": (None, _boards),
    "way_back": (("yes", "no"), _way_back),
    "after_a_wall": (None, _after_a_wall),
    "two_turns": (None, _two_turns),
    "upsets": (None, _upsets),
    "blind_puzzle": (None, _blind_puzzle),
}


def predict(question: str, guess: Any, about: Any = None) -> Verdict:
    """Check a guess at one of the course's questions, and then show the answer.

    `about` is the maze, map or game that the question is about.

    >>> predict("pushes", ..., sliding.Game(seed=1)).passed is None
    True
    """
    choices, answer = _QUESTIONS[as_choice(question, "A question", _QUESTIONS)]
    number, word = whole_number(guess), str(guess).strip().lower().replace("a*", "astar")
    if word not in choices if choices else number is None:
        wanted = join_words(f'"{choice}"' for choice in choices) if choices else "a whole number"
        given = "the ..." if guess is ... else short_repr(guess)
        return Verdict(None, f"Guess first: put {wanted} in place of {given}, and run it again.")
    right, why, pictures, slack = answer(about)
    if isinstance(right, list):
        return Verdict(word in right, f"The answer is {join_words(right)}. {why}", pictures)
    return Verdict(abs((number or 0) - right) <= slack, f"The answer is {right:,}. {why}", pictures)
