"""Converts a maze to blocks, where each wall is a cell, or to a networkx graph."""

from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np

from ..core.cells import Cell
from ..core.extras import imported
from ..search.problem import Edge
from .formats.source import ParsedMaze
from .grid import Costs, check_shape


def to_blocks(parsed: ParsedMaze) -> ParsedMaze:
    """Turn each thin wall, each gap between cells and each corner into a cell of its own.

    A gap costs the mean of the two cells that it joins. A corner is a wall if any wall touches it.
    """
    rows, cols = parsed.costs.shape
    check_shape(2 * rows + 1, 2 * cols + 1, "As blocks, a maze")
    right, below = parsed.thin_walls()
    across = np.where(right, inf, (parsed.costs[:, :-1] + parsed.costs[:, 1:]) / 2)
    down = np.where(below, inf, (parsed.costs[:-1] + parsed.costs[1:]) / 2)
    costs = np.full((2 * rows + 1, 2 * cols + 1), inf)
    costs[1::2, 1::2] = parsed.costs
    costs[1::2, 2:-1:2] = across
    costs[2:-1:2, 1::2] = down
    costs[2:-1:2, 2:-1:2] = (across[:-1] + across[1:] + down[:, :-1] + down[:, 1:]) / 4
    if parsed.diagonal and parsed.corners == "always":
        _open_squeezes(costs, parsed)
    start, *goals = (c and (2 * c[0] + 1, 2 * c[1] + 1) for c in (parsed.start, *parsed.goals))
    kept = [goal for goal in goals if goal]
    return ParsedMaze(costs, start, kept, diagonal=parsed.diagonal, corners=parsed.corners)


def _open_squeezes(blocks: Costs, parsed: ParsedMaze) -> None:
    """Make floor of each corner where a diagonal step squeezes between two blocked cells."""
    costs, (right, below) = parsed.costs, parsed.thin_walls()
    rising, falling = (costs[1:, :-1], costs[:-1, 1:]), (costs[:-1, :-1], costs[1:, 1:])
    top, bottom, left, far = right[:-1], right[1:], below[:, :-1], below[:, 1:]
    for ends, sides, walled in (
        (rising, falling, (left | top) & (bottom | far)),
        (falling, rising, (top | far) & (left | bottom)),
    ):
        squeezes = (np.minimum(*sides) == inf) & ~walled
        np.copyto(
            blocks[2:-1:2, 2:-1:2],
            (ends[0] + ends[1]) / 2,
            where=squeezes & (ends[0] + ends[1] < inf),
        )


def to_networkx(costs: Costs, neighbors: Callable[[Cell], list[Edge]]) -> Any:
    networkx = imported("networkx", "make a networkx graph")
    cells = [(row, col) for row, col in np.argwhere(costs < inf).tolist()]
    graph: Any = networkx.DiGraph()
    graph.add_nodes_from(cells)
    graph.add_weighted_edges_from((cell, *edge) for cell in cells for edge in neighbors(cell))
    return graph
