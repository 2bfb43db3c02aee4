"""Sharing out a job's games, in batches, among threads, processes or a cluster.

Native code runs in threads, since it does not hold Python's lock. Anything with Python in its games runs in processes.
"""

import os
import pickle
import secrets
import threading
import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from typing import Any, Protocol, TypeVar
from weakref import WeakKeyDictionary

from tilewright.reading.problems import TilewrightError
from tilewright.simulation.processes import tie_to_parent

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_BATCHES_AHEAD = 3
# Below this, starting another process takes longer than it saves.
_GAMES_A_PROCESS = 10
_JOBS_KEPT = 4


class Job(Protocol[T_co]):
    """A game's result depends on its number alone. A job can be pickled, and played by several threads at once."""

    is_all_native: bool

    def play(self, games: range) -> T_co: ...

    def interrupt(self) -> None:
        """From another thread. The results of the batches that are running are then of no use."""

    def release(self) -> None:
        """Frees its memory, and undoes an interruption."""


# A batch's result or its fault, and the seconds that it took.
Outcome = tuple[Any, float]


class Pending(Protocol):
    def result(self, timeout: float) -> Outcome: ...

    def done(self) -> bool: ...

    def cancel(self) -> object: ...


def _timed(job: Job[Any], games: range) -> Outcome:
    started = time.perf_counter()
    try:
        return job.play(games), time.perf_counter() - started
    except TilewrightError as error:
        return error, 0


_unpacked: dict[str, Job[Any]] = {}
_unpacking = threading.Lock()


def play_packed(token: str, packed: bytes, games: range) -> Outcome:
    """In another process, which keeps the latest jobs so as to compile each once."""
    with _unpacking:
        if token not in _unpacked:
            _unpacked[token] = pickle.loads(packed)
            for stale in list(_unpacked)[:-_JOBS_KEPT]:
                del _unpacked[stale]
        job = _unpacked[token]
    return _timed(job, games)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool:
    """This machine's cores. Close it afterwards."""

    # Short enough for Ctrl-C to lose little, and long enough for the cost of sending one to be small.
    batch_seconds = 0.1

    def __init__(self, workers: int, *, starts_processes: bool = True) -> None:
        self.workers, self.starts_processes = workers, starts_processes
        self._pools: dict[bool, Executor] = {}
        self._packed: WeakKeyDictionary[Job[Any], tuple[str, bytes]] = WeakKeyDictionary()

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    def packed(self, job: Job[Any]) -> tuple[str, bytes]:
        if job not in self._packed:
            self._packed[job] = secrets.token_hex(16), pickle.dumps(job)
        return self._packed[job]

    def worker_count(self, job: Job[Any], games: int) -> int:
        return max(
            1, min(self.workers, games if job.is_all_native else games // _GAMES_A_PROCESS * self.starts_processes)
        )

    def submit(self, job: Job[Any], games: range, worker_count: int) -> Pending:
        if job.is_all_native:
            pool = self._pools.get(True) or self._pools.setdefault(True, ThreadPoolExecutor(self.workers))
            return pool.submit(_timed, job, games)
        if worker_count == 1:
            return _Deferred(job, games)
        if False not in self._pools:
            self._pools[False] = ProcessPoolExecutor(self.workers, get_context("spawn"), tie_to_parent)
        return self._pools[False].submit(play_packed, *self.packed(job), games)

    def outcome(self, pending: Pending) -> Outcome:
        """On Windows, a wait with no time limit is deaf to Ctrl-C."""
        while True:
            try:
                return pending.result(timeout=0.2)
            except TimeoutError:
                if pending.done():
                    return pending.result(timeout=60)
                self.while_waiting()

    def while_waiting(self) -> None:
        pass

    def batches(self, job: Job[T], games: range) -> Generator[T, None, None]:
        """In the order of the games, so that the first game to fail is the one reported."""
        running: deque[tuple[Pending, int]] = deque()
        start, size = games.start, 1
        try:
            while running or start < games.stop:
                worker_count = self.worker_count(job, len(games))
                while start < games.stop and len(running) < worker_count * _BATCHES_AHEAD:
                    number = min(size, -(-(games.stop - start) // worker_count))
                    running.append((self.submit(job, range(start, start + number), worker_count), number))
                    start += number
                result, seconds = self.outcome(running[0][0])
                size = max(1, min(8 * size, int(self.batch_seconds * running.popleft()[1] / max(seconds, 1e-6))))
                if isinstance(result, TilewrightError):
                    raise result
                yield result
        finally:
            job.interrupt()
            for pending, _ in running:
                if not pending.cancel() and isinstance(pending, Future) and job.is_all_native:
                    pending.exception()
            job.release()


class _Deferred:
    """It is played when it is waited for, in this thread, where Ctrl-C can reach it."""

    def __init__(self, job: Job[Any], games: range) -> None:
        self.job, self.games = job, games

    def result(self, timeout: float) -> Outcome:
        return _timed(self.job, self.games)

    def done(self) -> bool:
        return True

    def cancel(self) -> bool:
        return True
