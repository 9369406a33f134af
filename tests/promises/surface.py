"""Lists the public names and their signatures. Run as a module, it prints surface.txt."""

import dataclasses
import inspect
import sys

import traitlets

import labwidget as lw
from labwidget import cli
from labwidget.widgets.room import Room


def _signature(function):
    signature = inspect.signature(function)
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(bare))


def _members(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("labwidget")]
    fields = (
        {field.name for field in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else ()
    )
    for member in sorted({*fields, *(member for base in ours for member in vars(base))}):
        value = getattr(cls, member, None)
        if not member.startswith("_"):
            is_method = inspect.isroutine(value) and callable(value)
            is_method = is_method and not isinstance(value, traitlets.TraitType)
            yield f"{name}.{member}{_signature(value) if is_method else ''}"


HAS_ENVS = sys.platform != "emscripten"  # Pyodide's tests have no PettingZoo

# Users are handed these, and never build them.
HANDED_OUT = (lw.sliding.Board, lw.sliding.State, lw.sliding.View, lw.paper.State, lw.paper.View)
HANDED_OUT += (lw.Maze, lw.search.Problem, lw.search.Trace, lw.search.Step)
HANDED_OUT += tuple(filter(inspect.isclass, vars(lw.classroom).values()))
HANDED_OUT += (lw.course.Verdict,)


def surface():
    for prefix, module in [
        ("lw", lw),
        ("sliding", lw.sliding),
        ("paper", lw.paper),
        ("search", lw.search),
        ("problems", lw.problems),
        ("classroom", lw.classroom),
        ("course", lw.course),
        ("envs", lw.envs),
    ]:
        for short in module.__all__:
            name, value = f"{prefix}.{short}", getattr(module, short)
            if inspect.isfunction(value):
                yield name + _signature(value)
            elif inspect.isclass(value) and issubclass(value, Exception):
                yield f"{name} is a {value.__base__.__name__}"
            elif inspect.isclass(value):
                maker = value.__new__ if issubclass(value, tuple | str) else value.__init__
                made = _signature(maker).replace("_cls, ", "").replace("cls, ", "")
                yield name + ("" if value in HANDED_OUT else made)
                yield from _members(name, value)
    game = lw.sliding.Game(seed=1)
    game.play(lw.sliding.Turn("top", 1))
    yield from _members("sliding.Game.history[0]", type(game.history[0]))
    yield from _members("paper.State.players[0]", type(lw.paper.Game().state.players[0]))
    maze = lw.Maze.from_text("SG")
    for name, value in {
        "lw.Maze.grid": maze.grid,
        "search.Step.queue[0]": lw.search.trace("bfs", maze)[0].queue[0],
        "problems.eight_puzzle()": lw.problems.eight_puzzle(),
        "problems.all_goals()": lw.problems.all_goals(maze),
        "problems.all_goals().start": lw.problems.all_goals(maze).start,
        "problems.river_crossing()": lw.problems.river_crossing(),
        "search.Trace.table()": lw.search.trace("bfs", maze).table(),
        "classroom.Worksheet[name]": lw.classroom.worksheet(["ada"], seed=1)["ada"],
        "lw.Maze.draw()": maze.draw(),
        "lw.Maze.scenarios()[0]": lw.mazes.maze.Scenario(maze, 1, 0),
        "sliding.Game.corridor_problem()": game.corridor_problem((0, 0)),
        "sliding.Game.turn_problem()": game.turn_problem(),
        "sliding.Game.turn_problem().start": game.turn_problem().start,
        "paper.Map.problem()": lw.paper.Map.generate().problem((0, 0)),
        "paper.Map.problem().start": lw.paper.Map.generate().problem((0, 0)).start,
    }.items():
        yield from _members(name, type(value))
    yield from _members("lw.Labyrinth.share()", Room)
    if HAS_ENVS:
        for name, arguments in {"sliding": (), "paper": (), "maze": (maze,)}.items():
            yield from _members(f"envs.{name}()", type(getattr(lw.envs, name)(*arguments)))
    for command, parser in cli._parser()._subparsers._group_actions[0].choices.items():
        for action in parser._actions[1:]:
            yield f"labwidget {command} {' '.join(action.option_strings) or action.metavar}"


if __name__ == "__main__":
    print(*surface(), sep="\n")
