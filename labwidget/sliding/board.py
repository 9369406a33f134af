"""The board: tiles, the spare and the treasures on them, as an immutable value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from ..core.arguments import as_choice, as_name, as_tuple, known_keywords, whole_number
from ..core.cells import Cell, as_cell
from ..core.errors import FormatError, LabError
from ..core.wording import join_words, short_repr
from .bitboard import Lane, layout_of
from .tiles import Tile

SIZES = range(5, 16, 2)

Place = Cell | Literal["spare"]


def as_size(size: object) -> int:
    number = whole_number(size)
    if number is None or number not in SIZES:
        raise LabError(f"size must be {join_words(SIZES)}, not {short_repr(size)}.")
    return number


class Board:
    """A square of tiles, the spare, and the place of each treasure. Make one with `from_text`.

    >>> board = Board.from_text('''
    ...     ┌─┬─┐
    ...     │││││
    ...     ├─┼─┤
    ...     ─────
    ...     └─┴─┘''', spare="┌", treasures={"owl": (1, 2), "bat": "spare"})
    >>> board[2, 2], board.find("owl"), board.path((0, 0), (1, 2))
    ('┼', (1, 2), ((0, 0), (0, 1), (0, 2), (1, 2)))
    """

    __slots__ = ("_bits", "_flooded", "_layout", "_names")

    def __init__(self, _size: int, _bits: int, _names: tuple[str, ...], /) -> None:
        self._layout = layout_of(_size)
        self._bits = _bits
        # Caches the last flood fill: a turn lists the reachable cells and then checks a move.
        self._flooded = 0
        self._names = _names  # sorted; a treasure's number in the bitboard is its index plus 1

    @classmethod
    @known_keywords
    def from_text(
        cls,
        text: str | Sequence[str],
        *,
        spare: str,
        treasures: Mapping[str, Sequence[int] | str] | None = None,
    ) -> "Board":
        """Read one line of │─└┌┐┘├┬┤┴┼ for each row. Blanks and empty lines are ignored."""
        rows = _read_rows(text)
        if treasures is not None and not isinstance(treasures, Mapping):
            raise LabError(
                f'treasures is a dict such as {{"owl": (1, 2)}}, not {short_repr(treasures)}.'
            )
        layout = layout_of(len(rows))
        names: dict[int, str] = {}
        for key, where in (treasures or {}).items():
            name = as_name(key, "A treasure's name")
            if name == "spare" or name in names.values():
                raise LabError(f"The name {name!r} is taken. Give the treasure another.")
            if isinstance(where, str):
                as_choice(where, f"The place of the {name}, if not a cell,", ["spare"])
                place = layout.spare
            else:
                place = layout.place(as_cell(where, layout.size))
            if place in names:
                raise LabError(
                    f"The {names[place]} and the {name} are both on {where}. A tile holds one."
                )
            names[place] = name
        places = sorted(names, key=names.__getitem__)
        bits = layout.pack([*(tile for row in rows for tile in row), Tile(spare)], places)
        return cls(layout.size, bits, tuple(names[place] for place in places))

    def to_text(self) -> str:
        """Write one line of tiles for each row."""
        tiles = "".join(self._layout.tile(self._bits, p) for p in range(self._layout.spare))
        return "\n".join(tiles[at : at + self.size] for at in range(0, len(tiles), self.size))

    @property
    def size(self) -> int:
        return self._layout.size

    @property
    def spare(self) -> Tile:
        """The tile that is off the board, in its current rotation."""
        return self._layout.tile(self._bits, self._layout.spare)

    @property
    def treasures(self) -> dict[str, Place]:
        """A new dict that gives the place of each treasure."""
        layout, bits = self._layout, self._bits
        found = {
            layout.treasure(bits, place): at for place, at in enumerate((*layout.cells, "spare"))
        }
        return {name: found[number] for number, name in enumerate(self._names, 1)}  # type: ignore[misc]

    def __getitem__(self, cell: Cell) -> Tile:
        return self._layout.tile(self._bits, self._layout.place(as_cell(cell, self.size)))

    def find(self, treasure: str) -> Place:
        """Return the cell of a treasure, or "spare"."""
        place = self._place(self._name(treasure))
        return "spare" if place == self._layout.spare else self._layout.cells[place]

    def treasure_at(self, where: Place) -> str | None:
        """Return the name of the treasure on a cell or on "spare", or None."""
        if isinstance(where, str) and where == "spare":
            return self._treasure(self._layout.spare)
        return self._treasure(self._layout.place(as_cell(where, self.size)))

    def reachable(self, start: Cell) -> frozenset[Cell]:
        """Return the cells that corridors join to `start`, including `start` itself."""
        return self._layout.cells_in(self._area(as_cell(start, self.size)))

    def path(self, start: Cell, end: Cell) -> tuple[Cell, ...] | None:
        """Return a shortest walk, including both its ends, or None if there is none."""
        return shortest_paths(self, as_cell(start, self.size)).get(as_cell(end, self.size))

    def _area(self, start: Cell) -> int:
        area, cell = self._flooded, self._layout.area_of(start)
        if not area & cell:
            area = self._flooded = self._layout.flood(self._bits, cell)
        return area

    def _place(self, thing: object) -> int:
        """Return the bitboard's place for a cell, a treasure or "spare"."""
        if not isinstance(thing, str):
            return self._layout.place(as_cell(thing, self.size))
        if thing == "spare":
            return self._layout.spare
        return self._layout.find(self._bits, self._names.index(self._name(thing)) + 1)

    def _name(self, treasure: object) -> str:
        if not self._names:
            raise LabError(f"There is no {short_repr(treasure)}: this board has no treasures.")
        return as_choice(treasure, "A treasure", self._names)

    def _treasure(self, place: int) -> str | None:
        number = self._layout.treasure(self._bits, place)
        return self._names[number - 1] if number else None

    def _pushed(self, lane: Lane, tile: Tile) -> "Board":
        return Board(self._layout.size, self._layout.push(self._bits, lane, tile), self._names)

    def _turned(self, cell: Cell, quarters: int) -> "Board":
        layout, tile = self._layout, self[cell].rotated(quarters)
        return Board(self.size, layout.with_tile(self._bits, layout.place(cell), tile), self._names)

    def _value(self) -> tuple[int, int, tuple[str, ...]]:
        return self.size, self._bits, self._names

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Board, self._value()

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Board {self.size}×{self.size}, spare {self.spare}>"

    def to_svg(self) -> str:
        """Draw the board as SVG."""
        from ..pictures.sliding import board_svg

        return board_svg(self)

    _repr_svg_ = to_svg


