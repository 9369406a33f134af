"""Reads and writes a map as text that a person can type.

    +---+---+---+---+
    | . | .   a1  . |
    +   +   +   +   +
    | .   .   >   O |
    +   +---+   +   +
    | T   .   ^   . |
    +   +   +   +   +
    | H   .   A   a2|
    +---+   +---+---+

The + signs of the top line say where the columns are, so cells may be of any width.

An exit is a gap in the outer wall. In the right wall, a gap looks just like a forgotten |, so a
map that has several exits marks it with a colon.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from string import ascii_lowercase
from typing import Any, TypeVar

from ...core import limits
from ...core.cells import Cell, Direction
from ...core.errors import FormatError, LabError, LimitError
from ...core.wording import join_words, short_repr
from .draft import DraftMap, contradictions
from .terrain import Edge, beyond, direction_to, inside

M = TypeVar("M")

_SIGNS = (
    ". empty, T treasure, F fake, A arsenal, H hospital, ^ > v < a river's flow, O its end, "
    "a1 a2 b1 b2 chains of wormholes"
)
_LEGEND = f"# A Paper Labyrinth map. An exit is a gap or a : in the outer wall.\n# {_SIGNS}"
# A file that starts with this line was saved with a gap for every exit.
_GAPS_ONLY = "# A Paper Labyrinth map. A gap in the outer wall is an exit."

_ARROWS: dict[Direction, str] = {"up": "^", "right": ">", "down": "v", "left": "<"}
_FLOWS = {arrow: direction for direction, arrow in _ARROWS.items()}
_LETTERS = {"t": "treasures", "f": "fake_treasures", "a": "arsenals", "h": "hospitals"}
# Characters that word processors and other keyboards substitute for the same signs.
_LOOKALIKES = str.maketrans("\u00a0\u2013\u2014\u2212─_│¦┼↑→↓←·", " -----||+^>v<.")


def write(game_map: DraftMap, right_exit: str = "") -> str:
    signs = {
        cell: letter.upper()
        for letter, name in _LETTERS.items()
        for cell in getattr(game_map, name)
    }
    for river in game_map.rivers:
        signs |= {a: _ARROWS[direction_to(a, b)] for a, b in pairwise(river)} | {river[-1]: "O"}
    for letter, chain in zip(ascii_lowercase, game_map.wormholes, strict=False):
        signs |= {cell: f"{letter}{place}" for place, cell in enumerate(chain, 1)}
    width = max([3, *map(len, signs.values())])

    walls = set(game_map.walls)

    def closed(cell: Cell, direction: Direction) -> bool:
        outer = not inside(beyond(cell, direction), game_map.size)
        return (cell, direction) not in game_map.exits if outer else (cell, direction) in walls

    def posts(cells: list[Cell], direction: Direction) -> str:
        return "+" + "".join(("-" if closed(c, direction) else " ") * width + "+" for c in cells)

    lines = [posts([(0, col) for col in range(game_map.size)], "up")]
    for row in range(game_map.size):
        cells = [(row, col) for col in range(game_map.size)]
        line = "|" if closed(cells[0], "left") else " "
        for cell in cells:
            sign = signs.get(cell, ".")
            line += (f" {sign}" if len(sign) < width else sign).ljust(width)
            line += "|" if closed(cell, "right") else " "
        if not closed(cells[-1], "right"):
            line = line[:-1] + right_exit
        lines += [line.rstrip(), posts(cells, "down")]
    return "\n".join(lines)


def for_file(game_map: DraftMap) -> str:
    right_exit = ":" if len(game_map.exits) > 1 else ""
    return f"{_LEGEND}\n{write(game_map, right_exit)}\n"


def read(text: object, file: str | None, kind: Callable[..., M]) -> M:
    """Parse a map's text, and build it with `kind`. Errors name `file` and the line."""
    if not isinstance(text, str):
        raise LabError(f"A map's text must be a string, not {short_repr(text)}.")
    if len(text) > limits.MAP_BYTES:
        raise LimitError(f"A map's text may have {limits.MAP_BYTES:,} characters.")
    sheet = _Sheet(text, file)
    parts = sheet.edges() | sheet.contents()
    if len(parts["exits"]) > 1 and not _is_ours(text, DraftMap(sheet.size, **parts)):
        sheet.check_right_wall()
    try:
        return kind(sheet.size, **parts)
    except LabError as error:
        # A map is refused for its size, or else for its first contradiction.
        sized = sheet.size in limits.MAP_SIZES
        flaw = next(contradictions(DraftMap(sheet.size, **parts)), None) if sized else None
        if flaw and flaw.cells:
            raise sheet.error_at(flaw.cells[0], str(error)) from None
        raise sheet.error(str(error), 0) from None


