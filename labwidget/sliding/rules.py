"""The variants of the sliding game, and the hooks for a variant of one's own."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from ..core.arguments import as_bool, as_choice, as_int
from ..core.audience import advice
from ..core.cells import Cell
from ..core.effects import Returned
from ..core.errors import LabError
from ..core.rules import BaseRules, option, own_options
from ..core.wording import join_words, mid_sentence
from .actions import Event, Push

if TYPE_CHECKING:
    from .state import State, View

MOST_PLAYERS = 4
PutBack = Literal["never", "finisher", "finisher-unless-wrapped"]
PUT_BACK: tuple[PutBack, ...] = get_args(PutBack)
BY_SEAT = ("open_hand", "return_home")
_SWITCHES = ("public_cards", "rotate_spare", "capture", "teams")


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(BaseRules):
    """The variant in force. To invent a variant, subclass this and add options of your own.

    - `open_hand`: see all your own cards, and take them in any order.
    - `return_home`: go home after the last card. If False, the last card wins.
    - `put_back`: who may undo the last push. With "never", nobody may. With "finisher", a player
      with no cards left may. With "finisher-unless-wrapped", that player may unless their pawn was
      just pushed off the board.
    - `public_cards`: everyone sees everyone's current targets.
    - `rotate_spare`: the spare may be rotated. If False, it goes in the way it fell out.
    - `capture`: ending your walk on a rival sends them home, unless they are at home.
    - `teams`: four players. Partners sit opposite, see each other's targets, and win together.

    `open_hand` and `return_home` also take the set of seats that they apply to.

    >>> Rules(open_hand={0}).replace(return_home=False)
    Rules(open_hand={0}, return_home=False)
    """

    open_hand: bool | Collection[int] = option(
        False, "Open hand", "See all your cards, and take them in any order.", by_seat=True
    )
    return_home: bool | Collection[int] = option(
        True, "Return home", "If off, finding your last treasure wins.", by_seat=True
    )
    put_back: PutBack = option(
        "never",
        "Pushing back",
        "Who may push the spare back in where it fell out.",
        label="Who may push back",
        choices={
            "never": "Nobody",
            "finisher": "A player with no cards left",
            "finisher-unless-wrapped": "A player with no cards left, unless their pawn was just "
            "pushed off the board",
        },
    )
    public_cards: bool = option(
        False, "Public cards", "No secrets, and no peeking.", label="Show all targets"
    )
    rotate_spare: bool = option(
        True, "Turning", "If off, the spare goes in the way it fell out.", label="Turn the spare"
    )
    capture: bool = option(
        False, "Capture", "End your walk on a rival to send them home.", label="Pawns capture"
    )
    teams: bool = option(
        False,
        "Teams",
        "For four. Opposite corners share their targets, and win together.",
        label="Play in pairs",
    )

    _GAME = "sliding"
    _HOOKS = ("allows_push", "allows_move", "has_won", "after_turn", "starting_signs")

    def __post_init__(self) -> None:
        super().__post_init__()
        checked = {
            **{name: _as_seats(getattr(self, name), name) for name in BY_SEAT},
            "put_back": as_choice(self.put_back, "put_back", PUT_BACK),
            **{name: as_bool(getattr(self, name), name) for name in _SWITCHES},
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def allows_push(self, view: View, push: Push) -> bool:
        """Override to forbid pushes. `view` is the mover's, before the push.

        Inside a hook, the view's methods, such as `after` and `reachable`, do not call the hooks.
        """
        return True

    def allows_move(self, view: View, path: tuple[Cell, ...]) -> bool:
        """Override to forbid moves. `path` is a shortest walk, including both its ends.

        `view` is the mover's, after the push. Staying is always allowed, so the hook is not called
        for it.
        """
        return True

    def has_won(self, state: State, seat: int) -> bool:
        """Override to change the goal. Called with the state just after each of `seat`'s turns."""
        if state.cards[seat]:
            return False
        return state.pawns[seat] == state.homes[seat] or not applies(self.return_home, seat)

    def after_turn(self, state: State, seat: int, events: tuple[Event, ...]) -> Returned:
        """Override to make things happen: return or yield effects, such as `MovePawn`.

        Called after each turn that does not win. `seat` has just played, and `events` tell how
        their move went.
        """
        return None

    def starting_signs(self, state: State) -> Mapping[Cell, str]:
        """Override to mark cells, as in {(3, 3): "X"}. The hooks find them in `state.signs`."""
        return {}

    def _check_seats(self, players: int) -> None:
        if self.teams and players != MOST_PLAYERS:
            raise LabError(f"Teams needs {MOST_PLAYERS} players, and this game has {players}.")
        for name in BY_SEAT:
            seats = getattr(self, name)
            if not isinstance(seats, bool) and max(seats, default=0) >= players:
                raise LabError(
                    f"{name} names seat {max(seats)}, which this game does not have. "
                    f"Seats count from 0: use {join_words(range(players))}."
                )

    def _summary(self, names: Sequence[str] | None) -> str:
        """Say how these rules differ from the standard ones."""

        def whom(seats: bool | Collection[int]) -> str:
            if isinstance(seats, bool):
                return ""
            who = [names[seat] if names else f"seat {seat}" for seat in sorted(seats)]
            return " for " + join_words(map(mid_sentence, who), "and")

        own = [f"{k} {v!r}" for k, v in own_options(self).items()]
        parts = [
            type(self) is not Rules
            and type(self).__name__ + (f" ({', '.join(own)})" if own else ""),
            self.open_hand and f"open hand{whom(self.open_hand)}",
            not self.return_home and "last card wins",
            self.return_home not in (True, False) and f"return home only{whom(self.return_home)}",
            self.put_back != "never" and "finishers may push back",
            self.put_back == "finisher-unless-wrapped" and "but not when wrapped",
            self.public_cards and "public cards",
            not self.rotate_spare and "no turning the spare",
            self.capture and "capture",
            self.teams and "teams",
        ]
        return ", ".join(part for part in parts if isinstance(part, str)) or "standard"


def applies(option: bool | Collection[int], seat: int) -> bool:
    """Does an option that may differ by seat hold for this one?"""
    return option if isinstance(option, bool) else seat in option


def _as_seats(value: object, name: str) -> bool | frozenset[int]:
    if isinstance(value, tuple | frozenset):
        seats = frozenset(as_int(s, f"A seat in {name}", 0, MOST_PLAYERS - 1) for s in value)
        return seats or False
    return as_bool(value, name, "True, False or a set of seats such as {0}")


def restricts_play(rules: Rules) -> bool:
    """Do these rules override `allows_push` or `allows_move`? If not, neither is called."""
    kind = type(rules)
    return kind is not Rules and (
        kind.allows_push is not Rules.allows_push or kind.allows_move is not Rules.allows_move
    )


def has_effects(rules: Rules) -> bool:
    """Do these rules override `after_turn`? Then nobody can tell what follows a turn."""
    return type(rules).after_turn is not Rules.after_turn


def refuse_effects(rules: Rules, turns: float) -> None:
    """Raise unless a plan of this many turns can be trusted. Effects come after the first."""
    if turns > 1 and has_effects(rules):
        raise LabError(
            f"{type(rules).__name__} has effects, which the solver cannot foresee. "
            + advice(
                coder="It can plan one turn, with max_turns=1. To look further, use state.after.",
                visitor="It can plan only one turn.",
            )
        )
