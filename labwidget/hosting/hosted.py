"""A room of `labwidget host`. It begins as a lobby, and is stored after every change."""

import dataclasses
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict

from .. import catalog
from ..core import json_text, limits, saves
from ..core.arguments import as_name
from ..core.errors import FormatError, LabError
from ..core.wording import short_repr
from ..paper.maps.draft import DraftMap
from ..presenters.paper.drafting import DraftEditor, History
from ..presenters.paper.editor import EditorPresenter
from ..presenters.protocol import Empty
from ..presenters.responder import Responder
from ..presenters.table import seating
from ..presenters.table.protocol import ChangeRules, Options
from ..presenters.table.seating import HUMAN, Seat
from ..presenters.validation import check
from .keys import MASTER, OWNER, WATCH, Keys
from .protocol import GameName, Lobby, RoomMessages, RoomScene, Sit
from .room import Device, Room
from .settings import PRESENTERS, Settings


class _StoredKeys(TypedDict):
    tokens: Mapping[str, str]
    claimed: Sequence[str]
    changes: int


class _Stored(TypedDict):
    format: Literal["labwidget hosted game"]
    version: Literal[1]
    game: GameName
    keys: _StoredKeys
    names: Mapping[str, str]
    settings: Options
    round: int
    drawing: History | None  # the master's, before the game
    drawn: int  # the drawing's revision
    counts: Sequence[int]
    saved: str | None  # a saved game, once it has begun


