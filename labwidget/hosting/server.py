"""The WebSocket server. It lets guests into rooms, carries their frames, and enforces limits."""

import asyncio
import ipaddress
import json
import logging
import os
import threading
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import NamedTuple, Protocol

from websockets.asyncio.server import Server as SocketServer
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ..core import json_text, limits
from ..core.arguments import as_int
from ..core.errors import LabError, LimitError
from ..presenters.validation import part_of
from . import page
from .address import Address
from .protocol import BUSY, REFUSED, Hello, Welcome
from .rates import Bucket
from .room import Device, Room
from .worker import Worker

_HELLO_SECONDS = 10
_PING_SECONDS = 15
_BACKLOG = 100  # frames that a guest has not taken. Past that it is dropped, and can reconnect.
_BYTES_A_MESSAGE = 2000

# The library logs every bad request, which in a notebook would land in some cell's output.
_SILENT = logging.Logger("labwidget.sockets", logging.CRITICAL + 1)


class Admission(NamedTuple):
    worker: Worker[Room]
    token: str
    by_code: bool


class Door(Protocol):
    """Finds a guest's room. It is called on the server's thread."""

    makes_games: bool

    async def admit(self, hello: Hello, peer: str) -> Admission:
        """Raise a LimitError if the guest should try later, and a LabError if not at all."""


class Server:
    """Listens at once, on a thread of its own. So it goes on while a notebook's cell runs."""

    def __init__(self, door: Door, address: Address, port: int) -> None:
        self._door, self._address = door, address
        self._peers = Counter[str]()
        self._calls, self._woken = deque[Callable[[], None]](), False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(
            target=self._loop.run_forever, name="labwidget server", daemon=True
        )
        port = as_int(port, "port", 0, 65535)
        address.link(port)  # which may fail, and should before anything is opened
        self._thread.start()
        try:
            self._sockets = asyncio.run_coroutine_threadsafe(
                self._listen(port), self._loop
            ).result()
        except (OSError, UnicodeError) as error:
            self._end_thread()
            code = getattr(error, "errno", None) or 0
            cause = os.strerror(code) if code > 0 else "That is not an address of this computer"
            raise LabError(f"Cannot listen on {address.host}, port {port}. {cause}.") from None
        self.port: int = next(iter(self._sockets.sockets)).getsockname()[1]
        self.link, self.reach = address.link(self.port), address.reach(self.port)

    def close(self, last_words: str | None) -> None:
        """With `last_words`, the guests' pages show them. Without, they wait for the server."""

        async def close() -> None:
            code, reason = (REFUSED, last_words) if last_words else (1001, "")
            self._sockets.server.close()  # at once, so that the port is free when we return
            await asyncio.gather(*(each.close(code, reason) for each in self._sockets.connections))
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()
            await asyncio.sleep(0)

        if not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(close(), self._loop).result()
            self._end_thread()

    def _end_thread(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _listen(self, port: int) -> SocketServer:
        return await serve(
            self._attend,
            self._address.interface,
            port,
            process_request=self._answer,
            compression=None,
            server_header=None,
            open_timeout=_HELLO_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=1,
            max_size=limits.MESSAGE_BYTES,
            max_queue=2,
            logger=_SILENT,
        )

    def _soon(self, call: Callable[[], None]) -> None:
        """Have the server's thread make a call. Waking it is costly, so calls go in batches."""
        self._calls.append(call)
        if not self._woken:
            self._woken = True
            with suppress(RuntimeError):  # the server has closed
                self._loop.call_soon_threadsafe(self._make_calls)

    def _make_calls(self) -> None:
        self._woken = False
        while self._calls:
            self._calls.popleft()()

    def _answer(self, _: ServerConnection, request: Request) -> Response | None:
        if page.file_name(request) != "socket":
            return page.answer(request, makes_games=self._door.makes_games)
        origin, host = (",".join(request.headers.get_all(name)) for name in ("Origin", "Host"))
        if not self._address.admits(origin, host):
            return page.refusal(HTTPStatus.FORBIDDEN, "Only this server's own page may connect.")
        return None

    def _peer_of(self, socket: ServerConnection) -> str:
        """Behind a proxy on this computer, a guest's address is the last that the proxy added."""
        peer = str(socket.remote_address[0])
        if self._address.url and socket.request and ipaddress.ip_address(peer).is_loopback:
            forwarded = ",".join(socket.request.headers.get_all("X-Forwarded-For"))
            return forwarded.rpartition(",")[2].strip()[:64] or peer
        return peer

    async def _attend(self, socket: ServerConnection) -> None:
        peer = self._peer_of(socket)
        self._peers[peer] += 1
        try:
            if self._peers.total() > limits.CONNECTIONS:
                raise LimitError("This server has all the guests that it can take.")
            if self._peers[peer] > limits.CONNECTIONS_PER_ADDRESS:
                raise LimitError("Too many devices are connected from your address.")
            word, text = _parts(await asyncio.wait_for(socket.recv(), _HELLO_SECONDS))
            hello = part_of(
                json_text.parse(text if word == "hello" else "", "", "a greeting"), Hello
            )
            await self._converse(socket, await self._door.admit(hello, peer))
        except LabError as error:
            code = BUSY if isinstance(error, LimitError) else REFUSED
            await socket.close(code, str(error).encode()[:123].decode(errors="ignore"))
        except (ConnectionClosed, asyncio.TimeoutError):
            pass
        finally:
            self._peers -= Counter([peer])

    async def _converse(self, socket: ServerConnection, admission: Admission) -> None:
        """Take one message at a time, so that a guest who floods waits only for themselves."""
        worker, token, by_code = admission
        room, outbox = worker.room, asyncio.Queue[str | Callable[[], object]]()
        messages, work = Bucket(limits.MESSAGE_RATE), Bucket(limits.WORK_RATE)

        def post(item: str | Callable[[], object]) -> None:
            if outbox.qsize() < _BACKLOG:
                outbox.put_nowait(item)
            else:
                socket.transport.abort()

        def from_room(item: str | Callable[[], object]) -> None:
            self._soon(partial(post, item))

        async def write() -> None:
            with suppress(ConnectionClosed):
                while isinstance(item := await outbox.get(), str):
                    await socket.send(item)
                await item()  # type: ignore[misc]

        device = Device(
            token, by_code, from_room, lambda why: from_room(partial(socket.close, REFUSED, why))
        )
        post(f"welcome {json.dumps(Welcome(token=token, code=room.code if by_code else None))}")
        writing = asyncio.create_task(write())
        try:
            await asyncio.wrap_future(worker.do(partial(room.join, device)))
            async for frame in socket:
                if messages.spend(1 + len(frame) / _BYTES_A_MESSAGE):
                    raise LimitError("This device sent too many messages.")
                word, text = _parts(frame)
                if word in ("room", "game"):
                    job = worker.do(partial(room.receive, device, word, text))
                    if debt := work.spend(await asyncio.wrap_future(job)):
                        await asyncio.sleep(debt)
                elif word == "ping":
                    post("ping {}")
        finally:
            writing.cancel()
            worker.do(partial(room.leave, device))


def _parts(frame: str | bytes) -> tuple[str, str]:
    word, _, text = (frame if isinstance(frame, str) else "").partition(" ")
    return word, text
