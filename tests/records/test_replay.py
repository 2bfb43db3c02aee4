from pathlib import Path

import pytest

from support import PONDS, house_rule, only_problem, record, run, run_json

TOKENS = "lion zebra monkey giraffe"


def moves(*turns):
    result = run_json("moves", record(*turns, tokens=TOKENS))
    return result["player"], result["moves"]


def test_the_order_in_a_line_seldom_matters():
    line = "boost 3,0:W lion; claim 3,0:W; return-ranger 4,0; place end-Z 3,0 180 => 9 0"
    assert run_json("replay", record(line, tokens=TOKENS))["problems"] == []


def test_each_point_names_its_rule_and_line():
    line = "place end-Z 3,0 180; return-ranger 4,0; claim 3,0:W"
    events = run_json("replay", record(line))["events"]
    assert [(e["turn"], e["player"], e["points"], e["rule"]) for e in events] == [
        (1, 1, 3, "meet-ranger"),
        (1, 1, 3, "pay-trail"),
    ]
    for event in events:
        assert " scores " in Path(event["file"]).read_text().splitlines()[event["line"] - 1]
    assert "trail at 3,0:W: monkey, zebra (2 species = 3)" in run("replay", "record.yaml").stdout


@pytest.mark.parametrize("name", ["1,1:N", "1,0:S", "1,0:trail", "1,1:TRAIL", "1, 1:n"])
def test_a_feature_goes_by_any_of_its_names(name):
    assert run_json("replay", record(f"place end-Z 1,1 270; claim {name}"))["scores"] == [3, 0]


@pytest.mark.parametrize("name", ["0,0:NW", "-1,0:NE", "-1,-1:SE", "0,-1:SW"])
def test_a_point_goes_by_any_of_its_squares(name):
    turns = "place baobab 0,-1 0; dig 0,0:NW lion", f"place baobab 0,-2 0; extend {name} monkey"
    assert run_json("replay", record(*turns, tokens=TOKENS))["scores"] == [3, 4]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("place end-Z 0,-1 0; boost 0,-1:E lion", "never on offer"),
        ("place end-Z 1,1 270; claim 1,1:N; p2 boost 1,1:N monkey", "only to player 1"),
        ("place end-Z 0,-1 0; claim 0,-1:N", "savanna, which is not a feature"),
        ("place end-Z 0,-1 0; claim 7,7:N", "no tile on 7,7"),
    ],
)
def test_a_move_left_over_says_why(line, reason):
    assert reason in only_problem(record(line, tokens=TOKENS))["message"]


def test_a_turn_after_the_end_is_refused():
    rules = house_rule("game: {over: true}", PONDS)
    assert "turn 2: the game is already over" in only_problem(record(*["place bank 1,0 0"] * 2, rules=rules))["message"]


def test_moves_lists_what_follows_the_last_written_move():
    player, listed = moves("place baobab 0,-1 0")
    counts = {action: sum(move.split()[0] == action for move in listed) for action in ("claim", "move-ranger", "dig")}
    # Four tiles have 9 empty squares beside them, two with rangers; and 10 corner points, for two species each.
    assert (player, counts, len(listed)) == (1, {"claim": 1, "move-ranger": 2 * 7, "dig": 10 * 2}, 35)
    assert moves("place end-Z 1,1 270; claim 1,1:N") == (1, ["boost 1,1:N lion"])


def test_scores_on_the_last_line_finish_the_turn():
    assert moves("place baobab 0,-1 0 => 0 0")[0] == 2


def test_rotations_that_look_alike_are_listed_once():
    Path(record()).write_text("record: Start\nrules: safari\ndraws: {tiles: [baobab]}")
    squares = ["0,-1", "1,-1", "-1,0", "2,1"]
    assert run_json("moves", "record.yaml")["moves"] == [f"place baobab {square} 0" for square in squares]


def test_a_saved_game_says_when_its_rules_have_changed():
    rules = house_rule("parameters: {new unused: 1}", PONDS)
    run("play", rules, "--record", "games/one.yaml")
    house_rule("# only a comment\nparameters:\n  new unused: 1", PONDS)
    assert run_json("replay", "games/one.yaml")["problems"] == []
    house_rule("parameters: {new unused: 2}", PONDS)
    assert only_problem("games/one.yaml")["code"] == "rules-changed"
