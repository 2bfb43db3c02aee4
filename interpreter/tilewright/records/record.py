"""A record, once it has been read."""

from dataclasses import dataclass

from tilewright.engine.notation import WrittenMove
from tilewright.engine.state import Setup
from tilewright.language.program import Program
from tilewright.reading.problems import Span

# How `shows` begins in a failure that `verify` saved.
BREAKS = "a failure of "


@dataclass(frozen=True)
class Scores:
    points: tuple[int, ...]
    span: Span


@dataclass(frozen=True)
class Turn:
    """`denied` are the moves written after `not`. `goes_on` marks a turn that was saved before its end."""

    span: Span
    moves: tuple[WrittenMove, ...]
    denied: tuple[WrittenMove, ...]
    scores: Scores | None
    goes_on: bool


@dataclass(frozen=True)
class Record:
    """`draws` are by bag or die. For those in `inferred`, they were worked out from the moves."""

    program: Program
    players: int
    seed: int
    draws: dict[str, tuple[tuple[str, Span], ...]]
    turns: tuple[Turn, ...]
    expected: dict[str, Scores]
    shows: str = ""
    names: tuple[str, ...] = ()
    inferred: frozenset[str] = frozenset()

    def setup(self) -> Setup:
        return Setup(
            self.program,
            self.players,
            self.seed,
            self.draws,
            keeps_skipped=True,
            asks_every_claim=self.shows.startswith(BREAKS),
            names=self.names,
        )
