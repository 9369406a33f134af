"""What a variant's effects do in the paper game, and what the players hear of them."""

import pytest

import labwidget as lw
from labwidget import paper
from labwidget.presenters.paper.presenter import PaperPresenter
from labwidget.presenters.table.seating import seats_for

from ..presenters.wire import send
from .maps import MAP, game, kinds


def after_the_first_step(*effects):
    class Once(paper.Rules):
        def starting_signs(self, state):
            return {(0, 0): "M"}

        def after_step(self, state, seat, events):
            return effects if state.turn_number == 0 else None

    return Once


def test_effects_follow_the_step_at_once_and_name_no_cell():
    rules = after_the_first_step(
        paper.Announce("tripped.", 0),
        paper.MovePawn(0, (4, 2)),
        paper.Wound(1),
        paper.Wound(1),  # nobody is wounded and killed in one turn
        paper.Heal(0),
        paper.Heal(1),
        paper.GiveWeapon(0, "knife"),
        paper.TakeWeapon(1, "bullets", 9),
        paper.BuildWall((4, 2), "up"),
        paper.BuildWall((1, 0), "right"),  # across the river
        paper.RemoveWall((0, 1), "left"),
        paper.PutSign((3, 3), "X"),
    )
    played = game((3, 1), (3, 3), rules=rules)
    assert [str(said) for said in played.act("right")] == [
        "Seat 0 stepped right: an empty cell.",
        "Seat 0 tripped.",
        "Seat 0 got sent to an arsenal.",
        "Seat 1 got wounded.",
        "Seat 1 got healed.",
        "Seat 0 got a knife.",
        "Seat 1 lost 3 bullets.",
        "Somewhere, a wall rose.",
        "Somewhere, a wall fell.",
    ]
    state = played.state
    assert (state.players[0].cell, state.signs) == ((4, 2), {(0, 0): "M", (3, 3): "X"})
    assert (state.built, state.broken) == ({((3, 2), "down")}, {((0, 0), "right")})
    played.end_turn()
    played.play("skip")
    assert kinds(played.play("up, grenade up")) == ["wall", "wall destroyed"]


def test_a_wound_drops_the_treasure():
    played = game((2, 1), rules=after_the_first_step(paper.Wound(0)))
    assert kinds(played.play("left, knife")) == [
        "empty", "treasure taken", "wounded", "treasure dropped", "unable",
    ]  # fmt: skip
    assert played.state.treasures == ((2, 0),)


@pytest.mark.parametrize(
    ("starts", "victim", "said", "winner", "to_play"),
    [
        (1, 0, ["killed", "nobody left"], None, 0),
        (2, 0, ["killed", "won"], 1, 0),
        (2, 1, ["killed", "won"], 0, 0),
        (3, 0, ["killed"], None, 1),
    ],
)
def test_a_death_by_an_effect_ends_the_turn_or_the_game(starts, victim, said, winner, to_play):
    rules = after_the_first_step(paper.Wound(victim), paper.MovePawn(victim, (0, 0)))
    played = game(*[(3, 1)] * starts, rules=rules, hits_to_kill=1)
    assert kinds(played.act("right"))[1:] == said
    state = played.state
    assert (state.winner, state.to_play, state.over, state.called) == (
        winner,
        to_play,
        starts < 3,
        (),
    )
    played.save("game.json")
    assert lw.load("game.json", rules=rules).state == state
    assert PaperPresenter(played).scene()["status"]["title"]


@pytest.mark.parametrize(
    ("effect", "order", "rounds"),
    [(paper.PlayAgain(), [0, 0, 1, 0], 1), (paper.MissTurn(1), [0, 0, 1, 0], 2)],
)
def test_playing_again_and_missing_a_turn(effect, order, rounds):
    played = game((3, 1), (3, 3), rules=after_the_first_step(effect))
    for _ in order:
        played.end_turn()
    assert ([step.seat for step in played.history], played.state.round_number) == (order, rounds)


def test_the_outer_wall_cannot_change():
    played = game((3, 1), rules=after_the_first_step(paper.RemoveWall((0, 0), "up")))
    with pytest.raises(lw.LabError, match=r"Once\.after_step gave .* outer wall"):
        played.play("right")
    assert played.history == ()


def test_the_victim_hears_of_it_and_the_master_sees_it_all():
    rules = after_the_first_step(
        paper.Wound(1), paper.MovePawn(0, (4, 2)), paper.BuildWall((4, 2), "right")
    )
    table = PaperPresenter(game((3, 1), (3, 3), rules=rules), seats_for(["human"] * 2, None, 2))
    table.game.play("right, shoot right")
    _, mover, victim = table.scene()["heard"]
    assert (mover["word"], victim["word"]) == ("Somewhere else! A miss", "You are wounded!")
    truth = table.reveal({}, ["a", "b"])["truth"]
    assert truth["latest"] == [(0, (((3, 1), (3, 2)), None)), (0, (((3, 2),), (4, 2)))]
    assert truth["shots"] == [{"start": (4, 2), "end": (4, 2), "way": "right", "hit": False}]
    assert (truth["signs"], truth["map"]["walls"][-1]) == ([((0, 0), "M")], ((4, 2), "right"))


def test_the_notepad_doubts_its_walls_and_says_what_it_cannot_know():
    class Crumbling(paper.Rules):
        def after_step(self, state, seat, events):
            return paper.RemoveWall((2, 3), "right") if state.turn_number == 1 else None

    table = PaperPresenter(game((0, 0), rules=Crumbling))
    table.game.play("right")
    assert paper.Notepad(table.game.view(0)).edges == {
        ((0, 0), "right"): "wall",
        ((0, 1), "left"): "wall",
    }
    table.game.play("skip")
    notepad = paper.Notepad(table.game.view(0))
    assert (notepad.edges, notepad.caveat) == (
        {},
        "The notepad cannot foresee what Crumbling does.",
    )
    ink = send(table, "ink", seat=0, followed=0)["ink"]
    assert (ink["pieces"][0]["marks"]["0,0 right"], ink["caveat"]) == ("doubted", notepad.caveat)
    assert send(table, "hint", seat=0)["text"].endswith("Hints cannot foresee what Crumbling does.")
    assert paper.Notepad(paper.Game(MAP).view(0)).caveat is None
    with pytest.raises(lw.LabError, match="Crumbling has effects"):
        table.game.view(0).sample_state()
