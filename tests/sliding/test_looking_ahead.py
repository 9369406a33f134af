"""`legal_turns`, `after` and `sample_state` agree with the game, and give away no card."""

import dataclasses
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import labwidget as lw
from labwidget import sliding

from ..positions import ColumnsOnly, ShortWalks, games, position


def turns_by_trying(game):
    if game.state.over:
        return []
    if game.state.phase == "move":
        return [sliding.Turn(to=cell) for cell in game.reachable()]
    view = game.view(game.state.to_play)
    return [sliding.Turn(*p, to) for p in game.legal_pushes() for to in view.after(p).reachable()]


@given(games(effects=True), st.integers(0, 99))
def test_a_state_lists_and_plays_the_turns_that_its_game_does(game, seed):
    for _ in range(3):
        state, kept = game.state, dataclasses.replace(game.state)
        turns = state.legal_turns()
        assert sorted(turns) == sorted(turns_by_trying(game))
        if turns:
            game.play(turn := random.Random(seed).choice(turns))
            assert (state.after(turn), state) == (game.state, kept)


@pytest.mark.parametrize(
    ("rules", "count", "turn", "refusal"),
    [
        (sliding.Rules(), 8 * 25, sliding.Turn("top", 2), "Column 2 is fixed"),
        (ColumnsOnly(), 4 * 25, sliding.Turn("left", 1), "does not allow pushing"),
        (ShortWalks(steps=1), 8 * 3, sliding.Turn("top", 1, None, (0, 2)), "does not allow the"),
        (sliding.Rules(), 8 * 25, sliding.Turn(to=(0, 1)), "Push the spare in first"),
    ],
)
def test_a_variant_is_obeyed_and_an_illegal_turn_is_refused(rules, count, turn, refusal):
    state = position(rules=rules).state
    assert len(state.legal_turns()) == count
    with pytest.raises(lw.IllegalMove, match=refusal):
        state.after(turn)


@given(games(effects=True), st.integers(0, 99))
def test_a_sample_fits_the_view_and_never_depends_on_the_hidden_cards(game, seed):
    state, log = game.state, game.view(0).log
    for seat in (None, *range(len(state.cards))):
        view = game.view(seat)
        sample = view.sample_state(seed=seed)
        assert sample._view(seat, log) == view
        assert sample._view(seat, log).sample_state(seed=seed) == sample
        assert tuple(map(len, sample.cards)) == state.cards_left
        held = [card for cards in (*sample.cards, *sample.found) for card in cards]
        assert len(set(held)) == len(held)


def test_any_card_that_may_be_a_rivals_is_sampled():
    view = position().view(0)
    tops = {view.sample_state(seed=seed).cards[1][0] for seed in range(60)}
    assert tops == {"bat", "rat", "key", "gem"}


def test_hands_that_share_cards_are_sampled_whole():
    cards = [["owl", "bat", "rat", "key"]] * 2
    hands = position(cards=cards).view(0).sample_state(seed=1).cards
    assert [len(set(hand)) for hand in hands] == [4, 4]
