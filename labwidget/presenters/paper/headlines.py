"""Sums up the latest turn for each listener, in a few large words and the master's sentences."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...core.record import record_of
from ...paper import Announcement, Game
from ...paper.actions import SKIP, Verb
from ...paper.announcements import AnnouncementKind, is_consequence
from ..table.seating import SeatedGame
from .protocol import Answered, Heard, Sign

# How many turns are searched for a player's latest. Only a dead player's can be older.
_MEMORY = 100

# For each kind of announcement: a word or two, and the sign beside them.
_ORDINARY: dict[AnnouncementKind, tuple[str, Sign | None]] = {
    "empty": ("An empty cell", "empty"),
    "river": ("A river", "river"),
    "river end": ("The end of a river", "river end"),
    "wormhole": ("A wormhole", "wormhole"),
    "arsenal": ("An arsenal", "arsenal"),
    "hospital": ("A hospital", "hospital"),
    "wall": ("A wall", "wall"),
    "monolith": ("The monolith", "monolith"),
    "miss": ("A miss", None),
    "no effect": ("No effect", None),
    "unable": ("Not possible", None),
}
# News stays in the headline for the rest of its turn. The most important comes first.
_NEWS: dict[AnnouncementKind, tuple[str, Sign | None]] = {
    "killed": ("A deadly hit!", "dead"),
    "wounded": ("A hit!", "wounded"),
    "treasure fake": ("A fake!", "fake"),
    "treasure taken": ("Treasure!", "treasure"),
    "exit": ("An exit!", "exit"),
    "treasure seen": ("Treasure, out of reach!", "treasure"),
    "wall destroyed": ("The wall fell!", "grenade"),
    "healed": ("Healed!", "hospital"),
    "rearmed": ("New weapons!", "arsenal"),
    "sent": ("Somewhere else!", "wormhole"),
    "weapons given": ("New weapons!", "arsenal"),
    "weapons taken": ("Weapons lost!", "arsenal"),
    "again": ("Another turn!", None),
    "misses": ("A turn lost!", None),
}
_WEAPON_SIGNS: dict[Verb, Sign] = {"shoot": "shoot", "grenade": "grenade", "knife": "knife"}

# The answer to one call: an announcement, and then its consequences.
Answer = list[Announcement]


def heard(seated: SeatedGame[Game], seat: int | None) -> Heard | None:
    """Sum up a seat's latest turn, or a later hit on it. None stands for any seat."""
    turns = _turns(seated.game, seat)
    at, answers = next(turns, (0, []))
    if not answers:
        return None
    mover = answers[-1][0].seat
    carried = any(said.carried and said.seat == mover for answer in answers for said in answer)
    if seat is None:
        answers = _recent_hits(seated, answers, turns) + answers
    if seat in (None, mover):
        word, sign = _headline(answers)
    else:
        hit = next(said.kind for said in answers[-1] if _befalls(said, seat))
        word, sign = _NEWS[hit]
        word = f"You are {hit}!" if hit in ("wounded", "killed") else word
    text = " ".join(said.sentence(seated.names) for answer in answers for said in answer)
    return {"at": at, "word": word, "sign": sign, "text": text, "carried": carried}


def last_turn(game: Game, seat: int) -> list[Answered]:
    """List the calls of a seat's latest turn."""
    turns = ([each for each in turn if each[0].seat == seat] for _, turn in _turns(game, seat))
    answers = next(filter(None, turns), [])
    return [
        {"verb": action.verb, "way": action.direction, "word": _headline([answer])[0]}
        for answer in answers
        if (action := answer[0].action)
    ]


def _turns(game: Game, seat: int | None) -> Iterator[tuple[int, list[Answer]]]:
    """Yield each turn's place in the log and its answers that concern a seat, the latest first."""
    record = record_of(game)
    for step in range(record.cursor, max(record.cursor - _MEMORY, -1), -1):
        at = len(record.steps[step - 1].log) if step else 0
        answers: list[Answer] = []
        for said in record.steps[step].log[at:]:
            if is_consequence(said) and answers:
                answers[-1].append(said)
            elif said.seat is not None and not is_consequence(said):
                answers.append([said])
        about = [
            answer
            for answer in answers
            if seat in (None, answer[0].seat) or any(_befalls(said, seat) for said in answer)
        ]
        if about:
            yield at, about if step else about[-1:]


def _befalls(said: Announcement, seat: int | None) -> bool:
    """Does a hit, or a variant's effect, strike this seat?"""
    return seat in said.victims or (said.effect and said.seat == seat and said.kind in _NEWS)


def _recent_hits(
    seated: SeatedGame[Game], later: list[Answer], turns: Iterator[tuple[int, list[Answer]]]
) -> list[Answer]:
    """Bots play quickly, so a hit is repeated until a person plays or a round has passed."""
    people = [seat for seat, each in enumerate(seated.seats) if each.human]
    hits: list[Answer] = []
    for _, answers in islice(turns, len(seated.seats) - 1):
        if later[0][0].seat in people:
            break
        hits, later = [each for each in answers if each[0].victims] + hits, answers
    return hits


def _headline(answers: Sequence[Answer]) -> tuple[str, Sign | None]:
    """Give all the news, and then the last answer, unless the player only stayed where they are."""
    answers = [
        [s for s in answer if not s.effect or s.seat == answer[0].seat] for answer in answers
    ]
    kinds = dict.fromkeys(said.kind for answer in answers for said in answer)
    words = [_NEWS[kind][0] for kind in kinds if kind in _NEWS]
    signs = [sign for kind, (_, sign) in _NEWS.items() if kind in kinds]
    last = answers[-1][0]
    stayed = last.action == SKIP and not last.carried
    own_news = any(said.kind in _NEWS and not said.effect for said in answers[-1])
    if not own_news and not (words and stayed):
        word, sign = _ORDINARY[last.ground or last.kind]
        if any(_befalls(said, last.seat) for said in answers[-1]):
            return f"{word}. {' '.join(words)}", signs[0]
        words.append(word)
        signs.append(sign or (_WEAPON_SIGNS.get(last.action.verb) if last.action else None))
    return " ".join(words), signs[0]
