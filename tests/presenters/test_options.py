"""The controls under Variants come from the fields of the rules."""

import dataclasses
from typing import Literal

import pytest

from labwidget import paper, sliding
from labwidget.core.rules import options_of
from labwidget.presenters.paper.presenter import PaperPresenter
from labwidget.presenters.sliding.presenter import SlidingPresenter

from .wire import send


class Many(sliding.Rules):
    own: bool = False
    steps: int = dataclasses.field(default=3, metadata={"title": "Walk", "note": "In tiles."})
    luck: float = 1
    most: int | None = 4
    mood: Literal["calm", "wild"] = "calm"
    word: str = "boo"
    lava: frozenset = frozenset({(1, 1)})
    seed: int | None = None


def changed(table, **options):
    return send(table, "rules", options={**table.scene()["rules"]["options"], **options})


@pytest.mark.parametrize("table", [SlidingPresenter(sliding.Game()), PaperPresenter(paper.Game())])
def test_every_standard_option_has_a_control_with_a_note(table):
    controls = send(table, "controls")["controls"]
    assert [each["key"] for each in controls if each["note"]] == list(options_of(table.game.rules))


def test_a_variants_own_fields_get_controls_by_their_type():
    table = SlidingPresenter(sliding.Game(rules=Many()))
    controls = send(table, "controls")["controls"][:9]
    assert [(each["title"], each["kind"]) for each in controls] == [
        ("Your own variant", "tick"), ("Own", "tick"), ("Walk", "number"), ("Luck", "number"),
        ("Most", "number"), ("Mood", "choice"), ("Word", "text"), ("Lava", "python"),
        ("Seed", "python"),
    ]  # fmt: skip
    changed(table)
    assert table.game.history == ()
    typed = {
        "own": True,
        "luck": 0.5,
        "most": None,
        "mood": "wild",
        "lava": "{(2, 3)}",
        "seed": "7",
    }
    changed(table, **{f"own.{name}": value for name, value in typed.items()})
    assert table.game.rules == Many(**typed | {"lava": {(2, 3)}, "seed": 7})
    changed(table, own=False, capture=True)
    assert table.game.rules == sliding.Rules(capture=True)


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("own.steps", 2.5, "steps must be a whole number"),
        ("own.steps", None, "steps must be a whole number"),
        ("own.lava", "print(1)", "lava must be a Python value"),
        ("own.lava", "(" * 900, "lava must be a Python value"),
        ("captrue", True, "Did you mean 'capture'"),
        ("teams", True, "Teams needs 4 players"),
    ],
)
def test_a_wrong_value_is_refused_by_name(key, typed, cause):
    table = SlidingPresenter(sliding.Game(rules=Many()))
    assert cause in changed(table, **{key: typed})["error"]
    assert table.game.rules == Many()
