"""What both games' widgets have: the game, its players, and a way to share it."""

from collections.abc import Iterable
from typing import Any

import traitlets

from ..core.arguments import known_keywords
from ..core.cells import Cell
from ..hosting.address import LOOPBACK, Address
from ..presenters.table.presenter import Presenter
from .room import Room, room_for
from .shell import Mirrored, SceneWidget


class GameWidget(SceneWidget):
    """The base of both games' widgets. It exposes the game and its players."""

    _presenter: Presenter[Any]
    _room: Room | None = None
    _SENT = ("scene", "to_play", "winner")

    to_play = traitlets.Int(read_only=True, help="The seat whose turn it is").tag(sync=True)
    winner = traitlets.Int(None, allow_none=True, read_only=True, help="A seat").tag(sync=True)
    game = Mirrored(help="The game shown. Play on it from any cell, or assign another")
    rules = Mirrored(help="The current rules. Assign between turns to change them")
    selected = Mirrored(help="The last cell clicked, or None")

    @property
    def players(self) -> tuple[Any, ...]:
        """Who plays each seat. Assign to change that in mid-game."""
        return tuple(seat.player for seat in self._presenter.seats)

    @players.setter
    def players(self, players: Any) -> None:
        self._presenter.reseat(players, [seat.name for seat in self._presenter.seats])

    @property
    def names(self) -> tuple[str | None, ...]:
        """Each seat's name, or None where the widget picks one. Assign to change them."""
        return tuple(seat.name for seat in self._presenter.seats)

    @names.setter
    def names(self, names: Any) -> None:
        self._presenter.reseat(self.players, names)

    def step(self) -> None:
        """Play one turn now. If the seat to play is a person's, a built-in bot plays for them."""
        self._presenter.step()

    def highlight(self, cells_or_path: Iterable[Any] | Cell | str | None) -> None:
        """Mark cells, draw a path, or show a plan of the sliding game. None clears the marks."""
        self._presenter.highlight(cells_or_path)

    @known_keywords
    def share(self, *, host: str = LOOPBACK, port: int = 0, url: str | None = None) -> Room:
        """Let people play this game on their own devices. It shows a link and a QR code for each.

        `host="lan"` opens it to your network. `url` is the public address, if a proxy stands in
        front. Calling it again shows the same links, unless the address has changed. The room that
        is returned has `links`, `watch_link`, `master_link`, `new_link(seat)` and `close()`.
        """
        self._room = room_for(self._presenter, Address(host, url), port, self.theme)
        return self._room

    def close(self) -> None:
        """Stop sharing the game, remove the widget from the page, and free its memory."""
        if self._room:
            self._room.close()
        super().close()

    def _mirrored(self) -> dict[str, Any]:
        game = self._presenter.game
        state = game.state
        return {
            **super()._mirrored(),
            "selected": self._presenter.selected,
            "game": game,
            "rules": state.rules,
            "winner": state.winner,
            "to_play": state.to_play,
        }

    def _set_game(self, game: Any) -> None:
        if game is not self._presenter.game:
            self._presenter.show(game)

    def _set_rules(self, rules: Any) -> None:
        self._presenter.game.rules = rules

    def _set_selected(self, cell: object) -> None:
        self._presenter.select(cell)
