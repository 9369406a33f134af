"""Measures looking ahead, and the sliding environment. Exits with 1 if a target is missed."""

import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from labwidget import envs, paper, sliding

from .targets import Row, cpu_timed, report

ROUNDS, GAMES, TURNS, STEPS = 9, 20, 100, 5000


def best(*jobs: Callable[[], object]) -> list[float]:
    """Run the jobs in turn, and return each one's least milliseconds."""
    rounds = [[cpu_timed(job)[0] for job in jobs] for _ in range(ROUNDS)]
    return list(map(min, zip(*rounds, strict=True)))


def looking_ahead() -> Iterator[Row]:
    chance, lines, states = random.Random(1), [], []
    for seed in range(GAMES):
        game, turns = sliding.Game(seed=seed), []
        for _ in range(TURNS):
            states.append(game.state)
            turns.append(chance.choice(game.state.legal_turns()))
            game.play(turns[-1])
        while game.can_undo:
            game.undo()
        lines.append((game, turns))

    def by_game() -> None:
        for game, turns in lines:
            played = game.copy()
            for turn in turns:
                played.play(turn)

    def by_state() -> None:
        for game, turns in lines:
            state = game.state
            for turn in turns:
                state = state.after(turn)

    def listing() -> None:
        for state in states:
            state.legal_turns()

    play, after, listed = (1000 * ms / len(states) for ms in best(by_game, by_state, listing))
    print(f"µs: Game.play {play:.1f}, state.after {after:.1f}, legal_turns {listed:.0f}")
    yield "Speed of state.after over Game.play", play / after, "at least", 1.5
    yield "legal_turns, in calls of state.after", listed / after, "at most", 50


def sampling() -> None:
    times = []
    for seed in range(60):
        game = paper.Game(seed=seed)
        while game.state.turn_number < seed and not game.state.over:
            game.play(paper.bot("easy")(game.view(game.state.to_play)))
        if not game.state.over:
            times.append(cpu_timed(partial(game.view(0).sample_state, seed))[0])
    print(f"ms to sample a 6×6 paper map: median {np.median(times):.0f}, most {max(times):.0f}")


def take_steps(env: Any) -> None:
    chance = random.Random(1)
    env.reset(seed=1)
    for _ in range(STEPS):
        seen, _, ended, cut_short, _ = env.last()
        if ended or cut_short:
            env.reset()
            seen = env.last()[0]
        env.step(chance.choice(np.flatnonzero(seen["action_mask"]).tolist()))


def stepping() -> Iterator[Row]:
    peer = import_module("pettingzoo.classic.connect_four.connect_four").env()
    times = best(partial(take_steps, envs.sliding()), partial(take_steps, peer))
    ours, theirs = (1000 * STEPS / ms for ms in times)
    print(f"Steps a second: sliding {ours:,.0f}, Connect Four {theirs:,.0f}")
    yield "Steps of envs.sliding over Connect Four's", ours / theirs, "at least", 0.5


if __name__ == "__main__":
    sampling()
    sys.exit(report([*looking_ahead(), *stepping()]))
