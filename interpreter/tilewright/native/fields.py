"""Declaring native memory, so that kernels, compiled rules and Python all agree on it.

A class such as `GameMemory` lists its fields, and `lay_out` gives each a place. Native code knows such a memory by
the address of its *head*, which holds, in 64-bit words:

    the next sibling | a pointer and a length for each region | the settings | the numbers
                                                                               ^ `Layout.copied`

A *region* is an array of records that lies outside the head, and a *column* is one field of those records. So
`s.turn` is one load from the head, and `s.cell_face[cell]` loads a pointer first. *Siblings* are heads that point to
some of the same regions, as a game and its copies do to their tiles and scratch space. They are linked in a ring.

Most regions have a fixed length, which follows from the deck. The rest could need megabytes and seldom need more than
a page, so they *grow*: a store past the end moves the records to a larger home, and tells every sibling. Mapping the
most that they could need would be simpler, but Windows charges for every page that is mapped, touched or not.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

WORD = 8  # bytes
WORD_BITS = 64
_WORDS = 1 << WORD_BITS
_HALF_OF_WORDS = _WORDS // 2

NEXT_SIBLING = 0  # its offset in the head


@dataclass(eq=False)
class Region:
    """An array of records, `stride` bytes each. `pointer` and `length` are offsets in the head.

    With a `limit` it grows, and kernels must keep it to that many records. They may read only what has been written,
    unless it `is_sparse`: then the rest reads as 0, at the cost of a test in each load.
    """

    limit: int = 0
    is_sparse: bool = False
    is_constant: bool = False
    stride: int = 0
    pointer: int = 0
    length: int = 0

    @property
    def grows(self) -> bool:
        return self.limit > 0


@dataclass(eq=False)
class Field:
    """A signed number `width` bytes wide: in each record of a `region`, or else `count` times in the head.

    An entry point holds the address of a function, which takes the memory and so many `arguments` more.
    """

    width: int
    count: int = 1
    region: Region | None = None
    is_constant: bool = False
    arguments: int | None = None
    name: str = ""
    offset: int = 0

    @property
    def is_array(self) -> bool:
        return self.region is not None or self.count > 1


# To a type checker, a kernel is ordinary Python over numbers and lists.
Column = int | list[int]


def number() -> int:
    return cast(int, Field(WORD))


def numbers(count: int) -> list[int]:
    return cast(list[int], Field(WORD, count))


def setting() -> Any:
    """Set before play, and left out when a game is copied."""
    return Field(WORD, is_constant=True)


def entry_point(arguments: int = 2) -> Callable[..., int]:
    """A function of the compiled rules, which takes the game and so many arguments more."""
    return cast(Callable[..., int], Field(WORD, is_constant=True, arguments=arguments))


def column(region: Region, width: int) -> list[int]:
    field = Field(width, region=region, is_constant=region.is_constant, offset=region.stride)
    region.stride += width
    return cast(list[int], field)


def array(width: int) -> list[int]:
    return column(Region(), width)


def growing(limit: int) -> list[int]:
    """An array of words, each of which is written before it is read."""
    return column(Region(limit), WORD)


def sparse(limit: int) -> list[int]:
    """An array of words that grows, and is 0 wherever nothing has been written."""
    return column(Region(limit, is_sparse=True), WORD)


def table(width: int) -> list[int]:
    """An array that never changes, which all copies of a game share."""
    return column(Region(is_constant=True), width)


@dataclass(frozen=True)
class Layout:
    """The head is `size` bytes long, and those from `copied` on are copied with the game."""

    fields: dict[str, Field]
    copied: int
    size: int


def lay_out(declaration: type) -> Layout:
    fields = {name: field for name, field in vars(declaration).items() if isinstance(field, Field)}
    for name, field in fields.items():
        field.name = name

    offset = NEXT_SIBLING + WORD
    for region in dict.fromkeys(field.region for field in fields.values() if field.region):
        region.pointer = offset
        region.length = offset + WORD
        offset += 2 * WORD

    in_head = [field for field in fields.values() if field.region is None]
    copied = _place([field for field in in_head if field.is_constant], offset)
    size = _place([field for field in in_head if not field.is_constant], copied)
    return Layout(fields, copied, size)


def _place(fields: list[Field], offset: int) -> int:
    """One after another from that offset. It gives the offset at which they end."""
    for field in fields:
        field.offset = offset
        offset += field.width * field.count
    return offset


def signed(value: int) -> int:
    """As a word holds it."""
    return (value + _HALF_OF_WORDS) % _WORDS - _HALF_OF_WORDS
