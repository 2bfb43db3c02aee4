"""YAML as plain strings, lists and mappings, each of which knows where it was written."""

from dataclasses import dataclass, field
from functools import cached_property

from tilewright.reading.problems import Span
from tilewright.reading.source import Source, mend, tidy

_LONGEST_GAP = 200  # between two visible characters of a line


@dataclass(eq=False)
class Text:
    """A scalar. `start` is where its value begins and `end` where it stops, as (line, column) from 0."""

    value: str
    source: Source
    start: tuple[int, int]
    end: tuple[int, int]

    @cached_property
    def span(self) -> Span:
        return self.span_of(len(self.value) - len(self.value.lstrip()), len(self.value.rstrip()))

    @property
    def comment(self) -> Span | None:
        """What YAML took for a comment after a value that has no quotes round it."""
        line, column = self.end
        text = self.source.mended[line]
        comment = text[column:].lstrip()
        is_unquoted = bool(self.value) and text[:column].endswith(self.value.rpartition(" ")[2])
        if is_unquoted and comment.startswith("#"):
            return self.source.span(line, len(text) - len(comment), len(comment))
        return None

    def span_of(self, start: int, end: int) -> Span:
        """Where `value[start:end]` stands in the file, through quotes, folded lines and block indents."""
        line, column = self._position(start)
        last_line, last_column = self._position(max(start, end - 1))
        stop = last_column + 1 if last_line == line else len(self.source.mended[line])
        return self.source.span(line, column, max(1, stop - column))

    def _position(self, offset: int) -> tuple[int, int]:
        if self._is_verbatim:
            return self.start[0], self.start[1] + offset
        return self._positions[min(offset, len(self.value))]

    @cached_property
    def _is_verbatim(self) -> bool:
        return self.source.mended[self.start[0]].startswith(self.value, self.start[1])

    @cached_property
    def _positions(self) -> list[tuple[int, int]]:
        """YAML changes only white space and escapes, so the visible characters are found again in order."""
        lines = self.source.mended
        last_line = min(self.end[0], len(lines) - 1)
        line, column = self.start
        positions = []
        for character in self.value:
            if not character.isspace():
                while line < last_line and not lines[line][column : column + _LONGEST_GAP].strip():
                    line += 1
                    column = 0
                found = lines[line].find(character, column, column + _LONGEST_GAP)
                if found >= 0:
                    positions.append((line, found))
                    column = found + 1
                    continue
            positions.append((line, column))
        return [*positions, (line, column)]


@dataclass(eq=False)
class ItemList:
    span: Span
    items: list["Node"] = field(default_factory=list)


@dataclass(eq=False)
class Pairs:
    span: Span
    pairs: list[tuple[Text, "Node"]] = field(default_factory=list)
    in_braces: bool = False


@dataclass(eq=False)
class Broken:
    """A value whose fault has been reported. Readers pass over it in silence."""

    span: Span


Node = Text | ItemList | Pairs | Broken


def loose_text(origin: str, value: str) -> Text:
    """Text that comes from no file, such as a command-line argument."""
    line = " ".join(tidy(value).splitlines())
    return Text(mend(line), Source(origin, [line], [mend(line)]), (0, 0), (0, len(line)))


def as_written(node: Node) -> str:
    """A text, or a list of them, on one line."""
    if isinstance(node, ItemList):
        return f"[{', '.join(map(as_written, node.items))}]"
    return node.value.strip() if isinstance(node, Text) else ""


def outline(node: Node) -> str:
    """The content without its layout, comments or letter case."""
    match node:
        case Text():
            lines = [line for line in node.value.casefold().splitlines() if line.strip()[:1] not in ("", "#")]
            indents = sorted({_indent(line) for line in lines})
            return repr([(indents.index(_indent(line)), "".join(line.split())) for line in lines])
        case ItemList():
            return f"[{','.join(map(outline, node.items))}]"
        case Pairs():
            return f"{{{','.join(f'{outline(key)}:{outline(value)}' for key, value in node.pairs)}}}"
    return "?"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
