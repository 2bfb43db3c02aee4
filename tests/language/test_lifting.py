"""Taking a laid tile off the table, on both engines.

The start tile of `classic` has a city to the north and a road from west to east.
"""

import random

import networkx as nx
import pytest

import tilewright
from support import house_rule, only_problem, play_some, record, run_json
from tilewright.engine.board import Board
from tilewright.engine.wording import segment_name
from tilewright.verification.rotation_check import TurnedTable

LIFTING = """
counters:
  new toll(feature): 0
actions:
  new remove-tile:
    menu: act
    choose: {at: "[s for s in laid if len(laid) > 1]"}
    do: move tile on at to box for "it was lifted"
  new spin:
    menu: act
    choose: {at: laid, rotation: rotations}
    require: {its sides match: "matches(tile(at), at, rotation)"}
    do: |
      let lifted = tile(at)
      move tile on at to player
      lay lifted from player on at turned rotation
  new span:
    menu: act
    choose: {at: laid, side: "[N, E]"}
    require:
      it goes from field to field: all(terrain(at, d) == field for d in [side, turned(side, 180)])
      there is no other: len(segments(at)) == len(terrains(tile(at)))
    do: build road on at across side
  new tunnel:
    menu: act
    choose:
      one: s for s in segments(new_tile) if terrain(s) == road
      other: s for f in features(road) for s in segments(f)
    do: one joins other
rules:
  new charge: {when: after claim, do: toll(feature) += 100}
  new test:
    when: turn ends
    do: |
      for f in features(road): player scores toll(f) + 10 * size(f) + open_sides(f) for "test"
"""
ROAD = ("place U 1,0 0; claim 1,0:E", "place U 2,0 0")


def replayed(*turns):
    result = run_json("replay", record(*turns, rules=house_rule(LIFTING, "classic")), "--engine", "native")
    assert result["problems"] == []
    return result


def roads(*turns):
    """After the last turn, from west to east: the toll, ten for each tile, and the open ends."""
    events = replayed(*turns)["events"]
    return [event["points"] for event in events if event["why"] == "test" and event["turn"] == len(turns)]


def spare_meeples(*turns):
    game = tilewright.replay(record(*turns, rules=house_rule(LIFTING, "classic")))
    return len(game._match.state.held["piece"]["player", 0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ("place U 3,0 0", [142]),
        ("place U 3,0 0; remove-tile 2,0", [122, 12]),
        ("place U 3,0 0; remove-tile 0,0", [132]),
        ("place U -1,0 0; remove-tile 0,0", [12, 122]),
        ("place U 3,0 0; spin 1,0 180", [142]),
    ],
)
def test_a_road_splits_and_its_counter_goes_with_its_oldest_part(last, expected):
    assert roads(*ROAD, last) == expected


@pytest.mark.slow
def test_a_join_lasts_until_one_of_its_ends_is_lifted():
    turns = ("place U 1,0 0", "place U 0,1 0; tunnel 0,1:E 1,0:E")
    assert roads(*turns, "place B 0,2 0; remove-tile 0,0") == [24]
    assert roads(*turns, "place B 0,2 0; remove-tile 1,0") == [12, 12]


def test_a_piece_on_the_lifted_tile_goes_home_and_any_other_stays():
    assert spare_meeples(*ROAD, "place U 3,0 0; remove-tile 1,0") == 7
    assert spare_meeples(*ROAD, "place U 3,0 0; remove-tile 2,0") == 6


@pytest.mark.slow
def test_a_city_that_is_opened_again_can_be_completed_again():
    turns = ("place E 0,-1 180; claim 0,-1:S", "place B 0,1 0; remove-tile 0,-1", "place E 0,-1 180; claim 0,-1:S")
    result = replayed(*turns)
    assert [event["points"] for event in result["events"] if event["rule"] == "pay-city"] == [4, 4]
    assert [(each["tile"], each["why"]) for each in result["discards"]] == [("E", "it was lifted")]


def test_a_tile_is_turned_only_where_its_sides_match():
    path = record(*ROAD, "place U 3,0 0; spin 1,0 90", rules=house_rule(LIFTING, "classic"))
    assert "its sides match" in only_problem(path)["message"]


def test_only_a_tile_is_lifted():
    found = only_problem(house_rule("rules:\n  new test: {when: after place, do: move meeple on square to box}"))
    assert "move meeple from PLACE to PLACE" in found["message"]


@pytest.mark.parametrize("seed", range(2))
def test_the_board_is_as_if_the_lifted_tiles_had_never_been_laid(seed):
    game = tilewright.load(house_rule(LIFTING, "classic")).new_game(seed=seed)
    state = play_some(game, random.Random(seed), 70)._match.state
    board = state.board
    features = {frozenset(segment_name(state, s) for s in board.features[f].segments) for f in board.on_the_table()}
    assert board.lifted
    assert features == set(map(frozenset, nx.connected_components(game.graph())))
    fresh = Board(board.ranks, board.ground)
    for square, laid in board.tiles.items():
        fresh.lay(laid.tile, square, laid.rotation)
    for square, span in board.spans.items():
        fresh.build_across(span.terrain, square, span.side)
    assert (board.frontier, board.points) == (fresh.frontier, fresh.points)
    assert {at: sorted(needs) for at, needs in board.needs.items()} == {a: sorted(n) for a, n in fresh.needs.items()}
    assert sum(f.open_sides for f in board.features.values()) == sum(f.open_sides for f in fresh.features.values())
    assert len(list(TurnedTable(state).like(state).board.on_the_table())) == len(features)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_engines_agree_on_whole_games(seed):
    rules = house_rule(LIFTING, "classic")
    result = run_json("play", rules, "--engine", "native", "--bots", "random", "--seed", seed)
    assert (result["finished"], result["problems"]) == (True, [])
