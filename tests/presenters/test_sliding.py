"""Scenes, intents and private replies, with no Jupyter."""

import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labwidget import LabError, sliding
from labwidget.core import limits, saves
from labwidget.presenters.responder import ALL_SEATS
from labwidget.presenters.sliding.presenter import SlidingPresenter
from labwidget.presenters.table.seating import seats_for

from ..positions import (
    ROWS,
    ShortWalks,
    games,
    json_values,
    places_in,
    play_randomly,
    position,
    turn,
)
from .wire import send

PUSH = {"side": "top", "index": 1, "tile": None}


def seated(game=None, players=("human", "normal"), names=None):
    return SlidingPresenter(game or position(), seats_for(players, names, len(players)))


def click_turn(presenter, to=None):
    assert "error" not in send(presenter, "push", side="left", index=3, tile=None)
    assert "error" not in send(presenter, "move", to=to)


def upload(presenter, data):
    return send(presenter, "upload", name="mine.json", data=base64.b64encode(data).decode())


def cells_of(area, size):
    bits = int(area[::-1], 16)
    return {divmod(place, size) for place in range(size * size) if bits >> place & 1}


@given(games())
def test_a_scene_is_small_json_that_offers_just_what_is_legal(game):
    presenter = seated(game, ["human"] * len(game.state.pawns))
    scene, view = json.loads(json.dumps(presenter.scene())), game.view(game.state.to_play)
    assert len(json.dumps(scene)) < 20_000
    offer, size = scene["offer"], view.board.size
    if view.over:
        assert offer is None
    elif view.phase == "move":
        assert cells_of(offer["reach"], size) == view.reachable()
    else:
        offered = {
            (arrow, tile): cells_of(area, size)
            for arrow, option in offer["arrows"].items()
            for tile, area in option["reach"].items()
        }
        legal = {
            (f"{p.side}-{p.index}", p.tile): view.after(p).reachable() for p in view.legal_pushes()
        }
        assert offered == legal


def test_the_largest_scene_fits_its_budget():
    treasures = sliding.Game(size=15, seed=1).state.board.treasures
    board = sliding.Board.from_text(["┼" * 15] * 15, spare="┬", treasures=treasures)
    game = sliding.Game.from_position(board, cards=[list(treasures)] * 4)
    presenter = seated(game, ["human"] * 4, ["N" * limits.NAME_LENGTH] * 4)
    for _ in range(40):
        turn(game, (7, 6), index=1)
    game.rules = sliding.Rules(open_hand=True, public_cards=True)
    while game.state.board.spare == "┼":
        turn(game, (7, 6), index=1)
    assert len(json.dumps(presenter.scene())) < 20_000


def test_motion_tells_how_the_last_change_looked():
    presenter = seated(position(pawns=[(4, 1), (4, 4)]))
    turn(presenter.game, "owl")
    assert presenter.scene()["motion"] == {
        "seat": 0,
        "push": "top-1",
        "before": ((4, 1), (4, 4)),
        "pushed": ((0, 1), (4, 4)),
        "walk": ((0, 1), (0, 2)),
        "found": "owl",
        "turned": [],
        "signs": [],
        "news": "",
    }
    presenter.game.undo()
    assert presenter.scene()["motion"] is None
    presenter.game.push("top", 1)
    presenter.game.move((0, 0))
    assert presenter.scene()["motion"]["push"] is None


def test_only_a_persons_card_is_sent_and_only_on_request():
    presenter = seated()
    assert [player["targets"] for player in presenter.scene()["players"]] == [None, None]
    assert send(presenter, "cards", seat=0)["targets"] == ["owl"]
    assert "targets" not in send(presenter, "cards", seat=1)
    assert [p["targets"] for p in send(presenter, "frame", at=0)["frame"]["players"]] == [
        None,
        None,
    ]
    presenter.game.rules = sliding.Rules(public_cards=True)
    assert presenter.scene()["players"][1]["targets"] == ("rat",)


