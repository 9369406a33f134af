"""Small maps and random games that the paper game's tests share."""

import random

from hypothesis import strategies as st

from labwidget import paper

MAP = paper.Map.from_text("""
    +---+---+---+---+---+
    | . | .   a1  .   b1|
    +   +   +   +   +   +
    | >   >   >   >   O |
    +---+   +   +   +   +
    | T   .   .   . | b2|
    +   +   +   +   +   +
      .   .   .   .   a2|
    +   +   +   +   +   +
    | H   .   A   .   a3|
    +---+---+---+---+---+
""")


def game(*starts, plan=MAP, rules=paper.Rules, **options):
    return paper.Game(plan, starts=starts, rules=rules(**options))


def kinds(announcements):
    return [said.kind for said in announcements]


class NoRunningUp(paper.Rules):
    def allows(self, view, action):
        """Not up or a shot straight after a miss: it depends on what has just been heard."""
        return not (action in ("up", "shoot up") and view.log[-1].kind == "miss")


def rules():
    return st.sampled_from([paper.Rules, paper.Rules, NoRunningUp]).flatmap(
        lambda kind: st.builds(
            kind,
            bullets=st.integers(1, 9),
            grenades=st.integers(0, 9),
            knives=st.integers(0, 3),
            arsenal=st.sampled_from(["restore", "extra"]),
            hits_to_kill=st.sampled_from([1, 2, None]),
            treasures_to_win=st.sampled_from(["any", "all"]),
            numbered_wormholes=st.booleans(),
            turn_limit=st.none() | st.integers(5, 30),
        )
    )


def play_randomly(played, turns, seed=0):
    """Half of the turns are called one action at a time, and half all at once."""
    rng = random.Random(seed)
    weapons = ["shoot up", "shoot left", "shoot down", "knife", "grenade right"]
    for _ in range(turns):
        if played.state.over:
            break
        legal = played.view(None).legal_actions()
        if rng.random() < 0.5:
            played.act(rng.choice(legal))
            if not played.state.over:
                played.end_turn()
        else:
            before = rng.sample([a for a in legal if a in weapons] + [None], 1)
            step = rng.choice([a for a in legal if a.verb in ("step", "skip")])
            played.play([*filter(None, before), step, *rng.sample(weapons, rng.randrange(3))])
    return played


@st.composite
def games(draw):
    """A game of any size and variant, after some turns, a swap, and perhaps half a turn."""
    seed = draw(st.integers(0, 10**6))
    size = draw(st.sampled_from([4, 4, 4, 5, 8, 12]))
    plan = paper.Map.generate(size, seed=seed, treasures=draw(st.integers(1, 3)))
    cells = st.tuples(st.integers(0, 3), st.integers(0, 3))
    starts = draw(st.lists(st.none() | cells, min_size=1, max_size=6))
    played = paper.Game(plan, starts=starts, seed=seed, rules=draw(rules()))
    play_randomly(played, draw(st.integers(0, 50)), seed)
    played.rules = draw(rules())
    play_randomly(played, draw(st.integers(0, 20)), seed + 1)
    if not played.state.over and draw(st.booleans()):
        played.act(draw(st.sampled_from(played.view(None).legal_actions())))
    return played
