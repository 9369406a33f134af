"""The link to a sliding game's deal."""

from collections.abc import Sequence
from dataclasses import replace

from ...core.record import record_of
from ...sliding import Game, Rules
from ...sliding.bots.levels import LEVELS
from ..table import links, seating
from ..table.links import number
from ..table.seating import Seat

_ONCE = ("seed", "size", "first")
_BY_SEAT = ("player", "color", "cards", "name")


def to_share_url(game: Game, seats: Sequence[Seat]) -> str:
    """Return a link to the start of this game, under its current rules."""
    opening = record_of(game).opening
    deal = list[tuple[str, object]](
        zip(_ONCE, (game.seed, opening.board.size, opening.to_play), strict=True)
    )
    for seat, color, cards in zip(seats, opening.colors, opening.cards_left, strict=True):
        deal += zip(_BY_SEAT, (seat.kind, color, cards, seat.name or ""), strict=True)
    start = replace(opening, rules=game.rules)
    return links.written(game.rules, deal, lambda url: from_share_url(url)[0].state == start)


def from_share_url(url: str) -> tuple[Game, Sequence[Seat]]:
    values, rules = links.read(url, Rules, [*_ONCE, *_BY_SEAT])
    players = seating.as_players(values["player"], LEVELS)
    game = Game(
        len(players),
        size=number(values["size"][0]),
        cards=[number(count) for count in values["cards"]],
        colors=values["color"],
        first=number(values["first"][0]),
        seed=number(values["seed"][0]),
        rules=rules,
    )
    return game, seating.seats_for(players, values["name"], len(players))
