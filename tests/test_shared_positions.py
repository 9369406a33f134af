"""The positions in ../shared, whose fewest turns an independent solver confirmed."""

import json

import pytest

from labwidget import sliding

from .positions import ROOT

FILE = ROOT.parent / "shared" / "sliding" / "positions.json"
if not FILE.exists():
    pytest.skip(
        "left out: the sample positions, since ../shared is missing", allow_module_level=True
    )


def test_every_depth_agrees_and_every_plan_replays():
    for row in json.loads(FILE.read_text(encoding="utf-8")):
        treasures = {"owl": row["target"] or "spare"}
        board = sliding.Board.from_text(row["tiles"], spare=row["spare"], treasures=treasures)
        puzzle = sliding.Puzzle(board, row["start"], "owl", row["forbidden"])
        game = puzzle.game()
        for turn in puzzle.solution:
            game.play(turn)
        assert (puzzle.par, game.state.winner) == (row["depth"], 0)
