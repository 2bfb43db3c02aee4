"""What every operation's result has in common."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from inspect import isfunction
from typing import Any

from tilewright.api.internal.text import Line, plain
from tilewright.reading.problems import Problem
from tilewright.render.pages import render_page
from tilewright.translation import current_language, in_language

Row = dict[str, Any]

_PROBLEM_KEYS = ("severity", "code", "file", "line", "column", "message")
_MOST_ROWS_SHOWN = 100


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    """`problems` are about the files, and `notices` about how the work was done. `str()` is the command's text."""

    problems: tuple[Problem, ...] = field(default=(), repr=False)
    notices: tuple[str, ...] = field(default=(), repr=False)
    _language: str = field(default_factory=current_language, repr=False, compare=False)

    def __init_subclass__(cls) -> None:
        """Whatever a result words later is in the language that it was made in."""
        for name, member in list(vars(cls).items()):
            if isinstance(member, property) and member.fget:
                setattr(cls, name, property(_in_own_language(member.fget)))
            elif isfunction(member) and not name.startswith("_"):
                setattr(cls, name, _in_own_language(member))

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`. It is a copy."""
        with in_language(self._language):
            fields = {**self._fields(), "problems": problem_rows(self.problems)}
        copy: dict[str, Any] = json.loads(json.dumps(fields))
        return copy

    def to_rows(self) -> list[Row]:
        """Its main table, as flat dictionaries with the same keys, for `pandas.DataFrame` or `csv.DictWriter`."""
        return [dict(self._fields())]

    @abstractmethod
    def _fields(self) -> Mapping[str, object]:
        """The command's JSON, but for `problems`."""

    @abstractmethod
    def _lines(self) -> Iterable[Line]:
        """The command's text, but for the problems."""

    def _problems_apart(self) -> Iterable[Problem]:
        """Those that its text does not tell."""
        return self.problems

    def _summary(self) -> list[str]:
        """The sentences that a notebook shows above the table."""
        return plain(self._lines()).splitlines()[:1]

    def _table(self) -> list[Row]:
        """What a notebook shows."""
        return self.to_rows()

    def _page(self) -> str | None:
        """A whole web page, for a notebook to show in place of the summary and the table."""
        return None

    def __str__(self) -> str:
        with in_language(self._language):
            return plain(self._lines())

    def _repr_html_(self) -> str:
        with in_language(self._language):
            return self._in_a_notebook()

    def _in_a_notebook(self) -> str:
        if page := self._page():
            return render_page("notebook_page.html", page=page)
        rows = self._table()
        return render_page(
            "notebook.html",
            summary=self._summary(),
            heads=[key.replace("_", " ") for key in rows[0]] if rows else [],
            rows=[list(map(_cell, row.values())) for row in rows[:_MOST_ROWS_SHOWN]],
            more=max(0, len(rows) - _MOST_ROWS_SHOWN),
            notes=[*self.notices, *(str(each) for each in self.problems)],
        )


def _in_own_language(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def run(result: Result, /, *values: object, **named: object) -> Any:
        with in_language(result._language):
            return method(result, *values, **named)

    return run


def problem_rows(problems: Iterable[Problem]) -> list[Row]:
    return [{key: getattr(problem, key) for key in _PROBLEM_KEYS} for problem in problems]


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,.3f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
