"""Small positions, variants and random games that many tests share."""

import random
from pathlib import Path

from hypothesis import strategies as st

from labwidget import sliding

ROOT = Path(__file__).parents[1]

OPEN = ["┼┼┼┼┼"] * 5
ROWS = ["─────"] * 5
TREASURES = {"owl": (0, 2), "bat": (2, 2), "rat": (4, 2), "key": (1, 3), "gem": "spare"}


def position(rows=OPEN, *, spare="┼", cards=(["owl", "bat"], ["rat", "key"]), **options):
    board = sliding.Board.from_text(rows, spare=spare, treasures=TREASURES)
    return sliding.Game.from_position(board, cards=cards, **options)


def turn(game, to=None, side="top", index=1):
    """Play a turn whose push does not matter."""
    game.play(sliding.Turn(side, index, None, to))


class ShortWalks(sliding.Rules):
    steps: int = 3

    def allows_move(self, view, path):
        return len(path) - 1 <= self.steps


class ColumnsOnly(sliding.Rules):
    def allows_push(self, view, push):
        return push.side in ("top", "bottom")


class Chaos(sliding.Rules):
    """Random effects of every kind, which depend only on what is public."""

    def starting_signs(self, state):
        return {(1, 1): "A"}

    def after_turn(self, state, seat, events):
        rng = random.Random(f"{state.turn_number} {state.pawns}")
        for _ in range(rng.randrange(4)):
            cell, who = rng.choices(range(state.board.size), k=2), rng.randrange(len(state.pawns))
            yield rng.choice(
                [*shared_effects(who, cell), sliding.TurnTile(cell, rng.randint(-3, 3))]
            )


def shared_effects(seat, cell):
    return [
        sliding.MovePawn(seat, cell),
        sliding.PlayAgain(),
        sliding.MissTurn(seat),
        sliding.Announce("<b>Boo</b>", seat or None),
        sliding.PutSign(cell, "§ign"),
        sliding.RemoveSign(cell),
    ]


def play_randomly(game, turns, seed=0):
    rng = random.Random(seed)
    for _ in range(turns):
        if game.state.over:
            break
        game.push(rng.choice(game.legal_pushes()))
        game.move(rng.choice(sorted(game.reachable())))
    return game


def rules(players, public=None, more=()):
    by_seat = st.booleans() | st.sets(st.integers(0, players - 1))
    return st.sampled_from([sliding.Rules, sliding.Rules, ShortWalks, ColumnsOnly, *more]).flatmap(
        lambda kind: st.builds(
            kind,
            open_hand=by_seat,
            return_home=by_seat,
            put_back=st.sampled_from(["never", "finisher", "finisher-unless-wrapped"]),
            public_cards=st.booleans() if public is None else st.just(public),
            rotate_spare=st.booleans(),
            capture=st.booleans(),
            teams=st.booleans() if players == 4 and public is None else st.just(False),
        )
    )


@st.composite
def games(draw, effects=False):
    """A game of any size and variant, after some turns, a swap, and perhaps half a turn."""
    players, more = draw(st.integers(1, 4)), [Chaos] * 3 * effects
    game = sliding.Game(
        players,
        size=draw(st.sampled_from([5, 5, 7, 7, 9, 11, 13, 15])),
        cards=draw(st.integers(1, 3)),
        colors=draw(st.permutations(["red", "yellow", "blue", "green"]))[:players],
        first=draw(st.integers(0, players - 1)),
        seed=draw(st.integers(0, 10**6)),
        rules=draw(rules(players, more=more)),
    )
    play_randomly(game, draw(st.integers(0, 25)), game.seed)
    game.rules = draw(rules(players, more=more))
    play_randomly(game, draw(st.integers(0, 10)), game.seed + 1)
    if not game.state.over and draw(st.booleans()):
        game.push(draw(st.sampled_from(game.legal_pushes())))
    return game


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 8)
    | st.just(10**30)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.sampled_from(["top", "┌", "owl", "spare", "human", "red", "random"])
    | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["set", "dict", "turn", "rules", "x"]), inner, max_size=2)
    ),
    max_leaves=6,
)


def places_in(data):
    """Every (container, key) in a piece of JSON."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from places_in(data[key])
