"""An effect's lines, nested by their indent. A line that cannot be read does not hide faults in the others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tilewright.language.quotations import code_only
from tilewright.language.syntax import BROKEN, Syntax, parse_line
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import Text
from tilewright.reading.problems import Report, Span, TilewrightError
from tilewright.reading.words import NAME_PATTERN

_HEADERS = ("loop", "repeat", "branch", "else_branch", "otherwise")
_BOUND_NAME = re.compile(rf"\b(?:let|for|as)\s+({NAME_PATTERN})", re.IGNORECASE)


@dataclass(frozen=True)
class _Line:
    indent: int
    start: int
    end: int


def parse_block(text: Text, report: Report) -> Syntax:
    """A `block` of statements. One that opens a block has that as its last child."""
    lines = list(_logical_lines(text.value))[::-1]
    if not lines:
        report.add(Code.SYNTAX, text.span, "an effect is missing here", "write `nothing` to do nothing")
    statements: list[Syntax] = []
    while lines:
        statements += _block(text, lines, report, 0)
    return Syntax("block", text.span, tuple(statements))


def _logical_lines(value: str) -> Iterator[_Line]:
    """A line runs on while a bracket is open."""
    physical = [match for match in re.finditer(r"^( *)\S.*", value, re.MULTILINE) if match[0].lstrip()[0] != "#"]
    balances = [_brackets_opened(line[0]) for line in physical]
    first = 0
    while first < len(physical):
        ends = range(first, min(first + limits.LINES_OF_AN_EFFECT, len(physical)))
        last = next((last for last in ends if sum(balances[first : last + 1]) <= 0), first)
        yield _Line(len(physical[first][1]), physical[first].end(1), physical[last].end())
        first = last + 1


def _brackets_opened(line: str) -> int:
    code = code_only(line)
    return code.count("(") + code.count("[") - code.count(")") - code.count("]")


def _block(text: Text, lines: list[_Line], report: Report, depth: int) -> list[Syntax]:
    """Takes lines from the end of `lines` for as long as they belong to this block."""
    indent = lines[-1].indent
    if depth > limits.NESTING:
        report.stop(Code.LIMIT, _span(text, lines[-1]), f"the nesting is deeper than the limit of {limits.NESTING}")
    statements = []
    while lines and lines[-1].indent >= indent:
        line = lines.pop()
        if line.indent > indent:
            mend = "indent only after a line that ends with a colon"
            report.add(Code.SYNTAX, _span(text, line), "this line does not line up with the one above", mend)
        statement, opens_block = _statement(text, line, report)
        if opens_block:
            body = _block(text, lines, report, depth + 1) if lines and lines[-1].indent > line.indent else []
            if not body and statement.kind != BROKEN:
                report.add(Code.SYNTAX, statement.span, "nothing follows this colon", "indent the lines that it rules")
            statement = _with_body(statement, body)
        statements.append(statement)
    return statements


def _span(text: Text, line: _Line) -> Span:
    return text.span_of(line.start, line.end)


def _with_body(header: Syntax, body: list[Syntax]) -> Syntax:
    return replace(header, children=(*header.children, Syntax("block", header.span, tuple(body))))


def _statement(text: Text, line: _Line, report: Report) -> tuple[Syntax, bool]:
    try:
        first, *inline = parse_line(text, line.start, line.end).children
    except TilewrightError as error:
        report.extend(error.problems)
        span = _span(text, line)
        names = _BOUND_NAME.findall(text.value[line.start : line.end])
        return Syntax(BROKEN, span, tuple(Syntax("name", span, word=name) for name in names)), True
    if inline:
        return _with_body(first, inline), False
    return first, first.kind in _HEADERS
