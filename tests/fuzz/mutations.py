"""Damages text, bytes and JSON at random."""

import copy
import re

from ..positions import places_in

NUMBERS = [
    "0",
    "-1",
    "1",
    "2",
    "7",
    "99999",
    "1e400",
    "nan",
    "inf",
    "0.5",
    "1" + "0" * 5000,
    "²",
    "٣",
]
SCRAPS = [
    *"\0\t\r\n\x0b\x1c\x85\u2028\ufeff\ud800 ,;:|+-#%.=&\"'()[]{}<>^vSGABPTOoé😀",
    *(
        "---",
        "null",
        "true",
        "map\n",
        "costs\n",
        "size 3 3\n",
        "a1",
        "z99",
        "%ff",
        " and ",
        "\\u0000",
    ),
    *NUMBERS,
]
VALUES = [
    *(None, True, False, -1, 0, 1, 2, 3, 5, 99, 10**9, 10**30, 0.5, 1e308, -1e308),
    *("", " ", "top", "up", "owl", "spare", "human", "hard", "┌", "0", "\0", "\ud800", "x" * 2000),
    *([], {}, [[]], [0], [0, 0], [-1, 99], [[0, 0]], [None, None], ["a", "b"], [[0, 0], "up"]),
    *({"set": 3}, {"set": [[]]}, {"dict": [[[], 1], 2]}, {"float": "nan"}, {"": None}),
]


def text(sample, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 3, 8])):
        at = rng.randrange(len(sample) + 1)
        to = min(len(sample), at + rng.choice([0, 1, 1, 2, 5, 40]))
        lines, number = (
            sample.splitlines(keepends=True) or [""],
            re.compile(r"\d+").search(sample, at),
        )
        line = rng.randrange(len(lines))
        sample = rng.choice(
            [
                sample[:at] + rng.choice(SCRAPS) + sample[to:],
                sample[:at] + rng.choice(sample or "x") + sample[to:],
                sample[:at] + sample[to:],
                sample[:at] + sample[at:to] * rng.choice([2, 2, 30, 1000]) + sample[to:],
                sample[:at],
                sample.replace(sample[at : at + 1] or "x", rng.choice(SCRAPS)),
                "".join(lines[:line] + lines[line + 1 :]),
                "".join([*lines[:line], rng.choice(lines), *lines[line:]]),
                sample[: number.start()] + rng.choice(NUMBERS) + sample[number.end() :]
                if number
                else "",
            ]
        )[:100_000]
    return sample


def file(sample, rng):
    encoding = rng.choice(["utf-8"] * 6 + ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
    data = text(sample, rng).encode(encoding, "replace")
    at = rng.randrange(len(data) + 1)
    return data if rng.random() < 0.9 else data[:at] + rng.randbytes(2) + data[at + 1 :]


def json(sample, rng):
    sample = copy.deepcopy(sample)
    for _ in range(rng.choice([1, 1, 2, 3])):
        if places := list(places_in(sample)):
            (container, key), (other, name) = rng.choice(places), rng.choice(places)
            if rng.random() < 0.15:
                del container[key]
            else:
                container[key] = copy.deepcopy(rng.choice([other[name], *rng.sample(VALUES, 4)]))
    return sample
