"""A game's tab on the front page. Each game that it shows is stored as an item of its own."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast
from weakref import WeakKeyDictionary

from ..catalog import Listing
from ..core import saves
from ..core.errors import LabError
from ..presenters.paper.presenter import PaperPresenter
from ..presenters.sliding import puzzles
from ..presenters.table.presenter import Presenter
from ..presenters.table.seating import HUMAN, Seat
from . import summaries
from .protocol import Saved, SessionAnswer, Start, Stored
from .session import Session, new_id


class GameSession(Session):
    def __init__(self, listing: Listing, start: Start) -> None:
        """Show the shared game or the day's puzzle; or else the stored game; or else a new one."""
        self._presenter = presenter = cast("Presenter[Any]", listing.presenter())
        self._ids: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
        self._saved: object = None
        self._saved_setup: object = None
        self._setup_id: str | None = None
        self._forks: list[Saved] = []
        presenter.on_fork = self._forked
        problems: SessionAnswer = {}

        if start["earlier"]:
            with suppress(LabError):  # it stays in the list, and says why when it is opened
                presenter.remember(*self._read(start["earlier"]))
        stored = None
        try:
            stored = self._read(start["stored"]) if start["stored"] else None
        except LabError as error:
            problems["storedProblem"] = str(error)

        seated, day = stored, start["day"]
        if day and not (stored and puzzles.day_of(stored[0]) == day):
            seated = puzzles.of_the_day(datetime.date.fromisoformat(day)), [Seat(HUMAN)]
        if start["shareUrl"]:
            try:
                seated = presenter.from_share_url(start["shareUrl"])
            except LabError as error:
                seated, problems["shareProblem"] = None, str(error)
        if stored and seated is not stored:
            presenter.remember(*stored)
        presenter.resume(*(seated or (presenter.game, presenter.seats)))
        if setup := start["setup"]:
            try:
                presenter.restore_setup(setup["text"])
                self._setup_id = setup["id"]
            except LabError as error:
                problems["setupProblem"] = str(error)
        super().__init__(presenter, problems)

    def share(self) -> SessionAnswer:
        try:
            return {"shareUrl": self._presenter.share_url()}
        except LabError as error:
            return {"shareProblem": str(error)}

    def _read(self, stored: Stored) -> tuple[Any, Sequence[Seat]]:
        game, seats = self._presenter.read(stored["text"], "The stored game")
        self._ids[game] = stored["id"]
        return game, seats

    def _unsaved(self) -> SessionAnswer:
        """The game comes first, so that it is stored before the set-up that it came from goes."""
        presenter, saved, self._forks = self._presenter, self._forks, []
        answer: SessionAnswer = {}
        if self._saved != presenter.save_revision:
            self._saved = presenter.save_revision
            saved.append(self._game(presenter.game))
        if self._saved_setup != presenter.setup_revision:
            self._saved_setup = presenter.setup_revision
            if (text := presenter.setup_text()) is not None:
                saved.append(self._setup(text))
            elif self._setup_id:
                answer["finishedSetup"], self._setup_id = self._setup_id, None
        if saved:
            answer["saved"] = saved
        return answer

    def _game(self, game: Any) -> Saved:
        return {
            "id": self._ids.setdefault(game, new_id()),
            "kind": "game",
            "text": saves.dumps(game),
            "extra": None,
            "summary": summaries.of_game(game, self._presenter),
            "work": self._presenter.holds_work(game),
        }

    def _setup(self, text: str) -> Saved:
        """A set-up is work once its master has begun to draw."""
        presenter = self._presenter
        begun = map_file = None
        if isinstance(presenter, PaperPresenter) and (begun := presenter.unfinished.begun()):
            map_file = presenter.unfinished.editor.saved()["text"]
        self._setup_id = self._setup_id or new_id()
        return {
            "id": self._setup_id,
            "kind": "setup",
            "text": text,
            "extra": map_file,
            "summary": summaries.of_setup(begun, presenter.size),
            "work": begun is not None,
        }

    def _forked(self, whole: Any) -> None:
        """The stored item keeps the turns that were erased, and the game becomes a new item."""
        self._ids[whole] = self._ids.pop(self._presenter.game, new_id())
        self._forks.append(self._game(whole))
