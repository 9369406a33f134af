"""A wish that needs the other people's consent, such as an undo."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from ..core.wording import join_words
from ..presenters.table.presenter import Wish
from .protocol import Question

_SECONDS = 45

_DEEDS: dict[Wish, str] = {"undo": "undo the last turn", "give up": "give up, and see the map"}


@dataclass
class Poll:
    """It lapses when the game moves on from `revision`, or after a while."""

    number: int
    revision: int
    wish: Wish
    asker: str
    waiting: dict[str, str]  # the name of each role that has yet to answer
    grant: Callable[[], object]
    ends: float = field(default_factory=lambda: time.monotonic() + _SECONDS)

    def question(self, roles: list[str]) -> Question:
        mine = any(role in self.waiting for role in roles)
        text = f"{self.asker} would like to {_DEEDS[self.wish]}."
        if not mine:
            text += f" Waiting for {join_words(self.waiting.values(), 'and')}."
        return {"number": self.number, "text": text, "mine": mine}
