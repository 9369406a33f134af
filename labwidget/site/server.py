"""Shows a built site: `labwidget serve`.

Python's own `http.server` asks the system for each file's type, and Windows may answer that a
script is plain text, which browsers refuse to run. So the types are listed here.
"""

import os
import socketserver
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import quote, unquote

from ..core.errors import LabError
from ..hosting.address import LOOPBACK

UNKNOWN_TYPE = "application/octet-stream"

_SUFFIXES = {
    "text/html; charset=utf-8": ".html .htm",
    "text/javascript; charset=utf-8": ".js .mjs",
    "text/css; charset=utf-8": ".css",
    "text/csv; charset=utf-8": ".csv",
    "text/plain; charset=utf-8": ".txt .md .py",
    "application/json": ".json .ipynb",
    "application/manifest+json": ".webmanifest",
    "application/pdf": ".pdf",
    "application/wasm": ".wasm",
    "application/zip": ".zip .whl",
    "font/ttf": ".ttf",
    "font/woff": ".woff",
    "font/woff2": ".woff2",
    "image/gif": ".gif",
    "image/jpeg": ".jpg .jpeg",
    "image/png": ".png",
    "image/svg+xml": ".svg",
    "image/webp": ".webp",
    "image/x-icon": ".ico",
}
_TYPES = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


@dataclass(frozen=True)
class Answer:
    status: HTTPStatus
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""


NOT_FOUND = Answer(HTTPStatus.NOT_FOUND, {"Content-Type": _TYPES[".txt"]}, b"No such file.\n")


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # on Windows, it would share a port that is in use
    daemon_threads = True
    request_queue_size = 128  # JupyterLite asks for dozens of files at once

    def __init__(self, folder: Path, host: str = LOOPBACK, port: int = 0) -> None:
        super().__init__((host, port), _Handler)
        self.folder = folder.resolve()
        self.url = f"http://{host}:{self.server_address[1]}/"

    def answer(self, path: str, query: str) -> Answer:
        """Answer a request for a decoded path. Hidden files and other folders are out of reach."""
        parts = [part for part in path.split("/") if part]
        # On Windows, a backslash or a colon could name another folder, drive or machine.
        if any(part.startswith(".") or "\\" in part or ":" in part for part in parts):
            return NOT_FOUND
        file = self.folder.joinpath(*parts)
        with suppress(OSError, ValueError, RuntimeError):  # missing, a bad name, or a loop of links
            if file.is_dir():
                if parts and not path.endswith("/"):  # or the page's relative links would break
                    moved = f"./{quote(parts[-1])}/{query and '?'}{query}"
                    return Answer(HTTPStatus.FOUND, {"Location": moved})
                file /= "index.html"
            if file.resolve().is_relative_to(self.folder) and file.is_file():
                facts = file.stat()
                headers = {
                    "Content-Type": _TYPES.get(file.suffix.lower(), UNKNOWN_TYPE),
                    "Cache-Control": "no-cache",  # so that a reload shows a rebuilt site
                    "ETag": f'"{facts.st_mtime_ns}-{facts.st_size}"',
                }
                return Answer(HTTPStatus.OK, headers, file.read_bytes())
        return NOT_FOUND


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed
            super().handle()

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        answer = self.server.answer(unquote(path), query)
        unchanged = self.headers.get("If-None-Match", "") == answer.headers.get("ETag")
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else answer.status)
        for name, value in answer.headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(answer.body)))
        self.end_headers()
        if self.command == "GET" and not unchanged:
            self.wfile.write(answer.body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve(folder: Path, host: str, port: int, say: Callable[[str], None]) -> None:
    """Serve a site until Ctrl+C."""
    if not (folder / "index.html").is_file():
        raise LabError(f"{folder} has no index.html. Name a folder that `labwidget site` built.")
    if not 0 <= port <= 65535:
        raise LabError(f"--port must be from 0 to 65535, not {port}.")
    if not host.strip():  # to a socket, an empty name means every network
        raise LabError(f"--host must be an address of this computer, such as {LOOPBACK}.")
    try:
        server = Server(folder, host, port)
    except OSError as error:
        raise LabError(
            f"Cannot listen at {host}, port {port}: {error.strerror or error}. "
            "Choose another --port, or 0 for any free one. A --host must be this computer's."
        ) from None
    with server, suppress(KeyboardInterrupt):
        say(f"Serving {folder} at {server.url}\nPress Ctrl+C to stop.")
        server.serve_forever()
