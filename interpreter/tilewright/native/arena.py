"""Native memory, seen from Python. fields.py tells how it is laid out."""

import ctypes
import mmap
import struct
import weakref
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import cast

from tilewright.native.fields import NEXT_SIBLING, WORD, Column, Field, Layout, Region, signed
from tilewright.native.llvm import support

_FORMATS = {1: "b", 2: "h", 4: "i", 8: "q"}
_CACHE_LINE = 64
_VIEWS_KEPT = 256
_FIRST_LENGTH = 64  # of a region that grows

Head = memoryview  # of words


def _whole_lines(size: int) -> int:
    return -(-size // _CACHE_LINE) * _CACHE_LINE


def _address_of(memory: memoryview) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


@lru_cache(maxsize=_VIEWS_KEPT)
def _memory_at(address: int, size: int) -> memoryview:
    """It owns nothing, so one that is kept after its memory is freed does no harm."""
    return memoryview((ctypes.c_char * size).from_address(address))


def _allocate(region: Region, length: int) -> int:
    address: int | None = support.allocate(length, region.stride)
    if not address:
        raise MemoryError
    return address


def _point(head: Head, region: Region, address: int, length: int) -> None:
    head[region.pointer // WORD] = address
    head[region.length // WORD] = length


def _free_all(heads: list[Head], regions: list[Region]) -> None:
    for address in {head[region.pointer // WORD] for head in heads for region in regions}:
        support.free(address)


class _Siblings:
    """The heads and regions of some memories, all zeroed. They are freed when the last of their arenas is."""

    def __init__(self, layout: Layout, count: int, own: Mapping[Region, int], shared: Mapping[Region, int]) -> None:
        sizes = {
            region: _whole_lines(region.stride * length)
            for region, length in {**own, **shared}.items()
            if not region.grows
        }
        own_size = _whole_lines(layout.size) + sum(sizes.get(region, 0) for region in own)
        shared_size = sum(sizes.get(region, 0) for region in shared)
        self._unused = memoryview(mmap.mmap(-1, count * own_size + shared_size + _CACHE_LINE))

        self.heads: list[Head] = []
        shared_homes = {region: self._home(region, length) for region, length in shared.items()}
        for _ in range(count):
            head = self._take(layout.size).cast("q")
            homes = {region: self._home(region, length) for region, length in own.items()}
            for region, (address, length) in (shared_homes | homes).items():
                _point(head, region, address, length)
            self.heads.append(head)
        for position, head in enumerate(self.heads):
            head[NEXT_SIBLING // WORD] = _address_of(self.heads[(position + 1) % count])

        release = weakref.finalize(self, _free_all, self.heads, [region for region in (*own, *shared) if region.grows])
        release.atexit = False  # a thread may still be playing then

    def _take(self, size: int) -> memoryview:
        taken = self._unused[:size]
        self._unused = self._unused[_whole_lines(size) :]
        return taken

    def _home(self, region: Region, length: int) -> tuple[int, int]:
        """Its address and its length."""
        if region.grows:
            return _allocate(region, _FIRST_LENGTH), _FIRST_LENGTH
        address = _address_of(self._unused)
        self._take(region.stride * length)
        return address, length

    def grow(self, head: Head, region: Region, needed: int) -> None:
        old = head[region.pointer // WORD]
        length = head[region.length // WORD]
        larger = max(needed, 2 * length)
        new = _allocate(region, larger)
        ctypes.memmove(new, old, length * region.stride)
        for sibling in self.heads:
            if sibling[region.pointer // WORD] == old:
                _point(sibling, region, new, larger)
        support.free(old)


class Arena:
    """One memory, such as a game's. While native code runs in it, other threads may touch only what does not grow."""

    def __init__(self, siblings: _Siblings, head: Head) -> None:
        self._siblings = siblings
        self._head = head
        self.address = _address_of(head)

    def _locate(self, column: Column, start: int, count: int) -> tuple[str, memoryview, int]:
        """As `struct` takes them: a format, the memory and an offset."""
        field = cast(Field, column)
        format = f"{count}{_FORMATS[field.width]}"
        region = field.region
        if region is None:
            return format, self._head, field.offset + start * field.width
        if start < 0 or start + count > self._head[region.length // WORD]:
            if start < 0 or not region.grows:
                raise IndexError(f"`{field.name}` has no record {start + max(0, count - 1)}")
            self._siblings.grow(self._head, region, start + count)
        size = self._head[region.length // WORD] * region.stride
        records = _memory_at(self._head[region.pointer // WORD], size)
        offset = start * region.stride + field.offset
        return format, records[offset : offset + count * field.width], 0

    def get(self, column: Column, index: int = 0) -> int:
        return int(struct.unpack_from(*self._locate(column, index, 1))[0])

    def set(self, column: Column, value: int, index: int = 0) -> None:
        struct.pack_into(*self._locate(column, index, 1), signed(value))

    def read(self, column: Column, start: int, stop: int) -> list[int]:
        """Of a column that is alone in its region, or in the head."""
        return list(struct.unpack_from(*self._locate(column, start, stop - start)))

    def buffer(self, column: Column, count: int) -> memoryview:
        """The bytes of the first so many numbers of a column that is alone in its region. They are not copied."""
        return self._locate(column, 0, count)[1]

    def write(self, column: Column, values: Iterable[int], start: int = 0) -> None:
        words = list(values)
        if words and max(words) != signed(max(words)):  # such as a seed, which may use all 64 bits
            words = list(map(signed, words))
        struct.pack_into(*self._locate(column, start, len(words)), *words)


def arenas(
    layout: Layout,
    count: int,
    *,
    own: Mapping[str, int],
    shared: Mapping[str, int],
    settings: Mapping[str, int],
) -> list[Arena]:
    """So many siblings. `own` and `shared` give the lengths of regions, each by the name of one of its columns.

    A region that grows needs no length. Each sibling has its own, unless it is among the `shared`.
    """

    def by_region(lengths: Mapping[str, int]) -> dict[Region, int]:
        return {cast(Region, layout.fields[name].region): length for name, length in lengths.items()}

    common = by_region(shared)
    regions = (field.region for field in layout.fields.values() if field.region)
    growing = {region: 0 for region in regions if region.grows and region not in common}
    siblings = _Siblings(layout, count, growing | by_region(own), common)
    made = [Arena(siblings, head) for head in siblings.heads]
    for arena in made:
        for name, value in settings.items():
            arena.set(cast(Column, layout.fields[name]), value)
    return made
