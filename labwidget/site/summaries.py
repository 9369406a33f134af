"""Describes a game or a set-up for the front page's list, from what a spectator may see."""

from typing import Any

from .. import sliding
from ..core.record import record_of
from ..core.wording import join_words, plural
from ..pictures.paper import hidden_svg
from ..pictures.sliding import position_svg
from ..presenters.paper.protocol import BegunMap
from ..presenters.sliding import puzzles
from ..presenters.table.presenter import Presenter
from .protocol import Summary


def of_game(game: Any, presenter: Presenter[Any]) -> Summary:
    """Describe the presenter's game, or a copy of it."""
    size, names = presenter.size, presenter.seated.names
    last = record_of(game).steps[-1].state
    progress = f"Turn {game.state.turn_number + 1}"
    if last.over:
        winners = join_words((names[seat] for seat in last.winners), "and")
        progress = f"{winners} won" if winners else "Finished"
    detail = f"{progress} · {', '.join(names)}"
    if not isinstance(game, sliding.Game):
        title = f"Paper and pencil, {size}×{size}"
        return Summary(title=title, detail=detail, picture=hidden_svg(size, ""), day=None)

    title, day = f"Sliding tiles, {size}×{size}", puzzles.day_of(game)
    if par := puzzles.par_of(game):
        title = "Daily puzzle" if day else "Puzzle"
        progress = f"Solved in {plural(last.turn_number, 'turn')}" if last.over else progress
        detail = f"{progress} · par {par}"
    return Summary(title=title, detail=detail, picture=position_svg(game.view(None)), day=day)


def of_setup(begun: BegunMap | None, size: int) -> Summary:
    size = begun["size"] if begun else size
    detail = f"{begun['master']} is drawing it" if begun else "Nothing is drawn yet"
    title = f"Unfinished map, {size}×{size}"
    return Summary(title=title, detail=detail, picture=hidden_svg(size, ""), day=None)
