"""The real server, on loopback: who gets in, the limits, and what a restart keeps."""

import gzip
import http.client
import json
import os
import threading
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import labwidget as lw
from labwidget import cli
from labwidget.core import limits
from labwidget.hosting import address, host
from labwidget.hosting.address import LOOPBACK, Address
from labwidget.hosting.protocol import BUSY, REFUSED
from labwidget.presenters.table.bot_runner import BotRunner

from .command import HostProcess


class Client:
    def __init__(self, port, headers=None, origin=None, **hello):
        self.socket = connect(
            f"ws://{LOOPBACK}:{port}/socket",
            origin=origin or f"http://{LOOPBACK}:{port}",
            additional_headers=headers,
            proxy=None,
        ).__enter__()
        self.scenes = {}
        self.socket.send(f"hello {json.dumps(hello)}")
        self.welcome = self.until("welcome")

    def until(self, wanted):
        while True:
            word, _, text = self.socket.recv(timeout=60).partition(" ")
            self.scenes[word] = json.loads(text)
            if word == wanted:
                return self.scenes[word]

    def post(self, channel, kind, **details):
        revision = self.scenes.get("game-scene", {}).get("revision")
        message = {"type": kind, "view": "v", "id": 1, "revision": revision, **details}
        self.socket.send(f"{channel} {json.dumps(message)}")

    def send(self, channel, kind, **details):
        self.post(channel, kind, **details)
        return self.until(channel)

    def start(self, **settings):
        self.send("room", "configure", options=settings)
        self.send("room", "sit", role="0", name="Ada")
        self.send("room", "start")
        return self


def closed_with(attempt):
    with pytest.raises(ConnectionClosed) as closed:
        attempt()
    return closed.value.rcvd.code, closed.value.rcvd.reason


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield (
            lambda url=None, say=print: (
                stack.enter_context(
                    host.hosting(tmp_path / "games", Address(LOOPBACK, url), 0, say)
                ).port
            )
        )


def get(port, path, **headers):
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=60)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def test_it_serves_its_own_files_under_any_prefix_and_nothing_else(serve):
    port = serve()
    code = Client(port, make="paper").welcome["code"]
    status, headers, page = get(port, "/maze/?x", **{"Accept-Encoding": "gzip"})
    assert (status, b'src="guest.js"' in gzip.decompress(page)) == (200, True)
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert get(port, "/", **{"If-None-Match": headers["ETag"]})[0] == 304
    assert get(port, "/maze/paper.js")[0] == 200
    for path in (f"/games/{code}.json", "/../cli.py", "/path-lab.js", "/maze"):
        assert get(port, path)[0] == 404


@pytest.mark.parametrize(
    ("origin", "named", "admitted"),
    [
        ("http://192.168.1.5:8123", "192.168.1.5:8123", True),
        ("http://localhost:8123", "localhost:8123", True),
        ("http://[::1]:8123", "[::1]:8123", True),
        ("https://example.org", "127.0.0.1:8123", True),
        ("https://example.org.evil.test", "127.0.0.1:8123", False),
        ("http://example.org", "example.org", False),
        ("http://evil.test:8123", "evil.test:8123", False),  # a name that was pointed at us
        ("http://127.0.0.1:8888", "127.0.0.1:8123", False),
        ("null", "127.0.0.1:8123", False),
        ("", "", False),
    ],
)
def test_only_our_own_page_may_connect(origin, named, admitted):
    assert Address(LOOPBACK, "https://Example.org:443/maze").admits(origin, named) == admitted


def test_another_origin_is_refused_before_the_socket_opens(serve):
    with pytest.raises(InvalidStatus, match="403"):
        Client(serve(), origin="http://evil.test", make="paper")


def test_it_listens_on_loopback_unless_told_otherwise_and_says_who_can_reach_it(monkeypatch):
    monkeypatch.setattr(address, "lan_address", lambda: "192.168.1.5")
    own, lan = Address(LOOPBACK, None), Address("lan", None)
    assert not cli._parser().parse_args(["host"]).lan
    assert (own.interface, own.reach(1)) == (LOOPBACK, "Only this computer can reach it.")
    assert (lan.link(1), lan.reach(1)[:6]) == ("http://192.168.1.5:1/", "Anyone")
    assert Address(LOOPBACK, "https://example.org/maze").link(1) == "https://example.org/maze/"
    with pytest.raises(lw.LabError, match="url is like"):
        Address(LOOPBACK, "example.org")


