"""Measures `labwidget host` on loopback: 100 games and 300 guests. Exits with 1 on a miss.

Each game makes a move a second: a push, a walk, a step or the end of a turn. The
guests run in this process, on the same cores. A ping during the same load is the baseline.
"""

import asyncio
import gzip
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from .targets import Row, report

GAMES, GUESTS, SECONDS = 100, 3, 30


class Guest:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.latest: dict[str, Any] = {}
        self.arrived = 0.0  # when the latest scene of the game came

    async def until(self, wanted: str) -> Any:
        while True:
            word, _, text = str(await self.socket.recv()).partition(" ")
            self.latest[word] = json.loads(text)
            if word == wanted:
                self.arrived = time.perf_counter()
                return self.latest[word]

    async def post(self, channel: str, **message: object) -> None:
        await self.socket.send(f"{channel} {json.dumps({'view': 'v', 'id': 1, **message})}")

    async def ask(self, channel: str, **message: object) -> None:
        await self.post(channel, **message)
        if error := (await self.until(channel)).get("error"):
            raise RuntimeError(error)


async def table(link: str, number: int) -> list[Guest]:
    """Seat three guests, who come from an address of their own, and start their game."""
    guests: list[Guest] = []
    hello: dict[str, str] = {"make": "paper" if number % 2 else "sliding"}
    for seat in range(GUESTS):
        socket = await connect(
            f"ws{link[4:]}socket",
            origin=Origin(link[:-1]),
            local_addr=(f"127.0.1.{number + 1}", 0),
            proxy=None,
        )
        guests.append(guest := Guest(socket))
        await socket.send(f"hello {json.dumps(hello)}")
        hello = {"code": (await guest.until("welcome"))["code"]}
        await guest.ask("room", type="sit", role=str(seat), name=f"Guest {seat}")
    await guests[0].ask("room", type="configure", options={"seats": GUESTS})
    await guests[0].post("room", type="start")
    await asyncio.gather(*(guest.until("game-scene") for guest in guests))
    return guests


async def play(guests: list[Guest], chance: random.Random, delays: list[float]) -> None:
    """After each move, every guest asks for its own secrets again, as its page would."""
    begin = time.perf_counter() + chance.random()
    for turn in range(SECONDS // 2):
        scene = guests[0].latest["game-scene"]
        mover, sliding = guests[scene["toPlay"]], "spare" in scene
        if scene["winner"] is not None:
            return
        moves: list[dict[str, object]] = [
            {"type": "call", "text": chance.choice(["up", "right", "down", "left"])},
            {"type": "call", "text": "end"},
        ]
        if sliding:
            side, index = chance.choice(list(mover.latest["game-scene"]["offer"]["arrows"])).split(
                "-"
            )
            push = {"type": "push", "side": side, "index": int(index), "tile": None}
            moves = [push, {"type": "move", "to": None}]
        for second, move in enumerate(moves, 2 * turn):
            await asyncio.sleep(max(0, begin + second - time.perf_counter()))
            sent = time.perf_counter()
            await mover.post("game", revision=mover.latest["game-scene"]["revision"], **move)
            await asyncio.gather(*(guest.until("game-scene") for guest in guests))
            delays.append(max(guest.arrived for guest in guests) - sent)
            await mover.until("game")
            for seat, guest in enumerate(guests):
                await guest.ask(
                    "game", type="cards" if sliding else "ink", seat=seat, followed=seat
                )
            if mover.latest["game-scene"]["winner"] is not None:
                return


async def pings(guest: Guest) -> list[float]:
    delays = []
    for _ in range(SECONDS * 20):
        await asyncio.sleep(0.05)
        sent = time.perf_counter()
        await guest.socket.send("ping {}")
        await guest.until("ping")
        delays.append(guest.arrived - sent)
    return delays


async def load(link: str) -> tuple[list[float], list[float]]:
    *tables, idle = [await table(link, number) for number in range(GAMES + 1)]
    delays: list[float] = []
    playing = (play(guests, random.Random(k), delays) for k, guests in enumerate(tables))
    baseline, _ = await asyncio.gather(pings(idle[0]), asyncio.gather(*playing))
    return delays, baseline


@contextmanager
def server() -> Iterator[tuple[str, psutil.Process]]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", "from labwidget.cli import main; main()", "host"]
        with subprocess.Popen(
            [*command, "--port", "0", "--games", folder], stdout=subprocess.PIPE, text=True
        ) as running:
            try:
                assert running.stdout
                yield (
                    re.findall(r"http\S+", running.stdout.readline())[0],
                    psutil.Process(running.pid),
                )
            finally:
                running.kill()


def first_load(link: str, bundle: str) -> tuple[float, float]:
    """Return the KB of a guest's first load, as sent and uncompressed."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    names = ("", "guest.js", "icon.png", f"{bundle}.js")
    requests = [
        urllib.request.Request(link + name, headers={"Accept-Encoding": "gzip"}) for name in names
    ]
    bodies = [opener.open(request).read() for request in requests]
    return sum(map(len, bodies)) / 1000, sum(len(gzip.decompress(each)) for each in bodies) / 1000


def rows() -> Iterator[Row]:
    with server() as (link, process):
        delays, baseline = asyncio.run(load(link))
        middle, high = (statistics.quantiles(delays, n=100)[k] * 1000 for k in (49, 98))
        print(f"{len(delays):,} moves: median {middle:.1f} ms, worst {max(delays) * 1000:.0f} ms")
        ping = statistics.quantiles(baseline, n=100)[98] * 1000
        print(f"A ping meanwhile, 99th percentile: {ping:.1f} ms")
        yield "From a move to every guest, 99th percentile, ms", high, "at most", 100
        yield "The server's memory, MB", process.memory_info().rss / 1e6, "at most", 500
        for bundle in ("labyrinth", "paper"):
            sent, whole = first_load(link, bundle)
            print(f"{bundle}: {whole:.0f} KB before compression")
            yield f"A guest's first load of {bundle}, KB", sent, "at most", 250


if __name__ == "__main__":
    sys.exit(report(list(rows())))
