"""The totals of many games. They are whole numbers, so they do not depend on how the games were shared out."""

import math
from collections import Counter
from dataclasses import dataclass, field, fields

from tilewright.engine.match import Match
from tilewright.reading.limits import SHARES_OF_A_WIN

_CONFIDENCE, _NORMAL_QUANTILE = 0.95, 1.959963984540054

Interval = tuple[float, float]


@dataclass
class Tally:
    """By seat; by rule and seat; and by action. `by_reference` counts the games that outgrew the native engine."""

    games: int = 0
    by_reference: int = 0
    points: Counter[int] = field(default_factory=Counter)
    squares: Counter[int] = field(default_factory=Counter)
    win_shares: Counter[int] = field(default_factory=Counter)
    rule_points: Counter[tuple[str, int]] = field(default_factory=Counter)
    offered: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.by_reference += other.by_reference
        for name in (each.name for each in fields(self) if isinstance(getattr(self, each.name), Counter)):
            getattr(self, name).update(getattr(other, name))  # unlike `+`, this keeps totals below zero

    def count(self, match: Match) -> None:
        state = match.state
        self.games += 1
        for seat, score in enumerate(state.scores):
            self.points[seat] += score
            self.squares[seat] += score * score
            self.win_shares[seat] += SHARES_OF_A_WIN // len(state.winners) if seat in state.winners else 0
        for event in state.events:
            self.rule_points[event.rule, event.player - 1] += event.points
        self.offered.update(offer.action for answer in match.answers for offer in answer.decision.offers)
        self.taken.update(answer.action for answer in match.answers if answer.action)

    def mean_score(self, seat: int) -> float:
        return self.points[seat] / self.games

    def win_rate(self, seat: int) -> float:
        return self.win_shares[seat] / SHARES_OF_A_WIN / self.games

    def score_interval(self, seat: int) -> Interval | None:
        """Student's, which one game cannot give."""
        if self.games < 2:
            return None
        from scipy.special import stdtrit

        variance = (self.games * self.squares[seat] - self.points[seat] ** 2) / (self.games * (self.games - 1))
        margin = float(stdtrit(self.games - 1, (1 + _CONFIDENCE) / 2)) * math.sqrt(variance / self.games)
        return self.mean_score(seat) - margin, self.mean_score(seat) + margin

    def win_interval(self, seat: int) -> Interval:
        return wilson_interval(self.win_rate(seat), self.games)


def wilson_interval(rate: float, games: int) -> Interval:
    """It stays sound near 0 and 1. Shared wins vary less than whole ones, so it errs wide."""
    weight = _NORMAL_QUANTILE**2 / games
    middle, margin = rate + weight / 2, math.sqrt(weight * (rate * (1 - rate) + weight / 4))
    return max(0, min(rate, (middle - margin) / (1 + weight))), min(1, max(rate, (middle + margin) / (1 + weight)))
