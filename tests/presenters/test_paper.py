"""The paper game's table: calls, secrets, notepads, the truth and setting up, with no Jupyter."""

import base64
import json
import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import labwidget as lw
from labwidget import paper
from labwidget.core import limits, saves
from labwidget.core.cells import are_neighbors
from labwidget.core.record import record_of
from labwidget.paper.maps.draft import terrain_of
from labwidget.presenters.paper.master_view import MasterPresenter
from labwidget.presenters.paper.presenter import PaperPresenter
from labwidget.presenters.table.seating import seats_for

from ..paper.maps import MAP, NoRunningUp, game, games
from ..positions import json_values, places_in
from .wire import send

PIECE = {"seat": 0, "at": [2, -3], "marks": {"0,-1 ground": "river", "0,0 right": "wall"}}


def seated(played, players=None, names=None):
    players = players or ["human"] * len(played.state.players)
    return PaperPresenter(played, seats_for(players, names, len(players)))


def call(table, text):
    return send(table, "call", text=text)


def draw(table, pieces, seat=0):
    return send(table, "draw", game=table.scene()["game"], seat=seat, pieces=pieces)


def form_of(table, **changes):
    return send(table, "setup")["choices"]["form"] | changes


def test_alone_a_step_is_a_whole_turn():
    table = seated(game((3, 1)))
    call(table, "shoot up")
    call(table, "Go right")
    assert [step.turn for step in table.game.history] == [("shoot up", "right")]


def test_against_bots_one_hears_the_step_and_may_fire_or_just_step_on():
    table = seated(game((3, 1), (3, 4)), ["human", "easy"])
    call(table, "right")
    assert table.scene()["status"]["hint"] == "Use a weapon, or take your next step."
    assert {"left", "shoot right"} <= set(table.scene()["offer"]["calls"])
    call(table, "shoot right")
    assert table.scene()["heard"][1]["word"] == "A hit!"
    assert table.scene()["heard"][2]["word"] == "You are wounded!"
    assert call(table, "left")["again"]
    assert table.game.history[0].turn == ("right", "shoot right")
    assert "Wait" in call(table, "left")["error"]


def test_a_step_never_ends_the_turn_of_one_who_could_fire_at_another_person():
    table = seated(game((3, 1), (3, 4)))
    call(table, "right")
    assert "left" not in table.scene()["offer"]["calls"]
    assert "one step" in call(table, "left")["error"]
    call(table, "End my turn.")
    assert table.game.state.to_play == 1


def test_with_nothing_to_fire_the_turn_ends_by_itself():
    table = seated(game((3, 1), (3, 4), bullets=0, grenades=0, knives=1))
    call(table, "knife")
    assert table.scene()["offer"]["calls"] == ["up", "right", "down", "left", "skip"]
    call(table, "up")
    assert table.game.state.to_play == 1


@pytest.mark.parametrize("text", ["dance", "", " , ", "left, fly", "x" * 5000])
def test_a_command_that_is_not_understood_lists_what_can_be_said_and_costs_nothing(text):
    table = seated(game((3, 1), (3, 4)), ["human", "easy"])
    call(table, "right")
    before = table.game.state
    assert "Say up, down, left, right or skip" in call(table, text)["error"]
    assert table.game.state is before


def test_the_headline_is_the_best_news_of_a_call():
    table = seated(game((2, 1)))
    call(table, "left")
    heard = table.scene()["heard"][1]
    assert (heard["word"], heard["sign"]) == ("Treasure!", "treasure")
    assert heard["text"] == "You stepped left: an empty cell. You took a treasure!"


def test_a_bot_that_leaves_its_turn_open_is_asked_again():
    def listener(view):
        return ["knife"] if view.stepped else paper.Action("up")

    table = seated(game((3, 1), (3, 4)), [listener, "human"])
    send(table, "tick")
    assert [step.turn for step in table.game.history] == [("up", "knife")]


def test_a_bot_that_fails_after_its_step_is_shown_and_can_be_replaced():
    table = seated(game((3, 1), (3, 4)), [lambda view: paper.Action("up"), "human"])
    send(table, "tick")
    assert table.scene()["fault"] == {"headline": "Red bot tried an illegal turn", "bot": True}
    send(table, "rescue", how="replace")
    assert (table.seats[0].player, table.game.state.to_play, table.bots.fault) == (
        "normal",
        1,
        None,
    )


