"""The effects that both games share, and how a variant's hook is asked for them.

A saved game holds each step's effects. So a replay does not ask the hook, which may use chance.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import FrozenInstanceError, astuple, dataclass
from itertools import islice
from typing import Any, TypeVar

from . import limits
from .arguments import as_int, as_name, as_tuple
from .cells import Cell, as_cell, as_pair
from .errors import LabError, LimitError
from .rules import own_options
from .values import replaced
from .wording import join_words, short_repr

S = TypeVar("S")


class VariantError(LabError):
    """A hook returned something that cannot be done. The message may name a secret cell."""


@dataclass(frozen=True)
class Effect:
    """Something that a variant makes happen."""

    def __post_init__(self) -> None:
        own = vars(self)
        if "cell" in own:
            own["cell"] = as_pair(own["cell"], f"The cell of {type(self).__name__}")
        own.update(self._checked())

    def _checked(self) -> dict[str, object]:
        """Check the fields that need no game, and return them in their standard form."""
        return {}

    def _check_against(self, size: int, seats: int) -> None:
        own = vars(self)
        if "cell" in own:
            as_cell(own["cell"], size)
        if "seat" in own and not (own["seat"] is None and isinstance(self, Announce)):
            own["seat"] = as_int(own["seat"], "seat", 0, seats - 1)


@dataclass(frozen=True)
class MovePawn(Effect):
    """Put a seat's pawn or marker on any cell. It picks up nothing there."""

    seat: int
    cell: Cell


@dataclass(frozen=True)
class PlayAgain(Effect):
    """Give the player who has just moved another turn."""


@dataclass(frozen=True)
class MissTurn(Effect):
    """Pass over a seat's next turn."""

    seat: int


@dataclass(frozen=True)
class Announce(Effect):
    """Tell everyone something. With a `seat`, the text follows that player's name."""

    text: str
    seat: int | None = None

    def _checked(self) -> dict[str, object]:
        return {"text": as_name(self.text, "An announcement", limits.ANNOUNCEMENT_LENGTH)}


@dataclass(frozen=True)
class PutSign(Effect):
    """Mark a cell with a letter or an emoji, in place of any other sign there."""

    cell: Cell
    sign: str

    def _checked(self) -> dict[str, object]:
        return {"sign": as_name(self.sign, "A sign", limits.SIGN_LENGTH)}


@dataclass(frozen=True)
class RemoveSign(Effect):
    """Take the sign off a cell."""

    cell: Cell


SHARED: tuple[type[Effect], ...] = (MovePawn, PlayAgain, MissTurn, Announce, PutSign, RemoveSign)

Effects = tuple[Effect, ...]
Returned = Effect | Iterable[Effect] | None  # by a hook


class Signs(Mapping[Cell, str]):
    """The sign on each marked cell. It is immutable.

    >>> Signs({(0, 1): "X"}).cells("X")
    ((0, 1),)
    """

    def __init__(self, signs: Mapping[Cell, str] | None = None) -> None:
        self._signs = dict(sorted((signs or {}).items()))

    def cells(self, sign: str) -> tuple[Cell, ...]:
        """Return the cells that have this sign, row by row."""
        return tuple(cell for cell, each in self._signs.items() if each == sign)

    def __getitem__(self, cell: Cell) -> str:
        return self._signs[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._signs)

    def __len__(self) -> int:
        return len(self._signs)

    def __hash__(self) -> int:
        return hash(tuple(self._signs.items()))

    def __repr__(self) -> str:
        return repr(self._signs)


NO_SIGNS = Signs()


def signed(signs: Signs, effects: Iterable[Effect]) -> Signs:
    """Return the signs after those effects that change them."""
    changed = dict(signs)
    for effect in effects:
        if isinstance(effect, PutSign):
            changed[effect.cell] = effect.sign
        elif isinstance(effect, RemoveSign):
            changed.pop(effect.cell, None)
    return Signs(changed)


_saved = ContextVar[Effects | None]("saved effects", default=None)


@contextmanager
def replaying(effects: Effects) -> Iterator[None]:
    """Answer for any hook with these effects."""
    token = _saved.set(effects)
    try:
        yield
    finally:
        _saved.reset(token)


def ask(
    hook: Callable[[], Returned], name: str, kinds: Collection[type[Effect]], size: int, seats: int
) -> Effects:
    """Call a hook, and check all its effects before any is applied. Errors give its `name`."""
    try:
        given: object = hook() if (saved := _saved.get()) is None else saved
        given = () if given is None else given
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        effects: tuple[Any, ...] = tuple(islice(listed, limits.EFFECTS + 1))
    except FrozenInstanceError as error:
        raise VariantError(
            f"{name} {error}. To change the game, yield an effect. To remember, use PutSign."
        ) from error
    if len(effects) > limits.EFFECTS:
        raise LimitError(f"{name} may return {limits.EFFECTS:,} effects at a time.")
    for effect in effects:
        if type(effect) not in kinds:
            if effect in kinds:
                raise VariantError(
                    f"{name} gave a class. Add its brackets: {effect.__name__}(...)."
                )
            known = join_words(f"{kind.__name__}(...)" for kind in kinds)
            raise VariantError(f"{name} gave {short_repr(effect)}. An effect here is {known}.")
        try:
            effect._check_against(size, seats)
        except LabError as error:
            raise VariantError(f"{name} gave {short_repr(effect)}. {error}") from None
    return effects


def with_starting_signs(state: S, size: int, earlier: Any = None) -> tuple[S, Effects]:
    """Give a state its variant's signs, as at the start of a game or after a swap of rules.

    If the `earlier` rules were the same variant, and would start with the same signs, then the
    signs stay as they have become.
    """
    known: Any = state
    name, blank = f"{type(known.rules).__name__}.starting_signs", replaced(state, signs=NO_SIGNS)

    def hook() -> Returned:
        signs = known.rules.starting_signs(blank)
        if type(earlier) is type(known.rules):
            same = own_options(earlier) == own_options(known.rules)
            if same or earlier.starting_signs(replaced(blank, rules=earlier)) == signs:
                signs = known.signs
        if not isinstance(signs, Mapping):
            raise VariantError(
                f'{name} must return a dict such as {{(1, 2): "X"}}, not {short_repr(signs)}.'
            )
        try:
            return [PutSign(as_cell(cell, size), sign) for cell, sign in signs.items()]
        except LabError as error:
            raise VariantError(f"In {name}: {error}") from None

    effects = ask(hook, name, [PutSign], size, known._seat_count)
    return replaced(state, signs=signed(NO_SIGNS, effects)), effects


def effects_to_json(effects: Effects) -> list[list[object]]:
    return [[type(effect).__name__, *astuple(effect)] for effect in effects]


def effects_from_json(data: object, kinds: Collection[type[Effect]]) -> Effects:
    by_name = {kind.__name__: kind for kind in kinds}

    def effect(item: object) -> Effect:
        match item:
            case [str(name), *parts] if name in by_name:
                if len(parts) == len(by_name[name].__match_args__):
                    return by_name[name](*parts)
        raise LabError(f'An effect is a list such as ["MissTurn", 0], not {short_repr(item)}.')

    return tuple(map(effect, as_tuple(data, '"effects"')))
