"""What `verify` can find."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tilewright.engine.plot import Plot
from tilewright.engine.state import State
from tilewright.engine.transcript import Transcript
from tilewright.language.program import Claim
from tilewright.reading.problems import Problem, Span
from tilewright.verification.budget import OutOfTime

DIFFERENCE = "difference"
RECORD = "record"

# Failures with the same name, file and line are one fault.
Identity = tuple[str, str, int]


@dataclass(frozen=True)
class Evidence:
    """A game, and the position in which it stops."""

    plot: Plot
    transcript: Transcript
    state: State

    @property
    def turns(self) -> int:
        return len(self.transcript.lines)


@dataclass(frozen=True)
class Failure:
    """`name` is that of a property or claim. With a `record`, it was found by replaying that file."""

    name: str
    problem: Problem
    evidence: Evidence | None = None
    record: Path | None = None

    @property
    def identity(self) -> Identity:
        if self.name == DIFFERENCE:
            return self.name, "", 0
        return self.name, str(Path(self.problem.file).absolute()), self.problem.line

    @property
    def length(self) -> tuple[int, ...]:
        if self.evidence is None:
            return ()
        plot = self.evidence.plot
        return self.evidence.turns, plot.players, sum(step.action is not None for step in plot.steps)


class Frequency(NamedTuple):
    """Of so many whole games of random moves, so many met a failure."""

    players: int
    games: int
    failed: int


@dataclass(frozen=True)
class Gap:
    """Something in the rules that no game got to."""

    kind: str
    span: Span
    message: str


@dataclass(frozen=True)
class Coverage:
    """`counts` gives for each kind how many were reached, and how many there are."""

    counts: Mapping[str, tuple[int, int]]
    gaps: tuple[Gap, ...]


@dataclass
class Findings:
    """With no `coverage`, native code could not run.

    `was_cut_short` is set if the time ran out first, and `is_inconclusive` if it ran out so early that
    what was not found says nothing. `untried` counts, by their noun, the things that it left no time for.
    """

    players: list[int]
    games: int = 0
    whole_games: int = 0
    games_on_both_engines: int = 0
    records: int = 0
    was_cut_short: bool = False
    is_inconclusive: bool = False
    has_reached_an_end: bool = False
    untried: Counter[str] = field(default_factory=Counter)
    frequencies: dict[Identity, list[Frequency]] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    reached: dict[Claim, Evidence | None] = field(default_factory=dict)
    coverage: Coverage | None = None
    mended: list[Path] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def skip(self, noun: str) -> None:
        self.was_cut_short = True
        self.untried[noun] += 1

    def add(self, failure: Failure | None) -> None:
        """Of those that are one fault, the shortest is kept."""
        if failure is None:
            return
        earlier = next((each for each in self.failures if each.identity == failure.identity), None)
        if earlier is None:
            self.failures.append(failure)
        elif failure.length < earlier.length:
            self.failures[self.failures.index(earlier)] = failure


def failures_if_sure(findings: Findings) -> list[Failure]:
    """Raises OutOfTime if there are none only because the search was too short."""
    if findings.is_inconclusive and not findings.failures:
        raise OutOfTime
    return findings.failures
