"""No byte that a guest is sent depends on another seat's secrets, whatever the guest sends."""

import json
import random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from labwidget import paper, sliding
from labwidget.core import saves
from labwidget.hosting.protocol import RoomMessages
from labwidget.presenters.protocol import messages_of

from .. import positions
from ..paper import maps
from .devices import Guest, hosted, invited, play_a_turn, shared

PIECE = {"seat": 0, "at": [0, 0], "marks": {"0,0 ground": "river"}}

# Values for the keys of every message. Each is tried with each seat.
DETAILS = {
    "followed": 1, "at": 0, "stage": 3, "lines": 50, "warned": True, "cell": [1, 1], "game": 1,
    "paused": True, "how": "stand-in", "help": "deduce", "pieces": {"7": PIECE}, "text": "skip",
    "side": "top", "index": 1, "tile": None, "to": None, "number": 1, "agrees": True, "role": "1",
    "options": {"public_cards": True}, "turns": 1, "size": 5, "name": "x.json", "data": "",
}  # fmt: skip


def try_everything(guest, seats, skip=()):
    for channel, responder in (("game", guest.room.presenter), ("room", guest.room)):
        for name, message in messages_of(responder.MESSAGES).items():
            for seat in range(seats) if "seat" in message.intent.__annotations__ else [0]:
                if name not in skip:
                    guest.send(name, channel, **DETAILS, seat=seat)


MOVES = ("push", "move", "call")


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from([0, "watch"]), st.data())
def test_other_cards_change_no_byte(seed, role, data):
    rules = data.draw(positions.rules(3, public=False, more=[positions.Chaos]))
    dealt = sliding.Game(3, size=5, cards=3, seed=seed).state
    own, second, third = dealt.cards
    redealt = [own, third, second] if role == 0 else [third, own, second]
    twins = [
        sliding.Game.from_position(dealt.board, cards=cards, rules=rules)
        for cards in (dealt.cards, redealt)
    ]
    twins[1]._record.seed = seed
    rooms, rng = [shared(game) for game in twins], random.Random(seed)
    guests = [invited(room, role, 1) for room in rooms]
    for _, rival in guests:
        rival.send("cards", seat=1)
    for _ in range(5):
        turn = rng.choice(twins[0].state.legal_turns())
        if len({game.state.after(turn).found for game in twins}) > 1:  # Finding a card shows it.
            break
        for game, (guest, rival) in zip(twins, guests, strict=True):
            game.play(turn)
            rival.send("hint", stage=3)
            try_everything(guest, 3, skip=(*MOVES, "distances"))
    assert guests[0][0].frames == guests[1][0].frames
    assert guests[0][1].frames != guests[1][1].frames


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.sampled_from([0, "watch"]))
def test_the_map_the_true_places_and_others_notes_change_no_byte(seed, role):
    first = paper.Game(paper.Map.generate(5, seed=seed, fake_treasures=1), players=3, seed=seed)
    opening = first.copy()
    maps.play_randomly(first, 8, seed)
    assume(not first.state.over)
    sample, starts = maps.sample_with_starts(first.view(0), seed)
    other_map = sample.map
    twins = [opening, paper.Game(other_map, players=3, seed=seed + 1)]
    twins[1]._begin(other_map, starts, [None] * 3, None, seed + 1)
    assert twins[0].state.map != twins[1].state.map
    guests = [invited(shared(game), role, 1) for game in twins]
    for step in first.history:
        for game, (guest, _) in zip(twins, guests, strict=True):
            saves.replay_step(game, saves.step_to_json(first, step))
            guest.room.publish()
        guests[0][1].send("draw", seat=1, game=1, pieces={str(len(step.log)): PIECE})
        guests[1][1].send("help", seat=1, help="none")
        for guest, _ in guests if step.state.turn_number % 3 == 0 else ():
            try_everything(guest, 3, skip=MOVES)
    assert guests[0][0].frames == guests[1][0].frames
    assert any('"notepad"' in frame for frame in guests[0][0].frames) == (role == 0)


def test_a_guest_who_holds_the_only_seat_is_still_no_host():
    for game in (sliding.Game(1, seed=987654321), paper.Game(players=1, seed=987654321)):
        (guest,) = invited(shared(game), 0)
        try_everything(guest, 1, skip=(*MOVES, "give_up"))
        assert (guest.room.presenter.game, game.history) == (game, ())
        assert not any("987654321" in frame or "#key=" in frame for frame in guest.frames)


def test_a_spectator_changes_nothing():
    for name in ("sliding", "paper"):
        ada, _ = hosted(name, 2, seats=2)
        ada.ask("start")
        play_a_turn(ada)
        before = ada.room._stored()
        try_everything(Guest(ada.room), 2)
        assert ada.room._stored() == before


WORDS = st.sampled_from(
    ["top", "bot", "device", "0", "1", "master", "owner", "watch", "skip", "\ud800"]
)
VALUES = (
    positions.json_values
    | WORDS
    | st.dictionaries(st.sampled_from(["seats", "open_hand", "own", "1"]), positions.json_values)
)


@settings(max_examples=40)
@given(st.sampled_from(["sliding", "paper"]), st.booleans(), st.data())
def test_any_message_gets_an_answer_or_a_plain_refusal(name, started, data):
    owner, other = hosted(name, 2, seats=3)
    room, kinds = owner.room, messages_of(RoomMessages)
    if started:
        owner.ask("start")
        kinds = kinds | messages_of(room.presenter.MESSAGES)
    for _ in range(15):
        kind, guest = (
            data.draw(st.sampled_from(sorted(kinds))),
            data.draw(st.sampled_from([owner, other])),
        )
        revision = room.presenter.revision if room.presenter else 0
        message = {"type": kind, "view": "v", "id": 1, "revision": revision, "seat": 0, **DETAILS}
        for key in data.draw(
            st.sets(st.sampled_from([*kinds[kind].intent.__annotations__, "id", "revision"]))
        ):
            message[key] = data.draw(VALUES)
        text = json.dumps(message)
        text = text[: data.draw(st.sampled_from([None] * 9 + [len(text) // 2]))]
        for channel in ("room", "game"):
            room.receive(guest.device, channel, text)
    assert not any("went wrong" in frame for frame in owner.frames + other.frames)
    room.restore(stored := json.dumps(room._stored()), "again")
    assert json.dumps(room._stored()) == stored
