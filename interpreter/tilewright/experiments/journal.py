"""A simulation's finished games, kept in the cache folder so that a run can go on where it stopped."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from tilewright.experiments.rows import Rows
from tilewright.reading.cache import cache_folder, writing_to_cache

_MOST_FILES = 2_000
_MOST_BYTES = 1 << 30
_NAME_LENGTH = 32
_NUMBER = np.dtype("<i8")


class Journal:
    """Each row has a fixed place and a checksum, so a kill, or a second run of the same games, can spoil nothing.

    A folder that cannot be written costs only the resuming.
    """

    def __init__(self, digest: str, width: int) -> None:
        self.path = cache_folder() / "runs" / f"{digest[:_NAME_LENGTH]}.rows"
        self.width = width

    def read(self, most: int) -> Rows:
        """The first games, up to any that is missing or damaged."""
        data = b""
        size = (self.width + 1) * _NUMBER.itemsize
        with suppress(OSError), self.path.open("rb") as stream:
            data = stream.read(most * size)
            self.path.touch()
        rows = np.frombuffer(data[: len(data) - len(data) % size], _NUMBER).reshape(-1, self.width + 1)
        sound = next((at for at, row in enumerate(rows) if row[-1] != _checksum(at, row[:-1])), len(rows))
        return rows[:sound, :-1].astype(np.int64)

    def write(self, first: int, rows: Rows) -> None:
        checked = np.column_stack([rows, [_checksum(at, row) for at, row in enumerate(rows, first)]]).astype(_NUMBER)
        with writing_to_cache():
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with suppress(OSError):  # another run may be making room too
                    _make_room(self.path.parent)
                self.path.touch()
            with self.path.open("r+b") as stream:
                stream.seek(first * checked[0].nbytes)
                stream.write(checked.tobytes())


def _checksum(position: int, row: Rows) -> int:
    return 1 + zlib.crc32(row.astype(_NUMBER).tobytes(), position)


def _make_room(folder: Path) -> None:
    total = 0
    for number, path in enumerate(sorted(folder.glob("*.rows"), key=os.path.getmtime, reverse=True)):
        total += path.stat().st_size
        if number >= _MOST_FILES or total > _MOST_BYTES:
            path.unlink()
