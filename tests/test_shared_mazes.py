"""Other people's maze files, which are kept outside the project, give their known costs."""

import json

import pytest

import labwidget as lw
from labwidget import search

from .mazes.samples import check_path
from .positions import ROOT

FOLDER = ROOT.parent / "shared" / "mazes"

if not FOLDER.is_dir():
    pytest.skip(f"left out: the sample files and scenarios in {FOLDER}", allow_module_level=True)


@pytest.mark.parametrize(
    "case", json.loads((FOLDER / "expected.json").read_text()), ids=lambda c: c["file"]
)
def test_a_file_gives_its_expected_cost(case):
    ends = {"start": case["start"], "goal": case["goals"]} if case.get("pass_endpoints") else {}
    maze = lw.Maze.load(FOLDER / case["file"], wall=case.get("wall"), **ends)
    facts = json.loads(json.dumps([maze.shape, maze.start, maze.goals]))
    assert facts == [case["shape"], case["start"], case["goals"]]
    for solve in (lw.Maze.shortest_path, search.astar, search.jps):
        assert solve(maze).cost == pytest.approx(case["cost"])
    check_path(maze, maze.shortest_path())
    maze.save("ours.txt")
    assert lw.Maze.load("ours.txt") == maze


@pytest.mark.parametrize("file", sorted(FOLDER.glob("movingai/*.scen")), ids=lambda file: file.name)
def test_every_published_scenario_has_its_length(file):
    scenarios = lw.Maze.scenarios(file)
    assert len(scenarios) == len(file.read_text().strip().splitlines()) - 1
    for maze, length, _ in scenarios:
        assert maze.shortest_path().cost == pytest.approx(length, rel=1e-5)
