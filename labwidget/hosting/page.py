"""The files that a guest's browser loads. They hold nothing about any game."""

import functools
import gzip
import hashlib
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from .. import catalog
from ..core import limits
from ..core.resources import PACKAGE, bundle

_BUNDLES = (catalog.SLIDING.bundle, catalog.PAPER.bundle, *catalog.PAPER.other_bundles)

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Labyrinth</title>
<link rel="icon" href="icon.png">
<body data-makes="{makes}" data-message-bytes="{limit}">
<noscript>This game needs JavaScript.</noscript>
<script type="module" src="guest.js"></script>
"""

_HEADERS = {
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self' ws: wss:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


@functools.cache
def _files(makes_games: bool) -> dict[str, tuple[dict[str, str], bytes, bytes]]:
    """Return each file's headers, its content, and that content compressed, by the file's name."""
    page = _PAGE.format(makes=str(makes_games).lower(), limit=limits.MESSAGE_BYTES)
    contents = {
        "": ("text/html; charset=utf-8", page.encode()),
        "icon.png": ("image/png", (PACKAGE / "site" / "page" / "icon.png").read_bytes()),
        **{
            f"{name}.js": ("text/javascript; charset=utf-8", bundle(name).encode())
            for name in ("guest", *(each.name for each in _BUNDLES))
        },
    }
    files = {}
    for name, (kind, data) in contents.items():
        packed = gzip.compress(data, mtime=0)
        tag = f'W/"{hashlib.sha256(packed).hexdigest()[:16]}"'
        files[name] = {"Content-Type": kind, "ETag": tag}, data, packed
    return files


def file_name(request: Request) -> str:
    """Only the path's last part counts, so a proxy may serve the page under any prefix."""
    return request.path.partition("?")[0].rpartition("/")[2]


def answer(request: Request, *, makes_games: bool) -> Response:
    if (file := _files(makes_games).get(file_name(request))) is None:
        return refusal(HTTPStatus.NOT_FOUND, "There is no such page. Does the address end in a /?")
    headers, data, packed = file
    if headers["ETag"] in request.headers.get_all("If-None-Match"):
        return _response(HTTPStatus.NOT_MODIFIED, headers, b"")
    if "gzip" in "".join(request.headers.get_all("Accept-Encoding")):
        return _response(HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, packed)
    return _response(HTTPStatus.OK, headers, data)


def refusal(status: HTTPStatus, why: str) -> Response:
    return _response(status, {"Content-Type": "text/plain; charset=utf-8"}, f"{why}\n".encode())


def _response(status: HTTPStatus, headers: dict[str, str], body: bytes) -> Response:
    every = Headers(_HEADERS | headers | {"Content-Length": str(len(body))})
    return Response(status.value, status.phrase, every, body)
