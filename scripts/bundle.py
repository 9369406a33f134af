"""Builds the front end into labwidget/static, or into the folder given as the argument."""

import json
import subprocess
import sys
from pathlib import Path

from labwidget.pictures import sliding_art
from labwidget.sliding.board import SIZES

ROOT = Path(__file__).parents[1]


def main() -> None:
    out = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "labwidget" / "static"
    art = json.dumps(sliding_art.for_front_end(SIZES), ensure_ascii=False)
    (ROOT / "js" / "sliding" / "art.generated.json").write_text(art, encoding="utf-8")
    subprocess.run(["node", "js/build.mjs", str(out)], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
