"""The table of games. The site's tabs, the bundler, the widgets and `labwidget.load` all read it.

Presenters are imported on first use, so headless play loads none, and only the lab loads numpy.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from . import paper, sliding

if TYPE_CHECKING:
    from .presenters.responder import Responder

LAB_SEARCHES = ("bfs", "astar")  # the race that a first visitor sees

_PICTURE_SEED = 12


class Bundle(NamedTuple):
    """A widget's front end: `static/<name>.js`, built from `source`."""

    name: str
    source: str


@dataclass(frozen=True, kw_only=True)
class Listing:
    game: type[sliding.Game] | type[paper.Game] | None  # the class that loads its saved files
    bundle: Bundle
    other_bundles: tuple[Bundle, ...] = ()
    presenter: Callable[[], Responder]  # creates the presenter that a new visitor sees
    needs_numpy: bool = False
    daily: bool = False  # the tab opens the puzzle of the day

    # What the front page shows. The tagline, picture and steps are displayed while Python loads.
    label: str
    short_label: str  # for a phone. Part of the label, so that a voice command can use either
    icon: str  # an outline, as an SVG path in a 24 × 24 box
    tagline: str
    picture: Callable[[], str]
    steps: tuple[tuple[str, str], ...]  # a verb, and the rest of its sentence


def _sliding_presenter() -> Responder:
    from .presenters.sliding.presenter import SlidingPresenter

    return SlidingPresenter(sliding.Game())


def _paper_presenter() -> Responder:
    from .presenters.paper.presenter import PaperPresenter
    from .presenters.paper.setup import first_steps

    return PaperPresenter(first_steps())


def _lab_presenter() -> Responder:
    from .presenters.lab.edits import opening_maze
    from .presenters.lab.presenter import LabPresenter
    from .presenters.lab.searches import as_configs

    return LabPresenter(opening_maze(), as_configs(LAB_SEARCHES))


def _sliding_picture() -> str:
    """The tray alone, without the spare beside it, as the widget shows it."""
    from .pictures.figures import cropped
    from .pictures.sliding_art import FRAME, MARGIN

    return cropped(sliding.Game(seed=_PICTURE_SEED).view(None).to_svg(), MARGIN - FRAME - 1)


def _lab_picture() -> str:
    from .presenters.lab.edits import opening_maze

    return opening_maze().to_svg()


MAP_EDITOR = Bundle("paper-editor", "js/paper/editor/index.ts")
ROOM = Bundle("room", "js/hosting/index.ts")
MASTER_VIEW = Bundle("paper-master", "js/paper/master-view.ts")

SLIDING = Listing(
    game=sliding.Game,
    bundle=Bundle("labyrinth", "js/sliding/index.ts"),
    presenter=_sliding_presenter,
    label="Sliding tiles",
    short_label="Tiles",
    icon="M3 3h7v7H3zM3 14h7v7H3zM14 14h7v7h-7zM17.5 2.5V10M14 6.5l3.5 3.5L21 6.5",
    tagline="Push the walls. Find the treasure. Get home first.",
    picture=_sliding_picture,
    steps=(
        ("Push", "the spare tile in at an arrow."),
        ("Walk", "to the treasure on your card."),
        ("Find", "them all, and go home to win."),
    ),
)
PUZZLE = replace(
    SLIDING,
    daily=True,
    label="Daily puzzle",
    short_label="Puzzle",
    icon="M3.5 5h17v16h-17zM3.5 10h17M8 2.5v4M16 2.5v4m-7.5 9 2.5 2.5 4.5-4.5",
    tagline="A new one every day. Mondays are easy. Sundays are not.",
    steps=(
        ("Push", "the spare tile in at an arrow."),
        ("Walk", "along the open corridors."),
        ("Reach", "the treasure in as few turns as par."),
    ),
)
PAPER = Listing(
    game=paper.Game,
    bundle=Bundle("paper", "js/paper/index.ts"),
    other_bundles=(MAP_EDITOR, MASTER_VIEW),
    presenter=_paper_presenter,
    label="Paper and pencil",
    short_label="Paper",
    icon="m3 21 1.5-6L16.5 3 21 7.5l-12 12zM14 5.5l4.5 4.5m-14 5L9 19.5",
    tagline="Ask the master. Draw the map. Find the way out.",
    picture=lambda: paper.Map.generate(seed=_PICTURE_SEED).to_svg(),
    steps=(
        ("Step", "into a maze that you cannot see."),
        ("Draw", "what the master tells you."),
        ("Find", "the treasure, and then an exit."),
    ),
)
LAB = Listing(
    game=None,
    bundle=Bundle("path-lab", "js/lab/index.ts"),
    presenter=_lab_presenter,
    needs_numpy=True,
    label="Path-finding",
    short_label="Path",
    icon="M3 19a2 2 0 1 1 0 .1M7 19h10a3.5 3.5 0 0 0 0-7H7a3.5 3.5 0 0 1 0-7h13m-3-3 3 3-3 3",
    tagline="Draw a maze. Watch the searches race.",
    picture=_lab_picture,
    steps=(
        ("Play", "a search, or step through it."),
        ("Draw", "walls, and drag the start and the goal."),
        ("Race", "up to four algorithms."),
    ),
)

# Never change these names: each is used in its tab's URL and in the browser's storage keys.
CATALOG = {"sliding": SLIDING, "puzzle": PUZZLE, "paper": PAPER, "lab": LAB}
