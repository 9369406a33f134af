"""Takes the README's screenshots in real JupyterLab, and redraws the notebooks' pictures."""

import json
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

import labwidget as lw
from labwidget.paper.terrain import beyond, inner_edge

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


PAPER = """
import labwidget as lw
lab = lw.PaperLabyrinth(seed=56)
lab
"""


def sliding_screenshot(server: jupyterlab.Server, page: Page) -> None:
    row, col = server.open(page, [GAME]).value("turn.to")
    page.locator(".lw-tiles .lw-target").wait_for()
    page.hover(f'[data-cell="{row},{col}"]')


def paper_screenshot(server: jupyterlab.Server, page: Page) -> None:
    """Some turns in, with a notepad on which each of them has been drawn."""
    notebook = server.open(page, [PAPER])
    game = lw.paper.Game(seed=56)
    for _ in range(44):
        game.play(lw.paper.bot("easy")(game.view(game.state.to_play)))
    game.table["notes"] = [_notes(game), None]
    game.save(server.folder / "drawn.json")
    notebook.run("lab.game = lw.load('drawn.json')")
    page.locator('[data-piece="2"]').wait_for()


def lab_screenshot(server: jupyterlab.Server, page: Page) -> None:
    server.open(page, ["import labwidget as lw\nlab = lw.PathLab()\nlab.position = 120\nlab"])
    page.locator('[data-position="120"]').wait_for()


def _notes(game: lw.paper.Game) -> dict[str, Any]:
    """What the first player would have drawn: a new piece each time they were carried off."""
    pieces: list[dict[str, str]] = []
    here = (0, 0)
    for said in game.view(0).log:
        way = said.action and said.action.verb == "step" and said.action.direction
        if said.seat == 0 and (said.ground or said.carried):
            here = (0, 0)
            pieces.append({"0,0 ground": said.ground or said.kind})
        elif said.seat == 0 and way and not said._follows:
            (row, col), side = inner_edge(here, way)
            stopped = said.kind in ("wall", "monolith", "exit")
            pieces[-1][f"{row},{col} {side}"] = said.kind if stopped else "open"
            if not stopped:
                here = beyond(here, way)
                pieces[-1][f"{here[0]},{here[1]} ground"] = said.kind.replace("empty", "seen")
    pieces[-1][f"{here[0]},{here[1]} marker0"] = "yes"
    pad, left = {}, 0
    for number, marks in enumerate(pieces, 1):
        cells = [tuple(map(int, key.split()[0].split(","))) for key in marks]
        rows, cols = zip(*cells, strict=True)
        pad[str(number)] = {"seat": 0, "at": [-min(rows), left - min(cols)], "marks": marks}
        left += max(cols) - min(cols) + 2
    return pad


def screenshots() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        jupyterlab.serve(Path(home)) as server,
        jupyterlab.chromium() as browser,
    ):
        scenes = {"labyrinth": sliding_screenshot, "paper": paper_screenshot, "lab": lab_screenshot}
        for name, arrange in scenes.items():
            page = browser.new_page(
                viewport={"width": 1366, "height": 1000},
                device_scale_factor=1.5,
                reduced_motion="reduce",
            )
            arrange(server, page)
            page.locator("[data-labwidget]").screenshot(
                path=ROOT / "docs" / f"{name}.png", animations="disabled"
            )


def notebook_picture(name: str, picture: str) -> None:
    """Only a picture is stored: a widget's own output is dead without its kernel."""
    file = ROOT / "notebooks" / f"{name}.ipynb"
    notebook = json.loads(file.read_text(encoding="utf-8"))
    data = {"image/svg+xml": picture, "text/plain": "Run this cell to play."}
    first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    first["outputs"] = [{"data": data, "metadata": {}, "output_type": "display_data"}]
    text = json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True)
    file.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    screenshots()
    notebook_picture("labyrinth", lw.Labyrinth(seed=12)._presenter.picture())
    notebook_picture("paper", lw.PaperLabyrinth()._presenter.picture())
    notebook_picture("pathfinding", lw.PathLab()._presenter.picture())
