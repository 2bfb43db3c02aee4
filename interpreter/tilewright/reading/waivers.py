"""Warnings that a file's `waive` names, since its writer means what they doubt."""

from collections.abc import Collection, Iterable

from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import Node, Pairs, Text
from tilewright.reading.problems import Report, Span
from tilewright.reading.shapes import as_pairs, as_texts, split
from tilewright.reading.words import did_you_mean, fold

KEYS = {"waive": "Warnings that are not to be shown: a list of their names, or each with a reason."}
_CODES = {fold(code.label): code for code in Code}
_WARNINGS = [code.label for code in Code if code.severity == "warning"]


def waived_names(node: Node, report: Report) -> list[Text]:
    if isinstance(node, Pairs):
        return [name for name, _reason in as_pairs(node, "`waive`", report)]
    return [name for text in as_texts(node, "`waive`", report) for name in split(text, ",\n")]


def read_waivers(node: Node, report: Report, files: Collection[str] | None = None) -> None:
    for name in waived_names(node, report):
        if warning := find_warning(name.value, name.span, report):
            report.waive(warning, files)


def find_warning(name: str, span: Span, report: Report, properties: Iterable[str] = ()) -> Code | None:
    """Reports where there is none. `properties` are what else the name could have been."""
    code = _CODES.get(fold(name))
    if code and code.severity == "warning":
        return code
    if code:
        report.add(Code.BAD_VALUE, span, f"`{code.label}` is an error, and an error cannot be waived")
    else:
        others = list(properties)
        fault = f"no {'property or warning' if others else 'warning'} is called `{name}`"
        report.add(Code.UNKNOWN_NAME, span, fault, did_you_mean(name, [*others, *_WARNINGS]))
    return None
