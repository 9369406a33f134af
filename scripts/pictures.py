"""Takes the README's screenshot in real JupyterLab, and redraws the notebook's stored picture."""

import json
import tempfile
from pathlib import Path

import labwidget as lw

from . import jupyterlab

ROOT = Path(__file__).parents[1]

# A few turns in, with the pawn about to walk to its treasure.
GAME = """
import labwidget as lw
lab = lw.Labyrinth(seed=12)
for _ in range(8):
    lab.step()
turn = lw.sliding.bot("normal")(lab.game.view(0))
lab.game.push(*turn[:3])
lab
"""


def screenshot() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        jupyterlab.serve(Path(home)) as server,
        jupyterlab.chromium() as browser,
    ):
        page = browser.new_page(
            viewport={"width": 1366, "height": 1000},
            device_scale_factor=1.5,
            reduced_motion="reduce",
        )
        row, col = server.open(page, [GAME]).value("turn.to")
        page.locator(".lw-tiles .lw-target").wait_for()
        page.hover(f'[data-cell="{row},{col}"]')
        page.locator("[data-labwidget]").screenshot(
            path=ROOT / "docs" / "labyrinth.png", animations="disabled"
        )


def notebook_picture() -> None:
    """Only the picture is stored: a widget's own output is dead without its kernel."""
    file = ROOT / "notebooks" / "labyrinth.ipynb"
    notebook = json.loads(file.read_text(encoding="utf-8"))
    data = {
        "image/svg+xml": lw.Labyrinth(seed=12)._repr_mimebundle_()[0]["image/svg+xml"],
        "text/plain": "Run this cell to play.",
    }
    first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    first["outputs"] = [{"data": data, "metadata": {}, "output_type": "display_data"}]
    text = json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True)
    file.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    screenshot()
    notebook_picture()
