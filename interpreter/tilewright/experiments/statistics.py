"""Intervals for a measure, and for its difference between two sets of games on the same deals."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from tilewright.experiments.measures import Form, Numbers
from tilewright.simulation.tally import wilson_interval

# The chances of a false alarm that the primary measures share, and the exploratory ones: 5% in all.
PRIMARY_RISK, EXPLORATORY_RISK = 0.04, 0.01
POWER = 0.9
_RESAMPLES, _MOST_BLOCKS = 400, 1_000


class Estimate(NamedTuple):
    """One game gives no interval."""

    value: float
    low: float | None
    high: float | None
    error: float = 0

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and (self.low > 0 or self.high < 0)


def _of_totals(form: Form, totals: Sequence[Numbers], games: Numbers) -> Numbers:
    if form is Form.MEAN:
        return totals[0] / games
    if form is Form.RATIO:
        return totals[0] / np.maximum(totals[1], 1)
    return np.sqrt(np.maximum(0, totals[1] / games - (totals[0] / games) ** 2))


def value_of(form: Form, parts: Sequence[Numbers]) -> float:
    return float(_of_totals(form, [np.asarray(part.sum()) for part in parts], np.asarray(float(len(parts[0])))))


def _standard_error(form: Form, parts: Sequence[Numbers], base: Sequence[Numbers]) -> float:
    """Of the measure of `parts`, less that of any `base`. Whole deals are resampled, in blocks if they are many."""
    if form is Form.MEAN:
        return float(stats.sem(parts[0] - base[0] if base else parts[0]))
    starts = np.unique(np.linspace(0, len(parts[0]), _MOST_BLOCKS, endpoint=False).astype(int))
    blocks = np.array([np.add.reduceat(part, starts) for part in (np.ones(len(parts[0])), *parts, *base)])

    def statistic(picked: Numbers, axis: int) -> Numbers:
        games, *totals = (column[picked.astype(int)].sum(axis=axis) for column in blocks)
        return _of_totals(form, totals[:2], games) - (_of_totals(form, totals[2:], games) if base else 0)

    data, chance = (np.arange(len(starts)),), np.random.default_rng(0)
    return float(stats.bootstrap(data, statistic, n_resamples=_RESAMPLES, method="basic", rng=chance).standard_error)


def estimate(form: Form, parts: Sequence[Numbers], base: Sequence[Numbers] = (), risk: float = 0.05) -> Estimate:
    """With a `base`, of the difference from that. The interval is Student's, on the standard error."""
    games = len(parts[0])
    value = value_of(form, parts) - (value_of(form, base) if base else 0)
    changed = (
        int(np.any([one != other for one, other in zip(parts, base, strict=True)], axis=0).sum()) if base else games
    )
    if games < 2:
        return Estimate(value, None, None)
    error = _standard_error(form, parts, base) if changed else 0.0
    margin = float(stats.t.isf(risk / 2, games - 1)) * error
    # So few deals differ that all could lean one way by chance, as a coin's throws can.
    if base and changed and 2.0 ** (1 - changed) > risk:
        margin = max(margin, abs(value))
    return Estimate(value, value - margin, value + margin, error)


def games_to_find(size: float, found: Estimate, games: int, risk: float) -> int:
    """How many would show a true difference of that size, with the chance POWER. Rounded up to two digits."""
    needed = games * (found.error * float(stats.norm.isf(risk / 2) + stats.norm.ppf(POWER)) / size) ** 2
    needed = max(needed + float(stats.norm.isf(risk / 2)) ** 2 / 2, math.log2(2 / risk))  # Student's needs a few more
    unit = 10 ** max(0, math.floor(math.log10(needed)) - 1)
    return int(math.ceil(needed / unit) * unit)


def round_size(most: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more."""
    unit = 10.0 ** math.floor(math.log10(most))
    return float(f"{max(step for step in (1, 2, 5) if step * unit <= most * (1 + 1e-9)) * unit:.1g}")


def estimate_share(parts: Numbers) -> Estimate:
    """Wilson's 95% interval, which stays sound near 0 and 1."""
    return Estimate(float(parts.mean()), *wilson_interval(float(parts.mean()), len(parts)))
