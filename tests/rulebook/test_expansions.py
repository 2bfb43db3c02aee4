"""The expansions alone and stacked. Their scores are held to the rules by the records in rulebook/records."""

import random
from itertools import combinations

import pytest

import tilewright
from support import EXPANSIONS, ROOT, loaded, play_some, problems, record, run_json
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.records.files import open_program

EVERYTHING = [*EXPANSIONS, "classic-inns", "classic-river"]
STACKS = {"forwards": "+".join(EVERYTHING), "backwards": "+".join(reversed(EVERYTHING))}
PAIRS = ["+".join(pair) for pair in random.Random(0).sample(list(combinations(EVERYTHING, 2)), 8)]


@pytest.mark.parametrize("rules", [*EXPANSIONS, *PAIRS, *STACKS.values()], ids=lambda rules: rules[:40])
def test_check_finds_nothing(rules):
    assert problems(rules) == []


def test_the_steps_of_a_turn_come_in_one_order_however_they_are_stacked():
    def steps(stack):
        return [step.routine.name for step in loaded(stack)._machine.program.turn.body if not step.routine.is_rule]

    assert steps(STACKS["forwards"]) == steps(STACKS["backwards"])


@pytest.mark.parametrize("name", EXPANSIONS)
def test_each_has_a_record(name):
    assert any(f"rules: {name}\n" in path.read_text() for path in (ROOT / "rulebook" / "records").glob("*.yaml"))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic-traders+classic-hills", STACKS["forwards"]], ids=["pair", "all"])
def test_whole_games_are_played_natively(rules):
    result = tilewright.simulate(rules, games=5, bots="random", players=3, workers=1).to_dict()
    assert (result["games"], result["engine"], result["problems"]) == (5, "native", [])


@pytest.mark.slow
def test_a_game_of_everything_reads_back():
    game = play_some(loaded(STACKS["backwards"]).new_game(players=3, seed=1), random.Random(1), decisions=120)
    game.save("saved.yaml")
    assert str(tilewright.replay("saved.yaml")) == str(game)


@pytest.mark.parametrize(("tile", "move"), [("E", "fortify 0,0:N => 0 0"), ("inns-7", "not fortify 0,0:N => 4 0")])
def test_a_city_that_sprawls_over_its_tile_is_no_castle(tile, move):
    turn = f"place {tile} 0,-1 180; claim 0,-1:S; {move}"
    assert problems(record(turn, rules="classic-inns+classic-bridges")) == []


@pytest.mark.parametrize("rules", ["classic-traders+classic-dragon", "classic-dragon+classic-traders"])
def test_the_fairy_pays_once_in_a_builders_double_turn(rules):
    turns = [
        "place U 1,0 0; claim 1,0:E",
        "place B 0,1 0",
        "place U 2,0 0; deploy builder 2,0:E",
        "place B 1,1 0",
        "place B 2,1 0; move-fairy 1,0:E meeple:p1",
        "place B 3,1 0 => 0 0",
        "place U 3,0 0 => 1 0",
        "place U 4,0 0; claim 4,0:N => 1 0",
    ]
    result = run_json("replay", record(*turns, rules=rules))
    # The road has five tiles, and the fairy adds 3. Both are the first player's, as is a field with no city.
    assert (result["problems"], result["final"]) == ([], [9, 0])


def test_the_studio_reads_a_built_in_icon_file(folder):
    library = Library(Report(), fence=folder)
    open_program("classic-hills", library=library)
    assert list(library.report.problems) == []


def test_the_fairy_does_not_join_a_follower_in_a_castle_under_the_dragon():
    turns = [
        "place E 0,-1 180; claim 0,-1:S; fortify 0,-1:S",
        "place dragon-1 1,-1 0",
        "place dragon-4 1,-2 0; move-dragon 0,-1",
        "place B 0,-2 0",
        "place B -1,-1 0; not move-fairy 0,-1:S meeple:p1",
    ]
    assert problems(record(*turns, rules="classic-dragon+classic-bridges", more="set: {dragon_steps: 1}")) == []
