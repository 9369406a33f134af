"""A static picture of a paper map: pencil on squared paper. A cell is 100 units wide."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import pairwise
from string import ascii_lowercase

from ..core.cells import STEPS, Cell, Direction
from ..paper.maps.draft import terrain_of
from ..paper.maps.map import Map
from ..paper.maps.terrain import Edge, direction_to
from .paper_art import PALETTE, sign

_MARGIN = 62
_THINGS = {
    "arsenals": "arsenal",
    "hospitals": "hospital",
    "treasures": "treasure",
    "fake_treasures": "fake",
}


def map_svg(game_map: Map, tints: Mapping[str, Iterable[Cell]] | None = None) -> str:
    """Draw a whole map. `tints` maps a colour to the cells to shade in it."""
    shade = "".join(
        f'<rect x="{col * 100}" y="{row * 100}" width="100" height="100" fill="{color}" '
        'opacity=".4"/>'
        for color, cells in (tints or {}).items()
        for row, col in cells
    )
    outer = [edge for edge in terrain_of(game_map).outer_edges if edge not in game_map.exits]
    drawing = f"{''.join(_contents(game_map))}{shade}{_lines(game_map.walls, 8)}{_lines(outer, 14)}"
    return _sheet(game_map.size, f"A {game_map.size}×{game_map.size} Paper Labyrinth map", drawing)


def hidden_svg(size: int, caption: str) -> str:
    """Draw a blank map of this size, as a placeholder where a widget cannot run."""
    side, pencil = size * 100, PALETTE["pencil"]
    drawing = (
        f'<path d="M0 0h{side}v{side}H0z" stroke="{pencil}" stroke-width="8" '
        'stroke-dasharray="14 19.3"/>'
        f'<g fill="{pencil}"><text x="{side / 2}" y="{side * 0.62}" font-size="{side * 0.45}" '
        'opacity=".5">?</text>'
        f'<text x="{side / 2}" y="{side * 0.82}" font-size="{side * 0.042}">'
        f"{escape(caption)}</text></g>"
    )
    return _sheet(size, caption, drawing)


def _sheet(size: int, title: str, drawing: str) -> str:
    side = size * 100
    width = side + 2 * _MARGIN
    squares = "".join(
        f"M{at} -{_MARGIN}v{width}M-{_MARGIN} {at}h{width}" for at in range(-50, side + 51, 50)
    )
    cells = "".join(f"M{at} 0v{side}M0 {at}h{side}" for at in range(100, side, 100))
    pixels = min(round(width * 0.52), 560)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{pixels}" height="{pixels}" '
        f'viewBox="-{_MARGIN} -{_MARGIN} {width} {width}" style="max-width:100%;height:auto" '
        'fill="none" stroke-width="4.5" stroke-linecap="round" stroke-linejoin="round" '
        'font-family="sans-serif" text-anchor="middle">'
        f"<title>{escape(title)}</title>"
        f'<rect x="-{_MARGIN}" y="-{_MARGIN}" width="{width}" height="{width}" rx="14" '
        f'fill="{PALETTE["sheet"]}"/>'
        f'<path d="{squares}" stroke="#d9e6f2" stroke-width="1.5"/>'
        f'<path d="{cells}" stroke="#a9c3dc" stroke-width="2"/>{drawing}</svg>'
    )


def _contents(game_map: Map) -> Iterator[str]:
    for river in game_map.rivers:
        points = " ".join(f"{col * 100 + 50},{row * 100 + 50}" for row, col in river)
        yield f'<polyline points="{points}" stroke="{PALETTE["shallows"]}" stroke-width="56"/>'
        for cell, below in pairwise(river):
            yield _at(cell, "river", _pointing("flow", direction_to(cell, below), 0))
        yield _at(river[-1], "river end", sign("river end"))
    for letter, chain in zip(ascii_lowercase, game_map.wormholes, strict=False):
        for place, cell in enumerate(chain, 1):
            name = f"{letter}{place}"
            spiral = f'<g transform="translate(-6 -10) scale(.9)">{sign("wormhole")}</g>'
            label = f'<text x="20" y="38" font-size="26" fill="{PALETTE["worm"]}">{name}</text>'
            yield _at(cell, f"wormhole {name}", spiral + label)
    for things, thing in _THINGS.items():
        yield from (_at(cell, thing, sign(thing)) for cell in getattr(game_map, things))
    for cell, direction in game_map.exits:
        yield _at(cell, "exit", _pointing("way out", direction, 72))
    for k in range(game_map.size):
        yield (
            f'<g fill="#6f8499" font-size="20"><text x="{k * 100 + 18}" y="-20">{k}</text>'
            f'<text x="-28" y="{k * 100 + 26}">{k}</text></g>'
        )


def _pointing(name: str, direction: Direction, out: int) -> str:
    turn = 90 * list(STEPS).index(direction)
    return f'<g transform="rotate({turn}) translate(0 {-out})">{sign(name)}</g>'


def _lines(edges: Iterable[Edge], width: int) -> str:
    path = "".join(map(_line, edges))
    return f'<path d="{path}" stroke="{PALETTE["pencil"]}" stroke-width="{width}"/>'


def _at(cell: Cell, title: str, fragment: str) -> str:
    place = f"translate({cell[1] * 100 + 50} {cell[0] * 100 + 50})"
    return f'<g transform="{place}"><title>{title}</title>{fragment}</g>'


def _line(edge: Edge) -> str:
    (row, col), direction = edge
    x, y = (col + (direction == "right")) * 100, (row + (direction == "down")) * 100
    return f"M{x} {y}{'h' if direction in ('up', 'down') else 'v'}100"
