"""Tells a file's format by its content, and finds where the maze begins."""

from dataclasses import replace

from . import cell_lists, movingai, numbers, own, posts
from .source import Source, commonest, is_empty, is_prose

_SAMPLE = 60  # lines that are enough to tell a format by
_HEADINGS = (own.HEADING, movingai.HEADING, movingai.VERSION)


def without_title(source: Source) -> Source:
    """Skip the lines of words at the top, but not a format's own heading."""
    usual, title = commonest(source.lines), 0
    for at, line in enumerate(source.lines[:_SAMPLE]):
        if any(heading.match(line) for heading in _HEADINGS) or cell_lists.is_pyamaze(line):
            title = at
            break
        if is_empty(line):
            continue
        if not is_prose(line, usual) or movingai.is_scenario(line) or numbers.has_values(line):
            break
        title = at + 1
    if title and not source.after(title).filled(_SAMPLE):
        raise source.error("There is no maze here, only words. " + own.LEGEND, 1)
    return replace(source.after(title), titled=True) if title else source


def format_of(source: Source, *, numbers_expected: bool) -> str:
    sample = [line.text for line in source.trimmed().filled(_SAMPLE)]
    if "\0" in sample[0] or any(line.startswith(("PK\3\4", "‰PNG", "“NUMPY")) for line in sample):
        raise source.error(
            "This is not a text file. Save a spreadsheet as CSV; pass an image's pixels, or any "
            "other array, to Maze.from_array."
        )
    top = sample[:4]
    if any(map(own.HEADING.match, top)):
        return "text"
    if any(map(movingai.HEADING.match, top)):
        return "movingai"
    if movingai.VERSION.match(top[0]) or movingai.is_scenario(top[0]):
        return "scen"
    if any(map(cell_lists.is_pyamaze, top)):
        return "pyamaze"
    if any(map(posts.is_posts, top)):
        return "micromouse"
    if not numbers_expected and cell_lists.is_num(source):
        return "num"
    if numbers.is_grid(sample, expected=numbers_expected):
        return "grid"
    used = {mark for mark in "%PABS" if any(mark in line for line in source.lines)}
    if "%" in used and ("P" in used or not used & set("AB")):
        return "pacman"
    return "cs50" if used & set("AB") and (used >= set("AB") or "S" not in used) else "text"
