"""Declaring the memory of a native game, so that kernels, emitted code and Python all agree on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast


@dataclass(eq=False)
class Region:
    """An array of records, which a game reaches through a pointer of its own."""

    stride: int = 0
    pointer: int = 0
    is_constant: bool = False


@dataclass(eq=False)
class Field:
    """A signed number `width` bytes wide: in each record of a `region`, or else `count` times in the game itself."""

    width: int
    count: int = 1
    region: Region | None = None
    is_constant: bool = False
    name: str = ""
    offset: int = 0


# To a type checker, a kernel is ordinary Python over numbers and lists.


def number() -> int:
    return cast(int, Field(8))


def numbers(count: int) -> list[int]:
    return cast(list[int], Field(8, count))


def setting() -> Any:
    """Set before play, and left out when a game is copied."""
    return Field(8, is_constant=True)


def entry_point() -> Callable[..., int]:
    """A function of the compiled rules. The game is its first argument."""
    return cast(Callable[..., int], setting())


def column(region: Region, width: int) -> list[int]:
    field = Field(width, region=region, is_constant=region.is_constant, offset=region.stride)
    region.stride += width
    return cast(list[int], field)


def array(width: int) -> list[int]:
    return column(Region(), width)


def table(width: int) -> list[int]:
    """An array that never changes, which all copies of a game share."""
    return column(Region(is_constant=True), width)


@dataclass(frozen=True)
class Layout:
    """Pointers and settings come first. The rest, from `copied` up to `size`, is copied with the game."""

    fields: dict[str, Field]
    copied: int
    size: int


def lay_out(declaration: type) -> Layout:
    fields = {name: field for name, field in vars(declaration).items() if isinstance(field, Field)}
    offset = 0
    for region in dict.fromkeys(field.region for field in fields.values() if field.region):
        region.pointer, offset = offset, offset + 8
    own = [field for field in fields.values() if field.region is None]
    copied = offset + 8 * sum(field.is_constant for field in own)
    for field in sorted(own, key=lambda field: not field.is_constant):
        field.offset, offset = offset, offset + field.width * field.count
    for name, field in fields.items():
        field.name = name
    return Layout(fields, copied, offset)
