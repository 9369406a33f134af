"""Small maps and random games that the paper game's tests share."""

import random
from unittest.mock import patch

from hypothesis import strategies as st

from labwidget import paper
from labwidget.paper import master
from labwidget.paper.maps.draft import DraftMap
from labwidget.paper.maps.terrain import flow_edges

from ..positions import shared_effects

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


def game(*starts, game_map=MAP, rules=paper.Rules, **options):
    return paper.Game(game_map, starts=starts, rules=rules(**options))


def kinds(announcements):
    return [said.kind for said in announcements]


class NoRunningUp(paper.Rules):
    def allows(self, view, action):
        """Forbid a step or a shot upwards right after a miss, so the hook depends on the log."""
        return not (action in ("up", "shoot up") and view.log[-1].kind == "miss")


class Chaos(paper.Rules):
    """Random effects of every kind, which depend only on what is public."""

    def starting_signs(self, state):
        return {(1, 1): "§ign"}

    def after_step(self, state, seat, events):
        rng = random.Random(f"{state.turn_number} {[said.kind for said in events]}")
        for _ in range(rng.choice([0, 0, 0, 1, 3])):
            cell, who = (
                rng.choices(range(state.map.size - 1), k=2),
                rng.randrange(len(state.players)),
            )
            side, weapon = (
                rng.choice(["right", "down"]),
                rng.choice(["bullets", "grenades", "knives"]),
            )
            own = [
                paper.Wound(who),
                paper.Heal(who),
                paper.GiveWeapon(who, weapon),
                paper.TakeWeapon(who, weapon, 2),
                paper.BuildWall(cell, side),
                paper.RemoveWall(
                    *rng.choice([*state.map.walls, *sorted(state.built), (cell, side)])
                ),
            ]
            yield rng.choice([*shared_effects(who, cell), *own])


def rules(more=()):
    return st.sampled_from([paper.Rules, paper.Rules, NoRunningUp, *more]).flatmap(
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
            if played.state.called:
                played.end_turn()
        else:
            before = rng.sample([a for a in legal if a in weapons] + [None], 1)
            step = rng.choice([a for a in legal if a.verb in ("step", "skip")])
            played.play([*filter(None, before), step, *rng.sample(weapons, rng.randrange(3))])
    return played


@st.composite
def games(draw, effects=False):
    """A game of any size and variant, after some turns, a swap, and perhaps half a turn."""
    seed = draw(st.integers(0, 10**6))
    size = draw(st.sampled_from([4, 4, 4, 5, 8, 12]))
    hoards = {"treasures": draw(st.integers(1, 3)), "fake_treasures": draw(st.integers(0, 2))}
    game_map, more = paper.Map.generate(size, seed=seed, **hoards), [Chaos] * 3 * effects
    cells = st.tuples(st.integers(0, 3), st.integers(0, 3))
    starts = draw(st.lists(st.none() | cells, min_size=1, max_size=6))
    played = paper.Game(game_map, starts=starts, seed=seed, rules=draw(rules(more)))
    play_randomly(played, draw(st.integers(0, 50)), seed)
    played.rules = draw(rules(more))
    play_randomly(played, draw(st.integers(0, 20)), seed + 1)
    if not played.state.over and draw(st.booleans()):
        played.act(draw(st.sampled_from(played.view(None).legal_actions())))
    return played


def altered(game_map, **changes):
    parts = {name: getattr(game_map, name) for name in DraftMap.__dataclass_fields__}
    return paper.Map(**parts | changes)


def random_game(seed):
    """Any size and variant, on a crowded map that may be unfair."""
    rng = random.Random(seed)
    size = rng.choice([4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 11, 12])
    most = 1 if size == 4 else 2 if size < 7 else 3
    game_map = paper.Map.generate(
        size,
        seed=seed,
        rivers=[rng.randint(2, size) for _ in range(rng.randint(0, most))],
        wormholes=[rng.randint(2, 4) for _ in range(rng.randint(0, most))],
        arsenals=rng.randint(0, 2),
        hospitals=rng.randint(0, 2),
        exits=rng.randint(1, 3),
        treasures=rng.choice([1, 1, 2]),
        walls=rng.choice([0, 0.15, 0.2]),
        fake_treasures=seed % 4 // 2,
    )
    if rng.random() < 0.3:
        flows = {edge for river in game_map.rivers for edge in flow_edges(river)}
        inner = [((r, c), "right") for r in range(size) for c in range(size - 1)]
        game_map = altered(game_map, walls=set(rng.sample(inner, 2 * size)) - flows)
    players = rng.choice([1, 2, 2, 3, 6])
    starts = [rng.choice([None, None, (rng.randrange(size), 0)]) for _ in range(players)]
    return paper.Game(game_map, starts=starts, seed=seed, rules=random_rules(rng)), rng


def random_rules(rng):
    return paper.Rules(
        bullets=rng.choice([1, 3, 30]),
        grenades=rng.choice([0, 1, 3, 9]),
        knives=rng.choice([0, 1, 30]),
        arsenal=rng.choice(["restore", "extra"]),
        hits_to_kill=rng.choice([1, 2, None, None]),
        treasures_to_win=rng.choice(["any", "all"]),
        numbered_wormholes=rng.random() < 0.3,
    )


def act_at_random(played, rng):
    view = played.view(played.state.to_play)
    weapons = [a for a in view.legal_actions() if a.verb in ("shoot", "grenade", "knife")]
    if weapons and rng.random() < 0.2:
        played.act(rng.choice(weapons))
    elif view.stepped:
        played.end_turn()
        if rng.random() < 0.01:
            played.rules = random_rules(rng)
    else:
        played.act(rng.choice(["up", "down", "left", "right"] * 4 + ["skip"]))


def sample_with_starts(view, seed):
    """Return a sampled state, and the cells on which its players began."""
    with patch.object(master, "opening", wraps=master.opening) as opening:
        sample = view.sample_state(seed=seed)
    return sample, opening.call_args and opening.call_args.args[1]
