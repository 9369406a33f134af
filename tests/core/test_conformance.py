"""What both kinds of Game promise, tested on each alike."""

import copy
import json
import pickle
import random
import re
from dataclasses import replace
from typing import Any, NamedTuple

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import labwidget as lw
from labwidget import paper, sliding
from labwidget.core import saves
from labwidget.core.effects import Signs
from labwidget.core.kind import kind_of
from labwidget.core.record import record_of
from labwidget.presenters.paper.presenter import PaperPresenter
from labwidget.presenters.sliding.presenter import SlidingPresenter

from .. import positions
from ..paper import maps

VARIANTS = [positions.ShortWalks, positions.ColumnsOnly, maps.NoRunningUp]
VARIANTS += [positions.Chaos, maps.Chaos]


class Kind(NamedTuple):
    module: Any
    games: Any
    half_turn: Any
    illegal_turn: Any
    other_rules: Any


KINDS = {
    "sliding": Kind(
        sliding,
        positions.games(effects=True),
        lambda game: game.push(game.legal_pushes()[0]),
        sliding.Turn("top", 1, None, (99, 99)),
        sliding.Rules(open_hand=True),
    ),
    "paper": Kind(
        paper,
        maps.games(effects=True),
        lambda game: game.act("up"),
        "up, down",
        paper.Rules(bullets=1),
    ),
}

pytestmark = pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))


LEVELS = st.sampled_from(["easy", "normal", "hard"])


def bots_turn(kind, game):
    game.play(kind.module.bot("easy")(game.view(game.state.to_play)))


def played(kind, turns):
    game = kind.module.Game(seed=1)
    for _ in range(turns):
        bots_turn(kind, game)
    return game


def test_history_holds_each_finished_turn_with_its_state(kind):
    game = played(kind, 3)
    state = game.state
    kind.half_turn(game)
    assert [(s.seat, s.state.turn_number) for s in game.history] == [(0, 1), (1, 2), (0, 3)]
    assert game.history[-1].state == state
    replay = kind.module.Game(seed=1)
    for step in game.history:
        replay.play(step.turn)
    assert replay.history == game.history


def test_undo_in_mid_turn_returns_to_the_turns_start(kind):
    game = played(kind, 1)
    start = game.state
    kind.half_turn(game)
    game.undo()
    assert (game.state, len(game.history)) == (start, 1)


def test_a_legal_action_drops_what_could_be_redone_and_an_illegal_one_changes_nothing(kind):
    game = played(kind, 1)
    game.undo()
    view = game.view(0)
    for refused in (lambda: game.play(kind.illegal_turn), game.undo):
        with pytest.raises(lw.IllegalMove):
            refused()
    assert (game.view(0), game.can_redo) == (view, True)
    kind.half_turn(game)
    with pytest.raises(lw.IllegalMove, match="nothing to redo"):
        game.redo()


def test_a_swap_is_a_logged_step_of_its_own_between_turns(kind):
    game = played(kind, 1)
    game.rules = kind.module.Rules()
    game.rules = kind.other_rules
    assert [step.turn is None for step in game.history] == [False, True]
    assert str(game.view(None).log[-1]).startswith("The rules are now: ")
    game.undo()
    assert (game.rules, game.state.turn_number) == (kind.module.Rules(), 1)
    kind.half_turn(game)
    with pytest.raises(lw.IllegalMove, match="between turns"):
        game.rules = kind.other_rules


