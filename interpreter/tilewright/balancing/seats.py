"""Each seat against its fair share, and what makes a seat unfair."""

from dataclasses import dataclass

import numpy as np

from tilewright.balancing.merit import POINTS, Figure, Merit, mean_of
from tilewright.balancing.records import Games, shared_out
from tilewright.experiments.fairness import seat_advantages

# Of a turn, a game.
_UNEQUAL_TURNS = 0.25
# A cause is named if it accounts for this share of the advantage.
_MOST = 0.5
_SOME = 0.15


@dataclass(frozen=True)
class SeatResult:
    """`advantage` is its share of the wins less a fair one."""

    wins: float
    advantage: Figure
    turns: float
    wins_on_equal_turns: float
    mean_score: float


@dataclass(frozen=True)
class PayingRule:
    """It puts the `seat` so many points ahead of the others, or behind them."""

    rule: str
    seat: int
    points: float


@dataclass(frozen=True)
class Seats:
    """`turns_explain` is the share of the unfairness that goes when the games are scored after equal turns."""

    each: tuple[SeatResult, ...]
    turns_explain: float = 0
    paying_rule: PayingRule | None = None

    @property
    def fair_share(self) -> float:
        return sum(seat.wins for seat in self.each) / len(self.each)

    @property
    def is_due_to_turns(self) -> bool:
        return self.turns_explain >= _SOME


def study_seats(games: Games, merit: Merit, risk: float) -> Seats:
    wins = shared_out(games["won"])
    level_wins = shared_out(games["won_on_equal_turns"]).mean(axis=0)
    turns = games["turns"].mean(axis=0)
    scores = games["scores"].mean(axis=0)
    advantages = [Figure(*each) for each in seat_advantages(wins, games.trainings, risk)]
    seats = tuple(
        SeatResult(
            float(wins[:, seat].mean()), advantage, float(turns[seat]), float(level_wins[seat]), float(scores[seat])
        )
        for seat, advantage in enumerate(advantages)
    )
    if not any(each.is_clear for each in advantages):
        return Seats(seats)
    values = np.array([each.value for each in advantages])
    explained = 0.0
    if np.ptp(turns) >= _UNEQUAL_TURNS:
        explained = 1 - float(abs(level_wins - level_wins.mean()).sum() / abs(values).sum())
    worst = int(abs(values + np.finfo(float).eps).argmax())  # of two, the favoured one
    return Seats(seats, explained, None if explained >= _MOST else _paying_rule(games, merit, worst, risk))


def _paying_rule(games: Games, merit: Merit, seat: int, risk: float) -> PayingRule | None:
    """The rule from which most of the seat's lead comes, if one does."""
    rules = games.layout.rules
    if merit.unit != POINTS or not rules:
        return None
    lead = float(merit.of(games)[:, seat].mean())
    by_rule = merit.lead(games["points"].transpose(0, 2, 1))[:, seat]
    largest = int((by_rule.mean(axis=0) * np.sign(lead)).argmax())
    gap = mean_of(by_rule[:, largest], games, risk / len(rules))
    # With one rule that pays, to name it says nothing.
    is_telling = np.count_nonzero(games["points"].any(axis=(0, 2))) > 1
    if is_telling and gap.is_clear and gap.value * lead > _MOST * lead**2:
        return PayingRule(rules[largest], seat, merit.direction * gap.value)
    return None
