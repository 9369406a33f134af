"""Fakes look like the real treasure until they are carried to an exit."""

import pytest

from labwidget import paper
from labwidget.presenters.paper import share_url
from labwidget.presenters.table.seating import seats_for

from .maps import MAP, altered, game, kinds

FAKE_FIRST = altered(MAP, treasures=[(2, 0)], fake_treasures=[(3, 1)])
REAL_FIRST = altered(MAP, treasures=[(3, 1)], fake_treasures=[(2, 0)])


def test_nothing_tells_a_fake_from_the_real_one_before_the_exit():
    games = [game((3, 2), (3, 3), game_map=each) for each in (FAKE_FIRST, REAL_FIRST)]
    for call in ("left", "shoot left, skip", "skip", "left", "left", "left", "skip", "left"):
        for played in games:
            played.play(call)
        assert all(games[0].view(seat) == games[1].view(seat) for seat in (None, 0, 1))
    assert {"treasure taken", "treasure dropped", "treasure seen"} <= set(
        kinds(games[0].view(0).log)
    )
    assert [played.state.fakes_carried for played in games] == [(0, 1), (0, 0)]


def test_the_master_takes_a_fake_at_the_exit_and_play_goes_on():
    played = game((3, 2), game_map=FAKE_FIRST)
    for call in ("left", "left"):
        played.play(call)
    assert [str(said) for said in played.play("left")] == [
        "Seat 0 stepped left: an exit.",
        "Seat 0 had a fake treasure! No fake leaves the labyrinth.",
    ]
    view = played.view(0)
    assert (view.players[0].treasures, view.fakes_found, view.over) == (0, 1, False)
    assert played.state.fake_treasures == ()


@pytest.mark.parametrize("needed", ["any", "all"])
def test_a_player_with_both_loses_the_fake_and_wins(needed):
    played = game((3, 2), game_map=FAKE_FIRST, treasures_to_win=needed)
    for call in ("left", "up", "left", "down"):
        played.play(call)
    assert kinds(played.play("left")) == ["exit", "treasure fake", "won"]


def test_fakes_change_nothing_else_on_a_seeds_map_and_are_saved_as_f():
    with_fakes = paper.Map.generate(seed=3, fake_treasures=2)
    assert altered(with_fakes, fake_treasures=()) == paper.Map.generate(seed=3)
    assert with_fakes.to_text().count("F") == with_fakes.to_svg().count("<title>fake<") == 2
    assert paper.Map.from_text(with_fakes.to_text().lower()) == with_fakes


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_goes_on_searching_after_a_fake(level):
    fooled = 0
    for seed in range(4):
        game_map = paper.Map.generate(4, seed=seed, fake_treasures=3)
        played, bot = paper.Game(game_map, players=1, seed=seed), paper.bot(level)
        while not played.state.over and played.state.turn_number < (
            3000 if level == "easy" else 120
        ):
            played.play(bot(played.view(0)))
        assert played.state.winner == 0
        fooled += "treasure fake" in kinds(played.view(0).log[:-2])
    assert fooled


@pytest.mark.parametrize("size", [4, 7, 12])
def test_a_link_opens_the_same_map_with_its_fakes(size):
    game_map = paper.Map.generate(size, seed=5, fake_treasures=2, wormholes=[3, 2], walls=0.12)
    played = paper.Game(game_map, seed=5, rules=paper.Rules(hits_to_kill=None, bullets=0))
    seats = seats_for(["human", "hard"], ["Zoë", None], 2)
    opened, opened_seats = share_url.from_share_url(share_url.to_share_url(played, seats))
    assert (opened.state, opened_seats) == (played.state, seats)
