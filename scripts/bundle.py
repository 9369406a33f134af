"""Builds the front end into labwidget/static, or into the folder given as the argument."""

import json
import subprocess
import sys
from pathlib import Path

from labwidget.pictures import maze_art, paper_art, sliding_art
from labwidget.sliding.board import SIZES

ROOT = Path(__file__).parents[1]


def main() -> None:
    out = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "labwidget" / "static"
    arts = {"sliding": sliding_art.for_front_end(SIZES), "paper": paper_art.for_front_end()}
    arts["lab"] = {
        "grounds": maze_art.GROUNDS,
        "wall": maze_art.WALL,
        "start": maze_art.START,
        "goal": maze_art.GOAL,
    }
    for game, art in arts.items():
        text = json.dumps(art, ensure_ascii=False)
        (ROOT / "js" / game / "art.generated.json").write_text(text, encoding="utf-8")
    subprocess.run(["node", "js/build.mjs", str(out)], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
