"""Two standard variants, in the engine, the bots, the hints and a tournament."""

from functools import partial

import pytest

import labwidget as lw
from labwidget import classroom, sliding
from labwidget.presenters.sliding.hints import ghost_of
from labwidget.presenters.sliding.presenter import SlidingPresenter

from ..positions import position, turn
from ..presenters.wire import send

CAPTURE, TEAMS = sliding.Rules(capture=True), sliding.Rules(teams=True)
FOUR = [["owl"], ["bat"], ["rat"], ["key"]]


@pytest.mark.parametrize(
    ("pawns", "to", "after"),
    [
        ([(0, 0), (2, 2)], (2, 2), ((2, 2), (4, 4))),
        ([(0, 0), (4, 4)], (4, 4), ((4, 4), (4, 4))),  # at home
        ([(2, 2), (0, 0)], (0, 0), ((0, 0), (4, 4))),  # on the mover's home
        ([(2, 2), (2, 2)], None, ((2, 2), (2, 2))),  # staying
        ([(2, 0), (2, 2)], (2, 4), ((2, 4), (2, 2))),  # passing
    ],
)
def test_ending_a_walk_on_a_rival_sends_them_home(pawns, to, after):
    game = position(pawns=pawns, rules=CAPTURE)
    start = game.state
    turn(game, to)
    assert game.state.pawns == after == start.after(game.history[0].turn).pawns
    captured = [str(event) for event in game.view(None).log if event.kind == "captured"]
    assert captured == ["Seat 1 got captured, and went home!"] * (after[1] != pawns[1])


def test_every_rival_on_the_cell_is_captured_but_no_partner():
    rules = sliding.Rules(capture=True, teams=True)
    game = position(cards=FOUR, pawns=[(0, 0), *[(2, 0)] * 3], rules=rules)
    view = game.view(0).after(push := sliding.Push("top", 1))
    assert ghost_of(push, view, (2, 0))["text"].endswith("capturing yellow and green.")
    turn(game, (2, 0))
    assert game.state.pawns == ((2, 0), (0, 4), (2, 0), (4, 0))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_captures_but_never_carries_a_finisher_home(level):
    def captures(rules, finisher):
        count = 0
        for seed in range(25):
            board = sliding.Game(size=5, seed=seed).state.board
            cards, pawns = [["crown"], [] if finisher else ["book"]], [(2, 0), (2, 2)]
            game = sliding.Game.from_position(board, cards=cards, pawns=pawns, rules=rules)
            game.play(sliding.bot(level)(game.view(0)))
            count += game.state.pawns[0] == (2, 2) and not game.state.found[0]
        return count

    assert captures(CAPTURE, False) > captures(sliding.Rules(), False)
    assert captures(CAPTURE, True) == 0


def test_partners_sit_opposite_and_see_each_others_target():
    game = position(cards=FOUR, colors=["red", "blue", "green", "yellow"], rules=TEAMS)
    assert game.view(0).targets == (("owl",), ("bat",), None, None)
    assert game.view(3).targets == (None, None, ("rat",), ("key",))
    assert game.view(None).targets == (None,) * 4
    assert send(SlidingPresenter(game), "cards", seat=0)["partner"] == ["bat"]


def test_partners_win_together():
    table = SlidingPresenter(position(cards=FOUR, rules=TEAMS.replace(return_home=False)))
    turn(table.game, "owl")
    state = table.game.state
    assert (state.winner, state.winners) == (0, (0, 2))
    assert repr(state).endswith("red and blue won>")
    assert table.scene()["status"]["title"] == "You and Blue bot win!"


def test_teams_needs_four_players():
    game = sliding.Game(3)
    with pytest.raises(lw.LabError, match="Teams needs 4 players, and this game has 3"):
        game.rules = TEAMS


def test_the_hard_bot_opens_the_way_for_its_partner():
    helped = {}
    for rules in (TEAMS, sliding.Rules(public_cards=True)):
        helped[rules.teams] = 0
        for seed in range(30):
            game = sliding.Game(
                4, size=5, cards=1, seed=seed, rules=rules.replace(return_home=False)
            )
            game.play(sliding.bot("hard")(game.view(0)))
            later = game.state._with(to_play=2)
            helped[rules.teams] += any(later.after(t).winner == 2 for t in later.legal_turns())
    assert helped[True] > helped[False]


def test_a_tournament_counts_a_win_for_both_partners():
    bots = {name: sliding.bot("normal", seed) for seed, name in enumerate("abcd")}
    new_game = partial(sliding.Game, 4, size=5, cards=1, rules=TEAMS)
    result = classroom.tournament(new_game, bots, games=4, progress=False)
    assert sum(result.wins.values()) == 8
