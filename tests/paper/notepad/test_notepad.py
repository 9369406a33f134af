"""The automatic notepad never states anything false, and knows what it should."""

import dataclasses
import pickle

import pytest

import labwidget as lw
from labwidget import paper
from labwidget.core.record import Record
from labwidget.core.rules import options_of
from labwidget.paper import resolution
from labwidget.paper.notepad import ink
from labwidget.paper.notepad.notepad import _RECENT
from labwidget.paper.notepad.placements import Placer
from labwidget.paper.notepad.tracks import Tracks

from ..maps import MAP, Chaos, act_at_random, altered, game, random_game


def assert_true(state, here, cells, edges):
    for (down, right), kind in cells.items():
        assert state.map.kind_at((here[0] + down, here[1] + right)) == kind
    for ((down, right), way), kind in edges.items():
        cell = here[0] + down, here[1] + right
        assert state.map.kind_at(cell)
        assert kind in (ink.DOUBTED, resolution._obstacle(state, cell, way) or "open")


def check_all_the_way(seed, actions, every, variant=None):
    (played, rng), notepad = random_game(seed), None
    seat = rng.randrange(len(played.state.players))
    for count in range(actions):
        if played.state.over:
            break
        if variant and not played.state.called:
            played.rules = variant(**options_of(played.rules))
        act_at_random(played, rng)
        if count % every:
            continue
        view, state = played.view(seat), played.state
        notepad = notepad.updated(view) if notepad else paper.Notepad(view)
        assert state.players[seat].cell in notepad.positions
        assert_true(state, state.players[seat].cell, notepad.cells, notepad.edges)
        tracks = notepad._tracks
        for rival, spot in tracks.markers.items():  # the widget draws these too
            here = state.players[rival].cell
            assert_true(state, here, ink.cells(tracks, spot), ink.sides(Placer(tracks), spot))
            assert tracks.pieces[spot.piece].places & tracks.masks.mask(
                tracks.masks.offset(here) - spot.offset
            )
    return played, seat, notepad


@pytest.mark.parametrize("seed", range(24))
def test_all_ink_is_true_now_and_the_player_is_where_they_may_be(seed):
    played, seat, notepad = check_all_the_way(seed, actions=150, every=7)
    later = notepad.updated(played.view(seat))
    _RECENT.clear()
    assert later == paper.Notepad(played.view(seat)) == pickle.loads(pickle.dumps(later))


@pytest.mark.parametrize("seed", range(24))
def test_all_ink_is_true_under_random_effects(seed):
    check_all_the_way(seed, actions=150, every=5, variant=Chaos)


def test_the_random_games_hold_every_kind_of_news():
    heard = set()
    for seed in range(24):
        played, rng = random_game(seed)
        for _ in range(150):
            if not played.state.over:
                act_at_random(played, rng)
        heard |= {said.kind for said in played.view(None).log}
    assert heard >= {"wall destroyed", "wounded", "killed", "treasure dropped", "exit", "river end"}


def after(starts, *turns, seat=0, chosen=False, **options):
    """The notepad after some turns on MAP. The players are not told where they start."""
    played = game(*starts, **options)
    if not chosen:
        state = dataclasses.replace(played.state, starts=(None,) * len(starts))
        played._record = Record(0, state, tuple(played.view(None).log), ())
    for turn in turns:
        played.play(turn)
    return paper.Notepad(played.view(seat))


def reasons(notepad):
    return [why for _, _, why in notepad._tracks.reasons]


def test_within_a_piece_offsets_are_exact_and_the_monolith_places_it():
    notepad = after([(3, 1)], "down", "down", "left")
    assert notepad.cells == {(-1, 1): "empty", (0, 1): "empty", (0, 0): "hospital"}
    assert notepad.edges[(0, 1), "down"] == "monolith"
    assert notepad.edges[(0, 0), "right"] == notepad.edges[(0, 1), "left"] == "open"
    assert notepad.positions == {(4, 0), (4, 1), (4, 2), (4, 3)}
    assert after([(3, 1)], chosen=True).positions == {(3, 1)}


def test_a_landmark_joins_pieces_only_if_there_is_just_one():
    assert "There is only one arsenal" in reasons(after([(4, 2), (4, 1)], "skip", "right"))
    two = altered(MAP, arsenals=[(4, 2), (0, 3)])
    assert after([(4, 2), (4, 1)], "skip", "right").cells[0, -1] == "empty"
    assert after([(4, 2), (4, 1)], "skip", "right", game_map=two).cells == {(0, 0): "arsenal"}


def test_the_same_wormhole_leads_to_the_same_place():
    notepad = after([(3, 3), (3, 3)], "knife, right", "right")
    assert reasons(notepad)[-1] == "The same wormhole leads to the same place"
    assert len({spot.piece for spot in notepad._tracks.markers.values()}) == 1


def test_a_knife_puts_two_tracks_together():
    assert after([(3, 1), (3, 2)], "skip", "left", "knife").cells[0, 1] == "empty"
    assert after([(3, 1), (3, 2)], "skip", "left", "skip").cells == {(0, 0): "empty"}


def test_a_wall_is_not_inked_while_a_rivals_grenade_may_have_hit_it():
    wall, starts = ((0, 0), "right"), [(0, 0), (2, 3)]
    assert after(starts, "right", "skip").edges[wall] == "wall"
    assert wall not in after(starts, "right", "grenade right").edges
    assert after(starts, "right", "grenade right", "right").edges[wall] == "wall"
    assert after([(0, 0), (2, 0)], "right", "grenade up").edges[wall] == "wall"
    assert after(starts, "grenade right").edges[wall] == "open"


def test_a_notepad_follows_an_undo_and_another_game():
    played, rng = random_game(3)
    early = None
    for count in range(80):
        act_at_random(played, rng)
        early = played.view(0) if count == 20 else early
    late, other = paper.Notepad(played.view(0)), game((3, 1)).view(0)
    assert late.updated(early) == paper.Notepad(early) != late
    assert late.updated(other).positions == {(3, 1)}


def test_an_update_and_a_bot_hear_only_what_is_new(monkeypatch):
    played = game((3, 1), (3, 3))
    for _ in range(200):
        played.play("up" if played.state.turn_number % 4 < 2 else "down")
    notepad, heard, hear = paper.Notepad(played.view(0)), [], Tracks.hear
    monkeypatch.setattr(Tracks, "hear", lambda self, said: heard.append(hear(self, said)))
    played.play(paper.bot("hard")(played.view(0)))
    _RECENT.clear()
    notepad.updated(played.view(0))
    assert 0 < len(heard) < 40


@pytest.mark.parametrize("seat", [None, "master"])
def test_a_notepad_is_a_players(seat):
    with pytest.raises(lw.LabError, match="takes a player's view"):
        paper.Notepad(game((3, 1)).view(seat))


def test_a_grenade_with_no_effect_shows_an_opening_unless_it_may_have_met_the_monolith():
    assert after([(3, 1)], "grenade left", chosen=True).edges == {
        ((0, 0), "left"): "open",
        ((0, -1), "right"): "open",
    }
    assert after([(3, 1)], "grenade left").edges == {}
