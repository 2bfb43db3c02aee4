"""How many workers this machine can bear."""

import sys

import psutil

_MEGABYTE = 2**20
# With room to spare. A thread has a stack, a heap and its games' memory. A process also has Python and our modules.
_THREAD_BYTES = 100 * _MEGABYTE
_PROCESS_BYTES = 200 * _MEGABYTE
# Windows waits on at most 63 handles at once, and a process pool needs two for itself.
_MOST_PROCESSES_ON_WINDOWS = 61


def spare_memory() -> int:
    """In bytes: what can be had without swapping, and within any `ulimit -v`."""
    spare = psutil.virtual_memory().available
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        limit, _ = process.rlimit(psutil.RLIMIT_AS)
        if limit != psutil.RLIM_INFINITY:
            spare = min(spare, limit - process.memory_info().vms)
    return spare


def allowed_workers(wanted: int, *, in_threads: bool) -> int:
    """As many as the operating system takes."""
    if sys.platform == "win32" and not in_threads:
        return min(wanted, _MOST_PROCESSES_ON_WINDOWS)
    return wanted


def affordable_workers(wanted: int, *, in_threads: bool) -> int:
    """As many as there is memory for, and at least one."""
    each = _THREAD_BYTES if in_threads else _PROCESS_BYTES
    return max(1, min(wanted, spare_memory() // each))
