import pytest

from support import PONDS, house_rule, only_problem, problems, record, run_json, write

CLOSE_A_POND = "place duck-bank 0,-1 180"  # 2 tiles and a duck pay 4
BONUS = """
parameters: {bonus: 1}
rules:
  new bonus: {when: pond completed, do: player scores bonus}
"""


def points(rules, *options):
    result = run_json("replay", record(CLOSE_A_POND), "--rules", rules, *options)
    assert "events" in result, result
    return [event["points"] for event in result["events"]]


@pytest.fixture
def bonus():
    return house_rule(BONUS, PONDS, "bonus.yaml")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("parameters: {bonus: inherited * 5}", [4, 5]),
        ("Parameters: {BONUS: 2}", [4, 2]),
        ("rules: {pay-pond: remove}", [1]),
        ("rules: {pay_pond: player scores 9}", [9, 1]),
        ("rules: {pay-pond: {if: size(it) > 2}}", [1]),
        ("rules: {bonus: {before: pay-pond}}", [1, 4]),
        ("rules:\n  bonus:\n    do: |\n      inherited\n      inherited", [4, 1, 1]),
        ("rules:\n  new extra: {when: feature completed, do: player scores 7, after: pay-pond}", [4, 7, 1]),
        ("turn: {score: remove}", []),
    ],
)
def test_one_thing_changes_and_the_rest_stays(bonus, body, expected):
    assert points(house_rule(body, bonus)) == expected


def test_a_shared_ancestor_applies_once(bonus):
    double = house_rule("parameters: {bonus: inherited * 2}", bonus, "double.yaml")
    left, right = (house_rule("parameters: {bonus: inherited + 10}", double, name) for name in ("l.yaml", "r.yaml"))
    assert points(f"{left}+{right}") == points(house_rule("", f"[{left}, {right}]")) == [4, 22]
    assert problems(f"{left}+{right}") == []


def test_of_two_rivals_the_later_wins_with_a_warning(bonus):
    one, other = (house_rule(f"parameters: {{bonus: {n}}}", bonus, f"{n}.yaml") for n in (5, 6))
    assert (points(f"{one}+{other}"), points(f"{other}+{one}")) == ([4, 6], [4, 5])
    assert only_problem(f"{one}+{other}")["code"] == "overlay-conflict"


def test_set_wins_over_every_file(bonus):
    assert points(house_rule("parameters: {bonus: 5}", bonus), "--set", "bonus=8") == [4, 8]


def test_a_path_is_relative_to_the_file_that_names_it(bonus):
    assert points(house_rule("", "../../bonus.yaml", "deep/down/rule.yaml")) == [4, 1]


@pytest.mark.parametrize(
    ("body", "meant"),
    [
        ("parameters: {ranger_ponts: 5}", "ranger_points"),
        ("define: {leeders(f): owners(f)}", "leaders"),
        ("rules: {pay-trial: {do: nothing}}", "pay-trail"),
        ("actions: {clam: remove}", "claim"),
        ("actions: {claim: {require: {the feature holds no meeples: true}}}", "the feature holds no meeple"),
        ("turn: {tidey: nothing}", "tidy"),
    ],
)
def test_a_misspelt_name_adds_nothing(body, meant):
    found = only_problem(house_rule(body))
    assert (found["code"], f"did you mean `{meant}`?" in found["message"]) == ("not-inherited", True)


def test_names_in_any_script():
    text = f"""
    rulebook: Пруды
    extends: {PONDS}
    parameters: {{награда: 3}}
    rules:
      new премия: {{when: pond completed, do: player scores Награда}}
    """
    assert points(write("пруды.yaml", text)) == [4, 3]
