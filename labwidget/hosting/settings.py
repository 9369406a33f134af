"""The settings of a hosted game, as controls for its lobby, and the game that they ask for."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from .. import paper, sliding
from ..core import limits
from ..core.errors import LabError
from ..core.rules import BaseRules
from ..paper.maps.map import SIZES as MAP_SIZES
from ..paper.rules import MOST_PLAYERS as MOST_ON_PAPER
from ..pictures.paper_art import SEATS
from ..presenters.paper.presenter import PaperPresenter
from ..presenters.sliding.presenter import SlidingPresenter
from ..presenters.table import options
from ..presenters.table.presenter import Presenter
from ..presenters.table.protocol import Control, Controls, Options
from ..sliding.board import SIZES as BOARD_SIZES
from ..sliding.deal import treasure_count, usual_colors
from ..sliding.rules import MOST_PLAYERS
from .protocol import GameName

PRESENTERS: dict[GameName, type[Presenter[Any]]] = {
    "sliding": SlidingPresenter,
    "paper": PaperPresenter,
}
_RULES: dict[GameName, type[BaseRules]] = {"sliding": sliding.Rules, "paper": paper.Rules}


def _menu(
    key: str, title: str, usual: int | str, values: Iterable[Any], words: str = "{}"
) -> Control:
    choices = {value: words.format(value) for value in values}
    return options.control(key, "choice", usual, {"title": title}, choices)


def _bots(game: GameName) -> Control:
    levels = PRESENTERS[game].LEVELS
    return _menu("bots", "Bots in the free seats", levels.usual, levels)


_MASTER = {"title": "The map", "label": "A person draws it, and is master"}
_OWN: dict[GameName, list[Control]] = {
    "sliding": [
        _menu("seats", "Seats", MOST_PLAYERS, range(1, MOST_PLAYERS + 1)),
        _menu("size", "Board", 7, BOARD_SIZES, "{0} × {0}"),
        _menu("cards", "Cards each", 3, range(1, 13)),
        _bots("sliding"),
    ],
    "paper": [
        _menu("seats", "Seats", 3, range(1, MOST_ON_PAPER + 1)),
        _menu("size", "Size", 5, MAP_SIZES, "{0} × {0}"),
        _menu("fakes", "Fake treasures", 0, range(4)),
        _bots("paper"),
        options.control("master", "tick", False, _MASTER, {}),
    ],
}


class Settings:
    """A filled-in form that has been checked. A key that it lacks has its usual value."""

    def __init__(self, game: GameName, form: Options) -> None:
        self.game, standard = game, _RULES[game]()
        self._own: dict[str, Any] = {}
        for each in _OWN[game]:
            value = self._own[each["key"]] = form.get(each["key"], each["usual"])
            offered = [value for value, _ in each["choices"]] or [False, True]
            if value not in offered or type(value) is not type(each["usual"]):
                raise LabError(f"{each['title']} cannot have that value.")
        self.basics = len(self._own)
        self.seats: int = self._own["seats"]
        self.size: int = self._own["size"]
        self.bots: str = self._own["bots"]
        self.master: bool = self._own.get("master", False)
        variants = {
            key: [*value, *value[-1:] * self.seats][: self.seats]
            if isinstance(value, list)
            else value
            for key, value in form.items()
            if key not in self._own
        }
        self._rules: Any = options.changed_rules(standard, variants)
        self.form: Options = {**self._own, **options.filled_in(self._rules, self.seats)}

    def controls(self) -> Controls:
        return {"controls": [*_OWN[self.game], *options.controls(self._rules)["controls"]]}

    @property
    def labels(self) -> Sequence[str]:
        if self.game == "sliding":
            return [color.title() for color in usual_colors(self.seats)]
        return [label for label, *_ in SEATS[: self.seats]]

    def deal(self, drawn: paper.Map | None) -> sliding.Game | paper.Game:
        """The seed is too long to be found by trying, and nobody is told it."""
        seed = secrets.randbelow(limits.SEED)
        if self.game == "paper":
            hidden = drawn or paper.Map.generate(
                self.size, seed=seed, fake_treasures=self._own["fakes"]
            )
            return paper.Game(hidden, players=self.seats, seed=seed, rules=self._rules)
        cards = min(self._own["cards"], treasure_count(self.size) // self.seats)
        return sliding.Game(self.seats, size=self.size, cards=cards, seed=seed, rules=self._rules)
