"""Each score is worked out from docs/classic.md. The start has a city to the north and a road from east to west."""

import pytest

from support import only_problem, played, record, run_json


@pytest.mark.parametrize(
    ("rules", "turns", "scores", "final"),
    [
        ("classic", ["place E 0,-1 180; claim 0,-1:S"], [4, 0], [4, 0]),
        ("classic", ["place F 0,-1 90; claim 0,-1:S"], [0, 0], [3, 0]),
        ("classic", ["place F 0,-1 90; claim 0,-1:S", "place E 0,-2 180"], [8, 0], [8, 0]),
        ("classic", ["place W 1,0 0; claim 1,0:W", "place A -1,0 270; claim -1,0:monastery"], [3, 0], [3, 2]),
        ("classic", ["place E 0,-1 180; claim 0,-1:N", "place U 1,0 0; claim 1,0:N"], [0, 0], [3, 3]),
        ("classic", ["place G 0,-1 90", "place U 1,0 0; claim 1,0:N"], [0, 0], [0, 0]),
        ("classic-inns", ["place inns-15 1,0 0; claim 1,0:W"], [0, 0], [0, 0]),
        ("classic-inns", ["place inns-14 -1,0 0; claim -1,0:E", "place W 1,0 0"], [6, 0], [6, 0]),
        ("classic-inns", ["place inns-1 0,-1 0; claim 0,-1:S"], [0, 0], [0, 0]),
        (
            "classic-inns",
            [
                "place U 1,0 0; claim 1,0:W",
                "place V 1,1 270; claim-big 1,1:E",
                "place V 2,0 0",
                "place V 2,1 90",
            ],
            [0, 0],
            [0, 5],
        ),
    ],
)
def test_scores(rules, turns, scores, final):
    result = run_json("replay", record(*turns, rules=rules))
    assert (result["problems"], result["scores"], result["final"]) == ([], scores, final)


@pytest.mark.parametrize(
    ("turns", "reason"),
    [
        (["place river-5 0,1 0"], "continues the river"),
        (["place river-8 1,0 0", "place river-8 1,1 90"], "do not turn the same way"),
        (["place river-5 1,0 0; claim 1,0:E"], "river"),
        (["place lake 1,0 0"], "others must be drawn before it"),
        (["place U 0,1 0"], "others must be drawn before it"),
    ],
)
def test_the_river_refuses(turns, reason):
    assert reason in only_problem(record(*turns, rules="classic-river"))["message"]


def test_the_river_stacks_with_the_inns():
    game = played("classic-river+classic-inns", players=6)
    assert game.finished
    assert 71 + 11 < game.turn <= 71 + 11 + 18
