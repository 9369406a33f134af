"""A link carries a deal, its players and its rules, or is refused."""

from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import labwidget as lw
from labwidget import sliding
from labwidget.core.record import record_of
from labwidget.presenters.sliding.share_url import from_share_url, to_share_url
from labwidget.presenters.table import links
from labwidget.presenters.table.seating import seats_for

from ..positions import ShortWalks, games, position

SEATS = seats_for(["human", "easy"], ["Zoë B", "Bo"], 2)
LINK = to_share_url(sliding.Game(seed=1234, rules=sliding.Rules(open_hand={0})), SEATS)


def signed(body):
    return f"{body}&check={links.checksum(body)}"


@given(games(), st.text("a &=#%+é😀<;.", min_size=1).filter(str.strip))
def test_a_link_opens_the_same_deal_players_and_rules(game, name):
    game = game.copy()
    if game.state.phase == "move":
        game.undo()
    game.rules = sliding.Rules(**{k: getattr(game.rules, k) for k in sliding.Rules.__annotations__})
    count = len(game.state.pawns)
    seats = seats_for(["easy", "human", "normal", "human"][:count], [name] * count, count)
    opened, opened_seats = from_share_url(to_share_url(game, seats))
    rules = game.rules
    while game.can_undo:
        game.undo()
    game.rules = rules
    assert (opened.state, opened.seed, opened_seats) == (game.state, game.seed, seats)


@pytest.mark.parametrize(
    "pasted",
    [
        f"#{LINK}",
        f"{LINK}).",
        f"{LINK}%20",
        LINK.replace("&", "&amp;"),
        LINK.replace("%20", "+"),
        LINK.replace("%C3%AB", "ë"),
        quote(LINK, safe=""),
    ],
)
def test_a_link_survives_being_pasted(pasted):
    game, seats = from_share_url(pasted)
    assert (game.state, seats) == (from_share_url(LINK)[0].state, SEATS)


def test_a_link_that_lost_or_changed_any_character_is_refused():
    for k in range(len(LINK)):
        for damaged in (LINK[:k], LINK[:k] + LINK[k + 1 :], f"{LINK[:k]}?{LINK[k + 1 :]}"):
            with pytest.raises(lw.FormatError, match=r"cut short|changed or lost"):
                from_share_url(damaged)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("v=1", "v=2", "newer labwidget"),
        ("size=7", "size=8", "size must be"),
        ("seed=1234", "seed=x", "whole number"),
        ("&first=0", "", "no first"),
        ("player=easy", "player=wizard", "not 'wizard'"),
        ("open_hand=0", "open_hand=3", "names seat 3"),
        ("open_hand", "cheat", "no option 'cheat'"),
        ("Zo", "o" * 9000, "8,000 characters"),
    ],
)
def test_an_impossible_link_says_why(old, new, message):
    with pytest.raises(lw.LabError, match=message):
        from_share_url(signed(LINK.rpartition("&")[0].replace(old, new)))


def test_a_game_that_a_link_cannot_carry_has_none():
    misled = sliding.Game(seed=1)
    record_of(misled).seed = 2
    for game in (position(), misled, sliding.Game(rules=ShortWalks())):
        with pytest.raises(lw.LabError, match="no link"):
            to_share_url(game, SEATS)
