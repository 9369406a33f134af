"""Copies an immutable value with some changes, quickly enough for a game's inner loop."""

from typing import TypeVar

T = TypeVar("T")


def replaced(value: T, /, **changes: object) -> T:
    """Do the same as `dataclasses.replace`, but much faster, since it checks nothing."""
    changed = object.__new__(type(value))
    object.__setattr__(changed, "__dict__", value.__dict__ | changes)
    return changed
