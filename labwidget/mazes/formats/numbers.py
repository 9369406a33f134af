"""Tables with one value for each cell: walls as 0 and 1, or costs. CSV, or as typed in code."""

import re
from collections.abc import Callable
from math import inf

import numpy as np

from ...core import limits
from ...core.arguments import shown
from ..arrays import GOAL, START, bad_cost, first_cell
from ..grid import Costs
from .source import Line, Plan, Source, cells, is_empty, only_start, walls_as_costs

_S, _G = -1e300, -2e300  # stand for the letters in a table of numbers
_WORDS = {"s": _S, "g": _G, "f": _G, "e": _G, "true": 1.0, "false": 0.0, "#": inf, "∞": inf}
_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_ASSIGNED = re.compile(r"^[^=\n]{0,200}=")
_BRACKETS = str.maketrans("[]{}()", "      ")

Row = tuple[int, list[str]]  # a line's number, and its values


def _value(word: str) -> float | None:
    word = word.strip(" \t\"'").lower()
    try:
        return _WORDS[word] if word in _WORDS else float(word.replace(",", "."))
    except ValueError:
        return None


def is_row(line: str) -> bool:
    """Is it mostly values? Words such as True and inf are values."""
    words = re.findall(r"[^\s,;]+", _ASSIGNED.sub("", line[:400]).translate(_BRACKETS))
    values = [_value(word) for word in words]
    return sum(value is not None for value in values) > max(1, len(words) * 0.7) or (
        len(words) == 1 and values != [None]
    )


def is_grid(sample: list[str], *, expected: bool) -> bool:
    """Our own pictures have digits too, but no 0 and no delimiters."""
    rows = [line[:400] for line in sample if is_row(line) or not line.strip("01SGFEsgfe23 \t,;")]
    if len(rows) < max(1, len(sample) / 2 - 1):
        return False
    text = "\n".join(row.strip().rstrip(",;") for row in rows)
    if expected or re.search(r"[0,;\t\[{]|true|false", text, re.IGNORECASE):
        return True
    return len(rows) == len(sample) and all(re.fullmatch(r"\w( \w)+", row.strip()) for row in rows)


def read_grid(source: Source, wall: int) -> Plan:
    table, lines = _table(source, marks=True)
    start, goals = table == _S, table == _G
    rest = ~(start | goals)
    if wall in (0, 1) and rest.all():
        marks = table == START, table == GOAL
        if all(np.count_nonzero(mark) == 1 for mark in marks):
            start, goals = marks
            rest = ~(start | goals)
    floor = 1 if wall == 0 else 0
    if cell := first_cell(rest & (table != wall) & (table != floor)):
        raise source.error(
            f"The cell {cell} is {table[cell]:g}. Walls are {wall} and floor is {floor}; mark the "
            'endpoints with S and G, or with one 2 and one 3. For costs, pass format="costs"; '
            "for another value of wall, wall=; to skip a header, header=.",
            lines[cell[0]],
        )
    first = only_start(start, "S", source, lines)
    return Plan(walls_as_costs(table == wall), first, cells(goals), wall=wall)


def read_costs(source: Source) -> Plan:
    """S and G cost 1. A wall is inf or #."""
    table, lines = _table(source, marks=False)
    start, goals = table == _S, table == _G
    table[start | goals] = 1
    if fault := bad_cost(table):
        raise source.error(
            fault[1].replace("use Maze.from_array", "leave format= out"), lines[fault[0][0]]
        )
    return Plan(table, only_start(start, "S", source, lines), cells(goals))


def _table(source: Source, *, marks: bool) -> tuple[Costs, list[int]]:
    rows = _rows(source, packed=marks)
    if not source.header_given:
        rows = _without_header(rows, source, marks=marks)
    rows = _without_index(rows, marks=marks)
    width = len(rows[0][1])
    source.check_shape(len(rows), width)
    table = np.empty((len(rows), width))
    known: dict[str, float] = {}
    for at, (number, words) in enumerate(rows):
        if len(words) != width:
            raise source.error(
                f"This row has {len(words)} values, but line {rows[0][0]} has {width}."
                + (" If that line is a header, pass header=." if at == 1 else ""),
                number,
            )
        if len(known) > 1000:
            known.clear()
        for word in dict.fromkeys(words):
            if word not in known:
                value = _value(word)
                if value is None:
                    what = shown(word.strip()) if word.strip() else "empty"
                    cell = at, words.index(word)
                    cause = f"The cell {cell} is {what}. It must be a number, S or G."
                    raise source.error(cause, number)
                known[word] = value
        table[at] = [known[word] for word in words]
    return table, [number for number, _ in rows]


