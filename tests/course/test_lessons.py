"""The lessons: unsolved, solved, and with the mistakes that students make."""

import ast
import json
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

import labwidget as lw
from labwidget import classroom, course, problems, search, sliding

from ..positions import ROOT

LESSONS = sorted(ROOT.glob("notebooks/course/*.ipynb"))


def solutions_to(lesson):
    text = (ROOT / "solutions" / f"{lesson.stem}.py").read_text(encoding="utf-8")
    parts = re.split(r"(?m)^# %% (\w+)\n", text)[1:]
    return dict(zip(parts[::2], parts[1::2], strict=True))


def run(lesson, answers, skip=("lw.PathLab", "lw.Labyrinth", "lw.PaperLabyrinth")):
    """Run a lesson, except its widget cells. Return the cells' verdicts and the namespace."""
    names, verdicts = {}, {}
    for cell in json.loads(lesson.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *body, last = ast.parse(answers.get(cell["id"], "".join(cell["source"]))).body
            shows = isinstance(last, ast.Expr)
            exec(compile(ast.Module(body + [last] * (not shows), []), "cell", "exec"), names)
            if shows and not ast.unparse(last).startswith(skip):
                shown = eval(compile(ast.Expression(last.value), "cell", "eval"), names)
                if isinstance(shown, course.Verdict | classroom.Report):
                    verdicts[cell["id"].removeprefix("check-")] = shown
    return verdicts, names


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda file: file.stem)
def test_unsolved_it_gives_nothing_away_and_the_solutions_pass(lesson):
    answers = solutions_to(lesson)
    unsolved, solved = run(lesson, {})[0], run(lesson, answers)[0]
    assert {name: verdict.passed for name, verdict in unsolved.items()} == dict.fromkeys(answers)
    assert not any("<img" in verdict._repr_html_() for verdict in unsolved.values())
    assert {name: verdict for name, verdict in solved.items() if not verdict.passed} == {}
    assert list(solved) == list(answers)


@pytest.mark.slow
@pytest.mark.parametrize(
    "saved", sorted(ROOT.glob("tests/promises/lessons/*.json")), ids=lambda file: file.stem
)
def test_a_solved_lesson_from_an_earlier_release_still_runs_and_passes(saved):
    """Each file is a notebook's code cells. Its ending keeps the formatter from changing it."""
    verdicts, _ = run(saved, {}, skip=())
    assert len(verdicts) >= 3
    assert {name: verdict for name, verdict in verdicts.items() if not verdict.passed} == {}


def solved(number, *exercises):
    """Return a lesson's names, with these exercises answered."""
    answers = solutions_to(LESSONS[number - 1])
    return run(LESSONS[number - 1], {name: answers[name] for name in exercises})[1]


def test_lesson_1_tells_the_truth_about_two_depth_first_searches():
    names, source = solved(1), solutions_to(LESSONS[0])["dfs"]
    steps = []
    for order in ("problem.neighbors(state)", "reversed(problem.neighbors(state))"):
        exec(source.replace("problem.neighbors(state)", order), names)
        steps.append(len(names["dfs"](names["maze"])) - 1)
    assert steps == [7, 15]
    assert search.dfs(names["maze"]).cost == 15


def test_lesson_2_needs_its_third_change_on_the_roads_and_shows_no_diagonals():
    names = solved(2, "cheapest_first")
    roads = search.GraphProblem(names["roads"], "home", "harbour")
    assert names["cheapest_first"](roads) == ["home", "harbour"]
    failures = course.check("dijkstra", names["cheapest_first"]).failures
    assert failures
    assert not any(getattr(failure.problem, "diagonal", False) for failure in failures)
    general = classroom.check(names["cheapest_first"], algorithm="dijkstra").failures
    assert any(getattr(failure.problem, "diagonal", False) for failure in general)


def test_the_graph_of_lesson_3_breaks_an_astar_that_does_not_reopen():
    names = solved(3, "astar")
    report = classroom.check_heuristic(None, names["graph"])
    assert (report.admissible, report.consistent) == (True, False)
    assert names["astar"](names["graph"]) == ["S", "G"]
    assert course.check("reopening", names["astar"]).criteria["reopens"] is False
    assert "It goes S → G, for 6. The cheapest path is S → A → C → G, for 5." in (
        course.predict("expand_once", 5, names["graph"]).message
    )


