"""A visitor to the front page gets advice that needs no Python, whatever file they open."""

import json
import random
import re
from base64 import b64encode

import pytest

import labwidget as lw
from labwidget.core import saves

from ..fuzz import mutations, targets
from ..paper.maps import MAP
from ..promises.test_promises import NearWalks
from .front_page import Tab

FOR_A_CODER = re.compile(
    r"Python|kernel|\blw\.|Maze\.|Map\.|GraphProblem|Upgrade|(in a|Run the) cell\b"
    r"|\b(header|format|wall|legend|weight|index|rules|treasures_to_win)="
)
NEWER = json.dumps({**json.loads(saves.dumps(lw.sliding.Game(seed=1))), "version": 99})


def refusal(tab, content):
    data = content if isinstance(content, bytes) else content.encode()
    return tab.reply("upload", name="file", data=b64encode(data).decode()).get("error", "")


@pytest.mark.parametrize(
    ("tab", "content", "advice"),
    [
        ("sliding", saves.dumps(lw.sliding.Game(rules=NearWalks())), "where it was saved."),
        ("sliding", NEWER, "where it was saved."),
        ("lab", "labwidget maze 3\nmap\nSG", "where it was saved."),
        ("lab", "S,0,5\n0,0,G", "does not show what that means."),
        ("lab", "from,to,km,minutes\nMill,Ford,4,1\nFord,Inn,3,1", "Which is the cost?"),
    ],
    ids=["variant", "newer game", "newer maze", "odd value", "graph"],
)
def test_a_visitor_and_a_coder_each_get_their_own_advice(tab, content, advice, tmp_path):
    error = refusal(Tab(tab), content)
    assert error.endswith(advice)
    assert not FOR_A_CODER.search(error)

    file = tmp_path / "file"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(lw.LabError, match=FOR_A_CODER):
        (lw.Maze.load if tab == "lab" else lw.load)(file)


def test_a_stored_game_and_the_form_name_no_python_either():
    text = saves.dumps(lw.sliding.Game(rules=NearWalks()))
    tab = Tab("sliding", stored={"id": "a", "text": text, "extra": None})
    assert tab.answer["storedProblem"].endswith("where it was saved.")

    rivals = saves.dumps(lw.paper.Game(players=2, seed=1))
    tab = Tab("paper", stored={"id": "b", "text": rivals, "extra": None})
    form = tab.send("setup")["choices"]["form"]
    form["options"] |= {"bullets": 0, "knives": 0, "treasures_to_win": "all"}
    form["spec"]["treasures"] = 2
    assert tab.reply("new", form=form, starts=None)["error"].endswith("let any one treasure win.")


@pytest.mark.parametrize("name", ["sliding", "paper", "lab"])
def test_no_damaged_or_misplaced_file_gets_a_coders_advice(name):
    rng, tab = random.Random(1), Tab(name)
    samples = [
        *targets.MAZES.values(),
        *targets.OURS,
        *targets.GRAPHS,
        MAP.to_text(),
        *targets.GAMES,
    ]
    files = [*samples, *(mutations.file(rng.choice(samples), rng) for _ in range(200))]
    files += [json.dumps(mutations.json(json.loads(game), rng)) for game in targets.GAMES * 3]
    errors = [error for file in files if (error := refusal(tab, file))]
    assert len(errors) > 100
    assert [error for error in errors if FOR_A_CODER.search(error)] == []
