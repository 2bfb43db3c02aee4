"""The memory of native games, seen from Python."""

import ctypes
import mmap
import struct
from collections.abc import Iterable, Mapping
from typing import cast

from tilewright.native.codegen.emitter import Column
from tilewright.native.fields import Field, Layout, Region
from tilewright.native.kernel.memory import LAYOUT
from tilewright.native.kernel.search.workspace import FIELDS

_FORMATS = {1: "b", 2: "h", 4: "i", 8: "q"}
_LINE = 64


def _signed(value: int) -> int:
    return (value + 2**63) % 2**64 - 2**63


class Block:
    """Zeroed memory for some regions, of which only the pages that are touched take any."""

    def __init__(self, records: Mapping[str, int], head: int = 0) -> None:
        self.starts: dict[Region, int] = {}
        size = head
        for name, count in sorted(records.items(), key=lambda pair: pair[1]):
            region = FIELDS[name].region
            assert region is not None
            self.starts[region] = size = -(-size // _LINE) * _LINE
            size += region.stride * count
        self.data = mmap.mmap(-1, size + _LINE)
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(self.data))


class Arena:
    """A game's own numbers and regions, with pointers into the blocks that it shares. Or likewise a search's."""

    def __init__(
        self, records: Mapping[str, int], shared: Iterable[Block], settings: Mapping[str, int], layout: Layout = LAYOUT
    ) -> None:
        self._own = Block(records, layout.size)
        self.address = self._own.address
        self._homes = {region: block for block in (*shared, self._own) for region in block.starts}
        for region, block in self._homes.items():
            struct.pack_into("q", self._own.data, region.pointer, block.address + block.starts[region])
        for name, value in settings.items():
            self.set(cast(int, FIELDS[name]), value)

    def _locate(self, column: Column, index: int) -> tuple[str, mmap.mmap, int]:
        field = cast(Field, column)
        if field.region is None:
            return _FORMATS[field.width], self._own.data, field.offset + index * field.width
        block = self._homes[field.region]
        return (
            _FORMATS[field.width],
            block.data,
            block.starts[field.region] + index * field.region.stride + field.offset,
        )

    def get(self, column: Column, index: int = 0) -> int:
        return int(struct.unpack_from(*self._locate(column, index))[0])

    def set(self, column: Column, value: int, index: int = 0) -> None:
        struct.pack_into(*self._locate(column, index), _signed(value))

    def read(self, column: Column, start: int, stop: int) -> list[int]:
        """Of a column that is alone in its region, or in the game itself."""
        format, data, offset = self._locate(column, start)
        return list(struct.unpack_from(f"{stop - start}{format}", data, offset))

    def write(self, column: Column, values: Iterable[int], start: int = 0) -> None:
        format, data, offset = self._locate(column, start)
        signed = list(map(_signed, values))
        struct.pack_into(f"{len(signed)}{format}", data, offset, *signed)
