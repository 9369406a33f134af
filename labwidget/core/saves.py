"""Saves a game as its opening and every step since, and loads it by replaying those steps."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from . import files, json_text, limits
from .arguments import as_choice, as_int, whole_number
from .audience import upgrade_advice
from .chance import as_seed
from .effects import Effects, effects_from_json, effects_to_json, replaying
from .errors import FormatError, LabError
from .kind import AnyKindOfGame, kind_of
from .record import GameStep, record_of
from .rules import rules_from_json, rules_to_json
from .wording import short_repr

G = TypeVar("G", bound=AnyKindOfGame)

FORMAT = "labwidget game"
VERSION = 2  # Version 1 had no effects, and reads as it is.

_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def dumps(game: AnyKindOfGame) -> str:
    """Write a game as JSON with one step on each line, so that an error's line points to a turn."""
    kind, record = kind_of(game), record_of(game)
    with record.lock:
        opening, *steps = record.steps
        cursor = record.cursor
    lines = [_json(step_to_json(game, step)) for step in steps]
    try:
        table = _json(record.table)
        table.encode()
    except (TypeError, ValueError) as error:
        raise LabError(f"game.table can only hold what JSON can: {error}.") from None
    if json_text.too_deep(f"[{table}]"):
        raise LabError(f"game.table may be nested {limits.JSON_DEPTH - 1} deep at most.")
    position = kind.opening_to_json(opening.state) | _effects_of(opening.effects)
    parts = {
        "format": _json(FORMAT),
        "version": VERSION,
        "game": _json(kind.name),
        "edition": kind.edition,
        # As text, because some JSON readers round large numbers.
        "seed": _json(None if record.seed is None else str(record.seed)),
        "rules": _json(rules_to_json(opening.state.rules, kind.rules)),
        "opening": _block("{}", (f'"{k}": {_json(v)}' for k, v in position.items())),
        "steps": _block("[]", lines),
        "cursor": cursor,
        "table": table,
    }
    text = "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in parts.items()) + "\n}\n"
    files.check_size(len(text.encode()), limits.SAVED_GAME_BYTES, "This game")
    return text


def step_to_json(game: AnyKindOfGame, step: GameStep[Any]) -> dict[str, Any]:
    kind = kind_of(game)
    if step.seat is None:
        return {"rules": rules_to_json(step.state.rules, kind.rules), **_effects_of(step.effects)}
    return {"turn": kind.turn_to_json(step), **_effects_of(step.effects)}


def _effects_of(effects: Effects) -> dict[str, Any]:
    return {"effects": effects_to_json(effects)} if effects else {}


def _block(brackets: str, lines: Iterable[str]) -> str:
    body = ",\n".join(f"    {line}" for line in lines)
    return f"{brackets[0]}\n{body}\n  {brackets[1]}" if body else brackets


def loads(text: str, name: str, classes: Sequence[type[G]], variants: Sequence[type] = ()) -> G:
    """Replay a saved game as one of some `classes`. Errors give `name` as the file's name."""
    saved = _Document(text, name)
    with saved.part("version") as version:
        _refuse_newer(version, VERSION, "format version")
    with saved.part("game") as word:
        by_word = {kind.name: kind for kind in map(kind_of, classes)}
        kind = by_word[as_choice(word, "The kind of game", by_word)]
    with saved.part("edition") as edition:
        _refuse_newer(edition, kind.edition, "edition of the rules")
    with saved.part("rules") as data:
        rules = rules_from_json(data, kind.rules, variants)
    with saved.part("opening", dict) as opening:
        signs = effects_from_json(opening.get("effects", []), kind.effects)
        with replaying(signs):
            game: G = kind.game_from_json(opening, rules)
    record = record_of(game)
    with saved.part("seed") as seed:
        digits = isinstance(seed, str) and re.fullmatch("[0-9]{1,50}", seed)
        record.seed = None if seed is None else as_seed(int(seed) if digits else seed)
    with saved.part("steps", list) as steps:
        for number, step in enumerate(steps):
            try:
                replay_step(game, step, variants)
            except LabError as error:
                raise saved.error(f"Step {number + 1}: {error}", "steps", number) from None
    with saved.part("cursor") as cursor:
        record.seek(as_int(cursor, "cursor", 0, len(steps)))
    with saved.part("table", dict) as table:
        record.table.update(table)
    return game


def _refuse_newer(found: object, known: int, what: str) -> None:
    if (whole_number(found) or 0) > known:
        raise LabError(
            f"A newer labwidget saved this game: its {what} is {short_repr(found)}, "
            f"and this one reads up to {known}. {upgrade_advice()}"
        )
    as_int(found, f"The {what}", 1, known)


def replay_step(game: AnyKindOfGame, step: object, variants: Sequence[type] = ()) -> None:
    """Take a step that `step_to_json` wrote."""
    kind, record = kind_of(game), record_of(game)
    if record.mid_turn:
        raise LabError("The turn before it is unfinished. Only the last step may be half a turn.")
    listed = step.pop("effects", []) if isinstance(step, dict) else []
    with replaying(effects := effects_from_json(listed, kind.effects)):
        _take_step(game, step, variants)
    if record.current.effects != effects:
        variant = type(record.current.state.rules).__name__
        raise LabError(f"It has effects, but {variant} has no hook that is asked for any there.")


def _take_step(game: AnyKindOfGame, step: object, variants: Sequence[type]) -> None:
    kind, record = kind_of(game), record_of(game)
    match step:
        case {"turn": turn, **rest} if not rest:
            kind.replay(game, turn)
        case {"rules": data, **rest} if not rest:
            # Add the step even if the rules are equal. They may have differed when the game was
            # played, if a variant's class was redefined between two swaps.
            rules = rules_from_json(data, kind.rules, variants)
            rules._check_seats(record.seat_count)
            record.add(None, None, *kind.swap_rules(record.current.state, rules))
        case _:
            raise LabError(
                f'A step is {{"turn": ...}} or {{"rules": ...}}, not {short_repr(step)}.'
            )


class _Document:
    """A parsed saved game that can find the line on which each of its parts begins."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name
        self._data = json_text.parse(text, name, "a saved labwidget game")
        if self._data.get("format") != FORMAT:
            raise FormatError("This is not a saved labwidget game.", name, 1)

    @contextmanager
    def part(self, key: str, kind: type = object) -> Iterator[Any]:
        """Yield one part of the file. A LabError raised while using it gets that part's line."""
        if key not in self._data:
            raise FormatError(f'"{key}" is missing.', self._name, 1)
        if not isinstance(self._data[key], kind):
            raise self.error(f'"{key}" must be {"a list" if kind is list else "an object"}.', key)
        try:
            yield self._data[key]
        except LabError as error:
            if isinstance(error, FormatError) and error.file:
                raise
            raise self.error(f'In "{key}": {error}', key) from None

    def error(self, cause: str, key: str, item: int | None = None) -> FormatError:
        members = list(self._members(self._text.index("{")))
        start = {name: at for (name, _), (_, at) in zip(members[::2], members[1::2], strict=True)}
        at = start[key] if item is None else list(self._members(start[key]))[item][1]
        return FormatError(cause, self._name, self._text.count("\n", 0, at) + 1)

    def _members(self, bracket: int) -> Iterator[tuple[Any, int]]:
        """Yield each key and value inside the bracket at this offset, with its own offset."""
        decode, skip = json.JSONDecoder().raw_decode, re.compile(r"[^\s,:]").search
        at = bracket + 1
        while (found := skip(self._text, at)) and found.group() not in "]}":
            value, at = decode(self._text, found.start())
            yield value, found.start()
