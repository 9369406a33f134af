"""Tiles, boards from text, and the bit planes against a plain list of tiles."""

import pickle
import random
from collections import Counter, deque
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import labwidget as lw
from labwidget import sliding
from labwidget.sliding import Board, Tile

from ..positions import OPEN, games

TEXT = "┌─┬─┐\n│││││\n├─┼─┤\n─────\n└─┴─┘"
# Written out here, so that the checks do not lean on the code that they check.
UP, RIGHT, DOWN, LEFT = "│└┘├┤┴┼", "─└┌├┬┴┼", "│┌┐├┬┤┼", "─┐┘┬┤┴┼"
WAYS = [(-1, 0, UP, DOWN), (0, 1, RIGHT, LEFT), (1, 0, DOWN, UP), (0, -1, LEFT, RIGHT)]


def plain_distances(rows, start):
    distances, queue = {start: 0}, deque([start])
    while queue:
        r, c = queue.popleft()
        for dr, dc, out, back in WAYS:
            r2, c2 = r + dr, c + dc
            inside = 0 <= r2 < len(rows) and 0 <= c2 < len(rows)
            if inside and rows[r][c] in out and rows[r2][c2] in back and (r2, c2) not in distances:
                distances[r2, c2] = distances[r, c] + 1
                queue.append((r2, c2))
    return distances


def is_step(rows, a, b):
    return any(
        (a[0] + dr, a[1] + dc) == b and rows[a[0]][a[1]] in out and rows[b[0]][b[1]] in back
        for dr, dc, out, back in WAYS
    )


@st.composite
def any_rows(draw):
    size = draw(st.sampled_from([5, 7, 9, 15]))
    rng = random.Random(draw(st.integers(0, 10**6)))
    return ["".join(rng.choices("│─└┌┐┘├┬┤┴┼┼┼", k=size)) for _ in range(size)]


def test_a_tile_turns_clockwise():
    assert Tile("└").rotations == ("└", "┌", "┐", "┘")
    assert Tile("┬").rotated(-1) == "├"
    assert [len(Tile(shape).rotations) for shape in "│┼┴"] == [2, 1, 4]
    assert pickle.loads(pickle.dumps(Tile("┴"))) is Tile("┴")


def test_a_board_is_a_value_with_a_text_form():
    board = Board.from_text(TEXT, spare="┌", treasures={"owl": (1, 2), "bat": "spare"})
    same = Board.from_text(TEXT, spare="┌", treasures={"bat": "spare", "owl": np.array([1, 2])})
    assert (board.to_text(), str(board.spare)) == (TEXT, "┌")
    assert (board.find("owl"), board.find("bat")) == ((1, 2), "spare")
    assert (board.treasure_at("spare"), board.treasure_at([0, 0])) == ("bat", None)
    assert len({board, same, pickle.loads(pickle.dumps(board))}) == 1
    assert board != Board.from_text(TEXT, spare="┐", treasures=board.treasures)
    with pytest.raises(AttributeError):
        board.spare = "┐"


def test_every_tile_can_hold_a_treasure():
    places = {f"t{r}-{c}": (r, c) for r in range(15) for c in range(15)} | {"last": "spare"}
    assert Board.from_text(["┼" * 15] * 15, spare="│", treasures=places).treasures == places


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n") + "\r\n\r\n",
        "\n    " + TEXT.replace("\n", "  \n\t"),
        "\r".join(" ".join(row) for row in TEXT.split()),
        TEXT.translate(str.maketrans("│─┼┌", "|-+╔")),
        TEXT.split(),
    ],
)
def test_typed_text_reads_like_clean_text(text):
    assert Board.from_text(text, spare="┌").to_text() == TEXT


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TEXT.replace("┼", "x"), {}, "line 3: 'x' is not a tile"),
        (TEXT.replace("┼", ""), {}, "line 3: This row has 4 tiles"),
        ("┼┼┼\n" * 3, {}, "5, 7, 9, 11, 13 or 15 rows, not 3"),
        (["┼" * 17] * 17, {}, "at most 15"),
        (None, {}, "must be a list"),
        (OPEN, {"spare": "┌┐"}, "is not a tile"),
        (OPEN, {"treasures": {"owl": (5, 0)}}, "off the board"),
        (OPEN, {"treasures": {"owl": "hand"}}, "must be 'spare'"),
        (OPEN, {"treasures": {"owl": (1, 1), "bat": [1, 1]}}, "owl and the bat are both on"),
        (OPEN, {"treasures": {"spare": (1, 1)}}, "is taken"),
        (OPEN, {"treasure": {}}, "Did you mean 'treasures'"),
    ],
)
def test_a_bad_board_names_its_fault(text, options, message):
    with pytest.raises(lw.LabError, match=message):
        Board.from_text(text, **{"spare": "┌", **options})


@given(any_rows(), st.data())
def test_reach_and_paths_agree_with_a_plain_search(rows, data):
    board = Board.from_text(rows, spare="┼")
    start = data.draw(st.tuples(*[st.integers(0, len(rows) - 1)] * 2))
    distances = plain_distances(rows, start)
    assert board.reachable(start) == set(distances)
    for end in [(r, c) for r in range(0, len(rows), 2) for c in range(len(rows))]:
        path = board.path(start, end)
        if end in distances:
            assert (path[0], path[-1]) == (start, end)
            assert [distances[cell] for cell in path] == list(range(distances[end] + 1))
            assert all(is_step(rows, *pair) for pair in pairwise(path))
        else:
            assert path is None


@given(games())
def test_a_games_reach_agrees_with_a_plain_search(game):
    state = game.state
    distances = plain_distances(state.board.to_text().split(), state.pawns[state.to_play])
    steps = getattr(game.rules, "steps", 999)
    assert game.reachable() == {cell for cell, far in distances.items() if far <= steps}
    assert game.reachable() == game.view(None).reachable()


@given(any_rows(), st.data())
def test_a_push_agrees_with_shifting_a_list(rows, data):
    size = len(rows)
    board = Board.from_text(rows, spare="├", treasures={"gem": "spare", "owl": (1, 1)})
    game = sliding.Game.from_position(board, cards=[["gem"]])
    side, index, tile = data.draw(st.sampled_from(game.legal_pushes()))
    game.push(side, index, tile)
    lane = [(k, index) if side in ("top", "bottom") else (index, k) for k in range(size)]
    lane = lane if side in ("top", "left") else lane[::-1]
    grid, owl = [list(row) for row in rows], (1, 1)
    for r, c in lane:
        grid[r][c], tile = tile, grid[r][c]
    owl = lane[lane.index(owl) + 1] if owl in lane else owl
    treasures = {"gem": lane[0], "owl": owl}
    expected = Board.from_text(list(map("".join, grid)), spare=tile, treasures=treasures)
    assert game.state.board == expected


@given(games())
def test_tiles_treasures_and_cards_are_conserved(game):
    def stock(state):
        board = state.board
        cells = [(r, c) for r in range(board.size) for c in range(board.size)]
        tiles = [(board[c], board.treasure_at(c)) for c in cells]
        tiles.append((board.spare, board.treasure_at("spare")))
        return (
            Counter((min(tile.rotations), treasure) for tile, treasure in tiles),
            [(board[r, c], board.treasure_at((r, c))) for r, c in cells if r % 2 == c % 2 == 0],
            [sorted(left + found) for left, found in zip(state.cards, state.found, strict=True)],
        )

    now = stock(game.state)
    assert game.state.cards_left == tuple(map(len, game.state.cards))
    while game.can_undo:
        game.undo()
    assert stock(game.state) == now
