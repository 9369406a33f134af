"""All that the front page has stored in a browser must open whole. The files are real dumps."""

import json

import pytest

from ..site.front_page import Editor, Tab
from .test_promises import read


def holds(new, old):
    """Is all of `old` in `new`? A later release may add keys, and saves in its own version."""
    if isinstance(old, str) and old.startswith("{"):
        new, old = json.loads(new), json.loads(old)
    if isinstance(old, dict):
        return all(
            key in new and holds(new[key], old[key]) for key in old.keys() - {"edition", "version"}
        )
    return new == old


@pytest.mark.parametrize("key", read("v1-local-storage.json"))
def test_what_local_storage_held_opens_whole(key):
    *_, tab, name = key.split(":")
    stored = {"id": "a", "text": read("v1-local-storage.json")[key], "extra": None}
    opened = Tab(tab, stored=stored)
    described = Tab(tab).ask(do="describe", stored=stored)
    if name.startswith("damaged"):
        assert described["storedProblem"]
        assert opened.shown["id"] != "a"
    else:
        assert described["summary"]["picture"].startswith("<svg")
        assert opened.shown["id"] == "a"
        assert holds(opened.shown["text"], stored["text"])


@pytest.mark.parametrize("item", read("v2-library.json"), ids=lambda item: item["id"])
def test_an_item_of_the_library_opens_whole(item):
    part = "setup" if item["kind"] == "setup" else "stored"
    saved = Tab(item["tab"], **{part: item}).saved[item["kind"]]
    assert (saved["id"], saved["work"]) == (item["id"], item["work"])
    assert holds(saved["text"], item["text"])
    assert item["extra"] is None or holds(saved["extra"], item["extra"])


@pytest.mark.parametrize("item", read("v2-code-items.json"), ids=lambda item: item["id"])
def test_the_maze_of_stored_code_opens_whole(item):
    program = json.loads(item["text"])
    editor = Editor(program["maze"], item["extra"])
    assert editor.maze["text"] == program["maze"]
    assert holds(editor.maze["history"], item["extra"])
    assert not editor.run(program["code"])["outcome"]["failed"]
