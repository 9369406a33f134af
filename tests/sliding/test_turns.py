"""The rules of a turn, sentence by sentence."""

import numpy as np
import pytest

import labwidget as lw
from labwidget import sliding
from labwidget.sliding import Push, Turn

from ..positions import ROWS, position, turn


@pytest.mark.parametrize(("spare", "count"), [("┌", 32), ("┬", 32), ("│", 16), ("┼", 8)])
def test_there_is_a_push_for_each_arrow_and_distinct_rotation(spare, count):
    pushes = position(spare=spare).legal_pushes()
    assert len(pushes) == len(set(pushes)) == count
    assert Push("left", 3, spare) in pushes


def test_the_far_tile_falls_out_with_its_treasure():
    game = position(ROWS, spare="┌")
    game.push("left", 1, "┘")
    assert game.state.board.to_text().split()[1] == "┘────"
    assert (game.state.board.find("gem"), game.state.board.find("key")) == ((1, 0), (1, 4))
    game.move()
    game.push("left", 1)
    assert (game.state.board.find("key"), game.state.spare_at) == ("spare", ("right", 1))


def test_the_spare_may_not_go_back_where_it_fell():
    game = position()
    turn(game, side="top", index=3)
    assert game.state.forbidden == ("bottom", 3)
    assert len(game.legal_pushes()) == 7
    with pytest.raises(lw.IllegalMove, match="back where it fell out"):
        game.push("bottom", 3)
    turn(game, side="left")
    game.push("bottom", 3)


def test_pawns_ride_their_tiles_and_anyones_wraps():
    game = position(cards=[["owl"], ["bat"], ["rat"]], pawns=[(4, 1), (4, 1), (2, 1)])
    game.push("top", 1)
    assert game.state.pawns == ((0, 1), (0, 1), (3, 1))
    game.move((3, 3))  # being wrapped was not its move
    assert game.state.pawns[0] == (3, 3)
    kinds = [(event.seat, event.kind) for event in game.view(None).log]
    assert kinds == [(0, "pushed"), (0, "wrapped"), (1, "wrapped"), (0, "moved")]


def test_pawns_pass_each_other_and_share_cells():
    game = position(ROWS, cards=[["bat"], ["bat"], ["bat"]], pawns=[(0, 0), (0, 2), (0, 4)])
    turn(game, (0, 4), side="left")
    assert game.state.pawns == ((0, 4), (0, 2), (0, 4))


def test_a_boxed_in_pawn_stays():
    game = position(["┘┌───", *ROWS[1:]])
    game.push("left", 3)
    assert game.reachable() == {(0, 0)}
    with pytest.raises(lw.IllegalMove, match="must stay"):
        game.move((0, 1))
    game.move()
    assert (game.state.to_play, game.state.turn_number) == (1, 1)


def test_ending_on_the_top_card_turns_it():
    game = position()
    turn(game, "owl")
    assert (game.state.cards[0], game.state.found[0]) == (("bat",), ("owl",))
    assert game.view(1).found[0] == ("owl",)


@pytest.mark.parametrize("to", [(0, 4), (2, 2), (4, 2)], ids=["passing", "later card", "a rival's"])
def test_nothing_else_turns_a_card(to):
    game = position()
    turn(game, to)
    assert game.state.found == ((), ())


def test_staying_on_it_or_being_wrapped_onto_it_counts():
    game = position(cards=[["gem"], ["rat"]], pawns=[(4, 1), (4, 2)])
    turn(game)
    turn(game)
    assert game.state.found == (("gem",), ("rat",))


def test_being_wrapped_onto_it_in_a_rivals_turn_waits_for_ones_own():
    game = position(cards=[["owl"], ["gem"]], pawns=[(0, 0), (4, 1)])
    turn(game)
    assert game.state.found[1] == ()
    turn(game, index=3)
    assert game.state.found[1] == ("gem",)


def test_play_goes_clockwise_round_the_corners():
    game = sliding.Game(colors=["green", "blue", "red", "yellow"], first=1, seed=1)
    order = []
    for _ in range(5):
        order.append(game.state.colors[game.state.to_play])
        turn(game)
    assert order == ["blue", "green", "red", "yellow", "blue"]


def test_the_first_home_with_all_cards_turned_wins():
    game = position(cards=[["owl"], ["rat"]])
    for to in [(0, 0), "rat", "owl"]:
        turn(game, to)
        assert not game.state.over
    turn(game, (4, 4))
    state = game.state
    assert (state.winner, state.over, state.turn_number, game.legal_pushes()) == (1, True, 4, ())
    with pytest.raises(lw.IllegalMove, match="over: blue won"):
        game.push("top", 1)


def test_paths_are_shortest_and_none_where_there_is_no_way():
    game = position(ROWS)
    assert game.path_to("owl") == game.path_to([0, np.int64(2)]) == ((0, 0), (0, 1), (0, 2))
    assert game.path_to((0, 0)) == ((0, 0),)
    assert game.path_to("bat") is game.path_to("gem") is None
    with pytest.raises(lw.LabError, match="Did you mean 'owl'"):
        game.path_to("owls")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (Turn("top", 2), r"^Column 2 is fixed\. Push at 1 or 3\.$"),
        (Turn("left", 5), "There is no row 5"),
        (Turn("top", True), "There is no column True"),
        (Turn("up", 1), "'top', 'right', 'bottom' or 'left'"),
        (Turn("top", 1, "┬"), "Use ─ or │"),
        (Turn("top", 1, "x"), "not a tile"),
        (Turn("left", 1, None, (1, 1)), r"No corridor leads from \(0, 0\) to \(1, 1\)\. Stay, or"),
        (Turn("top", 1, None, (0, -1)), "off the board"),
        (Turn("top", 1, None, (0.0, 1.0)), r"A cell is \(row, col\)"),
        (Turn("top", 1, None, 3), r"A cell is \(row, col\)"),
        (Turn(to=(0, 1)), "Push the spare in first"),
        (Push("top", 1), "A turn is sliding.Turn"),
        (None, "A turn is sliding.Turn"),
    ],
)
def test_an_illegal_turn_says_why_and_changes_nothing(bad, message):
    game = position(ROWS, spare="─")
    before = game.view(0)
    with pytest.raises(lw.IllegalMove, match=message):
        game.play(bad)
    assert (game.view(0), game.can_undo) == (before, False)


def test_a_turn_has_one_push():
    game = position()
    game.push(["top", np.int64(1)])
    assert game.legal_pushes() == ()
    for again in (lambda: game.push("top", 1), lambda: turn(game)):
        with pytest.raises(lw.IllegalMove, match="already in"):
            again()
    game.play(Turn(to="owl"))
    assert game.history[0].turn == Turn("top", 1, "┼", (0, 2))
