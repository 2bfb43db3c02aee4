"""The search for the shortest game that breaks a rulebook."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from tilewright.api.errors import ArgumentError, public_errors
from tilewright.api.internal import arguments, seats, verify_text
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.text import Line
from tilewright.api.languages import takes_language
from tilewright.api.progress import OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.reading import limits
from tilewright.reading.problems import Problem
from tilewright.reading.writing import check_writable
from tilewright.verification import report_text
from tilewright.verification import verdict as verifying
from tilewright.verification.budget import GAMES, SECONDS, Budget
from tilewright.verification.counterexamples import USUAL_FOLDER


@dataclass(frozen=True)
class Failure:
    """`game` is the text of the shortest record found that shows it, and `record` its file, if it has one."""

    property: str
    message: str
    file: str
    line: int
    column: int
    players: int | None
    turns: int | None
    record: str | None
    game: str | None = field(repr=False)


@dataclass(frozen=True)
class Verified(Result):
    """A search is `inconclusive` if it found no failure, but saw too little to say that there is none."""

    headline: str
    failures: tuple[Failure, ...]
    games: int
    inconclusive: bool
    _found: verifying.Verdict = field(repr=False, compare=False)

    @property
    def ok(self) -> bool:
        """Whether the search was conclusive, and met no error."""
        return not self.inconclusive and all(problem.severity != "error" for problem in self.problems)

    def to_rows(self) -> list[Row]:
        """One for each failure."""
        return [asdict(failure) for failure in self.failures]

    def _fields(self) -> Row:
        return self._found.fields

    def _lines(self) -> Iterator[Line]:
        return verify_text.verdict_lines(self._found)

    def _problems_apart(self) -> list[Problem]:
        told = [failure.problem for failure in self._found.findings.failures]
        return [each for each in self.problems if each not in told]

    def _summary(self) -> list[str]:
        title = self._found.subject.program.title
        return [f"{title}: {self.headline}", *report_text.particulars(self._found.fields)]

    def _table(self) -> list[Row]:
        return [
            {"failure": report_text.heading(each.property), "players": each.players, "turns": each.turns}
            for each in self.failures
        ]


@public_errors()
@takes_language
def verify(
    rules: AnyRules,
    *,
    games: int = GAMES,
    seed: int = 0,
    seconds: float | None = None,
    players: int | None = None,
    workers: int | None = None,
    parameters: Parameters | None = None,
    against: AnyRules | None = None,
    mutate: bool = False,
    records: Name | Sequence[Name] = (),
    save: Name | None = None,
    full: bool = False,
    progress: OnProgress | None = None,
    language: str | None = None,
) -> Verified:
    """Searches for the shortest game that breaks the rules, or in which they differ from those it is run `against`.

    The games that it finds are written only if `save` names a folder. `records` are more folders of records to run.
    """
    if mutate and against is not None:
        raise ArgumentError("mutate", "it cannot go with --against")
    reporter = Reporter(progress)
    budget = Budget(
        games=arguments.count("games", games, limits.GAMES_IN_A_RUN),
        seconds=SECONDS,
        seed=arguments.seed(seed),
        players=None if players is None else arguments.whole("players", players),
        workers=arguments.workers(workers),
        progress=reporter.stage,
        tell=reporter.tell,
    )
    seconds = None if seconds is None else arguments.amount("seconds", seconds)
    folder = None if save is None else Path(save)
    record_folders = _record_folders(records, folder)
    subject = subject_of(rules, parameters)
    other = None if against is None else subject_of(against)
    if players is not None:
        seats.player_count([each.program for each in (subject, other) if each], players)
    if folder and folder != USUAL_FOLDER:
        check_writable(folder / "record.yaml", overwrite=True)

    budget = budget.within(seconds)
    if other:
        found = verifying.verify_against(subject, other, budget, folder)
    else:
        found = verifying.verify(
            subject, budget, folder, record_folders=record_folders, mutates=mutate, saves_every_claim=full
        )
    return Verified(
        headline=report_text.headline(found.fields),
        failures=tuple(map(_failure, found.fields["failures"])),
        games=found.fields["games"],
        inconclusive=found.fields["inconclusive"],
        _found=found,
        problems=tuple(found.problems),
        notices=reporter.notices,
    )


def _record_folders(records: Name | Sequence[Name], saved_in: Path | None) -> list[Path]:
    """Failures that the command saved are tried again, even by a call that saves nothing."""
    named = [Path(each) for each in arguments.names(records)] if records else []
    for folder in named:
        if not folder.is_dir():
            raise ArgumentError("records", f"`{folder}` is not a folder")
    earlier_failures = [] if saved_in else [USUAL_FOLDER]
    return [*earlier_failures, Path(), Path("records"), *named]


def _failure(told: Row) -> Failure:
    return Failure(**{each.name: told[each.name] for each in fields(Failure)})
