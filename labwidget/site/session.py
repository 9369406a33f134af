"""The front page's side of Python. It runs in a worker on bare Pyodide, in the widget's place."""

import json
from collections.abc import Sequence

from ..core import saves
from ..core.errors import LabError
from ..presenters import seating, sliding_link
from ..presenters.base import Json
from ..presenters.seating import Seat
from ..presenters.sliding import SlidingPresenter
from ..sliding import Game


class Session:
    """Answers the page's requests, in JSON. `js/site/python.ts` has the same shapes."""

    def __init__(self) -> None:
        self._presenter = SlidingPresenter(*_new_game())
        self._presenter.on_change = self._changed
        self._scene_is_news = True
        self._saved_revision = -1

    def answer(self, text: str) -> str:
        match json.loads(text):
            case {"do": "start", "link": link, "stored": stored}:
                answer = self._start(link, stored)
            case {"do": "handle", "message": message}:
                answer = {"reply": self._presenter.handle_text(message)}
            case {"do": "link"}:
                answer = self._link()
            case request:
                raise ValueError(f"Unknown request: {request}")
        presenter = self._presenter
        if self._scene_is_news:
            answer["scene"], self._scene_is_news = json.dumps(presenter.scene()), False
        if self._saved_revision != presenter.revision:
            answer["saved"], self._saved_revision = saves.dumps(presenter.game), presenter.revision
        return json.dumps(answer)

    def _changed(self) -> None:
        self._scene_is_news = True

    def _start(self, link: str, stored: str | None) -> Json:
        """Show the link's game if there is a link, or else the stored one, or else a new one."""
        answer: Json = {}
        seated = None
        if stored is not None:
            try:
                seated = self._presenter.read(stored, "The stored game")
                answer["storedHasTurns"] = seated[0].can_undo or seated[0].can_redo
            except LabError as error:
                answer["storedProblem"] = str(error)
        if link:
            try:
                seated = sliding_link.from_link(link)
            except LabError as error:
                seated, answer["linkProblem"] = None, str(error)
        self._presenter.resume(*(seated or _new_game()))
        return answer

    def _link(self) -> Json:
        try:
            return {"link": sliding_link.to_link(self._presenter.game, self._presenter.seats)}
        except LabError as error:
            return {"linkProblem": str(error)}


def _new_game() -> tuple[Game, Sequence[Seat]]:
    return Game(), seating.seats_for(seating.usual_players(2), None, 2)
