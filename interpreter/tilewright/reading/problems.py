"""Diagnostics as plain data, so that they survive a worker process."""

import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NoReturn

from tilewright.reading import limits
from tilewright.reading.catalogue import Code

_EXCERPT_WIDTH = 110
_SHOWN_AFTER_A_FAULT = 20
_MESSAGE_LENGTH = 1_000


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of one line. Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1
    length: int = 1
    excerpt: str = ""

    @property
    def text(self) -> str:
        return self.excerpt[self.column - 1 : self.column - 1 + self.length]

    @property
    def brief(self) -> str:
        return f"{PurePath(self.file).name}:{self.line}"


@dataclass(frozen=True)
class Problem:
    """One fault or warning. `str(problem)` shows it with its line of the file."""

    severity: str
    code: str
    _span: Span = field(repr=False)
    _fault: str
    _mend: str = ""

    @property
    def file(self) -> str:
        return self._span.file

    @property
    def line(self) -> int:
        return self._span.line

    @property
    def column(self) -> int:
        return self._span.column

    @property
    def message(self) -> str:
        """What is wrong, then the likely mend."""
        return f"{self._fault}; {self._mend}" if self._mend else self._fault

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self._fault}", f"  --> {self.file}:{self.line}:{self.column}"]
        if self._span.excerpt.strip():
            excerpt, offset = _cropped(self._span)
            carets = "^" * max(1, min(self._span.length, len(excerpt) - offset))
            gutter = " " * len(str(self.line))
            lines += [f"{self.line} | {excerpt}", f"{gutter} | {' ' * offset}{carets} {self._mend}".rstrip()]
        elif self._mend:
            lines.append(f"   = {self._mend}")
        return "\n".join(printable(line) for line in lines)


def problem(code: Code, span: Span, fault: str, mend: str = "") -> Problem:
    return Problem(code.severity, code.label, span, _shortened(fault), _shortened(mend))


def prefaced(found: Problem, words: str) -> Problem:
    return replace(found, _fault=f"{words}, {found._fault}")


def moved(found: Problem, span: Span, fault: str) -> Problem:
    """The same kind of problem, told at another place."""
    return replace(found, _span=span, _fault=_shortened(fault), _mend="")


def with_note(found: Problem, note: str) -> Problem:
    return replace(found, _mend=f"{found._mend} ({note})" if found._mend else note)


def span_of(found: Problem) -> Span:
    return found._span


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() or _is_format(c) else "\ufffd" for c in text)


def _is_format(character: str) -> bool:
    return unicodedata.category(character) == "Cf"


def _shortened(text: str) -> str:
    half = _MESSAGE_LENGTH // 2
    return text if len(text) <= _MESSAGE_LENGTH else f"{text[:half]}...{text[-half:]}"


def _cropped(span: Span) -> tuple[str, int]:
    excerpt = span.excerpt.rstrip()
    offset = span.column - 1
    start = 0 if offset < _EXCERPT_WIDTH - _SHOWN_AFTER_A_FAULT else offset - _EXCERPT_WIDTH // 2
    end = start + _EXCERPT_WIDTH
    before = "..." if start else ""
    after = "..." if end < len(excerpt) else ""
    return before + excerpt[start:end] + after, offset - start + len(before)


class TilewrightError(Exception):
    """The input has faults. `problems` lists them all."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems))


def fail(code: Code, span: Span, fault: str, mend: str = "") -> NoReturn:
    raise TilewrightError([problem(code, span, fault, mend)])


class Report:
    """Gathers problems, so that one pass finds them all."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}
        self._waivers: list[tuple[Code, Collection[str] | None]] = []
        self.error_count = 0

    def add(self, code: Code, span: Span, fault: str, mend: str = "") -> None:
        self.extend([problem(code, span, fault, mend)])

    def extend(self, problems: Iterable[Problem]) -> None:
        for found in problems:
            self.error_count += found.severity == "error"
            if len(self._found) < limits.FAULTS or found.severity == "error":
                self._found[found] = None
            if len(self._found) > limits.FAULTS and self.error_count > limits.FAULTS:
                last = problem(Code.LIMIT, span_of(found), f"stopped at the limit of {limits.FAULTS:,} faults")
                raise TilewrightError([*self.problems, last])

    def waive(self, warning: Code, files: Collection[str] | None = None) -> None:
        """Leaves out that warning, whenever it is found: in these files, or with none named, anywhere."""
        self._waivers.append((warning, files))

    def is_waived(self, found: Problem) -> bool:
        return any(found.code == code.label and (files is None or found.file in files) for code, files in self._waivers)

    @property
    def problems(self) -> tuple[Problem, ...]:
        """By file, in the order that files first drew a problem, then by position."""
        shown = [found for found in self._found if not self.is_waived(found)]
        files = {file: rank for rank, file in enumerate(dict.fromkeys(found.file for found in shown))}
        return tuple(sorted(shown, key=lambda found: (files[found.file], found.line, found.column)))

    def stop_on_errors(self) -> None:
        if self.error_count:
            raise TilewrightError(self.problems)

    def stop(self, code: Code, span: Span, fault: str, mend: str = "") -> NoReturn:
        self.add(code, span, fault, mend)
        raise TilewrightError(self.problems)
