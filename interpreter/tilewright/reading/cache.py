"""The folder for compiled code and finished games. If it cannot be written, that costs only time."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from tilewright.reading.problems import TilewrightError, printable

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


def _warn(reason: str) -> None:
    from multiprocessing import parent_process

    is_worker = parent_process() is not None  # its command has said it already
    if not has_lost_writes() and not is_worker:
        warning = f"warning: the cache cannot keep this run's work, so the next run will do it again: {reason}"
        logging.getLogger("tilewright").warning(printable(warning))
    _unwritable.add(cache_folder())
