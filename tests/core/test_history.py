"""History, undo, redo, copies and swapping rules."""

import copy
import pickle

import pytest

import labwidget as lw
from labwidget import sliding

from ..positions import play_randomly, position, turn


def test_history_holds_each_finished_turn_with_its_state():
    game = position()
    game.push("top", 1)
    assert game.history == ()
    game.move("owl")
    [step] = game.history
    assert (step.seat, step.turn, step.state) == (0, ("top", 1, "┼", (0, 2)), game.state)


def test_a_swap_is_a_logged_step_of_its_own():
    game = position()
    turn(game)
    game.rules = sliding.Rules()
    assert len(game.history) == 1
    game.rules = game.rules.replace(return_home=False)
    assert [step.turn is None for step in game.history] == [False, True]
    assert str(game.view(None).log[-1]) == "The rules are now: last card wins."
    assert game.state.turn_number == 1
    game.undo()
    assert (game.rules, game.state.turn_number) == (sliding.Rules(), 1)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("short", "must be sliding.Rules"),
        (sliding.Rules, r"write Rules\(\)"),
        (sliding.Rules(open_hand={2}), "names seat 2.*use 0 or 1"),
    ],
)
def test_bad_rules_are_refused(rules, message):
    game = position()
    with pytest.raises(lw.LabError, match=message):
        game.rules = rules
    assert not game.can_undo


@pytest.mark.parametrize(
    "clone", [sliding.Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_is_independent_and_unwatched(clone):
    game = play_randomly(sliding.Game(seed=1), 5)
    lab = lw.Labyrinth(game)
    other = clone(game)
    assert (other.history, other.seed, other.table) == (game.history, 1, game.table)
    play_randomly(other, 2).table["names"][0] = "changed"
    assert (len(game.history), lab.scene["revision"], game.table["names"][0]) == (5, 0, None)


def test_a_long_game_pickles():
    game = play_randomly(sliding.Game(size=15, seed=1), 3000)
    assert pickle.loads(pickle.dumps(game)).view(0) == game.view(0)
    assert game.state.turn_number == 3000
