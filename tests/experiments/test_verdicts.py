"""What `compare`, `sweep` and `simulate` say of seats, of rules and of a rulebook's own measures."""

import re

import pytest

import tilewright
from support import PONDS, house_rule, run, run_json

# Each seat rolls once. With `bonus` at 6 the first seat always wins, and at 0 the game is fair.
ONE_ROLL = """
waive: unused-word
parameters: {die: "range(1, 6)", bonus: 0}
game: {over: turn_number == len(players)}
rules:
  pay-pond: remove
  new roll-die:
    when: after place
    do: |
      roll die as pips
      player scores pips + (bonus if seat(player) == 1 else 0)
measures:
  first score: score(first(players))
  a six: score(first(players)) == 6
"""
ALWAYS_FIRST = "eat 1 has an advantage. The seats win 100 and 0 games in 100, where 50 each would be fair."


@pytest.fixture
def rules():
    return house_rule(ONE_ROLL, PONDS)


def test_simulate_names_an_unfair_seat_and_no_fair_one(rules):
    assert tilewright.simulate(rules, parameters={"bonus": 6}).verdict[0] == f"S{ALWAYS_FIRST}"
    assert "Seat 1 has an advantage" in run("simulate", rules, "--set", "bonus=6").output
    assert tilewright.simulate(rules, games=2000).verdict == ()


def test_a_better_bot_is_not_taken_for_a_better_seat():
    assert tilewright.simulate(PONDS, bots=["greedy", "random"]).verdict == ()
    compared = tilewright.compare(PONDS, PONDS, bots=["greedy", "random"], fixed_seats=True, games=60)
    assert "advantage" not in " ".join(compared.verdict)


def test_players_who_win_together_have_no_unfair_seat():
    rules = house_rule("game:\n  winners: players if sum(score(p) for p in players) > 16 else []", PONDS)
    assert tilewright.simulate(rules, games=500, bots="greedy").verdict == ()


def test_compare_tells_the_seats_of_both_sides_if_one_is_unfair(rules):
    verdict = tilewright.compare(rules, rules, parameters_b={"bonus": 6}, bots="random", games=100).verdict
    assert f"With bonus=6, s{ALWAYS_FIRST}" in verdict
    assert any(each.startswith("With rule, no seat was found to be unfair.") for each in verdict)
    assert re.search(r"“Roll die” pays 1[234] points a game, up from [67]", " ".join(verdict))


def test_sweep_names_an_unfair_seat_for_each_number_of_players(rules):
    verdict = tilewright.sweep(rules, {"bonus": [6]}, players="2..3", bots="random", games=60).verdict
    assert verdict[0] == f"For 2 players. S{ALWAYS_FIRST}"
    assert verdict[1].startswith("For 3 players. Seat 1 has an advantage. The seats win 100, 0 and 0 games")


def test_sweep_names_the_setting_at_which_the_seats_are_worst(rules):
    verdict = tilewright.sweep(rules, {"bonus": [0, 2, 6]}, bots="random", games=200).verdict
    assert f"The seats are unfair at 2 of the 3 settings, and most at bonus=6. S{ALWAYS_FIRST}" in verdict


def test_simulate_shows_the_measures_alike_on_both_engines(rules):
    native, reference = (tilewright.simulate(rules, games=300, engine=each) for each in ("native", "reference"))
    assert native.measures == reference.measures
    score = native.measures["first score"]
    six = native.measures["a six"]
    assert score.value == native.seats[0].mean_score
    assert score.interval[0] < 3.5 < score.interval[1] and not score.share
    assert six.interval[0] < 1 / 6 < six.interval[1] and six.share
    assert "first score" in str(native)


@pytest.mark.parametrize("engine", ["native", "reference"])
def test_a_measure_that_fails_in_simulate_is_located(engine):
    rules = house_rule("measures:\n  odd: 1 / (len(laid) - 15)", PONDS)
    (problem,) = run_json("simulate", rules, "--engine", engine)["problems"]
    assert (problem["code"], problem["line"]) == ("division-by-zero", 4)


def test_sweep_varies_the_count_of_a_tile():
    """Ponds has eight tiles besides its banks, and a turn for each."""
    rows = run_json("sweep", PONDS, "--vary", "bank=0,4", "--bots", "random", "--games", 20)["rows"]
    assert [row["set"] for row in rows] == [{"bank": 0}, {"bank": 4}]
    assert [row["metrics"]["turns"]["value"] for row in rows] == pytest.approx([8, 12], abs=0.2)


def test_a_game_with_a_tile_recounted_is_recorded_and_replayed():
    played = run_json("play", PONDS, "--set", "Duck-Bank=9", "--seed", 1, "--record", "game.yaml")
    assert run_json("replay", "game.yaml")["final"] == played["scores"]
    assert run("compare", PONDS, PONDS, "--set", "bay=1", "--bots", "random", "--games", 2).exit_code == 0


@pytest.mark.parametrize(
    ("setting", "told"),
    [("bank=-1", "whole number"), ("bank=[1]", "whole number"), ("bank=99999999", "limit"), ("bnak=1", "`bank`")],
)
def test_a_bad_count_is_refused(setting, told):
    (problem,) = run_json("sweep", PONDS, "--vary", setting, "--bots", "random")["problems"]
    assert problem["file"] == "--vary" and told in problem["message"]