def test_a_stale_or_doubled_action_changes_nothing():
    presenter = seated(players=["easy", "easy"])
    tick = {"type": "tick", "view": "a", "id": 1, "revision": 0}
    replies = [
        presenter.handle(message, ALL_SEATS) for message in (tick, tick, {**tick, "view": "b"})
    ]
    assert [reply.get("stale") for reply in replies] == [None, True, True]
    assert presenter.game.state.turn_number == 1


def test_a_person_cannot_play_for_a_bot_nor_a_tick_for_a_person():
    presenter = seated()
    send(presenter, "tick")
    assert presenter.revision == 0
    click_turn(presenter)
    assert send(presenter, "push", **PUSH)["error"] == "Wait: Blue bot is to play."


@pytest.mark.parametrize(
    "message",
    [None, "push", [], {}, {"type": "undo"}, {"type": "undo", "view": 1, "id": 1, "revision": 1}],
)
def test_a_message_from_nobody_is_ignored(message):
    presenter = seated()
    turn(presenter.game)
    for form in (message, json.dumps(message), json.dumps(message)[:-1]):
        assert presenter.handle_text(form, ALL_SEATS) == (None, [])
    assert presenter.revision == 1


@settings(max_examples=11 * settings().max_examples)
@given(st.data(), json_values)
def test_a_malformed_message_is_refused_cleanly_and_changes_nothing(data, value):
    presenter = seated(players=["human", "human"])
    form = send(presenter, "setup")["choices"]["form"]
    message = data.draw(
        st.sampled_from(
            [
                {"type": "push", **PUSH},
                {"type": "move", "to": [0, 1]},
                {"type": "seek", "at": 0},
                {"type": "frame", "at": 0},
                {"type": "cards", "seat": 0},
                {"type": "hint", "stage": 3},
                {"type": "puzzle", "turns": 1, "size": 5},
                {"type": "pause", "paused": False},
                {"type": "select", "cell": [0, 0]},
                {"type": "rescue", "how": "retry"},
                {"type": "upload", "name": "a", "data": ""},
                {"type": "rules", "options": form["options"]},
                {"type": "new", "form": form},
                {"type": "new", "form": form},
            ]
        )
    )
    message = json.loads(json.dumps({**message, "revision": 0}))
    container, key = data.draw(st.sampled_from(list(places_in(message))))
    container[key] = value
    before = presenter.scene()
    with presenter.answering():  # below `handle`, which would also catch our own slips
        try:
            refused = (presenter._dispatch({"view": "v", "id": 1} | message, ALL_SEATS) or {}).get(
                "stale"
            )
        except LabError:
            refused = True
    assert not refused or presenter.scene() == before


def test_a_cells_change_pauses_the_bots_until_a_person_resumes_or_plays():
    presenter = seated(sliding.Game(seed=1))
    turn(presenter.game)
    send(presenter, "tick")
    assert presenter.game.state.turn_number == 1
    send(presenter, "pause", paused=False)
    send(presenter, "tick")
    assert (presenter.game.state.turn_number, presenter.bots.paused) == (2, False)
    presenter.game.rules = sliding.Rules(open_hand=True)
    assert "error" in send(presenter, "push", side="top", index=2)
    assert presenter.bots.paused
    send(presenter, "push", **presenter.game.legal_pushes()[0]._asdict())
    assert not presenter.bots.paused


def test_undo_and_redo_go_from_one_persons_turn_to_the_next():
    presenter = seated(sliding.Game(3, seed=1, first=2), ["human", "easy", "easy"])
    send(presenter, "tick")
    assert not presenter.scene()["timeline"]["undo"]
    send(presenter, "push", **presenter.game.legal_pushes()[0]._asdict())
    send(presenter, "move", to=None)
    send(presenter, "tick")
    send(presenter, "tick")
    turns = []
    for kind in ("undo", "undo", "redo", "redo"):
        send(presenter, kind)
        turns.append(presenter.game.state.turn_number)
    assert turns == [1, 1, 4, 4]


