"""The few large words that sum up a turn of the paper game."""

import pytest

from ..paper.maps import game
from .test_paper import call, seated
from .wire import send


def words(table):
    return [heard and heard["word"] for heard in table.scene()["heard"]]


@pytest.mark.parametrize(
    ("hits", "word", "told", "sign"),
    [(2, "A hit!", "You are wounded!", "wounded"), (1, "A deadly hit!", "You are killed!", "dead")],
)
def test_a_hit_is_announced_though_the_turn_goes_on(hits, word, told, sign):
    table = seated(game((3, 1), (3, 3), (0, 0), hits_to_kill=hits))
    call(table, "shoot right, skip")
    assert words(table) == [word, word, told, "An empty cell"]
    shooter = table.scene()["heard"][1]
    assert shooter["sign"] == sign
    assert "shot right" in shooter["text"]
    assert "skipped" in shooter["text"]
    table.arrange(table_mode=True)
    assert words(table) == [word, None, None, None]


@pytest.mark.parametrize(
    ("start", "turn", "word"),
    [
        ((3, 1), "shoot right, left", "A hit! An empty cell"),
        ((2, 1), "left, shoot up", "Treasure! A miss"),
        ((2, 3), "grenade right, skip", "The wall fell!"),
        ((2, 3), "grenade right, left", "The wall fell! An empty cell"),
        ((3, 1), "shoot up, left", "An empty cell"),
    ],
)
def test_the_headline_has_all_the_news_of_a_turn(start, turn, word):
    table = seated(game(start, (3, 3)))
    call(table, turn)
    assert words(table)[:2] == [word, word]


def test_a_jump_is_still_told_after_a_shot():
    table = seated(game((2, 2), (3, 3)))
    call(table, "up, shoot up")
    assert table.scene()["heard"][1]["carried"]


def test_alone_the_news_of_one_turn_is_gone_in_the_next():
    table = seated(game((2, 1)))
    for step in ("left", "right"):
        call(table, step)
    assert words(table) == ["An empty cell"] * 2


def test_a_hit_outlasts_the_turns_of_bots_until_a_person_plays():
    bots = [lambda view: ["shoot left", "skip"], lambda view: ["up"]]
    table = seated(game((3, 1), (3, 3), (0, 0)), ["human", *bots])
    call(table, "skip, shoot up")
    for _ in bots:
        send(table, "tick")
    assert words(table) == ["A hit! The monolith", "You are wounded!", "A hit!", "The monolith"]
    call(table, "left")
    assert words(table)[:2] == ["An empty cell"] * 2


def test_each_seats_last_turn_is_its_own_even_after_a_hit_on_it():
    table = seated(game((3, 1), (3, 3), (0, 0)))
    assert table.scene()["lastTurns"] == [[], [], []]
    call(table, "skip, shoot up")
    call(table, "shoot left, up")
    assert [[tuple(each.values()) for each in turn] for turn in table.scene()["lastTurns"]] == [
        [("skip", None, "An empty cell"), ("shoot", "up", "A miss")],
        [("shoot", "left", "A hit!"), ("step", "up", "An empty cell")],
        [],
    ]


def test_a_scene_says_whether_the_browser_or_a_cell_changed_the_game():
    table = seated(game((3, 1)))
    call(table, "up")
    assert table.scene()["fromBrowser"]
    table.game.play("down")
    assert not table.scene()["fromBrowser"]
