"""Counting the luck of training in an interval.

Deals that one training played are alike in whatever that training happened to learn. So each training's deals are
taken together as one result, and Student's t interval is found for those few results (a cluster-robust interval).
The interval that is reported holds both this one and that of the deals alone.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilewright.simulation.intervals import Interval
from tilewright.training.repeats import full_trainings

_FEWEST_TRAININGS = 2


@dataclass(frozen=True)
class TrainingNoise:
    """`trainings` counts one that played few deals as less than one. `variance` is that which a training adds."""

    mean: float = 0
    standard_error: float = 0
    trainings: float = 0
    variance: float = 0

    @classmethod
    def of(cls, numbers: NDArray[np.float64], trainings: NDArray[np.int64] | None) -> "TrainingNoise":
        """From a number for each deal, and the training that played it. With no trainings, there is none."""
        if trainings is None:
            return cls()
        sizes = np.bincount(trainings)
        count = float(sizes.sum() ** 2 / (sizes**2).sum())
        if count < _FEWEST_TRAININGS:
            return cls()
        totals = np.bincount(trainings, numbers - numbers.mean())
        squared_error = count / (count - 1) * float((totals**2).sum()) / len(numbers) ** 2
        from_the_deals = float(numbers.var()) / len(numbers)
        return cls(
            float(numbers.mean()), math.sqrt(squared_error), count, count * max(0, squared_error - from_the_deals)
        )

    def widened(self, interval: Interval, risk: float) -> Interval:
        if not self.trainings:
            return interval
        margin = _student(self.trainings, 1 - risk / 2) * self.standard_error
        return min(interval[0], self.mean - margin), max(interval[1], self.mean + margin)

    def would_show(self, size: float, deal_variance: float, games: int, risk: float, power: float) -> bool:
        """Whether so many games would, with that chance, give an interval that leaves out zero."""
        if not self.trainings:
            return True
        trainings = full_trainings(games)
        error = math.sqrt(self.variance / trainings + deal_variance / games)
        return size > error * (_student(trainings, 1 - risk / 2) + _student(trainings, power))


def _student(results: float, chance: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(results - 1, chance))
