"""A maze in other shapes: with its walls as cells, and as a networkx graph."""

from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np

from ..core.cells import Cell
from ..core.errors import LabError
from ..search.problem import Edge
from .formats.source import Plan
from .grid import Costs, check_shape


def to_blocks(plan: Plan) -> Plan:
    """A gap costs the mean of the cells that it joins. A post stands wherever a wall touches it."""
    rows, cols = plan.costs.shape
    check_shape(2 * rows + 1, 2 * cols + 1, "As blocks, a maze")
    right, below = plan.thin_walls()
    across = np.where(right, inf, (plan.costs[:, :-1] + plan.costs[:, 1:]) / 2)
    down = np.where(below, inf, (plan.costs[:-1] + plan.costs[1:]) / 2)
    costs = np.full((2 * rows + 1, 2 * cols + 1), inf)
    costs[1::2, 1::2] = plan.costs
    costs[1::2, 2:-1:2] = across
    costs[2:-1:2, 1::2] = down
    costs[2:-1:2, 2:-1:2] = (across[:-1] + across[1:] + down[:, :-1] + down[:, 1:]) / 4
    start, *goals = (c and (2 * c[0] + 1, 2 * c[1] + 1) for c in (plan.start, *plan.goals))
    return Plan(costs, start, [goal for goal in goals if goal], diagonal=plan.diagonal)


def to_networkx(costs: Costs, neighbors: Callable[[Cell], list[Edge]]) -> Any:
    try:
        import networkx
    except ImportError:
        raise LabError("to_networkx needs networkx. Install it: pip install networkx") from None
    cells = [(row, col) for row, col in np.argwhere(costs < inf).tolist()]
    graph: Any = networkx.DiGraph()
    graph.add_nodes_from(cells)
    graph.add_weighted_edges_from((cell, *edge) for cell in cells for edge in neighbors(cell))
    return graph
