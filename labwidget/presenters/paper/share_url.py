"""The link to a paper game's map. The players start where the seed puts them."""

from collections.abc import Sequence
from typing import Any

from ...paper import Game, Map, Rules
from ...paper.bots.levels import LEVELS
from ..table import links, seating
from ..table.links import number
from ..table.seating import Seat

_COUNTS = ("size", "arsenals", "hospitals", "exits", "treasures", "fake_treasures")
_LENGTHS = ("rivers", "wormholes")


def to_share_url(game: Game, seats: Sequence[Seat]) -> str:
    """Return a link to a new game on this map, under the current rules."""
    view, game_map = game.view(None), game.state.map
    deal: list[tuple[str, object]] = [("seed", game.seed), ("walls", len(game_map.walls))]
    deal += [(key, getattr(view, key)) for key in _COUNTS]
    deal += [("rivers", "-".join(map(str, view.rivers)))]
    deal += [("wormholes", "-".join(str(len(chain)) for chain in game_map.wormholes))]
    for seat in seats:
        deal += [("player", seat.kind), ("name", seat.name or "")]

    def opens_the_same(url: str) -> bool:
        opened = from_share_url(url)[0]
        return (opened.state.map, opened.rules) == (game_map, game.rules)

    return links.written(game.rules, deal, opens_the_same)


def from_share_url(url: str) -> tuple[Game, Sequence[Seat]]:
    values, rules = links.read(url, Rules, ["seed", "walls", *_COUNTS, *_LENGTHS, "player", "name"])
    spec: dict[str, Any] = {key: number(values[key][0]) for key in ("seed", *_COUNTS)}
    spec |= {key: [number(n) for n in values[key][0].split("-") if n] for key in _LENGTHS}
    inner_sides = max(1, 2 * spec["size"] * (spec["size"] - 1))
    game_map = Map.generate(**spec, walls=number(values["walls"][0]) / inner_sides)
    players = seating.as_players(values["player"], LEVELS)
    game = Game(game_map, players=len(players), seed=spec["seed"], rules=rules)
    return game, seating.seats_for(players, values["name"], len(players))
