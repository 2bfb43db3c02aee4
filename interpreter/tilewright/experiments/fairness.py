"""Whether each seat wins its fair share."""

import numpy as np
from numpy.typing import NDArray

from tilewright.experiments import statistics
from tilewright.experiments.statistics import Deals, Numbers
from tilewright.simulation.intervals import SHARE_LIMITS


def seat_advantages(
    wins: Numbers, trainings: NDArray[np.int64] | None, risk: float
) -> list[tuple[float, float, float]]:
    """Each seat's share of the wins less an even share of them, with the ends of intervals that hold together.

    `wins` has a row for each game. A game that nobody wins is fair to all.
    """
    players = wins.shape[1]
    questions = 1 if players == 2 else players  # what one of two gains, the other loses
    found = []
    for seat in range(players):
        shares = wins[:, seat] + (1 - wins.sum(axis=1)) / players
        value, low, high = statistics.estimate(
            Deals(float(shares.mean()), shares, SHARE_LIMITS, trainings), risk / questions
        )
        assert low is not None and high is not None
        found.append((value - 1 / players, low - 1 / players, high - 1 / players))
    return found
