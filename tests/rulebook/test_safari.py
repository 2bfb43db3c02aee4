"""Each score is worked out from docs/safari.md.

The start: bush with an elephant opens south of 0,0; a trail with a giraffe south of 1,0; bush with a bird north of 2,0,
and a trail with a monkey east of it. Rangers stand on -1,0 and 3,0.
"""

from pathlib import Path

import pytest

import tilewright
from support import house_rule, only_problem, record, run_json, tile_set, write

TOKENS = "lion zebra monkey giraffe"
# A trail of all five species, with one meeple of each player. The last turn closes it.
CONTESTED = (
    "place straight-L 1,1 90; claim 1,1:N",
    "place cap-end-baobab-ME 0,1 270; claim 0,1:S",
    "place bend-E 0,2 180",
    "place bend-Z 1,2 90",
)
# The same with no zebra.
CONTESTED_BY_FOUR = (*CONTESTED[:3], "place bend-G 1,2 90")
# Four tiles meet at 0,0:NE, and all four corners are savanna.
FULL_HOLE = (
    "place baobab 0,-1 0; dig 0,0:NE lion",
    "place baobab 1,-1 0; extend 0,0:NE monkey",
    "place end-E 0,-2 0; extend 0,0:NE zebra",
    "place end-Z 0,-3 0; extend 0,0:NE giraffe",
)
AROUND_A_BAOBAB = (
    "place baobab 1,-1 0; claim 1,-1:baobab",
    "place baobab 0,-1 0",
    "place cap-M 2,-1 90",
    "place end-E 0,-2 180",
    "place end-G 1,-2 270",
    "place end-Z 2,-2 0",
)


def replayed(*turns, **options):
    result = run_json("replay", record(*turns, tokens=TOKENS, **options))
    assert result["problems"] == []
    return result


@pytest.mark.parametrize(
    ("turns", "scores", "final"),
    [
        pytest.param(["place end-G 1,1 270; claim 1,1:N"], [1, 0], [3, 2], id="one species twice"),
        pytest.param(["place end-Z 1,1 270; claim 1,1:N"], [3, 0], [5, 2], id="two species"),
        pytest.param(["place end-Z 1,1 270"], [0, 0], [2, 2], id="nobody there"),
        pytest.param(["place end-Z 1,1 270; claim 1,1:N; boost 1,1:N lion"], [6, 0], [7, 2], id="boost"),
        pytest.param(["place cap-M 2,-1 90; claim 2,-1:S"], [2, 0], [4, 2], id="a species and a bird"),
        pytest.param(["place cap-baobab 2,-1 90; claim 2,-1:S"], [1, 0], [3, 2], id="only a bird"),
        pytest.param(["place baobab -1,0 0; return-ranger -2,0"], [3, 0], [5, 2], id="ranger"),
        pytest.param(
            ["place baobab 0,-1 0; move-ranger 3,0 0,-2", "place baobab 0,-2 0; return-ranger 0,-3"],
            [0, 3],
            [2, 5],
            id="a moved ranger",
        ),
        pytest.param(CONTESTED, [7, 7], [9, 9], id="a tie halves 15"),
        pytest.param(
            [*CONTESTED_BY_FOUR[:3], CONTESTED_BY_FOUR[3] + "; p1 boost 1,2:N zebra"],
            [7, 5],
            [8, 7],
            id="a token raises only its owner's half",
        ),
        pytest.param(AROUND_A_BAOBAB[:5], [0, 0], [4, 2], id="a claimed baobab gives two tokens"),
        pytest.param(AROUND_A_BAOBAB, [0, 0], [6, 2], id="a surrounded one gives two more"),
        pytest.param(FULL_HOLE[:3], [8, 4], [8, 5], id="an unfinished hole pays nothing more"),
        pytest.param(FULL_HOLE, [11, 10], [11, 10], id="a full hole"),
        pytest.param(["place band-G 2,-1 90; claim 2,-1:S"], [0, 0], [5, 2], id="unfinished: a giraffe and two birds"),
        pytest.param(["place bend-G 1,1 90; claim 1,1:N"], [0, 0], [4, 2], id="unfinished: every animal counts"),
        pytest.param(
            [
                "place bend-E 0,-1 180",
                "place bend-G 1,-1 90; claim 1,-1:N",
                "place bend-G 1,-2 0",
                "place bend-Z 0,-2 270",
            ],
            [0, 6],
            [2, 8],
            id="a loop",
        ),
    ],
)
def test_scores(turns, scores, final):
    result = replayed(*turns)
    assert (result["scores"], result["final"]) == (scores, final)