class HostedRoom(Room):
    UNCLAIMED = "free"

    def __init__(self, code: str, game: GameName, store: Callable[[str], None]) -> None:
        super().__init__(None)
        self.code, self._store = code, store
        self._settings = Settings(game, {})
        self._names: dict[str, str] = {}  # as typed in the lobby, by role
        self._round = 0
        self._edit(DraftEditor(DraftMap(self._settings.size)))
        self._kept: tuple[object, str] = None, ""  # a mark of what was last stored, and its text

        self.on(RoomMessages.sit, self._sit)
        self.on(RoomMessages.controls, lambda _: self._settings.controls())
        self.on(RoomMessages.configure, self._configure)
        self.on(RoomMessages.start, self._start)
        self.on(RoomMessages.again, self._again)

    @property
    def under_way(self) -> bool:
        return bool(self.presenter and not self.presenter.game.state.over)

    def _edit(self, editor: DraftEditor) -> None:
        self._editing = EditorPresenter(editor.draft)
        self._editing.editor, self._editing.revision = editor, editor.revision
        self._editing.on_change = self.changed

    # Storage

    def keep(self) -> str | None:
        if self._changed:
            self.settle()
        mark = (
            self.presenter and self.presenter.counts(),
            self._editing.editor.revision,
            self.keys.changes,
            self._round,
            self._settings.form,
        )
        if mark == self._kept[0]:
            return None
        try:
            text = json.dumps(self._stored())
            if len(text) > limits.HOSTED_GAME_BYTES:
                raise LabError(f"It would be over {limits.HOSTED_GAME_BYTES / limits.MEGABYTE} MB.")
            self._store(text)
        except (LabError, OSError) as error:
            if self._kept[1]:
                self.restore(self._kept[1], "The game")
            cause = error.strerror if isinstance(error, OSError) else error
            return f"The host could not save the game, so that did not happen. {cause}"
        self._kept = mark, text
        return None

    def _stored(self) -> _Stored:
        return {
            "format": "labwidget hosted game",
            "version": 1,
            "game": self._settings.game,
            "keys": dataclasses.asdict(self.keys),  # type: ignore[typeddict-item]
            "names": self._names,
            "settings": self._settings.form,
            "round": self._round,
            "drawing": None if self.presenter else self._editing.editor.history(),
            "drawn": self._editing.editor.revision,
            "counts": self.presenter.counts() if self.presenter else [],
            "saved": saves.dumps(self.presenter.game) if self.presenter else None,
        }

    def restore(self, text: str, name: str) -> None:
        """Take up what was stored. Bad text raises a LabError, and changes nothing."""
        stored = json_text.parse(text, name, "a hosted game")
        try:
            check(stored, _Stored, "It")
            settings = Settings(stored["game"], stored["settings"])
            drawing = stored["drawing"]
            editor = (
                DraftEditor.resumed(drawing) if drawing else DraftEditor(DraftMap(settings.size))
            )
            presenter, kind = None, PRESENTERS[settings.game]
            if stored["saved"] is not None:
                presenter = kind(saves.loads(stored["saved"], "saved", [kind.GAME]))  # type: ignore[call-arg]
                if len(stored["counts"]) != len(presenter.counts()):
                    raise LabError("counts has the wrong length.")
                presenter.count_on(stored["counts"])
        except LabError as error:
            raise FormatError(str(error), name) from None
        editor.revision = stored["drawn"]
        self._edit(editor)
        self._present(presenter)
        self.keys, self._names = Keys(**stored["keys"]), stored["names"]
        self._settings, self._round = settings, stored["round"]
        self._kept, self._changed = (None, text), True

    # The lobby

    def scene(self) -> RoomScene:
        scene = super().scene()
        scene["stage"] += f" {self._round}"
        if not self.presenter:
            scene["lobby"] = Lobby(
                settings=self._settings.form,
                basics=self._settings.basics,
                problem=self._problem(),
                joins=WATCH not in self._own_roles(),
                nameLength=limits.NAME_LENGTH,
            )
        return scene

    def _problem(self) -> str | None:
        if self._settings.master and MASTER not in self.keys.claimed:
            return "The master's place is still free."
        if self._settings.master:
            try:
                self._editing.editor.map  # noqa: B018
            except LabError:  # whose message may name a cell
                return "The master is still drawing the map."
        return None

    def _listing(self) -> catalog.Listing:
        return catalog.CATALOG[self._settings.game]

    def _bot_level(self) -> str:
        return self._settings.bots

    def _master_name(self) -> str | None:
        return self._names.get(MASTER, "The master") if self._settings.master else None

    def _roles_for_people(self) -> list[str]:
        if self.presenter:
            return super()._roles_for_people()
        return [*map(str, range(self._settings.seats)), *[MASTER] * self._settings.master]

    def _seating(self) -> list[tuple[Seat, str, str]]:
        if self.presenter:
            return super()._seating()
        labels = self._settings.labels
        pairs = enumerate(zip(labels, self._paints(labels), strict=True))
        return [(Seat(HUMAN), self._names.get(str(k), label), paint) for k, (label, paint) in pairs]

    def settle(self) -> None:
        super().settle()
        self._names = {role: name for role, name in self._names.items() if role in self.keys.tokens}

    def _stage_of(self, device: Device) -> tuple[catalog.Bundle | None, Responder | None]:
        if not self.presenter and device.guest.master:
            return catalog.MAP_EDITOR, self._editing
        return super()._stage_of(device)

    def _in_the_lobby(self) -> None:
        if self.presenter:
            raise LabError("The game has begun. Whoever made it can give you a seat.")

    def _sit(self, intent: Sit) -> None:
        self._in_the_lobby()
        role, own = intent["role"], self._own_roles()
        if WATCH in own or not self._device or not self._device.by_code:
            raise LabError("This link cannot change places. Join with the game's code.")
        if role is not None:
            name = as_name(intent["name"], "Your name")
            if role not in self._roles_for_people() or role in {*self.keys.tokens} - {*own}:
                raise LabError("That place is taken. Pick another.")
            if seating.namesakes([name, *(n for r, n in self._names.items() if r not in own)]):
                raise LabError(f"Someone here is called {short_repr(name)}. Pick another name.")
        for each in {*own} - {OWNER, role}:
            self.keys.withdraw(each)
        if role is not None:
            if role == MASTER and MASTER not in own:  # The last master's drawing is their secret.
                self._edit(DraftEditor(DraftMap(self._settings.size)))
            self.keys.issue(role, self._device.token)
            self._names[role] = name
        self.changed()

    def _configure(self, intent: ChangeRules) -> None:
        self._in_the_lobby()
        settings, editor = Settings(self._settings.game, intent["options"]), self._editing.editor
        if settings.size not in (self._settings.size, editor.draft.size):
            if editor.draft == DraftMap(editor.draft.size):
                editor.replace(DraftMap(settings.size))
                self._edit(editor)
            elif settings.master:
                raise LabError("The master has begun to draw, so only they can change the size.")
        self._settings = settings
        self.changed()

    def _start(self, _: Empty) -> None:
        if self.presenter:
            return
        if problem := self._problem():
            raise LabError(problem)
        settings = self._settings
        game = settings.deal(self._editing.editor.map if settings.master else None)
        if settings.master:
            game.table["master"] = self._master_name()
        seats = [
            Seat(HUMAN, self._names.get(role)) if role in self.keys.tokens else Seat(settings.bots)
            for role in map(str, range(settings.seats))
        ]
        self._present(PRESENTERS[settings.game](game, seats))  # type: ignore[call-arg]
        self._edit(DraftEditor(DraftMap(settings.size)))
        self._round += 1
        self.changed()

    def _again(self, _: Empty) -> None:
        """Go back to the lobby, with everyone in their places."""
        if self.under_way:
            raise LabError("This game is not over yet.")
        if self.presenter:
            for role in {*self.keys.tokens} - {*self.keys.claimed, WATCH}:
                self.keys.withdraw(role)
            self._present(None)
            self._round += 1
            self.changed()
