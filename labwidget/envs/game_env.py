"""What both games' environments share: seats, bots, rewards and PettingZoo's cycle of agents."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ..core.arguments import as_choice, as_int, as_tuple, is_list
from ..core.bots import refuse_class
from ..core.chance import as_seed
from ..core.errors import IllegalMove, LabError

Bytes = NDArray[np.int8]
LARGEST = 127  # a larger count is observed as this

_AGENT = "agent"


class Observation(TypedDict):
    observation: Bytes
    action_mask: Bytes


Policy = Callable[[Observation], int]


class GameEnv(AECEnv, ABC):  # type: ignore[misc]  # PettingZoo has no types
    """`game` is the episode so far. A widget opens it, with its replay."""

    game: Any
    _MOST_PLAYERS: ClassVar[int]

    def __init__(
        self, players: object, max_turns: object, render_mode: object, **options: Any
    ) -> None:
        super().__init__()
        if is_list(players):
            seated = as_tuple(players, "players")
        else:
            seated = (_AGENT,) * as_int(players, "players", 1, self._MOST_PLAYERS)
        self._bots = [None if each == _AGENT else self._as_bot(each) for each in seated]
        self._seats = {f"player_{k}": k for k, bot in enumerate(self._bots) if bot is None}
        if not self._seats:
            raise LabError('At least one of players must be "agent". Bots alone play a tournament.')
        self._max_turns = as_int(max_turns, "max_turns", 1, 10**9)
        self.render_mode = as_choice(render_mode, "render_mode", ["ansi"]) if render_mode else None
        self._options, self._seeds = options, random.Random()
        self.game = self._new_game(0)
        self.possible_agents = list(self._seats)
        sample = self._observed(self.game.view(0))
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, LARGEST, sample["observation"].shape, np.int8),
                action_mask=spaces.Box(0, 1, sample["action_mask"].shape, np.int8),
            )
            for agent in self._seats
        }
        self._action_count = len(sample["action_mask"])
        self.action_spaces = {agent: spaces.Discrete(self._action_count) for agent in self._seats}

    @abstractmethod
    def _new_game(self, seed: int) -> Any: ...

    @abstractmethod
    def _built_in(self, level: str) -> Callable[[Any], Any]: ...

    @abstractmethod
    def _observed(self, view: Any) -> Observation:
        """The mask is empty unless it is this seat's turn."""

    @abstractmethod
    def _apply(self, action: int) -> None: ...

    @abstractmethod
    def _turn_of(self, ask: Callable[[Any], int], view: Any) -> Any:
        """Return what a bot would, given a way to ask for the action in a view."""

    def _as_bot(self, player: Any) -> Callable[[Any], Any]:
        refuse_class(player)
        return player if callable(player) else self._built_in(player)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start an episode. A seed deals the game of that seed, and fixes the episodes after it."""
        if seed is not None:
            self._seeds.seed(seed := as_seed(seed))
        self.game = self._new_game(int(self._seeds.random() * 10**9) if seed is None else seed)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._go_on()

    def observe(self, agent: str) -> Observation:
        return self._observed(self.game.view(self._seats[agent]))

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. One that the mask forbids raises IllegalMove."""
        if not hasattr(self, "agent_selection"):
            raise LabError("Call reset() before the first step.")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._apply(self._as_action(action))
        self._go_on()

    def _as_action(self, action: object) -> int:
        try:
            return as_int(action, "An action", 0, self._action_count - 1)
        except LabError as error:
            raise IllegalMove(str(error)) from None

    def _go_on(self) -> None:
        """Let the bots play. Then select the agent to play, or end the episode."""
        game = self.game
        while not ((state := game.state).over or state.turn_number >= self._max_turns):
            if (bot := self._bots[state.to_play]) is None:
                self.agent_selection = f"player_{state.to_play}"
                return
            game.play(bot(game.view(state.to_play)))
        self.agent_selection = self.agents[0]
        for agent, seat in self._seats.items():
            self.terminations[agent], self.truncations[agent] = state.over, not state.over
            if state.winner is not None:
                self.rewards[agent] = 1.0 if seat in state.winners else -1.0
        self._accumulate_rewards()

    def as_bot(self, policy: Policy) -> Callable[[Any], Any]:
        """Turn a function from an observation to an action into a bot, which a widget can seat."""

        def bot(view: Any) -> Any:
            return self._turn_of(lambda seen: self._as_action(policy(self._observed(seen))), view)

        bot.__name__ = getattr(policy, "__name__", "policy")
        return bot

    def close(self) -> None:
        """There is nothing to free."""
