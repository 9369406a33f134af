"""Works out a frontier and parents from a student's calls alone."""

from collections.abc import Sequence
from itertools import pairwise

from .journal import Journal, Key
from .problem import State
from .run import CHEAPER
from .spy import Notes

# Which of the states that offered a neighbor is taken for its parent.
POLICIES = {
    "cheapest": "the state that offered it most cheaply",
    "first": "the first state that offered it",
    "last": "the last state that offered it",
}


def infer(notes: Notes, path: Sequence[State] | None) -> tuple[Journal, str]:
    """The journal under the first policy that explains the path best, and a sentence to say so."""
    steps = list(pairwise(path or ()))
    best: tuple[int, Journal, str] | None = None
    for policy in POLICIES:
        journal = _replayed(notes, policy)
        parents = {(state, back): parent for state, parent, _, back in journal.links}
        unexplained = sum(
            parents.get((b, False)) != a and parents.get((a, True)) != b for a, b in steps
        )
        if best is None or unexplained < best[0]:
            best = unexplained, journal, policy
        if not unexplained:
            break
    assert best is not None
    return best[1], (
        "Only its calls can be seen, so the frontier, parents, g and f are inferred. The frontier "
        f"is what was offered and not yet expanded, and each one's parent is {POLICIES[best[2]]}."
    )


def _replayed(notes: Notes, policy: str) -> Journal:
    journal = Journal(h=notes.journal.h)
    roots = [(notes.problem.start, False)]
    if any(backward for _, backward, _ in notes.calls):
        roots += [(goal, True) for goal in getattr(notes.problem, "goals", ())]
    g: dict[Key, float | None] = dict.fromkeys(roots, 0)
    explored: set[Key] = set()
    journal.links += [(state, state, 0, backward) for state, backward in roots]
    for state, backward, edges in notes.calls:
        journal.expanded.append(state)
        journal.backward.append(backward)
        journal.marks.append(len(journal.links))
        explored.add((state, backward))
        here = g.get((state, backward))
        for neighbor, step in edges:
            key, cost = (neighbor, backward), None if here is None else here + step
            known = g.get(key)
            cheaper = cost is not None and (known is None or cost < known * CHEAPER)
            wanted = key not in g or policy == "last" or (policy == "cheapest" and cheaper)
            if wanted and key not in explored:
                g[key] = cost
                journal.links.append((neighbor, state, cost, backward))
    return journal
