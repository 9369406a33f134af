"""What a variant's effects do in the sliding game, and what cannot plan for them."""

import pytest

import labwidget as lw
from labwidget import sliding
from labwidget.presenters.sliding.presenter import SlidingPresenter

from ..positions import ROWS, position, turn
from ..presenters.wire import send


def after_the_first_turn(*effects, signs=None):
    class Once(sliding.Rules):
        def starting_signs(self, state):
            return signs or {}

        def after_turn(self, state, seat, events):
            return effects if state.turn_number == 1 else None

    return Once()


def told(game):
    return [str(event) for event in game.view(None).log if event.kind != "pushed"]


def test_effects_are_applied_in_order_logged_and_undone():
    effects = (
        sliding.Announce("fell!", 0),
        sliding.MovePawn(0, [2, 2]),
        sliding.TurnTile((2, 2)),
        sliding.RemoveSign((0, 0)),
        sliding.PutSign((4, 0), "M"),
        sliding.PutSign((4, 1), "X"),
        sliding.Announce("Boom."),
    )
    game = position(ROWS, rules=after_the_first_turn(*effects, signs={(0, 0): "M"}))
    start = game.state
    turn(game, index=3)
    state = game.state
    assert (state.pawns[0], state.board[2, 2], state.board.find("bat")) == ((2, 2), "│", (2, 2))
    assert (state.signs, game.history[-1].effects) == ({(4, 0): "M", (4, 1): "X"}, effects)
    assert told(game) == [
        "Seat 0 stayed.",
        "Seat 0 fell!",
        "Seat 0 got sent to (2, 2).",
        "The tile on (2, 2) turned.",
        "M moved to (4, 0).",
        "X appeared on (4, 1).",
        "Boom.",
    ]
    assert start.after(game.history[0].turn) == state
    game.undo()
    assert (game.state, game.state.signs.cells("M")) == (start, ((0, 0),))


@pytest.mark.parametrize(
    ("effects", "order"),
    [
        ([sliding.PlayAgain()], [0, 0, 1, 0, 1]),
        ([sliding.MissTurn(0)], [0, 1, 1, 0, 1]),
        ([sliding.MissTurn(1), sliding.MissTurn(1)], [0, 0, 0, 1, 0]),
        ([sliding.MissTurn(0), sliding.MissTurn(1)], [0, 1, 0, 1, 0]),
    ],
)
def test_playing_again_and_missing_a_turn(effects, order):
    game = position(rules=after_the_first_turn(*effects))
    for _ in order:
        turn(game)
        game.rules = sliding.Rules()  # a turn that is owed is missed under any rules
    assert [step.seat for step in game.history if step.turn] == order


def test_a_pawn_that_is_sent_finds_nothing_but_wins_at_home():
    game = position(rules=after_the_first_turn(sliding.MovePawn(0, (0, 2))))
    turn(game)
    assert game.state.found[0] == ()
    game = position(
        cards=[["owl"], ["rat"]], rules=after_the_first_turn(sliding.MovePawn(0, (0, 0)))
    )
    turn(game, "owl")
    assert (game.state.winners, told(game)[-1]) == ((0,), "Seat 0 won!")


def test_a_turn_that_wins_has_no_effects():
    game = position(cards=[[], ["rat"]], rules=after_the_first_turn(sliding.MovePawn(0, (2, 2))))
    turn(game)
    assert (game.state.winner, game.state.pawns[0]) == (0, (0, 0))


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (sliding.MovePawn(2, (0, 0)), r"Once.after_turn gave MovePawn\(seat=2.*from 0 to 1"),
        (sliding.MissTurn(None), "seat must be"),
        (sliding.TurnTile((5, 0)), "off the board"),
        (lw.paper.Wound(0), r"An effect here is MovePawn.*TurnTile"),
        (sliding.PlayAgain, "Add its brackets"),
        ("again", "gave 'again'"),
    ],
)
def test_a_bad_effect_is_named_and_nothing_changes(effect, cause):
    game = position(rules=after_the_first_turn(sliding.PlayAgain(), effect))
    start = game.state
    with pytest.raises(lw.LabError, match=cause):
        turn(game)
    assert (game.state, game.history) == (start, ())


