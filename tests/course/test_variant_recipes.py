"""The six recipes of notebooks/variants.ipynb, played by bots."""

import functools
import inspect
import json
import random

import pytest

import labwidget as lw
from labwidget import paper, sliding

from ..positions import ROOT
from .test_lessons import run

NOTEBOOK = ROOT / "notebooks" / "variants.ipynb"

# Each recipe, and the kinds of event that only it brings about.
RECIPES = {
    "Trapdoors": {"announced", "sent"},
    "Spinner": {"turned"},
    "Cobwebs": {"again", "sign", "misses"},
    "Minotaur": {"announced", "wounded"},
    "Earthquakes": {"announced", "wall built", "wall removed"},
    "HealingWaters": {"weapons taken", "weapons given"},
}


@functools.cache
def names():
    return run(NOTEBOOK, {}, skip=())[1]


def test_the_notebook_has_these_six_and_none_is_long():
    assert [name for name, value in names().items() if inspect.isclass(value)] == list(RECIPES)
    cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
    classes = ["".join(cell["source"]).partition("class ")[2].split("\n\n\n")[0] for cell in cells]
    assert max(len(list(filter(None, each.splitlines()))) for each in classes) <= 17


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_happens_and_its_games_end_and_load(name):
    variant, seen = names()[name], set()
    for seed in range(5):
        random.seed(seed)
        if issubclass(variant, sliding.Rules):
            game, bot = (
                sliding.Game(size=5, cards=3, seed=seed, rules=variant()),
                sliding.bot("easy"),
            )
        else:
            hidden, rules = paper.Map.generate(4, seed=seed), variant(bullets=1, knives=0)
            game, bot = paper.Game(hidden, seed=seed, rules=rules), paper.bot("normal")
        while not game.state.over and game.state.turn_number < 400:
            game.play(bot(game.view(game.state.to_play)))
        assert game.state.over
        seen |= {each.kind for each in game.view(None).log if getattr(each, "effect", True)}
        game.save("game.json")
        assert lw.load("game.json", rules=variant).history == game.history
    assert seen >= RECIPES[name]
