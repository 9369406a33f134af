"""Checks the arguments that callers pass in, with errors that say what would be right."""

import functools
import inspect
import operator
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from typing import Any, ParamSpec, TypeVar, cast

from . import limits
from .errors import KeywordError, LabError, LimitError
from .wording import join_words, short_repr, suggestion

P = ParamSpec("P")
R = TypeVar("R")
Word = TypeVar("Word", bound=str)


def whole_number(value: Any) -> int | None:
    """Convert a Python or numpy integer to an int. Anything else, even a bool, gives None."""
    if type(value) is int:
        return value
    if _is_bool(value):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def as_int(value: object, what: str, low: int, high: int) -> int:
    number = whole_number(value)
    if number is None or not low <= number <= high:
        wanted = str(low) if low == high else f"a whole number from {low} to {high}"
        raise LabError(f"{what} must be {wanted}, not {short_repr(value)}.")
    return number


def _is_bool(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # also matches numpy's, without importing it


def as_bool(value: object, what: str, wanted: str = "True or False") -> bool:
    if not _is_bool(value):
        raise LabError(f"{what} must be {wanted}, not {short_repr(value)}.")
    return bool(value)


def as_choice(value: object, what: str, choices: Collection[Word]) -> Word:
    """Return the choice that `value` names, in any letter case."""
    if isinstance(value, str):
        for word in (str(value), value.strip().lower()):
            if word in choices:
                return cast(Word, word)
    options = join_words(map(repr, choices))
    raise LabError(
        f"{what} must be {options}, not {short_repr(value)}.{suggestion(value, choices)}"
    )


def is_list(value: object) -> bool:
    """Is this an ordered collection, such as a list, a tuple or a numpy array?"""
    if isinstance(value, str | bytes | Mapping | Set) or getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Iterable)


def as_tuple(value: Any, what: str, length: int | None = None) -> tuple[Any, ...]:
    """Return the items of a list. `length` is the number of players, if each needs one item."""
    if not is_list(value):
        raise LabError(f"{what} must be a list, not {short_repr(value)}.")
    items = tuple(value)
    if length is not None and len(items) != length:
        raise LabError(f"{what} needs one entry for each player: {length}, not {len(items)}.")
    return items


def as_name(value: object, what: str, longest: int = limits.NAME_LENGTH) -> str:
    """Check that a name is one short line of text, safe to put in any page, SVG or file."""
    if not isinstance(value, str) or not value.strip():
        raise LabError(f"{what} must be some text, not {short_repr(value)}.")
    name = value.strip()
    if len(name) > longest:
        raise LimitError(f"{what} may have {longest} characters, not {len(name)}.")
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise LabError(f"{what} must be one line of printable text, not {short_repr(value)}.")
    return name


def refuse_unknown(given: Iterable[str], known: Collection[str], owner: str) -> None:
    for name in given:
        if name not in known:
            raise KeywordError(
                f"{owner} has no option {short_repr(name)}.{suggestion(name, known)} "
                f"It takes {join_words(known, 'and')}."
            )


def known_keywords(function: Callable[P, R]) -> Callable[P, R]:
    """Make a misspelt keyword, or an option without its keyword, raise a helpful error."""
    parameters = inspect.signature(function).parameters
    known = [name for name in parameters if name not in ("self", "cls")]
    named = [name for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY]
    owner = function.__qualname__.removesuffix(".__init__")

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        refuse_unknown(kwargs, known, owner)
        if named and len(args) > (most := len(parameters) - len(named)):
            raise KeywordError(
                f"{owner} cannot tell what {short_repr(args[most])} is for. "
                f"Give an option with its name: {join_words(f'{name}=' for name in named)}."
            )
        return function(*args, **kwargs)

    return checked
