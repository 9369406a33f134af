"""Checks the exercises on game trees. Each check raises a Mistake, or returns a line of praise."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from statistics import fmean
from typing import Any

from .. import sliding
from ..core.cells import distance
from ..core.wording import plural, short_repr
from ..pictures.sliding import position_svg
from .verdicts import Mistake, Picture, is_near, number_text

_OPEN = sliding.Rules(public_cards=True, open_hand=True, return_home=False, rotate_spare=False)


class _Score:
    """Rates a state for a seat, and notes its calls. Ties are rare."""

    def __init__(self) -> None:
        self.calls: list[tuple[sliding.State, int]] = []

    def __call__(self, state: sliding.State, seat: int) -> float:
        self.calls.append((state, seat))
        if state.over:
            return 100 if state.winner == seat else -100
        return self._progress(state, seat) - self._progress(state, 1 - seat)

    @staticmethod
    def _progress(state: sliding.State, seat: int) -> float:
        pawn, places = state.pawns[seat], map(state.board.find, state.cards[seat][:1])
        gaps = [5 if place == "spare" else distance(pawn, place) for place in places]
        return 10 * len(state.found[seat]) - min(gaps, default=0) + pawn[0] / 8 + pawn[1] / 64


def _value(state: sliding.State, depth: int, seat: int, score: _Score) -> float:
    if depth == 0 or state.over:
        return score(state, seat)
    best = max if state.to_play == seat else min
    return best(_value(state.after(turn), depth - 1, seat, score) for turn in state.legal_turns())


def _games(rules: sliding.Rules, *seeds: int) -> Iterator[sliding.Game]:
    for seed in seeds:
        game = sliding.Game(size=5, cards=2, seed=seed, rules=rules)
        for _ in range(seed % 3):
            game.play(sliding.bot("easy")(game.view(game.state.to_play)))
        yield game


def _picture(state: sliding.State) -> Picture:
    return f"Seat {state.to_play} is to play", position_svg(state)


def _judge_values(answer: Callable[..., Any], name: str) -> tuple[int, int]:
    """Return the calls of `score` at depth 2: the answer's, and those of plain minimax."""
    states = [game.state for game in _games(_OPEN, 1, 2, 3)]
    finished = sliding.Game(size=5, cards=1, seed=1, rules=_OPEN)
    while not finished.state.over:
        finished.play(sliding.bot("normal")(finished.view(finished.state.to_play)))
    for depth in range(3):
        calls = plain = 0
        for state, seat in [(finished.state, 0), *((s, k) for s in states for k in (0, 1))]:
            theirs, ours, given = _Score(), _Score(), None
            with suppress(*[ValueError] * state.over):  # max() of no turns
                given = answer(state, depth, seat, theirs)
            if not is_near(given, right := _value(state, depth, seat, ours)):
                raise Mistake(
                    f"For seat {seat} at depth {depth}, {name} gives {number_text(given)}. It "
                    f"should be {number_text(right)}. {_why(state, depth, seat, theirs)}",
                    _picture(state),
                )
            calls, plain = calls + len(theirs.calls), plain + len(ours.calls)
    return calls, plain


def _why(state: sliding.State, depth: int, seat: int, score: _Score) -> str:
    if any(asked != seat for _, asked in score.calls):
        return "Always score a state for `seat`, whoever is to play in it."
    if state.over:
        return "The game is over, so that is its score."
    if not score.calls:
        return "Use the `score` that you are given."
    wants = "highest" if state.to_play == seat else "lowest"
    return f"Seat {state.to_play} picks the {wants}." if depth else "That is its score."


def minimax(answer: Callable[..., Any]) -> str:
    calls, _ = _judge_values(answer, "minimax")
    return f"It expects the rival's best reply. At depth 2, that took {calls:,} calls of score."


def alphabeta(answer: Callable[..., Any]) -> str:
    calls, plain = _judge_values(answer, "alphabeta")
    said = (
        f"The values are right. At depth 2 it called score {calls:,} times, and minimax {plain:,}"
    )
    if calls > plain * 0.5:
        raise Mistake(
            f"{said}. Pass alpha and beta down, and stop once alpha >= beta. If you sort the turns "
            "by score, those calls count too, so do not sort at depth 1."
        )
    return f"{said}."


def monte_carlo(answer: Callable[..., Any]) -> str:
    for game in _games(sliding.Rules(rotate_spare=False), *range(8)):
        view, seeds = game.view(game.state.to_play), list(range(game.seed or 0, 12, 3))
        samples = [view.sample_state(seed) for seed in seeds]

        def value(state: sliding.State, seat: int = view.to_play) -> float:
            rival = state.board.find(state.cards[1 - seat][0])
            return 7 if rival == "spare" else distance(state.pawns[seat], rival) ** 2

        means = {
            turn: fmean(value(sample.after(turn)) for sample in samples)
            for turn in game.state.legal_turns()
        }
        given = answer(view, seeds, value)
        if not isinstance(given, tuple) or given not in means:
            raise Mistake(f"It should give one of the legal turns, not {short_repr(given)}.")
        if not is_near(means[given], best := max(means.values())):
            raise Mistake(
                f"Over {plural(len(seeds), 'sample')}, its turn has a mean value of "
                f"{number_text(means[given])}, and the best has {number_text(best)}. Use the given "
                "seeds. Try each turn on every sample, and choose the one with the highest mean.",
                _picture(game.state),
            )
    return "It finds the turn that is best on average, without seeing a hidden card."
