"""Bullets, knives, grenades, wounds and dropped treasure, sentence by sentence."""

import pytest
from hypothesis import given

import labwidget as lw

from .maps import MAP, game, games, kinds


def health(played):
    return [player.health for player in played.state.players]


@pytest.mark.parametrize(
    ("starts", "call", "victims"),
    [
        ([(3, 0), (3, 3)], "shoot right", (1,)),
        ([(3, 0), (3, 0)], "shoot right", ()),  # it starts in the next cell
        ([(3, 0), (3, 3), (3, 1), (3, 1)], "shoot right", (2, 3)),
        ([(2, 0), (2, 4)], "shoot right", ()),
        ([(0, 0), (0, 1)], "shoot right", ()),
        ([(3, 2), (4, 2)], "shoot left", ()),  # out through the exit
        ([(0, 1), (0, 3), (3, 4)], "shoot right", (1,)),  # over a wormhole
        ([(0, 1), (2, 1), (1, 3)], "shoot down", (1,)),  # across a river
        ([(3, 1), (3, 1), (3, 1), (3, 2)], "knife", (1, 2)),
        ([(3, 1), (3, 2)], "knife", ()),
    ],
)
def test_whom_a_weapon_hits_and_that_it_is_spent(starts, call, victims):
    played = game(*starts)
    [said] = played.act(call)
    assert (said.kind, said.victims) == ("wounded" if victims else "miss", victims)
    assert health(played) == ["wounded" if s in victims else "healthy" for s in range(len(starts))]
    player = played.state.players[0]
    assert (player.bullets, player.knives) == ((3, 0) if call == "knife" else (2, 1))


def test_a_grenade_destroys_an_inner_wall_for_everyone_and_hurts_nobody():
    played = game((0, 0), (0, 1))
    calls = "grenade up, grenade down, grenade right"
    assert kinds(played.play(calls)) == ["no effect", "no effect", "wall destroyed", "empty"]
    assert (health(played), played.state.players[0].grenades) == (["healthy"] * 2, 0)
    said = played.play("grenade left, shoot left, left")
    assert kinds(said) == ["no effect", "wounded", "empty"]
    assert (played.state.map, played.state.broken) == (MAP, {((0, 0), "right")})


def test_nobody_is_wounded_and_killed_in_one_turn_and_the_last_alive_wins():
    played = game((3, 0), (3, 1))
    said = played.play("shoot right, shoot right, right, knife")
    assert kinds(said) == ["wounded", "no effect", "empty", "no effect"]
    played.play("right")
    assert kinds(played.play("shoot right, up")) == ["killed", "won"]
    assert (played.state.winner, played.state.players[0].cell) == (0, (3, 1))


def test_the_dead_leave_the_game_and_stop_no_bullet():
    played = game((3, 0), (3, 1), (3, 2), (4, 4), hits_to_kill=1)
    assert [said.victims for said in played.play("shoot right, shoot right")] == [(1,), (2,), ()]
    assert (played.state.to_play, played.state.over) == (3, False)
    played.play("skip")
    assert (played.state.to_play, played.state.round_number) == (0, 1)


def test_one_bullet_may_wound_one_and_kill_another():
    played = game((3, 0), (3, 2), (2, 2))
    for call in ("shoot right", "skip", "down"):
        played.play(call)
    said = played.act("shoot right")
    assert [(each.kind, each.victims) for each in said] == [("wounded", (2,)), ("killed", (1,))]


def test_hits_may_only_wound():
    played = game((3, 0), (3, 1), hits_to_kill=None)
    for call in ("shoot right", "skip", "shoot right"):
        played.play(call)
    assert health(played) == ["healthy", "wounded"]


def test_the_wounded_keep_their_weapons_and_use_them_once_healed():
    played = game((4, 3), (4, 1))
    played.play("shoot left")
    assert {action.verb for action in played.view(1).legal_actions()} == {"step", "skip"}
    with pytest.raises(lw.IllegalMove, match="wounded player can use no weapon"):
        played.play("shoot right, left")
    assert kinds(played.play("left, shoot right")) == ["hospital", "healed", "wounded"]
    assert played.state.players[1].bullets == 2


def test_a_hit_drops_the_treasure_and_the_wounded_cannot_take_it():
    played = game((2, 0), (2, 2))
    played.play("skip")
    wounded, dropped = played.act("shoot left")
    assert (wounded.victims, dropped.kind, dropped.seat) == ((0,), "treasure dropped", 0)
    played.end_turn()
    assert kinds(played.play("skip")) == ["empty", "treasure seen"]
    assert (played.state.treasures, played.state.players[0].treasures) == (((2, 0),), 0)


def test_dropped_treasure_drifts_after_every_turn_and_is_taken_only_at_the_rivers_end():
    river = [(0, col) for col in range(8)]
    game_map = lw.paper.Map(8, exits=[((7, 7), "down")], treasures=[(1, 0)], rivers=[river])
    played = game((1, 0), (2, 2), (1, 2), game_map=game_map)
    for call in ("skip", "skip", "down", "up"):
        played.play(call)
    played.act("shoot up")
    assert played.state.treasures == ((0, 2),)
    played.act("up")
    played.end_turn()
    assert played.state.treasures == ((0, 4),)
    played.play("skip")
    assert played.state.treasures == ((0, 6),)
    played.play("down")
    assert played.state.treasures == ((0, 7),)

    for call in ("up", "skip", "skip", "skip", "skip", "skip"):
        played.play(call)
    assert kinds(played.play("skip")) == ["river end", "treasure taken"]


def test_treasure_in_flowing_water_is_seen_but_not_taken():
    river = [(0, col) for col in range(8)]
    game_map = lw.paper.Map(8, exits=[((7, 7), "down")], treasures=[(1, 0)], rivers=[river])
    played = game((1, 0), (1, 2), (1, 2), game_map=game_map)
    for call in ("skip", "skip", "skip", "up", "shoot up"):
        played.play(call)
    assert kinds(played.act("up")) == ["river", "treasure seen"]
    assert (played.state.players[2].health, played.state.treasures) == ("healthy", ((0, 4),))


@given(games())
def test_treasure_is_conserved_and_nobody_owes_weapons(played):
    for state in [played.state, *(step.state for step in played.history)]:
        carried = sum(player.treasures for player in state.players)
        fakes = sum(state.fakes_carried)
        assert carried - fakes + len(state.treasures) == len(state.map.treasures)
        assert fakes + len(state.fake_treasures) + state.fakes_found == len(
            state.map.fake_treasures
        )
        assert all(min(p.bullets, p.grenades, p.knives) >= 0 for p in state.players)
        assert not any(p.treasures for p in state.players if p.health != "healthy")
        assert state.players[state.to_play].health != "dead"
