"""The hard bot: picks the turn that most helps its own next turn and least helps its rivals'."""

import functools
from collections.abc import Collection, Sequence

from ...core.cells import Cell, distance
from ...core.chance import Chance
from .. import moves
from ..actions import Turn
from ..position import partner_of
from ..rules import applies, restricts_play
from ..solver.advice import goals
from ..state import View
from .lookahead import Lookahead
from .rival_targets import likely_targets, unseen

# The weights of the score. Being sure to reach a card on the next turn scores 1.
_CARD_NOW = 2.0
_RIVALS_WIN = 5.0
_MANY_WAYS = 0.3  # when every push would reach the card, which leaves a choice of how to block
_CAPTURE = 0.3  # beyond the harm that it prevents on the next turn
_STEP = 0.04  # for ending one row or column nearer

# Players who always block can stop each other for ever. After this many rounds with no card found,
# the bot blocks on only half of its turns. After twice as many, it stops blocking.
_PATIENCE = 8

Candidate = tuple[Turn, View]


def best_turn(view: View, candidates: Sequence[Candidate], chance: Chance) -> Turn:
    """Choose a turn.

    `candidates` has each legal push and the view after it. Earlier ones win ties.
    """
    lookahead, layout, wanted = Lookahead(view), view.board._layout, goals(view)
    targets = lookahead.moved(wanted)
    pushes = {lookahead.candidate(turn): turn for turn, _ in candidates}
    reach = {k: sorted(after.reachable()) for k, (_, after) in zip(pushes, candidates, strict=True)}
    takes = {
        k: place for k in reach for place in map(layout.place, reach[k]) if place in targets[k]
    }
    if takes and _one_to_go(view, view.to_play):
        k, place = next(iter(takes.items()))
        return pushes[k]._replace(to=layout.cells[place])

    blocks = _blocks(view, chance)
    pushed = {k: after for k, (_, after) in zip(pushes, candidates, strict=True)}

    @functools.cache
    def harms(*captured: int) -> list[float]:
        return _harm(view, lookahead, len(targets), captured) if blocks else [0.0] * len(targets)

    def harm(k: int, cell: Cell) -> float:
        if not view.rules.capture:
            return harms()[k]
        after = pushed[k]
        return harms(*moves.captured(after, cell))[k] - _CAPTURE * capture_worth(after, cell)

    worth: dict[tuple[int, Cell], float] = {}
    if takes:
        onward, next_cards = lookahead.onward(takes), lookahead.moved(_next_goals(view))
        for k, place in takes.items():
            chances = [onward(k, card) for card in next_cards[k] if card != place]
            cell = layout.cells[place]
            worth[k, cell] = _CARD_NOW + sum(chances) / max(1, len(chances)) - harm(k, cell)
    if max(worth.values(), default=0) < _CARD_NOW - 1:  # no card, or one that loses the game
        prospects, choices = lookahead.prospects(wanted), lookahead.choices(wanted)
        # The lookahead ignores a variant's hooks, so under such a variant nearness counts for more.
        step = 1.0 if restricts_play(view.rules) else _STEP
        for k, cells in reach.items():
            marks = [layout.cells[place] for place in targets[k] if place != layout.spare]
            for cell in cells:
                place = layout.place(cell)
                gap = min((distance(cell, mark) for mark in marks), default=layout.size // 2 + 1)
                ahead = prospects(k, place) + _MANY_WAYS * choices(k, place)
                worth.setdefault((k, cell), ahead - step * gap - harm(k, cell))
    k, cell = max(worth, key=worth.__getitem__)
    return pushes[k]._replace(to=cell)


def capture_worth(pushed: View, end: Cell) -> int:
    """Count the rivals that a walk would set back. It is a gift to one who is heading home."""
    return sum(1 if pushed.cards_left[seat] else -10 for seat in moves.captured(pushed, end))


def _one_to_go(view: View, seat: int) -> bool:
    """Would this seat win by reaching its current goal?"""
    return view.cards_left[seat] + applies(view.rules.return_home, seat) <= 1


def _next_goals(view: View) -> list[int]:
    """Return the places where the mover may have to go after taking a card."""
    seat = view.to_play
    if view.cards_left[seat] <= 1:
        return [view.board._place(view.homes[seat])]
    if applies(view.rules.open_hand, seat):
        return goals(view)
    return [view.board._place(name) for name in unseen(view)]


def _harm(
    view: View, lookahead: Lookahead, candidates: int, captured: Collection[int]
) -> list[float]:
    """For each candidate, how much it helps the next rival, and any later one about to win.

    Help for a partner counts the other way.
    """
    after, harm = moves.next_seats(view.colors), [0.0] * candidates
    rival, share = after[view.to_play], 1.0
    while rival != view.to_play:
        wins, is_partner = _one_to_go(view, rival), rival == partner_of(view, view.to_play)
        if wins or is_partner or share == 1:
            weight = share * (_RIVALS_WIN if wins else 1) * (-1 if is_partner else 1)
            pawn = (view.homes if rival in captured else view.pawns)[rival]
            for k, threat in enumerate(lookahead.threats(rival, pawn, likely_targets(view, rival))):
                harm[k] += threat * weight
        rival, share = after[rival], share / 4  # others push first, and may undo any block
    return harm


def _blocks(view: View, chance: Chance) -> bool:
    """Should the bot try to block on this turn? See `_PATIENCE`."""
    patience, turns = _PATIENCE * len(view.pawns), 0
    for event in reversed(view.log):
        if event.kind == "found" or turns == 2 * patience:
            break
        turns += event.kind == "pushed"
    return turns < patience or (turns < 2 * patience and chance.share() < 0.5)
