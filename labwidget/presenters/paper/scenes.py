"""Builds the public parts of the paper game's scene.

Each part is built from a spectator's view, so it reveals nothing about the map beyond the
announcements.
"""

from collections.abc import Sequence

from ...core.wording import YOU, join_words, plural
from ...paper import Announcement, View
from ...paper.actions import EVERY_ACTION, WEAPONS
from ...paper.announcements import STALEMATES
from ...paper.rules import treasures_needed
from ...paper.state import living_seats, why_illegal
from ..table.protocol import StatusLine
from ..table.seating import Seat, seat_info
from .protocol import Frame, LogLine, Sign

# Earlier lines are sent on request, so that a scene's size has a bound.
LOG_LINES = 40


def frame(view: View, seats: Sequence[Seat], names: Sequence[str]) -> Frame:
    """Return the players and the log."""
    return {
        "players": [
            {
                **seat_info(seat, name),
                "health": player.health,
                "bullets": player.bullets,
                "grenades": player.grenades,
                "knives": player.knives,
                "treasures": player.treasures,
            }
            for seat, name, player in zip(seats, names, view.players, strict=True)
        ],
        "toPlay": view.to_play,
        "over": view.over,
        "winner": view.winner,
        "turn": view.turn_number,
        "logged": len(view.log),
        "log": lines(view.log[-LOG_LINES:], names),
    }


def lines(log: Sequence[Announcement], names: Sequence[str]) -> list[LogLine]:
    return [{"seat": said.seat, "kind": said.kind, "text": said.sentence(names)} for said in log]


def is_armed(view: View) -> bool:
    kits = (view.rules, *view.players)
    return any(getattr(kit, supply) for kit in kits for supply in WEAPONS.values())


def facts(view: View) -> list[tuple[Sign, str]]:
    """Return the public facts about the map, each with its sign."""

    def lengths(noun: str, of: Sequence[int]) -> str:
        return f"{noun}{'s' * (len(of) > 1)} of {join_words(of, 'and')}" if of else ""

    counts: dict[Sign, int] = {
        "arsenal": view.arsenals,
        "hospital": view.hospitals,
        "treasure": view.treasures,
        "fake": view.fake_treasures,
        "exit": view.exits,
    }
    told: list[tuple[Sign, str]] = [
        ("frame", f"{view.size}×{view.size}"),
        ("river", lengths("river", view.rivers)),
        ("wormhole", lengths("chain", view.wormholes)),
        *((sign, plural(count, sign)) for sign, count in counts.items() if count),
    ]
    return [(sign, words) for sign, words in told if words]


def status(
    view: View, seats: Sequence[Seat], names: Sequence[str], stall_reason: str | None
) -> StatusLine:
    """Say whose turn it is, and what to do next."""
    if view.over:
        return _outcome(view, names)
    name, player = names[view.to_play], view.players[view.to_play]
    if stall_reason or not seats[view.to_play].human:
        watching = any(seat.human for seat in seats) and not people_alive(view, seats)
        hint = stall_reason or (
            "Watch, or give up to see the map." if watching else "Listen closely…"
        )
    elif view.stepped:
        going_on = "end your turn" if passes(view, seats) else "take your next step"
        armed = not all(why_illegal(view, action) for action in EVERY_ACTION)
        hint = f"Use a weapon, or {going_on}." if armed else f"Now {going_on}."
    elif player.health == "wounded":
        hint = "You are wounded. Find a hospital."
    elif player.treasures >= treasures_needed(view.rules, view.treasures):
        doubt = view.fakes_found < view.fake_treasures
        hint = f"{'Is your treasure real?' if doubt else 'You have the treasure.'} Find an exit!"
    else:
        hint = "Press an arrow. Find the treasure!"
    return {"title": "Your turn" if name is YOU else f"{name}’s turn", "hint": hint}


def people_alive(view: View, seats: Sequence[Seat]) -> list[int]:
    return [seat for seat in living_seats(view) if seats[seat].human]


def passes(view: View, seats: Sequence[Seat]) -> bool:
    """Does another person play before this one does again?"""
    return len(people_alive(view, seats)) > 1


def _outcome(view: View, names: Sequence[str]) -> StatusLine:
    if view.winner is None:
        title = (
            "Given up" if view.given_up else "A draw" if living_seats(view) else "Nobody is left"
        )
        why = [STALEMATES[said.kind] for said in view.log[-2:] if said.kind in STALEMATES]
        return {"title": title, "hint": why[0] if why else "Here is what really happened."}
    name = names[view.winner]
    if any(said.kind in ("exit", "treasure fake") for said in view.log[-2:]):
        how = "Out with the treasure"
    else:
        how = (
            "The last one alive" if len(living_seats(view)) < 2 <= len(names) else "The goal is met"
        )
    return {
        "title": "You win!" if name is YOU else f"{name} wins!",
        "hint": f"{how}, in {plural(view.round_number + 1, 'round' if names[1:] else 'turn')}.",
    }