def test_a_variant_turns_calls_off_and_a_broken_one_still_lets_one_skip():
    table = seated(game((3, 1), (4, 4), rules=NoRunningUp))
    call(table, "shoot left")
    assert not {"up", "shoot up"} & set(table.scene()["offer"]["calls"])

    class Broken(paper.Rules):
        def allows(self, view, action):
            raise RuntimeError("oops")

    scene = seated(game((3, 1), rules=Broken)).scene()
    assert (scene["offer"]["calls"], scene["fault"]["bot"]) == (["skip"], False)


def test_the_map_and_undo_are_refused_until_the_end():
    table = seated(game((3, 1)))
    call(table, "up")
    for kind in ("undo", "redo", "seek", "truth"):
        assert "until the game is over" in send(table, kind, at=0)["error"]
    assert "holds the hidden map" in send(table, "download")["error"]
    assert send(table, "download", warned=True)["text"] == saves.dumps(table.game)
    send(table, "give_up")
    assert table.scene()["status"]["title"] == "Given up"
    told = send(table, "truth")
    assert (paper.Map(**told["truth"]["map"]), told["seed"]) == (MAP, str(table.game.seed))
    send(table, "seek", at=0)
    assert "error" in send(table, "truth")


def all_that_a_player_can_get(table):
    asked = [("setup", {}), ("again", {}), ("log", {"lines": 999}), ("truth", {}), ("download", {})]
    replies = [send(table, kind, **details) for kind, details in asked]
    for seat in range(len(table.seats)):
        send(table, "help", seat=seat, help="deduce" if seat else "track")
        replies += [
            send(table, kind, seat=seat, followed=seat) for kind in ("notes", "ink", "hint")
        ]
    master = MasterPresenter(table)
    return json.dumps([table.scene(), master.scene(), table.picture(), master.picture(), replies])


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.integers(1, 3))
def test_two_maps_that_sound_the_same_give_the_same_scenes_and_replies(seed, players):
    """The other map differs in its walls, its seed, and in all that nobody has been near."""
    rng = random.Random(seed)
    first = paper.Game(paper.Map.generate(12, seed=seed), players=players, seed=seed)
    calls = [rng.choice(["up", "down", "left", "right", "skip", "knife"]) for _ in range(6)]
    tables = [seated(first)]
    for text in calls:
        call(tables[0], text)
    plan, been = first.state.map, {cell for seat in range(players) for cell in first.trail(seat)}
    far = [
        c
        for c in terrain_of(plan).resting
        if all(abs(c[0] - r) + abs(c[1] - k) > 1 for r, k in been)
    ]
    spare = [cell for cell in far if plan.kind_at(cell) == "empty" and cell not in plan.treasures]
    other = paper.Map(
        12,
        **{name: getattr(plan, name) for name in ("exits", "rivers", "wormholes", "arsenals")},
        hospitals=plan.hospitals,
        walls=[wall for wall in plan.walls if wall[0] not in far],
        treasures=[rng.choice(spare)] if plan.treasures[0] in far else plan.treasures,
    )
    second = paper.Game(other, players=players, seed=seed)
    record_of(second).seed = seed + 1
    tables.append(seated(second))
    for text in calls:
        call(tables[1], text)
    assert other != plan
    assert second.view(None).log == first.view(None).log
    if not first.state.over:
        assert all_that_a_player_can_get(tables[0]) == all_that_a_player_can_get(tables[1])


def test_a_map_turned_about_an_unseen_start_gives_the_same_scene():
    """Here the true positions differ too."""
    plans = [paper.Map(6, exits=[((0, 0), "up")], treasures=[cell]) for cell in [(0, 0), (5, 5)]]
    tables = []
    for plan, seed in zip(plans, [1, 4], strict=True):
        played = paper.Game(plan, players=1, seed=seed)
        tables.append(seated(played))
        call(tables[-1], "skip")
    assert tables[0].game.trail(0) != tables[1].game.trail(0)
    assert all_that_a_player_can_get(tables[0]) == all_that_a_player_can_get(tables[1])


