"""On made-up deals whose truth is known, intervals cover and advice finds as often as they claim."""

from typing import NamedTuple

import numpy as np
import pytest
from scipy import stats

from tilewright.experiments.statistics import POWER, Difference, Form, by_deal, estimate
from tilewright.simulation.intervals import share_interval

TOUCHED = [0.01, 0.05, 1]
GAMES = [50, 100, 1000]
RUNS = 300
# What each of the four primary measures of a comparison gets.
RISK = 0.01


class Change(NamedTuple):
    """`draw` gives A's result and B's, for deals that are touched. B's is higher by `mean`."""

    draw: object
    mean: float
    is_share: bool = False


def scores(chance, games):
    return chance.normal(150, 15, games).round()


def wins(chance, games, rate=0.5):
    return (chance.random(games) < rate).astype(float)


def points(amounts, mean):
    return Change(lambda chance, n: (a := scores(chance, n), a + amounts(chance, n)), mean)


CHANGES = {
    "a win is lost": Change(lambda _, n: (np.ones(n), np.zeros(n)), -1, is_share=True),
    "a draw is lost": Change(lambda _, n: (np.full(n, 0.5), np.zeros(n)), -0.5, is_share=True),
    "the winner changes": Change(lambda chance, n: (a := wins(chance, n, 0.35), 1 - a), 0.3, is_share=True),
    "a small bonus": points(lambda _, n: np.full(n, 5), 5),
    "a jackpot": points(lambda _, n: np.full(n, 200), 200),
    "another game": points(lambda chance, n: chance.normal(6, 15, n), 6),
    "a skewed bonus": points(lambda chance, n: chance.lognormal(2, 1, n), np.exp(2.5)),
    "a skewed fine": points(lambda chance, n: -chance.exponential(30, n), -30),
    "a gamble": points(lambda chance, n: chance.choice([-100, 100], n, p=[0.7, 0.3]), -40),
}


def play(change, touched, games, chance):
    a = wins(chance, games) if change.is_share else scores(chance, games)
    b = a.copy()
    hit = chance.random(games) < touched
    a[hit], b[hit] = change.draw(chance, hit.sum())
    return [by_deal(Form.MEAN, [side], is_share=change.is_share) for side in (a, b)]


def holds(successes, claim):
    """Unless so few would come by chance under once in a thousand times."""
    return sum(successes) >= stats.binom.ppf(0.001, len(successes), claim)


def covers(found, truth):
    return found.low <= truth <= found.high


@pytest.mark.parametrize("games", GAMES)
@pytest.mark.parametrize("touched", TOUCHED)
@pytest.mark.parametrize("name", CHANGES)
def test_an_interval_covers_as_often_as_it_claims(name, touched, games):
    change = CHANGES[name]
    chance = np.random.default_rng(1)
    truth = touched * change.mean
    runs = [play(change, touched, games, chance) for _ in range(RUNS)]
    differences = [Difference(*run) for run in runs]
    for risk in (RISK, 0.05):
        assert holds([covers(each.estimate(risk), truth) for each in differences], 1 - risk)
    if not change.is_share:
        assert holds([covers(estimate(b), 150 + truth) for _, b in runs], 0.95)


@pytest.mark.parametrize("games", [50, *(pytest.param(games, marks=pytest.mark.slow) for games in GAMES[1:])])
@pytest.mark.parametrize("touched", [pytest.param(0.01, marks=pytest.mark.slow), 0.05, 1])
@pytest.mark.parametrize("name", CHANGES)
def test_the_games_advised_find_the_difference(name, touched, games):
    """Few games of a rare change can advise millions. Playing fewer only makes the test harder."""
    change = CHANGES[name]
    chance = np.random.default_rng(2)
    found = []
    for _ in range(100):
        pilot = Difference(*play(change, touched, games, chance))
        advised = pilot.games_to_find(abs(touched * change.mean), RISK)
        run = play(change, touched, min(advised, int(500 / touched)), chance)
        found.append(Difference(*run).estimate(RISK).excludes_zero)
    assert holds(found, POWER)


@pytest.mark.parametrize("games", GAMES)
@pytest.mark.parametrize("rate", [0.01, 0.05, 0.5, 0.99])
def test_a_share_is_covered_by_exact_count(rate, games):
    ends = (share_interval(won / games, games) for won in range(games + 1))
    covering = [won for won, (low, high) in enumerate(ends) if low <= rate <= high]
    assert stats.binom.pmf(covering, games, rate).sum() >= 0.95


@pytest.mark.parametrize("games", GAMES)
@pytest.mark.parametrize("touched", TOUCHED)
def test_spreads_and_take_rates_are_covered(touched, games):
    """In a touched deal the score moves by 40 either way, and each offer is taken half of the time."""
    chance = np.random.default_rng(3)
    spreads = []
    rates = []
    for _ in range(RUNS):
        hit = chance.random(games) < touched
        a = chance.normal(150, 15, games)
        b = a + hit * chance.choice([-40, 40], games)
        spread = Difference(*(by_deal(Form.SPREAD, [side, side**2]) for side in (a, b)))
        spreads.append(covers(spread.estimate(RISK), (15**2 + touched * 40**2) ** 0.5 - 15))
        offered = chance.poisson(3, games)
        taken = hit * chance.binomial(offered, 0.5)
        never, sometimes = (by_deal(Form.RATIO, [each, offered], is_share=True) for each in (0 * taken, taken))
        rate = Difference(never, sometimes).estimate(RISK)
        rates.append(covers(rate, touched / 2) and covers(estimate(sometimes, RISK), touched / 2))
    assert holds(spreads, 1 - RISK)
    assert holds(rates, 1 - RISK)


def test_caution_costs_little_where_every_deal_differs():
    """The textbook needs (2.576 + 1.282)² × 15² / 2² = 837 games to find 2 points."""
    a, b = play(CHANGES["another game"], 1, 1000, np.random.default_rng(4))
    difference = Difference(a, b)
    found = difference.estimate(RISK)
    students = stats.ttest_rel(b.numbers, a.numbers).confidence_interval(1 - RISK)
    assert found.high - found.low < 1.1 * (students.high - students.low)
    assert 837 <= difference.games_to_find(2, RISK) < 1.4 * 837


@pytest.mark.parametrize("games", GAMES)
def test_advice_for_a_share_counts_the_deals_that_must_change_hands(games):
    """No deal differs. For 5% the textbook needs (2.576 + 1.282)² × 0.05 × 0.95 / 0.05² = 283."""
    side = by_deal(Form.MEAN, [wins(np.random.default_rng(5), games)], is_share=True)
    assert Difference(side, side).games_to_find(0.05, RISK) == pytest.approx(283, rel=0.05)
