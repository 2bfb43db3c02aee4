"""How hard to look, and for how long."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tilewright.language.program import Program

GAMES, SECONDS = 1_000_000, 120.0

# Takes what is being done, and the share of it that is.
Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Bounds:
    """With no `players`, every number that the rules allow is tried. `tell` is given what the user should know."""

    games: int = GAMES
    seconds: float = SECONDS
    seed: int = 0
    players: int | None = None
    workers: int = 2
    progress: Progress = lambda _, __: None
    tell: Callable[[str], None] = lambda _: None
    started: float = field(default_factory=time.monotonic)

    def counts(self, *programs: Program) -> list[int]:
        return [n for n in programs[0].players if self.players in (None, n) and all(n in p.players for p in programs)]

    def has_passed(self, share: float = 1) -> bool:
        """Whether that share of the time has."""
        return time.monotonic() - self.started > share * self.seconds

    def lesser(self, parts: int) -> "Bounds":
        """For one of many searches, which has its own clock and shows no progress."""
        games, seconds = max(1, self.games // parts), self.seconds / parts
        return replace(self, games=games, seconds=seconds, progress=lambda _, __: None, started=time.monotonic())
