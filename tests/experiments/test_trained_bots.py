"""What a finding says of the bots that made it."""

import numpy as np
import pytest

from support import PONDS, house_rule, run_json
from tilewright.experiments.statistics import Deals, Difference
from tilewright.training import store
from tilewright.training.repeats import full_trainings, training_of
from tilewright.training.store import Contest

RUNS = 400


def side(chance, games, noise, shift=0.0, *, counted=True):
    """Scores that scatter by 10, from trainings that scatter by `noise`."""
    trainings = np.array([training_of(deal, 2) for deal in range(games)])
    numbers = shift + chance.normal(0, noise, 64)[trainings] + chance.normal(0, 10, games)
    return Deals(float(numbers.mean()), numbers, trainings=trainings if counted else None)


def alarms(games, noise, shift=0.0, **how):
    chance = np.random.default_rng(games)
    pairs = ((side(chance, games, noise, **how), side(chance, games, noise, shift, **how)) for _ in range(RUNS))
    return np.mean([Difference(*pair).estimate(0.05).excludes_zero for pair in pairs])


@pytest.mark.parametrize(("games", "noise"), [(50, 3), (1000, 0), (1000, 1), (1000, 3), (2500, 3)])
def test_the_luck_of_training_is_no_finding(games, noise):
    assert alarms(games, noise) < 0.05 + 3 * (0.05 * 0.95 / RUNS) ** 0.5


def test_it_would_be_one_if_it_were_not_counted():
    assert alarms(1000, 3, counted=False) > 0.4


def test_the_advised_games_allow_for_it():
    chance = np.random.default_rng(0)
    advice = [Difference(side(chance, 1000, 1), side(chance, 1000, 1)).games_to_find(1.5, 0.05) for _ in range(21)]
    assert alarms(int(np.median(advice)), 1, shift=1.5) > 0.85


def test_each_training_has_every_seat_and_more_deals_bring_in_more():
    assert [training_of(deal, 3) for deal in range(7)] == [0, 0, 0, 1, 1, 1, 2]
    assert len({training_of(deal, 2) for deal in range(6000)}) == full_trainings(6000) == 24


def test_a_decision_that_is_all_ties_is_named():
    body = "turn: {new shout: player must shout}\nactions:\n  new shout: {choose: {word: '[1, 2, 3]'}, do: nothing}"
    result = run_json("compare", PONDS, house_rule(body, PONDS), "--bots", "greedy", "--games", 20)
    assert "shout" in result["tied_actions"]
    assert any("nothing to choose by" in line and "“Shout”" in line for line in result["verdict"])


def test_a_decision_with_a_best_answer_is_not():
    body = """
    turn: {new shout: player must shout}
    actions:
      new shout: {choose: {word: '[1, 2, 3]'}, do: player scores word}
    """
    assert "shout" not in run_json("compare", PONDS, house_rule(body, PONDS), "--bots", "greedy")["tied_actions"]


@pytest.mark.slow
def test_compare_trains_by_default_and_says_what_weaker_bots_find(brief_training, monkeypatch):
    monkeypatch.setattr(store, "kept_contest", lambda _: Contest(400, 0.9, 0.5))
    rules = house_rule("rules: {new gift: {when: turn ends, do: player scores 5}}", PONDS)
    result = run_json("compare", PONDS, rules, "--games", 100)
    assert result["bots"] == ["trained"]
    assert result["metrics"]["mean_score"]["significant"]
    assert result["weaker_bots"]["mean_score"]["significant"]
    assert any(line.startswith("Weaker bots found the same") for line in result["verdict"])
