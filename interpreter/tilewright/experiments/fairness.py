"""Whether each seat wins its fair share."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.experiments import statistics
from tilewright.experiments.rows import GameRows
from tilewright.experiments.statistics import Deals, Numbers
from tilewright.simulation.intervals import SHARE_LIMITS
from tilewright.simulation.plain_words import seat_shares


class SeatWins(NamedTuple):
    """Each seat's share of the wins. `sentence` names the unfair seats, and is empty if none was found."""

    shares: list[float]
    sentence: str

    @property
    def gap(self) -> float:
        return max(self.shares) - min(self.shares)


def seat_wins(games: GameRows, risk: float) -> SeatWins:
    """A seat is not judged if it kept a bot unlike the others, since its wins may be that bot's doing."""
    wins = games.win_shares
    shares = wins.mean(axis=0).tolist()
    if len(shares) == 1 or (len(set(games.bots)) > 1 and not games.rotate):
        return SeatWins(shares, "")
    return SeatWins(shares, seat_shares(shares, seat_advantages(wins, games.trainings, risk)))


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
