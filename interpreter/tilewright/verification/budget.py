"""How hard to look, and for how long."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tilewright.language.program import Program

GAMES = 1_000_000
SECONDS = 120.0
# A game this short is followed to its end, however late it is.
_DECISIONS_OF_GRACE = 40

# Takes what is being done, and the share of it that is.
Progress = Callable[[str, float], None]


class OutOfTime(BaseException):
    """Stops work in the middle of a game. Hypothesis would take an Exception for a failure."""


def _now() -> float:
    return time.monotonic()


@dataclass(frozen=True)
class Budget:
    """`seconds` are for one search. A run may make many, and all of them end by the `deadline`.

    With no `players`, every number that the rules allow is tried. `tell` is given what the user should know.
    """

    games: int = GAMES
    seconds: float = SECONDS
    seed: int = 0
    players: int | None = None
    workers: int = 2
    progress: Progress = lambda _, __: None
    tell: Callable[[str], None] = lambda _: None
    started: float = field(default_factory=_now)
    deadline: float = math.inf

    def counts(self, *programs: Program) -> list[int]:
        return [n for n in programs[0].players if self.players in (None, n) and all(n in p.players for p in programs)]

    def within(self, seconds: float | None) -> "Budget":
        """For a whole run that takes no longer, from now."""
        return self if seconds is None else replace(self, seconds=seconds, deadline=_now() + seconds)

    def sparing(self, share: float) -> "Budget":
        """For a search that leaves that share of the time before the deadline to those that follow."""
        return replace(self, deadline=_now() + (1 - share) * (self.deadline - _now()))

    def restarted(self) -> "Budget":
        """For after compiling, so that a search shares out the time that is really left."""
        return replace(self, started=_now(), seconds=min(self.seconds, self.deadline - _now()))

    def lesser(self, parts: int) -> "Budget":
        """For one of many searches, which shows no progress."""
        games = max(1, self.games // parts)
        return replace(self, games=games, seconds=self.seconds / parts, progress=lambda _, __: None)

    def has_passed(self, share: float = 1) -> bool:
        """Whether that share of this search's time has."""
        return _now() - self.started >= share * self.seconds or self.is_past_deadline()

    def is_past_deadline(self) -> bool:
        return _now() >= self.deadline

    def check(self, decisions: int) -> None:
        """Within a game that has had so many decisions. Raises OutOfTime."""
        if decisions > _DECISIONS_OF_GRACE and self.has_passed():
            raise OutOfTime


NO_HURRY = Budget(seconds=math.inf)