def test_endless_effects_and_long_texts_are_refused():
    class Endless(sliding.Rules):
        def after_turn(self, state, seat, events):
            while True:
                yield sliding.PlayAgain()

    for refused in (
        lambda: turn(position(rules=Endless())),
        lambda: sliding.Announce("x" * 201),
        lambda: sliding.PutSign((0, 0), "trapdoors"),
    ):
        with pytest.raises(lw.LimitError):
            refused()


def test_signs_stay_through_a_standard_option_and_go_with_their_variant():
    rules = after_the_first_turn(sliding.PutSign((1, 1), "<b>"), signs={(0, 0): "M"})
    game = position(rules=rules)
    turn(game)
    game.rules = rules.replace(open_hand=True)
    assert game.state.signs == {(0, 0): "M", (1, 1): "<b>"}
    assert ">&lt;b&gt;</text>" in game.view(None).to_svg()
    game.rules = sliding.Rules()
    assert game.state.signs == {}
    game.rules = rules
    assert game.state.signs == {(0, 0): "M"}


def test_the_solver_plans_one_turn_and_says_that_it_cannot_foresee_more():
    game = position(rules=after_the_first_turn())
    plan = game.plan(max_turns=1)
    assert game.state.after(plan[0]).found[0] == ("owl",)
    for refused in (
        game.plan,
        game.distances,
        game.turn_problem,
        lambda: sliding.solve(game.state.board, (0, 0), "owl", rules=game.rules),
        lambda: SlidingPresenter(game).highlight([*plan, *plan]),
    ):
        with pytest.raises(lw.LabError, match="Once has effects, which the solver cannot foresee"):
            refused()


def test_a_hint_claims_nothing_past_this_turn():
    table = SlidingPresenter(position(ROWS, cards=[["rat"], ["owl"]], rules=after_the_first_turn()))
    assert send(table, "hint", stage=1)["text"].startswith(
        "You cannot reach your treasure this turn, and hints cannot foresee what Once does."
    )
    assert "cannot foresee" in send(table, "distances")["error"]


def test_the_motion_has_the_walk_and_then_the_effects():
    effects = sliding.MovePawn(0, (4, 0)), sliding.TurnTile((0, 1), -1), sliding.PlayAgain()
    table = SlidingPresenter(position(ROWS, spare="─", rules=after_the_first_turn(*effects)))
    turn(table.game, (0, 2), "left")
    motion = table.scene()["motion"]
    assert (motion["walk"], motion["turned"]) == (((0, 0), (0, 1), (0, 2)), [((0, 1), -1)])
    assert motion["news"] == "You may play again."


def test_an_own_option_restarts_the_signs_only_if_they_would_start_otherwise():
    class Coins(sliding.Rules):
        reward: int = 1
        coins: list = [(0, 0), (2, 2)]  # noqa: RUF012

        def starting_signs(self, state):
            return dict.fromkeys(self.coins, "C")

        def after_turn(self, state, seat, events):
            yield sliding.RemoveSign(state.pawns[seat])

    game = position(rules=Coins())
    turn(game)
    game.rules = Coins(reward=2)
    game.save("game.json")
    assert game.state.signs == lw.load("game.json", rules=Coins).state.signs == {(2, 2): "C"}
    game.rules = Coins(coins=[(0, 0)])
    assert game.state.signs == {(0, 0): "C"}


def test_common_slips_in_a_variant_are_named():
    with pytest.warns(UserWarning, match="after_step. Did you mean after_turn"):
        type("Slip", (sliding.Rules,), {"after_step": print})
    with pytest.raises(lw.LabError, match="starting_signs is a method"):
        type("Slip", (sliding.Rules,), {"starting_signs": {}})
    with pytest.raises(lw.LabError, match=r"In Once.starting_signs: \(9, 9\) is off the board"):
        position(rules=after_the_first_turn(signs={(9, 9): "X"}))


def test_an_error_in_a_hook_on_a_bots_turn_is_not_the_bots():
    game = position(first=1, rules=after_the_first_turn("oops"))
    table = SlidingPresenter(game)
    send(table, "tick")
    assert table.scene()["fault"] == {"headline": "The variant Once hit an error", "bot": False}
