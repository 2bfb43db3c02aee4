"""The totals of many games. They are whole numbers, so they do not depend on how the games were shared out."""

from collections import Counter
from dataclasses import dataclass, field, fields

from tilewright.engine.match import Match
from tilewright.reading.limits import SHARES_OF_A_WIN
from tilewright.simulation.intervals import FEWEST_DEALS, Interval, Summary, mean_interval, share_interval


@dataclass
class Tally:
    """By seat; by rule and seat; and by action. `by_reference` counts the games that outgrew the native engine.

    `measured` counts the games in which each of the rulebook's measures had each value.
    """

    games: int = 0
    by_reference: int = 0
    points: Counter[int] = field(default_factory=Counter)
    squares: Counter[int] = field(default_factory=Counter)
    extremes: dict[int, tuple[int, int]] = field(default_factory=dict)  # the lowest score and the highest
    win_shares: Counter[int] = field(default_factory=Counter)
    rule_points: Counter[tuple[str, int]] = field(default_factory=Counter)
    offered: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    measured: Counter[tuple[str, int]] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.by_reference += other.by_reference
        for name in (each.name for each in fields(self) if isinstance(getattr(self, each.name), Counter)):
            getattr(self, name).update(getattr(other, name))  # unlike `+`, this keeps totals below zero
        for seat, (lowest, highest) in other.extremes.items():
            self._widen(seat, lowest, highest)

    def _widen(self, seat: int, *scores: int) -> None:
        known = (*self.extremes.get(seat, ()), *scores)
        self.extremes[seat] = min(known), max(known)

    def count(self, match: Match) -> None:
        """Raises GameStopped if a measure fails."""
        state = match.state
        self.measured.update(measures_of(match))
        self.games += 1
        for seat, score in enumerate(state.scores):
            self.points[seat] += score
            self.squares[seat] += score * score
            self._widen(seat, score)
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
        """One game cannot give one."""
        if self.games < FEWEST_DEALS:
            return None
        variance = (self.games * self.squares[seat] - self.points[seat] ** 2) / self.games**2
        return mean_interval(Summary(self.games, self.mean_score(seat), variance, *self.extremes[seat]))

    def win_interval(self, seat: int) -> Interval:
        return share_interval(self.win_rate(seat), self.games)

    def advantages(self, players: int, risk: float) -> list[tuple[float, float, float]]:
        """Each seat's share of the wins less an even one, with intervals that hold together."""
        rates = [self.win_rate(seat) for seat in range(players)]
        unwon = max(0.0, 1 - sum(rates))  # a game that nobody wins is fair to all
        questions = 1 if players == 2 else players  # what one of two gains, the other loses
        even = 1 / players
        found = []
        for rate in rates:
            share = min(1.0, rate + unwon / players)
            low, high = share_interval(share, self.games, risk / questions)
            found.append((share - even, low - even, high - even))
        return found

    def measure_summary(self, name: str) -> Summary:
        games_by_value = {value: games for (measure, value), games in self.measured.items() if measure == name}
        total = sum(value * games for value, games in games_by_value.items())
        squares = sum(value**2 * games for value, games in games_by_value.items())
        variance = (self.games * squares - total**2) / self.games**2
        return Summary(self.games, total / self.games, variance, min(games_by_value), max(games_by_value))


def measures_of(match: Match) -> list[tuple[str, int]]:
    """The rulebook's own, of a finished game. Raises GameStopped if one fails."""
    machine = match.machine
    with match.stopping(match.state):
        return [(each.name, machine.measure(each, match.state)) for each in machine.program.measures]
