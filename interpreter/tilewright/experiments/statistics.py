"""A measure's interval, that of its difference on the same deals, and the games that one needs.

Each deal is first made one number, so that every measure is a mean for `simulation.intervals`.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.experiments.training_noise import TrainingNoise
from tilewright.reading.limits import GAMES_IN_A_STUDY
from tilewright.simulation import intervals
from tilewright.simulation.intervals import FEWEST_DEALS, SHARE_LIMITS, USUAL_RISK, Interval, Summary

Numbers = NDArray[np.float64]

# The chances of a false alarm that the primary measures share, and the exploratory ones: 5% in all.
PRIMARY_RISK = 0.04
EXPLORATORY_RISK = 0.01
POWER = 0.9
# The variance in the games played may be low by luck, so advice takes the top of an interval for it.
# That of points, which may have a long tail, is the less certain.
_SHARE_VARIANCE_RISK = 0.5
_POINTS_VARIANCE_RISK = 0.2
# Equal results can differ by this much after arithmetic.
_ROUNDING = 1e-12


class Form(Enum):
    """What a measure makes of its parts, each of which is a number for every game."""

    MEAN = auto()
    RATIO = auto()  # of the totals of two
    SPREAD = auto()  # from the mean score, and the mean square


class Estimate(NamedTuple):
    """One game gives no interval."""

    value: float
    low: float | None
    high: float | None

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and (self.low > 0 or self.high < 0)


class Deals(NamedTuple):
    """A measure's `value`, and a number for each deal whose mean it is. A share has `limits`.

    With trained bots, `trainings` says which played each deal.
    """

    value: float
    numbers: Numbers
    limits: Interval | None = None
    trainings: NDArray[np.int64] | None = None


def by_deal(form: Form, parts: Sequence[Numbers], *, is_share: bool = False) -> Deals:
    """For a ratio or spread, a deal's number is how it pulls on the whole (the delta method)."""
    if form is Form.MEAN:
        return Deals(float(parts[0].mean()), parts[0], SHARE_LIMITS if is_share else None)
    if form is Form.RATIO:
        return _ratio_by_deal(parts[0], parts[1], is_share)
    return _spread_by_deal(parts[0], parts[1])


def _ratio_by_deal(above: Numbers, below: Numbers, is_share: bool) -> Deals:
    total = max(float(below.sum()), 1)
    ratio = float(above.sum()) / total
    pull = len(below) / total
    numbers = ratio + pull * (above - ratio * below)
    most_pull = pull * max(float(below.max()), 1)
    limits = ratio - most_pull * ratio, ratio + most_pull * (1 - ratio)
    return Deals(ratio, numbers, limits if is_share else None)


def _spread_by_deal(means: Numbers, mean_squares: Numbers) -> Deals:
    centre = means.mean()
    variances = mean_squares - 2 * centre * means + centre**2
    spread = math.sqrt(max(0, variances.mean()))
    if not spread:
        return Deals(0, np.zeros(len(means)))
    return Deals(spread, spread + (variances - spread**2) / (2 * spread))


def _summary(numbers: Numbers) -> Summary:
    lowest = float(numbers.min())
    highest = float(numbers.max())
    if lowest == highest:
        return Summary(len(numbers), lowest, 0, lowest, highest)
    return Summary(len(numbers), float(numbers.mean()), float(numbers.var()), lowest, highest)


def estimate(deals: Deals, risk: float = USUAL_RISK) -> Estimate:
    seen = _summary(deals.numbers)
    noise = TrainingNoise.of(deals.numbers, deals.trainings)
    if deals.limits:
        low, high = noise.widened(intervals.bounded_interval(seen, deals.limits, risk), risk)
        return Estimate(deals.value, max(0.0, low), min(1.0, high))
    if seen.deals < FEWEST_DEALS:
        return Estimate(deals.value, None, None)
    return Estimate(deals.value, *noise.widened(intervals.mean_interval(seen, risk), risk))


