"""What `verify` can find."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tilewright.engine.plot import Plot
from tilewright.engine.state import State
from tilewright.engine.transcript import Transcript
from tilewright.language.program import Claim
from tilewright.reading.problems import Problem, Span

DIFFERENCE, RECORD = "difference", "record"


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
    def identity(self) -> tuple[str, str, int]:
        if self.name == DIFFERENCE:
            return self.name, "", 0
        return self.name, str(Path(self.problem.file).absolute()), self.problem.line

    @property
    def length(self) -> tuple[int, ...]:
        if self.evidence is None:
            return ()
        plot = self.evidence.plot
        return self.evidence.turns, plot.players, sum(step.action is not None for step in plot.steps)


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
    """`was_cut_short` is set if the time ran out first. With no `coverage`, native code could not run."""

    players: list[int]
    games: int = 0
    whole_games: int = 0
    games_on_both_engines: int = 0
    records: int = 0
    was_cut_short: bool = False
    failures: list[Failure] = field(default_factory=list)
    reached: dict[Claim, Evidence | None] = field(default_factory=dict)
    coverage: Coverage | None = None
    mended: list[Path] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def add(self, failure: Failure | None) -> None:
        """Of those that are one fault, the shortest is kept."""
        if failure is None:
            return
        earlier = next((each for each in self.failures if each.identity == failure.identity), None)
        if earlier is None:
            self.failures.append(failure)
        elif failure.length < earlier.length:
            self.failures[self.failures.index(earlier)] = failure
