"""The widget as a cell sees it."""

import gc
import json
import re
import threading
import weakref

import ipywidgets
import nbclient
import nbformat
import numpy as np
import pytest

import labwidget as lw
from labwidget import sliding

from ..positions import position, turn


def watched(lab, *names):
    seen = []
    lab.observe(lambda change: seen.append((change.name, change.new)), list(names))
    return seen


def seats(lab):
    return [(player["name"], player["kind"]) for player in lab.scene["players"]]


def test_by_default_it_is_you_against_a_bot():
    assert seats(lw.Labyrinth()) == [("You", "human"), ("Blue bot", "normal")]
    assert [kind for _, kind in seats(lw.Labyrinth(players=3))] == ["human", "normal", "normal"]


def test_it_takes_a_games_options():
    options = {"size": 9, "cards": [1, 2, 3], "first": 2, "seed": 0}
    assert lw.Labyrinth(**options).game.state == sliding.Game(**options).state


def test_players_and_names_can_change_in_mid_game():
    def mine(view): ...

    lab = lw.Labyrinth(players=["human", mine])
    lab.step()
    lab.names = ["Ada", None]
    assert seats(lab) == [("Ada", "human"), ("mine", "custom")]
    lab.players = ["easy", "human"]
    assert (seats(lab), lab.scene["turn"]) == ([("Ada", "easy"), ("You", "human")], 1)
    with pytest.raises(lw.LabError, match="one entry for each player"):
        lab.players = ["human"]


def test_names_and_bots_come_back_with_a_saved_game():
    lw.Labyrinth(players=["easy", "human"], names=[None, "Zoë"]).game.save("game.json")
    assert seats(lw.Labyrinth(lw.load("game.json"))) == [("Red bot", "easy"), ("Zoë", "human")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": []}, "Did you mean 'players'"),
        ({"players": ["human", "clever"]}, "'human', 'easy', 'normal' or 'hard'"),
        ({"players": "human"}, "must be a list"),
        ({"players": ["human"] * 5}, "from 1 to 4"),
        ({"players": ["human"], "names": ["A", "B"]}, "one entry for each player"),
        ({"names": ["A" * 61, "B"]}, "60 characters"),
        ({"names": ["A\nB", "C"]}, "one line"),
        ({"size": 17}, "size must be"),
        ({"theme": "blue"}, "'auto', 'light' or 'dark'"),
        ({"game": "game.json"}, r"lw\.load"),
        ({"game": position(), "seed": 1}, "seed can only be given for a new game"),
        ({"game": position(), "players": ["human"]}, "one entry for each player: 2, not 1"),
    ],
)
def test_bad_arguments_say_what_would_be_right(options, message):
    with pytest.raises(lw.LabError, match=message):
        lw.Labyrinth(**options)


def test_every_change_from_a_cell_reaches_the_scene_at_once():
    lab = lw.Labyrinth(position())
    lab.game.push("top", 1)
    assert lab.scene["phase"] == "move"
    lab.step()
    assert lab.scene["players"][0]["found"] == ("owl",)
    lab.rules = lab.rules.replace(return_home=False)
    assert lab.scene["rules"]["summary"] == "last card wins"
    lab.game.undo()
    assert lab.rules == lab.game.rules == sliding.Rules()


def test_traits_can_be_observed():
    lab = lw.Labyrinth(position(cards=[["bat"], ["rat"]]))
    seen = watched(lab, "to_play", "winner", "rules", "selected", "game")
    short, other = sliding.Rules(return_home=False), position()
    turn(lab.game)
    lab.game.rules = short
    lab._receive(lab, '{"type": "select", "cell": [2, 3], "view": "v", "id": 1}', [])
    lab.step()
    assert seen == [("to_play", 1), ("rules", short), ("selected", (2, 3)), ("winner", 1)]
    lab.game = other
    assert dict(seen[4:]) == {
        "game": other,
        "rules": sliding.Rules(),
        "winner": None,
        "to_play": 0,
        "selected": None,
    }


def test_traits_can_be_linked():
    lab = lw.Labyrinth(seed=1)
    label = ipywidgets.IntText()
    menu = ipywidgets.Dropdown(options=[sliding.Rules(), sliding.Rules(open_hand=True)])
    ipywidgets.link((lab, "to_play"), (label, "value"))
    ipywidgets.link((lab, "rules"), (menu, "value"))
    lab.step()
    menu.index = 1
    assert (label.value, lab.game.rules.open_hand) == (1, True)
    lab.game.undo()
    assert menu.index == 0


