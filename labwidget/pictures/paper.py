"""A static picture of a paper map: pencil on squared paper. A cell is 100 units wide."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase

from ..core.cells import STEPS, Cell
from ..paper.map import Map
from ..paper.terrain import Edge, direction_to

_MARGIN = 62
_PENCIL, _WATER, _PURPLE, _GREEN = "#34312e", "#1d6fb8", "#7a3fb0", "#1d7a45"

_SIGNS = {
    "arsenals": (
        "arsenal",
        '<path d="M-22 22L22-22M22 22L-22-22M-25 7L-7 25M25 7L7 25" stroke="#5a4632"/>',
    ),
    "hospitals": (
        "hospital",
        '<path d="M-8-24h16v16h16v16h-16v16h-16v-16h-16v-16h16z" fill="#f6c9c2" stroke="#c0392b"/>',
    ),
    "treasures": (
        "treasure",
        '<path d="M-25 20v-26q0-14 14-14h22q14 0 14 14v26z" fill="#ffd95e" stroke="#8a5a10"/>'
        '<path d="M-25-2h50M0-5v11" stroke="#8a5a10"/>',
    ),
}
_SPIRAL = "M0 0a5 5 0 0 1 10 0a10 10 0 0 1-20 0a15 15 0 0 1 30 0a20 20 0 0 1-20 20"
_ARROW = "M0 15V-15M-10-5L0-15L10-5"


def map_svg(plan: Map) -> str:
    side = plan.size * 100
    width = side + 2 * _MARGIN
    squares = "".join(
        f"M{at} -{_MARGIN}v{width}M-{_MARGIN} {at}h{width}" for at in range(-50, side + 51, 50)
    )
    cells = "".join(f"M{at} 0v{side}M0 {at}h{side}" for at in range(100, side, 100))
    outer = [edge for edge in plan._terrain.outer_edges if edge not in plan.exits]
    pixels = min(round(width * 0.52), 560)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{pixels}" height="{pixels}" '
        f'viewBox="-{_MARGIN} -{_MARGIN} {width} {width}" style="max-width:100%;height:auto" '
        'fill="none" stroke-width="4.5" stroke-linecap="round" stroke-linejoin="round" '
        'font-family="sans-serif" text-anchor="middle">'
        f"<title>A {plan.size}×{plan.size} Paper Labyrinth map</title>"
        f'<rect x="-{_MARGIN}" y="-{_MARGIN}" width="{width}" height="{width}" rx="14" '
        'fill="#fffdf6"/>'
        f'<path d="{squares}" stroke="#d9e6f2" stroke-width="1.5"/>'
        f'<path d="{cells}" stroke="#a9c3dc" stroke-width="2"/>'
        f"{''.join(_contents(plan))}"
        f'<path d="{"".join(map(_line, plan.walls))}" stroke="{_PENCIL}" stroke-width="8"/>'
        f'<path d="{"".join(map(_line, outer))}" stroke="{_PENCIL}" stroke-width="14"/></svg>'
    )


def _contents(plan: Map) -> Iterator[str]:
    for river in plan.rivers:
        points = " ".join(f"{col * 100 + 50},{row * 100 + 50}" for row, col in river)
        yield f'<polyline points="{points}" stroke="#bfe0f7" stroke-width="56"/>'
        for cell, below in pairwise(river):
            yield _at(cell, "river", _arrow(direction_to(cell, below), 0, _WATER))
        pool = f'<circle r="36" fill="#bfe0f7"/><circle r="15" stroke="{_WATER}"/>'
        yield _at(river[-1], "river end", pool)
    for letter, chain in zip(ascii_lowercase, plan.wormholes, strict=False):
        for place, cell in enumerate(chain, 1):
            spiral = f'<path d="{_SPIRAL}" transform="translate(-8 -12)" stroke="{_PURPLE}"/>'
            label = f'<text x="16" y="36" font-size="26" fill="{_PURPLE}">{letter}{place}</text>'
            yield _at(cell, f"wormhole {letter}{place}", spiral + label)
    for name, (title, sign) in _SIGNS.items():
        yield from (_at(cell, title, sign) for cell in getattr(plan, name))
    for cell, direction in plan.exits:
        yield _at(cell, "exit", _arrow(direction, 72, _GREEN))
    for k in range(plan.size):
        yield (
            f'<g fill="#6f8499" font-size="20"><text x="{k * 100 + 18}" y="-20">{k}</text>'
            f'<text x="-28" y="{k * 100 + 26}">{k}</text></g>'
        )


def _arrow(direction: str, out: int, color: str) -> str:
    turn = 90 * list(STEPS).index(direction)
    return f'<path d="{_ARROW}" transform="rotate({turn}) translate(0 {-out})" stroke="{color}"/>'


def _at(cell: Cell, title: str, fragment: str) -> str:
    place = f"translate({cell[1] * 100 + 50} {cell[0] * 100 + 50})"
    return f'<g transform="{place}"><title>{title}</title>{fragment}</g>'


def _line(edge: Edge) -> str:
    (row, col), direction = edge
    x, y = (col + (direction == "right")) * 100, (row + (direction == "down")) * 100
    return f"M{x} {y}{'h' if direction in ('up', 'down') else 'v'}100"
