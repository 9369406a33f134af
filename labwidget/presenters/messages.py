"""Reads the parts of a view's message that need more than a check of one value."""

import base64
import binascii
from typing import Any

from ..core import files, limits
from ..core.arguments import as_name, whole_number
from ..core.errors import LabError

_VIEW_LENGTH = 64


def sender(message: dict[str, Any]) -> dict[str, Any] | None:
    """The address for the reply, if the message has one."""
    view, number = message.get("view"), whole_number(message.get("id"))
    named = isinstance(view, str) and len(view) <= _VIEW_LENGTH
    return {"view": view, "id": number} if named and number is not None else None


def uploaded(message: dict[str, Any], *, legacy: bool = False) -> tuple[str, str]:
    """A file's text, and its name."""
    name, data = message.get("name"), message.get("data")
    if not isinstance(name, str) or not isinstance(data, str):
        raise LabError("An upload has a name, and its data in base64.")
    name = as_name(name[-limits.NAME_LENGTH :], "A file's name")
    files.check_size(len(data) * 3 // 4 - 2, limits.UPLOAD_BYTES, name)
    try:
        content = base64.b64decode(data.encode(errors="replace"), validate=True)
    except binascii.Error:
        raise LabError(f"{name} was damaged on its way. Try again.") from None
    return files.decode(content, name, legacy=legacy), name