@pytest.mark.parametrize(
    "clone", [lambda g: g.copy(), copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_independent(kind, clone):
    game = played(kind, 4)
    game.table["notes"] = ["mine"]
    other = clone(game)
    assert (other.history, other.seed, other.table) == (game.history, 1, game.table)
    bots_turn(kind, other)
    other.table["notes"].clear()
    assert (len(game.history), game.table) == (4, {"notes": ["mine"]})


@given(data=st.data())
def test_undo_and_redo_round_trip(kind, data):
    game = data.draw(kind.games)
    seen = [(game.state, game.view(0))]
    while game.can_undo:
        game.undo()
        seen.append((game.state, game.view(0)))
    assert game.state.turn_number == 0
    for expected in reversed(seen[:-1]):
        game.redo()
        assert (game.state, game.view(0)) == expected
    assert not game.can_redo


@given(data=st.data(), undos=st.integers(0, 4))
def test_save_and_load_round_trip(kind, data, undos):
    game = data.draw(kind.games)
    for _ in range(undos):
        if game.can_undo:
            game.undo()
    game.table["note"] = ["é", {"a": 1}]
    game.save("game.json")
    loaded = lw.load("game.json", rules=VARIANTS)
    assert (type(loaded), loaded.seed, loaded.table) == (kind.module.Game, game.seed, game.table)
    while True:
        assert (loaded.state, loaded.history) == (game.state, game.history)
        assert (loaded.view(0), loaded.can_redo) == (game.view(0), game.can_redo)
        if not game.can_redo:
            break
        game.redo()
        loaded.redo()


@pytest.mark.slow
@settings(max_examples=9 * settings().max_examples)
@given(data=st.data(), value=positions.json_values)
def test_any_edit_of_a_saved_game_gives_a_game_or_a_format_error(kind, data, value):
    game = played(kind, 2)
    game.rules = kind.other_rules
    kind.half_turn(game)
    document = json.loads(saves.dumps(game))
    container, key = data.draw(st.sampled_from(list(positions.places_in(document))))
    if data.draw(st.integers(0, 5)):
        container[key] = value
    else:
        del container[key]
    try:
        game = saves.loads(json.dumps(document), "edited", [type(game)])
    except lw.FormatError as error:
        assert error.file == "edited"  # noqa: PT017
    else:
        assert saves.loads(saves.dumps(game), "again", [type(game)]).state == game.state


@given(data=st.data())
def test_states_and_views_are_immutable_values_that_agree(kind, data):
    game = data.draw(kind.games)
    state = game.state
    for value in (state, game.view(0), game.view(None)):
        assert {pickle.loads(pickle.dumps(value))} == {value}
        for name in ("to_play", "winner", "over", "turn_number", "rules"):
            assert getattr(value, name) == getattr(state, name)
            with pytest.raises(AttributeError):
                setattr(value, name, 0)
    assert (game.view(0).seat, game.view(0).log) == (0, game.view(None).log)


@given(data=st.data())
def test_a_bot_plays_legally_and_repeatably_under_any_rules(kind, data):
    game = data.draw(kind.games)
    assume(not game.state.over)
    view, bot = game.view(game.state.to_play), kind.module.bot(data.draw(LEVELS), seed=3)
    choice = bot(view)
    assert choice == bot(view) == pickle.loads(pickle.dumps(bot))(view)
    game.play(choice)
    assert game.state.turn_number == view.turn_number + 1 or game.state.called[-1] is choice


def dice(kind):
    """Return a variant whose effects nobody could repeat."""

    def roll(self, state, seat, events):
        yield kind.module.MovePawn(random.randrange(2), random.choices(range(4), k=2))

    def signs(self, state):
        return {(1, 1): str(random.randrange(10**8))}

    hook = "after_turn" if kind.module is sliding else "after_step"
    return type("Dice", (kind.module.Rules,), {hook: roll, "starting_signs": signs})


def test_a_saved_game_replays_its_effects_without_asking_the_hook(kind):
    variant = dice(kind)
    game = kind.module.Game(seed=1, rules=variant())
    for rules in (variant(), kind.module.Rules(), variant()):
        game.rules = rules
        for _ in range(3):
            bots_turn(kind, game)
    kind.half_turn(game)
    game.save("game.json")
    loaded = lw.load("game.json", rules=variant)
    assert (loaded.state, loaded.history) == (game.state, game.history)
    with pytest.raises(lw.FormatError, match="Step 1: It has effects, but Dice has no hook"):
        lw.load("game.json", rules=type("Dice", (kind.module.Rules,), {}))


@pytest.mark.parametrize("edit", ['["MovePawn", 9, ', '["Explode", 0, ', '["MovePawn", ', "[[], "])
def test_an_edited_effect_is_refused_with_its_line(kind, edit):
    variant = dice(kind)
    game = kind.module.Game(seed=1, rules=variant())
    bots_turn(kind, game)
    text = re.sub(r'\["MovePawn", \d, ', edit, saves.dumps(game))
    with pytest.raises(lw.FormatError, match="Step 1") as refused:
        saves.loads(text, "edited", [type(game)], [variant])
    assert edit in text.splitlines()[refused.value.line - 1]


def test_the_random_effects_are_of_every_kind(kind):
    variant, seen = (positions if kind.module is sliding else maps).Chaos, set()
    for seed in range(5):
        game = kind.module.Game(seed=seed, rules=variant())
        (positions if kind.module is sliding else maps).play_randomly(game, 60, seed)
        seen |= {type(effect) for step in game.history for effect in step.effects}
    assert seen == set(kind_of(game).effects)


@given(data=st.data())
def test_a_view_and_a_scene_hold_no_secret_under_any_effects(kind, data):
    game = data.draw(kind.games)
    state = game.state
    assume(not state.over)
    presenter = (SlidingPresenter if kind.module is sliding else PaperPresenter)(game)
    public, scene = pickle.dumps(game.view(None)), json.dumps(presenter.scene())
    if kind.module is sliding:  # deal the hidden cards again
        other = game.view(None).sample_state(seed=1)
    else:  # move all that is hidden
        players = tuple(replace(player, cell=(0, 0)) for player in state.players)
        other = replace(
            state, players=players, signs=Signs(), built=frozenset(), broken=frozenset()
        )
        assert "§ign".encode() not in public
    record = record_of(game)
    record.steps[record.cursor] = replace(record.current, state=other, effects=())
    record.seek(record.cursor)
    assert game.view(None) == pickle.loads(public)
    assert json.dumps(type(presenter)(game).scene()) == scene