def test_lesson_4_accounts_for_the_duplicate_boards():
    message = course.predict("boards", 2112, sliding.Game(players=1, seed=4)).message
    assert re.findall(r"\d[\d,]*\d", message) == ["1,672", "48", "44", "2,112", "440", "20"]


def test_each_relaxation_of_lesson_7_earns_one_more_star():
    maze, distance = map(solved(7).get, ("maze", "distance"))

    def no_walls(maze, state):
        return problems.all_goals(maze).heuristic(state)

    def one_goal(maze, state):
        return max((distance(maze, state.cell, goal) for goal in state.remaining), default=0)

    def two_goals(maze, state):
        pairs = combinations(state.remaining, 2)
        costs = [
            min(distance(maze, state.cell, end) for end in pair) + distance(maze, *pair)
            for pair in pairs
        ]
        return max(costs, default=one_goal(maze, state))

    messages = [course.check("tour_estimate", h).message for h in (no_walls, one_goal, two_goals)]
    assert [message.count("★") for message in messages] == [1, 2, 3]
    assert f"{search.astar(problems.all_goals(maze)).expanded:,} states" in messages[0]


def test_there_are_eight_and_none_holds_a_solution():
    assert len(LESSONS) == 8
    for lesson in LESSONS:
        cells = json.loads(lesson.read_text(encoding="utf-8"))["cells"]
        asked = {cell["id"]: cell for cell in cells if cell["metadata"].get("tags")}
        assert list(asked) == list(solutions_to(lesson))
        assert next(iter(asked.values()))["metadata"]["tags"] == ["prediction"]
        assert all("..." in "".join(cell["source"]) for cell in asked.values())


class Rude(sliding.Rules):
    def allows_push(self, view, push):
        return all(push.index not in pawn for pawn in view.pawns)


def always_on_five(cell, side, index, size):
    axis, moved = int(side in ("left", "right")), list(cell)
    if cell[1 - axis] == index:
        moved[axis] = (cell[axis] + (1 if side in ("top", "left") else -1)) % 5
    return moved


def always_the_highest(state, depth, seat, score):
    if depth == 0 or state.over:
        return score(state, seat)
    return max(
        always_the_highest(state.after(t), depth - 1, seat, score) for t in state.legal_turns()
    )


def on_one_sample(view, seeds, value):
    sample = view.sample_state(seeds[0])
    return max(sample.legal_turns(), key=lambda turn: value(sample.after(turn)))


def test_lesson_8_does_not_take_minimax_for_alphabeta():
    verdict = course.check("alphabeta", solved(8, "minimax")["minimax"])
    assert (verdict.passed, "Pass alpha and beta down" in verdict.message) == (False, True)


def wraps_round(rows, cell):
    around = [(cell[0] + a, cell[1] + b) for a, b in ((-1, 0), (0, 1), (1, 0), (0, -1))]
    return [(r, c) for r, c in around if r < len(rows) and c < len(rows[0]) and rows[r][c] != "#"]


