"""Encodes a game's deal, players and rules as a URL fragment, the part after the #.

    game=sliding&v=1&seed=7&size=7&first=0&player=human&color=red&cards=12&name=&...&check=1a2b3c4d

Each game's `share_url.py` says which keys its deal needs. `player` and `name` come once for each
seat, and a variant only if it is not the standard. The checksum comes last, so that a truncated
link cannot open a different deal.
"""

import re
import zlib
from collections.abc import Callable, Collection, Iterable
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode

from ...core import limits
from ...core.arguments import refuse_unknown
from ...core.errors import FormatError, LabError, LimitError
from ...core.rules import BaseRules, R, game_name, options_of, standard_of
from ...core.wording import short_repr

VERSION = 1

Pairs = Iterable[tuple[str, object]]
Values = dict[str, list[str]]


def written(rules: BaseRules, deal: Pairs, opens_the_same: Callable[[str], bool]) -> str:
    """Return a link. `opens_the_same` tries it, since a game may have been set up by hand."""
    standard = options_of(standard_of(rules)())
    changed = [
        (name, _to_word(value))
        for name, value in options_of(rules).items()
        if name not in standard or value != standard[name]
    ]
    body = urlencode([("game", game_name(rules)), ("v", VERSION), *deal, *changed], quote_via=quote)
    url = f"{body}&check={checksum(body)}"
    try:
        if opens_the_same(url):
            return url
    except LabError:
        pass
    raise LabError("This game was not dealt from a seed, so it has no link. Share it with Save.")


def read(url: str, standard: type[R], keys: Collection[str]) -> tuple[Values, R]:
    """Return the values of the deal's `keys`, and the rules."""
    if len(url) > limits.LINK_LENGTH:
        raise LimitError(f"A link may have {limits.LINK_LENGTH:,} characters.")
    url = url if "=" in url else unquote(url)  # some mail programs encode it once more
    # A full stop or a bracket after a link often gets pasted with it.
    whole = re.fullmatch(
        r"#?(.*)&check=([0-9a-f]{8})(?:\W|%[0-9A-F]{2})*", url.replace("&amp;", "&")
    )
    if not whole:
        raise FormatError("Its end is missing. It may have been cut short when it was sent.")
    if checksum(whole[1]) != whole[2]:
        raise FormatError("Part of it was changed or lost on the way.")
    values: Values = {}
    for key, value in parse_qsl(whole[1], keep_blank_values=True):
        values.setdefault(key, []).append(value)
    if values.get("game") != [game_name(standard)] or values.get("v") != [str(VERSION)]:
        raise FormatError("It was made by a newer labwidget than this site has.")
    usual = options_of(standard())
    refuse_unknown(values, ["game", "v", *keys, *usual], "A link")
    for key in keys:
        if key not in values:
            raise FormatError(f"It has no {key}.")
    given = {name: _from_word(values[name][0], usual[name]) for name in usual if name in values}
    return values, standard(**given)


def checksum(body: str) -> str:
    """Return a checksum of the decoded values, since chat programs re-encode URLs."""
    values = "\n".join(f"{k}={v}" for k, v in parse_qsl(body, keep_blank_values=True))
    return f"{zlib.crc32(values.encode(errors='replace')):08x}"


def number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,50}", word):
        raise FormatError(f"{short_repr(word)} should be a whole number.")
    return int(word)


def _to_word(value: object) -> str:
    if isinstance(value, frozenset):
        return "".join(sorted(map(str, value)))  # seats, a digit each
    return str(value).lower()


def _from_word(word: str, usual: object) -> Any:
    if re.fullmatch("[0-9]+", word):
        return set(map(int, word)) if isinstance(usual, bool) else number(word)
    return {"true": True, "false": False, "none": None}.get(word, word)
