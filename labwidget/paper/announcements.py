"""The game master's announcements. Every player hears all of them, and learns nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..core.rules import describe_rules
from ..core.wording import join_words, mid_sentence
from .actions import Action
from .maps.terrain import Ground, Obstacle
from .rules import Rules

WeaponResult = Literal["miss", "wounded", "killed", "wall destroyed", "no effect"]
Consequence = Literal[
    "treasure seen", "treasure taken", "treasure dropped", "treasure fake", "healed", "rearmed",
    "won",
]  # fmt: skip
OfEffect = Literal[
    "sent", "again", "misses", "announced", "weapons given", "weapons taken", "wall built",
    "wall removed", "nobody left",
]  # fmt: skip
Stalemate = Literal["treasure split", "no way out"]
Ending = Literal[Stalemate, "drawn", "given up"]
AnnouncementKind = Literal[
    "start", Ground, Obstacle, WeaponResult, Consequence, OfEffect, "unable", "rules", Ending
]

# Why nobody can win. Like every announcement, these name no cell.
STALEMATES: dict[AnnouncementKind, str] = {
    "treasure split": "Nobody can win: the treasures are split, and no player can get them all.",
    "no way out": "Nobody can win: there is no way left to carry the treasure out.",
}

_PLACES = {
    "empty": "an empty cell",
    "river": "a river",
    "river end": "the end of a river",
    "wormhole": "a wormhole",
    "arsenal": "an arsenal",
    "hospital": "a hospital",
}
_RESULTS = {
    "wall": "a wall",
    "monolith": "the monolith",
    "exit": "an exit",
    "miss": "a miss",
    "wall destroyed": "a wall fell",
    "no effect": "no effect",
}
_NEWS = {
    "treasure seen": "saw {treasure}, but could not take it.",
    "treasure taken": "took {treasure}!",
    "treasure dropped": "dropped {treasure}.",
    "treasure fake": "had {fake}! No fake leaves the labyrinth.",
    "healed": "got healed.",
    "rearmed": "got new weapons.",
    "won": "won!",
}
# What a variant's effects do to a player, and to the game.
_SUFFERED = {
    "again": "may play again.",
    "misses": "must miss a turn.",
    "wounded": "got wounded.",
    "killed": "got killed.",
    "weapons given": "got {weapons}.",
    "weapons taken": "lost {weapons}.",
    "announced": "{text}",
}
_HAPPENED = {
    "wall built": "Somewhere, a wall rose.",
    "wall removed": "Somewhere, a wall fell.",
    "nobody left": "Nobody is left alive.",
    "announced": "{text}",
}


@dataclass(frozen=True)
class Announcement:
    """One thing that the master says. `str()` gives it as a sentence.

    `seat` is the player that it is about, and `action` is the call that led to it. After a step or
    a skip, `kind` is the kind of cell where the marker ends, or "wall", "monolith" or "exit".

    A variant's effect has `effect` true and no `action`. Its kind is "sent", "wounded", "killed",
    "healed", "weapons given", "weapons taken", "again", "misses", "wall built", "wall removed" or
    "announced".
    """

    seat: int | None
    action: Action | None
    kind: AnnouncementKind
    carried: bool = False  # by a river, through a wormhole, or by an effect
    victims: tuple[int, ...] = ()
    ground: Ground | None = None  # for "start" and "sent": the kind of cell
    wormhole: tuple[int, int] | None = None  # if numbered: its chain and its place, both from 1
    count: int = 0  # of treasures or weapons
    rules: Rules | None = None  # for "start" and "rules": the rules from now on
    text: str = ""  # what a variant announced, or which weapons it gave or took
    effect: bool = False

    def sentence(self, names: Sequence[str] | None = None) -> str:
        """Put the announcement into words. `names` has a name for each seat."""

        def name(seat: int) -> str:
            return names[seat] if names else f"Seat {seat}"

        if self.kind in STALEMATES:
            return STALEMATES[self.kind]
        if self.seat is None and self.effect:
            return _HAPPENED[self.kind].format(text=self.text)
        if self.seat is None:
            rules = self.rules
            return (
                f"The rules are now: {describe_rules(rules)}."
                if rules
                else f"The game is {self.kind}."
            )
        who, number = name(self.seat), ""
        if self.wormhole:
            number = f", number {self.wormhole[1]} of chain {self.wormhole[0]}"
        if self.ground:
            came = "got sent to" if self.effect else "started at"
            return f"{who} {came} {_PLACES[self.ground]}{number}."
        if self.effect and self.kind in _SUFFERED:
            one = {"knives": "knife"}.get(self.text, self.text[:-1])
            weapons = f"a {one}" if self.count == 1 else f"{self.count} {self.text}"
            return f"{who} {_SUFFERED[self.kind].format(weapons=weapons, text=self.text)}"
        if self.kind in _NEWS:
            treasure = "a treasure" if self.count == 1 else f"{self.count} treasures"
            fake = treasure.replace(" ", " fake ")
            return f"{who} {_NEWS[self.kind].format(treasure=treasure, fake=fake)}"
        if self.kind == "unable":
            return f'{who} called "{self.action}", but could not do it.'
        if self.victims:
            victims = [mid_sentence(name(seat)) for seat in self.victims]
            result = f"{self.kind} {join_words(victims, 'and')}"
        elif self.carried:
            result = {
                "wormhole": f"through a wormhole{number}",
                "river": "carried along a river",
                "river end": "carried to the end of a river",
            }[self.kind]
        else:
            result = _RESULTS.get(self.kind) or _PLACES[self.kind] + number
        return f"{who} {self._deed()}: {result}."

    def _deed(self) -> str:
        assert self.action is not None
        deed = {
            "step": "stepped",
            "skip": "skipped",
            "shoot": "shot",
            "knife": "used the knife",
            "grenade": "threw a grenade",
        }[self.action.verb]
        return f"{deed} {self.action.direction or ''}".rstrip()

    def __str__(self) -> str:
        return self.sentence()


def is_consequence(said: Announcement) -> bool:
    """Does this announcement follow from the one before it, as healing follows a step?"""
    return said.effect or said.kind in _NEWS
