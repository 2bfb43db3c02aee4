from pathlib import Path

import pytest

from support import EXAMPLES, HOUSE_RULES, house_rule, run, run_json, tile_set, write

HIPPOS = EXAMPLES / "tile-sets" / "hippos.yaml"
HEAD = "tileset: Small\nterrains: {grass: ground, pond: area, lava: area, rock: site}\n"


@pytest.fixture(params=["native", "reference"])
def report(request):
    def reported(*arguments, games=3):
        result = run_json("tiles", "report", *arguments, "--games", games, "--engine", request.param, "--bots=random")
        assert result["exit"] == 0, result["problems"]
        return result

    return reported


def test_the_counts_of_safari(report):
    result = report("safari", games=0)
    assert (result["tiles"], result["base"], result["groups"]) == (72, None, {"animal": {"least": 20, "most": 20}})
    assert (result["symbols"]["bird"], result["terrains"]["baobab"]["segments"]) == (
        {"count": 35, "on": {"bush": 35}},
        29,
    )
    assert sum(terrain["sides"] for terrain in result["terrains"].values()) == 4 * 75


def test_what_play_must_give_with_one_tile_that_fits_and_one_that_does_not(report):
    path = write("set.yaml", HEAD + "start:\n  0,0: pond N-E-S-W\ntiles: {bank: pond N, volcano: lava N-E-S-W}")
    result = report(path)
    assert result["by_tile"] == {
        "bank": {"count": 1, "discard_rate": 0, "mean_placements": 4},
        "volcano": {"count": 1, "discard_rate": 1, "mean_placements": 0},
    }
    pond = result["terrains"]["pond"]
    assert (pond["completion_rate"], pond["mean_size"], result["discards_per_game"]) == (0, 2, 1)


def test_a_gap_that_every_game_has_weighs_most(report):
    ring = "start:\n  0,-1: pond S\n  1,0: lava W\n  0,1: pond N\n  -1,0: rock\n  5,5: pond S\n  5,6: pond N\n"
    result = report(write("set.yaml", HEAD + ring + "tiles: {boulder: rock}"))
    assert result["gaps"][0] == {"sides": ["grass", "pond", "lava", "pond"], "per_game": 1}
    assert result["suggestions"][0] == {
        "line": "filler-1: 1 x pond E; pond W; lava S",
        "closes": [["grass", "pond", "lava", "pond"]],
        "share": 1,
    }
    assert result["terrains"]["pond"]["completion_rate"] == pytest.approx(1 / 3)


def test_the_rules_decide_where_tiles_can_go(report):
    tiles = write("set.yaml", HEAD + "start:\n  0,0: rock\ntiles: {boulder: rock}")
    rules = house_rule(
        "actions: {place: {require: {new it goes east: x(square) > 0}}}", EXAMPLES / "ponds" / "rules.yaml"
    )
    assert report(tiles)["by_tile"]["boulder"]["mean_placements"] == 4
    assert report(tiles, "--rules", rules)["by_tile"]["boulder"]["mean_placements"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        [HIPPOS],
        [HIPPOS, "--rules", "safari"],
        [HIPPOS, "--rules", HOUSE_RULES / "hippos.yaml"],
        [HOUSE_RULES / "hippos.yaml"],
    ],
)
def test_an_expansion_stands_beside_its_base(call, report):
    result = report(*call, games=1)
    assert (result["base"]["tiles"], result["tiles"], result["groups"]["animal"]) == (72, 84, {"least": 16, "most": 20})
    assert "72 -> 84" in run("tiles", "report", *call, "--games", 0).stdout


def test_the_page_has_pictures_and_keeps_markup_as_text():
    run("tiles", "report", tile_set("tiles: {<b>: bush N}"), "--games", 1, "--bots=random", "--html", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "<b>&lt;b&gt;</b>" in page
    assert page.count('<figure><img src="data:image/svg+xml') == 63 + 1
