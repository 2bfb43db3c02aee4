"""Changes to a YAML text that touch only their own lines.

Nothing is parsed and written out again: each change is a splice. New lines follow the file's indent, line endings and
style, braces or not. No comment is ever lost: one whose line goes is left on a line of its own.
"""

import json
import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

import yaml

from tilewright.api.errors import ArgumentError
from tilewright.api.internal.design.yaml_layout import LOADER, Layout, children, is_block, is_empty
from tilewright.language import schema
from tilewright.reading.words import fold
from tilewright.translation import Catalogue

_ = Catalogue("studio-design").gettext

Value = str | list[str] | Mapping[str, "Value"]
# From the top of the file. A key may start with `new`, which counts only if it has to be written.
Keys = Sequence[str]

_TOP_ORDER = [
    *("rulebook", "tileset", "format", "says", "extends"),
    *("terrains", "symbols", "colours", "styles", "icons", "start", "tiles"),
    *(schema.PARAMETERS.name, schema.GAME, *(section.name for section in schema.SECTIONS[1:])),
]

_layout = lru_cache(maxsize=4)(Layout)  # a form asks many things of one text


class _Entry(NamedTuple):
    table: yaml.MappingNode
    key: yaml.Node
    value: yaml.Node


def _identity(key: str, above: Keys) -> str:
    if not above:
        return fold(key).replace("_", "")
    if above[0] == "tiles":
        return key.strip().casefold()
    return fold(re.sub(r"(?i)^new\s+", "", key.strip()))


def _entries(layout: Layout, keys: Keys) -> list[_Entry]:
    """One for each key, as far as the file has them."""
    found: list[_Entry] = []
    table = layout.root
    for depth, wanted in enumerate(keys):
        if not isinstance(table, yaml.MappingNode):
            break
        identity = _identity(wanted, keys[:depth])
        pair = next((pair for pair in table.value if _identity(pair[0].value, keys[:depth]) == identity), None)
        if pair is None:
            break
        found.append(_Entry(table, *pair))
        table = pair[1]
    return found


