"""The master's hidden map, as an immutable value that is checked when it is made."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...core import files, limits
from ...core.arguments import as_choice, as_int, as_tuple, is_list, known_keywords
from ...core.cells import STEPS, Cell, as_cell
from ...core.chance import as_seed
from ...core.errors import LabError
from ...core.wording import short_repr
from ..problem import EscapeProblem
from . import generator, map_text
from .draft import DraftMap, contents, contradictions, terrain_of
from .terrain import Edge, Ground, beyond, inner_edge, inside

SIZES = limits.MAP_SIZES


@dataclass(frozen=True, init=False, repr=False)
class Map(DraftMap):
    """A square of cells, with walls, exits and the things that stand in the cells.

    A wall or an exit is `(cell, direction)`. A river lists its cells from its source.

    >>> game_map = Map(size=4, walls=[((0, 0), "right")], exits=[((3, 1), "down")],
    ...            rivers=[[(2, 2), (1, 2), (1, 3)]], treasures=[(2, 0)])
    >>> game_map.kind_at((1, 3)), game_map.flaws()
    ('river end', ())
    """

    seed: int | None = field(default=None, compare=False)  # if it was generated

    @known_keywords
    def __init__(
        self,
        size: int,
        *,
        exits: Iterable[tuple[Cell, str]] = (),
        treasures: Iterable[Cell] = (),
        walls: Iterable[tuple[Cell, str]] = (),
        rivers: Iterable[Sequence[Cell]] = (),
        wormholes: Iterable[Sequence[Cell]] = (),
        arsenals: Iterable[Cell] = (),
        hospitals: Iterable[Cell] = (),
        fake_treasures: Iterable[Cell] = (),
    ) -> None:
        size = as_size(size)

        def cells(given: object, what: str) -> tuple[Cell, ...]:
            return tuple(as_cell(cell, size) for cell in _items(given, what))

        def chains(given: object, what: str) -> list[tuple[Cell, ...]]:
            each = f"Each of {what}"
            return [cells(as_tuple(chain, each), each) for chain in _items(given, what)]

        # Sort the parts, so that the order in which they were listed does not affect equality.
        # Chains of wormholes keep their order, which gives them their numbers.
        vars(self).update(
            size=size,
            walls=tuple(sorted({_as_wall(wall, size) for wall in _items(walls, "walls")})),
            exits=tuple(sorted({_as_exit(door, size) for door in _items(exits, "exits")})),
            rivers=tuple(sorted(chains(rivers, "rivers"))),
            wormholes=tuple(chains(wormholes, "wormholes")),
            arsenals=tuple(sorted(cells(arsenals, "arsenals"))),
            hospitals=tuple(sorted(cells(hospitals, "hospitals"))),
            treasures=tuple(sorted(cells(treasures, "treasures"))),
            fake_treasures=tuple(sorted(cells(fake_treasures, "fake_treasures"))),
            seed=None,
        )
        if contradiction := next(contradictions(self), None):
            raise LabError(contradiction.text)

    @classmethod
    @known_keywords
    def generate(
        cls,
        size: int = 6,
        *,
        seed: int | None = None,
        rivers: Sequence[int] | None = None,
        wormholes: Sequence[int] | None = None,
        arsenals: int | None = None,
        hospitals: int | None = None,
        exits: int = 1,
        treasures: int = 1,
        walls: float = 0.22,
        fake_treasures: int = 0,
    ) -> "Map":
        """Make a random fair map. Options that are left out get defaults that suit the size.

        `rivers` and `wormholes` are lists of lengths. `walls` is the share of the inner edges that
        get a wall. `fake_treasures` look like the real ones until they are carried to an exit.
        """
        size, seed = as_size(size), as_seed(seed)
        spec = generator.as_spec(
            size, rivers, wormholes, arsenals, hospitals, exits, treasures, walls, fake_treasures
        )
        game_map = cls(size, **generator.generate(spec, seed))
        vars(game_map)["seed"] = seed
        return game_map

    @classmethod
    def from_text(cls, text: str) -> "Map":
        """Read the form that `to_text` writes."""
        return map_text.read(text, None, cls)

    @classmethod
    def load(cls, path: files.FilePath) -> "Map":
        return map_text.read(files.read_text(path, limits.MAP_BYTES, legacy=True), str(path), cls)

    def to_text(self) -> str:
        return map_text.write(self)

    def save(self, path: files.FilePath) -> None:
        files.write_atomically(path, map_text.for_file(self).encode())

    def kind_at(self, cell: Cell) -> Ground:
        """Return "empty", "river", "river end", "wormhole", "arsenal" or "hospital"."""
        return self._kinds.get(as_cell(cell, self.size), "empty")

    def flaws(self) -> tuple[str, ...]:
        """Return sentences that say why the map is unfair. A fair map has none."""
        return tuple(flaw.text for flaw in terrain_of(self).flaws(self._walls, self.exits))

    def problem(self, start: Cell) -> "EscapeProblem[Map]":
        """Make a `search` problem: fetch a treasure and leave, alone and with no grenades."""
        return EscapeProblem(self, as_cell(start, self.size))

    @cached_property
    def _walls(self) -> frozenset[Edge]:
        return frozenset(self.walls)

    @cached_property
    def _kinds(self) -> dict[Cell, Ground]:
        return {
            c: kind for c, kind in contents(self) if kind != "treasure" and kind != "fake treasure"
        }

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<paper.Map {self.size}×{self.size}>"

    def to_svg(self) -> str:
        """Draw the whole map as SVG. A notebook saves the picture, so players may see it."""
        from ...pictures.paper import map_svg

        return map_svg(self)

    _repr_svg_ = to_svg


def as_size(size: object) -> int:
    return as_int(size, "size", SIZES[0], SIZES[-1])


def _items(given: object, what: str) -> tuple[Any, ...]:
    return tuple(given) if isinstance(given, Set) else as_tuple(given, what)


def as_edge(given: Any, size: int, what: str) -> Edge:
    pair = tuple(given) if is_list(given) else ()
    if len(pair) != 2 or not is_list(pair[0]):
        raise LabError(
            f'{what} is a cell and a direction, as ((0, 0), "right"), not {short_repr(given)}.'
        )
    return as_cell(pair[0], size), as_choice(pair[1], "A direction", STEPS)


def _as_wall(given: object, size: int) -> Edge:
    cell, direction = as_edge(given, size, "A wall")
    if not inside(beyond(cell, direction), size):
        raise LabError(f"The wall {direction} from {cell} is the monolith. List only inner walls.")
    return inner_edge(cell, direction)


def _as_exit(given: object, size: int) -> Edge:
    cell, direction = as_edge(given, size, "An exit")
    if inside(beyond(cell, direction), size):
        raise LabError(f"The exit {direction} from {cell} is inside. It must be in the outer wall.")
    return cell, direction
