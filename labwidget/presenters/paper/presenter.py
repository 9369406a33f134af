"""The paper game's presenter: calls, notepads, setting up, and what stays hidden until the end."""

import re
from collections.abc import Sequence
from functools import partial

from ... import paper
from ...core.arguments import as_int
from ...core.cells import STEPS, as_cell
from ...core.errors import IllegalMove, LabError
from ...paper.actions import CAN_SAY, SKIP, WEAPONS, as_actions
from ...paper.bots import levels
from ...paper.maps import map_text
from ...paper.maps.map import as_size
from ...pictures.paper import hidden_svg
from ...pictures.paper_art import SEATS
from ..faults import fault_from
from ..protocol import Empty, Text
from ..table import timeline
from ..table.marks import marks_for
from ..table.presenter import Presenter
from ..table.protocol import AskDownload, Marks
from ..table.seating import HUMAN, Seat
from . import drafting, first_game, headlines, notes, scenes, setup, share_url, truth
from .notepads import Notepads
from .protocol import (
    AskLog,
    AskTruth,
    Called,
    DraftAnswer,
    EditDraft,
    LogTail,
    Messages,
    NewGame,
    Offer,
    Revealed,
    Scene,
    Setup,
    WithForm,
)
from .unfinished import PaperSetup

_MOST_LINES = 20_000  # in one reply