def test_bots_do_not_overwrite_what_can_be_redone():
    presenter = seated(sliding.Game(seed=1), ["easy", "easy"])
    for kind in ("tick", "tick", "tick", "undo", "undo", "tick"):
        send(presenter, kind)
    assert presenter.scene()["timeline"] == {"at": 1, "last": 3, "undo": True, "redo": True}


def test_the_replay_looks_without_moving_the_game():
    presenter = seated(play_randomly(sliding.Game(seed=1), 6))
    assert send(presenter, "frame", at=2)["frame"]["turn"] == 2
    assert (presenter.game.state.turn_number, presenter.revision) == (6, 0)
    send(presenter, "seek", at=2)
    assert presenter.game.state.turn_number == 2


def crash(view):
    raise KeyError(view.targets[view.seat][0])


@pytest.mark.parametrize(
    ("bot", "headline", "detail"),
    [
        (
            crash,
            "crash hit an error",
            "raise KeyError(view.targets[view.seat][0])\nKeyError: 'rat'",
        ),
        (
            lambda view: sliding.Turn("top", 2),
            "Blue bot tried an illegal turn",
            "Column 2 is fixed",
        ),
        (lambda view: None, "Blue bot tried an illegal turn", "not None"),
        (lambda view: __import__("sys").exit("\ud800"), "Blue bot hit an error", "SystemExit"),
    ],
)
@pytest.mark.parametrize("how", ["stand-in", "replace"])
def test_a_bots_fault_is_shown_and_the_game_goes_on(bot, headline, detail, how):
    presenter = seated(players=["human", bot])
    click_turn(presenter)
    send(presenter, "tick")
    send(presenter, "rescue", how="retry")
    assert presenter.scene()["fault"] == {"headline": headline, "bot": True}
    assert detail in send(presenter, "fault")["text"]
    assert presenter.game.state.turn_number == 1
    send(presenter, "rescue", how=how)
    assert (presenter.game.state.turn_number, presenter.scene()["fault"]) == (2, None)
    assert presenter.seats[1].kind == {"stand-in": "custom", "replace": "normal"}[how]


@pytest.mark.parametrize(
    ("verdict", "headline"), [(lambda: 1 / 0, "hit an error"), (lambda: False, "allows no push")]
)
@pytest.mark.parametrize("player", ["human", "easy"])
def test_a_broken_variant_is_shown_and_can_be_swapped(verdict, headline, player):
    class Mine(sliding.Rules):
        def allows_push(self, view, push):
            return verdict()

    presenter = seated(position(rules=Mine()), [player, "easy"])
    send(presenter, "tick")
    assert presenter.scene()["fault"]["headline"].startswith(f"The variant Mine {headline}")
    presenter.game.rules = sliding.Rules()
    assert presenter.scene()["fault"] is None


def test_each_preset_starts_a_game():
    presenter = seated()
    presets = {
        preset["label"]: preset["form"] for preset in send(presenter, "setup")["choices"]["presets"]
    }
    for form in presets.values():
        assert "error" not in send(presenter, "new", form=form)
        assert send(presenter, "setup")["choices"]["form"] == form
    send(presenter, "new", form=presets["With a child"])
    assert presenter.game.rules == sliding.Rules(open_hand={0}, return_home={1}, public_cards=True)


def test_a_new_game_keeps_a_cells_own_bot_and_variant():
    presenter = seated(position(rules=ShortWalks(steps=2)), ["human", crash])
    form = send(presenter, "setup")["choices"]["form"]
    form["players"].reverse()
    send(presenter, "new", form={**form, "seed": " 7 ", "size": 9, "first": 1})
    expected = sliding.Game(
        size=9, cards=2, colors=["blue", "red"], first=1, seed=7, rules=ShortWalks(steps=2)
    )
    assert presenter.game.state == expected.state
    assert [seat.player for seat in presenter.seats] == [crash, "human"]


def test_a_cells_own_variant_can_be_dropped_and_presets_drop_it():
    presenter = seated(position(rules=ShortWalks(open_hand=True)))
    send(presenter, "rules", options={**presenter.scene()["rules"]["options"], "own": False})
    assert presenter.game.rules == sliding.Rules(open_hand=True)
    send(presenter, "undo")
    send(presenter, "new", form=send(presenter, "setup")["choices"]["presets"][0]["form"])
    assert presenter.game.rules == sliding.Rules()


