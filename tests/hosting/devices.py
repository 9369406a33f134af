"""Guests of a room, with no socket between them."""

import json

from labwidget.hosting.hosted import HostedRoom
from labwidget.hosting.keys import OWNER, new_token
from labwidget.hosting.room import Device, Room
from labwidget.presenters.paper.presenter import PaperPresenter
from labwidget.presenters.sliding.presenter import SlidingPresenter
from labwidget.presenters.table.seating import seats_for
from labwidget.sliding import Game

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Fay"]


class Guest:
    """`frames` holds every frame that it was sent."""

    def __init__(self, room, token=None):
        self.room, self.frames, self.dismissed = room, [], []
        by_code = bool(room.code) and token is None
        self.device = Device(
            token or new_token(), by_code, self.frames.append, self.dismissed.append
        )
        room.join(self.device)

    def last(self, word):
        return next(
            json.loads(f[len(word) :]) for f in self.frames[::-1] if f.startswith(f"{word} ")
        )

    @property
    def scene(self):
        return self.last("game-scene")

    @property
    def company(self):
        return self.last("room-scene")

    def send(self, kind, /, channel="game", **details):
        revision = self.scene["revision"] if channel == "game" else 0
        message = {"type": kind, "view": "v", "id": 1, "revision": revision, **details}
        self.room.receive(self.device, channel, json.dumps(message))
        return self.last(channel)

    def ask(self, kind, /, **details):
        return self.send(kind, "room", **details)

    def vote(self, agrees):
        return self.ask("answer", number=self.company["question"]["number"], agrees=agrees)


def shared(game, players=None):
    """Share a game as a notebook does. By default people play all the seats."""
    count = len(game.state.pawns if isinstance(game, Game) else game.state.players)
    seats = seats_for(players or ["human"] * count, NAMES[:count], count)
    room = Room((SlidingPresenter if isinstance(game, Game) else PaperPresenter)(game, seats))
    room.publish()
    return room


def invited(room, *roles):
    return [Guest(room, room.keys.tokens[str(role)]) for role in roles]


def hosted(game, people, store=lambda text: None, **settings):
    """Return a lobby's guests, each in a seat. The first has made the game."""
    room = HostedRoom("BCDFGH", game, store)
    guests = [Guest(room) for _ in range(people)]
    room.keys.issue(OWNER, guests[0].device.token)
    room.changed()
    assert "error" not in guests[0].ask("configure", options=settings)
    for seat, guest in enumerate(guests):
        assert "error" not in guest.ask("sit", role=str(seat), name=NAMES[seat])
    return guests


def play_a_turn(guest):
    """Play any turn, by the messages that a page would send."""
    if "arrows" in (offer := guest.scene["offer"]):
        side, index = next(iter(offer["arrows"])).split("-")
        guest.send("push", side=side, index=int(index), tile=None)
        return guest.send("move", to=None)
    return guest.send("call", text="end")
