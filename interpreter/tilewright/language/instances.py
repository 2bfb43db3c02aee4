"""Checking each named thing once for each list of argument types, and refusing cycles.

Definitions and procedures do not declare the types of their parameters. Each is checked first with unknown types, which
finds the faults that are its own, and then again for the types that each use gives it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from tilewright.language.book import Part
from tilewright.language.scope import StaticFrame, TypeScope
from tilewright.language.types import UNKNOWN, Type
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span, span_of
from tilewright.reading.words import listed

T = TypeVar("T")


@dataclass(frozen=True)
class Declaration:
    """Something to check. `identity` tells it from others, whatever its arguments."""

    identity: Hashable
    name: str
    part: Part


class Instances:
    def __init__(self, report: Report) -> None:
        self.report = report
        self._checked: dict[tuple[Hashable, tuple[Type, ...]], tuple[Any, StaticFrame]] = {}
        self._open: dict[Hashable, tuple[Declaration, Span]] = {}

    def once(
        self, declaration: Declaration, span: Span, check: Callable[[Report], tuple[T, StaticFrame]]
    ) -> tuple[T, StaticFrame] | None:
        """None, and a report, if the declaration is already being checked further out."""
        return self._instance(declaration, (), span, lambda report, _: check(report), self.report)

    def typed(
        self,
        declaration: Declaration,
        types: tuple[Type, ...],
        span: Span,
        user: TypeScope | None,
        check: Callable[[Report, tuple[Type, ...]], tuple[T, StaticFrame]],
    ) -> tuple[T, StaticFrame] | None:
        own_faults = Report()
        general = self._instance(declaration, (UNKNOWN,) * len(types), span, check, own_faults)
        self.report.extend(own_faults.problems)
        if general is None or user is None or general[1].report.error_count or all(t == UNKNOWN for t in types):
            return general
        instance = self._instance(declaration, types, span, check, Report())
        faults = instance[1].report.problems if instance else ()
        # The later file is the one that is being edited.
        if faults and user.part.layer.rank > declaration.part.layer.rank:
            fault = f"`{declaration.name}` cannot take {listed(map(str, types))}"
            user.fault(Code.WRONG_ARGUMENTS, span, fault, f"at {span_of(faults[0]).brief}, {faults[0].message}")
        elif declaration.part.layer.rank > user.part.layer.rank:
            self.report.extend(faults)
        else:
            user.frame.report.extend(faults)
        return instance

    def _instance(
        self,
        declaration: Declaration,
        types: tuple[Type, ...],
        span: Span,
        check: Callable[[Report, tuple[Type, ...]], tuple[T, StaticFrame]],
        report: Report,
    ) -> tuple[T, StaticFrame] | None:
        if declaration.identity in self._open:
            self._report_cycle(declaration, span)
            return None
        key = declaration.identity, types
        if key not in self._checked:
            self._open[declaration.identity] = declaration, span
            self._checked[key] = check(report, types)
            del self._open[declaration.identity]
        return cast(tuple[T, StaticFrame], self._checked[key])

    def _report_cycle(self, declaration: Declaration, span: Span) -> None:
        links = list(self._open.values())[list(self._open).index(declaration.identity) :]
        onward_spans = [*(used_at for _, used_at in links[1:]), span]
        latest = max(range(len(links)), key=lambda index: links[index][0].part.layer.rank)
        names = [f"`{link.name}`" for link, _ in (*links[latest:], *links[: latest + 1])]
        mend = "for the version that this replaces, write `inherited`" if links[latest][0].part.previous else ""
        self.report.add(Code.CYCLE, onward_spans[latest], f"this runs in a cycle: {' -> '.join(names)}", mend)
