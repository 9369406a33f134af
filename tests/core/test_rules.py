"""Rules are values, and a subclass written in a cell gets options of its own."""

import dataclasses
import pickle

import numpy as np
import pytest

import labwidget as lw
from labwidget import sliding

from ..positions import ShortWalks, position


def test_rules_are_immutable_values():
    rules = ShortWalks(steps=2, open_hand=[0, np.int64(1)])
    assert rules == ShortWalks(steps=np.int64(2), open_hand={1, 0}) != ShortWalks(steps=2)
    assert hash(rules) == hash(pickle.loads(pickle.dumps(rules)))
    assert ShortWalks() != sliding.Rules()
    assert rules.replace(open_hand=False) == ShortWalks(steps=2)
    assert repr(rules) == "ShortWalks(open_hand={0, 1}, steps=2)"
    for name in ("steps", "open_hand"):
        with pytest.raises(AttributeError):
            setattr(rules, name, 1)


def test_a_subclass_may_be_a_dataclass_or_a_grandchild():
    class Plain(sliding.Rules):
        first: int = 1

    @dataclasses.dataclass(frozen=True)
    class Decorated(Plain):
        second: tuple = dataclasses.field(default_factory=tuple)

    rules = Decorated(first=5, return_home=False).replace(second=[1, 2])
    assert (rules.first, rules.second, rules.return_home) == (5, (1, 2), False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"open_hands": True}, "no option 'open_hands'. Did you mean 'open_hand'"),
        ({"put_back": "always"}, "'never', 'finisher' or 'finisher-unless-wrapped'"),
        ({"open_hand": "yes"}, "True, False or a set of seats"),
        ({"open_hand": 0}, "True, False or a set of seats"),
        ({"return_home": {4}}, "from 0 to 3"),
        ({"public_cards": {0}}, "True or False"),
    ],
)
def test_a_bad_option_says_what_would_be_right(options, message):
    for make in (sliding.Rules, sliding.Rules().replace):
        with pytest.raises(lw.LabError, match=message):
            make(**options)


def test_an_option_with_no_type_is_explained():
    class Untyped(sliding.Rules):
        limit = 3

    with pytest.raises(TypeError, match="give it a type"):
        Untyped(limit=4)


def test_options_of_ones_own_survive_saving():
    class Rich(sliding.Rules):
        anything: object = None

    for value in [
        2.5,
        float("inf"),
        "é",
        ((1, 2), (3, 4)),
        {(0, 1), (2, 2)},
        {"a": 1, (1, 2): None},
    ]:
        position(rules=Rich(anything=value)).save("game.json")
        assert lw.load("game.json", rules=Rich).rules == Rich(anything=value)
    with pytest.raises(lw.LabError, match=r"anything holds .* cannot be saved"):
        position(rules=Rich(anything=len)).save("game.json")