def is_map(text: str) -> bool:
    """Does this text look like a map rather than a saved game?"""
    return (
        not text.lstrip().startswith("{")
        and '"format"' not in text
        and "+-" in text.translate(_LOOKALIKES)
    )


def _is_ours(text: str, draft: DraftMap) -> bool:
    """Did a program write this text? Then each gap in its right wall is meant as an exit."""
    words = " ".join(text.lower().split())
    return _GAPS_ONLY.lower() in words or text.replace("\r\n", "\n") == write(draft)


def _is_note(line: str) -> bool:
    return re.search(r"[^\W\d_]{3}", line) is not None and not line.lstrip().startswith("+-")


class _Sheet:
    """The lines of a map's text. Lines of walls alternate with rows of cells."""

    def __init__(self, text: str, file: str | None) -> None:
        self._file = file
        plain = text.replace("\ufeff", "").translate(_LOOKALIKES)
        lines = [
            (number, line.expandtabs().rstrip())
            for number, line in enumerate(plain.splitlines(), 1)
        ]
        lines = [
            (number, line) for number, line in lines if line and not line.lstrip().startswith("#")
        ]
        posts = [
            k for k, (_, line) in enumerate(lines) if line.count("+") > 2 and not _is_note(line)
        ]
        if not posts:
            raise FormatError(
                "There is no map here. It starts with a line like +---+---+.", file, 1
            )
        # Ignore a title above the map and notes below it, unless they look like rows of the map.
        first, last = posts[0], posts[-1]
        for number, line in lines[:first] + lines[last + 1 :]:
            if ("|" in line or line.lstrip().startswith("+")) and not _is_note(line):
                raise FormatError("The first and last lines must be like +---+---+.", file, number)
        self._numbers, self._lines = zip(*lines[first : last + 1], strict=True)
        self._posts = [at for at, character in enumerate(self._lines[0]) if character == "+"]
        self.size = len(self._posts) - 1
        for place, line in enumerate(self._lines):
            self._check_line(place, line)
        if len(self._lines) != 2 * self.size + 1:
            rows = len(self._lines) // 2
            cause = f"A map is square, but this has {self.size} columns and {rows} rows."
            raise self.error(cause, len(self._lines) - 1)

    def error(self, cause: str, place: int) -> FormatError:
        return FormatError(cause, self._file, self._numbers[place])

    def error_at(self, cell: Cell, cause: str) -> FormatError:
        """Make an error that names the line on which a cell is drawn."""
        return self.error(cause, 2 * cell[0] + 1)

    def check_right_wall(self) -> None:
        """Refuse a row that ends with a gap, which may be an exit or a forgotten |."""
        rows = range(1, len(self._lines), 2)
        if gaps := [place for place in rows if len(self._lines[place]) <= self._posts[-1]]:
            others = join_words([str(self._numbers[place]) for place in gaps[1:]], "and")
            raise self.error(
                "This row has no | at its end. Under the last +, put | for a wall, or : for an "
                "exit."
                + (f" Do the same on line{'s' * (len(gaps) > 2)} {others}." if others else ""),
                gaps[0],
            )

    def _check_line(self, place: int, line: str) -> None:
        marks = [at for at, character in enumerate(line) if character in "+|"]
        if place % 2 == 0 and (marks != self._posts or line.strip("+- ")):
            raise self.error(
                "This line of walls needs a + under each + of the top line, and only - or a gap "
                "between them. An exit is a gap.",
                place,
            )
        strays = line[: self._posts[0]].strip() or line[self._posts[-1] + 1 :]
        if place % 2 and (strays or "+" in line or not set(marks) <= set(self._posts)):
            raise self.error("In this row of cells, each | must stand under a +.", place)
        outer = (self._posts[0], self._posts[-1])
        if place % 2 and any(
            line[at : at + 1].strip("|: " if at in outer else "| ") for at in self._posts
        ):
            raise self.error("In this row of cells, each sign must stand between two +.", place)

    def _between(self, place: int) -> list[str]:
        return [self._lines[place][a + 1 : b].strip() for a, b in pairwise(self._posts)]

    def _sides(self) -> Iterator[tuple[Edge, bool]]:
        for k in range(self.size + 1):
            for col, stretch in enumerate(self._between(2 * k)):
                yield ((k - 1, col), "down") if k else ((0, col), "up"), bool(stretch)
            for row in range(self.size):
                closed = self._lines[2 * row + 1].startswith("|", self._posts[k])
                yield ((row, k - 1), "right") if k else ((row, 0), "left"), closed

    def edges(self) -> dict[str, Any]:
        sides = [(edge, closed, inside(beyond(*edge), self.size)) for edge, closed in self._sides()]
        return {
            "walls": [edge for edge, closed, inner in sides if closed and inner],
            "exits": [edge for edge, closed, inner in sides if not closed and not inner],
        }

    def contents(self) -> dict[str, Any]:
        signs = {
            (row, col): sign
            for row in range(self.size)
            for col, sign in enumerate(self._between(2 * row + 1))
            if sign not in ("", ".")
        }
        for cell, sign in signs.items():
            if not re.fullmatch(r"[tfah^>v<o0]|[a-z][0-9]{1,3}", sign.lower()):
                raise self.error_at(cell, f"{cell} has {short_repr(sign)}. Use {_SIGNS}.")
        signs = {cell: sign.lower() for cell, sign in signs.items()}
        return {
            **{name: [c for c in signs if signs[c] == letter] for letter, name in _LETTERS.items()},
            "rivers": _rivers(signs, self),
            "wormholes": _chains(signs, self),
        }


