"""A pool of Dask workers. A job travels with each of its batches, so the workers need none of the user's files."""

import logging
import pickle
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, NoReturn

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span, TilewrightError, fail, problem
from tilewright.simulation.code_digest import code_digest
from tilewright.simulation.workers import Job, Outcome, Pending, WorkerPool, play_packed

_CONNECTING_SECONDS = 10
_SILENCE_SECONDS = 30
_CLOSING_SECONDS = 2
_RECOUNT_SECONDS = 2.0

_DASK_LOGS = ("distributed", "distributed.client")
_OPTION = Span("--cluster")
_ANOTHER_VERSION = "a worker has another version of Tilewright"
_INSTALL_EVERYWHERE = "install the same version of Tilewright on every worker's machine"


def _play_if_alike(digest: str, token: str, packed: bytes, games: range) -> Outcome:
    if digest != code_digest():
        return TilewrightError([problem(Code.CLUSTER, _OPTION, _ANOTHER_VERSION, _INSTALL_EVERYWHERE)]), 0
    return play_packed(token, packed, games)


class _Batch:
    """Unpickling it plays it.

    Dask unpickles a task on the scheduler and again as a worker receives it, and a missing module there
    breaks more than the task. So our task is only `pickle.loads` and some bytes. The scheduler then needs
    no Tilewright, and a worker that lacks it fails with an ordinary exception that comes back to us.
    """

    def __init__(self, token: str, packed: bytes, games: range) -> None:
        self.arguments = (code_digest(), token, packed, games)

    def __reduce__(self) -> tuple[Callable[..., Outcome], tuple[object, ...]]:
        return _play_if_alike, self.arguments


def _fail(fault: str, mend: str) -> NoReturn:
    fail(Code.CLUSTER, _OPTION, fault, mend)


class Cluster(WorkerPool):
    """Dask gives a lost worker's batches to the others. Raises TilewrightError."""

    batch_seconds = 0.5

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        super().__init__(0, tell=tell)
        self.address = address
        self._counted_at = -_RECOUNT_SECONDS
        self._has_told = False
        try:
            from distributed import Client
            from distributed.versions import VersionMismatchWarning
        except ImportError:
            _fail("Dask is not installed", "install Tilewright with its `cluster` extra: pip install '.[cluster]'")
        if not address.strip():  # Dask would start a cluster of its own
            _fail("the address is empty", "give the one that `dask scheduler` prints")
        # Dask logs a traceback for each thing that we say in a line.
        self._log_levels = {log: log.level for log in map(logging.getLogger, _DASK_LOGS)}
        for log in self._log_levels:
            log.setLevel(logging.CRITICAL)
        try:
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                self.client: Any = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError, ImportError) as error:
            self._restore_logs()
            _fail(f"no Dask scheduler answers at `{address}`: {error}", "start one with `dask scheduler`")

    def _restore_logs(self) -> None:
        for log, level in self._log_levels.items():
            log.setLevel(level)

    def _scheduler_lost(self) -> NoReturn:
        fault = f"the Dask scheduler at `{self.address}` has stopped answering"
        _fail(fault, "start it again, and then run the same command")

    def close(self) -> None:
        with suppress(OSError):
            self.client.close(timeout=_CLOSING_SECONDS)
        self._restore_logs()

    def worker_count(self, job: Job[Any], games: int) -> int:
        self.while_waiting()
        return max(1, min(self.workers, games))

    def while_waiting(self) -> None:
        if time.monotonic() - self._counted_at >= _RECOUNT_SECONDS:
            self._count_workers()

    def _count_workers(self) -> None:
        if self.client.status != "running":
            self._scheduler_lost()
        try:
            threads = self.client.nthreads(callback_timeout=_SILENCE_SECONDS)
        except (OSError, RuntimeError, AttributeError, CancelledError):
            self._scheduler_lost()
        self.workers = sum(threads.values())
        self._counted_at = time.monotonic()
        if not self.workers and not self._has_told:
            self.tell(f"Waiting for a worker. Start one with: dask worker {self.address}")
        self._has_told = not self.workers

    def submit(self, job: Job[Any], games: range, worker_count: int) -> Pending:
        batch = pickle.dumps(_Batch(*self.packed(job), games))
        try:
            pending: Pending = self.client.submit(pickle.loads, batch, pure=False)
        except Exception:  # Dask raises a bare Exception once its scheduler has gone
            self._scheduler_lost()
        return pending

    def outcome(self, pending: Pending) -> Outcome:
        from distributed import KilledWorker

        try:
            return super().outcome(pending)
        except ImportError as error:
            _fail(_what_is_missing(error), _INSTALL_EVERYWHERE)
        except KilledWorker:
            _fail("the workers keep dying while they play these games", "their logs say why; they may lack memory")
        except (CancelledError, OSError, MemoryError) as error:
            self._count_workers()  # fails first, if the scheduler is the cause
            _fail(f"a worker could not play its games: {error!r}", "see its log, and run the command again")


def _what_is_missing(error: ImportError) -> str:
    if error.name == "tilewright":
        return "Tilewright is not installed on a worker"
    if (error.name or "").startswith("tilewright."):
        return _ANOTHER_VERSION
    return f"a worker lacks a library that Tilewright needs ({error})"
