"""Inspects a user's code: finds its frames in a traceback, and detects an empty function."""

import dis
import re
import traceback
from functools import lru_cache
from pathlib import Path
from types import FunctionType

from .resources import PACKAGE

_STANDARD_LIBRARY = Path(traceback.__file__).parent
_FRAMES = 8
_LENGTH = 4000
# All the names in a body that nbgrader or CS188 left for the student to replace.
_PLACEHOLDERS = {("NotImplementedError",), ("util", "raiseNotDefined")}


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return own(traceback.extract_tb(error.__traceback__))


def own(frames: list[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """Keep the frames outside this package.

    Drop other libraries' too, unless none would be left.
    """
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(PACKAGE)]
    return [frame for frame in theirs if not is_library(frame.filename)] or theirs


@lru_cache(maxsize=4096)
def is_library(name: str) -> bool:
    file = Path(name)
    frozen = file.name.startswith("<frozen")
    return frozen or "site-packages" in file.parts or file.is_relative_to(_STANDARD_LIBRARY)


def where(frames: list[traceback.FrameSummary]) -> list[str]:
    """Describe the last few frames. A frame that recursion repeats is listed once."""
    places = (
        f"In {frame.name}, line {frame.lineno}:\n    {(frame.line or '')[:200]}".rstrip()
        for frame in reversed(frames[-_FRAMES:])
    )
    return list(dict.fromkeys(places))[::-1]


def what(error: BaseException) -> str:
    """Return an error's type and message, as the last line of a traceback shows them."""
    message = "".join(traceback.format_exception_only(error)).strip()
    return re.sub(r"^labwidget\.core\.\w+\.", "", message)[:_LENGTH]


def is_empty(function: object) -> bool:
    """Is this a function whose body is only a docstring, `pass`, `...` or a placeholder?"""
    if not isinstance(function, FunctionType):
        return False
    if function.__code__.co_names in _PLACEHOLDERS:
        return True
    idle = ("RESUME", "NOP", "RETURN_VALUE", "COPY_FREE_VARS")
    return all(
        step.opname in idle or ("CONST" in step.opname and step.argval is None)
        for step in dis.get_instructions(function)
    )
