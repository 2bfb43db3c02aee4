"""How well a seat did in a game, as one number, and estimates made of such numbers."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tilewright.balancing.records import Games, over_rivals, shared_out
from tilewright.experiments import statistics
from tilewright.experiments.statistics import Deals, Numbers
from tilewright.simulation.intervals import SHARE_LIMITS

POINTS = "points"
WINS = "wins"
# Where the highest score wins, a seat's lead and its wins have a correlation of about 0.8.
_LEAST_BEARING = 0.4
_SMALLEST_SPREAD = {POINTS: 1.0, WINS: 0.1}


class Figure(NamedTuple):
    """With its interval."""

    value: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0

    def moved(self, by: float) -> "Figure":
        return Figure(self.value + by, self.low + by, self.high + by)

    def is_above(self, other: "Figure") -> bool:
        """Surely so. The two may err independently, or alike, as figures from the same deals tend to."""
        return self.value - other.value > math.hypot(self.value - self.low, other.high - other.value)


def figure_of(estimate: statistics.Estimate) -> Figure:
    if estimate.low is None or estimate.high is None:
        return Figure(estimate.value, -np.inf, np.inf)
    return Figure(estimate.value, estimate.low, estimate.high)


def mean_of(numbers: Numbers, games: Games, risk: float, *, is_share: bool = False) -> Figure:
    """Of a number for each game."""
    deals = Deals(float(numbers.mean()), numbers, SHARE_LIMITS if is_share else None, games.trainings)
    return figure_of(statistics.estimate(deals, risk))


def _has_partners(won: Numbers) -> bool:
    """Whether two seats win, and always together. A lead over one's partner says nothing."""
    winning = won[:, won.any(axis=0)]
    return len(np.unique(winning.T, axis=0)) < len(winning.T)


@dataclass(frozen=True)
class Merit:
    """A seat's lead over the mean of its rivals, where that bears on winning; and else its share of the win.

    Points tell more than wins do, so they need fewer games. `direction` is -1 where the lowest score wins. Players
    who always win or lose together are no rivals, and their merit is their mean score. `spread` is the standard
    deviation of a seat's merit, which is the yardstick for what is large.
    """

    unit: str
    has_rivals: bool
    direction: int = 1
    spread: float = 1

    @classmethod
    def fitted_to(cls, games: Games) -> "Merit":
        won = games["won"]
        players = games.layout.players
        has_rivals = players > 1 and bool((won.min(axis=1) != won.max(axis=1)).any())
        by_points = cls(POINTS, has_rivals)
        by_wins = cls(WINS, has_rivals)
        points = by_points.of(games).ravel()
        wins = by_wins.of(games).ravel()
        if not points.std():
            bearing = 0.0
        elif not wins.std():
            bearing = 1.0
        else:
            bearing = float(np.corrcoef(points, wins)[0, 1])
        # A goal that is nearly always met says little, so there the sign alone is taken from it.
        chosen = by_points if abs(bearing) >= _LEAST_BEARING or (bearing and not has_rivals) else by_wins
        if has_rivals and _has_partners(won):
            chosen = by_wins
        merits = chosen.of(games)
        spread = max(float((merits - merits.mean(axis=0)).std()), _SMALLEST_SPREAD[chosen.unit])
        return cls(chosen.unit, has_rivals, -1 if bearing < 0 and chosen is by_points else 1, spread)

    def wins(self, games: Games) -> Numbers:
        return shared_out(games["won"]) if self.has_rivals else games["won"]

    def lead(self, scores: Numbers) -> Numbers:
        """The seats are the second axis."""
        if self.has_rivals:
            return self.direction * over_rivals(scores)
        together: Numbers = self.direction * np.broadcast_to(scores.mean(axis=1, keepdims=True), scores.shape)
        return together

    def of(self, games: Games) -> Numbers:
        """By game and seat."""
        return self.lead(games["scores"]) if self.unit == POINTS else self.wins(games)