class PaperPresenter(Presenter[paper.Game]):
    GAME = paper.Game
    LEVELS = levels.LEVELS
    MESSAGES = Messages
    BOT_SECONDS = 0.9
    unfinished: PaperSetup

    def __init__(self, game: paper.Game, seats: Sequence[Seat] | None = None) -> None:
        setup.check_table(game)
        super().__init__(game, seats, paper.bot, multi_call_bots=True)
        self.notepads = notepads = Notepads(lambda: self.seated, self._notify)
        # These count changes to private data, so that a view knows when to fetch it again.
        self.games, self.markings = 1, 0
        self._counted = game
        self.unfinished = unfinished = PaperSetup()
        self._moves = truth.Moves()
        self._changed_from_browser = False

        self.on(Messages.call, self._call)
        self.on(Messages.log, self._earlier_lines)
        self.on(Messages.truth, self._reveal_at_the_end)
        self.on(Messages.notes, notepads.saved)
        self.on(Messages.draw, lambda intent: notepads.draw(intent, self.games))
        self.on(Messages.help, notepads.set_help)
        self.on(Messages.ink, notepads.ink)
        self.on(Messages.hint, notepads.hint)
        self.on(Messages.give_up, self._give_up)
        self.on(Messages.setup, self._setup)
        self.on(Messages.again, self._form_again)
        self.on(Messages.check, self._check_form)
        self.on(Messages.new, self._new_game)
        self.on(Messages.read_advice, self._read_advice)
        self.on(Messages.keep_form, lambda intent: unfinished.keep(intent["form"]))
        self.on(Messages.draft, lambda _: unfinished.editor.drawing())
        self.on(Messages.edit, self._edit_map)
        self.on(Messages.save_map, lambda _: unfinished.editor.saved())

    @property
    def size(self) -> int:
        return self.game.state.map.size

    @property
    def save_revision(self) -> object:
        return tuple(self.counts())

    @property
    def master(self) -> str | None:
        return setup.as_master(self.game.table.get("master"))

    @property
    def table_mode(self) -> bool:
        return bool(self.game.table.get("table_mode"))

    def scene(self) -> Scene:
        with self.record.lock:
            view, names = self.game.view(None), self.seated.names
            offer = self._offer(view)
            stall_reason = self.bots.stall_reason("Change the variant, in the menu.")
            table_mode = self.table_mode and not self.guest
            seats = () if table_mode else self.seated.here if self.guest else range(len(names))
            heard = {seat: headlines.heard(self.seated, seat) for seat in (None, *seats)}
            return {
                **scenes.frame(view, self.seats, names),
                **self._game_scene(),
                "game": self.games,
                "strokes": self.notepads.strokes,
                "markings": self.markings,
                "size": view.size,
                "facts": scenes.facts(view),
                "master": self.master,
                "tableMode": table_mode,
                "status": scenes.status(view, self.seats, names, stall_reason),
                "heard": [heard.get(seat) for seat in (None, *range(len(names)))],
                "lastTurns": [headlines.last_turn(self.game, seat) for seat in range(len(names))],
                "fromBrowser": self._changed_from_browser,
                "advice": None if self.guest else first_game.advice(self.game),
                "midTurn": bool(view.called),
                "armed": scenes.is_armed(view),
                "offer": offer,
                "begunMap": None if self.guest else self.unfinished.begun(),
            }

    def share_url(self) -> str:
        return share_url.to_share_url(self.game, self.seats)

    def from_share_url(self, url: str) -> tuple[paper.Game, Sequence[Seat]]:
        return share_url.from_share_url(url)

    def picture(self) -> str:
        return hidden_svg(self.size, "Paper Labyrinth. Run the cell to play.")

    def holds_work(self, game: paper.Game) -> bool:
        """Notes are work too, and so is a map that a person drew. The guided game is not."""
        if first_game.is_guided(game):
            return False
        return super().holds_work(game) or any(map(game.table.get, ("notes", "master")))

    def show(self, game: paper.Game, seats: Sequence[Seat] | None = None) -> None:
        if isinstance(game, paper.Game) and game is not self.game:
            setup.check_table(game)
            game.table.setdefault("table_mode", self.table_mode)
            if "help" in self.game.table and len(game.state.players) == len(self.seats):
                game.table.setdefault("help", notes.helps(self.game))
        super().show(game, seats)

    def read(self, text: str, name: str) -> tuple[paper.Game, Sequence[Seat]]:
        if map_text.is_map(text):
            game_map = drafting.playable(text, name)
            return paper.Game(game_map, players=len(self.seats), rules=self.game.rules), self.seats
        game, seats = super().read(text, name)
        setup.check_table(game)
        return game, seats

    def arrange(self, **settings: object) -> None:
        """Change the settings that are saved with the game: who is master, and table mode."""
        with self.record.lock:
            self.game.table.update(settings)
            self._changed()

    def reveal(self, intent: AskTruth, names: Sequence[str]) -> Revealed:
        """Return the hidden map and everything on it. The seed is added once the game is over."""
        game, record = self.game, self.record
        at = timeline.as_step(record, intent["at"]) if "at" in intent else record.cursor
        return {
            "game": self.games,
            "truth": truth.truth(game, at, self.seats, names, self._moves, self.marks),
            "seed": str(game.seed) if game.state.over and game.seed is not None else None,
        }

    def counts(self) -> list[int]:
        return [self.revision, *self.notepads.counts]

    def count_on(self, counts: Sequence[int]) -> None:
        self.revision, *self.notepads.counts = counts

    def _after_change(self) -> None:
        self.games += self.game is not self._counted
        self._counted = self.game
        self._changed_from_browser = self._from_browser

    def _offer(self, view: paper.View) -> Offer | None:
        """Return what a person may call now. This runs a variant's hook, which may raise."""
        if view.over or view.to_play not in self.seated.here:
            return None
        try:
            actions = self.game.view(view.to_play).legal_actions()
        except Exception as error:
            self.bots.fault = fault_from(
                error, f"The variant {type(view.rules).__name__} hit an error"
            )
            actions = () if view.stepped else (SKIP,)
        passes = scenes.passes(view, self.seats)
        onward = [*STEPS, SKIP] if view.stepped and not passes else []
        return {"calls": [*actions, *onward], "stepped": view.stepped, "passes": passes}

    def labels(self, game: paper.Game) -> list[str]:
        return [label for label, *_ in SEATS[: len(game.state.players)]]

    def _marks_for(self, what: object) -> Marks | None:
        marks = marks_for(what, partial(as_cell, size=self.size), self.size, "cells, a path")
        self.markings += 1
        return marks

    # Turns

    def _call(self, intent: Text) -> Called:
        """Play a click or a typed line. One action leaves the turn open; several are a whole turn.

        A second step ends the turn, if no other person is waiting to play. The reply then asks
        the view to send that step `again` once the bots have played. So each step is one press.
        """
        text = intent["text"]
        with self._persons_turn():
            if re.fullmatch(r"(?i)\s*(done|end( (my|the))?( turn)?)[.!]?\s*", text[:100]):
                self.game.end_turn()
                return {}
            actions, view = _read_call(text), self.game.view(None)
            steps = sum(action.verb not in WEAPONS for action in actions)
            if view.stepped and steps == 1 and not scenes.passes(view, self.seats):
                self.game.end_turn()
                return {"again": True}
            self.game.play(actions if actions[1:] else actions[0])
            if self._nothing_to_wait_for():
                self.game.end_turn()
        return {}

    def _nothing_to_wait_for(self) -> bool:
        """Can the turn end by itself? A lone player can use a weapon before their next step."""
        view = self.game.view(self.game.state.to_play)
        return view.stepped and (len(view.players) == 1 or not view.legal_actions())

    def _give_up(self, _: Empty) -> None:
        self._by_consent("give up", self.game.give_up)

    def _earlier_lines(self, intent: AskLog) -> LogTail:
        count = min(as_int(intent["lines"], "lines", 1, 10**9), _MOST_LINES)
        log = self.game.view(None).log
        return {"log": scenes.lines(log[-count:], self.seated.names), "logged": len(log)}

    # Secrets

    def _only_at_the_end(self, what: str) -> None:
        if not self.game.state.over:
            raise IllegalMove(f"{what} until the game is over. To end it now, give up.")

    def _undo(self, intent: Empty) -> None:
        self._only_at_the_end("There is no undo")
        super()._undo(intent)

    def _go_to(self, step: int | None) -> None:
        self._only_at_the_end("There is no undo")
        super()._go_to(step)

    def _reveal_at_the_end(self, intent: AskTruth) -> Revealed:
        self._only_at_the_end("The map is hidden")
        return self.reveal(intent, self.seated.names)

    def _download(self, intent: AskDownload) -> Text:
        if not self.game.state.over and not (intent.get("warned")):
            raise LabError("The file holds the hidden map, and the game is not over.")
        return super()._download(intent)

    # A new game

    def _setup(self, _: Empty) -> Setup:
        kept = self.unfinished.form
        last = bool(self.replaced.latest)
        return {"choices": setup.choices(self.game, self.seats, kept, last=last)}

    def _form_again(self, _: Empty) -> WithForm:
        return {"form": setup.form_again(self.game, self.seats, self.seated.labels)}

    def _check_form(self, intent: WithForm) -> None:
        """Check a form before anyone draws a map or picks a start, and open the editor."""
        form = intent["form"]
        self.unfinished.keep(form)
        master, size = setup.master_of(form), as_size(form["spec"]["size"])
        any_map = paper.Map.generate(size, seed=0) if master else None
        setup.game_from_form(form, None, any_map, self.game, self.seats)
        if master:
            self.unfinished.open_editor(master, size)
            self._notify()

    def _edit_map(self, intent: EditDraft) -> DraftAnswer:
        before, answer = self.unfinished.begun(), self.unfinished.edit(intent)
        if before != self.unfinished.begun():
            self._notify()
        return answer

    def _new_game(self, intent: NewGame) -> None:
        form = intent["form"]
        drawn = self.unfinished.editor.map if setup.master_of(form) else None
        seated = setup.game_from_form(form, intent["starts"], drawn, self.game, self.seats)
        self.unfinished.finish(map_played=drawn is not None)
        self.resume(*seated)

    # The guided game

    def guided_game(self) -> paper.Game:
        return first_game.deal()

    def is_guided(self, game: paper.Game) -> bool:
        return first_game.is_guided(game)

    def gentle_game(self) -> tuple[paper.Game, Sequence[Seat]]:
        return setup.first_steps(), [Seat(HUMAN)]

    def _read_advice(self, _: Empty) -> None:
        if first_game.is_guided(self.game):
            self.arrange(guided=len(self.game.view(None).log))


def _read_call(text: str) -> Sequence[paper.Action]:
    """Parse a typed call. A typo is not an IllegalMove, because its error must stay on screen."""
    try:
        actions = as_actions(text)
    except IllegalMove as error:
        raise LabError(str(error)) from None
    if not actions:
        raise LabError(CAN_SAY)
    return actions
