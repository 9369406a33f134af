"""The sliding game's presenter: its intents, its private cards, and what a cell has marked."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ... import sliding
from ...core.arguments import as_int, is_list
from ...core.cells import as_cell
from ...core.errors import LabError
from ...core.record import GameStep, record_of
from ...core.wording import short_repr
from ...pictures.sliding import position_svg
from ...sliding.board import Place
from ...sliding.bots import levels
from ...sliding.position import partner_of
from ...sliding.rules import restricts_play
from ..faults import Fault, fault_from
from ..protocol import Empty
from ..table import timeline
from ..table.marks import marks_for
from ..table.presenter import Presenter
from ..table.protocol import AtStep, ForSeat, Marks
from ..table.seating import HUMAN, Seat
from ..table.unfinished import UnfinishedSetup
from . import first_game, hints, puzzles, review, scenes, setup, share_url
from .hints import PlanOnShow, StagedHint
from .protocol import (
    AskHint,
    Cards,
    Form,
    Hint,
    Messages,
    MoveOffer,
    NewGame,
    NewPuzzle,
    PushOffer,
    PushTile,
    ReplayStep,
    Review,
    Scene,
    Setup,
    Walk,
)


class SlidingPresenter(Presenter[sliding.Game]):
    GAME = sliding.Game
    LEVELS = levels.LEVELS
    MESSAGES = Messages
    BOT_SECONDS = 2.0

    def __init__(self, game: sliding.Game, seats: Sequence[Seat] | None = None) -> None:
        super().__init__(game, seats, sliding.bot, multi_call_bots=False)
        self.unfinished = UnfinishedSetup(Form)
        self._last_steps: tuple[GameStep[sliding.State], GameStep[sliding.State]] | None = None
        self._shown = game, self.record.cursor, self.record.current
        self._plan: PlanOnShow | None = None
        self._last_hint: tuple[int, StagedHint] | None = None  # with the revision that it is for

        self.on(Messages.push, self._push)
        self.on(Messages.move, self._move)
        self.on(Messages.cards, self._cards)
        self.on(Messages.hint, self._hint)
        self.on(Messages.distances, lambda _: hints.distances(self.game.view(None)))
        self.on(Messages.frame, self._replay_step)
        self.on(Messages.setup, self._setup)
        self.on(Messages.keep_form, lambda intent: self.unfinished.keep(intent["form"]))
        self.on(Messages.new, self._new_game)
        self.on(Messages.again, self._play_again)
        self.on(Messages.puzzle, self._new_puzzle)
        self.on(Messages.restart, self._restart)
        self.on(Messages.solution, self._show_solution)
        self.on(Messages.review, self._review)

    def scene(self) -> Scene:
        with self.record.lock:
            view, names = self.game.view(None), self.seated.names
            offer = self._offer()
            stall_reason = self.bots.stall_reason("Undo, or open Variants.")
            status = scenes.status(view, self.seats, names, stall_reason)
            par, guided = puzzles.par_of(self.game), first_game.is_guided(self.game)
            guided = guided and not self.guest
            if guided and view.over:
                status["hint"] = "In a real game, your rivals push the walls too."
            coaching = None
            if guided and offer:
                coaching = first_game.coaching(self._movers_view(), self._staged_hint().turn)
            return {
                **scenes.frame(view, self.seats, names),
                **self._game_scene(),
                "status": puzzles.status(view, par, status) if par else status,
                "offer": offer,
                "motion": scenes.motion(*self._last_steps, names) if self._last_steps else None,
                "marks": self.marks,
                "plan": self._plan.scene(view) if self._plan else None,
                "par": par,
                "guided": guided,
                "coaching": coaching,
            }

    @property
    def size(self) -> int:
        return self.game.state.board.size

    def show(self, game: sliding.Game, seats: Sequence[Seat] | None = None) -> None:
        if game is not self.game:
            self._plan = None
        super().show(game.game() if isinstance(game, sliding.Puzzle) else game, seats)

    def guided_game(self) -> sliding.Game:
        return first_game.deal()

    def is_guided(self, game: sliding.Game) -> bool:
        return first_game.is_guided(game)

    def gentle_game(self) -> tuple[sliding.Game, Sequence[Seat]]:
        return setup.game_from_form(setup.QUICK, self.game, self.seats)

    def step(self) -> None:
        """Play one turn now. For a person's seat, follow the displayed plan if there is one."""
        with self.record.lock:
            turn = self._plan and self._plan.next_turn(self.game.view(None))
            if turn and not self.seated.bot_to_play:
                self.game.play(turn)
            else:
                super().step()

    def share_url(self) -> str:
        return share_url.to_share_url(self.game, self.seats)

    def from_share_url(self, url: str) -> tuple[sliding.Game, Sequence[Seat]]:
        return share_url.from_share_url(url)

    def picture(self) -> str:
        return position_svg(self.game.view(None), "A picture of the game. Run the cell to play.")

    def _movers_view(self) -> sliding.View:
        return self.game.view(self.game.state.to_play)

    def _offer(self) -> PushOffer | MoveOffer | None:
        """Return what a person may do now. This runs a variant's hooks, which may raise."""
        state, seated = self.game.state, self.seated
        if state.to_play not in seated.here and (self.guest or not seated.bot_to_play):
            return None
        # On a bot's turn, the hooks run only to tell a variant's fault from the bot's.
        if state.over or (
            self.seated.bot_to_play and not (self.bots.fault and restricts_play(state.rules))
        ):
            return None
        variant = type(state.rules).__name__
        try:
            offer = scenes.offer(self.game.view(state.to_play))
        except Exception as error:
            self.bots.fault = fault_from(error, f"The variant {variant} hit an error")
            return None
        if offer is None:
            self.bots.fault = Fault(
                f"The variant {variant} allows no push here", "Undo, or swap it under Variants."
            )
        return None if self.seated.bot_to_play else offer

    def labels(self, game: sliding.Game) -> list[str]:
        return [color.title() for color in game.state.colors]

    def _after_change(self) -> None:
        game, cursor, before = self._shown
        step = self.record.current
        self._shown = self.game, self.record.cursor, step
        # The end of a turn replaces its first half, so the cursor stays where it was.
        onward = game is self.game and record_of(game).cursor == cursor + (
            before.state.phase == "push"
        )
        self._last_steps = (before, step) if onward else None

    def _marks_for(self, what: Any) -> Marks | None:
        what = [what] if isinstance(what, sliding.Turn) else tuple(what) if is_list(what) else what
        if isinstance(what, tuple | list) and any(isinstance(each, sliding.Turn) for each in what):
            if not all(isinstance(each, sliding.Turn) for each in what):
                raise LabError(f"A plan holds nothing but sliding.Turn, unlike {short_repr(what)}.")
            self._plan = PlanOnShow(self._movers_view(), what)
            return None
        place = partial(_place, self.game.state.board)
        marks = marks_for(what, place, self.size, "cells, a path, a treasure, a plan")
        self._plan = None
        return marks

    def _push(self, push: PushTile) -> None:
        with self._persons_turn():
            self.game.push(sliding.Push(push["side"], push["index"], push["tile"]))

    def _move(self, move: Walk) -> None:
        with self._persons_turn():
            self.game.move(move["to"])

    def _cards(self, intent: ForSeat) -> Cards:
        seat = intent["seat"]
        if not self.seats[seat].human:
            raise LabError("A bot's cards are not shown.")
        targets, partner = self.game.view(seat).targets, partner_of(self.game.state, seat)
        return {"targets": targets[seat], "partner": None if partner is None else targets[partner]}

    def _hint(self, intent: AskHint) -> Hint:
        stage = as_int(intent["stage"], "stage", 1, hints.STAGES)
        if self.seated.bot_to_play:
            raise LabError("Hints are for people, on their own turn.")
        return self._staged_hint().told(stage)

    def _staged_hint(self) -> StagedHint:
        if self._last_hint is None or self._last_hint[0] != self.revision:
            self._last_hint = self.revision, StagedHint(self._movers_view())
        return self._last_hint[1]

    def _review(self, _: Empty) -> Review:
        """Review the people's turns, or the bots' if only bots played."""
        if not self.game.state.over:
            raise LabError("A game is reviewed once it is over, since a review shows the cards.")
        people = [k for k, seat in enumerate(self.seats) if seat.human]
        return {"misses": list(review.misses(self.game, people or range(len(self.seats))))}

    def _replay_step(self, intent: AtStep) -> ReplayStep:
        """Return an earlier or later position, for one view's slider. The game does not move."""
        at, steps = timeline.as_step(self.record, intent["at"]), self.record.steps
        view = self.record.view_at(steps[at], None)
        return {
            "frame": scenes.frame(view, self.seats, self.seated.names),
            "motion": scenes.motion(steps[max(at - 1, 0)], steps[at], self.seated.names),
        }

    def _setup(self, _: Empty) -> Setup:
        choices = setup.choices(self.game, self.seats, last=bool(self.replaced.latest))
        choices["form"] = self.unfinished.form or choices["form"]
        return {"choices": choices}

    def _new_game(self, intent: NewGame) -> None:
        self.resume(*setup.game_from_form(intent["form"], self.game, self.seats))
        self.unfinished.keep(None)

    def _play_again(self, _: Empty) -> None:
        game, par = self.game, puzzles.par_of(self.game)
        self.resume(puzzles.next_after(game, par) if par else setup.dealt_again(game), self.seats)

    def _new_puzzle(self, intent: NewPuzzle) -> None:
        self.resume(sliding.Puzzle.generate(intent["turns"], intent["size"]).game(), [Seat(HUMAN)])

    def _restart(self, _: Empty) -> None:
        self._plan = None
        self._go_to(0)

    def _show_solution(self, _: Empty) -> None:
        """Go back to a puzzle's start, and show its plan."""
        if not puzzles.par_of(self.game):
            raise LabError("Only a puzzle has a solution.")
        self._go_to(0)
        self.highlight(self.game.plan())


def _place(board: sliding.Board, thing: object) -> Place:
    if not isinstance(thing, str):
        return as_cell(thing, board.size)
    return "spare" if thing == "spare" else board.find(thing)
