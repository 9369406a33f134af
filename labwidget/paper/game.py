"""A game of Paper Labyrinth: the methods that cells, bots and clicks all go through."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from ..core.arguments import as_int, as_tuple, known_keywords
from ..core.audience import advice
from ..core.cells import Cell, as_cell
from ..core.chance import Chance, as_seed
from ..core.effects import Effects, with_starting_signs
from ..core.errors import IllegalMove, LabError
from ..core.game import BaseGame
from ..core.kind import GameKind
from ..core.record import GameStep, Record
from ..core.rules import as_rules
from ..core.wording import short_repr
from . import effects, master, turns
from .actions import SKIP, Action
from .announcements import STALEMATES, Announcement
from .maps.draft import terrain_of
from .maps.map import Map
from .rules import MOST_PLAYERS, Rules
from .state import State, View, headline, why_illegal

Said = tuple[Announcement, ...]


class _PaperKind(GameKind["Game", State, Rules]):
    rules = Rules
    effects = effects.KINDS
    # From edition 2, a stalemate is a draw. The turn that brings it about is saved as "stalemate",
    # and no other turn is drawn on replay. So a game of edition 1 replays as it was played.
    edition = 2

    def swap_rules(self, state: State, rules: Rules) -> tuple[State, Said, Effects]:
        _check_it_can_end(swapped := replace(state, rules=rules))
        swapped, given = with_starting_signs(swapped, state.map.size, state.rules)
        return swapped, (Announcement(None, None, "rules", rules=rules),), given

    def opening_to_json(self, state: State) -> dict[str, Any]:
        return {
            "map": state.map.to_text().splitlines(),
            "starts": [player.cell for player in state.players],
            "chosen": [start is not None for start in state.starts],
        }

    def game_from_json(self, opening: dict[str, Any], rules: Rules) -> "Game":
        match opening:
            case {"map": list(lines), "starts": list(starts), "chosen": list(chosen)} if all(
                isinstance(line, str) for line in lines
            ) and all(isinstance(flag, bool) for flag in chosen):
                game_map = Map.from_text("\n".join(lines))
                count = as_int(len(starts), "The number of players", 1, MOST_PLAYERS)
                cells = [as_cell(start, game_map.size) for start in starts]
                flags = zip(cells, as_tuple(chosen, "chosen", count), strict=True)
                game = Game.__new__(Game)
                game._begin(
                    game_map, cells, [cell if flag else None for cell, flag in flags], rules, None
                )
                return game
        raise LabError(
            'It needs "map", as lines of text, "starts", and "chosen", as true or false.'
        )

    def turn_to_json(self, step: GameStep[State]) -> object:
        if step.state.given_up:
            return {"called": step.turn, "given_up": True}
        if step.state.over and step.log[-2].kind in STALEMATES:
            return {"called": step.turn, "ended": True, "stalemate": True}
        return {"called": step.turn, "ended": not step.state._mid_turn}

    def replay(self, game: "Game", turn: object) -> None:
        match turn:
            case {"called": list(called), "given_up": True}:
                if called:
                    self.replay(game, {"called": called, "ended": False})
                game.give_up()
            case {"called": [_, *_] as called, "ended": bool(end), **rest}:
                actions = tuple(map(Action, called))
                # If a variant refused the step, a skip follows it.
                skipped = end and len(actions) > 1 and actions[-1] == SKIP
                turns.check_turn(game.state, actions[:-1] if skipped else actions)
                turns.refuse(actions[0], game.view(game.state.to_play))
                drawn = rest.get("stalemate") is True
                log = game._record.current.log
                said = game._add(turns.perform(game.state, log, actions, end=end, may_draw=drawn))
                if drawn and not any(each.kind in STALEMATES for each in said):
                    raise IllegalMove("This turn is marked as a stalemate, but it is not one.")
                if any(each.action == SKIP and each.kind == "unable" for each in said):
                    raise IllegalMove(turns.ONE_STEP)
            case _:
                raise LabError(
                    f'A turn is {{"called": [...], "ended": true}}, not {short_repr(turn)}.'
                )


class Game(BaseGame[State, Rules, View]):
    """A game for one to six players on the hidden map `plan`. By default the seed generates one.

    `starts` has each player's chosen cell. A player whose entry is None is placed at random, and is
    not told where. `players` defaults to the length of `starts`, or else to two.

    >>> game_map = Map(size=4, exits=[((0, 1), "up")], treasures=[(0, 1)])
    >>> game = Game(game_map, starts=[(0, 0)])
    >>> print(*game.play("shoot down, go right"), sep="\\n")
    Seat 0 shot down: a miss.
    Seat 0 stepped right: an empty cell.
    Seat 0 took a treasure!
    """

    _kind = _PaperKind()

    @known_keywords
    def __init__(
        self,
        plan: Map | None = None,
        *,
        players: int | None = None,
        starts: Sequence[Cell | None] | None = None,
        seed: int | None = None,
        rules: Rules | None = None,
    ) -> None:
        seed = as_seed(seed)
        game_map = Map.generate(seed=seed) if plan is None else plan
        if not isinstance(game_map, Map):
            raise LabError(
                f"plan must be a paper.Map, such as Map.generate(), not {short_repr(game_map)}."
            )
        starts = None if starts is None else as_tuple(starts, "starts")
        count = (2 if starts is None else len(starts)) if players is None else players
        count = as_int(count, "players", 1, MOST_PLAYERS)
        chosen = [
            None if start is None else as_cell(start, game_map.size)
            for start in as_tuple([None] * count if starts is None else starts, "starts", count)
        ]
        chance = Chance(seed, "starts")
        drawn = [chance.pick(terrain_of(game_map).cells) for _ in chosen]
        cells = [start or fallback for start, fallback in zip(chosen, drawn, strict=True)]
        self._begin(game_map, cells, chosen, rules, seed)

    def _begin(
        self,
        game_map: Map,
        cells: Sequence[Cell],
        chosen: Sequence[Cell | None],
        rules: Rules | None,
        seed: int | None,
    ) -> None:
        rules = as_rules(rules, Rules, len(cells))
        state = master.opening(game_map, cells, chosen, rules)
        _check_it_can_end(state)
        state, given = with_starting_signs(state, game_map.size)
        self._record = Record(seed, state, master.starts(state), given)

    def view(self, seat: int | str | None) -> View:
        """Return what a seat may know. Pass None for a spectator, or "master" to see the map."""
        if not isinstance(seat, str):
            return super().view(seat)
        if seat != "master":
            raise LabError(f'seat must be a number, None or "master", not {short_repr(seat)}.')
        return self._record.view_at(self._record.current, seat)

    def trail(self, seat: int) -> tuple[Cell, ...]:
        """Return a seat's true path: its start, and then each new cell where its marker stopped."""
        seat = as_int(seat, "seat", 0, self._record.seat_count - 1)
        with self._record.lock:
            cells = [
                step.state.players[seat].cell
                for step in self._record.steps[: self._record.cursor + 1]
            ]
        return tuple(cell for cell, _ in groupby(cells))

    def act(self, action: str) -> Said:
        """Do one action. The turn stays open, so the player can hear the result and go on."""
        return self.play(Action(action))

    def end_turn(self) -> Said:
        """End the turn. If the player has not stepped, this counts as a skip."""
        return self.play(())

    def play(self, turn: str | Sequence[str]) -> Said:
        """Do these actions and end the turn. A single `Action` object leaves the turn open instead.

        Errors are raised before anything is done, so they never reveal the map. A weapon that turns
        out to be unusable after the step is announced as "unable", and costs nothing.
        """
        with self._record.lock:
            step = self._record.current
            return self._add(turns.play(step.state, step.log, turn))

    def give_up(self) -> Said:
        """End the game for everyone, with no winner, so that the map can be shown."""
        with self._record.lock:
            state = self.state
            if state.over:
                raise IllegalMove(why_illegal(state, SKIP))
            ended, said = master.give_up(state)
            self._record.add(state.to_play, state.called, ended, said)
            return said

    def _add(self, played: turns.Played) -> Said:
        self._record.add(*played)
        return played.said

    def __repr__(self) -> str:
        size = self.state.map.size
        return f"<paper.Game {size}×{size}, {headline(self.state)}>"


def _check_it_can_end(state: State) -> None:
    rules, treasures = state.rules, len(state.map.treasures)
    unarmed = not rules.bullets and not rules.knives
    if rules.treasures_to_win == "all" and unarmed and treasures > 1 and len(state.players) > 1:
        split = (
            f"rivals could split the {treasures} treasures for ever. Give them bullets or knives"
        )
        raise LabError(
            advice(
                coder=f'With treasures_to_win="all", unarmed rivals {split}, or use "any".',
                visitor=f"Unarmed rivals {split}, or let any one treasure win.",
            )
        )
