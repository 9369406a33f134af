"""What every later release owes to this one. Add to the files here; never change or remove any."""

import base64
import dataclasses
import json
import re
from pathlib import Path

import pytest

import labwidget as lw
from labwidget import paper, sliding
from labwidget.paper.maps.draft import DraftMap
from labwidget.presenters.paper.editor import EditorPresenter
from labwidget.presenters.paper.presenter import PaperPresenter
from labwidget.presenters.sliding.presenter import SlidingPresenter

from ..presenters.wire import send
from .surface import HAS_ENVS, surface

HERE = Path(__file__).parent


def read(name):
    return json.loads((HERE / name).read_text(encoding="utf-8"))


class NearWalks(sliding.Rules):
    """The variant in games/v1-own-variant.json."""

    steps: int = 3
    lava: frozenset = frozenset()

    def allows_move(self, view, path):
        return len(path) - 1 <= self.steps and not self.lava & set(path[1:])


class Tremors(sliding.Rules):
    """The variant in games/v2-sliding-effects.json. Its effects are in the file."""

    def after_turn(self, state, seat, events):
        raise AssertionError("A replay must not ask")


class Spooks(paper.Rules):
    """The same for games/v2-paper-effects.json."""

    after_step = Tremors.after_turn


VARIANTS = [NearWalks, Tremors, Spooks]


def newer_facts(state, *names):
    """Return facts that the files of the first release do not list, if there are any."""
    values = {name: getattr(state, name) for name in names}
    return {
        name: repr(sorted(v.items() if name == "signs" else v))
        for name, v in values.items()
        if any(v)
    }


def paper_facts(game):
    state = game.state
    plain = {
        "map": state.map.to_text().splitlines(),
        "players": [dataclasses.astuple(player) for player in state.players],
        "broken": sorted(state.broken),
        "said": [said.kind for said in game.view(None).log],
        "turns": state.turn_number,
        **{name: getattr(state, name) for name in ("treasures", "starts", "to_play", "winner")},
        **newer_facts(state, "signs", "built", "fake_treasures", "fakes_carried"),
    }
    return json.loads(json.dumps(plain))


def facts(game):
    if isinstance(game, paper.Game):
        return paper_facts(game)
    state = game.state
    names = [
        "pawns",
        "homes",
        "colors",
        "cards",
        "found",
        "forbidden",
        "phase",
        "to_play",
        "winner",
    ]
    plain = {
        "board": state.board.to_text().replace("\n", "/"),
        "spare": state.board.spare,
        "treasures": state.board.treasures,
        "turns": state.turn_number,
        **{name: getattr(state, name) for name in names},
        **newer_facts(state, "signs"),
    }
    return json.loads(json.dumps(plain))


def saved_facts(game):
    now = {**facts(game), "seed": game.seed, "table": game.table, "steps": len(game.history)}
    while game.can_redo:
        game.redo()
    return {**now, "last": facts(game)}


def test_the_public_surface_is_the_recorded_one():
    lines = (HERE / "surface.txt").read_text(encoding="utf-8").splitlines()
    assert list(surface()) == [x for x in lines if HAS_ENVS or not re.match(r"envs\.\w+\(\)\.", x)]


@pytest.mark.parametrize("case", read("seeds.json"), ids=lambda case: str(case["options"]))
def test_a_seed_gives_the_same_deal(case):
    assert facts(sliding.Game(**case["options"])) == case["gives"]


@pytest.mark.parametrize("file", sorted((HERE / "games").iterdir()), ids=lambda file: file.name)
def test_a_saved_game_opens_whole(file):
    game = lw.load(file, rules=VARIANTS)
    game.save("again.json")
    expected = read("games.json")[file.name]
    assert saved_facts(game) == saved_facts(lw.load("again.json", rules=VARIANTS)) == expected
    widget = lw.Labyrinth if isinstance(game, sliding.Game) else lw.PaperLabyrinth
    assert widget(game).scene["turn"] == expected["last"]["turns"]


@pytest.mark.parametrize("case", read("paper-seeds.json"), ids=lambda case: str(case["options"]))
def test_a_seed_gives_the_same_map_and_starts(case):
    plan = paper.Map.generate(**case["options"])
    assert facts(paper.Game(plan, players=3, seed=plan.seed)) == case["gives"]
    assert paper.Map.from_text("\n".join(case["gives"]["map"])) == plan


def test_a_saved_map_opens_whole():
    assert paper.Map.load(HERE / "v1-map.txt") == paper.Map(
        4,
        walls=[((0, 0), "right"), ((1, 1), "down")],
        exits=[((3, 1), "down")],
        rivers=[[(2, 2), (1, 2), (1, 3)]],
        wormholes=[[(0, 2), (3, 3)]],
        arsenals=[(3, 2)],
        hospitals=[(3, 0)],
        treasures=[(2, 0)],
    )


