"""The paper game's widgets: the game itself, the master's view of it, and the map editor."""

from collections.abc import Callable, Sequence
from typing import Any

from .. import catalog
from ..core.arguments import as_bool, known_keywords
from ..core.cells import Cell
from ..core.errors import LabError
from ..paper import Game, Map, Rules, View
from ..paper.maps.draft import DraftMap
from ..paper.maps.map import as_size
from ..paper.state import headline
from ..presenters.paper.editor import EditorPresenter, as_map
from ..presenters.paper.master_view import MasterPresenter
from ..presenters.paper.notes import as_helps, helps
from ..presenters.paper.presenter import PaperPresenter
from ..presenters.paper.setup import as_master, seated_game
from .game import GameWidget
from .shell import SceneWidget


class MasterView(SceneWidget):
    """The true map of a running game. The map is only sent once the cover is lifted."""

    _BUNDLE = catalog.MASTER_VIEW

    def __repr__(self) -> str:
        return "<PaperLabyrinth: the master's view>"


class PaperLabyrinth(GameWidget):
    """A game of Paper Labyrinth to play in a notebook: by default, you against a bot.

    `players` lists who plays each seat: "human", "easy", "normal", "hard", or a function that takes
    a view and returns a turn. `game` is a Game to show, or a Map to play on. Without it, a map is
    generated from `size` and `seed`. `master` names the person who drew the map. `table_mode` hides
    the notepads, and `help` sets how much the computer draws on them.

    >>> lab = PaperLabyrinth(players=["human", "easy"], seed=1)
    >>> lab.step()
    >>> lab.to_play
    1
    """

    _BUNDLE = catalog.PAPER.bundle
    _presenter: PaperPresenter
    _master_view: MasterView | None = None

    @known_keywords
    def __init__(
        self,
        game: Game | Map | None = None,
        *,
        players: Sequence[str | Callable[[View], Any]] | int | None = None,
        names: Sequence[str | None] | None = None,
        size: int | None = None,
        starts: Sequence[Cell | None] | None = None,
        seed: int | None = None,
        rules: Rules | None = None,
        master: str | None = None,
        table_mode: bool | None = None,
        help: str | Sequence[str] | None = None,
        theme: str = "auto",
        layout: Any = None,
    ) -> None:
        settings: dict[str, object] = {}
        if master is not None:
            settings["master"] = as_master(master)
        if table_mode is not None:
            settings["table_mode"] = as_bool(table_mode, "table_mode")
        deal = {"size": size, "starts": starts, "seed": seed, "rules": rules}
        game, seats = seated_game(game, players, names, deal)
        if help is not None:
            settings["help"] = as_helps(help, len(seats))
        game.table.update(settings)
        super().__init__(PaperPresenter(game, seats), theme=theme, layout=layout)

    @property
    def master(self) -> str | None:
        """The name of the person who is master, or None for the computer. Assign to change it."""
        return self._presenter.master

    @master.setter
    def master(self, name: str | None) -> None:
        self._presenter.arrange(master=as_master(name))

    @property
    def table_mode(self) -> bool:
        """Whether to show only the controls and the log, for people who draw on real paper."""
        return self._presenter.table_mode

    @table_mode.setter
    def table_mode(self, on: bool) -> None:
        self._presenter.arrange(table_mode=as_bool(on, "table_mode"))

    @property
    def help(self) -> tuple[str, ...]:
        """How much the computer draws on each seat's notepad: "none", "track" or "deduce".

        Assign one value for all seats, or a list with one for each seat.
        """
        return tuple(helps(self.game))

    @help.setter
    def help(self, given: str | Sequence[str]) -> None:
        self._presenter.notepads.set_helps(given)

    def master_view(self) -> MasterView:
        """Return a second widget that shows the current game's map and the players' true paths."""
        if self._master_view is None or self._master_view.comm is None:
            self._master_view = MasterView(MasterPresenter(self._presenter), theme=self.theme)
        return self._master_view

    def close(self) -> None:
        """Remove this widget and the master's view from the page, and free their memory."""
        if self._master_view:
            self._master_view.close()
        super().close()

    def _refresh(self) -> None:
        super()._refresh()
        if self._master_view:
            self._master_view._refresh()

    def __repr__(self) -> str:
        size = self._presenter.size
        return f"<PaperLabyrinth {size}×{size}, {headline(self.game.state)}>"


class MapEditor(SceneWidget):
    """An editor for Paper Labyrinth maps. It starts from the map `plan`, or an empty `size` grid.

    >>> game_map = Map.generate(seed=1)
    >>> MapEditor(game_map).map == game_map
    True
    """

    _BUNDLE = catalog.MAP_EDITOR
    _presenter: EditorPresenter

    @known_keywords
    def __init__(
        self,
        plan: Map | None = None,
        *,
        size: int | None = None,
        theme: str = "auto",
        layout: Any = None,
    ) -> None:
        if plan is not None and size is not None:
            raise LabError("size can only be given without a map, which has its own.")
        first = DraftMap(as_size(6 if size is None else size)) if plan is None else as_map(plan)
        super().__init__(EditorPresenter(first), theme=theme, layout=layout)

    @property
    def map(self) -> Map:
        """The map as drawn so far. An unfinished map raises an error that says what is missing."""
        return self._presenter.editor.map

    @map.setter
    def map(self, game_map: Map) -> None:
        self._presenter.show(game_map)

    def __repr__(self) -> str:
        size = self._presenter.editor.draft.size
        return f"<MapEditor {size}×{size}>"
