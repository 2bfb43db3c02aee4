"""The folder for compiled code, trained bots and finished games. If it cannot be written, that costs only time."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from tilewright.reading.problems import TilewrightError, printable
from tilewright.reading.writing import write_whole

_DIGEST_SIZE = hashlib.sha256().digest_size
_unwritable: set[Path] = set()


def cache_folder() -> Path:
    return Path(os.environ.get("TILEWRIGHT_CACHE") or platformdirs.user_cache_dir("tilewright"))


def has_lost_writes() -> bool:
    return cache_folder() in _unwritable


@contextmanager
def writing_to_cache() -> Iterator[None]:
    """A write that fails is given up, and the user is told once."""
    try:
        yield
    except OSError as error:
        _warn(f"`{cache_folder()}` cannot be written: {error.strerror}")
    except TilewrightError as error:
        _warn(error.problems[0].message)


@dataclass(frozen=True)
class CacheFiles:
    """The cache's files with one ending. Only the `most` that were last used are kept.

    A file starts with a digest of its key and its content, so one that is damaged or misplaced is never believed.
    """

    ending: str
    most: int

    def _path(self, key: bytes) -> Path:
        return cache_folder() / f"{key.hex()[:32]}{self.ending}"

    def read(self, key: bytes) -> bytes | None:
        path = self._path(key)
        try:
            kept = path.read_bytes() if path.is_file() else b""
        except OSError:
            return None
        content = kept[_DIGEST_SIZE:]
        if kept[:_DIGEST_SIZE] != hashlib.sha256(key + content).digest():
            return None
        with suppress(OSError):
            path.touch()
        return content

    def write(self, key: bytes, content: bytes) -> None:
        with writing_to_cache():
            write_whole(self._path(key), hashlib.sha256(key + content).digest() + content, overwrite=True)
        with suppress(OSError):
            for stale in sorted(cache_folder().glob(f"*{self.ending}"), key=os.path.getmtime)[: -self.most]:
                stale.unlink()


def _warn(reason: str) -> None:
    from multiprocessing import parent_process

    is_worker = parent_process() is not None  # its command has said it already
    if not has_lost_writes() and not is_worker:
        warning = f"warning: the cache cannot keep this run's work, so the next run will do it again: {reason}"
        logging.getLogger("tilewright").warning(printable(warning))
    _unwritable.add(cache_folder())
