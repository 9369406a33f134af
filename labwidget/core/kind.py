"""What the shared code must know about a kind of game: its name, rules and saved form."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from .effects import Effect, Effects
from .record import GameStep, Record, S
from .rules import R, game_name

G = TypeVar("G")


class GameKind(ABC, Generic[G, S, R]):
    """Describes the games of one class `G`, whose states are `S` and whose rules are `R`."""

    rules: type[R]
    effects: tuple[type[Effect], ...]
    # Goes up when a rule is corrected, so that older saved games can replay as they were played.
    edition: int

    @property
    def name(self) -> str:
        """The word for this kind in saved files and in messages, such as "sliding"."""
        return game_name(self.rules)

    @abstractmethod
    def swap_rules(self, state: S, rules: R) -> tuple[S, tuple[Any, ...], Effects]:
        """Return the state under other rules, the events that announce them, and their effects."""

    @abstractmethod
    def opening_to_json(self, state: S) -> dict[str, Any]: ...

    @abstractmethod
    def game_from_json(self, opening: dict[str, Any], rules: R) -> G:
        """Start a game from what `opening_to_json` wrote. Raises LabError for anything else."""

    @abstractmethod
    def turn_to_json(self, step: GameStep[S]) -> object: ...

    @abstractmethod
    def replay(self, game: G, turn: object) -> None:
        """Play a turn, or half of one, from what `turn_to_json` wrote."""


class AnyKindOfGame(Protocol):
    """A game of any kind, as seen by the modules that `game.py` itself imports."""

    _kind: ClassVar[GameKind[Any, Any, Any]]
    _record: Record[Any, Any]


def kind_of(game: AnyKindOfGame | type[AnyKindOfGame]) -> GameKind[Any, Any, Any]:
    """Return the kind of a game, or of a class of games."""
    return game._kind
