"""A pool of Dask workers. A job travels with each of its batches, so the workers need none of the user's files."""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, NoReturn

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span, TilewrightError, fail, problem
from tilewright.simulation.code_digest import code_digest
from tilewright.simulation.workers import Job, Outcome, Pending, WorkerPool, play_packed

_CONNECTING_SECONDS, _RECOUNT_SECONDS = 10, 2.0


def _play_if_alike(digest: str, token: str, packed: bytes, games: range) -> Outcome:
    if digest != code_digest():
        fault, mend = "a worker has another version of Tilewright", "install the same one on every machine"
        return TilewrightError([problem(Code.CLUSTER, Span("--cluster"), fault, mend)]), 0
    return play_packed(token, packed, games)


class Cluster(WorkerPool):
    """Dask gives a lost worker's batches to the others. Raises TilewrightError."""

    batch_seconds = 0.5

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        super().__init__(0)
        self.address, self.tell = address, tell
        self._counted_at, self._has_told = -_RECOUNT_SECONDS, False
        try:
            from distributed import Client
        except ImportError:
            self._fail("Dask is not installed", "install Tilewright with its `cluster` extra: pip install '.[cluster]'")
        if not address.strip():  # Dask would start a cluster of its own
            self._fail("the address is empty", "give the one that `dask scheduler` prints")
        try:
            self.client: Any = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError, ImportError) as error:
            self._fail(f"no Dask scheduler answers at `{address}`: {error}", "start one with `dask scheduler`")

    def _fail(self, fault: str, mend: str) -> NoReturn:
        fail(Code.CLUSTER, Span("--cluster"), fault, mend)

    def _lost(self, error: BaseException) -> NoReturn:
        self._fail(f"the cluster at `{self.address}` failed: {error!r}", "see its log, and run the command again")

    def close(self) -> None:
        self.client.close()

    def worker_count(self, job: Job[Any], games: int) -> int:
        self.while_waiting()
        return max(1, min(self.workers, games))

    def while_waiting(self) -> None:
        if time.monotonic() - self._counted_at < _RECOUNT_SECONDS:
            return
        try:
            self.workers, self._counted_at = sum(self.client.nthreads().values()), time.monotonic()
        except (OSError, RuntimeError, AttributeError) as error:
            self._lost(error)
        if not self.workers and not self._has_told:
            self.tell(f"Waiting for a worker. Start one with: dask worker {self.address}")
        self._has_told = not self.workers

    def submit(self, job: Job[Any], games: range, worker_count: int) -> Pending:
        try:
            pending: Pending = self.client.submit(_play_if_alike, code_digest(), *self.packed(job), games, pure=False)
        except Exception as error:  # Dask raises a bare Exception once its scheduler has gone
            self._lost(error)
        return pending

    def outcome(self, pending: Pending) -> Outcome:
        from distributed import KilledWorker

        try:
            return super().outcome(pending)
        except (KilledWorker, CancelledError, OSError, ImportError) as error:
            self._lost(error)
