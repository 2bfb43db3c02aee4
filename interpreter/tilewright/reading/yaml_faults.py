"""PyYAML's syntax errors, put in the words of someone who has never heard of a block mapping."""

import re
from typing import NamedTuple

import yaml

from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import Text
from tilewright.reading.problems import Problem, Report, Span, problem
from tilewright.reading.source import Source

BLANKED = "\ue000"
USE_QUOTES = "put the whole value in 'single quotes'"

_BEFORE_VALUE = re.compile(r" *(?:- +|[^\s#'\"\[{][^#]*?: +)(?=\S)")
_NO_SPACE_AFTER_COLON = re.compile(r" *[^\s:#-][^:#]*:(?=\S)")
_NO_SPACE_AFTER_DASH = re.compile(r" *-(?=[^\s-])")
_HASH_IN_A_QUOTATION = re.compile(r'(?:\w +|\()["“„«][^"”“»#]* #(?=[^"”“»]*["”“»])')
_HASH_IN_A_KEY = re.compile(r"[^:#]*\S +#(?=\S[^:]*:)")


class Repair(NamedTuple):
    """A line as it must be for YAML to get past it."""

    line: int
    text: str


def stray_colon(span: Span) -> Problem:
    fault = "a colon with a space after it makes YAML take the text before it for a key"
    if re.search(r"\d\s*:$", span.excerpt[: span.column]):
        return problem(Code.STRAY_COLON, span, fault, "leave out the space, as in `2,-1:N`")
    return problem(Code.STRAY_COLON, span, fault, f"{USE_QUOTES}, or write `|` and start it on the next line")


def cut_at_hash(span: Span, what: str) -> Problem:
    fault = f"YAML takes a `#` after a space for the start of a comment, so the {what} is cut short here"
    return problem(
        Code.CUT_AT_HASH, span, fault, f"put the whole {'key' if what == 'key' else 'value'} in 'single quotes'"
    )


def check_number_sign(words: Text, report: Report) -> None:
    """In `Rule #2`, which YAML cuts to `Rule`. Nothing would notice, since any words will do."""
    comment = words.comment
    if comment and re.match("#[0-9]", comment.text):
        fault = f"YAML takes this `#` for the start of a comment, so only `{words.value}` is read"
        report.add(
            Code.DOUBTFUL_HASH, comment, fault, f"{USE_QUOTES}, or if it is a comment, put a space after the `#`"
        )


def explain(error: yaml.MarkedYAMLError, source: Source, lines: list[str]) -> tuple[Problem, Repair | None]:
    mark = error.problem_mark or error.context_mark
    line = min(mark.line, len(lines) - 1) if mark else 0
    column = mark.column if mark else 0
    context = error.context or ""
    complaint = error.problem or ""
    begun = min(error.context_mark.line, line) if error.context_mark else line

    if "flow" in context and (quoted := _HASH_IN_A_QUOTATION.search(lines[begun])):
        return cut_at_hash(source.span(begun, quoted.end() - 1), "quotation"), None
    if "simple key" in context and (key := _HASH_IN_A_KEY.match(lines[begun])):
        return cut_at_hash(source.span(begun, key.end() - 1), "key"), None
    if error.context_mark and ("flow" in context or "quoted scalar" in context) and "escape" not in complaint:
        return _unclosed(source, lines, begun, error.context_mark.column)
    suspects = [begun] if "simple key" in context else [line, *_previous_line(lines, line)]
    for suspect in suspects:
        if missing := _missing_space(source, lines, suspect):
            return missing
    if "simple key" in context:
        fault = "this line is neither `key: value` nor an item that starts with `- `"
        span = source.span(begun, _indent(lines[begun]), len(lines[begun].strip()))
        return problem(Code.YAML_SYNTAX, span, fault, "add the colon, or indent it under the line it continues"), None
    value = _BEFORE_VALUE.match(lines[line])
    if value and column >= value.end():
        return _bad_value(source, lines[line], line, value.end(), column), Repair(line, value[0] + BLANKED)
    fault = "this line does not line up with the lines above it"
    mend = "indent the keys or items of one block alike, and end the line that opens a block with a colon"
    if "cannot start any token" in complaint or "directive" in context + complaint:
        fault = "YAML does not allow a line to start like this"
        mend = ""
    return problem(Code.YAML_SYNTAX, source.span(line, _indent(lines[line])), fault, mend), None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _previous_line(lines: list[str], line: int) -> list[int]:
    return [number for number in range(line) if lines[number].strip()[:1] not in ("", "#")][-1:]


def _missing_space(source: Source, lines: list[str], line: int) -> tuple[Problem, Repair] | None:
    text = lines[line]
    cramped = _NO_SPACE_AFTER_DASH.match(text) or (": " not in text + " " and _NO_SPACE_AFTER_COLON.match(text))
    if not cramped:
        return None
    fault = f"YAML needs a space after this `{cramped[0][-1]}`"
    found = problem(Code.YAML_SYNTAX, source.span(line, cramped.end() - 1), fault, "add one")
    return found, Repair(line, f"{cramped[0]} {BLANKED}")


def _unclosed(source: Source, lines: list[str], line: int, column: int) -> tuple[Problem, Repair | None]:
    text = lines[line]
    opener = text[column : column + 1]
    if opener in "[{" and re.search(r"\w\[|\?", text[column:]):
        fault = f"YAML cannot read a formula inside `{opener}`"
        mend = f"give it a line of its own, or {USE_QUOTES}"
    else:
        fault = f"this `{opener}` is not closed, or a comma is missing inside it"
        mend = ""
    return problem(Code.YAML_SYNTAX, source.span(line, column), fault, mend), None


def _bad_value(source: Source, text: str, line: int, start: int, column: int) -> Problem:
    first = text[start]
    span = source.span(line, start)
    if first in "*&":
        return problem(Code.YAML_ALIAS, span, f"YAML takes `{first}` here for an alias or anchor", USE_QUOTES)
    if first == "!":
        return problem(Code.YAML_TAG, span, "YAML takes this `!` for a tag", f"write `not`, or {USE_QUOTES}")
    if text[column : column + 1] == ":":
        return stray_colon(source.span(line, column))
    if first in "|>":
        return problem(Code.YAML_SYNTAX, span, f"nothing may follow `{first}`", "start the text on the next line")
    return problem(Code.YAML_SYNTAX, span, f"YAML misreads a value that starts with `{first}`", USE_QUOTES)