def _rows(source: Source, *, packed: bool) -> list[Row]:
    """`packed` allows 0110 with no delimiter."""
    lines = source.trimmed().filled()
    bracketed = sum(
        1 for line in lines[:9] if re.search(r"[\[{(][\s\"']*\w[^\]})]*[\]})]", line.text[: 10**5])
    )
    if bracketed > min(len(lines), 9) / 2 or any("[[" in line.text[:300] for line in lines[:9]):
        lines = _bracketed(source, lines)
    lines = [line for line in lines if not is_empty(line.text.translate(_BRACKETS))]
    if not lines:
        raise source.error("There is no maze here: it is empty.")
    split = _splitter([line.text.strip(" ,;") for line in lines[-9:]], packed=packed)
    rows, count = [], 0
    for number, text in lines:
        words = split(text)
        while not words[-1].strip(' \t"'):
            words.pop()
        rows.append((number, words))
        count += len(words)
        if count > 2 * limits.MAZE_CELLS + 1000:  # twice, to allow for a header and an index
            source.check_shape(len(lines), -(-count // len(rows)))
    return rows


def _bracketed(source: Source, lines: list[Line]) -> list[Line]:
    """Each innermost pair of brackets is a row, however the text is broken into lines."""
    text = "\n".join(source.after(lines[0].number - 1 - source.skipped).lines)
    text = _ASSIGNED.sub("", text, count=1)
    if sum(map(text.count, "[{(")) > sum(map(text.count, "]})")) + source.titled:
        raise source.error("A bracket is not closed. The file may be cut short.", lines[-1].number)
    rows, number, seen = [], lines[0].number, 0
    for match in _INNERMOST.finditer(text):
        number += text.count("\n", seen, match.start())
        seen = match.start()
        rows.append(Line(number, match[1].replace("\n", " ")))
    return rows


def _splitter(sample: list[str], *, packed: bool) -> Callable[[str], list[str]]:
    """Semicolons and tabs come before commas, which may then be decimal commas."""
    most = limits.MAZE_CELLS + 1
    for delimiter in (";", "\t", ","):
        pattern = r"[^,\s] *\t *[^,\s]" if delimiter == "\t" else delimiter
        if any(re.search(pattern, line) for line in sample):
            return lambda text: text.split(delimiter, most)
    if packed and all(
        re.fullmatch(r"[0-3SGFEsgfe]+", line.strip()) for line in sample[1:] or sample
    ):
        return lambda text: (
            list(text.strip(" \t,;")[:most]) if " " not in text.strip() else text.split()
        )
    return lambda text: text.strip(" \t,;").split(None, most)


def _without_header(rows: list[Row], source: Source, *, marks: bool) -> list[Row]:
    """Drop column names, a line with the size, and a spreadsheet's numbering of the columns."""
    while len(rows) > 1:
        values = [_value(word) for word in rows[0][1][:50] if word.strip()]
        if values.count(None) < max(1, len(values) / 2):
            break
        rows = rows[1:]
    if len(rows) < 2:
        return rows
    (number, words), rest = rows[0], rows[1:]
    values = [_value(word) for word in words]
    height, width = len(rest), len(rest[0][1])
    if len(words) != width and values in (
        [height, width],
        [width, height],
        [height],
        [height, height],
    ):
        return rest
    if not words[0].strip(' "') and rest[0][1][0].strip() and _counts(values[1:]):
        return [(at, row[1:] or [""]) for at, row in rest]  # pandas numbers both ways
    if len(words) < 3 or not _counts(values):
        return rows
    if marks:
        later = {_value(word) for _, row in rest for word in set(row)}
        if len(words) > 4 or (values[-1] or 0) > GOAL or later & {START, _S}:
            return rest
        if values[-1] == START:
            return rows if GOAL in later else rest
    raise source.error(
        "This line may number the columns, or be the first row of the maze. Pass "
        f"header={number} to skip it, or header={number - 1} to keep it.",
        number,
    )


def _without_index(rows: list[Row], *, marks: bool) -> list[Row]:
    """Drop empty columns on the left, and a spreadsheet's numbering of the rows."""
    while all(len(words) > 1 and not words[0].strip(' "') for _, words in rows):
        rows = [(number, words[1:]) for number, words in rows]
    numbered = marks and len(rows) > 4 and _counts([_value(words[0]) for _, words in rows])
    return [(n, words[1:]) for n, words in rows] if numbered and rows[0][1][1:] else rows


def _counts(values: list[float | None]) -> bool:
    return any(values == list(range(first, first + len(values))) for first in (0, 1))
