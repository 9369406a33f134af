"""One fuzzer for each parser. Each makes an input from its chance, and returns it with its reader.

A reader may raise a LabError, and nothing else.
"""

import base64
import contextlib
import json
from pathlib import Path

import labwidget as lw
from labwidget import paper, sliding
from labwidget.core import saves
from labwidget.paper.maps.draft import DraftMap
from labwidget.presenters.lab import opening
from labwidget.presenters.lab.presenter import LabPresenter
from labwidget.presenters.lab.protocol import OpenFile
from labwidget.presenters.lab.searches import as_configs
from labwidget.presenters.paper import share_url as paper_url
from labwidget.presenters.paper.editor import EditorPresenter
from labwidget.presenters.paper.master_view import MasterPresenter
from labwidget.presenters.paper.presenter import PaperPresenter
from labwidget.presenters.responder import ALL_SEATS
from labwidget.presenters.sliding import share_url as sliding_url
from labwidget.presenters.sliding.presenter import SlidingPresenter
from labwidget.presenters.table.links import checksum
from labwidget.presenters.table.seating import seats_for
from labwidget.presenters.validation import part_of

from ..mazes import layouts
from ..paper.maps import MAP
from ..presenters.wire import send
from ..promises.test_promises import HERE, NearWalks
from ..search.test_graph_files import GRAPHML
from . import mutations

MAZES = {
    "grid": "0,1,0\n2,0,0\n1,0,3\n",
    "costs": "S,2,inf\n1,0.5,#\n3,1,G\n",
    "movingai": "type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n",
    "scen": "version 1\n0\tsmall.map\t3\t2\t0\t0\t1\t1\t2\n",
    "cs50": "##B#\n#  #\nA ##\n",
    "pacman": "%%%%%\n%P .%\n%%%%%\n",
    "pyamaze": '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n',
    "micromouse": "o---o---o\n| G     |\no---o   o\n| S     |\no---o---o\n",
    "lines": " _____\n|_  | |\n|  _| |\n|_____|\n",
    "hex": "9513\n83ea\nec56\n\n0,0\n3,2\nEEESS\n",
    "num": "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n",
}
GRAPHS = [
    "from,to,km,minutes\nA,B,4,1\nB,C,3.5,2\n",
    "Roads\nA Old Mill 4\nOld Mill B 3\nA B 9\nEND OF INPUT\n",
    "3 2\n1 2 4\n2 3 0\n1 3\n",
    "A 0 0\nB 1 2\nA -> B 4\n",
    "A B {'km': 4}\nB C {'km': 3}\n",
    ";A;B;C\nA;0;4,5;inf\nB;4;0;3\nC;-;3;0\n",
    "3\n0 1 0\n1 0 1\n0 1 0\n",
    "c roads\np sp 3 2\na 1 2 4\na 2 3 3\n",
    GRAPHML,
]
OURS = [file.read_text("utf-8") for file in sorted((HERE / "mazes").iterdir())]
GAMES = [file.read_text("utf-8") for file in sorted((HERE / "games").iterdir())]
LINKS = [
    (url.to_share_url(game, seats_for(["human", "easy"], ["Zoë", None], 2)), url.from_share_url)
    for url, game in (
        (sliding_url, sliding.Game(seed=1)),
        (sliding_url, sliding.Game(seed=2, rules=sliding.Rules(open_hand={0}))),
        (paper_url, paper.Game(seed=1, rules=paper.Rules(turn_limit=40))),
    )
]


def from_file(load, **options):
    def reader(data):
        Path("small.map").write_text(MAZES["movingai"])
        Path("fuzzed").write_bytes(data)
        return load("fuzzed", **options)

    return reader


def mazes(rng):
    name, sample = rng.choice([*MAZES.items(), *(("text", text) for text in OURS)])
    options = rng.choice(
        [{}, {}, {"format": name}, {"format": rng.choice([*MAZES])}, {"header": 1}]
    )
    return mutations.file(sample, rng), from_file(lw.Maze.load, **options)


def graphs(rng):
    sample = rng.choice(GRAPHS)
    start = next((name for name in ("n0", "A") if name in sample), 1)
    options = rng.choice([{}, {}, {"directed": True}, {"weight": "km"}, {"weight": False}])
    load = from_file(lw.search.GraphProblem.load, start=start, goal=start, **options)
    return mutations.file(sample, rng), load


