"""The sliding game's widget."""

from collections.abc import Callable, Sequence
from typing import Any

from .. import catalog
from ..core.arguments import known_keywords
from ..presenters.sliding.presenter import SlidingPresenter
from ..presenters.sliding.setup import seated_game
from ..sliding import Game, Puzzle, Rules, Turn, View
from ..sliding.position import headline
from .game import GameWidget


class Labyrinth(GameWidget):
    """A game of sliding Labyrinth to play in a notebook: by default, you against a bot.

    `players` lists who plays each seat: "human", "easy", "normal", "hard", or a function that takes
    a view and returns a turn. Pass a Game or a Puzzle as `game` to show it. To start a new game,
    pass the options of `sliding.Game` instead.

    The traits `game`, `rules`, `to_play`, `winner` and `selected` can be observed and linked.

    >>> lab = Labyrinth(players=["human", "easy"], cards=3, seed=1)
    >>> lab.step()
    >>> lab.to_play
    1
    """

    _BUNDLE = catalog.SLIDING.bundle
    _presenter: SlidingPresenter

    @known_keywords
    def __init__(
        self,
        game: Game | Puzzle | None = None,
        *,
        players: Sequence[str | Callable[[View], Turn]] | int | None = None,
        names: Sequence[str | None] | None = None,
        size: int | None = None,
        cards: int | Sequence[int] | None = None,
        colors: Sequence[str] | None = None,
        first: int | str | None = None,
        seed: int | None = None,
        rules: Rules | None = None,
        theme: str = "auto",
        layout: Any = None,
    ) -> None:
        deal = dict(size=size, cards=cards, colors=colors, first=first, seed=seed, rules=rules)  # noqa: C408
        presenter = SlidingPresenter(*seated_game(game, players, names, deal))
        super().__init__(presenter, theme=theme, layout=layout)

    def __repr__(self) -> str:
        return f"<Labyrinth {headline(self.game.state)}>"
