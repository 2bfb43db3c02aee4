"""Segments, groups, strength, joins, spans and the events that watch them. Every game is played on both engines.

The start tile of `classic` has a city to the north and a road from west to east.
"""

from pathlib import Path

import pytest

from support import house_rule, only_problem, problems, record, run_json

pytestmark = pytest.mark.slow  # each test compiles its own rules to machine code

ROAD_EAST = "place U 1,0 0"
ROAD_WEST = "place U -1,0 0"


def points(body, *turns, base="classic"):
    """Those given for the reason `test`, in order."""
    path = record(*turns, rules=house_rule(body, base))
    result = run_json("replay", path, "--engine", "native")
    assert [each for each in result["problems"] if each["severity"] == "error"] == []
    return [event["points"] for event in result["events"] if event["why"] == "test"]


def refusal(body, *turns):
    found = run_json("replay", record(*turns, rules=house_rule(body, "classic")), "--engine", "native")["problems"]
    return found[-1]["message"]


def each_turn(*lines):
    return "rules:\n  new test:\n    when: turn ends\n    do: |\n" + "".join(f"      {line}\n" for line in lines)


def test_a_piece_stays_on_its_tile_as_its_feature_grows():
    body = each_turn('for s in occupied: player scores 10 * size(feature(s)) + x(square(s)) for "test"')
    assert points(body, f"{ROAD_EAST}; claim 1,0:E", ROAD_WEST, "place U 2,0 0") == [21, 31, 41]


HOP = """
actions:
  new hop:
    menu: act
    choose: {start: occupied, end: segments(feature(start))}
    do: move meeple from start to end
"""


def test_a_move_names_a_segment_and_a_piece_moves_within_its_feature():
    body = HOP + each_turn('for s in occupied if meeple of first(players) in s: player scores x(square(s)) for "test"')
    assert points(body, f"{ROAD_EAST}; claim 1,0:E", f"{ROAD_WEST}; hop 1,0:W -1,0:E") == [1, -1]


def test_another_segment_of_the_feature_is_refused():
    assert "0,0:E is not among" in refusal(HOP, f"{ROAD_EAST}; claim 1,0:E", f"{ROAD_WEST}; hop 0,0:E -1,0:E")


def test_a_piece_cannot_be_taken_from_a_segment_where_none_stands():
    body = each_turn("move meeple from first(segments(square(0, 0), E)) to box")
    assert "where none stands" in refusal(body, f"{ROAD_EAST}; claim 1,0:E")


@pytest.mark.parametrize(
    ("tile", "formula", "value"),
    [
        ("L", "len(segments(new_tile))", 7),
        ("L", "len(linked(first(segments(new_tile, W))))", 2),
        ("L", "len(segments(new_tile, first(points(new_tile))))", 2),
        ("L", "len(segments(new_tile, last(points(new_tile))))", 1),
        ("L", "1 + len(segments(new_tile, first(points(square(5, 5)))))", 1),
        ("L", "distance(new_tile, square(-2, 4))", 7),
        ("L", "seat(players_from(last(players))[1])", 1),
        ("L", "1 if is_complete(first(features(new_tile, W))) else 2", 2),
    ],
)
def test_what_a_tile_shows(tile, formula, value):
    assert points(each_turn(f'player scores {formula} for "test"'), f"place {tile} 1,0 0") == [value]


def test_a_feature_is_complete_before_it_is_scored():
    body = """
    rules:
      new test:
        when: after place
        do: player scores count(is_complete(f) and not completed(f) for f in features(square)) for "test"
    """
    assert points(body, "place E 0,-1 180") == [1]


def test_a_new_follower_needs_one_line_for_its_strength_and_one_for_its_group():
    body = """
    pieces:
      new giant: {each: 1, strength: 1 + size(it)}
    groups:
      follower: [giant]
    rules:
      new test:
        when: turn ends
        do: |
          for f in claimed if follower of player in f: player scores strength(player, f) for "test"
    """
    assert points(body, f"{ROAD_EAST}; deploy giant 1,0:E", base="classic-expandable") == [3]


def test_a_group_lists_only_pieces():
    assert "did you mean `meeple`" in str(only_problem(house_rule("groups: {follower: [meple]}", "classic")))


def test_a_users_own_names_win_over_later_built_ins_and_groups():
    body = """
    parameters: {follower: 100, occupied: 20}
    define:
      distance(a, b): 3
      total_strength(p, f): 4000
    procedures:
      joins(n): player scores n for "test"
    """
    body = house_rule(body, "classic", "own.yaml")
    text = each_turn("joins(follower + occupied + distance(1, 2) + total_strength(1, 2))")
    with Path(body).open("a") as file:
        file.write(text)
    assert problems(body) == []
    assert points("", ROAD_EAST, base=f"[./{body}, classic-expandable]") == [4123]


def test_joined_roads_are_one_feature():
    body = each_turn(
        "if turn_number == 1: first(features(square(0, 0), E)) joins first(features(square(0, 1), E))",
        'player scores size(first(features(square(0, 0), E))) for "test"',
    )
    assert points(body, "place U 0,1 0", "place U 1,1 0") == [2, 3]


def test_unlike_features_do_not_join():
    body = each_turn("first(features(road)) joins first(features(city))")
    assert "a road cannot join a city" in refusal(body, ROAD_EAST)


SPAN = """
actions:
  new span:
    menu: act
    choose: {square: laid, side: sides}
    do: build road on square across side
"""


def test_a_span_is_a_road_that_parts_no_field():
    body = SPAN + each_turn(
        "let over = first(features(square(0, 1), E))",
        'player scores 100 * size(over) + 10 * open_sides(over) + len(features(field)) for "test"',
    )
    assert points(body, "place B 0,1 0; span 0,1 E", "place A 1,1 90; claim 0,1:E") == [122, 212]


def test_only_a_road_fits_the_end_of_a_span():
    assert "every touching side matches" in refusal(SPAN, "place B 0,1 0; span 0,1 E", "place B 1,1 0")


def test_a_span_ends_only_on_ground():
    assert "shows city on its N side" in refusal(SPAN, "place B 0,1 0; span 0,0 S")


def test_a_tile_joins_both_areas_that_share_a_side():
    body = "tiles:\n  fork: 1 x city N; city E sharing N\n" + each_turn(
        'player scores 10 * len(features(city)) + sum(open_sides(c) for c in features(city)) for "test"'
    )
    assert points(body, "place fork 0,1 180", "place E 0,2 0") == [34, 22]


GROWTH = """
rules:
  new longer: {when: road extended, do: player scores size(it) for "test"}
  new one: {when: road joined, do: player scores 100 for "test"}
"""


def test_rules_follow_features_that_are_extended_and_joined():
    turns = ("place V 0,1 270", "place V 1,0 0", "place V 1,1 90")
    assert points(GROWTH, *turns) == [2, 4, 100]


def test_a_rule_follows_every_point_but_its_own():
    body = 'rules:\n  new echo: {when: points scored, do: after(scorer) scores amount - 1 for "test"}\n'
    assert points(body, "place E 0,-1 180; claim 0,-1:S") == [3]


def test_a_mistyped_join_is_shown_its_shape():
    body = each_turn("first(features(road)) joins with last(features(road))")
    assert "FEATURE joins FEATURE" in str(only_problem(house_rule(body, "classic")))
