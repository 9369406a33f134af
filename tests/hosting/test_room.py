"""A shared game: what each device sees, consent, giving a seat away, and the bots' pace."""

import time
from unittest.mock import patch

import pytest

from labwidget import paper, sliding
from labwidget.presenters.responder import FAILED

from ..paper.maps import game as paper_game
from ..presenters.wire import send
from .devices import invited, play_a_turn, shared


def later(seconds):
    return patch.object(time, "monotonic", return_value=time.monotonic() + seconds)


def test_each_device_is_addressed_as_its_own_seat():
    room = shared(sliding.Game(seed=1))
    ada, bo, watcher = invited(room, 0, 1, "watch")
    assert [each.scene["status"]["title"] for each in (ada, bo, watcher)] == [
        "Your turn", "Ada’s turn", "Ada’s turn",
    ]  # fmt: skip
    assert [each.scene["here"] for each in (ada, bo, watcher)] == [[0], [1], []]
    assert [bool(each.scene["offer"]) for each in (ada, bo, watcher)] == [True, False, False]
    assert (room.presenter.scene()["here"], room.presenter.scene()["offer"]) == ([], None)
    assert bo.send("move", to=None)["error"] == "Wait: Ada is to play."
    play_a_turn(ada)
    assert [line[2] for line in bo.scene["log"]][-1] == "Ada stayed."
    assert [line[2] for line in ada.scene["log"]][-1] == "You stayed."


def test_everyone_sees_who_is_connected_and_whose_turn_it_is():
    room = shared(sliding.Game(3, seed=1), ["human", "human", "easy"])
    ada, watcher = invited(room, 0, "watch")

    def places():
        return [(p["holder"], p["connected"], p["toPlay"]) for p in watcher.company["places"]]

    assert places() == [("guest", True, True), ("notebook", False, False), ("bot", False, False)]
    room.leave(ada.device)
    assert (places()[0], watcher.company["spectators"]) == (("guest", False, True), 1)


def test_undo_needs_every_other_person():
    room = shared(sliding.Game(3, seed=1))
    ada, bo, watcher = invited(room, 0, 1, "watch")
    game = room.presenter.game
    play_a_turn(ada)
    assert "Only a player" in watcher.send("undo")["error"]
    ada.send("undo")
    assert bo.company["question"]["text"] == "Ada would like to undo the last turn."
    for voter in (ada, watcher, bo, bo):
        voter.vote(True)
    assert game.state.turn_number == 1
    send(room, "answer", number=1, agrees=True)  # Cy, at the notebook
    assert (game.state.turn_number, room.scene()["question"]) == (0, None)


def test_a_wish_ends_with_a_no_with_silence_or_with_a_move():
    room = shared(sliding.Game(seed=1))
    ada, bo = invited(room, 0, 1)
    play_a_turn(ada)
    ada.send("undo")
    bo.vote(False)
    assert ada.company["notice"] == "Bo said no."
    ada.send("undo")
    assert ada.company["question"]["text"].startswith("You would like")
    ada.vote(False)
    assert (bo.company["notice"], bo.company["question"]) == (None, None)
    ada.send("undo")
    with later(60):
        room.alarm()
    assert (ada.company["notice"], bo.company["question"]) == ("Not everyone answered.", None)
    ada.send("undo")
    number = bo.company["question"]["number"]
    play_a_turn(bo)
    bo.ask("answer", number=number, agrees=True)
    assert room.presenter.game.state.turn_number == 2


def test_a_turn_that_a_variant_has_stopped_is_taken_back_when_the_variant_is_changed():
    class Forgetful(paper.Rules):
        def after_step(self, state, seat, events):
            self.steps = 1

    table = shared(paper.Game(seed=1, rules=Forgetful())).presenter
    send(table, "call", text="knife")
    assert "between turns" in send(table, "rules", options={"own": False})["error"]
    assert "To remember, use PutSign" in send(table, "call", text="up")["error"]
    assert "error" not in send(table, "rules", options={"own": False})
    assert (table.game.rules, table.game.state.called) == (paper.Rules(), ())


def test_the_notebooks_undo_and_anyones_giving_up_need_consent_too():
    room = shared(sliding.Game(seed=1))
    (ada,) = invited(room, 0)
    play_a_turn(ada)
    assert "have been asked" in send(room.presenter, "undo")["error"]
    room.publish()
    ada.vote(True)
    assert room.presenter.game.state.turn_number == 0

    ada, bo = invited(shared(paper.Game(seed=1)), 0, 1)
    play_a_turn(ada)
    assert "no undo" in bo.send("undo")["error"]
    ada.send("give_up")
    assert "secret" in ada.send("truth")["error"]
    bo.vote(True)
    assert {"truth", "text"} <= {*ada.send("truth"), *bo.send("download")}


@pytest.mark.parametrize("to", ["bot", "device"])
def test_a_seat_that_is_given_away_is_lost_to_its_old_device(to):
    room = shared(paper.Game(seed=1))
    (ada,) = invited(room, 0)
    piece = {"seat": 0, "at": [0, 0], "marks": {"0,0 ground": "river"}}
    ada.send("draw", seat=0, game=1, pieces={"2": piece})
    assert "Only whoever made" in ada.ask("give", role="1", to=to)["error"]
    send(room, "give", role="0", to=to)
    heard = len(ada.frames)
    ada.send("notes", seat=0)
    assert (len(ada.frames), len(ada.dismissed)) == (heard, 1)
    assert room.presenter.seats[0].human == (to == "device")
    send(room, "give", role="0", to="device")
    assert invited(room, 0)[0].send("notes", seat=0)["notepad"]["2"] == piece


def test_the_server_paces_the_bots_while_someone_watches_and_a_cell_does_not_pause_them():
    room = shared(sliding.Game(seed=1), ["human", lambda view: sliding.bot("easy")(view)])
    table = room.presenter
    table.step()
    assert room.next_alarm() is None
    (ada,) = invited(room, 0)
    assert "Only the host" in ada.send("tick")["error"]
    with later(0):
        room.alarm()
        assert table.game.state.turn_number == 1
    with later(3):
        room.alarm()
    assert (ada.scene["turn"], room.next_alarm()) == (2, None)


def test_a_master_gets_the_map_and_cannot_play():
    game = paper_game((0, 0), (1, 1))
    game.table["master"] = "Max"
    (master,) = invited(shared(game), "master")
    assert master.company["bundle"] == "paper-master"
    assert master.send("truth")["truth"]["cells"] == [[0, 0], [1, 1]]
    assert "error" in master.send("call", text="up")


@pytest.mark.parametrize(
    "fault", [KeyError, sliding.Tile, lambda cell: sliding.MovePawn(cell, cell)]
)
def test_a_variants_error_goes_to_the_notebook_and_not_to_the_guest(fault):
    class Faulty(paper.Rules):
        def after_step(self, state, seat, events):
            if isinstance(made := fault(state.players[1].cell), Exception):
                raise made
            return made

    room = shared(paper_game((0, 0), (3, 4), rules=Faulty))
    (ada,) = invited(room, 0)
    assert ada.send("call", text="up")["error"] == FAILED
    assert "The host can put it right" in ada.scene["status"]["hint"]
    assert not any("(3, 4)" in frame for frame in ada.frames)
    assert "(3, 4)" in send(room.presenter, "fault")["text"]
