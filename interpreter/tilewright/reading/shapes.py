"""Nodes converted by schema: each reader says what it needs, and a misfit is reported where it stands."""

from collections.abc import Callable, Collection, Iterable

from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import Broken, ItemList, Node, Pairs, Text
from tilewright.reading.numbers import number_mend
from tilewright.reading.problems import Report
from tilewright.reading.words import did_you_mean, fold, whole_number
from tilewright.reading.yaml_faults import stray_colon


def is_empty(node: Node) -> bool:
    return isinstance(node, Text) and node.value.strip().casefold() in ("", "~", "null")


def as_text(node: Node, what: str, report: Report) -> Text | None:
    match node:
        case Text():
            return node
        case Pairs(pairs=[(key, Text() as value)], in_braces=False) if key.end[0] == value.start[0]:
            report.extend([stray_colon(key.source.span(*key.end))])
        case ItemList() | Pairs():
            report.add(Code.BAD_VALUE, node.span, f"{what} must be text, not {_shape(node)}")
    return None


def as_texts(node: Node, what: str, report: Report) -> list[Text]:
    """A list of texts; one text counts as a list of one."""
    if is_empty(node):
        return []
    items = node.items if isinstance(node, ItemList) else [node]
    return [text for item in items if (text := as_text(item, what, report))]


def as_parts(node: Node, what: str, report: Report) -> list[Text]:
    """A list of words, with or without its brackets and commas."""
    return [part for text in as_texts(node, what, report) for part in split(text, ", \n")]


def split(text: Text, separators: str) -> list[Text]:
    """The non-empty parts, trimmed, each with its own position."""
    parts = []
    start = 0
    for piece in text.value.translate(dict.fromkeys(map(ord, separators), "\0")).split("\0"):
        if piece.strip():
            parts.append(excerpt(text, start, start + len(piece)))
        start += len(piece) + 1
    return parts


def excerpt(text: Text, start: int, end: int) -> Text:
    piece = text.value[start:end]
    start += len(piece) - len(piece.lstrip())
    span = text.span_of(start, start + 1)
    return Text(piece.strip(), text.source, (span.line - 1, span.column - 1), text.end)


def as_number(node: Node, what: str, report: Report) -> int | None:
    text = as_text(node, what, report)
    number = whole_number(text.value) if text else None
    if text and number is None:
        report.add(
            Code.BAD_VALUE,
            node.span,
            f"{what} must be a whole number, not `{text.value.strip()}`",
            number_mend(text.value.strip()),
        )
    return number


def as_option(node: Node, what: str, options: Collection[str], report: Report) -> str | None:
    text = as_text(node, what, report)
    if text is None:
        return None
    option = next((option for option in options if fold(option) == fold(text.value)), None)
    if option is None:
        fault = f"{what} cannot be `{text.value.strip()}`"
        report.add(Code.BAD_VALUE, text.span, fault, did_you_mean(text.value, options))
    return option


def as_pairs(node: Node, what: str, report: Report, identity: Callable[[str], str] = fold) -> list[tuple[Text, Node]]:
    """The pairs of a table, without those whose key repeats an earlier one."""
    if not isinstance(node, Pairs):
        if not is_empty(node) and not isinstance(node, Broken):
            fault = f"{what} must be lines of `name: value`, not {_shape(node)}"
            report.add(Code.BAD_VALUE, node.span, fault, _table_mend(node))
        return []
    first: dict[str, Text] = {}
    pairs = []
    for key, value in node.pairs:
        earlier = first.setdefault(identity(key.value), key)
        if earlier is key:
            pairs.append((key, value))
        else:
            fault = f"`{key.value}` is repeated: line {earlier.span.line} already has `{earlier.value}`"
            report.add(Code.REPEATED_KEY, key.span, fault, "keep one of them, or put their contents together")
    return pairs


def as_fields(
    node: Node, what: str, keys: Iterable[str], report: Report, advise: Callable[[str], str | None] | None = None
) -> dict[str, Node]:
    """A table with fixed keys, by their proper spelling."""
    known = {fold(key): key for key in keys}
    fields = {}
    for key, value in as_pairs(node, what, report):
        if fold(key.value) in known:
            fields[known[fold(key.value)]] = value
        else:
            mend = (advise and advise(key.value)) or did_you_mean(key.value, known.values())
            report.add(Code.UNKNOWN_KEY, key.span, f"{what} has no key `{key.value}`", mend)
    return fields


def _shape(node: Node) -> str:
    return "a list" if isinstance(node, ItemList) else "a table" if isinstance(node, Pairs) else "text"


def _table_mend(node: Node) -> str:
    if isinstance(node, ItemList):
        return "leave out the dashes"
    if isinstance(node, Text) and (comment := node.comment) and ":" in comment.text:
        return "YAML takes the `#` in this key for the start of a comment, so put the key in 'single quotes'"
    if isinstance(node, Text) and ":" in node.value:
        return "put a space after the colon"
    return "write `:` in place of `=`" if isinstance(node, Text) and "=" in node.value else ""
