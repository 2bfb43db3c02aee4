"""`--against`, stacks and `--mutate`."""

import pytest

from support import HOUSE_RULES, PONDS, ROOT, house_rule, problems, record, run, run_json

QUICK = ("--games", 4000)


def difference(one, other, *more):
    result = run_json("verify", one, "--against", other, *(more or QUICK))
    (failure,) = result["failures"]
    assert (result["exit"], failure["property"]) == (1, "difference")
    exits = [run_json("replay", failure["record"], "--rules", rules)["exit"] for rules in (one, other)]
    assert sorted(exits) == [0, 1], "the record must tell them apart"
    return failure


@pytest.mark.slow
def test_the_publishers_rules_differ_in_a_tie_or_an_outvoted_meeple():
    failure = difference("safari", "safari-official", "--games", 60_000)
    assert failure["turns"] <= 12
    assert "a tie makes" in failure["message"] or "unfinished" in failure["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "turns", "words"),
    [
        ("recall", 3, "`recall"),
        ("hand-of-three", 1, "is legal under hand-of-three"),
        ("hippos", 1, "hippo"),
        ("last-seat-wins-draws", 0, "the win goes to player 2 under"),
    ],
)
def test_what_a_house_rule_changes(name, turns, words):
    failure = difference(str(HOUSE_RULES / f"{name}.yaml"), "safari")
    assert failure["turns"] <= turns
    assert words in failure["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("actions:\n  place:\n    require: {new near: abs(y(square)) < 3}", 'fails the requirement "near"'),
        ("game: {over: inherited or turn_number == 2}", "the game is over"),
        ("game: {next: player}", "who decides next"),
        ("rules:\n  new bad: {when: pond completed, do: player scores 1 / 0}", "divides by zero"),
        ("rules:\n  new duty: {when: game ends, if: len(laid) > 2, do: player scores 1}", "if the game ended after"),
        ("actions: {new rest: nothing}\nturn: {new pause: player may rest}", "rest"),
    ],
)
def test_each_kind_of_difference_either_way_round(body, words):
    rules = house_rule(body, PONDS)
    assert words in difference(rules, PONDS)["message"]
    assert words in difference(PONDS, rules)["message"]


@pytest.mark.slow
def test_a_tidy_up_changes_nothing():
    body = """
    define:
      strength(p, f): len([m for m in pieces(f) if owner(m) == p])
    actions:
      claim:
        require:
          the feature holds no meeple: meeple not in feature
    features:
      swamp: {on: square}
    """
    result = run_json("verify", house_rule(body), "--against", "safari", *QUICK)
    assert (result["exit"], result["failures"], result["games"]) == (0, [], 4000)


@pytest.mark.slow
def test_set_changes_only_the_first_rules():
    failure = run_json("verify", "safari", "--set", "ranger_points=4", "--against", "safari", *QUICK)["failures"][0]
    assert failure["turns"] == 1


def layer(name, body):
    return house_rule(body, PONDS, f"{name}.yaml")


def test_a_stack_in_which_a_later_layer_undoes_an_earlier():
    double = layer("double", "rules: {pay-pond: {do: player scores 2 * size(it)}}")
    flat = layer("flat", "rules: {pay-pond: {do: player scores 1}}")
    record("place bank 0,-1 180 => 4 0", rules=double, name="double-test.yaml")
    record("place bank 0,-1 180 => 1 0", rules=flat, name="flat-test.yaml")
    stack = run_json("verify", f"{double}+{flat}", *QUICK)["stack"]
    assert (stack["order_matters"], stack["other_order"]["order"]) == (True, "flat+double")
    assert stack["idle_layers"] == ["double"]
    assert [(each["layer"], each["record"]) for each in stack["failing_records"]] == [("double", "double-test.yaml")]


@pytest.mark.slow
def test_the_smallest_part_of_a_stack_that_fails():
    careful = layer("careful", "invariants: {no debts: all(score(p) >= 0 for p in players)}")
    tip = layer("tip", "rules: {new tip: {when: game ends, do: player scores 1}}")
    tax = layer("tax", "rules: {new tax: {when: turn ends, do: player scores -1}}")
    result = run_json("verify", f"{careful}+{tip}+{tax}", *QUICK)
    assert [each["smallest_stack"] for each in result["failures"]] == ["careful+tax"]
    assert (result["stack"]["order_matters"], result["stack"]["idle_layers"]) == (False, [])


@pytest.mark.slow
def test_mutants_that_nothing_notices_come_with_a_game_that_would():
    body = """
    rules:
      new bonus:
        when: pond completed
        if: size(it) >= 3
        do: player scores 5 for "a pond of more than {1 + 1}"
    invariants:
      no debts: all(score(p) >= 0 for p in players)
    """
    rules = house_rule(body, PONDS)
    record("place channel 0,-1 0", "place bank 0,-2 180 => 0 10", rules=rules)
    mutants = run_json("verify", rules, "--mutate", *QUICK)["mutants"]
    missed = {each["change"]: each["difference"] for each in mutants["all"] if not each["caught_by"]}
    assert (mutants["count"], mutants["caught"]) == (6, 4)
    assert list(missed) == ["the `if` of `bonus` is dropped", "`3` becomes `2`"]
    assert all(game["turns"] == 1 and problems(game["record"]) == [] for game in missed.values())


@pytest.mark.slow
def test_an_invariant_catches_a_mutant():
    body = """
    rules:
      new tax: {when: turn ends, if: score(player) > 0, do: player scores -1}
    invariants:
      no debts: all(score(p) >= 0 for p in players)
    """
    mutants = run_json("verify", house_rule(body, PONDS), "--mutate", *QUICK)["mutants"]["all"]
    assert {each["change"] for each in mutants if each["caught_by"] == "no debts"} >= {"`>` becomes `>=`"}


def test_mutate_does_not_go_with_against():
    assert run("verify", "safari", "--mutate", "--against", "classic").exit_code == 2


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted((ROOT / "rulebook" / "records").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_built_in_records_pass(path):
    assert problems(path) == []


def test_a_difference_in_a_score():
    rules = house_rule("rules: {new tip: {when: turn ends, if: turn_number == 2, do: player scores 1}}", PONDS)
    assert difference(rules, PONDS, "--games", 200, "--players", 2)["turns"] == 2
