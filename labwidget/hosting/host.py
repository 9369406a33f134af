"""`labwidget host`: many games, each with a code, kept in a folder with a file for each."""

import asyncio
import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import filelock

from ..core import files, limits
from ..core.errors import LabError, LimitError
from .address import Address
from .hosted import HostedRoom
from .keys import OWNER, new_token
from .protocol import GameName, Hello
from .rates import Bucket, Buckets
from .server import Admission, Server
from .worker import Worker

# With no vowels a code spells no word, and none of these letters looks like another.
_LETTERS, _LENGTH = "BCDFGHJKMNPQRSTVWXZ", 6
_CODE = re.compile(f"[{_LETTERS}]{{{_LENGTH}}}")

_IDLE_SECONDS = 600  # after which a lobby or a finished game makes way, if the server is full


class Host:
    makes_games = True

    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self.link = ""
        self._folder = folder
        self._workers: dict[str, Worker[HostedRoom]] = {}
        burst, refill = limits.GUESS_RATE
        self._guesses, self._all_guesses = (
            Buckets(limits.GUESS_RATE),
            Bucket((10 * burst, 10 * refill)),
        )
        self._made = Buckets(limits.NEW_GAME_RATE)
        for draft in folder.glob("*.json.draft"):  # a write that a kill cut short
            draft.unlink()
        for file in sorted(folder.glob("*.json")):
            if _CODE.fullmatch(file.stem):
                room = self._room(file.stem, "sliding")
                try:
                    room.restore(files.read_text(file, limits.HOSTED_GAME_BYTES), str(file))
                except (LabError, OSError) as error:
                    say(f"Left out a game that cannot be read. {error}")
                else:
                    self._workers[file.stem] = Worker(room)
        self._tidy()

    def __len__(self) -> int:
        return len(self._workers)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.do(lambda: None).result()  # so that no write is under way
            worker.stop()

    def _file(self, code: str) -> Path:
        return self._folder / f"{code}.json"

    def _room(self, code: str, game: GameName) -> HostedRoom:
        return HostedRoom(code, game, partial(_write, str(self._file(code))))

    async def admit(self, hello: Hello, peer: str) -> Admission:
        admission = (
            await self._make(hello["make"], peer) if "make" in hello else self._find(hello, peer)
        )
        admission.worker.room.address = self.link
        return admission

    def _find(self, hello: Hello, peer: str) -> Admission:
        """A token cannot be guessed, so it works even while codes are refused."""
        token, code = hello.get("token", ""), re.sub(r"[\s-]", "", hello.get("code", "")).upper()
        for worker in self._workers.values() if token else ():
            if worker.room.keys.roles_of(token):
                return Admission(worker, token, by_code=code == worker.room.code)
        if not code:
            raise LabError("This link does not work any more. Ask for a new one.")
        buckets = self._guesses[peer], self._all_guesses
        if any(bucket.is_empty for bucket in buckets):
            raise LimitError("Too many wrong codes have been tried. Wait a minute.")
        if code not in self._workers:
            for bucket in buckets:
                bucket.spend(1)
            raise LabError("No game has that code. Check it, and try again.")
        return Admission(self._workers[code], new_token(), by_code=True)

    async def _make(self, game: GameName, peer: str) -> Admission:
        if self._made[peer].is_empty:
            raise LabError("You have made many games. Wait a minute before the next.")
        self._tidy()
        if len(self) >= limits.HOSTED_GAMES:
            raise LabError(f"This server is full: it holds {limits.HOSTED_GAMES} games.")
        self._made[peer].spend(1)
        while self._file(
            code := "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
        ).exists():
            pass
        room, token = self._room(code, game), new_token()
        room.keys.issue(OWNER, token)
        worker = self._workers[code] = Worker(room)
        if problem := await asyncio.to_thread(room.keep):
            self._delete(code)
            raise LabError(problem)
        return Admission(worker, token, by_code=True)

    def _tidy(self) -> None:
        """Delete old games. If the server is full, delete one that nobody should miss."""
        idle = {}
        for code, worker in self._workers.items():
            with suppress(OSError):
                if not worker.room.devices:
                    idle[code] = time.time() - self._file(code).stat().st_mtime
        for code in sorted(idle, key=lambda code: -idle[code]):
            spare = idle[code] > _IDLE_SECONDS and not self._workers[code].room.under_way
            if idle[code] > limits.HOSTED_DAYS * 86400 or (
                spare and len(self) >= limits.HOSTED_GAMES
            ):
                self._delete(code)

    def _delete(self, code: str) -> None:
        self._workers.pop(code).stop()
        with suppress(OSError):
            self._file(code).unlink()


def _write(path: str, text: str) -> None:
    """Replace a file whole. `files.write_atomically` makes five times the system calls, for cases
    that cannot arise in our own folder, and at each one the thread must wait for its turn again.
    """
    with open(f"{path}.draft", "wb", buffering=len(text) + 2) as draft:  # noqa: PTH123
        draft.write(text.encode())
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, path)  # noqa: PTH105


@contextmanager
def hosting(
    folder: Path, address: Address, port: int, say: Callable[[str], None]
) -> Iterator[Server]:
    """Serve the games in a folder, which only this user may read: the files hold every secret."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / ".lock", timeout=0).acquire()
    except filelock.Timeout:
        raise LabError(
            f"Another labwidget host is using {folder}. Give this one its own --games."
        ) from None
    with lock, closing(Host(folder, say)) as host:
        server = Server(host, address, port)
        host.link = server.link
        try:
            say(f"Open {server.link} to make or join a game.\n{server.reach}")
            say(
                f"The games are kept in {folder}, which holds {len(host)}. Ctrl+C stops the server."
            )
            yield server
        finally:
            server.close(None)
