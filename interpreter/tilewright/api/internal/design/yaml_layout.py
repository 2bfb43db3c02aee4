"""Where each key, value and comment stands in a YAML text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import yaml

from tilewright.reading.composer import compose
from tilewright.reading.decoding import LINE_BREAK
from tilewright.reading.problems import Report
from tilewright.reading.source import make_source, tidy

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_USUAL_INDENT = 2
_COMMENT_START = re.compile(r"(?<!\S)#")


def is_block(node: yaml.Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def is_empty(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.value and not node.style


def children(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return [each for pair in node.value for each in pair]
    return list(node.value) if isinstance(node, yaml.SequenceNode) else []


def _scalars(node: yaml.Node) -> Iterator[yaml.ScalarNode]:
    if isinstance(node, yaml.ScalarNode):
        yield node
    for child in children(node):
        yield from _scalars(child)


class Layout:
    """Offsets count in `mended`, the text as Tilewright reads it. `written` and `spliced` lead back to the user's own.

    The composer finds the faults. It does not keep where a quote or a bracket closes, so PyYAML's nodes are used.
    """

    def __init__(self, text: str) -> None:
        """Raises TilewrightError."""
        report = Report()
        source = make_source("", text, report)
        compose(source, report)
        report.stop_on_errors()
        first_break = LINE_BREAK.search(text)
        self.newline = first_break[0] if first_break else "\n"
        body = text.rstrip("\x1a\x00")
        self._tail = text[len(body) :]
        self._lacks_last_break = not LINE_BREAK.fullmatch(body[-1:])
        self._text = body + self.newline if self._lacks_last_break else body
        self._written_starts = [0, *(found.end() for found in LINE_BREAK.finditer(self._text))]
        self.lines = source.mended
        self.mended = "".join(f"{line}\n" for line in self.lines)
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.root: yaml.Node = next(node for node in yaml.compose_all(self.mended, LOADER) if not is_empty(node))

    def start(self, node: yaml.Node) -> int:
        return self._starts[node.start_mark.line] + int(node.start_mark.column)

    def end(self, node: yaml.Node) -> int:
        """Just after its last visible character."""
        if is_block(node):
            return self.end(children(node)[-1])
        end = self._starts[node.end_mark.line] + int(node.end_mark.column)
        return len(self.mended[:end].rstrip())

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def line_start(self, line: int) -> int:
        return self._starts[line]

    def indent_of(self, line: int) -> int:
        return len(self.lines[line]) - len(self.lines[line].lstrip())

    @property
    def indent_step(self) -> int:
        """That of the first nested table."""
        nested = (node for node in children(self.root) if isinstance(node, yaml.MappingNode) and is_block(node))
        steps = (int(node.start_mark.column - self.root.start_mark.column) for node in nested)
        return next(steps, _USUAL_INDENT)

    def comments(self, start: int, end: int) -> list[str]:
        """Those that begin in that stretch, as written. A `#` inside a value is none."""
        values = []
        for node in _scalars(self.root):
            first = self.start(node)
            if node.style in ("|", ">"):
                first = self._starts[self.line_of(first) + 1]
            values.append(range(first, self.end(node)))
        found: dict[int, str] = {}
        for mark in _COMMENT_START.finditer(self.mended, start, end):
            if not any(mark.start() in value for value in values):
                line_end = self.mended.index("\n", mark.start())
                found.setdefault(line_end, self.written(mark.start(), line_end))
        return list(found.values())

    def written(self, start: int, end: int) -> str:
        return self._text[self._written_offset(start) : self._written_offset(end)]

    def spliced(self, *changes: tuple[int, int, str]) -> str:
        """The user's text with each stretch replaced. The changes come in order."""
        text = self._text
        for start, end, new in reversed(changes):
            new = new.replace("\n", self.newline)
            text = text[: self._written_offset(start)] + new + text[self._written_offset(end) :]
        return (text.removesuffix(self.newline) if self._lacks_last_break else text) + self._tail

    def _written_offset(self, offset: int) -> int:
        """Reading drops invisible characters and composes accents, so a column may lie further on in the file."""
        line = self.line_of(offset)
        column = offset - self._starts[line]
        if line == len(self.lines):
            return len(self._text)
        start = self._written_starts[line]
        written = LINE_BREAK.sub("", self._text[start : self._written_starts[line + 1]])
        if tidy(written) == written:
            return start + column
        return start + bisect_right(range(len(written) + 1), column, key=lambda at: len(tidy(written[:at]))) - 1