def symbols(rng):
    """A maze in a random legend and layout, which is then damaged."""
    text, _ = layouts.written(layouts.block_maze(rng), rng)
    legend = {rng.choice("#.01XS "): rng.choice(["wall", "floor", "start", "goal", 2])}
    options = rng.choice([{}, {}, {}, {"legend": legend}, {"wall": 0}, {"footer": 1}])
    return mutations.file(text, rng), from_file(lw.Maze.load, **options)


def binary_mazes(rng):
    data = bytearray(rng.choice(layouts.BINARY)(layouts.block_maze(rng)))
    if data.startswith(b"PK") and rng.random() < 0.7:  # damage to a ZIP only fails its checksum
        part = rng.choice(["xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"])
        data = layouts.rezipped(data, part, lambda xml: mutations.text(xml, rng))
    else:
        for _ in range(rng.randrange(3)):
            reach = min(len(data), rng.choice([40, 130, len(data)]))  # often in the header
            data[rng.randrange(reach)] = rng.randrange(256)
    length = rng.choice([None, None, rng.randrange(len(data))])
    return bytes(data[:length]), from_file(lw.Maze.load)


def maps(rng):
    return mutations.file(MAP.to_text(), rng), from_file(paper.Map.load)


def boards(rng):
    text = mutations.text(sliding.Game(size=5, seed=1).state.board.to_text(), rng)
    return text, lambda text: sliding.Board.from_text(text, spare=text[-1:])


def commands(rng):
    sample = rng.choice(["shoot up, left, Throw grenade down.", "Use knife and go north", "skip"])
    return mutations.text(sample, rng), paper.Game(MAP, seed=1).play


def saved_games(rng):
    sample = rng.choice(GAMES)
    edited = json.dumps(mutations.json(json.loads(sample), rng)).encode()
    load = from_file(lw.load, rules=NearWalks)

    def reader(data):
        game = load(data)
        widget = lw.Labyrinth if isinstance(game, sliding.Game) else lw.PaperLabyrinth
        widget(game).close()
        saves.dumps(game)

    return rng.choice([edited, edited, mutations.file(sample, rng)]), reader


def links(rng):
    link, reader = rng.choice(LINKS)
    body = mutations.text(link.partition("&check=")[0], rng)
    with contextlib.suppress(ValueError):  # with a right check, it gets to the rest of the reader
        link = rng.choice([mutations.text(link, rng), *[f"{body}&check={checksum(body)}"] * 3])
    return link, reader


def upload(text):
    return {"name": "a.txt", "data": base64.b64encode(text.encode()).decode()}


EDITS = [
    *(
        {"kind": "cells", "tool": tool, "cells": [[0, 0], [0, 1]], "chain": 0}
        for tool in ("arsenal", "river", "wormhole", "eraser")
    ),
    *(
        {"kind": "sides", "tool": tool, "sides": [[[0, 0], "right"]]}
        for tool in ("wall", "exit", "eraser")
    ),
    *({"kind": kind} for kind in ("undo", "redo", "clear", "random")),
    {"kind": "size", "size": 5},
    {"kind": "open", **upload(MAP.to_text())},
]


def sliding_game():
    presenter = SlidingPresenter(
        sliding.Game(size=5, cards=1, seed=1), seats_for(["human", "easy"], None, 2)
    )
    form = send(presenter, "setup")["choices"]["form"]
    return presenter, {
        "push": {"side": "top", "index": 1, "tile": None},
        "move": {"to": None},
        "rules": {"options": form["options"]},
        "new": {"form": form},
        "keep_form": {"form": form},
        "puzzle": {"turns": 1, "size": 5},
        "hint": {"stage": 2},
        "cards": {"seat": 0},
        "frame": {"at": 0},
        "upload": upload(GAMES[-1]),
    }