def test_guessing_codes_is_slowed_for_the_guesser_alone(serve, monkeypatch):
    monkeypatch.setattr(limits, "GUESS_RATE", (3, 1e-6))
    port = serve("https://example.org/")
    maker, guesser = Client(port, make="paper").welcome, {"X-Forwarded-For": "1.1.1.1, 10.0.0.7"}
    for _ in range(3):
        assert closed_with(lambda: Client(port, guesser, code="AAAAAA"))[0] == REFUSED
    assert closed_with(lambda: Client(port, guesser, code=maker["code"]))[0] == BUSY
    assert Client(port, guesser, **maker).welcome == maker
    typed = f" {maker['code'][:3].lower()}-{maker['code'][3:]}"
    assert Client(port, code=typed).welcome["code"] == maker["code"]


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("CONNECTIONS", 1, "all the guests"),
        ("CONNECTIONS_PER_ADDRESS", 1, "from your address"),
        ("CONNECTIONS_PER_GAME", 1, "1 devices at most"),
        ("HOSTED_GAMES", 1, "is full"),
        ("NEW_GAME_RATE", (1, 1e-6), "made many games"),
    ],
)
def test_past_a_limit_a_guest_is_told_why(serve, monkeypatch, limit, value, words):
    monkeypatch.setattr(limits, limit, value)
    port = serve()
    first = Client(port, make="paper")
    first.until("room-scene")
    hello = {"code": first.welcome["code"]} if "CONN" in limit else {"make": "paper"}
    assert words in closed_with(lambda: Client(port, **hello).until("room-scene"))[1]


def test_a_flood_or_a_huge_message_ends_only_that_connection(serve, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_RATE", (20, 1e-6))
    port = serve()
    quiet = Client(port, make="paper")
    loud, large = (Client(port, code=quiet.welcome["code"]) for _ in range(2))
    assert closed_with(lambda: [loud.send("room", "invitations") for _ in range(30)])[0] == BUSY
    assert (
        closed_with(lambda: large.send("room", "sit", name="x" * limits.MESSAGE_BYTES))[0] == 1009
    )
    for junk in (b"\xff", "", "game", "room {", "room [[", 'room {"id": NaN}', "hello {}"):
        quiet.socket.send(junk)
    assert quiet.send("room", "invitations")["invitations"]


@pytest.mark.parametrize("hello", [{}, {"token": 5}, {"token": "é\ud800"}, {"make": "chess"}])
def test_a_bad_greeting_is_refused(serve, hello):
    port = serve()
    Client(port, make="paper")
    assert closed_with(lambda: Client(port, **hello))[0] == REFUSED


def test_a_thinking_bot_holds_up_no_other_game(serve, monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    def think(self):
        thinking.set()
        done.wait(60)

    monkeypatch.setattr(BotRunner, "tick", think)
    port = serve()
    slow = Client(port, make="paper").start(seats=2)
    slow.send("game", "call", text="end")
    assert thinking.wait(60)
    other = Client(port, make="paper").start(seats=1)
    other.send("game", "call", text="skip")
    assert (other.scenes["game-scene"]["turn"], done.is_set()) == (1, False)
    done.set()


def test_a_guest_who_never_reads_is_dropped_and_the_game_goes_on(serve, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_RATE", (10**6, 1))
    monkeypatch.setattr(limits, "WORK_RATE", (10**6, 1))
    port = serve()
    player = Client(port, make="sliding").start(seats=1, size=15)
    deaf = Client(port, code=player.welcome["code"])
    player.until("room-scene")
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(100_000):
            deaf.post("room", "invitations")
    assert "error" not in player.send("game", "push", side="top", index=1, tile=None)


def test_a_killed_server_goes_on_where_it_was(tmp_path):
    with HostProcess(tmp_path / "games") as running:
        ada = Client(running.port, make="paper").start(seats=1)
        for _ in range(5):
            ada.send("game", "call", text="skip")
        running.kill()
        back = Client(running.start().port, **ada.welcome)
        assert back.until("game-scene")["log"] == ada.scenes["game-scene"]["log"]
        assert back.scenes["room-scene"]["owner"]
        with pytest.raises(SystemExit):
            cli.main(["host", "--games", str(running.folder), "--port", "0"])
    assert running.folder.stat().st_mode & 0o077 == 0


def test_a_damaged_game_is_left_alone_and_an_old_one_is_deleted(serve, tmp_path):
    folder, said = tmp_path / "games", []
    with host.hosting(folder, Address(LOOPBACK, None), 0, print) as server:
        kept, old, damaged = (Client(server.port, make="paper").welcome["code"] for _ in range(3))
    os.utime(folder / f"{old}.json", (0, 0))
    (folder / f"{damaged}.json").write_text('{"format": "labwidget hosted game"')
    port = serve(say=said.append)
    assert {file.stem for file in folder.glob("*.json")} == {kept, damaged}
    assert (f"{damaged}.json" in said[0], Client(port, code=kept).welcome["code"]) == (True, kept)
