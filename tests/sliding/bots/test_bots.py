"""The built-in bots."""

import dataclasses
import pickle

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import labwidget as lw
from labwidget import sliding
from labwidget.core.record import record_of
from labwidget.sliding.bots.rival_targets import likely_targets

from ...positions import ShortWalks, games, position


def play_out(game, levels):
    bots = [sliding.bot(level) for level in levels]
    while not game.state.over and game.state.turn_number < 1000:
        game.play(bots[game.state.to_play](game.view(game.state.to_play)))
    return game.state.winner


@given(games(), st.sampled_from(["easy", "normal", "hard"]))
def test_a_bot_plays_legally_and_repeatably_under_any_rules(game, level):
    assume(not game.state.over)
    view, bot, turns = (
        game.view(game.state.to_play),
        sliding.bot(level, seed=3),
        game.state.turn_number,
    )
    choice = bot(view)
    assert choice == bot(view) == pickle.loads(pickle.dumps(bot))(view)
    game.play(choice)
    assert game.state.turn_number == turns + 1


@given(games())
def test_normal_ends_as_near_as_one_turn_allows(game):
    assume(not game.state.over and game.state.phase == "push")
    game.rules = game.rules.replace(capture=False)  # for which it goes out of its way
    seat = game.state.to_play
    view = game.view(seat)

    def gap(board, cell):
        goals = [board.find(name) for name in view.targets[seat]] or [view.homes[seat]]
        return min(99 if g == "spare" else abs(g[0] - cell[0]) + abs(g[1] - cell[1]) for g in goals)

    ahead = map(view.after, view.legal_pushes())
    best = min(gap(after.board, cell) for after in ahead for cell in after.reachable())
    game.play(sliding.bot("normal")(view))
    assert gap(game.state.board, game.state.pawns[seat]) == best


def test_easy_tries_three_pushes_and_takes_the_treasure_if_one_reaches_it(monkeypatch):
    tried, after = [], sliding.View.after
    monkeypatch.setattr(sliding.View, "after", lambda v, push: tried.append(push) or after(v, push))
    outcomes = set()
    for seed in range(40):
        view = sliding.Game(seed=seed).view(0)
        tried.clear()
        choice = sliding.bot("easy")(view)
        paths = [after(view, push).path_to(view.targets[0][0]) for push in tried]
        assert choice.to == paths[-1][-1] if any(paths) else len(set(tried)) == 3
        assert len(tried) <= 3
        outcomes.add(any(paths))
    assert outcomes == {True, False}


def test_the_seed_changes_a_bots_play():
    view = sliding.Game(seed=1).view(0)
    assert len({sliding.bot("easy", seed=seed)(view) for seed in range(10)}) > 3


def test_games_end_and_normal_beats_easy():
    winners = [play_out(sliding.Game(seed=s, first=s % 2), ["normal", "easy"]) for s in range(20)]
    assert None not in winners
    assert winners.count(0) >= 17


def test_hard_beats_normal():
    deals = [sliding.Game(size=5, seed=s, first=s % 2) for s in range(10)]
    assert [play_out(game, ["hard", "normal"]) for game in deals].count(0) >= 9


@pytest.mark.parametrize("rules", [sliding.Rules(public_cards=True), ShortWalks(steps=1)], ids=repr)
@pytest.mark.parametrize("players", [1, 2, 4])
def test_games_between_hard_bots_end(players, rules):
    game = sliding.Game(players, size=5, cards=2, seed=players, rules=rules)
    assert play_out(game, ["hard"] * players) is not None


def test_hard_stops_a_rival_from_getting_home_until_it_runs_out_of_patience():
    def rival_can_win(game):
        game = game.copy()
        game.play(sliding.bot("hard")(game.view(0)))
        return game.plan(max_turns=1) is not None

    eager = tired = 0
    for seed in range(12):
        board = sliding.Game(seed=seed).state.board
        game = sliding.Game.from_position(board, cards=[["owl", "bat"], []], pawns=[(0, 0), (4, 4)])
        eager += rival_can_win(game)
        stalled = (sliding.Event(0, "pushed", sliding.Push("top", 1)),) * 32
        record = record_of(game)
        record.steps[0] = dataclasses.replace(record.current, log=record.current.log.plus(stalled))
        tired += rival_can_win(game)
    assert eager + 3 <= tired


def test_guesses_at_a_rivals_card_beat_chance_by_far():
    chances, blind = [], []
    for seed in range(3):
        game, bot = sliding.Game(cards=5, seed=seed), sliding.bot("normal")
        while not game.state.over:
            game.play(bot(game.view(game.state.to_play)))
            state = game.state
            if state.to_play == 0 and state.cards[1] and game.view(0).log[-1].kind != "found":
                guess = likely_targets(game.view(0), 1)
                chances.append(guess[state.board._place(state.cards[1][0])])
                blind.append(1 / len(guess))
    assert sum(chances) > 3 * sum(blind) > 0


def test_a_bot_says_what_it_needs():
    class Frozen(sliding.Rules):
        def allows_push(self, view, push):
            return False

    bot = sliding.bot("easy")
    for wrong, message in [
        (position().view(1), r"game\.view\(0\)"),
        (position().state, "A bot takes game.view"),
        (position(rules=Frozen()).view(0), "Frozen allows no push"),
    ]:
        with pytest.raises(lw.LabError, match=message):
            bot(wrong)
    with pytest.raises(lw.LabError, match="'easy', 'normal' or 'hard'"):
        sliding.bot("expert")