@given(games())
def test_the_truth_follows_every_marker_and_a_scene_stays_small(played):
    table = seated(played)
    assert len(json.dumps(table.scene())) < 20_000
    truth = send(MasterPresenter(table), "truth")["truth"]
    assert truth["cells"] == [list(player.cell) for player in played.state.players]
    assert truth["map"]["treasures"] == list(map(list, played.state.treasures))
    for seat, moves in enumerate(truth["trails"]):
        ends = {(tuple(through[0]), tuple(out or through[-1])) for through, out in moves}
        assert {(a, b) for a, b in ends if a != b} == set(pairwise(played.trail(seat)))
        assert all(are_neighbors(*pair) for through, _ in moves for pair in pairwise(through))


def test_a_step_of_the_replay_shows_its_ride_and_its_shots():
    table = seated(game((2, 1), (3, 3)))
    table.game.play("shoot right, up, shoot down")
    table.game.play("right")
    master = MasterPresenter(table)
    first, second = (send(master, "truth", at=at)["truth"] for at in (1, 2))
    assert first["latest"] == [[0, [[[2, 1], [1, 1], [1, 2], [1, 3]], None]]]
    assert first["shots"] == [
        {"start": [2, 1], "end": [2, 3], "way": "right", "hit": False},
        {"start": [1, 3], "end": [3, 3], "way": "down", "hit": True},
    ]
    assert (second["latest"], second["shots"]) == ([[1, [[[3, 3], [3, 4]], [4, 4]]]], [])
    assert "no message of type" in send(master, "call", text="up")["error"]


def test_a_notepad_starts_with_what_its_owner_knows():
    table = seated(game((1, 1), None, None), ["human", "human", "easy"])
    table.notepads.set_helps("none")
    marks = [send(table, "notes", seat=seat)["notepad"]["1"]["marks"] for seat in (0, 1)]
    assert marks[0] == {"1,1 ground": "river", "1,1 marker0": "yes", "0,0 frame": "yes"}
    assert set(marks[1]) == {"0,0 ground", "0,0 marker1"}
    assert "no notepad" in send(table, "notes", seat=2)["error"]


def test_notes_are_saved_with_the_game_and_are_in_no_scene():
    table = seated(game((3, 1), (3, 4)))
    before = table.scene()
    for _ in range(2):  # a repeated message does no harm
        draw(table, {"1": None, "2": PIECE})
    assert table.scene() == before | {"strokes": 2}
    table.game.save("game.json")
    assert send(seated(lw.load("game.json")), "notes", seat=0)["notepad"] == {"2": PIECE}
    assert "1" in send(table, "notes", seat=1)["notepad"]

    table.show(game((3, 1), (3, 4)))
    send(table, "draw", game=before["game"], seat=0, pieces={"2": PIECE})
    assert "notes" not in table.game.table


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (PIECE | {"marks": {"0,0 ground": "<script>"}}, "cannot have"),
        (PIECE | {"marks": {"0,0 marker1": "yes"}}, "cannot have"),
        (PIECE | {"marks": {"-0,1e9 ground": "river"}}, "cannot have"),
        (PIECE | {"seat": 1}, "seat must be 0"),
        (PIECE | {"at": [0]}, "row, col"),
        (PIECE | {"tracks": {"x": [0, 0]}}, "go by numbers"),
        (PIECE | {"tracks": {"0": 5}}, "row, col"),
        (
            PIECE
            | {"marks": {f"{k // 99},{k % 99} down": "wall" for k in range(limits.NOTEPAD_MARKS)}},
            "holds 10,000 marks",
        ),
    ],
)
def test_bad_notes_are_refused_from_a_view_and_from_a_file(piece, message):
    table, edited = seated(game((3, 1))), game((3, 2))
    kept = table.game
    assert re.search(f"{message}|must be a list", draw(table, {"2": piece})["error"])
    edited.table["notes"] = [{"2": piece}]
    data = base64.b64encode(saves.dumps(edited).encode()).decode()
    assert message in send(table, "upload", name="a.json", data=data)["error"]
    assert table.game is kept
    assert "notes" not in kept.table