class Difference:
    """B less A, where both played the same deals."""

    def __init__(self, a: Deals, b: Deals) -> None:
        self.value = b.value - a.value if abs(b.value - a.value) > _ROUNDING else 0.0
        self._changes = b.numbers - a.numbers
        self._changes[abs(self._changes) < _ROUNDING] = 0
        self._seen = _summary(self._changes)
        self._noise = TrainingNoise.of(self._changes, a.trainings)
        self._limits: Interval | None = None
        if a.limits and b.limits:
            self._limits = b.limits[0] - a.limits[1], b.limits[1] - a.limits[0]
        both = np.concatenate([a.numbers, b.numbers])
        self._scale = intervals.scale_of(float(both.min()), float(both.max()))

    def estimate(self, risk: float = USUAL_RISK) -> Estimate:
        if self._seen.deals < FEWEST_DEALS:
            return Estimate(self.value, None, None)
        low, high = self._noise.widened(self._interval(self._seen, risk), risk)
        if self._limits:
            low = max(low, -1.0)
            high = min(high, 1.0)
        if np.count_nonzero(self._changes) < _fewest_changes(risk):
            low = min(low, 0.0)
            high = max(high, 0.0)
        return Estimate(self.value, low, high)

    def _interval(self, seen: Summary, risk: float) -> Interval:
        if self._limits is None:
            unseen = intervals.unseen_size(seen, 0, self._scale)
            return intervals.unbounded_interval(seen, unseen, risk)
        low, high = intervals.bounded_interval(seen, self._limits, risk)
        return max(-1.0, low), min(1.0, high)

    def games_to_find(self, size: float, risk: float) -> int:
        """How many would show a true difference of that size, with the chance POWER.

        A difference brings variance with it: wins cannot move by 5 in 100 unless 5 deals in 100
        change hands, however alike the games played so far were. So this imagines a run in which
        the difference is real, and comes out as small as it does one time in ten. The answer is
        the first round number of games for which that run's interval leaves out zero.
        """
        luck = NormalDist().inv_cdf(POWER)
        step = max(size, self._usual_change())
        scatter = self._cautious_scatter()
        reach = max(step, self._seen.highest, -self._seen.lowest)

        def variance_at(mean: float) -> float:
            forced = mean * (step - mean)
            return max(forced, scatter - mean**2 if self._limits else scatter)

        def is_enough(games: int) -> bool:
            mean = size - luck * math.sqrt(variance_at(size) / games)
            if mean <= 0:
                return False
            low, _ = self._interval(Summary(games, mean, variance_at(mean), -reach, reach), risk)
            return low > 0 and self._noise.would_show(size, variance_at(size), games, risk, POWER)

        errors = luck - NormalDist().inv_cdf(risk / 2)
        textbook = variance_at(size) * (errors / size) ** 2
        if textbook > GAMES_IN_A_STUDY:
            return _rounded_up(textbook)
        games = _rounded_up(max(_fewest_changes(risk), textbook / 2))
        while games <= GAMES_IN_A_STUDY and not is_enough(games):
            games = _rounded_up(games + 1)
        return games

    def _usual_change(self) -> float:
        """By how much one deal changes, if it does. A share is taken to change by all it can."""
        if self._limits:
            return max(-self._limits[0], self._limits[1])
        total = float(abs(self._changes).sum())
        seen = float((self._changes**2).sum()) / total if total else 0
        return max(seen, intervals.unseen_size(self._seen, 0, self._scale))

    def _cautious_scatter(self) -> float:
        """The variance of the changes, erring high. For a share, their mean square."""
        if self._limits:
            limits = 0, self._usual_change() ** 2
            return intervals.bounded_interval(_summary(self._changes**2), limits, _SHARE_VARIANCE_RISK)[1]
        squares = _summary((self._changes - self._seen.mean) ** 2)
        unseen = intervals.unseen_size(self._seen, 0, self._scale)
        return intervals.unbounded_interval(squares, unseen**2, _POINTS_VARIANCE_RISK)[1]


def _fewest_changes(risk: float) -> int:
    """Fewer deals than this can all lean one way by chance, as a coin's throws can."""
    return math.ceil(math.log2(2 / risk))


def _rounded_up(games: float) -> int:
    """To two digits."""
    unit: int = 10 ** max(0, math.floor(math.log10(max(1, games))) - 1)
    return math.ceil(games / unit) * unit


def round_size(most: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more."""
    unit = 10.0 ** math.floor(math.log10(most))
    step = max(step for step in (1, 2, 5) if step * unit <= most * (1 + _ROUNDING))
    return float(f"{step * unit:.1g}")
