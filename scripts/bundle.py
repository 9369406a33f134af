"""Builds the front end into labwidget/static, or into the folder given as the argument.

It first writes what the TypeScript takes from Python: the art, and each protocol's types.
"""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from labwidget.catalog import CATALOG, ROOM
from labwidget.pictures import maze_art, paper_art, sliding_art
from labwidget.sliding.board import SIZES

from .typescript import typescript_of

ROOT = Path(__file__).parents[1]


def write_art() -> None:
    arts = {"sliding": sliding_art.for_front_end(SIZES), "paper": paper_art.for_front_end()}
    arts["lab"] = {
        "grounds": maze_art.GROUNDS,
        "wall": maze_art.WALL,
        "start": maze_art.START,
        "goal": maze_art.GOAL,
    }
    for folder, art in arts.items():
        text = json.dumps(art, ensure_ascii=False)
        (ROOT / "js" / folder / "art.generated.json").write_text(text, encoding="utf-8")


def write_types() -> None:
    """Write each `protocol.py` to the folder of the same name in js/, or to js/shared."""
    shared = {"presenters": "shared/protocol", "table": "shared/game-protocol"}
    for file in (ROOT / "labwidget").rglob("protocol.py"):
        module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
        stem = shared.get(file.parent.name, f"{file.parent.name}/protocol")
        (ROOT / "js" / f"{stem}.generated.ts").write_text(typescript_of(module), encoding="utf-8")


def main() -> None:
    out = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "labwidget" / "static"
    write_art()
    write_types()
    widgets = {
        bundle.name: bundle.source
        for listing in CATALOG.values()
        for bundle in (listing.bundle, *listing.other_bundles, ROOM)
    }
    subprocess.run(["node", "js/build.mjs", str(out), json.dumps(widgets)], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
