"""A hosted game: its lobby, its master, and what is stored."""

import errno
import json

import pytest

import labwidget as lw
from labwidget.core import limits
from labwidget.hosting.hosted import HostedRoom

from .devices import Guest, hosted, invited, play_a_turn


def test_bots_take_the_free_seats_of_the_game_that_was_set_up():
    ada, bo = hosted(
        "sliding", 2, size=5, cards=9, bots="hard", teams=True, open_hand=[True, False]
    )
    assert "Only whoever made" in bo.ask("start")["error"]
    ada.ask("start")
    table = ada.room.presenter
    ada.ask("start")
    assert ada.room.presenter is table
    assert [(seat.player, seat.name) for seat in table.seats] == [
        ("human", "Ada"), ("human", "Bo"), ("hard", None), ("hard", None),
    ]  # fmt: skip
    assert table.game.rules == lw.sliding.Rules(teams=True, open_hand={0})
    assert (table.game.state.cards_left, table.game.seed > 10**20) == ((3,) * 4, True)
    assert "has begun" in Guest(ada.room).ask("sit", role="2", name="Cy")["error"]


@pytest.mark.parametrize(
    ("role", "name", "cause"),
    [
        ("0", "Cy", "taken"),
        ("owner", "Cy", "taken"),
        ("master", "Cy", "taken"),
        ("1", " ada", "Someone here is called"),
        ("1", "", "Your name must be some text"),
        ("1", "x" * 61, "60 characters"),
    ],
)
def test_a_place_is_refused_with_the_reason(role, name, cause):
    (ada,) = hosted("sliding", 1)
    assert cause in Guest(ada.room).ask("sit", role=role, name=name)["error"]
    assert (
        "Join with the game's code"
        in invited(ada.room, "watch")[0].ask("sit", role="1", name="W")["error"]
    )


def test_a_guest_has_one_place_and_loses_it_with_its_seat():
    ada, bo = hosted("sliding", 2)
    bo.ask("sit", role="3", name="Bo")
    assert [place["name"] for place in ada.company["places"]] == ["Ada", "Yellow", "Blue", "Bo"]
    ada.ask("configure", options={"seats": 2})
    assert [place["mine"] for place in bo.company["places"]] == [False, False]
    assert "Seats cannot" in ada.ask("configure", options={"seats": 9})["error"]


def test_only_the_master_sees_the_map_that_is_being_drawn():
    ada, bo = hosted("paper", 2, master=True, size=4)
    bo.ask("sit", role="master", name="Bo")
    assert (ada.company["bundle"], bo.company["bundle"]) == (None, "paper-editor")
    assert ada.ask("start")["error"] == "The master is still drawing the map."
    drawn = bo.send("edit", base=bo.scene["revision"], edit={"kind": "random"})["draft"]["map"]
    ada.room.receive(ada.device, "game", json.dumps({"type": "draft", "view": "v", "id": 1}))
    assert not any('treasures": [[' in frame for frame in ada.frames)
    assert "only they" in ada.ask("configure", options={"master": True, "size": 5})["error"]
    ada.ask("start")
    assert bo.send("truth")["truth"]["map"] == drawn
    ada.send("give_up")
    ada.ask("again")
    bo.send("edit", base=0, edit={"kind": "random"})
    bo.ask("sit", role=None, name="")
    ada.ask("sit", role="master", name="Ada")
    assert ada.send("draft")["draft"]["map"]["treasures"] == []


@pytest.mark.parametrize("name", ["sliding", "paper"])
def test_a_move_is_stored_before_anyone_hears_of_it(name):
    texts, heard = [], []

    def store(text):
        texts.append(text)
        heard.append(guests and len(guests[1].frames))

    guests = []
    guests += hosted(name, 2, store, seats=2)
    ada, bo = guests
    ada.ask("start")
    play_a_turn(ada)
    assert heard[-1] == len(bo.frames) - 2  # and then came the room's scene and the game's
    again = HostedRoom("BCDFGH", "sliding", store)
    again.restore(texts[-1], "stored")
    back = Guest(again, bo.device.token)
    assert back.scene | {"motion": None, "fromBrowser": None} == bo.scene | {
        "motion": None,
        "fromBrowser": None,
    }
    assert back.company["stage"] == bo.company["stage"]


def test_a_move_that_cannot_be_stored_is_refused_and_taken_back(monkeypatch):
    full = []

    def store(text):
        if full:
            raise OSError(errno.ENOSPC, "No space left on device")

    ada, bo = hosted("paper", 2, store, seats=2)
    ada.ask("start")
    full.append(True)
    assert "No space left" in play_a_turn(ada)["error"]
    assert (bo.scene["turn"], ada.room.presenter.game.history) == (0, ())
    full.clear()
    assert "error" not in play_a_turn(ada)
    monkeypatch.setattr(limits, "HOSTED_GAME_BYTES", 5000)
    marks = {f"0,{col} ground": "river" for col in range(500)}
    piece = {"seat": 1, "at": [0, 0], "marks": marks}
    assert "would be over" in bo.send("draw", seat=1, game=1, pieces={"2": piece})["error"]
    assert "2" not in bo.send("notes", seat=1)["notepad"]
