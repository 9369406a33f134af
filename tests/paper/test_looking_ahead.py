"""`legal_actions`, `after` and `sample_state` agree with the game."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import labwidget as lw
from labwidget import paper
from labwidget.core import saves
from labwidget.core.record import record_of

from .maps import (
    MAP,
    NoRunningUp,
    act_at_random,
    altered,
    game,
    games,
    random_game,
    sample_with_starts,
)


class NoSecondShot(paper.Rules):
    def allows(self, view, action):
        return action.verb != "shoot" or not view.called


@given(games(effects=True), st.integers(0, 99))
def test_a_state_lists_and_plays_the_actions_that_its_game_does(played, seed):
    chance = random.Random(seed)
    if type(played.rules) is NoRunningUp:  # that variant reads the log, which a state lacks
        played = game((0, 0), (1, 1), rules=NoSecondShot)
    for _ in range(12):
        state = played.state
        assert state.legal_actions() == played.view(state.to_play).legal_actions()
        if state.over:
            break
        turn = chance.choice([*state.legal_actions(), *map(str, state.legal_actions()), ()])
        played.play(turn)
        assert state.after(turn) == played.state != state


def test_an_illegal_turn_is_refused():
    with pytest.raises(lw.IllegalMove, match="one step"):
        game((0, 0)).state.after("down, down")


def assert_fits(played, seat, seed):
    """Play the game's turns on the sampled map. They must sound the same, and end in the sample."""
    view, record = played.view(seat), record_of(played)
    sample, starts = sample_with_starts(view, seed)
    assert sample._view(seat, view.log) == view
    if view.over:
        assert sample == played.state
        return
    twin = paper.Game(sample.map, starts=starts, rules=record.opening.rules)
    for step in record.steps[1:]:
        saves.replay_step(twin, saves.step_to_json(played, step), [NoRunningUp])
    assert twin.view(None).log == view.log
    assert replace(twin.state, starts=sample.starts) == sample
    assert view.start in (None, starts[seat or 0])


@given(games(), st.sampled_from([None, 0]), st.integers(0, 99))
def test_a_sample_fits_all_that_was_heard(played, seat, seed):
    assert_fits(played, seat, seed)


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 40))]
)
def test_a_long_game_on_a_crowded_map_is_sampled(seed):
    played, rng = random_game(seed)
    for _ in range(250):
        if not played.state.over:
            act_at_random(played, rng)
    if played.state.over:
        played.undo()
    del record_of(played).steps[record_of(played).cursor + 1 :]
    assert_fits(played, 0, seed)


def test_a_sample_depends_on_its_seed_and_never_on_the_truth():
    maps = MAP, altered(MAP, treasures=[(4, 1)], hospitals=[(0, 0)])
    games = [game((3, 1), (3, 3), game_map=each) for each in maps]
    for played in games:
        played.play("right, shoot right")
    one, other = ([each.view(0).sample_state(seed=k) for k in range(10)] for each in games)
    assert one == other
    assert len({sample.map for sample in one}) == 10
    assert {sample.players[1].cell for sample in one} == {(3, 3), (3, 4)}


@given(games())
def test_each_listed_turn_passes_the_turn_on(played):
    state = played.state
    if type(state.rules) is NoRunningUp:  # it reads the log, which a state lacks
        state = replace(state, rules=paper.Rules())
    assert bool(state.legal_turns()) != state.over
    for turn in state.legal_turns():
        assert state.after(turn).turn_number == state.turn_number + 1


def test_a_sample_has_its_variants_signs():
    class Marked(paper.Rules):
        def starting_signs(self, state):
            return {state.map.exits[0][0]: "x"}

    sample = game((0, 0), rules=Marked).view(0).sample_state(seed=1)
    assert sample.signs == {sample.map.exits[0][0]: "x"}
