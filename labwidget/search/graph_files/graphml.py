"""GraphML, which networkx reads."""

import warnings
from typing import Any

from ...core.errors import FormatError
from ...core.extras import imported
from ..edge_costs import number_in
from .parsed import Link, ParsedGraph, check_count


def is_graphml(text: str) -> bool:
    return "<graphml" in text[:4000]


def read(text: str, file: str) -> ParsedGraph:
    if "<!ENTITY" in text:
        raise FormatError("This GraphML defines XML entities, which are not read.", file)
    check_count(text.count("<node"), "nodes", file)
    check_count(text.count("<edge"), "edges", file)
    networkx = imported("networkx", "read GraphML")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about ports, and keys that have no type
            graph = networkx.parse_graphml(text.lstrip(), force_multigraph=True)
    except Exception as error:  # networkx lets through whatever a damaged file causes
        line = getattr(error, "position", [None])[0]
        what = "is cut short or damaged" if line else "cannot be read"
        cause = f"This GraphML {what}: {str(error)[:200]}"
        raise FormatError(cause, file, line) from None
    defaults = graph.graph.get("edge_default") or {}
    nodes = dict(graph.nodes(data=True))
    return ParsedGraph(
        file,
        [Link(a, b, defaults | data) for a, b, data in graph.edges(data=True)],
        listed=list(nodes),
        directed=graph.is_directed(),
        labels=_labels(nodes, "label") or _labels(nodes, "name"),
        positions=_positions(nodes),
    )


def _labels(nodes: dict[str, Any], key: str) -> dict[str, str]:
    """Return the nodes' labels, if each has its own."""
    labels = {node: str(data[key]).strip() for node, data in nodes.items() if data.get(key)}
    return labels if len(set(labels.values())) == len(nodes) else {}


def _positions(nodes: dict[str, Any]) -> dict[str, tuple[float, float]]:
    places = {
        node: (number_in(data.get("x")), number_in(data.get("y"))) for node, data in nodes.items()
    }
    whole = all(v is not None and abs(v) < 1e100 for place in places.values() for v in place)
    return places if whole and len(set(places.values())) == len(places) else {}
