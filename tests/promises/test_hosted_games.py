"""The games that `labwidget host` has stored must go on. The files in hosted/ are of version 1."""

import json
import sys

import pytest

from .test_browser_storage import holds
from .test_promises import read


@pytest.mark.skipif(sys.platform == "emscripten", reason="A browser hosts no games")
@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("BCDFGH", {"0": "labyrinth", "1": "labyrinth"}),
        ("JKMNPQ", {"0": "paper", "1": "paper"}),  # in mid-turn, with notes
        ("RSTVWX", {"0": None, "master": "paper-editor"}),  # a lobby, with a drawing
    ],
)
def test_a_hosted_game_opens_whole_and_its_tokens_lead_to_their_places(code, shown):
    from labwidget.hosting.hosted import HostedRoom

    from ..hosting.devices import Guest

    old, texts = read(f"hosted/{code}.json"), []
    room = HostedRoom(code, "sliding", texts.append)
    room.restore(json.dumps(old), code)
    assert room.keep() is None
    assert holds(json.loads(texts[0]), old)
    for role, bundle in shown.items():
        company = Guest(room, old["keys"]["tokens"][role]).company
        mine = [(place["role"], place["name"]) for place in company["places"] if place["mine"]]
        assert (mine, company["bundle"]) == ([(role, old["names"][role])], bundle)