def as_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise LabError(
            "board must be a Board, such as game.state.board or Board.from_text(...), "
            f"not {short_repr(board)}."
        )
    return board


def _read_rows(text: str | Iterable[str]) -> list[list[Tile]]:
    lines = text.splitlines() if isinstance(text, str) else as_tuple(text, "A board, if not text,")
    rows: dict[int, list[Tile]] = {}
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise FormatError(f"A row is a line of tiles, not {short_repr(line)}.", None, number)
        characters = "".join(line.replace("\ufeff", "").split())
        if len(characters) > SIZES[-1] or (characters and len(rows) == SIZES[-1]):
            raise FormatError(f"A board has at most {SIZES[-1]} rows and columns.", None, number)
        try:
            if characters:
                rows[number] = [Tile(character) for character in characters]
        except LabError as error:
            raise FormatError(str(error), None, number) from None
    if len(rows) not in SIZES:
        raise FormatError(f"A board has {join_words(SIZES)} rows, not {len(rows)}.")
    for number, row in rows.items():
        if len(row) != len(rows):
            cause = f"This row has {len(row)} tiles. A board of {len(rows)} rows needs {len(rows)}."
            raise FormatError(cause, None, number)
    return list(rows.values())


def openings_of(board: Board) -> bytes:
    """Return a bit for each side (up, right, down, left) and each place (the cells, the spare)."""
    return board._layout.openings(board._bits)


def shortest_paths(board: Board, start: Cell) -> dict[Cell, tuple[Cell, ...]]:
    """Map each reachable cell to a shortest walk from `start`, found breadth first.

    Variants judge these very paths, so saved games depend on how ties are broken.
    """
    passages = board._layout.passages(board._bits)
    paths: dict[Cell, tuple[Cell, ...]] = {start: (start,)}
    queue = [start]
    for cell in queue:
        for neighbor in board._layout.neighbors(passages, cell):
            if neighbor not in paths:
                paths[neighbor] = (*paths[cell], neighbor)
                queue.append(neighbor)
    return paths
