"""Asks the other people before a wish, such as an undo, is granted."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from ..core.wording import join_words
from ..presenters.table.access import Wish
from .protocol import Question, Vote

_SECONDS = 45

_DEEDS: dict[Wish, str] = {"undo": "undo the last turn", "give up": "give up, and see the map"}


@dataclass
class Poll:
    wish: Wish
    asker: str
    askers_role: str
    waiting: dict[str, str]  # the name of each role that has yet to answer
    grant: Callable[[], object]
    ends: float = field(default_factory=lambda: time.monotonic() + _SECONDS)


class Consent:
    """One poll at a time, and the notice of why it failed. Both lapse when the game moves on."""

    def __init__(self) -> None:
        self.poll: Poll | None = None
        self.notice: str | None = None
        self._number = 0  # so that a late vote cannot count in the next poll
        self._revision = -1

    def follow(self, revision: int) -> None:
        if revision != self._revision:
            self._revision = revision
            self.end()

    def begin(self, poll: Poll) -> None:
        if not self.poll:
            self.poll, self.notice = poll, None
            self._number += 1

    def end(self, notice: str | None = None) -> None:
        self.poll, self.notice = None, notice

    def count(self, vote: Vote, roles: list[str]) -> None:
        if not (poll := self.poll) or vote["number"] != self._number:
            return
        names = [poll.waiting.pop(role) for role in roles if role in poll.waiting]
        if not vote["agrees"] and poll.askers_role in roles:
            self.end()
        elif names and not vote["agrees"]:
            self.end(f"{names[0]} said no.")
        elif not poll.waiting:
            self.end()
            poll.grant()

    def question(self, roles: list[str]) -> Question | None:
        if not (poll := self.poll):
            return None
        mine = any(role in poll.waiting for role in roles)
        asked = poll.askers_role in roles
        text = f"{'You' if asked else poll.asker} would like to {_DEEDS[poll.wish]}."
        if not mine:
            text += f" Waiting for {join_words(poll.waiting.values(), 'and')}."
        return {"number": self._number, "text": text, "mine": mine, "asked": asked}
