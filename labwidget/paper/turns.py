"""Checks and plays a whole turn, or a part of one, as pure functions of a state."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..core.effects import Effects
from ..core.errors import IllegalMove
from ..core.log import Log
from . import master, reactions
from .actions import SKIP, WEAPONS, Action, as_actions
from .announcements import Announcement
from .rules import has_effects
from .state import State, View, why_illegal

ONE_STEP = "A turn has one step or skip, with weapons before or after it."


class Played(NamedTuple):
    """The arguments of `Record.add`."""

    seat: int
    called: tuple[Action, ...]
    state: State
    said: tuple[Announcement, ...]
    effects: Effects


def play(state: State, log: Log[Announcement], turn: object) -> Played:
    """Do these actions and end the turn. A single `Action` object leaves the turn open instead."""
    is_open = isinstance(turn, Action)
    actions = (turn,) if isinstance(turn, Action) else as_actions(turn)
    view = state._view(state.to_play, log)
    for action in actions if is_open else check_turn(state, actions):
        refuse(action, view)
    return perform(state, log, actions, end=not is_open)


def refuse(action: Action, view: View) -> None:
    if reason := why_illegal(view, action):
        raise IllegalMove(reason)
    if not view._allows(action):
        raise IllegalMove(
            f'{type(view.rules).__name__} does not allow "{action}" now: '
            "allows did not return True. The view's legal_actions() lists what it allows."
        )


def perform(
    state: State,
    log: Log[Announcement],
    actions: Sequence[Action],
    *,
    end: bool,
    may_draw: bool = True,
) -> Played:
    seat, called, said = state.to_play, list(state.called), list[Announcement]()
    given: Effects = ()
    for action in (*actions, None) if end else actions:
        if state.over or (action is None and state.stepped):
            break
        action = action or SKIP  # a turn that ends without a step ends with a skip
        able = not why_illegal(state, action)
        if able and state.rules._restricts:
            able = state._view(seat, log)._allows(action)
        state, news = (master.act if able else master.unable)(state, action)
        if able and action.verb not in WEAPONS and not state.over and has_effects(state.rules):
            state, more, given = reactions.react(state, news)
            news += more
        log = log.plus(news)
        called.append(action)
        said += news
        if given and state.players[seat].health == "dead":
            end = True
            break
    if end and not state.over:
        state, news = master.end_turn(state)
        said += news
        if may_draw:
            state, news = master.draw_if_stalemate(state)
            said += news
    return Played(seat, tuple(called), state, tuple(said), given)


def check_turn(state: State, actions: Sequence[Action]) -> Sequence[Action]:
    """Raise if a turn is illegal on any map. Return its actions up to and including the step."""
    if state.over:
        raise IllegalMove(why_illegal(state, SKIP))
    if state.stepped + sum(action.verb not in WEAPONS for action in actions) > 1:
        raise IllegalMove(ONE_STEP)
    if state.stepped:
        return ()
    early = list(takewhile(lambda action: action.verb in WEAPONS, actions))
    for action in early:
        if reason := why_illegal(state, action):
            raise IllegalMove(reason)
    for supply, count in Counter(WEAPONS[action.verb] for action in early).items():
        if count > (left := getattr(state.players[state.to_play], supply)):
            raise IllegalMove(f"That takes {count} {supply} before the step, and {left} remain.")
    return actions[: len(early) + 1]
