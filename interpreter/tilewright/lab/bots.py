"""Players that know no game."""

from collections.abc import Callable, Sequence
from typing import Protocol

from tilewright.engine import randomness
from tilewright.engine.match import DECLINE, Choice, Match


class Bot(Protocol):
    def choose(self, match: Match) -> Choice: ...


class RandomBot:
    """Picks evenly among the actions with a legal move, and declining; then evenly among that action's moves.

    It looks at nothing but its own legal moves, so it needs no view.
    """

    def __init__(self, stream: int) -> None:
        self.stream = stream

    def choose(self, match: Match) -> Choice:
        decision = match.state.decision
        assert decision is not None
        pick = self._below(len(decision.offers) + (not decision.required))
        if pick == len(decision.offers):
            return DECLINE
        choices = match.choices(decision.offers[pick])
        return choices[self._below(len(choices))]

    def _below(self, bound: int) -> int:
        self.stream, number = randomness.below(self.stream, bound)
        return number


BOTS: dict[str, Callable[[int], Bot]] = {"random": RandomBot}


def make_bot(name: str, seed: int, seat: int) -> Bot:
    return BOTS[name](randomness.stream(seed, f"bot {seat + 1}"))


def play_out(match: Match, bots: Sequence[Bot]) -> None:
    while decision := match.state.decision:
        match.take(bots[decision.player].choose(match))