@pytest.mark.parametrize(
    ("exercise", "answer", "message"),
    [
        ("neighbors", wraps_round, "should not have [(-1, 0), (0, -1)]"),
        ("reachable", lambda maze: [maze.start], "leaves out [(0, 1)]"),
        ("path_cost", lambda maze, path: sum(maze.costs[c] for c in path), "which costs 6"),
        ("path_cost", lambda maze, path: sum(maze.costs[c] for c in path[:-1]), "gives 1 for"),
        ("manhattan", lambda a, b: a[0] - b[0] + a[1] - b[1], "it says -4"),
        ("octile", lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]), "costs 3.414214"),
        ("bfs_trap", lw.Maze.from_text("S4G\n..."), "pays 5 where 4 would do"),
        ("greedy_trap", lw.Maze.from_text("S#G"), "needs a path"),
        ("walk_cost", lambda maze: len(search.bfs(maze).path) - 1, "path costs 6"),
        ("walk_cost", lambda maze: search.bfs(maze).cost, "should give None, not inf"),
        ("cheapest_first", lambda maze: search.bfs(maze).path, "costs 11, where 5 would do"),
        ("cheapest_first", lambda maze: search.dijkstra(maze).cost, "6.0"),
        ("my_astar", lambda maze: search.dijkstra(maze).path, "h does not guide it"),
        ("misplaced", lambda state: 9 - sum(map(str.__eq__, state, "012345678")), "gives 2, not 1"),
        ("tile_distance", problems.eight_puzzle().misplaced, "rows and columns"),
        ("puzzle_estimate", lambda state: 2 * problems.eight_puzzle().manhattan(state), "0 to 1"),
        ("tour_estimate", lambda maze, state: 0, "☆☆☆"),
        ("tour_estimate", lambda maze, state: 2 * len(state[1]), "not admissible"),
        ("carried", lambda cell, *_: cell, "leaves that pawn on (1, 1)"),
        ("winning_turn", lambda view: (view.seat and None) or None, "is one turn away"),
        ("winning_turn", lambda view: sliding.Turn("top", 2), "Column 2 is fixed"),
        ("winning_turn", lambda view: sliding.Turn("top", 1), "does not end on"),
        ("carried", always_on_five, ", 7) gives"),
        ("landing", lambda game_map, cell: cell, "A step into it ends on"),
        ("update", lambda game_map, cells, *_: cells, "should not have"),
        ("best_step", lambda game_map, cells: "up", "The most cells that can be left"),
        ("bot", lambda view: sliding.Turn(*view.legal_pushes()[0]), "It needs 15"),
        ("bot", lambda view: 1 / 0, "ZeroDivisionError"),
        ("minimax", always_the_highest, "picks the lowest"),
        ("minimax", lambda state, depth, seat, score: 0, "The game is over"),
        ("alphabeta", always_the_highest, "picks the lowest"),
        ("monte_carlo", on_one_sample, "Try each turn on every sample"),
        ("variant", Rude, "which does not move the rival's pawn"),
    ],
)
def test_a_mistake_is_named_and_drawn(exercise, answer, message):
    verdict = course.check(exercise, answer)
    assert verdict.passed is False
    assert message in verdict.message
    assert [ElementTree.fromstring(svg) for _, svg in verdict._pictures]


def never_ends(*_):
    while True:
        pass


@pytest.mark.parametrize(
    ("exercise", "answer", "message"),
    [
        ("neighbors", lambda rows, cell: rows[9], "IndexError"),
        ("neighbors", lambda rows, cell: 5, "should give cells"),
        ("my_astar", lambda maze: search.astar(maze).path, "still asks problem.heuristic"),
        ("puzzle_estimate", lambda state: state < "0", "Start from that"),
        ("puzzle_estimate", problems.eight_puzzle().manhattan, "Find moves that"),
        ("tour_estimate", lambda maze, state: 1 / 0, "ZeroDivisionError"),
        ("reachable", never_ends, "was stopped"),
        ("bot", never_ends, "was stopped"),
        ("bfs", [(0, 0)], "the function's name alone"),
        ("bfs_trap", "S9G", "should be a maze"),
        ("greedy_trap", lw.Maze.from_text("S9G\n..."), "with no costs"),
    ],
)
def test_an_answer_that_cannot_be_judged_is_explained(exercise, answer, message):
    assert message in course.check(exercise, answer).message


def test_a_wrong_guess_sees_the_answer_and_a_typo_does_not():
    maze = lw.Maze.from_text("S9G\n...")
    wrong = course.predict("bfs_cost", 4, maze)
    assert (wrong.passed, wrong.message[:17]) == (False, "The answer is 10.")
    assert course.predict("shorter", "bsf", maze).passed is None
    with pytest.raises(lw.LabError, match="Did you mean 'dijkstra'"):
        course.check("dijkstr", print)


def test_a_lesson_is_graded_and_an_untouched_one_is_not_attempted(tmp_path):
    lesson = LESSONS[1]
    notebook, answers = json.loads(lesson.read_text("utf-8")), solutions_to(lesson)
    (tmp_path / "untouched.ipynb").write_text(json.dumps(notebook))
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"], cell["source"])
    (tmp_path / "solved.ipynb").write_text(json.dumps(notebook))
    options = {"function": "dijkstra", "algorithm": "dijkstra", "seconds": 300, "progress": False}
    solved, untouched = classroom.grade(tmp_path, **options)
    assert solved.passed
    assert (untouched.score, untouched.message) == (0, "dijkstra is empty. It was not attempted.")