def _rivers(signs: dict[Cell, str], sheet: _Sheet) -> list[list[Cell]]:
    onward = {cell: beyond(cell, _FLOWS[sign]) for cell, sign in signs.items() if sign in _FLOWS}
    water = [cell for cell, sign in signs.items() if cell in onward or sign in ("o", "0")]
    fed = Counter(onward.values())
    for cell, below in onward.items():
        if below not in water:
            raise sheet.error_at(
                cell, f"The river at {cell} flows into no river. Mark its last cell with O."
            )
        if fed[below] > 1:
            raise sheet.error_at(below, f"Two rivers flow into {below}. Rivers share no cells.")
    rivers = [[cell] for cell in water if not fed[cell]]
    for river in rivers:
        while river[-1] in onward:
            river.append(onward[river[-1]])
    if circling := set(water).difference(*rivers):
        cell = min(circling)
        raise sheet.error_at(cell, f"The river at {cell} flows in a circle. It needs an end, O.")
    return rivers


def _chains(signs: dict[Cell, str], sheet: _Sheet) -> list[list[Cell]]:
    holes = sorted((sign[0], int(sign[1:]), cell) for cell, sign in signs.items() if sign[1:])
    chains: dict[str, list[Cell]] = {}
    for letter, place, cell in holes:
        chain = chains.setdefault(letter, [])
        if place == len(chain) > 0:
            raise sheet.error_at(
                cell, f"{cell} has {letter}{place}, and so has {chain[-1]}. Number them in turn."
            )
        chain.append(cell)
        if place != len(chain):
            raise sheet.error_at(
                cell, f"{cell} has {letter}{place}, but {letter}{len(chain)} comes next."
            )
    return list(chains.values())
