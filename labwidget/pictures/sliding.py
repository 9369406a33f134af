"""Static pictures of the sliding game's boards and positions."""

from collections.abc import Collection, Iterator
from html import escape

from ..core.cells import Cell
from ..core.wording import plural
from ..sliding.actions import Arrow
from ..sliding.bitboard import Side
from ..sliding.board import Board, Place
from ..sliding.position import Position, headline
from ..sliding.puzzles.puzzle import Puzzle
from . import sliding_art as art
from .treasures import sticker

_QUARTER_TURNS: dict[Side, int] = {"top": 0, "right": 1, "bottom": 2, "left": 3}
_RING = "".join(
    f'<circle r="40" fill="none" stroke="{color}" stroke-width="{width}"/>'
    for color, width in (("#fff", 14), ("#a12fd6", 8))
)


def board_svg(board: Board) -> str:
    parts = [*_tiles(board, None, ()), *_arrows(board, None)]
    return _document(board, f"A {board.size}×{board.size} Labyrinth board", parts)


def puzzle_svg(puzzle: Puzzle) -> str:
    caption = f"Reach the {puzzle.target} in {plural(puzzle.par, 'turn')}."
    return position_svg(puzzle.game().state, caption, puzzle.board.find(puzzle.target))


def position_svg(position: Position, caption: str = "", ringed: Place | None = None) -> str:
    """Draw the board with its homes and pawns. Only public facts are used."""
    board = position.board
    parts = [*_tiles(board, position.spare_at, position.pawns), *_arrows(board, position.forbidden)]
    if ringed:
        at = _spare_point(board, position.spare_at) if ringed == "spare" else centre(ringed)
        parts.append(_placed(at, _RING))
    for color, cell in zip(position.colors, position.homes, strict=True):
        if not board.treasure_at(cell):
            parts.append(_placed(centre(cell), art.home(color)))
    for cell in dict.fromkeys(position.pawns):
        crowd = [c for c, pawn in zip(position.colors, position.pawns, strict=True) if pawn == cell]
        x, y = centre(cell)
        for color, (dx, dy, scale) in zip(crowd, art.CROWDS[len(crowd) - 1], strict=True):
            figure = f"<title>{color} pawn</title>{art.pawn(color)}"
            parts.append(_placed((x + dx, y + dy), figure, f" scale({scale})"))
    for cell, text in position.signs.items():
        parts.append(_placed(centre(cell), _sign(text)))
    return _document(board, f"Labyrinth, {headline(position)}", parts, caption)


def _sign(text: str) -> str:
    size = min(32, 52 / len(text)) if text.isalnum() else 32
    return (
        '<g fill="#fff" stroke="#e23cb4" stroke-width="4">'
        '<rect x="-46" y="-46" width="92" height="92" rx="14" fill="none"/>'
        '<circle cx="24" cy="-24" r="23"/></g>'
        f'<text x="24" y="{size * 0.35 - 24:g}" font-size="{size:g}" font-family="sans-serif">'
        f"{escape(text)}</text>"
    )


def _tiles(board: Board, spare_at: Arrow | None, pawns: Collection[Cell]) -> Iterator[str]:
    for row in range(board.size):
        for col in range(board.size):
            cell = row, col
            tile = art.tile(board[cell], fixed=row % 2 == col % 2 == 0)
            yield _placed(centre(cell), tile + _treasure(board, cell, cell in pawns))
    spare = art.SPARE_EDGE + art.tile(board.spare, fixed=False) + _treasure(board, "spare", False)
    at = _spare_point(board, spare_at)
    yield _placed(at, f"<title>spare</title>{spare}", f" scale({art.SPARE_SCALE})")


def _spare_point(board: Board, spare_at: Arrow | None) -> tuple[int, int]:
    out = (art.FRAME + art.MARGIN) // 2
    return _beside(spare_at, board.size, out) if spare_at else (50, -out)


def _treasure(board: Board, place: Place, aside: bool) -> str:
    name = board.treasure_at(place)
    if name is None:
        return ""
    where = art.ASIDE if aside else art.ON_TILE
    return f'<g transform="{where}"><title>{escape(name)}</title>{sticker(name)}</g>'


def _arrows(board: Board, forbidden: Arrow | None) -> Iterator[str]:
    look = " ".join(f'{name}="{value}"' for name, value in art.ARROW_NUMBER.items())
    for side, quarters in _QUARTER_TURNS.items():
        for index in range(1, board.size, 2):
            upright = f"translate(0 -3) rotate({-90 * quarters})"
            number = f'<text {look} transform="{upright}">{index}</text>'
            gold = f'<g fill="#f4c04e" stroke="#f4c04e">{art.ARROW}{number}</g>'
            yield _placed(
                _beside((side, index), board.size, art.FRAME // 2 + 1),
                art.BARRED if (side, index) == forbidden else gold,
                f" rotate({90 * quarters})",
            )


def centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * 100 + 50, cell[0] * 100 + 50


def _beside(arrow: Arrow, size: int, out: int) -> tuple[int, int]:
    side, index = arrow
    along, across = index * 100 + 50, -out if side in ("top", "left") else size * 100 + out
    return (along, across) if side in ("top", "bottom") else (across, along)


def _placed(at: tuple[float, float], fragment: str, more: str = "") -> str:
    return f'<g transform="translate({at[0]} {at[1]}){more}">{fragment}</g>'


def _document(board: Board, title: str, parts: list[str], caption: str = "") -> str:
    width = board.size * 100 + 2 * art.MARGIN
    scale = min(0.48, 620 / width)
    height = width + (round(24 / scale) if caption else 0)
    if caption:
        parts.append(
            f'<text x="{board.size * 50}" y="{height - art.MARGIN - round(8 / scale)}" '
            f'font-family="sans-serif" font-size="{round(14 / scale)}" fill="#8a7358">'
            f"{escape(caption)}</text>"
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{round(width * scale)}" '
        f'height="{round(height * scale)}" viewBox="-{art.MARGIN} -{art.MARGIN} {width} {height}" '
        'style="max-width:100%;height:auto" text-anchor="middle">'
        f"<title>{escape(title)}</title>{art.frame(board.size)}{''.join(parts)}</svg>"
    )
