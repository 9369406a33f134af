"""Prints figures beside their targets."""

from collections.abc import Iterable


def report(rows: Iterable[tuple[str, float, str, float]]) -> int:
    """Each row is a name, a figure, "at least" or "at most", and a target. Returns an exit code."""
    missed = False
    for name, value, bound, target in rows:
        met = value >= target if bound == "at least" else value <= target
        missed |= not met
        print(f"{name:<48}{value:>10,.2f}  {bound} {target:<8,}{'met' if met else 'MISSED'}")
    return int(missed)
