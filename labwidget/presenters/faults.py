"""Errors in a user's own code, a bot or a variant, put in a form that the widget can show."""

import traceback
from dataclasses import dataclass
from pathlib import Path

from ..core.shipped import PACKAGE

_FRAMES = 8
_LENGTH = 4000


@dataclass(frozen=True)
class Fault:
    """The `headline` is public. The `detail` may quote a card, so it is sent only on request."""

    headline: str
    detail: str
    seat: int | None = None  # the bot's, if it was a bot's fault


def fault_from(error: BaseException, headline: str, seat: int | None = None) -> Fault:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(PACKAGE)]
    lines = [
        f"In {frame.name}, line {frame.lineno}:\n    {frame.line or ''}".rstrip()
        for frame in theirs[-_FRAMES:]
    ]
    message = "".join(traceback.format_exception_only(error)).strip()
    lines.append(message.removeprefix("labwidget.core.errors.")[:_LENGTH])
    return Fault(headline, "\n".join(lines), seat)
