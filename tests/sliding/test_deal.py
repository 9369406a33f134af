"""The pieces, and how a game is set up."""

from collections import Counter

import numpy as np
import pytest

import labwidget as lw
from labwidget import sliding

from ..positions import position

KINDS = {**dict.fromkeys("│─", "I"), **dict.fromkeys("└┌┐┘", "L"), **dict.fromkeys("├┬┤┴", "T")}


def loose_tiles(board):
    cells = [(r, c) for r in range(board.size) for c in range(board.size) if r % 2 or c % 2]
    tiles = [(KINDS[board[cell]], board.treasure_at(cell)) for cell in cells]
    return [*tiles, (KINDS[board.spare], board.treasure_at("spare"))]


def test_the_sixteen_fixed_tiles():
    board = sliding.Game(seed=3).state.board
    assert [row[::2] for row in board.to_text().split()[::2]] == ["┌┬┬┐", "├├┬┤", "├┴┤┤", "└┴┴┘"]
    assert [[board.treasure_at((r, c)) for c in (0, 2, 4, 6)] for r in (0, 2, 4, 6)] == [
        [None, "book", "purse", None],
        ["map", "crown", "keys", "skull"],
        ["ring", "chest", "emerald", "sword"],
        [None, "candelabra", "helmet", None],
    ]


def test_the_thirty_four_loose_tiles():
    assert Counter(loose_tiles(sliding.Game(seed=3).state.board)) == {
        ("I", None): 12,
        ("L", None): 10,
        **{("L", name): 1 for name in ("lizard", "moth", "owl", "rat", "beetle", "spider")},
        **{("T", name): 1 for name in ("bat", "dragon", "genie", "ghost", "princess", "goblin")},
    }


@pytest.mark.parametrize("size", [5, 7, 9, 11, 13, 15])
def test_every_size_keeps_the_pattern(size):
    state = sliding.Game(4, size=size, seed=size).state
    board, last = state.board, size - 1
    assert [board[home] for home in state.homes] == ["┌", "┐", "┘", "└"]
    assert not any(map(board.treasure_at, state.homes))
    for k in range(2, last, 2):
        assert [board[0, k], board[k, last], board[last, k], board[k, 0]] == ["┬", "┤", "┴", "├"]
    kinds = Counter(kind for kind, _ in loose_tiles(board))
    for kind, share in {"I": 12, "L": 16, "T": 6}.items():
        assert abs(kinds[kind] - kinds.total() * share / 34) < 1
    assert len(board.treasures) == (12 if size == 5 else 24)
    assert sorted(sum(state.cards, ())) == sorted(board.treasures)


@pytest.mark.parametrize(("players", "each"), [(1, 24), (2, 12), (3, 8), (4, 6)])
def test_cards_are_dealt_equally_and_pawns_start_at_home(players, each):
    state = sliding.Game(players).state
    assert state.cards_left == (each,) * players
    assert state.pawns == state.homes
    assert (state.to_play, state.forbidden, state.winner, state.over) == (0, None, None, False)


def test_two_players_sit_opposite_unless_they_choose():
    assert sliding.Game().state.homes == ((0, 0), (6, 6))
    assert sliding.Game(colors=["green", "Yellow"]).state.homes == ((6, 0), (0, 6))


def test_cards_may_differ_by_seat_and_tell_the_number_of_players():
    assert sliding.Game(cards=np.array([8, 3, 1]), size=np.int64(7)).state.cards_left == (8, 3, 1)


def test_anyone_may_start():
    assert sliding.Game(3, first=2).state.to_play == 2
    assert {sliding.Game(3, first="random", seed=s).state.to_play for s in range(20)} == {0, 1, 2}


def test_an_omitted_seed_is_drawn_and_can_be_read_back():
    games = [sliding.Game() for _ in range(3)]
    assert len({game.seed for game in games}) > 1
    assert sliding.Game(seed=games[0].seed).state == games[0].state


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 6}, "size must be 5, 7, 9, 11, 13 or 15, not 6"),
        ({"size": 10**5000}, "size must be"),
        ({"size": "7"}, "size must be"),
        ({"players": 5}, "from 1 to 4"),
        ({"players": True}, "from 1 to 4"),
        ({"cards": 13}, "from 1 to 12"),
        ({"cards": 0}, "from 1 to 12"),
        ({"cards": [20, 5]}, "25 cards in all.*has 24"),
        ({"players": 2, "cards": [1, 2, 3]}, "one entry for each player: 2, not 3"),
        ({"colors": ["red", "red"]}, "different color"),
        ({"colors": ["red", "pink"]}, "'red', 'yellow', 'blue' or 'green'"),
        ({"first": 2}, "from 0 to 1"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"colours": []}, "Did you mean 'colors'"),
    ],
)
def test_bad_options_say_what_would_be_right(options, message):
    with pytest.raises(lw.LabError, match=message):
        sliding.Game(**options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": [["dodo"]]}, "not 'dodo'"),
        ({"cards": ["owl"]}, "must be a list"),
        ({"cards": [["owl", "owl"]]}, "each card once"),
        ({"cards": []}, "from 1 to 4"),
        ({"pawns": [(0, 0)]}, "one entry for each player"),
        ({"pawns": [(0, 0), (5, 5)]}, "off the board"),
        ({"forbidden": ("top", 2)}, "Column 2 is fixed"),
        ({"forbidden": "top"}, "an arrow such as"),
    ],
)
def test_a_bad_position_is_refused(options, message):
    with pytest.raises(lw.LabError, match=message):
        position(**options)
