"""The errors that the API adds to those of the parts below it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tilewright.engine.transcript import GameStopped, Transcript
from tilewright.reading.problems import Problem, TilewrightError
from tilewright.reading.shortages import naming_shortages
from tilewright.records.writer import record_text


class RuleError(TilewrightError):
    """A rule failed in play. `record` is the text of a record that fails in the same way."""

    _transcript: Transcript | None = None

    def __init__(self, problems: Iterable[Problem], record: str) -> None:
        super().__init__(problems)
        self.record = record
        self.args = (self.problems, record)


class ArgumentError(ValueError):
    """The call is wrong, whatever the files hold. A command names the option that stands for `argument`."""

    def __init__(self, argument: str, fault: str) -> None:
        super().__init__(argument, fault)
        self.argument = argument
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.argument}: {self.fault}"


@contextmanager
def public_errors() -> Iterator[None]:
    """Turns a stopped game into a RuleError, and a full disk or a lack of memory into a TilewrightError."""
    try:
        with naming_shortages():
            yield
    except GameStopped as stopped:
        error = RuleError(stopped.problems, record_text(stopped.transcript))
        error._transcript = stopped.transcript
        raise error from None
