"""The interval for a mean over deals. Every interval that Tilewright prints comes from here.

docs/compare.md gives the method and its limit. It needs only a `Summary`, so totals are enough.
"""

import math
from typing import NamedTuple

USUAL_RISK = 0.05
SHARE_LIMITS = (0.0, 1.0)
FEWEST_DEALS = 2

Interval = tuple[float, float]


class Summary(NamedTuple):
    """Of one number from each deal. The `variance` divides by the number of deals."""

    deals: int
    mean: float
    variance: float
    lowest: float
    highest: float

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.variance / (self.deals - 1))


def bounded_interval(seen: Summary, limits: Interval, risk: float = USUAL_RISK) -> Interval:
    """For a number that always lies within the limits, such as a share.

    The spread of the deals played says nothing of a kind of deal that did not come up. So each end
    is worked out as if one more deal had been played, and had come out at that end's limit. For
    wins and losses, this is exactly the Clopper-Pearson interval.
    """
    low_limit, high_limit = limits
    mirrored = Summary(seen.deals, -seen.mean, seen.variance, -seen.highest, -seen.lowest)
    low = 0.0 - _upper_end(mirrored, -low_limit, risk / 2)  # a bare minus could give -0.0
    high = _upper_end(seen, high_limit, risk / 2)
    return min(low, seen.mean), max(high, seen.mean)


def _upper_end(seen: Summary, limit: float, risk: float) -> float:
    """Gaffke's bound: a quantile of the mean, when the deals and the added one have random weights.

    That mean's distribution is taken to be the beta with the same range, mean and variance.
    """
    from scipy.special import betainccinv

    width = limit - seen.lowest
    if width <= 0:
        return limit
    deals = seen.deals + 1
    gap = limit - seen.mean
    mean = seen.mean + gap / deals
    variance = seen.deals / deals * (seen.variance + gap**2 / deals)
    position = (mean - seen.lowest) / width
    if position >= 1 or variance <= 0:
        return limit
    weight = position * (1 - position) * (deals + 1) * width**2 / variance - 1
    quantile = float(betainccinv(position * weight, (1 - position) * weight, risk))
    return seen.lowest + width * quantile


def unbounded_interval(seen: Summary, unseen: float, risk: float = USUAL_RISK) -> Interval:
    """For points and counts, which have no limits. It is never narrower than Student's.

    In place of limits it takes the furthest that a deal lay from the mean, or `unseen` if that is
    further. A tail that is longer than the other probably goes on, so it is lengthened by as much.
    """
    from scipy.special import stdtrit

    below = seen.mean - seen.lowest
    above = seen.highest - seen.mean
    reach = max(below, above, unseen)
    limits = (
        seen.mean - max(reach, 2 * below - above),
        seen.mean + max(reach, 2 * above - below),
    )
    low, high = bounded_interval(seen, limits, risk)
    margin = -float(stdtrit(seen.deals - 1, risk / 2)) * seen.standard_error
    return min(low, seen.mean - margin), max(high, seen.mean + margin)


def unseen_size(seen: Summary, usual: float, scale: float) -> float:
    """How far from the `usual` value to expect a kind of deal that did not come up.

    With no unusual deal to go by, it is the whole `scale` of what is measured. Each unusual deal
    that was seen makes that guess count for less. Small ones count as parts of the largest.
    """
    furthest = max(seen.highest - usual, usual - seen.lowest)
    squares = seen.deals * (seen.variance + (seen.mean - usual) ** 2)
    unusual_deals = squares / furthest**2 if furthest > 0 else 0
    return scale / (1 + unusual_deals)


def scale_of(lowest: float, highest: float) -> float:
    """The span of what was seen, zero included. Points and counts are whole, so it is at least 1."""
    return max(1, max(highest, 0) - min(lowest, 0))


def mean_interval(seen: Summary, risk: float = USUAL_RISK) -> Interval:
    """For the points or counts of one set of games."""
    unseen = unseen_size(seen, seen.mean, scale_of(seen.lowest, seen.highest))
    return unbounded_interval(seen, unseen, risk)


def share_interval(share: float, deals: int, risk: float = USUAL_RISK) -> Interval:
    """From the share alone. Shared wins vary less than whole ones, so it errs wide."""
    return bounded_interval(Summary(deals, share, share * (1 - share), *SHARE_LIMITS), SHARE_LIMITS, risk)
