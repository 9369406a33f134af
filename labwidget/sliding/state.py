"""A game's full state, the view that one seat has of it, and the end of a turn."""

from dataclasses import dataclass, fields
from operator import attrgetter

from ..core.arguments import known_keywords
from ..core.cells import Cell
from ..core.chance import Chance, as_seed
from ..core.effects import Effects, ask
from ..core.log import Log
from . import effects, moves
from .actions import Event, Push, Turn
from .position import Position, headline, partner_of, with_seat
from .rules import Rules, applies, has_effects, restricts_play

_PUBLIC = tuple(field.name for field in fields(Position))
_public_of = attrgetter(*_PUBLIC)


@dataclass(frozen=True, kw_only=True, repr=False)
class State(Position):
    """The public facts, and each seat's `cards`, top card first. Reprs and pictures hide cards."""

    cards: tuple[tuple[str, ...], ...]

    def legal_turns(self) -> tuple[Turn, ...]:
        """List every turn of the player to play. In mid-turn, list the moves that remain."""
        hooks = self._hooks()
        if self.phase == "move":
            return tuple(Turn(to=cell) for cell in sorted(moves.reachable(self, hooks))[::-1])
        if hooks is None:
            return tuple(moves.legal_turns(self))
        return tuple(
            Turn(*push, cell)
            for push in moves.legal_pushes(self, hooks)
            for cell in sorted(moves.reachable(moves.pushed(self, push), hooks.after(push)))[::-1]
        )

    def after(self, turn: Turn) -> "State":
        """Return the state after a turn. This one is unchanged, and no history is kept."""
        (given, to), state, hooks = moves.parts_of(turn), self, self._hooks()
        if given is not None:
            push = moves.check_push(self, hooks, given)
            state, hooks = moves.pushed(self, push), hooks and hooks.after(push)
        end = moves.check_move(state, hooks, to)
        if type(self.rules) is Rules and not self.missing:
            return _moved(state, end)
        return end_turn(state, end)[0]

    def _hooks(self) -> "View | None":
        """With no history, a variant's hooks get a view whose log starts here."""
        return self._view(self.to_play, Log())._hooks() if restricts_play(self.rules) else None

    def _view(self, seat: int | None, log: Log[Event]) -> "View":
        rules, partner = self.rules, partner_of(self, seat)
        targets = tuple(
            (cards if applies(rules.open_hand, owner) else cards[:1])
            if owner in (seat, partner) or rules.public_cards or not cards
            else None
            for owner, cards in enumerate(self.cards)
        )
        view = object.__new__(View)  # A frozen dataclass's own constructor takes twice as long.
        vars(view).update(
            zip(_PUBLIC, _public_of(self), strict=True), seat=seat, targets=targets, log=log
        )
        return view

    def __repr__(self) -> str:
        return f"<State {headline(self)}>"

    def _repr_svg_(self) -> str:
        return self._view(None, Log()).to_svg()


