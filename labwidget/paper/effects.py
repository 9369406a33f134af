"""The effects that only the paper game has. `reactions.py` applies them."""

from dataclasses import dataclass

from ..core import effects
from ..core.arguments import as_choice, as_int
from ..core.cells import STEPS, Cell, Direction
from ..core.effects import Effect
from ..core.errors import LabError
from .actions import WEAPONS
from .maps.terrain import beyond, inside

LARGEST_KIT = 999


@dataclass(frozen=True)
class Wound(Effect):
    """Hit a player as a weapon would. They drop their treasure, and may die."""

    seat: int


@dataclass(frozen=True)
class Heal(Effect):
    """Make a wounded player healthy."""

    seat: int


@dataclass(frozen=True)
class _OfWeapons(Effect):
    seat: int
    weapon: str
    count: int = 1

    def _checked(self) -> dict[str, object]:
        singular = {"bullet": "bullets", "grenade": "grenades", "knife": "knives"}
        return {
            "weapon": as_choice(
                singular.get(str(self.weapon), self.weapon), "weapon", list(WEAPONS.values())
            ),
            "count": as_int(self.count, "count", 0, LARGEST_KIT),
        }


@dataclass(frozen=True)
class GiveWeapon(_OfWeapons):
    """Give a player some "bullets", "grenades" or "knives"."""


@dataclass(frozen=True)
class TakeWeapon(_OfWeapons):
    """Take some "bullets", "grenades" or "knives" from a player, as far as they have them."""


@dataclass(frozen=True)
class _OfWalls(Effect):
    cell: Cell
    direction: Direction

    def _checked(self) -> dict[str, object]:
        return {"direction": as_choice(self.direction, "A direction", STEPS)}

    def _check_against(self, size: int, seats: int) -> None:
        super()._check_against(size, seats)
        if not inside(beyond(self.cell, self.direction), size):
            raise LabError("That side is in the outer wall, which cannot change.")


@dataclass(frozen=True)
class BuildWall(_OfWalls):
    """Build an inner wall on one side of a cell, unless a river flows through that side."""


@dataclass(frozen=True)
class RemoveWall(_OfWalls):
    """Remove the inner wall on one side of a cell, if there is one."""


KINDS = (*effects.SHARED, Wound, Heal, GiveWeapon, TakeWeapon, BuildWall, RemoveWall)
