"""Each seat against its fair share, and what makes a seat unfair."""

from dataclasses import dataclass

import numpy as np

from tilewright.balancing.merit import POINTS, Figure, Merit, mean_of
from tilewright.balancing.records import Games, shared_out
from tilewright.experiments.fairness import seat_advantages
from tilewright.experiments.statistics import Numbers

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
    """`turns_explain` is the share of the unfairness that comes from some seats having more turns."""

    each: tuple[SeatResult, ...]
    turns_explain: float = 0
    paying_rule: PayingRule | None = None

    @property
    def fair_share(self) -> float:
        return sum(seat.wins for seat in self.each) / len(self.each)

    @property
    def is_due_to_turns(self) -> bool:
        return self.turns_explain >= _SOME

    @property
    def is_mostly_due_to_turns(self) -> bool:
        return self.turns_explain >= _MOST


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
    explained = _explained_by_turns(values, level_wins, turns)
    worst = int(abs(values + np.finfo(float).eps).argmax())  # of two, the favoured one
    return Seats(seats, explained, None if explained >= _MOST else _paying_rule(games, merit, worst, risk))


def _explained_by_turns(advantages: Numbers, level_wins: Numbers, turns: Numbers) -> float:
    """The part of the unfairness that follows the seats' turns, and that goes when the extra turns are not scored.

    It may more than go: a seat that knows its turn to be its last cashes in, and one with a turn to come has not yet.
    So `level_wins` can show a cause, but not how a game with equal turns would come out.
    """
    if np.ptp(turns) < _UNEQUAL_TURNS:
        return 0
    extra_turns = turns - turns.mean()
    with_extra_turns = float(advantages @ extra_turns)
    if not with_extra_turns:
        return 0
    follows_turns = float(np.corrcoef(advantages, turns)[0, 1]) ** 2
    goes = 1 - float(level_wins @ extra_turns) / with_extra_turns
    return follows_turns * min(1, goes)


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
