"""The base class of every game's rules: options, subclassing, and conversion to and from JSON."""

import dataclasses
import difflib
import inspect
import math
import warnings
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, ClassVar, TypeVar

from .arguments import refuse_unknown
from .audience import advice
from .errors import KeywordError, LabError
from .wording import join_words, short_repr

R = TypeVar("R", bound="BaseRules")


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class BaseRules:
    """An immutable set of options. A subclass's annotated attributes become options too."""

    _GAME: ClassVar[str]  # the name of the game that these rules are for
    _HOOKS: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        unused = [hook for hook in cls._HOOKS if hook not in vars(cls)]
        for name, value in vars(cls).items():
            meant = difflib.get_close_matches(name, unused, 1, 0.85)
            meant = meant or [hook for hook in unused if name[:6] == hook[:6] == "after_"]
            if name in cls._HOOKS and isinstance(value, Mapping):
                raise LabError(
                    f"{name} is a method: write def {name}(self, state): return {{...}}."
                )
            if meant and callable(value) and name not in cls._HOOKS:
                message = f"The game never calls {cls.__name__}.{name}. Did you mean {meant[0]}?"
                warnings.warn(message, stacklevel=2)
        # Only the parents become dataclasses here. The new class becomes one when it is first
        # instantiated, because its author may be about to apply @dataclass.
        for parent in cls.__bases__:
            _give_fields(parent)

    def __new__(cls: type[R], /, *args: object, **options: object) -> R:
        _give_fields(cls)
        known = [field.name for field in dataclasses.fields(cls)]
        if args:
            raise KeywordError(f"{cls.__name__} takes options by name: {join_words(known, 'and')}.")
        for name in options:
            if name not in known and isinstance(getattr(cls, name, None), int | float | str):
                raise KeywordError(
                    f"To make {name} an option of {cls.__name__}, give it a type, "
                    f"as in `{name}: int = 3`."
                )
        refuse_unknown(options, known, cls.__name__)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, value in options_of(self).items():
            object.__setattr__(self, name, _frozen(value))

    def replace(self: R, /, **changes: Any) -> R:
        """Return the same rules with some options changed."""
        return type(self)(**{**options_of(self), **changes})

    def _check_seats(self, players: int) -> None:
        """Raise if the rules do not suit a game of this many players."""

    def _summary(self, names: Sequence[str] | None) -> str:
        """Say how these rules differ from the standard ones."""
        raise NotImplementedError

    def __repr__(self) -> str:
        changed = [
            f"{field.name}={set(value) if isinstance(value, frozenset) else value!r}"
            for field in dataclasses.fields(self)
            if (value := getattr(self, field.name)) != field.default
        ]
        return f"{type(self).__name__}({', '.join(changed)})"


def options_of(rules: BaseRules) -> dict[str, Any]:
    """Return every option by name, including those that a subclass adds."""
    return {field.name: getattr(rules, field.name) for field in dataclasses.fields(rules)}


def standard_of(rules: R) -> type[R]:
    """Return the game's own Rules class, which a user's variant is a subclass of."""
    return next(base for base in type(rules).__mro__[::-1] if "_GAME" in vars(base))


def own_options(rules: BaseRules) -> dict[str, Any]:
    """Return the options that a user's variant adds."""
    known = {field.name for field in dataclasses.fields(standard_of(rules))}
    return {name: value for name, value in options_of(rules).items() if name not in known}


def option(default: Any, title: str, note: str, **control: object) -> Any:
    """Declare a standard option, with the words for its control under Variants.

    The control may have a `label`, `choices` as {value: words}, `low`, `high`, the word for an
    `empty` number, and `by_seat`. Neighbours with the same title share a row.
    """
    return dataclasses.field(default=default, metadata={"title": title, "note": note, **control})


def describe_rules(rules: BaseRules, names: Sequence[str] | None = None) -> str:
    """Say how some rules differ from the standard ones. `names` has a name for each seat."""
    return rules._summary(names)


def game_name(rules: BaseRules | type[BaseRules]) -> str:
    """Return the name of the game that some rules are for, such as "sliding"."""
    return rules._GAME


