"""What holds in every game, on seeded random play."""

import random
from collections import Counter
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilewright
from support import HOUSE_RULES, play_some, played
from tilewright.engine.wording import segment_name

RULES = [
    "safari",
    "classic-river+classic-inns",
    *(str(HOUSE_RULES / f"{name}.yaml") for name in ("hand-of-three", "photo-album", "recycled-tokens")),
]
games = st.builds(played, st.sampled_from(RULES), st.integers(0, 2**32), st.integers(2, 5), st.integers(0, 160))
few = settings(max_examples=15)


def snapshot(game):
    state = game._match.state
    board = state.board
    laid = [(square, tile.tile.id, tile.rotation) for square, tile in board.tiles.items()]
    frames = [(frame.position, frame.slots, frame.player) for frame in state.frames]
    inside = laid, board.features, board.frontier, state.held, state.counters, state.streams, frames
    return *inside, game.scores, game.events, game.player, game.legal_moves()


@few
@given(games)
def test_incremental_features_are_the_connected_components(game):
    state = game._match.state
    kept = {frozenset(segment_name(state, s) for s in feature.segments) for feature in state.board.features.values()}
    assert kept == set(map(frozenset, nx.connected_components(game.graph())))


@few
@given(games)
def test_open_sides_are_those_that_face_an_empty_square(game):
    board = game._match.state.board
    steps = [(0, -1), (1, 0), (0, 1), (-1, 0)]
    for feature in board.features.values():
        spots = [spot for segment in feature.segments if (spot := board.spots[segment]).index_in_face >= 0]
        faced = [
            (square.y + steps[slot // 3][1], square.x + steps[slot // 3][0])
            for square, index in spots
            for slot in board.tiles[square].face.segments[index].contacts
        ]
        assert feature.open_sides == sum(square not in board.tiles for square in faced)


def everything(game):
    state = game._match.state
    loose = Counter(thing for places in state.held.values() for things in places.values() for thing in things)
    return loose + Counter(laid.tile.id for laid in state.board.tiles.values())


@few
@given(st.sampled_from(RULES), st.integers(0, 2**32), st.integers(2, 5))
def test_pieces_tokens_and_tiles_are_conserved(rules, seed, players):
    game, chance = played(rules, seed, players, 0), random.Random(seed)
    at_the_start = everything(game)
    while not game.finished:
        assert everything(play_some(game, chance, 7)) == at_the_start


def test_safari_has_the_contents_of_the_box():
    counts = everything(played("safari", players=3, decisions=50))
    assert [counts[animal] for animal in ("elephant", "giraffe", "lion", "monkey", "zebra")] == [10] * 5
    assert [counts[player, "meeple"] for player in range(3)] == [6] * 3
    assert counts.total() == 50 + 3 * 6 + 2 + 72 + 3


@pytest.mark.slow
@few
@given(games, st.integers(1, 70))
def test_undo_restores_everything(game, decisions):
    before, answers = snapshot(game.copy()), len(game._match.answers)
    play_some(game, random.Random(decisions), decisions)
    while len(game._match.answers) > answers:
        game.undo()
    assert snapshot(game) == before


@pytest.mark.slow
@few
@given(games)
def test_a_copy_is_independent_and_has_the_same_future(game):
    twin, before = game.copy(), repr(snapshot(game))
    play_some(twin, random.Random(1), 20)
    assert repr(snapshot(game)) == before
    assert snapshot(play_some(game, random.Random(1), 20)) == snapshot(twin)


@pytest.mark.slow
@few
@given(games)
def test_a_record_replays_to_the_same_state(game):
    game.save("saved.yaml", overwrite=True)
    assert snapshot(tilewright.replay("saved.yaml")) == snapshot(game)


@pytest.mark.parametrize("rules", RULES[:2])
def test_a_record_does_not_depend_on_its_seed(rules):
    game = played(rules, seed=5)
    game.save("saved.yaml")
    saved = Path("saved.yaml")
    assert "seed: 5\n" in saved.read_text()
    saved.write_text(saved.read_text().replace("seed: 5\n", "seed: 6\n"))
    assert tilewright.replay("saved.yaml").events == game.events


@few
@given(games)
def test_the_events_add_up_to_the_scores(game):
    seats = range(1, len(game.scores) + 1)
    assert game.scores == tuple(sum(event.points for event in game.events if event.player == seat) for seat in seats)


@few
@given(games)
def test_every_legal_move_is_listed_once_and_can_be_typed(game):
    texts = [str(move) for move in game.legal_moves()]
    assert len(set(texts)) == len(texts)
    for text in texts[::9]:
        twin = game.copy()
        twin.play(text)
        assert twin._match.answers[-1].text == text


def test_a_view_does_not_tell_the_next_draw():
    game = played("safari", decisions=0)
    drawn = set()
    for seed in range(8):
        seen = game.view(1, seed=seed)
        assert seen.legal_moves() == game.legal_moves()
        while seen.turn == 1:
            seen.play("pass" if seen.can_pass else seen.legal_moves()[0])
        drawn.add(seen.legal_moves()[0].arguments[0])
    assert len(drawn) > 4
