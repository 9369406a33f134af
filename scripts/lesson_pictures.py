"""Draws each lesson's idea. None uses a maze, a puzzle or a map that its lesson asks about."""

import labwidget as lw
from labwidget import paper, problems, search, sliding
from labwidget.pictures import figures, maze_art, sliding_art
from labwidget.pictures.paper import map_svg
from labwidget.search.tracing.traces import trace_svg


def graph() -> str:
    """A small maze, with a node on each floor cell and an edge for each step."""
    rows = ["S...#", ".#...", "...#.", "#.#..", "....G"]
    maze = lw.Maze.from_text("\n".join(rows))
    plain = [(row, col) for row in range(5) for col in range(5) if rows[row][col] == "."]
    edges = "".join(  # each stops short, so that none covers S or G
        f"M{col + 0.5} {row + 0.5}l{0.65 * (c - col):g} {0.65 * (r - row):g}"
        for row, col in plain
        for (r, c), _ in maze.neighbors((row, col))
    )
    nodes = "".join(f'<circle cx="{col + 0.5}" cy="{row + 0.5}" r=".21"/>' for row, col in plain)
    look = f'fill="{maze_art.EXPLORED}" stroke="{maze_art.PATH}" stroke-width=".08"'
    return maze.to_svg().replace("</svg>", f'<g {look}><path d="{edges}"/>{nodes}</g></svg>')


def costs() -> str:
    """The cheapest path goes round the hills."""
    maze = lw.Maze.from_text(
        """
        S.3552.
        .379952
        .259973
        ..3795.
        2..353.
        42..2..
        753...G
        """
    )
    return maze.to_svg(maze.shortest_path())


def heuristics() -> str:
    """A* explores only a part of the field."""
    maze = lw.Maze.from_text(
        """
        ...........
        ...........
        ...........
        ......#....
        ......#....
        .S....#..G.
        ......#....
        ......#....
        ......#....
        ...........
        ...........
        """
    )
    return trace_svg(search.trace("astar", maze)) or ""


def state_spaces() -> str:
    """A push, which changes the maze itself."""
    puzzle = sliding.Puzzle.generate(turns=1, size=5, seed=21)
    _, (pushed, _), *_ = figures.turn_frames(puzzle.game().turn_problem(), puzzle.solution)
    return pushed


def belief() -> str:
    """The cells where a player may be, after hearing of a wall on the right."""
    plan = paper.Map.generate(size=4, seed=11)
    cells = [(row, col) for row in range(4) for col in range(4)]
    fits = [c for c in cells if paper.Game(plan, starts=[c]).act("right")[0].kind == "wall"]
    return map_svg(plan, {maze_art.FRONTIER: fits})


def tournament() -> str:
    """Three pawns on a podium."""
    winners = [("red", 150, 130), ("blue", 58, 178), ("green", 242, 214)]
    steps = "".join(
        f'<rect x="{x - 44}" y="{top}" width="88" height="{284 - top}" rx="6" '
        f'fill="{maze_art.GROUNDS[8 - 2 * place]}"/><text x="{x}" y="{top + 48}">{place}</text>'
        f'<g transform="translate({x} {top - 52}) scale(1.4)">{sliding_art.pawn(color)}</g>'
        for place, (color, x, top) in enumerate(winners, 1)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" width="300" height="300" '
        'viewBox="0 0 300 300" font-family="sans-serif" font-size="42" font-weight="bold" '
        f'text-anchor="middle" fill="{maze_art.WALL}"><title>Three pawns on a podium</title>'
        f'<rect width="300" height="300" rx="14" fill="{maze_art.GROUNDS[1]}"/>{steps}</svg>'
    )


def relaxing() -> str:
    """An 8-puzzle, with some of its tiles in place."""
    return problems.eight_puzzle().draw("312705648")


def rivals() -> str:
    """A game tree. One player picks the highest value, and the other the lowest."""
    leaves, rows = [3, 8, 2, None], {"root": 56, "reply": 150, "leaf": 244}
    xs = [48, 116, 184, 252]
    edges = "M150 56L82 150L48 244M82 150L116 244M150 56L218 150L184 244"
    pawns = [("red", 150, rows["root"]), ("blue", 82, rows["reply"]), ("blue", 218, rows["reply"])]
    figures = "".join(
        f'<g transform="translate({x} {y}) scale(.9)">{sliding_art.pawn(color)}</g>'
        for color, x, y in pawns
    )
    values = "".join(
        f'<circle cx="{x}" cy="{rows["leaf"]}" r="25" '
        f'fill="{maze_art.GROUNDS[4 if value else 1]}"/>'
        f'<text x="{x}" y="{rows["leaf"] + 11}">{value or "?"}</text>'
        for x, value in zip(xs, leaves, strict=True)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" width="300" height="300" '
        'viewBox="0 0 300 300" font-family="sans-serif" font-size="32" font-weight="bold" '
        f'text-anchor="middle" fill="{maze_art.WALL}"><title>A game tree</title>'
        f'<rect width="300" height="300" rx="14" fill="{maze_art.GROUNDS[1]}"/>'
        f'<g fill="none" stroke="{maze_art.WALL}" stroke-width="5"><path d="{edges}"/>'
        f'<path d="M218 150L252 244" stroke-dasharray="6 8"/></g>{figures}{values}</svg>'
    )


def variants() -> str:
    """A small board, with a variant's signs."""

    class Signs(sliding.Rules):
        def starting_signs(self, state: sliding.State) -> dict[tuple[int, int], str]:
            return {(1, 1): "?", (2, 2): "↻", (3, 3): "!"}

    return sliding.Game(size=5, seed=12, rules=Signs()).view(None).to_svg()


# By the notebook's path, without its ending.
PICTURES = {
    "course/1-graphs": graph,
    "course/2-costs": costs,
    "course/3-heuristics": heuristics,
    "course/4-state-spaces": state_spaces,
    "course/5-belief": belief,
    "course/6-bots": tournament,
    "course/7-relaxing": relaxing,
    "course/8-rivals": rivals,
    "variants": variants,
}
