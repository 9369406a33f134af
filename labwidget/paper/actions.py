"""The actions that a player can call out, and a parser for the ways people say them."""

import re
from typing import Literal, cast

from ..core import limits
from ..core.arguments import as_tuple, is_list
from ..core.cells import STEPS, Direction
from ..core.errors import IllegalMove
from ..core.wording import short_repr

Verb = Literal["step", "skip", "shoot", "knife", "grenade"]

# Each weapon's verb, and the supply that it uses up.
WEAPONS: dict[Verb, str] = {"shoot": "bullets", "knife": "knives", "grenade": "grenades"}

CAN_SAY = (
    "Say up, down, left, right or skip; shoot or grenade, with a direction; or knife. "
    'Put commas between actions, as in "shoot up, left".'
)

_FILLER = {"a", "the", "my", "i", "to", "go", "move", "step", "walk", "use", "throw", "turn"}
_SAME_AS = {
    "north": "up", "east": "right", "south": "down", "west": "left",
    "wait": "skip", "pass": "skip", "stay": "skip",
    "fire": "shoot", "stab": "knife", "bomb": "grenade",
}  # fmt: skip


class Action(str):
    """One action that a player calls. It is a `str`, equal to the action's standard wording.

    >>> action = Action("Throw grenade LEFT")
    >>> action, action.verb, action.direction
    ('grenade left', 'grenade', 'left')
    """

    __slots__ = ()

    def __new__(cls, text: str) -> "Action":
        if isinstance(text, str) and len(text) <= limits.COMMAND_LENGTH:
            words = re.sub(r"[.!]+\s*$", "", text.lower()).split()
            plain = " ".join(_SAME_AS.get(word, word) for word in words if word not in _FILLER)
            # "Turn" is filler in "skip my turn", but "turn left" must not be read as a step.
            if plain in _ACTIONS and ("turn" not in words or plain == "skip"):
                return _ACTIONS[plain]
            if plain in ("shoot", "grenade"):
                raise IllegalMove(f'Which way? Say "{plain} up", for example. {CAN_SAY}')
        raise IllegalMove(f"The master does not understand {short_repr(text)}. {CAN_SAY}")

    @property
    def verb(self) -> Verb:
        """One of "step", "skip", "shoot", "knife" or "grenade"."""
        return "step" if self in STEPS else cast("Verb", self.partition(" ")[0])

    @property
    def direction(self) -> Direction | None:
        word = self.rpartition(" ")[2]
        return word if word in STEPS else None


_WORDINGS = [
    *STEPS,
    "skip",
    *(f"{v} {way}" for v in ("shoot", "grenade") for way in STEPS),
    "knife",
]
_ACTIONS = {text: str.__new__(Action, text) for text in _WORDINGS}

EVERY_ACTION = tuple(_ACTIONS.values())
SKIP = _ACTIONS["skip"]


def as_actions(turn: object) -> tuple[Action, ...]:
    """Parse the actions in a string, or in a list of strings."""
    if not isinstance(turn, str) and not is_list(turn):
        raise IllegalMove(
            f"A turn is some text or a list of actions, not {short_repr(turn)}. "
            f"To end the turn, give (). {CAN_SAY}"
        )
    actions: list[Action] = []
    for text in [turn] if isinstance(turn, str) else as_tuple(turn, "A turn"):
        if not isinstance(text, str) or len(text) > limits.COMMAND_LENGTH:
            raise IllegalMove(f"The master does not understand {short_repr(text)}. {CAN_SAY}")
        parts = re.split(r"(?i)[,;.\n]|\b(?:and|then)\b", text)
        actions += [Action(part.strip()) for part in parts if part.strip()]
    return tuple(actions)
