"""The intervals keep their promises, over 200 runs on real games."""

import numpy as np
import pytest
from scipy import stats

from support import PONDS, house_rule
from tilewright.bots.builtin import built_in
from tilewright.experiments import statistics
from tilewright.experiments.comparison import compare
from tilewright.experiments.measures import Form
from tilewright.experiments.rows import Games, is_comeback, lead_changes
from tilewright.experiments.sampling import Study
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
    """One long study, cut into runs on deals of their own, so that the rules are set up only once."""

    def __init__(self, body, games):
        self.subjects = [Subject.open([name], [], Library(Report())) for name in (PONDS, house_rule(body, PONDS))]
        self.study = Study([built_in("random")], games)
        self.samples = {each.name: self.study.sample(each, None, 2) for each in self.subjects}
        self.bots, self.measures_skill, self.deals = self.study.bots, False, slice(0)

    def sample(self, subject, *_):
        whole = self.samples[subject.name]
        return whole._replace(games=Games(whole.games.columns, whole.games.rows[self.deals], whole.games.bots, False))

    def metrics(self, run, games, sizes=None):
        self.deals = slice(run * games, (run + 1) * games)
        assert self.deals.stop <= self.study.games
        return compare(*self.subjects, [2], self, sizes or {}).outcomes[0].metrics


def test_another_shuffle_is_seldom_reported_as_a_difference():
    runs = Runs(RESHUFFLED, RUNS * GAMES)
    found = [runs.metrics(run, GAMES) for run in range(RUNS)]
    assert all(each["mean_score"].high > each["mean_score"].low for each in found), "the games must differ"
    assert sum(any(metric.significant for metric in each.values()) for each in found) <= 17


def test_a_planted_effect_is_in_its_interval_and_is_found_in_the_games_advised():
    runs = Runs(PLANTED, 130_000)
    pilots = [runs.metrics(run, GAMES, {"mean_score": 0.5})["mean_score"] for run in range(RUNS)]
    assert sum(pilot.low <= 0.5 <= pilot.high for pilot in pilots) >= 183
    first, found = RUNS * GAMES, 0
    for games in (pilot.games_to_settle for pilot in pilots):
        runs.deals = slice(first, first := first + games)
        assert first <= runs.study.games
        found += compare(*runs.subjects, [2], runs, {}).outcomes[0].metrics["mean_score"].significant
    assert 160 <= found < RUNS, "nor should it advise far too many"


def test_a_difference_of_means_has_the_paired_students_interval():
    a, b = np.random.default_rng(1).normal(size=(2, 40))
    found = statistics.estimate(Form.MEAN, [b], [a])
    assert (found.low, found.high) == pytest.approx(stats.ttest_rel(b, a).confidence_interval())


@pytest.mark.parametrize("games", [400, 40_000])
def test_the_bootstrap_gives_the_textbook_error_of_a_spread(games):
    scores = np.random.default_rng(2).normal(50, 10, games)
    found = statistics.estimate(Form.SPREAD, [scores, scores**2])
    assert (found.value, found.error) == (pytest.approx(scores.std()), pytest.approx(10 / (2 * games) ** 0.5, rel=0.2))


def test_a_few_deals_that_all_lean_one_way_prove_nothing():
    assert not statistics.estimate(Form.MEAN, [np.ones(5)], [np.zeros(5)], 0.01).excludes_zero
    assert statistics.estimate(Form.MEAN, [np.ones(8)], [np.zeros(8)], 0.01).excludes_zero


def test_lead_changes_and_comebacks():
    scores = [[0, 0], [3, 0], [3, 3], [4, 3], [4, 9], [9, 9], [12, 9]]
    assert lead_changes(scores) == 2
    assert [is_comeback(scores, winners) for winners in ([0], [1], [0, 1], [])] == [False, True, False, False]
