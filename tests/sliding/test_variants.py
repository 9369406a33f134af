"""Each built-in variant, handicaps by seat, and variants written in a cell."""

import pytest

import labwidget as lw
from labwidget.sliding import Rules

from ..positions import ColumnsOnly, ShortWalks, position, turn


def test_an_open_hand_is_taken_in_any_order_by_its_seats_alone():
    game = position(rules=Rules(open_hand={0}))
    assert (game.view(0).targets, game.view(1).targets) == (
        (("owl", "bat"), None),
        (None, ("rat",)),
    )
    turn(game, "bat")
    turn(game, "key")
    assert game.state.cards == (("owl",), ("rat", "key"))


@pytest.mark.parametrize(("return_home", "winner"), [(False, 0), ({0}, 1), ({1}, 0), (True, None)])
def test_without_returning_home_the_last_card_wins(return_home, winner):
    game = position(cards=[["owl"], ["rat"]], rules=Rules(return_home=return_home))
    turn(game, "owl")
    if not game.state.over:
        turn(game, "rat")
    assert game.state.winner == winner


def test_a_swap_never_wins_by_itself():
    game = position(cards=[["owl"], ["rat"]])
    turn(game, "owl")
    game.rules = Rules(return_home=False)
    turn(game)
    assert not game.state.over
    turn(game)
    assert game.state.winner == 0


@pytest.mark.parametrize(
    ("put_back", "cards", "pawn", "allowed"),
    [
        ("never", [], (2, 2), False),
        ("finisher", ["rat"], (2, 2), False),
        ("finisher", [], (2, 2), True),
        ("finisher", [], (4, 1), True),
        ("finisher-unless-wrapped", [], (2, 1), True),
        ("finisher-unless-wrapped", [], (4, 1), False),
    ],
)
def test_who_may_undo_the_last_push(put_back, cards, pawn, allowed):
    game = position(cards=[["owl"], cards], pawns=[(0, 0), pawn], rules=Rules(put_back=put_back))
    turn(game)
    assert (("bottom", 1, "┼") in game.legal_pushes()) == allowed
    assert game.state.forbidden == (None if allowed else ("bottom", 1))


def test_public_cards_show_current_targets_only():
    game = position(rules=Rules(public_cards=True, open_hand={1}))
    assert game.view(None).targets == (("owl",), ("rat", "key"))


def test_without_rotation_the_spare_goes_in_as_it_fell():
    game = position(spare="┌", rules=Rules(rotate_spare=False))
    assert {push.tile for push in game.legal_pushes()} == {"┌"}
    with pytest.raises(lw.IllegalMove, match="as it fell"):
        game.push("top", 1, "┐")


def test_a_variant_limits_moves_everywhere():
    game = position(rules=ShortWalks(steps=1))
    with pytest.raises(lw.IllegalMove, match="ShortWalks does not allow"):
        turn(game, "owl")
    assert game.view(1).after(("top", 1)).reachable() == {(0, 0), (0, 1), (1, 0)}
    game.push("top", 1)
    assert game.path_to("owl") is None
    with pytest.raises(lw.IllegalMove, match=r"go to \(0, 1\) or \(1, 0\)"):
        game.move("owl")


def test_staying_is_always_allowed():
    game = position(rules=ShortWalks(steps=-1))
    assert game.reachable() == {(0, 0)}
    turn(game, (0, 0))
    assert game.state.turn_number == 1


def test_a_variant_limits_pushes_everywhere():
    game = position(rules=ColumnsOnly())
    assert {push.side for push in game.legal_pushes()} == {"top", "bottom"}
    assert game.view(None).legal_pushes() == game.legal_pushes()
    for push in (game.push, game.view(0).after):
        with pytest.raises(lw.IllegalMove, match="ColumnsOnly does not allow"):
            push(("left", 1))


def test_hooks_see_the_movers_view_at_the_right_moment():
    seen = []

    class Spy(Rules):
        def allows_push(self, view, push):
            seen.append((view.seat, view.phase, view.targets, push))
            return True

        def allows_move(self, view, path):
            seen.append((view.seat, view.phase, view.log[-1].kind, path))
            return True

    turn(position(first=1, rules=Spy()), (4, 3))
    assert set(seen) == {
        (1, "push", (None, ("rat",)), ("top", 1, "┼")),
        (1, "move", "pushed", ((4, 4), (4, 3))),
    }


def test_a_hook_may_look_ahead_without_asking_itself():
    class MustOpenAWay(Rules):
        def allows_push(self, view, push):
            return len(view.after(push).reachable()) > 1

        def allows_move(self, view, path):
            return path[-1] == max(view.reachable())

    game = position(["│││││"] * 5, spare="─", rules=MustOpenAWay())
    assert ("left", 1, "─") not in game.legal_pushes()
    game.push("left", 1, "│")
    assert game.reachable() == {(0, 0), (4, 0)}


def test_a_variant_may_change_the_goal():
    class FirstFind(Rules):
        def has_won(self, state, seat):
            return len(state.found[seat]) == 1

    game = position(rules=FirstFind())
    turn(game, "owl")
    assert game.state.winner == 0
    game.undo()
    assert not game.state.over


def test_a_misspelt_hook_gets_a_warning():
    with pytest.warns(UserWarning, match="never calls Typo.allow_move. Did you mean allows_move"):
        type("Typo", (Rules,), {"allow_move": lambda self, view, path: False})


def test_a_hook_that_raises_changes_nothing():
    class Broken(Rules):
        def has_won(self, state, seat):
            return 1 / 0

    game = position(rules=Broken())
    with pytest.raises(ZeroDivisionError):
        turn(game)
    assert not game.can_undo
