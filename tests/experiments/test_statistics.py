"""The intervals keep their promises, over 200 runs on real games."""

import numpy as np
import pytest
from scipy import stats

from support import PONDS, house_rule
from tilewright.bots.builtin import built_in
from tilewright.experiments.comparison import compare
from tilewright.experiments.experiment import Experiment
from tilewright.experiments.rows import GameRows, is_comeback, lead_changes
from tilewright.experiments.statistics import Difference, Form, by_deal, estimate
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.records.subject import Subject

RUNS, GAMES = 200, 100
# The deck lies in a bag of another name, which has another random stream.
RESHUFFLED = """
bags:
  tiles: copies(0, deck)
  stock: deck
game: {over: len(stock) == 0}
turn: {draw: draw 1 from stock to drawn}
"""
# Each of the two also gets a point at the end one time in two, so the mean score is higher by exactly a half.
PLANTED = f"""{RESHUFFLED}
parameters: {{coin: [0, 1]}}
rules:
  new tip:
    when: game ends
    do: |
      for p in players:
        roll coin as heads
        p scores heads
"""


class Runs:
    """One long experiment, cut into runs on deals of their own, so that the rules are set up only once."""

    def __init__(self, body, games):
        self.subjects = [Subject.open([name], [], Library(Report())) for name in (PONDS, house_rule(body, PONDS))]
        self.experiment = Experiment([built_in("random")], games)
        self.samples = {each.name: self.experiment.simulate(each, None, 2) for each in self.subjects}
        self.deals = slice(0)

    def __getattr__(self, name):
        return getattr(self.experiment, name)

    def simulate(self, subject, *_):
        whole = self.samples[subject.name]
        return whole._replace(
            games=GameRows(whole.games.columns, whole.games.rows[self.deals], whole.games.bots, False)
        )

    def metrics(self, run, games, sizes=None):
        self.deals = slice(run * games, (run + 1) * games)
        assert self.deals.stop <= self.experiment.games
        return compare(*self.subjects, [2], self, sizes or {}).outcomes[0].metrics


@pytest.mark.slow
def test_another_shuffle_is_seldom_reported_as_a_difference():
    runs = Runs(RESHUFFLED, RUNS * GAMES)
    found = [runs.metrics(run, GAMES) for run in range(RUNS)]
    assert all(each["mean_score"].high > each["mean_score"].low for each in found), "the games must differ"
    assert sum(any(metric.significant for metric in each.values()) for each in found) <= 17


@pytest.mark.slow
def test_a_planted_effect_is_in_its_interval_and_is_found_in_the_games_advised():
    runs = Runs(PLANTED, 180_000)
    pilots = [runs.metrics(run, GAMES, {"mean_score": 0.5})["mean_score"] for run in range(RUNS)]
    assert sum(pilot.low <= 0.5 <= pilot.high for pilot in pilots) >= 183
    first, found = RUNS * GAMES, 0
    for games in (pilot.games_to_settle for pilot in pilots):
        runs.deals = slice(first, first := first + games)
        assert first <= runs.experiment.games
        found += compare(*runs.subjects, [2], runs, {}).outcomes[0].metrics["mean_score"].significant
    assert 160 <= found < RUNS, "nor should it advise far too many"


def difference(a, b, risk):
    return Difference(by_deal(Form.MEAN, [a]), by_deal(Form.MEAN, [b])).estimate(risk)


def test_a_difference_of_means_takes_in_the_paired_students_interval_and_nears_it():
    a, b = np.random.default_rng(1).normal(size=(2, 40_000))
    few = difference(a[:40], b[:40], 0.05)
    students = stats.ttest_rel(b[:40], a[:40]).confidence_interval()
    assert few.low <= students.low < students.high <= few.high
    assert difference(a, b, 0.05)[1:] == pytest.approx(stats.ttest_rel(b, a).confidence_interval(), abs=0.0003)


@pytest.mark.parametrize("games", [400, 40_000])
def test_a_spread_has_the_textbook_error(games):
    scores = np.random.default_rng(2).normal(50, 10, games)
    deals = by_deal(Form.SPREAD, [scores, scores**2])
    assert estimate(deals).value == pytest.approx(scores.std())
    assert stats.sem(deals.numbers) == pytest.approx(10 / (2 * games) ** 0.5, rel=0.2)


def test_a_few_deals_that_all_lean_one_way_prove_nothing():
    assert not difference(np.zeros(5), np.ones(5), 0.01).excludes_zero
    assert difference(np.zeros(8), np.ones(8), 0.01).excludes_zero


def test_lead_changes_and_comebacks():
    scores = [[0, 0], [3, 0], [3, 3], [4, 3], [4, 9], [9, 9], [12, 9]]
    assert lead_changes(scores) == 2
    assert [is_comeback(scores, winners) for winners in ([0], [1], [0, 1], [])] == [False, True, False, False]
