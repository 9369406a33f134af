"""One game and the devices that have joined it. It decides what each may ask, and is sent.

A room knows nothing of sockets. `worker.py` calls it on a thread of its own, and a notebook calls
it from the kernel. Either way, the game's lock guards it.
"""

import functools
import json
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, ClassVar

import segno

from .. import catalog
from ..core import limits
from ..core.audience import addressing_a_visitor
from ..core.errors import LabError, LimitError
from ..core.kind import kind_of
from ..pictures import paper_art, sliding_art
from ..pictures.paper import hidden_svg
from ..presenters.paper.master_view import MasterPresenter
from ..presenters.paper.presenter import PaperPresenter
from ..presenters.protocol import Empty, Needs
from ..presenters.responder import Guest, Responder, Seats
from ..presenters.table.access import Wish
from ..presenters.table.presenter import Presenter
from ..presenters.table.seating import HUMAN, Seat, third_person_names
from .consent import Consent, Poll
from .keys import MASTER, OWNER, WATCH, Keys
from .protocol import Give, Holder, Invitation, Invitations, Place, RoomMessages, RoomScene, Vote


@dataclass(eq=False)
class Device:
    """A guest's connection. Its `send` and `dismiss` never block."""

    token: str
    by_code: bool  # It may stay and watch with no role, since it knows the game's code.
    send: Callable[[str], None]
    dismiss: Callable[[str], None]
    roles: list[str] = field(default_factory=list)  # as the room last settled them
    guest: Guest = field(default_factory=Guest)
    stage: str = ""
    scenes: dict[str, str] = field(default_factory=dict)  # the last that it was sent, by channel


