"""A bitboard: a whole board in one int, as bit planes side by side.

A plane has one bit for each place: the cells row by row, and then the spare.

    bit    0      1     ...  n*n - 1   n*n
         (0,0)  (0,1)        (n-1,n-1) spare

The planes follow each other, `stride` = n*n + 1 bits apart:

    | open up | open right | open down | open left | 8 planes: the treasure's number, 0 for none |

A push moves every plane in the same way, so it takes only a few masks and shifts. An "area" is a
set of cells, stored as a single plane.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..core.cells import Cell
from .tiles import SIDES_OPEN, TILE_WITH, Tile

Side = Literal["top", "right", "bottom", "left"]
OPPOSITE: dict[Side, Side] = {"top": "bottom", "right": "left", "bottom": "top", "left": "right"}

_SHAPE_PLANES = 4
_TREASURE_PLANES = 8  # enough to number a treasure on each tile of the largest board


class Lane(NamedTuple):
    """The row or column that one arrow pushes, in the direction that it slides."""

    carries: dict[Cell, Cell]  # where a pawn goes from each cell; the last wraps to the first
    last: Cell
    entry: int  # the place where the spare comes in
    exit: int  # the place of the tile that falls out
    step: int  # the difference between one place and the next
    moving: int  # a mask, in every plane, of the lane without the tile that falls out
    still: int  # a mask, in every plane, of all but the lane and the spare


class BitLayout:
    """The masks and bit operations for boards of one size."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.cells = tuple((row, col) for row in range(size) for col in range(size))
        self.spare = size * size
        self.stride = self.spare + 1
        self._board = (1 << self.spare) - 1
        self._not_last_col = sum(1 << self.place(c) for c in self.cells if c[1] < size - 1)
        # A tile at place 0 has one bit in each plane. Shift those bits to put the tile elsewhere.
        self._whole = self._standing((1 << _SHAPE_PLANES + _TREASURE_PLANES) - 1)
        self._shape = self._standing((1 << _SHAPE_PLANES) - 1)
        self._shapes = {tile: self._standing(sides) for sides, tile in TILE_WITH.items()}
        self._tiles = {bits: tile for tile, bits in self._shapes.items()}
        self._numbers = {
            self._standing(n << _SHAPE_PLANES): n for n in range(1 << _TREASURE_PLANES)
        }
        self.lanes = {
            (side, index): self._lane(side, index)
            for side in OPPOSITE
            for index in range(1, size, 2)
        }

    def _standing(self, code: int) -> int:
        """Spread the bits of `code` over the planes, one in each, at place 0."""
        return sum(1 << k * self.stride for k in range(code.bit_length()) if code >> k & 1)

    def _lane(self, side: Side, index: int) -> Lane:
        cells = [(k, index) if side in ("top", "bottom") else (index, k) for k in range(self.size)]
        if side in ("bottom", "right"):
            cells.reverse()
        places = [self.place(cell) for cell in cells]
        moving = sum(self._whole << place for place in places[:-1])
        outside = set(range(self.spare)) - set(places)
        return Lane(
            carries=dict(zip(cells, cells[1:] + cells[:1], strict=True)),
            last=cells[-1],
            entry=places[0],
            exit=places[-1],
            step=places[1] - places[0],
            moving=moving,
            still=sum(self._whole << place for place in outside),
        )

    def place(self, cell: Cell) -> int:
        return cell[0] * self.size + cell[1]

    def pack(self, tiles: Sequence[Tile], treasures: Sequence[int]) -> int:
        """Build a bitboard from each place's tile, and the places of treasures 1, 2, ..."""
        numbers = {place: number for number, place in enumerate(treasures, 1)}
        return sum(
            self._standing(SIDES_OPEN[tile] | numbers.get(place, 0) << _SHAPE_PLANES) << place
            for place, tile in enumerate(tiles)
        )

    def tile(self, bits: int, place: int) -> Tile:
        return self._tiles[bits >> place & self._shape]

    def with_tile(self, bits: int, place: int, tile: Tile) -> int:
        """Change the shape of the tile on a place. Its treasure stays."""
        return bits & ~(self._shape << place) | self._shapes[tile] << place

    def openings(self, bits: int) -> bytes:
        """Return the four planes of the tiles' shapes, lowest bit first."""
        width = _SHAPE_PLANES * self.stride
        return (bits & (1 << width) - 1).to_bytes(-(-width // 8), "little")

    def treasure(self, bits: int, place: int) -> int:
        return self._numbers[bits >> place & (self._whole ^ self._shape)]

    def find(self, bits: int, number: int) -> int:
        """Return the place of the treasure with this number, on the board or on the spare."""
        places = (1 << self.stride) - 1
        for k in range(_TREASURE_PLANES):
            plane = bits >> (_SHAPE_PLANES + k) * self.stride
            places &= plane if number >> k & 1 else ~plane
        return places.bit_length() - 1

    def push(self, bits: int, lane: Lane, tile: Tile) -> int:
        """Slide a lane. The spare goes in, turned to `tile`, and the last tile takes its place."""
        _, _, entry, out, step, moving, still = lane
        incoming = bits >> self.spare & (self._whole ^ self._shape) | self._shapes[tile]
        slid = (bits & moving) << step if step > 0 else (bits & moving) >> -step
        return bits & still | slid | incoming << entry | (bits >> out & self._whole) << self.spare

    def carried(self, area: int, lane: Lane) -> int:
        """Return the area that a push carries pawns to from `area`."""
        moved, step = area & lane.moving, lane.step
        slid = moved << step if step > 0 else moved >> -step
        return area & lane.still | slid | (area >> lane.exit & 1) << lane.entry

    def slid(self, places: int, lane: Lane) -> int:
        """Return where a push slides the tiles on `places`, which may include the spare."""
        staying = self.carried(places & self._board & ~(1 << lane.exit), lane)
        incoming, falling = places >> self.spare, places >> lane.exit & 1
        return staying | incoming << lane.entry | falling << self.spare

    def passages(self, bits: int) -> tuple[int, int]:
        """Return two areas: the cells joined to their right neighbour, and to the one below."""
        stride, board = self.stride, self._board
        right = bits >> stride & bits >> 3 * stride + 1 & self._not_last_col
        down = bits >> 2 * stride & board & (bits & board) >> self.size
        return right, down

    def flood(self, bits: int, area: int) -> int:
        """Flood fill: return the area that corridors join to `area`."""
        right, down = self.passages(bits)
        size = self.size
        while True:
            grown = (
                area
                | (area & right) << 1
                | area >> 1 & right
                | (area & down) << size
                | area >> size & down
            )
            if grown == area:
                return area
            area = grown

    def rings(self, bits: int, before: Sequence[int], most: int) -> list[int]:
        """Return the areas within 0, 1, 2... steps of a pawn that is in `before[k]` after k steps.

        The list has at most `most` areas. It ends early if the area stops growing.
        """
        right, down = self.passages(bits)
        size, area, rings = self.size, 0, []
        for steps in range(most):
            grown = (
                area
                | (area & right) << 1
                | area >> 1 & right
                | (area & down) << size
                | area >> size & down
            )
            if steps < len(before):
                grown |= before[steps]
            elif grown == area:
                break
            rings.append(area := grown)
        return rings

    def area_of(self, cell: Cell) -> int:
        return 1 << cell[0] * self.size + cell[1]

    def holds(self, area: int, cell: Cell) -> bool:
        return area & self.area_of(cell) != 0

    def cells_in(self, area: int) -> frozenset[Cell]:
        return frozenset(self.listed(area))

    def listed(self, area: int) -> list[Cell]:
        """Return an area's cells, last first."""
        cells, found = self.cells, []
        while area:
            place = area.bit_length() - 1
            found.append(cells[place])
            area ^= 1 << place
        return found

    def neighbors(self, passages: tuple[int, int], cell: Cell) -> Iterator[Cell]:
        """Yield the cells one step along a corridor, in the order up, right, down, left."""
        right, down = passages
        place, size = self.place(cell), self.size
        if down << size >> place & 1:
            yield self.cells[place - size]
        if right >> place & 1:
            yield self.cells[place + 1]
        if down >> place & 1:
            yield self.cells[place + size]
        if right << 1 >> place & 1:
            yield self.cells[place - 1]


@functools.cache
def layout_of(size: int) -> BitLayout:
    return BitLayout(size)
