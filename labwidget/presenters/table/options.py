"""Makes a control for each field of a game's Rules, and reads the filled-in form back.

A form maps keys to values. A standard option's key is its name. "own" says whether to keep the
variant that was written in a cell, and that variant's options have keys such as "own.steps".
"""

import ast
import dataclasses
import math
from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args, get_origin

from ...core import limits
from ...core.arguments import refuse_unknown
from ...core.errors import LabError
from ...core.rules import BaseRules, R, describe_rules, own_options, standard_of
from ...core.wording import short_repr
from .protocol import Control, ControlKind, Controls, Options, OptionValue, RulesForm

_OWN = "own"


def _fields(rules: BaseRules) -> dict[str, dataclasses.Field[Any]]:
    own, standard = own_options(rules), standard_of(rules)
    return {
        **{f"{_OWN}.{each.name}": each for each in dataclasses.fields(rules) if each.name in own},
        **{each.name: each for each in dataclasses.fields(standard)},
    }


def _choices(field: dataclasses.Field[Any]) -> Mapping[Any, str]:
    if get_origin(field.type) is Literal:
        return {value: str(value) for value in get_args(field.type)}
    choices: Mapping[Any, str] = field.metadata.get("choices", {})
    return choices


def _kind(field: dataclasses.Field[Any], value: object) -> ControlKind:
    if field.metadata.get("by_seat"):
        return "seats"
    if value in list(_choices(field)):
        return "choice"
    if isinstance(value, bool):
        return "tick"
    if isinstance(value, str):
        return "text"
    is_number = isinstance(value, int | float) and math.isfinite(value) and abs(value) < 2**53
    return "number" if is_number or "low" in field.metadata else "python"


def _shown(field: dataclasses.Field[Any], value: Any, seats: int) -> OptionValue:
    match _kind(field, value):
        case "seats":
            return [value if isinstance(value, bool) else seat in value for seat in range(seats)]
        case "python":
            return repr(set(value) if isinstance(value, frozenset) else value)
    shown: OptionValue = value
    return shown


def filled_in(rules: BaseRules, seats: int) -> Options:
    fields = _fields(rules)
    values = {key: _shown(each, getattr(rules, each.name), seats) for key, each in fields.items()}
    return {**values, _OWN: type(rules) is not standard_of(rules)}


def rules_form(rules: BaseRules, names: list[str]) -> RulesForm:
    return {
        "options": filled_in(rules, len(names)),
        "summary": describe_rules(rules, names),
        "variant": None if type(rules) is standard_of(rules) else type(rules).__name__,
    }


def controls(rules: BaseRules) -> Controls:
    return {"controls": list(_each_control(rules))}


def _each_control(rules: BaseRules) -> Iterator[Control]:
    if type(rules) is not standard_of(rules):
        words = {"title": "Your own variant", "note": "Defined in a notebook cell."}
        yield control(_OWN, "tick", False, {**words, "label": type(rules).__name__}, {})
    for key, field in _fields(rules).items():
        value = getattr(rules, field.name)
        usual = _shown(field, field.default if key == field.name else value, 1)
        words = {"title": field.name.replace("_", " ").capitalize(), **field.metadata}
        yield control(key, _kind(field, value), usual, words, _choices(field))


def control(
    key: str,
    kind: ControlKind,
    usual: OptionValue,
    words: Mapping[str, Any],
    choices: Mapping[Any, str],
) -> Control:
    return {
        "key": key,
        "kind": kind,
        "usual": usual,
        "title": str(words["title"]),
        "note": str(words.get("note", "")),
        "label": str(words.get("label", words["title"])),
        "choices": [(value, str(text)) for value, text in choices.items()],
        "low": words.get("low"),
        "high": words.get("high"),
        "empty": words.get("empty"),
    }


def changed_rules(rules: R, form: Options) -> R:
    """Return the rules that a form asks for. A form that was stored earlier may lack some keys."""
    base = rules if form.get(_OWN) else standard_of(rules)()
    fields = _fields(base)
    given = {key: value for key, value in form.items() if key.partition(".")[0] != _OWN}
    refuse_unknown(given, fields, "The form")
    changes = {
        field.name: _read(field, form[key], getattr(rules, field.name))
        for key, field in fields.items()
        if key in form
    }
    try:
        return base.replace(**changes)
    except LabError:
        raise
    except (AssertionError, TypeError, ValueError) as error:  # from a variant's own checks
        raise LabError(f"{type(base).__name__} refuses these options. {error}") from error


def _read(field: dataclasses.Field[Any], typed: Any, now: object) -> object:
    kind, name = _kind(field, now), field.name
    if kind == "seats":
        if not isinstance(typed, list) or not typed:
            raise LabError(f"{name} needs true or false for each seat.")
        seats = {seat for seat, flag in enumerate(typed) if flag}
        # An unchanged {0, 1} must not become True, or it would count as a change of rules.
        return True if all(typed) and seats != now else seats
    if kind == "python":
        return now if typed == _shown(field, now, 0) else _literal(typed, name)
    if kind == "number" and "low" not in field.metadata:  # The standard options check themselves.
        declared = getattr(field.type, "__name__", None) if isinstance(field.type, type) else None
        types = declared or str(field.type)
        whole = "float" not in types and isinstance(now, int)
        if not (
            type(typed) in ((int,) if whole else (int, float))
            or (typed is None and "None" in types)
        ):
            raise LabError(f"{name} must be a {'whole ' * whole}number.")
    return typed


def _literal(text: Any, name: str) -> object:
    try:
        return ast.literal_eval(text if len(text) <= limits.COMMAND_LENGTH else "")
    except (ValueError, TypeError, SyntaxError, RecursionError):
        raise LabError(
            f"{name} must be a Python value, such as 3, None or (1, 2), not {short_repr(text)}."
        ) from None
