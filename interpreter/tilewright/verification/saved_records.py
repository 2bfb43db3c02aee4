"""The records that lie near a rulebook: the designer's own tests, and failures that were saved."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tilewright.engine.machine import Machine
from tilewright.engine.match import Choice, Match
from tilewright.engine.plot import Plot, Step, step_of
from tilewright.engine.state import Setup
from tilewright.language.loader import open_rules
from tilewright.language.program import Program
from tilewright.reading.documents import RECORD, Document, Library
from tilewright.reading.problems import Problem, Report, TilewrightError
from tilewright.reading.shapes import as_texts
from tilewright.records.files import given_name, looks_like_a_record
from tilewright.records.reader import BREAKS, Record, read_record
from tilewright.records.replay import play_record, replay
from tilewright.verification import findings as found
from tilewright.verification.auditor import Auditor
from tilewright.verification.budget import Budget
from tilewright.verification.findings import Failure, Findings
from tilewright.verification.referee import IllegalGame

_RECORDS = "records"


@dataclass(frozen=True)
class SavedRecords:
    """`folders` are looked in besides those round each rule file."""

    library: Library
    folders: Sequence[Path] = ()

    def records_of(self, stack: Sequence[Document], unread: list[Problem] | None = None) -> list[Path]:
        """Those that name just these rules. The faults of records that cannot be read are added to `unread`."""
        homes = [document.path.parent for document in stack]
        nearby = [folder for home in homes for folder in (home, home / _RECORDS, home / ".." / _RECORDS)]
        own = []
        for path in _record_files([*self.folders, *nearby], self.library):
            library = self.library.afresh()
            try:
                document = self.open(path, library)
            except TilewrightError as error:
                if unread is not None:
                    unread.append(replace(error.problems[0], severity="warning"))
                continue
            names = as_texts(rules, "`rules`", library.report) if (rules := document.get("rules")) else []
            with suppress(TilewrightError):
                if _identity(open_rules(names, path.parent, library)) == _identity(stack):
                    own.append(path)
        return own

    def open(self, path: Path, library: Library) -> Document:
        return library.open(given_name(str(path)), Path(), (RECORD,))

    def is_evidence(self, path: Path) -> bool:
        return self.open(path, self.library.afresh()).get("shows") is not None

    def fault_in(self, path: Path, rules: str | None = None) -> Problem | None:
        """As a test of its own rules, or of those named."""
        library = self.library.afresh()
        try:
            record = read_record(self.open(path, library), library, None if rules is None else given_name(rules))
            replay(record, library.report)
        except TilewrightError as error:
            return next(each for each in error.problems if each.severity == "error")
        return None

    def replay_all(self, stack: Sequence[Document], program: Program, findings: Findings, budget: Budget) -> None:
        for path in self.records_of(stack, findings.warnings):
            if budget.is_past_deadline():
                findings.skip("record")
                continue
            if self.is_evidence(path):
                self._replay_failure(path, program, findings)
                continue
            findings.records += 1
            if fault := self.fault_in(path):
                findings.add(Failure(found.RECORD, fault, record=path))

    def _replay_failure(self, path: Path, program: Program, findings: Findings) -> None:
        """It is mended if it breaks nothing, even where its moves are now refused."""
        library = self.library.afresh()
        document = self.open(path, library)
        if not str(getattr(document.get("shows"), "value", "")).startswith(BREAKS):
            return
        failure = None
        with suppress(TilewrightError, IllegalGame):
            record = read_record(document, library)
            if record.program.origin.settings != program.origin.settings or record.players not in findings.players:
                return
            failure = Auditor(Machine(program), None).failure(_plot_of(record))
        findings.records += 1
        if failure:
            findings.add(replace(failure, record=path))
        else:
            findings.mended.append(path)


def _record_files(folders: Iterable[Path], library: Library) -> Iterator[Path]:
    seen = set()
    for folder in filter(library.reaches, folders):
        with suppress(OSError):
            for path in sorted(Path(os.path.normpath(folder)).iterdir()):
                if (
                    library.may_read(path)
                    and path.is_file()
                    and path.resolve() not in seen
                    and looks_like_a_record(path)
                ):
                    seen.add(path.resolve())
                    yield path


def _identity(stack: Sequence[Document]) -> list[Path]:
    return [document.path.resolve() for document in stack]


def _plot_of(record: Record) -> Plot:
    """As far as it can be played, with the move that fails."""
    steps: list[Step] = []

    class Noting(Match):
        def take(self, choice: Choice) -> None:
            steps.append(step_of(choice, self.state))
            super().take(choice)

    def start(setup: Setup) -> Match:
        return Noting(Machine(setup.program), setup, checks_invariants=False)

    with suppress(TilewrightError):
        play_record(record, Report(), start, finish_last_turn=True)
    draws = {bag: tuple(thing for thing, _ in drawn) for bag, drawn in record.draws.items()}
    return Plot(record.players, draws, tuple(steps), record.seed)
