"""`share()` from a cell."""

import json
import socket
import sys
import threading
from urllib.parse import urlsplit

import pytest

import labwidget as lw

from ..hosting.test_server import Client, closed_with


def join(link):
    return Client(int(link.split(":")[2].split("/")[0]), token=link.partition("#key=")[2])


def test_a_guests_move_reaches_the_widget_and_a_cells_move_the_guest(capsys):
    lab = lw.Labyrinth(players=["human", "easy", "human"], seed=1)
    room = lab.share()
    assert list(room.links) == [0, 2]
    assert (room.links[2] in capsys.readouterr().out, room.master_link) == (True, None)
    guest, moved = join(room.links[0]), threading.Event()
    lab.observe(lambda _: moved.set(), "to_play")
    guest.until("game-scene")
    guest.send("game", "push", side="top", index=1, tile=None)
    guest.send("game", "move", to=None)
    assert moved.wait(60)
    lab.rules = lab.rules.replace(capture=True)
    while guest.until("game-scene")["turn"] < 2:  # the server plays the bot
        pass
    assert guest.scenes["game-scene"]["rules"]["summary"] == "capture"
    saved = json.dumps(room._widget.get_state(), default=str) + repr(room)
    assert not any(link[-22:] in saved for link in (*room.links.values(), room.watch_link))
    lab.close()
    assert closed_with(lambda: guest.until("never"))[1] == "The game is no longer shared."
    with pytest.raises(lw.LabError, match="closed"):
        room.new_link(0)


def test_a_new_link_or_a_new_address_ends_the_old_links():
    lab = lw.PaperLabyrinth(players=["human", "easy"], master="Max")
    room = lab.share()
    old = room.links[0]
    assert join(room.master_link).until("room-scene")["bundle"] == "paper-master"
    assert join(room.new_link(0)).until("game-scene")["here"] == [0]
    assert "does not work any more" in closed_with(lambda: join(old))[1]
    assert (room.new_link(1), lab.players) == (room.links[1], ("human", "human"))
    assert lab.share() is room
    second = lab.share(host="localhost")
    assert (repr(room), lab.scene["here"]) == ("<Room, closed>", [0, 1])
    second.close()


def test_running_the_cell_again_says_how_to_end_the_earlier_game(capsys):
    first = lw.Labyrinth().share()
    guest, port = join(first.links[0]), urlsplit(first.watch_link).port
    guest.until("game-scene")
    lab = lw.Labyrinth()
    lab.share()
    assert f"still has guests. To end it, use share(port={port})." in capsys.readouterr().out
    assert urlsplit(lab.share(port=port).watch_link).port == port
    assert closed_with(lambda: guest.until("never"))[1] == "The game is no longer shared."
    for _ in range(3):  # with no guest, too
        (lab := lw.Labyrinth()).share(port=port)
    lab.close()
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(lw.LabError, match="use"):
        lw.Labyrinth().share(port=taken.getsockname()[1])


def test_people_keep_their_seats_in_a_new_game_of_another_size():
    lab = lw.Labyrinth(players=["human", "human", "easy"], names=["Ada", "Bo", None])
    links = (room := lab.share()).links
    for count, bots in ((2, ()), (3, ("normal",))):
        lab.game = lw.sliding.Game(count)
        assert (lab.players, room.links) == (("human", "human", *bots), links)
        assert lab.names[:2] == ("Ada", "Bo")
    lab.close()


def test_where_guests_cannot_reach_python_it_says_why(monkeypatch):
    lab = lw.Labyrinth()
    monkeypatch.setenv("COLAB_RELEASE_TAG", "x")
    with pytest.raises(lw.LabError, match="Colab runs on a machine"):
        lab.share()
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(lw.LabError, match="runs in your browser"):
        lab.share()
