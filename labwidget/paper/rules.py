"""The variants of the paper game, and the hooks for a variant of one's own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from ..core.arguments import as_bool, as_choice, as_int
from ..core.cells import Cell
from ..core.effects import Returned
from ..core.rules import BaseRules, option
from ..core.wording import plural
from .actions import WEAPONS, Action
from .effects import LARGEST_KIT

if TYPE_CHECKING:
    from .announcements import Announcement
    from .state import State, View

MOST_PLAYERS = 6

Arsenal = Literal["restore", "extra"]
TreasuresToWin = Literal["any", "all"]

_KIT = "The kit", "Set all three to 0 for a peaceful game."


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(BaseRules):
    """The variant in force. To invent a variant, subclass this and add options of your own.

    - `bullets`, `grenades`, `knives`: each player's kit. With all at zero, the game is peaceful.
    - `arsenal`: with "restore", an arsenal refills the kit. With "extra", it adds a whole kit each
      time that a player arrives from another cell.
    - `hits_to_kill`: 2 or 1. With None, hits only wound.
    - `treasures_to_win`: with "any", one treasure is enough to leave. With "all", a player must
      carry every treasure.
    - `numbered_wormholes`: announce each wormhole's chain and its place in it.
    - `turn_limit`: the number of rounds after which the game is a draw.
    """

    bullets: int = option(3, *_KIT, label="Bullets", low=0, high=LARGEST_KIT)
    grenades: int = option(3, *_KIT, label="Grenades", low=0, high=LARGEST_KIT)
    knives: int = option(1, *_KIT, label="Knives", low=0, high=LARGEST_KIT)
    arsenal: Arsenal = option(
        "restore",
        "Arsenals",
        "What a player gets at an arsenal.",
        label="An arsenal",
        choices={"restore": "Refill the kit", "extra": "Add a whole kit"},
    )
    hits_to_kill: int | None = option(
        2,
        "Hits",
        "The wounded need a hospital.",
        choices={2: "The second hit kills", 1: "One hit kills", None: "Hits only wound"},
    )
    treasures_to_win: TreasuresToWin = option(
        "any",
        "To win",
        "If the map has several treasures.",
        choices={"any": "Leave with any treasure", "all": "Leave with them all"},
    )
    numbered_wormholes: bool = option(
        False, "Wormholes", "Numbers make them easier.", label="The master tells their numbers"
    )
    turn_limit: int | None = option(
        None, "A draw", "After this many rounds.", label="Rounds until a draw", low=1, empty="Never"
    )

    _GAME = "paper"
    _HOOKS = ("allows", "has_won", "after_step", "starting_signs")

    def __post_init__(self) -> None:
        super().__post_init__()
        hits, limit = self.hits_to_kill, self.turn_limit
        vars(self).update(
            {name: as_int(getattr(self, name), name, 0, LARGEST_KIT) for name in WEAPONS.values()},
            arsenal=as_choice(self.arsenal, "arsenal", get_args(Arsenal)),
            hits_to_kill=None if hits is None else as_int(hits, "hits_to_kill, if not None,", 1, 2),
            treasures_to_win=as_choice(
                self.treasures_to_win, "treasures_to_win", get_args(TreasuresToWin)
            ),
            numbered_wormholes=as_bool(self.numbered_wormholes, "numbered_wormholes"),
            turn_limit=None
            if limit is None
            else as_int(limit, "turn_limit, if not None,", 1, 10**6),
        )

    def allows(self, view: View, action: Action) -> bool:
        """Override to forbid actions. `view` is the mover's. A skip is always allowed."""
        return True

    def has_won(self, state: State, seat: int) -> bool:
        """Override to change the goal. Called just after each of `seat`'s actions.

        `state.leaving` is True if that action was a step through an exit with enough treasure.
        """
        living = [k for k, player in enumerate(state.players) if player.health != "dead"]
        return state.leaving or (len(state.players) > 1 and living == [seat])

    def after_step(self, state: State, seat: int, events: tuple[Announcement, ...]) -> Returned:
        """Override to make things happen: return or yield effects, such as `Wound`.

        Called once a turn, after `seat`'s step or skip, unless it won. `events` are the master's
        announcements of that step.
        """
        return None

    def starting_signs(self, state: State) -> Mapping[Cell, str]:
        """Override to mark cells, as in {(3, 3): "X"}. The hooks find them in `state.signs`.

        They are a part of the hidden map.
        """
        return {}

    @property
    def _restricts(self) -> bool:
        """Do these rules override `allows`? If not, no view need be built to call it."""
        return type(self).allows is not Rules.allows

    def _summary(self, names: Sequence[str] | None) -> str:
        """Say how these rules differ from the standard ones."""
        if type(self) is not Rules:
            return repr(self)
        kit, usual = ([getattr(each, name) for name in WEAPONS.values()] for each in (self, Rules))
        knives = "1 knife" if self.knives == 1 else f"{self.knives} knives"
        arms = f"{plural(self.bullets, 'bullet')}, {plural(self.grenades, 'grenade')} and {knives}"
        differences = [
            kit != usual and (f"a kit of {arms}" if any(kit) else "no weapons"),
            self.arsenal == "extra" and "an arsenal adds a kit",
            {1: "one hit kills", 2: "", None: "hits only wound"}[self.hits_to_kill],
            self.treasures_to_win == "all" and "every treasure is needed",
            self.numbered_wormholes and "wormholes are numbered",
            self.turn_limit is not None and f"drawn after {plural(self.turn_limit, 'round')}",
        ]
        return "; ".join(words for words in differences if words) or "standard"


def has_effects(rules: Rules) -> bool:
    """Do these rules override `after_step`? Then nobody can tell what follows a step."""
    return type(rules).after_step is not Rules.after_step


def treasures_needed(rules: Rules, on_the_map: int) -> int:
    """Return how many treasures a player must carry to leave through an exit."""
    return on_the_map if rules.treasures_to_win == "all" else 1
