"""Going through a checked program, or any part of one."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache

from tilewright.language import tree
from tilewright.language.types import Type
from tilewright.reading.problems import Span


def parts_of(node: object) -> Iterator[object]:
    """What it is directly made of. An explanation's text has no effect on the game, so it has no parts."""
    kind: type = type(node)
    if isinstance(node, tuple):
        yield from node
    elif names := _part_names(kind):
        for name in names:
            yield getattr(node, name)
    elif isinstance(node, Mapping):
        yield from node.values()


@cache
def _part_names(kind: type) -> tuple[str, ...]:
    if not is_dataclass(kind) or issubclass(kind, tree.Template | tree.Constant | Span | Type):
        return ()
    return tuple(field.name for field in fields(kind) if field.name not in ("span", "type"))


def everything_in(root: object) -> Iterator[object]:
    """Each part once, with the definitions and routines that it uses."""
    waiting = [root]
    seen = set()
    while waiting:
        if id(node := waiting.pop()) not in seen:
            seen.add(id(node))
            waiting += parts_of(node)
            yield node
