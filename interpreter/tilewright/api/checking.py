"""Finding the faults in a file. Nothing heavy is imported, so that it feels instant."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tilewright.api.internal import arguments
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.results import Result, Row, problem_rows
from tilewright.api.rules import AnyRules, name_and_settings
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.words import counted
from tilewright.records.checking import check_file


@dataclass(frozen=True)
class Check(Result):
    """`summary` says what the file holds, if it has no error."""

    file: str
    summary: str

    @property
    def ok(self) -> bool:
        """Whether it has no error. It may have warnings."""
        return all(problem.severity != "error" for problem in self.problems)

    def to_rows(self) -> list[Row]:
        """One for each problem."""
        return problem_rows(self.problems)

    def _table(self) -> list[Row]:
        return []  # a notebook shows the problems of any result

    def _fields(self) -> Row:
        return {"file": self.file}

    def _lines(self) -> list[str]:
        severities = [problem.severity for problem in self.problems]
        counts = [counted(severities.count(each), each) for each in ("error", "warning") if each in severities]
        line = f"{self.file}: {', '.join(counts) or 'ok'}"
        return [f"{line} ({self.summary})" if self.summary else line]


def check(file: Name, *, rules: AnyRules | None = None, parameters: Parameters | None = None) -> Check:
    """Finds the faults in a rulebook, tile set or record, and raises for none of them.

    With `rules`, a tile set or house rule is checked on top of those rules, and a record is played by them.
    """
    name = os.fspath(file)
    other, settings = name_and_settings(rules, parameters)
    report = Report()
    try:
        with _no_collecting():
            checked = check_file(name, other, settings, Library(report))
    except TilewrightError as error:
        return Check(name, "", problems=error.problems)
    if checked.program is None:
        arguments.refuse_parameters(parameters)
    return Check(name, checked.summary, problems=report.problems)


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Reading a file makes many objects and hardly any garbage, so a search for it is time lost."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