def paper_game():
    presenter = PaperPresenter(paper.Game(MAP, seed=1), seats_for(["human", "easy"], None, 2))
    form = send(presenter, "setup")["choices"]["form"]
    piece = {"seat": 0, "at": [0, 0], "marks": {"0,0 right": "wall"}, "tracks": {"0": [0, 0]}}
    return presenter, {
        "call": {"text": "up"},
        "rules": {"options": form["options"]},
        "new": {"form": form, "starts": [[0, 0], None]},
        "check": {"form": form | {"master": "Ada"}},
        "keep_form": {"form": form | {"master": "Ada"}},
        "edit": {"base": 0, "edit": EDITS[0]},
        "draw": {"game": 1, "seat": 0, "pieces": {"1": piece}},
        "help": {"seat": 0, "help": "deduce"},
        "ink": {"seat": 0, "followed": 1},
        "log": {"lines": 5},
        "upload": upload(MAP.to_text()),
    }


def masters_view():
    return MasterPresenter(paper_game()[0]), {"truth": {"at": 0}}


def editor():
    return EditorPresenter(DraftMap(4)), {"edit": {"base": 0, "edit": EDITS[0]}}


STROKES = [
    {"tool": tool, "points": [[0, 1]], "number": 1, "cost": 3, "others": [[1, 1]]}
    for tool in ("cost", "wall", "line", "unline", "start", "goal")
]


MAZE_OPTIONS = {"legend": {"1": "wall", "0": 2}, "header": 0, "start": [0, 0], "format": "grid"}
GRAPH_OPTIONS = {"start": "A", "goal": "B", "weight": "km", "directed": True}


def previews(rng):
    """A damaged maze or graph in the lab's Open, or a whole one with damaged options."""
    kind, samples, options = rng.choice(
        [("maze", [*MAZES.values()], MAZE_OPTIONS), ("graph", GRAPHS, GRAPH_OPTIONS)]
    )
    sample = rng.choice(samples)
    damaged = {"name": "a", "data": base64.b64encode(mutations.file(sample, rng)).decode()}
    way = {"kind": kind, "options": mutations.json(options, rng)}
    intent = rng.choice([damaged, upload(sample) | {"way": way}])

    def reader(intent):
        preview = opening.File(part_of(json.loads(json.dumps(intent)), OpenFile)).preview()
        json.dumps(preview, allow_nan=False)

    return intent, reader


def lab():
    return LabPresenter(lw.Maze.from_text("S..\n..G"), as_configs(["bfs", "astar"])), {
        "seek": {"position": 1, "moves": 0, "revision": 0},
        "paint": {"strokes": STROKES[:1]},
        "diagonal": {"on": True},
        "corners": {"corners": "one"},
        "generate": {"method": "prim", "rows": 4, "cols": 4, "seed": "1", "loops": 0},
        "search": {"index": 1, "choice": 3, "heuristic": "zero", "weight": 2},
        "undo": {"steps": 1},
        "preview": upload(MAZES["grid"]) | {"way": {"kind": "maze", "options": MAZE_OPTIONS}},
        "upload": upload(MAZES["grid"]),
    }


# The words of a message that choose what it does, and that damage alone would seldom hit.
WORDS = {
    "edit": EDITS,
    "strokes": [STROKES, *([stroke] for stroke in STROKES)],
}
COMMON = {"seat": 0, "at": 0, "cell": [0, 0], "paused": False, "how": "retry", "warned": True}


def messages(rng):
    """A few in a row, of every type that the presenter takes. Half of them are damaged."""
    presenter, samples = rng.choice([sliding_game, paper_game, masters_view, editor, lab])()
    kinds = list(presenter.handlers)
    sent = []
    for kind in rng.choices(kinds, k=6):
        message = samples.get(kind, COMMON)
        message = message | {
            key: rng.choice(words) for key, words in WORDS.items() if key in message
        }
        sent.append({**rng.choice([message, mutations.json(message, rng)]), "type": kind})

    def reader(sent):
        for message in json.loads(json.dumps(sent)):
            # Below `handle`, which would also catch our own slips and show them.
            with contextlib.suppress(lw.LabError), presenter.answering():
                reply = (
                    presenter._dispatch(
                        message | {"view": "v", "id": 1, "revision": presenter.revision}, ALL_SEATS
                    )
                    or {}
                )
                json.dumps(reply | {"buffers": None}, allow_nan=False)
            json.dumps(presenter.scene(), allow_nan=False)

    return sent, reader


TARGETS = {
    f.__name__: f
    for f in (
        mazes,
        symbols,
        binary_mazes,
        graphs,
        previews,
        maps,
        boards,
        commands,
        saved_games,
        links,
        messages,
    )
}
