"""What the forms of every game share: who plays, the variants, and a typed seed."""

import re
from collections.abc import Sequence
from typing import Any

from ...core import limits
from ...core.bots import Levels
from ...core.errors import LabError
from ...core.game import BaseGame
from ...core.wording import short_repr
from . import options, seating
from .protocol import FormChoices
from .seating import HUMAN, Seat


def kind(seat: Seat, number: int) -> str:
    return f"custom-{number}" if callable(seat.player) else seat.kind


def choices(
    game: BaseGame[Any, Any, Any], seated: Sequence[Seat], levels: Levels[Any], *, last: bool
) -> FormChoices:
    """Offer a person, each built-in bot, and the user's own bots that are playing now."""
    ours = [(HUMAN, "Person"), *((level, f"{level.title()} bot") for level in levels)]
    titles = seating.told_apart(
        [s.title or "Your bot" if callable(s.player) else "" for s in seated]
    )
    own = [(kind(s, k), titles[k]) for k, s in enumerate(seated) if callable(s.player)]
    return {
        "kinds": ours + own,
        "nameLength": limits.NAME_LENGTH,
        "last": last,
        **options.controls(game.rules),
    }


def seats(
    chosen: Sequence[str],
    names: Sequence[str],
    seated: Sequence[Seat],
    levels: Levels[Any],
) -> tuple[Seat, ...]:
    """Return the seats for the kinds and names that a form was filled in with."""
    own = {kind(seat, k): seat.player for k, seat in enumerate(seated)}
    players = [own.get(word, word) for word in chosen]
    names = [name.strip() for name in names]
    if same := seating.namesakes(names):
        name = short_repr(names[same[0]])
        raise LabError(f"More than one player is called {name}. Give each a different name.")
    return seating.seats_for(seating.as_players(players, levels), names, len(players))


def typed_seed(text: str) -> int | None:
    if not re.fullmatch(r"\s*\d{0,50}\s*", text):
        raise LabError(f"The seed is a whole number such as 7, or empty, not {short_repr(text)}.")
    return int(text) if text.strip() else None
