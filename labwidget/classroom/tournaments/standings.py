"""A tournament's results: a table with confidence intervals, and every game."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...core import files
from ...core.wording import plural
from .. import pages, spreadsheets
from .matches import Match

_Z = 1.959964  # for 95%


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval for a share of wins. It is reliable even near 0 and 1.

    >>> [round(end, 3) for end in wilson(8, 10)]
    [0.49, 0.943]
    """
    if not games:
        return 0.0, 1.0
    middle = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = ((middle + sign * spread) / (games + _Z**2) for sign in (-1, 1))
    return (low if wins else 0.0), (high if wins < games else 1.0)


@dataclass(frozen=True, repr=False)
class Standings:
    """A tournament's results. `matches` has the finished games, in order.

    If some games were not played, `stopped` says why.
    """

    names: tuple[str, ...]
    matches: tuple[Match, ...]
    games: int  # as many as were asked for
    stopped: str | None

    @property
    def wins(self) -> dict[str, int]:
        return {name: sum(name in match.winners for match in self.matches) for name in self.names}

    def to_records(self) -> list[dict[str, Any]]:
        """Return a dict for each bot, best first. `low` and `high` bound its `share` of wins."""
        return sorted(map(self._record, self.names), key=lambda row: -row["share"])

    def to_csv(self, path: files.FilePath | None = None) -> str:
        """Return the table as CSV text. If `path` is given, also write it there."""
        return spreadsheets.as_csv(self.to_records(), path)

    def _record(self, name: str) -> dict[str, Any]:
        own = [match for match in self.matches if name in match.players]
        won = [match.turns for match in own if name in match.winners]
        forfeits = [match for match in own if match.forfeit == name]
        draws = sum(match.winner is None and match.forfeit != name for match in own)
        low, high = wilson(len(won), len(own))
        return {
            "bot": name,
            "games": len(own),
            "wins": len(won),
            "draws": draws,
            "losses": len(own) - len(won) - draws,
            "forfeits": len(forfeits),
            "share": round(len(won) / max(1, len(own)), 4),
            "low": round(low, 4),
            "high": round(high, 4),
            "mean_turns": round(sum(match.turns for match in own) / max(1, len(own)), 1),
            "first_error": forfeits[0].error if forfeits else "",
        }

    def _headline(self) -> str:
        played = plural(len(self.matches), "game")
        return f"{played} of {self.games}. {self.stopped}" if self.stopped else played

    def _forfeits(self) -> Iterator[tuple[str, str]]:
        for name in self.names:
            if own := [k for k, match in enumerate(self.matches) if match.forfeit == name]:
                said = f"{name} forfeited {plural(len(own), 'game')}, first in matches[{own[0]}]:"
                yield said, (self.matches[own[0]].error or "")[:400]

    def _repr_html_(self) -> str:
        rows = [
            [
                f"<b>{pages.text(row['bot'])}</b>",
                _interval(row),
                *(str(row[key]) for key in ("wins", "draws", "losses", "mean_turns")),
            ]
            for row in self.to_records()
        ]
        head = ["Bot", "Share of wins", "Won", "Drawn", "Lost", "Turns per game"]
        return pages.boxed(
            pages.heading(self._headline()),
            f'<div style="overflow-x:auto;overflow-wrap:normal">{pages.table(head, rows)}</div>',
            pages.paragraph(
                "A bar is a 95% confidence interval: where the bot's true share probably lies. "
                "More games make it shorter."
            ),
            *(pages.paragraph(said) + pages.code(error) for said, error in self._forfeits()),
        )

    def __repr__(self) -> str:
        width = max(map(len, self.names))
        lines = (
            f"{row['bot']:<{width}}  {_percents(row)}  won {row['wins']}, drew {row['draws']}, "
            f"lost {row['losses']}"
            for row in self.to_records()
        )
        forfeits = (f"{said} {error!r}" for said, error in self._forfeits())
        return "\n".join([self._headline(), *lines, *forfeits])


def _percents(row: dict[str, Any]) -> str:
    """Format a share and its interval. The interval is rounded outwards, never to certainty."""
    low, high = math.floor(round(100 * row["low"], 2)), math.ceil(round(100 * row["high"], 2))
    return f"{row['share']:.0%} ({low}% to {high}%)" if row["games"] else "did not play"


def _interval(row: dict[str, Any]) -> str:
    """Draw the figures above a scale from 0 to 100%, with a bar for the interval and a tick.

    The tick marks the share of wins.
    """
    low, share, high = row["low"], row["share"], row["high"]
    bar = (
        f'<div style="height:10px;margin-left:{low:.1%};width:{high - low:.1%};border-radius:5px;'
        'background:#1d9a6c"></div>'
    )
    tick = f'<div style="height:16px;margin-top:-13px;width:{share:.1%};border-right:2px solid">'
    return (
        f'<div style="white-space:nowrap">{_percents(row)}</div>'
        '<div style="width:clamp(110px,22vw,240px);height:10px;margin:4px 0 6px;border-radius:5px;'
        f'background:#8884">{bar}{tick}</div></div>'
    )