def _plain(node: yaml.Node) -> Value:
    if isinstance(node, yaml.MappingNode):
        return {key.value: _plain(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [str(_plain(item)) for item in node.value]
    return str(node.value).strip()


def get(text: str, keys: Keys) -> Value | None:
    found = _entries(_layout(text), keys)
    return _plain(found[-1].value) if len(found) == len(keys) else None


def line_of(text: str, keys: Keys) -> int:
    """From 1."""
    return int(_entries(_layout(text), keys)[-1].key.start_mark.line) + 1


def lines_of(text: str, keys: Keys) -> str:
    """The entry as it is written, with its comments."""
    layout = _layout(text)
    entry = _entries(layout, keys)[-1]
    last = layout.line_of(layout.end(entry.value))
    end = layout.line_start(last + 1) - 1 if is_block(entry.table) else layout.end(entry.value)
    return layout.written(layout.start(entry.key), end).replace(layout.newline, "\n")


def put(text: str, keys: Keys, value: Value) -> str:
    """Sets the value, and adds the keys that are missing."""
    layout = _layout(text)
    found = _entries(layout, keys)
    if len(found) == len(keys):
        if _plain(found[-1].value) == value:
            return text
        if isinstance(found[-1].value, yaml.SequenceNode) and isinstance(value, list) and value:
            return put(_one_item_nearer(layout, found[-1].value, value), keys, value)
        return _replaced(layout, found[-1], value)
    key, *inner = keys[len(found) :]
    for each in reversed(inner):
        value = {each: value}
    table = found[-1].value if found else layout.root
    if isinstance(table, yaml.MappingNode):
        return _added(layout, table, key, value)
    if is_empty(table):
        return _replaced(layout, found[-1], {key: value})
    raise ArgumentError(
        "change", _("`{key}` is written in a way that only its text can change.", key=found[-1].key.value)
    )


def drop(text: str, keys: Keys) -> str:
    """Takes the entry out, and any that it leaves empty."""
    layout = _layout(text)
    found = _entries(layout, keys)
    if len(found) < len(keys):
        return text
    while len(found) > 1 and len(found[-1].table.value) == 1:
        found.pop()
    table, key, value = found[-1]
    return _without(layout, table, [key, value])


def new_lines(before: str, after: str) -> list[str]:
    """Those that a change has written, under the keys that lead to them."""
    lines = after.splitlines()
    steps = SequenceMatcher(None, before.splitlines(), lines, autojunk=False).get_opcodes()
    written = {number for change, _, _, start, end in steps if change != "equal" for number in range(start, end)}
    shown = []
    indent_below = 0
    for number, line in reversed(list(enumerate(lines))):
        indent = len(line) - len(line.lstrip())
        if line.strip()[:1] not in ("", "#") and (number in written or indent < indent_below):
            shown.append(line)
            indent_below = indent
    return shown[::-1]


def _quoted(text: str, *, in_flow: bool) -> str:
    """Only where YAML would read it otherwise."""
    try:
        is_plain = yaml.load(f"[{text}]" if in_flow else f"- {text}", LOADER) == [text]
    except yaml.YAMLError:
        is_plain = False
    return text if is_plain and text else json.dumps(text, ensure_ascii=False)


def _inline(value: Value, *, in_flow: bool) -> str:
    if isinstance(value, str):
        return _quoted(value, in_flow=in_flow)
    if isinstance(value, list):
        return f"[{', '.join(_quoted(item, in_flow=True) for item in value)}]"
    return f"{{{', '.join(_flow_pair(key, inner) for key, inner in value.items())}}}"


def _flow_pair(key: str, value: Value) -> str:
    return f"{_quoted(key, in_flow=True)}: {_inline(value, in_flow=True)}"


def _after_the_colon(value: Value, indent: int, step: int) -> str:
    """For a key at that indent, outside braces."""
    deeper = "\n" + " " * (indent + step)
    if isinstance(value, Mapping):
        return "".join(deeper + _block_pair(key, inner, indent + step, step) for key, inner in value.items())
    if isinstance(value, str) and "\n" in value:
        return " |" + "".join(deeper + line for line in value.splitlines())
    return " " + _inline(value, in_flow=False)


def _block_pair(key: str, value: Value, indent: int, step: int) -> str:
    return f"{_quoted(key, in_flow=False)}:{_after_the_colon(value, indent, step)}"


def _keeping_comments(layout: Layout, start: int, end: int, new: str) -> str:
    line = layout.line_of(start)
    kept = "".join(f"{' ' * layout.indent_of(line)}{comment}\n" for comment in layout.comments(start, end))
    return layout.spliced((layout.line_start(line), layout.line_start(line), kept), (start, end, new))


def _replaced(layout: Layout, entry: _Entry, value: Value) -> str:
    table, key, old = entry
    after_colon = layout.mended.index(":", layout.end(key)) + 1
    end = max(after_colon, layout.end(old))
    if is_block(table):
        new = _after_the_colon(value, key.start_mark.column, layout.indent_step)
    else:
        new = " " + _inline(value, in_flow=True)
    if "\n" in new:
        line_end = layout.mended.index("\n", end)
        if is_empty(old) and new.startswith("\n"):
            return layout.spliced((line_end, line_end, new))
        return _keeping_comments(layout, after_colon, line_end, new)
    if not is_empty(old) and old.start_mark.line == key.start_mark.line:
        return _keeping_comments(layout, layout.start(old), end, new.lstrip())
    return _keeping_comments(layout, after_colon, end, new)


def _line_after(layout: Layout, last: yaml.Node, indent: int) -> int:
    """The comments that are indented under an entry go with it."""
    line = layout.line_of(layout.end(last)) + 1
    while (
        line < len(layout.lines)
        and layout.lines[line].lstrip().startswith("#")
        and layout.indent_of(line) >= max(indent, 1)
    ):
        line += 1
    return line


def _is_gap(layout: Layout, line: int) -> bool:
    return line >= len(layout.lines) or not layout.lines[line]


def _added(layout: Layout, table: yaml.MappingNode, key: str, value: Value) -> str:
    if not is_block(table):
        return _added_in_flow(layout, table, len(children(table)), _flow_pair(key, value))
    indent = table.start_mark.column
    pairs = table.value
    if table is layout.root:
        earlier = _TOP_ORDER[: _TOP_ORDER.index(key)]
        pairs = [pair for pair in pairs if _identity(pair[0].value, ()) in earlier] or pairs
    line = _line_after(layout, pairs[-1][1], indent)
    new = f"{' ' * indent}{_block_pair(key, value, indent, layout.indent_step)}\n"
    is_spaced = any(_is_gap(layout, name.start_mark.line - 1) for name, _ in table.value[1:])
    if is_spaced and _is_gap(layout, line) and isinstance(value, Mapping):
        new = "\n" + new
    return layout.spliced((layout.line_start(line), layout.line_start(line), new))


def _added_in_flow(layout: Layout, collection: yaml.Node, index: int, new: str) -> str:
    members = children(collection)
    if index:
        at = layout.end(members[index - 1])
        return layout.spliced((at, at, f", {new}"))
    at = layout.start(collection) + 1
    return layout.spliced((at, at, f"{new}, " if members else new))


def _without(layout: Layout, collection: yaml.Node, nodes: Sequence[yaml.Node]) -> str:
    """`nodes` are an item, or a key and its value."""
    start = layout.start(nodes[0])
    end = layout.end(nodes[-1])
    if not is_block(collection):
        members = children(collection)
        index = members.index(nodes[0])
        if index:
            start = layout.end(members[index - 1])
        elif len(members) > len(nodes):
            end = layout.start(members[len(nodes)])
        return _keeping_comments(layout, start, end, "")
    first = layout.line_of(start)
    after = layout.line_of(end) + 1
    comments = layout.comments(start, layout.line_start(after))
    kept = "".join(f"{' ' * layout.indent_of(first)}{comment}\n" for comment in comments)
    if not kept and first and _is_gap(layout, first - 1) and _is_gap(layout, after):
        first -= 1
    return layout.spliced((layout.line_start(first), layout.line_start(after), kept))


def _one_item_nearer(layout: Layout, sequence: yaml.SequenceNode, wanted: list[str]) -> str:
    """A list is changed item by item, so that its other items keep their lines and comments."""
    items = sequence.value
    present = [str(_plain(item)) for item in items]
    if len(present) == len(wanted):
        index = source = next(at for at, item in enumerate(present) if item != wanted[at])
        change = "replace"
    else:
        steps = SequenceMatcher(None, present, wanted, autojunk=False).get_opcodes()
        change, index, _, source, _ = next(step for step in steps if step[0] != "equal")
    if change == "delete":
        return _without(layout, sequence, [items[index]])
    new = _quoted(wanted[source], in_flow=not is_block(sequence))
    if change == "replace":
        return _keeping_comments(layout, layout.start(items[index]), layout.end(items[index]), new)
    if not is_block(sequence):
        return _added_in_flow(layout, sequence, index, new)
    line = layout.line_of(layout.end(items[index - 1])) + 1 if index else sequence.start_mark.line
    at = layout.line_start(line)
    return layout.spliced((at, at, f"{' ' * sequence.start_mark.column}- {new}\n"))
