"""A full disk or a lack of memory, which can strike anywhere and is nobody's mistake."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span, fail

THIS_COMPUTER = Span("this computer")
FOR_MORE_MEMORY = "close other programs, or ask for fewer --workers"

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_WINDOWS_PAGING_FILE_TOO_SMALL = 1455


@contextmanager
def naming_shortages() -> Iterator[None]:
    """Turns one into a TilewrightError."""
    try:
        yield
    except Exception as error:
        if _is_full_disk(error):
            fault = "the disk is full, so the output or a temporary file cannot be written"
            fail(Code.MACHINE, THIS_COMPUTER, fault, "make room, and run the command again")
        if _is_out_of_memory(error):
            fail(Code.MACHINE, THIS_COMPUTER, "there is not enough memory", FOR_MORE_MEMORY)
        raise


def _is_full_disk(error: Exception) -> bool:
    # `tempfile` tries a write in each folder, and does not pass on why they all failed.
    return isinstance(error, OSError) and (error.errno in _NO_ROOM or "No usable temporary directory" in str(error))


def _is_out_of_memory(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM or getattr(error, "winerror", None) == _WINDOWS_PAGING_FILE_TOO_SMALL
    return isinstance(error, MemoryError) or error.args == ("can't start new thread",)