class Room(Responder):
    """The room of a game that a notebook shares. A message with no device is the notebook's."""

    MESSAGES = RoomMessages
    UNCLAIMED: ClassVar[Holder] = "notebook"  # who has a person's seat that no guest has

    def __init__(self, presenter: Presenter[Any] | None) -> None:
        super().__init__()
        self.address = ""
        self.code: str | None = None
        self.keys = Keys()
        self.devices: list[Device] = []
        self.wake: Callable[[], None] = lambda: None  # asks for `publish` on the room's thread
        self._device: Device | None = None  # whom the scene or the reply in hand is for
        self._consent = Consent()
        self._moved = -1, 0.0  # the game's revision, and when it was first published
        self._changed = True
        self.presenter: Presenter[Any] | None = None
        self._present(presenter)

        self.on(RoomMessages.invitations, self._invitations)
        self.on(RoomMessages.answer, self._answer)
        self.on(RoomMessages.give, self.give)

    def _present(self, presenter: Presenter[Any] | None) -> None:
        self.close()
        self.presenter = presenter
        self._consent.end()
        is_paper = isinstance(presenter, PaperPresenter)
        self._master_view = MasterPresenter(presenter) if is_paper else None  # type: ignore[arg-type]
        if presenter:
            presenter.company = self

    def close(self) -> None:
        """Leave the game to its own device."""
        if self.presenter and self.presenter.company is self:
            with self.answering():
                self.presenter.company = None
                self.presenter.set_away(frozenset())

    def answering(self) -> AbstractContextManager[object]:
        return self.presenter.answering() if self.presenter else nullcontext()

    def changed(self) -> None:
        if not self._changed:
            self._changed = True
            self.wake()

    # Devices

    def join(self, device: Device) -> None:
        with self.answering():
            if len(self.devices) >= limits.CONNECTIONS_PER_GAME:
                raise LimitError(f"A game takes {limits.CONNECTIONS_PER_GAME} devices at most.")
            self.devices.append(device)
            self.keys.claim(device.token)
            self._changed = True
            self.publish()

    def leave(self, device: Device) -> None:
        with self.answering():
            self.devices = [each for each in self.devices if each is not device]
            self._changed = True
            self.publish()

    def receive(self, device: Device, channel: str, text: str) -> None:
        """Answer a guest's message. Its effects are kept before anyone hears of them."""
        with self.answering(), addressing_a_visitor():
            self.publish()  # A cell may have taken this device's seat away.
            responder = self if channel == "room" else self._stage_of(device)[1]
            if responder is None or device not in self.devices:
                return
            with self._speaking_to(device):
                reply, _ = responder.handle_text(text, device.guest)
            if (problem := self.keep()) and reply:
                envelope = {key: json.loads(reply)[key] for key in ("view", "id")}
                reply = json.dumps({**envelope, "revision": 0, "error": problem})
            self.publish()
            if reply:
                device.send(f"{channel} {reply}")

    def keep(self) -> str | None:
        """Store what has changed. If that fails, take the change back and say why."""
        return None

    def publish(self) -> None:
        """Send each device those of its scenes that have changed."""
        with self.answering():
            if not self._changed:
                return
            self.settle()
            self._changed = False
            if self.presenter and self.presenter.revision != self._moved[0]:
                self._moved = self.presenter.revision, time.monotonic()
            game_scene = functools.cache(lambda shown, guest: json.dumps(shown.scene_for(guest)))
            frames = []
            for device in self.devices:
                with self._speaking_to(device):
                    scene = self.scene()
                if scene["stage"] != device.stage:
                    device.stage, device.scenes = scene["stage"], {}
                texts = {"room": json.dumps(scene)}
                if shown := self._stage_of(device)[1]:
                    texts["game"] = game_scene(shown, device.guest)
                for channel, text in texts.items():
                    if text != device.scenes.get(channel):
                        frames.append((device, f"{channel}-scene {text}"))
                device.scenes = texts
            for device, frame in frames:  # together, so that the server's thread wakes only once
                device.send(frame)
            with self._speaking_to(None):
                self.on_change()

    def settle(self) -> None:
        """Fit the keys, the devices and any poll to the game as it is now."""
        keys, presenter = self.keys, self.presenter
        roles = self._roles_for_people()
        for role in {*keys.tokens} - {*roles, OWNER, WATCH}:
            keys.withdraw(role)
        for role in roles if presenter else ():
            if role not in keys.tokens:
                keys.issue(role)
        for device in list(self.devices):
            device.roles = roles = keys.roles_of(device.token)
            device.guest = Guest(
                next((int(r) for r in roles if r.isdigit()), None), MASTER in roles
            )
            if not (roles or device.by_code):
                self.devices.remove(device)
                device.dismiss("You no longer have a place in this game. Ask for a new link.")
        if presenter:
            presenter.set_away(frozenset(int(role) for role in keys.claimed if role.isdigit()))
            self._consent.follow(presenter.revision)

    def _roles_for_people(self) -> list[str]:
        seats = self.presenter.seats if self.presenter else ()
        people = [str(number) for number, seat in enumerate(seats) if seat.human]
        return people + [MASTER] * bool(self._master_name())

    def _master_name(self) -> str | None:
        return self.presenter.master if isinstance(self.presenter, PaperPresenter) else None

    def _stage_of(self, device: Device) -> tuple[catalog.Bundle | None, Responder | None]:
        """Return the widget that a device shows, and what answers its messages."""
        if not self.presenter:
            return None, None
        if device.guest.master:
            return catalog.MASTER_VIEW, self._master_view
        return self._listing().bundle, self.presenter

    def _listing(self) -> catalog.Listing:
        assert self.presenter
        return catalog.CATALOG[kind_of(self.presenter.GAME).name]

    @contextmanager
    def _speaking_to(self, device: Device | None) -> Iterator[None]:
        before, self._device = self._device, device
        try:
            yield
        finally:
            self._device = before

    def _own_roles(self) -> list[str]:
        """Return the roles of the device in hand. The notebook has all that no guest has."""
        if self._device:
            return self._device.roles
        return [
            OWNER,
            *(role for role in self._roles_for_people() if role not in self.keys.claimed),
        ]

    def check_seats(self, needs: Needs, intent: Any, seats: Seats) -> None:
        if needs == "all" and OWNER not in self._own_roles():
            raise LabError("Only whoever made the game may do that.")

    # What a device is shown

    def scene(self) -> RoomScene:
        device, presenter, roles = self._device, self.presenter, self._own_roles()
        guests = [each.guest for each in self.devices]
        bundle = self._stage_of(device)[0] if device else None
        return {
            "revision": 0,
            "title": self._listing().label,
            "code": self.code,
            "owner": OWNER in roles,
            "places": list(self._places(roles, guests)),
            "spectators": guests.count(Guest()),
            "over": bool(presenter and presenter.game.state.over),
            "question": self._consent.question(roles),
            "notice": self._consent.notice,
            "lobby": None,
            "bundle": bundle.name if bundle else None,
            "stage": f"{bundle and bundle.name} {device and device.guest.seat}",
            "links": self.keys.changes,
        }

    def _seating(self) -> list[tuple[Seat, str, str]]:
        """Return each seat, with its name and its colour."""
        assert self.presenter
        seats, labels = self.presenter.seats, self.presenter.seated.labels
        return list(
            zip(seats, third_person_names(seats, labels), self._paints(labels), strict=True)
        )

    def _paints(self, labels: Any) -> list[str]:
        if self._listing() is catalog.PAPER:
            return [color for _, color, _ in paper_art.SEATS[: len(labels)]]
        return [sliding_art.PAINT[label.lower()] for label in labels]

    def _places(self, roles: list[str], guests: list[Guest]) -> Iterator[Place]:
        state = self.presenter.game.state if self.presenter else None
        rows = [(str(k), *each, Guest(k)) for k, each in enumerate(self._seating())]
        if name := self._master_name():
            rows.append((MASTER, Seat(HUMAN), name, paper_art.PALETTE["worm"], Guest(None, True)))
        for role, seat, name, color, guest in rows:
            held: Holder = "guest" if role in self.keys.claimed else self.UNCLAIMED
            yield {
                "role": role,
                "name": name,
                "color": color,
                "holder": held if seat.human else "bot",
                "connected": guest in guests,
                "mine": role in roles,
                "toPlay": bool(state and not state.over and state.to_play == guest.seat),
            }

    def picture(self) -> str:
        return hidden_svg(4, "The links to a shared game. Run the cell to see them.")

    def link(self, role: str) -> str:
        """A token comes after the #, so no server or proxy writes it in a log."""
        return f"{self.address}#key={self.keys.tokens[role]}"

    def _invitations(self, _: Empty) -> Invitations:
        """The owner gets the links that nobody has used. The code is for everyone to pass on."""
        links = {"join": f"{self.address}#{self.code}"} if self.code else {}
        if OWNER in self._own_roles():
            unused = (role for role in self.keys.tokens if role not in self.keys.claimed)
            links |= {role: self.link(role) for role in unused}
        order = sorted(links, key=lambda role: (role in ("join", WATCH), role))  # places first
        return {"invitations": [_invitation(role, links[role]) for role in order]}

    def give(self, intent: Give) -> None:
        """Take a place from whoever has it. For a device, a new link then leads to it."""
        role, presenter = intent["role"], self.presenter
        places = [place["role"] for place in self._places([], [])]
        if role not in places or (role == MASTER and intent["to"] == "bot"):
            raise LabError("That place cannot be given away.")
        self.keys.withdraw(role)
        if presenter and role != MASTER:
            seats = list(presenter.seats)
            if intent["to"] == "bot":
                seats[int(role)] = Seat(self._bot_level())
            elif not seats[int(role)].human:
                seats[int(role)] = Seat(HUMAN)
            if tuple(seats) != presenter.seats:
                presenter.resume(presenter.game, seats)
        self._consent.end()
        self.settle()
        self.changed()

    def _bot_level(self) -> str:
        assert self.presenter
        return self.presenter.LEVELS.usual

    # Consent

    def ask(self, wish: Wish, asker: Guest | None, grant: Callable[[], object]) -> None:
        assert self.presenter
        places = [place for place in self._places(self._own_roles(), []) if place["role"] != MASTER]
        voters = [p for p in places if p["holder"] in ("guest", "notebook") and not p["mine"]]
        if not voters:
            grant()
            return
        own = next(p for p in places if p["mine"]) if asker else None
        name, role = (own["name"], own["role"]) if own else ("The host", OWNER)
        self._consent.follow(self.presenter.revision)
        self._consent.begin(Poll(wish, name, role, {p["role"]: p["name"] for p in voters}, grant))
        self.changed()
        if not asker:  # A guest's page shows the question, but the notebook's game does not.
            raise LabError("The guests have been asked. It happens once they agree.")

    def _answer(self, vote: Vote) -> None:
        self.settle()  # A cell may have moved the game on.
        self._consent.count(vote, self._own_roles())
        self.changed()

    # Time

    def next_alarm(self) -> float | None:
        """Return when `alarm` is due, by the monotonic clock. Bots play only if someone watches."""
        with self.answering():
            if poll := self._consent.poll:
                return poll.ends
            if self.presenter and self.devices and self.presenter.bots.due:
                return self._moved[1] + self.presenter.BOT_SECONDS
        return None

    def alarm(self) -> None:
        """End a poll that nobody answers, or play a bot's turn."""
        with self.answering():
            self.publish()
            if (due := self.next_alarm()) is None or due > time.monotonic() or not self.presenter:
                return
            self._moved = self._moved[0], time.monotonic()  # A failure is not retried at once.
            if self._consent.poll:
                self._consent.end("Not everyone answered.")
                self._changed = True
            else:
                self.presenter.bots.tick()
            self.keep()
            self.publish()


@functools.lru_cache(maxsize=1024)
def _invitation(role: str, link: str) -> Invitation:
    picture = segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True)
    return {"role": role, "link": link, "qr": picture}
