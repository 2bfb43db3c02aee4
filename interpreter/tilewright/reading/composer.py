"""PyYAML's events composed into nodes of plain strings.

PyYAML's own composer and constructor would turn `no` into False and `2:1` into 121, let a repeated key win, follow
aliases and recurse without limit.
"""

from collections.abc import Iterator

import yaml

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import Broken, ItemList, Node, Pairs, Text
from tilewright.reading.problems import Report, Span
from tilewright.reading.source import Source
from tilewright.reading.yaml_faults import BLANKED, USE_QUOTES, explain

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_RECOVERIES = 25
_CURLY_QUOTES = {"“": "”", "‘": "’", "„": "“", "«": "»"}


def compose(source: Source, report: Report) -> Node | None:
    """The file's one document. A value that YAML chokes on is reported and blanked, so that the rest is read."""
    lines = list(source.mended)
    for _ in range(_RECOVERIES):
        attempt = Report()
        try:
            root = _Composer(source, "\n".join(lines) + "\n", attempt).document()
        except yaml.MarkedYAMLError as error:
            fault, repair = explain(error, source, lines)
            report.extend([fault])
            if repair is None:
                break
            lines[repair.line] = repair.text
        else:
            report.extend(attempt.problems)
            return root
    report.stop_on_errors()
    raise AssertionError("an error was reported above")


class _Composer:
    def __init__(self, source: Source, text: str, report: Report) -> None:
        self.source = source
        self.report = report
        self.events: Iterator[yaml.Event] = yaml.parse(text, Loader=_LOADER)

    def document(self) -> Node | None:
        roots = [self.node(event, 0, False) for event in self.events if isinstance(event, yaml.NodeEvent)]
        roots = [root for root in roots if not isinstance(root, Text) or root.value]
        if len(roots) > 1:
            fault = "a second document begins here, and a file holds only one"
            self.report.add(Code.YAML_SYNTAX, roots[1].span, fault, "delete the `---` above")
        return roots[0] if roots else None

    def node(self, event: yaml.Event, depth: int, in_flow: bool) -> Node:
        span = self.source.span(*self.marks(event)[0])
        node: Node = Broken(span)
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, in_flow)
        elif isinstance(event, yaml.CollectionStartEvent):
            if depth >= limits.NESTING:
                self.report.stop(Code.LIMIT, span, f"the nesting here is deeper than the limit of {limits.NESTING}")
            node = self.collection(event, span, depth + 1)
        if getattr(event, "tag", None) is not None:
            fault = "YAML takes a `!` at the start of a value for a tag, and tags are not allowed"
            self.report.add(Code.YAML_TAG, span, fault, f"write `not` for `!`, or {USE_QUOTES}")
        elif getattr(event, "anchor", None) is not None:
            fault = "YAML takes `&` and `*` at the start of a value for an anchor or alias, and those are not allowed"
            self.report.add(Code.YAML_ALIAS, span, fault, "write the value out, or name it under `define`")
        else:
            return node
        return Broken(span)

    def marks(self, event: yaml.Event) -> list[tuple[int, int]]:
        last = len(self.source.mended) - 1
        return [(min(mark.line, last), mark.column) for mark in (event.start_mark, event.end_mark) if mark]

    def scalar(self, event: yaml.ScalarEvent, in_flow: bool) -> Node:
        (line, column), end = self.marks(event)
        value = event.value
        if event.style in ("|", ">") and value.strip():
            line = line + 1
            column = 0
        elif event.style in ("'", '"'):
            column += 1
        elif len(value) > 1 and _CURLY_QUOTES.get(value[0]) == value[-1] and value[0] not in value[1:]:
            value = value[1:-1]
            column = column + 1
        text = Text(value, self.source, (line, column), end)
        if BLANKED in value and BLANKED not in self.source.mended[line]:
            return Broken(text.span)
        if in_flow and not event.style and value.count("(") > value.count(")"):
            fault = "inside `{ }` or `[ ]`, YAML splits this formula at the comma"
            self.report.add(Code.SPLIT_AT_COMMA, text.span, fault, f"give it a line of its own, or {USE_QUOTES}")
            return Broken(text.span)
        return text

    def collection(self, start: yaml.CollectionStartEvent, span: Span, depth: int) -> Node:
        in_flow = bool(start.flow_style)
        children = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            children.append(self.node(event, depth, in_flow))
        if in_flow and any(isinstance(child, Broken) for child in children):
            return Broken(span)
        if isinstance(start, yaml.SequenceStartEvent):
            return ItemList(span, children)
        mapping = Pairs(span, in_braces=in_flow)
        for key, value in zip(children[::2], children[1::2], strict=True):
            if in_flow and mapping.pairs and _has_no_colon(key, value):
                fault = "inside `{ }`, YAML ends the value before this at the comma"
                self.report.add(Code.SPLIT_AT_COMMA, key.span, fault, f"give it a line of its own, or {USE_QUOTES}")
                return Broken(span)
            if isinstance(key, Text):
                mapping.pairs.append((key, value))
            elif not isinstance(key, Broken):
                self.report.add(Code.YAML_SYNTAX, key.span, "a key must be plain text, not a list or a table")
        return mapping


def _has_no_colon(key: Node, value: Node) -> bool:
    if not (isinstance(key, Text) and isinstance(value, Text)) or value.value or ":" in key.value:
        return False
    line, column = key.end
    return not key.source.mended[line][column:].lstrip().startswith(":")
