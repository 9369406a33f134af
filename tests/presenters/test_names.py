"""Players with the same name are told apart, and the New game forms refuse such names."""

import pytest

from labwidget import paper, sliding
from labwidget.core import saves
from labwidget.core.wording import YOU
from labwidget.presenters.paper.presenter import PaperPresenter
from labwidget.presenters.sliding.presenter import SlidingPresenter
from labwidget.presenters.table import forms
from labwidget.presenters.table.seating import Seat, display_names

from .wire import send

GAMES = pytest.mark.parametrize(
    ("presenter", "module"), [(SlidingPresenter, sliding), (PaperPresenter, paper)]
)


def explorer(view):
    raise NotImplementedError


def people(*names):
    return [Seat("human", name) for name in names]


@pytest.mark.parametrize(
    ("seats", "shown"),
    [
        (people("Ada", "Bo", "Ada"), ["Ada (1)", "Bo", "Ada (3)"]),
        (people("Zoë B", "ZOE\u0308  b"), ["Zoë B (1)", "ZOE\u0308  b (2)"]),
        (people("Blue", None), ["Blue (1)", "Blue (2)"]),
        (people("You", "You"), ["You (1)", "You (2)"]),
        (people("A", "A", "A (2)"), ["A (1)", "A (2)", "A (2) (3)"]),
        ([Seat(explorer), Seat(explorer)], ["explorer (1)", "explorer (2)"]),
        ([Seat("human", "Blue bot"), Seat("easy")], ["Blue bot (1)", "Blue bot (2)"]),
    ],
)
def test_equal_names_get_their_seats_numbers(seats, shown):
    assert display_names(seats, ["Red", "Blue", "Green"][: len(seats)]) == shown


def test_the_only_person_is_still_addressed_as_you():
    you, bot = display_names([Seat("human"), Seat("easy", "You")], ["Red", "Blue"])
    assert (you is YOU, bot) == (True, "You (2)")


@GAMES
def test_a_game_with_equal_names_is_shown_and_saved_with_them(presenter, module):
    table = presenter(module.Game(seed=1), people("Ada", "Ada"))
    again = presenter(*table.read(saves.dumps(table.game), "game.json"))
    assert [seat.name for seat in again.seats] == ["Ada", "Ada"]
    assert [player["name"] for player in again.scene()["players"]] == ["Ada (1)", "Ada (2)"]


@GAMES
def test_the_form_refuses_equal_names_and_keeps_the_game(presenter, module):
    game = module.Game(seed=1)
    table = presenter(game, people("Ada", " ada"))
    form = send(table, "setup")["choices"]["form"]
    error = send(table, "new", form=form, starts=None)["error"]
    assert error == "More than one player is called 'Ada'. Give each a different name."
    assert table.game is game


def test_the_form_tells_two_bots_of_one_function_apart():
    kinds = forms.choices(
        sliding.Game(), [Seat(explorer)] * 2, SlidingPresenter.LEVELS, last=False
    )["kinds"]
    assert [label for _, label in kinds[-2:]] == ["explorer (1)", "explorer (2)"]
