"""`verify` claims no more than it has seen, and keeps to its time."""

import pytest

from support import PONDS, house_rule, run, run_json
from tilewright.engine.match import Match
from tilewright.native import jit
from tilewright.verification import budget, failure_search

LATE = """
actions: {new rest: {require: {late: turn_number > 9}, do: player scores 1}}
turn: {new pause: player may rest}
reachable: {a late turn: turn_number > 9}
"""
TIP = "rules: {new tip: {when: turn ends, if: turn_number > 9, do: player scores 1}}"


@pytest.fixture
def clock(monkeypatch):
    """It stands still until a test moves it."""
    now = [0.0]
    monkeypatch.setattr(budget, "_now", lambda: now[0])
    return now


def verify(*arguments):
    return run_json("verify", *arguments)


def test_a_failure_of_every_game_is_not_given_as_one_in_thousands():
    rules = house_rule("invariants: {early: turn_number < 4}", PONDS)
    (failure,) = verify(rules, "--games", 500)["failures"]
    assert {(each["games"], each["failed"]) for each in failure["random_play"]} == {(200, 200)}
    assert (
        "200 of 200 games of random moves met it (100%)" in run("verify", rules, "--games", 500, "--players", 2).output
    )


def test_each_failure_has_its_own_frequency():
    """One roll of a die: a six breaks one claim, and a one or two the other."""
    body = """
    parameters: {die: "range(1, 6)"}
    counters: {pips: 3}
    rules:
      new throw:
        when: turn ends
        if: turn_number == 1
        do: |
          roll die as n
          pips = n
    invariants:
      no six: pips < 6
      nothing low: pips > 2
    """
    failures = verify(house_rule(body, PONDS), "--games", 500)["failures"]
    shares = {
        each["property"]: sum(t["failed"] for t in each["random_play"]) / sum(t["games"] for t in each["random_play"])
        for each in failures
    }
    assert shares == pytest.approx({"no six": 1 / 6, "nothing low": 1 / 3}, abs=0.06)


def test_when_compiling_uses_up_the_time_nothing_is_claimed(clock, monkeypatch):
    compile_natively = failure_search.compile_natively

    def slowly(*arguments):
        clock[0] += 10
        return compile_natively(*arguments)

    monkeypatch.setattr(failure_search, "compile_natively", slowly)
    call = house_rule(LATE, PONDS), "--seconds", 5, "--games", 1000
    result = verify(*call)
    assert (result["exit"], result["inconclusive"], result["whole_games"]) == (0, True, 0)
    assert result["problems"] == result["failures"] == result["coverage"]["gaps"] == []
    output = run("verify", *call).output
    assert "before any game reached its end" in output
    assert not any(words in output for words in ("Nothing broke", "never", "not reached"))


def test_no_time_finds_no_sameness():
    output = run("verify", house_rule(TIP, PONDS), "--against", PONDS, "--seconds", 0).output
    assert "too early to say whether the rules differ" in output


def test_layers_and_mutants_that_had_no_time_are_not_judged():
    layers = f"{house_rule(TIP, PONDS, 'tip.yaml')}+{house_rule(LATE, PONDS, 'late.yaml')}"
    result = verify(layers, "--mutate", "--seconds", 0)
    assert (result["stack"]["idle_layers"], result["stack"]["orders_tried"], result["mutants"]["count"]) == ([], 0, 0)
    assert (result["untried"]["layer"], result["untried"]["order"], result["cut_short"]) == (2, 1, True)
    assert "Every layer" not in run("verify", layers, "--seconds", 0).output


@pytest.mark.parametrize("is_native", [True, False])
def test_the_time_holds_within_a_long_game(is_native, clock, monkeypatch):
    """Each decision on the reference engine takes a second here, and a whole game has over 250."""
    take = Match.take

    def slowly(self, choice):
        clock[0] += 1
        take(self, choice)

    def unavailable(*_):
        raise jit.Unavailable("not here")

    monkeypatch.setattr(Match, "take", slowly)
    if not is_native:
        monkeypatch.setattr(jit, "runtime", unavailable)
    rules = house_rule("bags: {tiles: 'copies(20, deck)'}", PONDS)
    assert verify(rules, "--games", 20, "--players", 2, "--seconds", 100)["cut_short"]
    assert 100 <= clock[0] < 200