@pytest.mark.parametrize(
    ("turns", "reason"),
    [
        (["place end-Z 1,1 0"], "every touching side matches"),
        (["place end-Z 5,5 0"], "not an empty square beside a tile"),
        (["place end-Z 0,0 0"], "not an empty square beside a tile"),
        (["place baobab -1,0 0"], "must `return-ranger`"),
        (["place baobab -1,0 0; return-ranger 3,0"], "no other ranger stands there"),
        (["place end-Z 1,1 270; claim 0,0:S"], "not on the new tile"),
        ([CONTESTED[0], "place straight-baobab-M 1,2 90; claim 1,2:N"], "the feature holds no meeple"),
        (["place end-Z 1,1 270; claim 1,1:N; boost 1,1:N zebra"], "the feature lacks that species"),
        (["place end-Z 1,1 270; claim 1,1:N; boost 1,1:N monkey"], "not a token that the player holds"),
        (["place baobab 0,-1 0; claim 0,-1:baobab; dig 0,0:NE lion"], "allows one move"),
        ([FULL_HOLE[0], "place baobab 1,-1 0; dig 1,0:NW monkey"], "the point has no hole yet"),
        (["place baobab 0,-1 0; dig 0,-1:NW lion", "place end-E 1,-1 0; extend 0,-1:NW monkey"], "free savanna corner"),
        (["place corner-E 0,-1 0; dig 0,-1:NE lion"], "the point has a savanna corner"),
    ],
)
def test_refusals(turns, reason):
    found = only_problem(record(*turns, tokens=TOKENS))
    assert f"turn {len(turns)}:" in found["message"]
    assert reason in found["message"]
    assert found["line"] == 6 + len(turns)


def test_a_meeple_is_busy_until_its_feature_is_complete():
    turns = "place straight-L 1,1 90; claim 1,1:N", "place baobab 0,-1 0", "place end-Z 1,2 270; not claim 1,2:N"
    back = "place baobab 0,-2 0", "place cap-M 0,1 270; claim 0,1:N"
    assert replayed(*turns, *back, more="set: {meeples: 1}")["scores"] == [9, 0]
    early = *turns[:2], "place cap-M 0,1 270; claim 0,1:N"
    assert "has a meeple left" in only_problem(record(*early, more="set: {meeples: 1}"))["message"]


@pytest.mark.parametrize(
    ("base", "line"),
    [
        ("safari", "place end-Z 1,1 270; not claim 1,1:N; not dig 0,0:NW lion"),
        ("classic-inns", "place U 1,0 0; not claim 1,0:E; not claim-big 1,0:E"),
    ],
)
def test_a_captured_meeple_cannot_be_played(base, line):
    swap = """
    rules:
      new capture:
        when: game starts
        do: |
          for m in pieces(first(players)): move m from first(players) to box
          for m in pieces(last(players)): move m from last(players) to first(players)
    """
    path = record(line, rules=house_rule(swap, base), tokens=TOKENS if base == "safari" else "")
    assert run_json("replay", path)["problems"] == []


def test_a_tile_that_fits_nowhere_is_discarded_and_the_same_player_draws_again():
    tiles = tile_set("terrains: {lava: area}\ntiles: {volcano: 1 x lava N-E-S-W}")
    path = record("place end-Z 1,1 270; claim 1,1:N", rules=f"[safari, {tiles}]")
    write(path, Path(path).read_text().replace("[end-Z]", "[volcano, end-Z]"))
    assert run_json("replay", path)["scores"] == [3, 0]


def test_the_publisher_pays_ties_in_full():
    assert replayed(*CONTESTED, rules="safari-official")["scores"] == [15, 15]


def test_the_publisher_pays_only_the_majority_at_the_end():
    # Two meeples against one, on a trail of six animals that stays open.
    turns = (
        "place straight-L 1,1 90; claim 1,1:N",
        "place cap-end-baobab-ME 0,1 270; claim 0,1:S",
        "place baobab 2,1 0",
        "place baobab 0,-1 0",
        "place bend-G 2,2 0; claim 2,2:W",
        "place end-E 0,-2 0",
    )
    joined = tile_set("tiles: {fork: 1 x trail N-E-W with zebra}")
    turns += "place fork 1,2 0", "place bend-E 0,2 180"
    assert replayed(*turns, rules=f"[safari, {joined}]")["final"] == [6 + 2, 6 + 2]
    assert replayed(*turns, rules=f"[safari-official, {joined}]")["final"] == [6 + 2, 2]


@pytest.mark.parametrize(
    ("edit", "turns", "scores"),
    [
        ("parameters: {species_points: [0, 2, 5, 9, 14, 20]}", ["place end-Z 1,1 270; claim 1,1:N"], [5, 0]),
        ("parameters: {ranger_points: 7}", ["place baobab -1,0 0; return-ranger -2,0"], [7, 0]),
        ("tiles: {end-Z: 2}", ["place end-Z 0,-1 0", "place end-Z 1,1 270; claim 1,1:N"], [0, 3]),
        ("define:\n  share(points, f): points / (1 + len(leaders(f)))", CONTESTED, [5, 5]),
    ],
)
def test_a_change_is_a_line_or_two(edit, turns, scores):
    assert replayed(*turns, rules=house_rule(edit))["scores"] == scores


def test_a_game_lays_or_discards_all_72_tiles():
    game = tilewright.load("safari").new_game(seed=3)
    placed = 0
    while not game.finished:
        moves = game.legal_moves()
        placed += moves[0].action == "place"
        game.play("pass" if game.can_pass else moves[0])
    assert placed == game.turn == 72


def test_if_the_last_tile_fits_nowhere_the_game_ends_without_it():
    tile_set("terrains: {lava: area}\ntiles: {volcano: 1 x lava N-E-S-W}")
    rules = house_rule('tiles: ./set.yaml\nbags:\n  tiles: \'[tile("end-Z"), tile("volcano")]\'')
    result = run_json("replay", record("place end-Z 1,1 270; claim 1,1:N", rules=rules))
    assert (result["finished"], result["scores"]) == (True, [3 + 2, 2])