def test_the_form_makes_the_map_the_kit_and_the_starts_that_it_asks_for():
    table = seated(game((3, 1), (3, 4)))
    form = form_of(table, seed=" 7 ", tableMode=True)
    form["spec"] |= {"size": 8, "rivers": [4, 6], "wormholes": [], "arsenals": 3}
    form["options"] |= {"bullets": 9, "hits_to_kill": None}
    assert "error" not in send(table, "new", form=form, starts=[[7, 7], None])
    view = table.game.view(0)
    assert (view.size, view.rivers, view.wormholes, view.arsenals) == (8, (4, 6), (), 3)
    assert (view.start, view.rules) == ((7, 7), paper.Rules(bullets=9, hits_to_kill=None))
    assert (table.game.seed, table.table_mode) == (7, True)
    assert [row["chooses"] for row in send(table, "again")["form"]["players"]] == [True, False]

    form["spec"]["rivers"] = [40, 40]
    assert "Ask for fewer" in send(table, "check", form=form)["error"]


def test_every_preset_starts():
    table = seated(game((3, 1)))
    for preset in send(table, "setup")["choices"]["presets"]:
        assert "error" not in send(table, "new", form=preset["form"], starts=None)
        assert len(table.seats) == len(preset["form"]["players"])


def test_play_again_keeps_the_rules_and_passes_the_masters_role_round():
    table = seated(
        game(*[(3, 1)] * 3, rules=NoRunningUp), ["human", "easy", "human"], ["Bo", "", ""]
    )
    table.arrange(master="Ada")
    rounds = []
    for _ in range(3):
        form = send(table, "again")["form"]
        send(table, "check", form=form)
        assert send(table, "draft")["draft"]["map"]["treasures"] == []
        assert "not finished" in send(table, "new", form=form, starts=None)["error"]
        drawn = send(table, "edit", base=0, edit={"kind": "random"})["draft"]["map"]
        send(table, "new", form=form, starts=None)
        assert (table.game.state.map, table.game.rules) == (paper.Map(**drawn), NoRunningUp())
        assert "No map is being drawn" in send(table, "draft")["error"]
        rounds.append([table.master, *table.seated.names])
    assert rounds == [
        ["Bo", "Green", "Blue bot", "Ada"],
        ["Green", "Ada", "Blue bot", "Bo"],
        ["Ada", "Bo", "Blue bot", "Green"],
    ]


@settings(max_examples=7 * settings().max_examples)
@given(st.data(), json_values)
def test_no_damaged_message_gives_anything_but_a_plain_refusal(data, value):
    table = seated(game((3, 1), (3, 4)))
    form = form_of(table)
    message = data.draw(
        st.sampled_from(
            [
                {"type": "call", "text": "up"},
                {"type": "new", "form": form, "starts": [[0, 0], None]},
                {"type": "check", "form": form | {"master": "Ada"}},
                {"type": "rules", "options": form["options"]},
                {"type": "draw", "game": 1, "seat": 0, "pieces": {"2": PIECE}},
                {
                    "type": "draw",
                    "game": 1,
                    "seat": 0,
                    "pieces": {"2": PIECE | {"tracks": {"0": [0, 1]}}},
                },
                {"type": "help", "seat": 0, "help": "deduce"},
                {"type": "ink", "seat": 0, "followed": 1},
                {"type": "log", "lines": 5},
            ]
        )
    )
    message = json.loads(json.dumps(message))
    container, key = data.draw(st.sampled_from(list(places_in(message))))
    container[key] = value
    reply = send(table, message.pop("type"), **message)
    assert "Error:" not in reply.get("error", "")
    assert saves.loads(saves.dumps(table.game), "", [paper.Game]).state == table.game.state


def test_open_takes_a_map_and_keeps_the_players_and_rules():
    table = seated(paper.Game(players=2, seed=1, rules=paper.Rules(bullets=9)), names=["Al", "Bo"])
    send(table, "upload", name="a.txt", data=base64.b64encode(MAP.to_text().encode()).decode())
    assert (table.game.state.map, table.game.rules.bullets, table.seated.names) == (
        MAP,
        9,
        ["Al", "Bo"],
    )


def test_the_master_hears_a_name_where_the_player_hears_you():
    table = seated(game((3, 1)))
    master = MasterPresenter(table)
    assert table.scene()["status"]["title"] == "Your turn"
    assert master.scene()["status"]["title"] == "Red’s turn"
    assert "You" not in json.dumps(send(master, "truth"))


def test_a_bot_named_you_is_not_addressed_as_you():
    table = seated(game((0, 0), (1, 1)), ["easy", "human"], ["You", None])
    assert table.scene()["status"]["title"] == "You (1)’s turn"