def _give_fields(cls: type) -> None:
    if issubclass(cls, BaseRules) and "__dataclass_fields__" not in vars(cls):
        for name in inspect.get_annotations(cls):
            if type(vars(cls).get(name)) in (list, set):  # A dataclass would refuse the default.
                setattr(cls, name, _frozen(vars(cls)[name]))
        dataclasses.dataclass(frozen=True, kw_only=True, repr=False)(cls)


def _frozen(value: Any) -> Any:
    if isinstance(value, Set):
        return frozenset(map(_frozen, value))
    if type(value) in (list, tuple, range):
        return tuple(map(_frozen, value))
    return _frozen(value.tolist()) if hasattr(value, "tolist") else value  # numpy


def as_rules(rules: object, standard: type[R], players: int) -> R:
    """Check that some rules suit this game and this many players. None gives the standard ones."""
    if rules is None:
        return standard()
    if isinstance(rules, type) and issubclass(rules, standard):
        raise LabError(f"rules needs the brackets too: write {rules.__name__}().")
    if not isinstance(rules, standard):
        game = game_name(standard)
        raise LabError(f"rules must be {game}.Rules(...) or a subclass, not {short_repr(rules)}.")
    rules._check_seats(players)
    return rules


def as_variants(rules: object) -> list[type]:
    """Return a list of classes of rules, given a class, an instance, or a list of either."""
    given = rules if isinstance(rules, list | tuple | set) else [] if rules is None else [rules]
    variants = [each if isinstance(each, type) else type(each) for each in given]
    if not all(issubclass(variant, BaseRules) for variant in variants):
        raise LabError(
            f"rules must be a subclass of Rules, or a list of them, not {short_repr(rules)}."
        )
    return variants


def rules_to_json(rules: BaseRules, standard: type[BaseRules]) -> dict[str, Any]:
    options = {name: _to_json(value, name) for name, value in options_of(rules).items()}
    variant = None if type(rules) is standard else type(rules).__name__
    return {"variant": variant, "options": options}


def rules_from_json(data: object, standard: type[R], variants: Iterable[type]) -> R:
    """Rebuild saved rules. A file only names its variant, so the class must be in `variants`."""
    if not isinstance(data, dict) or not isinstance(data.get("options"), dict):
        raise LabError('Rules must be an object with "variant" and "options".')
    name = data.get("variant")
    kind = standard
    if name is not None:
        matches = [v for v in variants if v.__name__ == name and issubclass(v, standard)]
        if not matches:
            name = name if isinstance(name, str) and name.isidentifier() else short_repr(name)
            way_out = advice(
                coder="Run the cell that defines it, "
                f"then open the game with lw.load(path, rules={name}).",
                visitor="This page does not have those rules. Open it where it was saved.",
            )
            raise LabError(f"This game was played with the variant {name}. {way_out}")
        kind = matches[-1]
    try:
        return kind(**{key: _from_json(value) for key, value in data["options"].items()})
    except LabError:
        raise
    except (TypeError, ValueError) as error:
        raise LabError(f"The saved options do not fit {kind.__name__}: {error}.") from error


def _to_json(value: object, name: str) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": str(value)}
    if isinstance(value, Set):
        return {"set": sorted((_to_json(item, name) for item in value), key=repr)}
    if isinstance(value, Mapping):
        return {"dict": [_to_json(pair, name) for pair in value.items()]}
    if isinstance(value, tuple | list):
        return [_to_json(item, name) for item in value]
    raise LabError(
        f"The option {name} holds {short_repr(value)}, which cannot be saved. "
        "Use numbers, text, True, False, None, or tuples, sets and dicts of those."
    )


def _from_json(data: object) -> Any:
    match data:
        case list():
            return tuple(map(_from_json, data))
        case {"float": "inf" | "-inf" | "nan" as text}:
            return float(text)
        case {"set": list(items)}:
            return frozenset(map(_from_json, items))
        case {"dict": list(pairs)}:
            return dict(map(_from_json, pairs))
        case dict():
            raise LabError(f"{short_repr(data)} is not the value of an option.")
    return data