@dataclass(frozen=True, kw_only=True, repr=False)
class View(Position):
    """What `seat` may know. A spectator's seat is None.

    `targets` lists, for each seat, the treasures that it may take now. An entry is empty when that
    seat is heading home, and None when its cards are hidden. Looking ahead never changes the game:

    >>> from labwidget import sliding
    >>> view = sliding.Game(seed=1).view(0)
    >>> view.targets[1] is None
    True
    >>> view.pawns[0] in view.after(view.legal_pushes()[0]).reachable()
    True
    """

    seat: int | None
    targets: tuple[tuple[str, ...] | None, ...]
    log: Log[Event]

    # A view that is passed to a hook does not call the hooks, which would recurse for ever.
    _in_hook = False

    def legal_pushes(self) -> tuple[Push, ...]:
        """List each arrow and distinct rotation that the player to play may use now."""
        return moves.legal_pushes(self, self._hooks())

    def after(self, push: Push) -> "View":
        """Return this view as it would be after the player to play made a push."""
        pushed, events = moves.push(self, moves.check_push(self, self._hooks(), push))
        return pushed._with(log=self.log.plus(events))

    def reachable(self) -> frozenset[Cell]:
        """Return the cells that the pawn to play can walk to now, including its own."""
        return moves.reachable(self, self._hooks())

    def path_to(self, target: Cell | str) -> tuple[Cell, ...] | None:
        """Return the mover's shortest walk to a cell or a treasure, with both ends, or None."""
        return moves.path_to(self, self._hooks(), target)

    @known_keywords
    def sample_state(self, seed: int | None = None) -> State:
        """Return a whole state that fits this view. The hidden cards are dealt at random.

        They come from the treasures that nobody has found or is known to hold.
        """
        chance, names = Chance(as_seed(seed), "sample"), self.board._names
        shown = [targets or () for targets in self.targets]
        taken = {card for cards in (*self.found, *shown) for card in cards}
        deck = chance.shuffled(name for name in names if name not in taken)
        hands = []
        for seat, known in enumerate(shown):
            hidden = self.cards_left[seat] - len(known)
            hand, deck = [*known, *deck[:hidden]], deck[hidden:]
            if missing := self.cards_left[seat] - len(hand):  # `from_position` may repeat a card
                others = (name for name in names if name not in (*hand, *self.found[seat]))
                hand += chance.shuffled(others)[:missing]
            hands.append(tuple(hand))
        return State(**{name: getattr(self, name) for name in _PUBLIC}, cards=tuple(hands))

    def _hooks(self) -> "View | None":
        """Return the view to pass to a variant's hooks, or None. Its `seat` is the mover's."""
        if self._in_hook or not restricts_play(self.rules):
            return None
        return self._with(seat=self.to_play, _in_hook=True)

    def _allows_push(self, push: Push) -> bool:
        return self.rules.allows_push(self, push)

    def _allows_move(self, path: tuple[Cell, ...]) -> bool:
        return self.rules.allows_move(self, path)

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else self.colors[self.seat]
        return f"<View for {who}: {headline(self)}>"

    def to_svg(self) -> str:
        """Draw the board and pawns as SVG. It shows no card, since notebooks save pictures."""
        from ..pictures.sliding import position_svg

        return position_svg(self)

    _repr_svg_ = to_svg


def _moved(state: State, end: Cell) -> State:
    """End the turn on a checked cell: take a card, pass the turn on, and see who has won."""
    seat, board, capture = state.to_play, state.board, state.rules.capture
    after = state._with(
        pawns=moves.pawns_after(state, end) if capture else with_seat(state.pawns, seat, end),
        phase="push",
        turn_number=state.turn_number + 1,
        to_play=moves.next_seats(state.colors)[seat],
    )
    cards, treasure = state.cards[seat], board._treasure(board._layout.place(end))
    if treasure in cards and (treasure == cards[0] or applies(state.rules.open_hand, seat)):
        after = after._with(
            cards=with_seat(state.cards, seat, tuple(card for card in cards if card != treasure)),
            cards_left=with_seat(state.cards_left, seat, len(cards) - 1),
            found=with_seat(state.found, seat, (*state.found[seat], treasure)),
        )
    return after._with(winner=seat, to_play=seat) if state.rules.has_won(after, seat) else after


def end_turn(state: State, end: Cell) -> tuple[State, tuple[Event, ...], Effects]:
    """Return the state after a move to a checked cell, the events for the log, and the effects."""
    seat, after = state.to_play, _moved(state, end)
    given: Effects = ()
    events: tuple[Event, ...] = (
        Event(seat, "stayed" if end == state.pawns[seat] else "moved", end),
    )
    if state.rules.capture:
        events += tuple(Event(k, "captured", state.homes[k]) for k in moves.captured(state, end))
    if after.found is not state.found:
        events += (Event(seat, "found", after.found[seat][-1]),)
    if after.winner is None and type(state.rules) is not Rules and has_effects(state.rules):
        after, news, given = _reacted(after, seat, events)
        events += news
    if after.winner is not None:
        return after, events + tuple(Event(each, "won") for each in after.winners), given
    return _passed_on(after) if after.missing else after, events, given


def _reacted(
    state: State, seat: int, events: tuple[Event, ...]
) -> tuple[State, tuple[Event, ...], Effects]:
    rules = state.rules
    given = ask(
        lambda: rules.after_turn(state, seat, events),
        f"{type(rules).__name__}.after_turn",
        effects.KINDS,
        state.board.size,
        len(state.pawns),
    )
    after, news = effects.applied(state, seat, given)
    if given and rules.has_won(after, seat):
        after = after._with(winner=seat, to_play=seat)
    return after, news, given


def _passed_on(state: State) -> State:
    """Pass over the players who must miss this turn."""
    seat, missing = state.to_play, list(state.missing)
    while seat in missing:
        missing.remove(seat)
        seat = moves.next_seats(state.colors)[seat]
    return state._with(to_play=seat, missing=tuple(missing))