def test_a_replaced_game_can_be_had_back():
    presenter = seated(names=["A", "B"])
    game = presenter.game
    click_turn(presenter)
    for _ in range(2):
        send(presenter, "new", form=send(presenter, "setup")["choices"]["presets"][1]["form"])
    assert send(presenter, "setup")["choices"]["last"]
    send(presenter, "last")
    assert (presenter.game, presenter.seated.names) == (game, ["A", "B"])


def test_going_back_again_visits_every_replaced_game():
    presenter, games = seated(), []
    for _ in range(3):
        presenter.show(sliding.Game())
        presenter.step()
        games.append(presenter.game)
    for game in [games[1], games[0], games[2]]:
        send(presenter, "last")
        assert presenter.game is game


def test_the_seed_is_not_told_to_people_who_hide_cards_from_each_other():
    tables = [["human", "easy"], ["human", "human"]]
    seeds = [
        send(seated(sliding.Game(seed=7), players), "setup")["choices"]["seed"]
        for players in tables
    ]
    assert seeds == ["7", None]


def test_what_a_bot_prints_goes_to_the_view_or_to_the_cell_that_stepped_it(capsys):
    def chatty(view):
        print("I want the", *view.targets[view.seat])
        return sliding.bot("easy")(view)

    presenter = seated(players=[chatty, chatty])
    send(presenter, "tick")
    assert send(presenter, "printed")["text"] == "chatty (1) printed:\nI want the owl\n"
    assert "I want" not in json.dumps(presenter.scene())
    presenter.step()
    assert capsys.readouterr().out == "I want the rat\n"


def test_play_again_is_a_new_deal_on_the_same_terms():
    game = sliding.Game(size=5, cards=[2, 4], seed=10**20, rules=sliding.Rules(open_hand={0}))
    presenter = seated(game, names=["A", "B"])
    send(presenter, "again")
    state = presenter.game.state
    assert presenter.game.seed != game.seed
    assert (state.board.size, state.cards_left, state.rules) == (5, (2, 4), game.rules)
    assert presenter.seated.names == ["A", "B"]
    turn(game)
    assert presenter.revision == 1


def test_applying_unchanged_variants_is_no_swap():
    presenter = seated(position(rules=sliding.Rules(open_hand={0, 1})))
    send(presenter, "rules", options=presenter.scene()["rules"]["options"])
    assert presenter.revision == 0


def test_download_and_upload_carry_the_table_and_a_known_variant():
    game = position(cards=[["owl"], ["bat"], ["rat"]], rules=ShortWalks())
    first = seated(game, ["human", "easy", crash], ["Zoë", None, None])
    turn(game)
    data = send(first, "download")["text"].encode("utf-16")
    assert "rules=ShortWalks" in upload(seated(), data)["error"]
    second = seated(position(rules=ShortWalks()))
    upload(second, data)
    assert second.game.history == game.history
    assert second.seated.names == ["Zoë", "Yellow bot", "crash"]
    assert [seat.kind for seat in second.seats] == ["human", "easy", "human"]


def test_a_bad_upload_keeps_the_game():
    presenter = seated(position(ROWS))
    game, text = presenter.game, saves.dumps(presenter.game)
    for data, message in [
        (text[:300].encode(), "mine.json, line"),
        (text.replace('"normal"', '"wizard"').encode(), "cannot be seated"),
        (b" " * (limits.UPLOAD_BYTES + 9), "limit of 5 MB"),
    ]:
        assert message in upload(presenter, data)["error"]
    assert (presenter.game, presenter.revision) == (game, 0)


def test_only_a_person_is_addressed_as_you():
    def title(players, names):
        return seated(players=players, names=names).scene()["status"]["title"]

    assert title(["human", "normal"], None) == "Your turn"
    assert title(["human", "human"], ["You", "Ada"]) == "Your turn"
    assert title(["normal", "human"], ["You", None]) == "You (1)’s turn"