def test_a_saved_map_keeps_the_exits_in_its_right_wall():
    exits = ((0, 3), "right"), ((1, 0), "left"), ((2, 3), "right")
    for name in ("v1-map-right-exits.txt", "v2-map-right-exits.txt"):
        assert paper.Map.load(HERE / name).exits == exits


def test_a_saved_unfinished_map_opens_whole():
    table = EditorPresenter(DraftMap(6))
    data = base64.b64encode((HERE / "v2-map-unfinished.txt").read_bytes()).decode()
    send(table, "edit", base=0, edit={"kind": "open", "name": "map.txt", "data": data})
    assert table.editor.draft == DraftMap(
        4,
        walls=(((0, 0), "right"),),
        rivers=(((0, 0), (0, 1)), ((3, 3),)),
        wormholes=(((2, 2),),),
    )


def test_a_stored_paper_setup_opens_whole():
    table, stored = PaperPresenter(paper.Game()), read("v1-paper-setup.json")
    table.restore_setup(json.dumps(stored))
    assert send(table, "setup")["choices"]["form"] == stored["form"]
    assert table.scene()["begunMap"] == {"master": "Ada", "size": 4}
    assert send(table, "draft")["draft"]["map"]["wormholes"] == [[[2, 2]]]
    for base in range(2):
        send(table, "edit", base=base, edit={"kind": "undo"})
    assert table.unfinished.editor.map == paper.Map.generate(4, seed=1, exits=3)


def test_a_stored_sliding_setup_opens_whole():
    table, stored = SlidingPresenter(sliding.Game()), read("v1-sliding-setup.json")
    table.restore_setup(json.dumps(stored))
    assert send(table, "setup")["choices"]["form"] == stored["form"]


def test_paths_break_ties_the_same_way():
    """Variants judge these paths, so their saved games replay only while this holds."""
    board = sliding.Board.from_text(["┼┼┼┼┼"] * 5, spare="┼")
    middles = [board.path((2, 2), end)[1] for end in [(1, 3), (3, 3), (3, 1), (1, 1)]]
    assert middles == [(1, 2), (2, 3), (3, 2), (1, 2)]


@pytest.mark.parametrize("case", read("links.json"), ids=lambda case: case["link"][-8:])
def test_a_link_opens_the_same_game(case):
    of_paper = case["link"].startswith("game=paper")
    table = PaperPresenter(paper.Game()) if of_paper else SlidingPresenter(sliding.Game())
    game, seats = table.from_share_url(case["link"])
    assert (facts(game), repr(game.rules)) == (case["gives"], case["rules"])
    assert [[seat.player, seat.name] for seat in seats] == case["seats"]


def maze_facts(maze):
    arrays = {
        name: getattr(maze, name).tolist() for name in ("costs", "walls_right", "walls_below")
    }
    corners = [] if maze.corners == "never" else [maze.corners]
    return repr([maze.start, maze.goals, maze.diagonal, arrays, *corners])


@pytest.mark.parametrize("case", read("maze-seeds.json"), ids=lambda case: str(case["options"]))
def test_a_seed_gives_the_same_maze(case):
    assert lw.Maze.generate(**case["options"]) == lw.Maze.from_text("\n".join(case["gives"]))


@pytest.mark.parametrize("file", sorted((HERE / "mazes").iterdir()), ids=lambda file: file.name)
def test_a_saved_maze_opens_whole(file):
    assert maze_facts(lw.Maze.load(file)) == read("mazes.json")[file.name]


@pytest.mark.parametrize("name", read("searches.json"))
def test_a_search_breaks_its_ties_the_same_way(name):
    """A teacher's worksheet may quote these paths and counts."""
    maze = lw.Maze.generate(9, 12, method="scatter", seed=5)
    results = [getattr(lw.search, name)(each) for each in (maze, maze.replace(diagonal=True))]
    assert [f"{result.expanded} {result.path}" for result in results] == read("searches.json")[name]


def test_a_saved_puzzle_keeps_its_par():
    assert lw.Labyrinth(lw.load(HERE / "games" / "v1-puzzle.json")).scene["par"] == 3


def test_a_saved_graph_opens_whole():
    graph = lw.search.GraphProblem.load(HERE / "v1-graph.json")
    assert (graph.start, list(graph.goals), graph.positions["B"]) == ("S", ["Zürich"], (1, -1))
    assert {node: (graph.heuristic(node), list(graph.neighbors(node))) for node in graph.nodes} == {
        "S": (3, [("B", 4), ("A", 1.5)]),
        "A": (2, [("Zürich", 2), (7, 1)]),
        "B": (1, [("Zürich", 1)]),
        7: (float("inf"), []),
        "Zürich": (0, []),
    }


def test_an_assignment_file_with_every_key_still_loads():
    assignment = lw.classroom.Assignment.load(HERE / "v1-assignment.toml")
    assert assignment.title == "Homework 1"
    assert assignment.points == {"bfs": 2.5, "astar": 5, "on_grid": 1, "estimate": 2}