def test_an_observer_may_play_on():
    lab = lw.Labyrinth(seed=1)
    lab.observe(lambda change: change.new == 1 and lab.step(), "to_play")
    lab.step()
    assert (lab.to_play, lab.scene["turn"], lab.game.state.turn_number) == (0, 2, 2)


def test_a_refused_assignment_leaves_the_trait_alone():
    lab = lw.Labyrinth(seed=1)
    game = lab.game
    game.push("top", 1)
    for name, value in [
        ("rules", sliding.Rules(open_hand=True)),
        ("game", 3),
        ("selected", (9, 9)),
    ]:
        with pytest.raises(lw.LabError):
            setattr(lab, name, value)
    assert (lab.rules, lab.game, lab.selected) == (sliding.Rules(), game, None)


def test_a_bots_error_reaches_the_cell_and_the_widget():
    lab = lw.Labyrinth(players=[lambda view: 1 / 0, "human"])
    with pytest.raises(ZeroDivisionError):
        lab.step()
    assert lab.scene["fault"]["headline"] == "Red bot hit an error"


@pytest.mark.parametrize(
    ("given", "cells", "path"),
    [
        ([(0, 0), (0, 1)], [(0, 0), (0, 1)], [(0, 0), (0, 1)]),
        (np.array([[1, 1], [0, 1]]), [(0, 1), (1, 1)], [(1, 1), (0, 1)]),
        ({(0, 0), (0, 1)}, [(0, 0), (0, 1)], None),
        ([(0, 0), "bat"], [(0, 0), (2, 2)], None),
        ((3, 4), [(3, 4)], None),
        ("owl", [(0, 2)], None),
    ],
)
def test_highlight_takes_cells_a_path_or_a_treasure(given, cells, path):
    lab = lw.Labyrinth(position())
    lab.highlight(given)
    for bad in ([(9, 9)], 3, "dodo"):
        with pytest.raises(lw.LabError):
            lab.highlight(bad)
    assert lab.scene["marks"] == {"cells": cells, "path": path, "spare": False}
    lab.highlight(None)
    assert lab.scene["marks"] is None


def test_the_browser_cannot_write_a_trait():
    lab = lw.Labyrinth(seed=1)
    before = lab.get_state()
    lab.set_state({"scene": {}, "to_play": 1, "winner": 0, "game": 1, "theme": "x", "_esm": ""})
    assert lab.get_state() == before


def test_ticks_from_another_thread_cannot_corrupt_a_game():
    lab = lw.Labyrinth(players=["easy", "easy"], size=15, seed=1)

    def browser():
        for _ in range(60):
            for message in ({"type": "pause", "paused": False}, {"type": "tick"}):
                address = {"view": "v", "id": 1, "revision": lab.scene["revision"]}
                lab._receive(lab, json.dumps({**message, **address}), [])

    thread = threading.Thread(target=browser)
    thread.start()
    for _ in range(60):
        lab.step()
    thread.join()
    lab.game.save("game.json")
    assert lw.load("game.json").state == lab.game.state
    assert lab.scene["turn"] == lab.scene["revision"] == len(lab.game.history)


def test_a_closed_widget_is_let_go():
    game = position()
    lab = lw.Labyrinth(game)
    ghost = weakref.ref(lab)
    lab.close()
    turn(game)
    assert lab.scene["revision"] == 0
    del lab
    gc.collect()
    assert ghost() is None


def test_a_saved_notebook_shows_a_board_and_holds_no_card():
    def saved(cards):
        source = (
            "import labwidget as lw\n"
            "board = lw.sliding.Game(seed=1).state.board\n"
            f"game = lw.sliding.Game.from_position(board, cards={cards})\n"
            "lab = lw.Labyrinth(game)\n"
            "game.push('top', 1)\n"
            "display(lab, game, game.state, game.view(0), game.history)"
        )
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
        nbclient.execute(notebook, kernel_name="python3")
        text = json.dumps([notebook.cells[0].outputs, notebook.metadata.widgets])
        return re.sub("[0-9a-f]{32}", "id", text)

    text = saved([["owl", "bat"], ["rat"]])
    assert text == saved([["map", "ring"], ["keys"]])
    assert '"scene"' in text
    assert "<svg" in json.loads(text)[0][0]["data"]["image/svg+xml"]
