"""Saving and loading, and every way in which a file can be wrong."""

import json
import os
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

import labwidget as lw
from labwidget import sliding
from labwidget.core import limits, saves

from ..positions import (
    ROWS,
    ColumnsOnly,
    ShortWalks,
    play_randomly,
    position,
    turn,
)

FILE = Path("game.json")


def saved_text():
    game = position(ROWS, spare="─")
    turn(game, (0, 2))
    game.rules = sliding.Rules(open_hand={1})
    turn(game, (4, 2))
    game.table["names"] = ["Zoë", None]
    return saves.dumps(game)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-32"),
        lambda text: f"\n\n{text}  \n\n".encode(),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
    ],
)
def test_a_file_reads_the_same_however_an_editor_saved_it(resave):
    FILE.write_bytes(resave(saved_text()))
    assert saves.dumps(lw.load(FILE)) == saved_text()


def test_a_file_cut_short_anywhere_is_refused():
    data = saved_text().encode().rstrip()
    for length in range(len(data)):
        FILE.write_bytes(data[:length])
        with pytest.raises(lw.FormatError, match=r"game\.json, line \d+: .*(cut short|empty)"):
            lw.load(FILE)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 2', '"version": 3', "newer labwidget.*Upgrade"),
        ('"edition": 1', '"edition": 2', "newer labwidget.*Upgrade"),
        ('"game": "sliding"', '"game": "chess"', "must be 'sliding'"),
        ('"─", [4, 2]]', '"─", [3, 2]]', r"Step 3: No corridor leads from \(4, 4\) to \(3, 2\)"),
        ('["top", 1, "─", [0, 2]]', '["top", 2, "─", [0, 2]]', "Step 1: Column 2 is fixed"),
        ('{"set": [1]}', '{"set": [3]}', "Step 2: open_hand names seat 3"),
        ('"cursor": 3', '"cursor": NaN', "NaN is not a number"),
        ('"cursor": 3', '"cursor": 4', "from 0 to 3"),
    ],
)
def test_an_edited_file_is_refused_with_its_line(old, new, cause):
    text = saved_text()
    FILE.write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(lw.FormatError, match=cause) as caught:
        lw.load(FILE)
    assert (caught.value.file, caught.value.line) == (
        "game.json",
        text[: text.index(old)].count("\n") + 1,
    )


@pytest.mark.parametrize(
    "data", [b"[]", b"{}", b"hello", b"\x89PNG\r\n\x1a\n\0\0", b'{"a":' * 10**5]
)
def test_another_kind_of_file_is_refused(data):
    FILE.write_bytes(data)
    with pytest.raises(lw.FormatError, match=r"game\.json"):
        lw.load(FILE)


def test_a_variant_of_ones_own_must_be_supplied():
    play_randomly(sliding.Game(seed=1, rules=ShortWalks(steps=2)), 4).save(FILE)
    for wrong in (None, ColumnsOnly):
        with pytest.raises(lw.FormatError, match=r"lw\.load\(path, rules=ShortWalks\)"):
            lw.load(FILE, rules=wrong)
    with pytest.raises(lw.LabError, match="subclass of Rules"):
        lw.load(FILE, rules="ShortWalks")
    assert lw.load(FILE, rules=ShortWalks()).rules == ShortWalks(steps=2)


def test_a_file_past_the_limit_is_neither_read_nor_written(monkeypatch):
    position().save(FILE)
    monkeypatch.setattr(limits, "SAVED_GAME_BYTES", 100)
    with pytest.raises(lw.LimitError):
        lw.load(FILE)
    with pytest.raises(lw.LimitError):
        position().save("other.json")
    assert list(Path().iterdir()) == [FILE]


@pytest.mark.parametrize("failure", ["disk", "table"])
def test_a_failed_save_leaves_the_old_file_whole(failure, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    game = position()
    game.save(FILE)
    before = FILE.read_bytes()
    turn(game)
    if failure == "disk":
        monkeypatch.setattr(os, "fsync", full)
    else:
        game.table["thing"] = object()
    with pytest.raises((OSError, lw.LabError), match=r"No space.*game\.json|game\.table"):
        game.save(FILE)
    assert (FILE.read_bytes(), list(Path().iterdir())) == (before, [FILE])


def test_a_table_that_could_not_be_loaded_is_not_saved():
    game = position()
    game.table["text"] = '"[{' * 500
    for depth in (98, 99):
        game.table["deep"] = json.loads("[" * depth + "]" * depth)
        with pytest.raises(lw.LabError, match="99 deep") if depth == 99 else nullcontext():
            game.save(FILE)
        assert lw.load(FILE).table["text"] == game.table["text"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes, and limits links")
def test_saving_keeps_a_link_and_the_files_mode():
    FILE.touch(mode=0o600)
    Path("link.json").symlink_to(FILE)
    position().save("link.json")
    assert lw.load(FILE).state == position().state
    assert FILE.stat().st_mode & 0o777 == 0o600


def test_a_bad_path_is_named():
    with pytest.raises(FileNotFoundError, match=r"nowhere/game\.json"):
        position().save("nowhere/game.json")
    with pytest.raises(lw.LabError, match="file name"):
        lw.load(None)
