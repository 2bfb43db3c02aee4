"""Sharing out a job's games, in batches, among threads, processes or a cluster.

Native code runs in threads, since it does not hold Python's lock. Anything with Python in its games runs in processes.
"""

import math
import os
import pickle
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import Any, Protocol, TypeVar
from weakref import WeakKeyDictionary

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import TilewrightError, fail
from tilewright.reading.shortages import FOR_MORE_MEMORY, THIS_COMPUTER
from tilewright.reading.words import counted
from tilewright.simulation.capacity import affordable_workers, allowed_workers
from tilewright.simulation.processes import tie_to_parent

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_BATCHES_AHEAD = 3
# Below this, starting another process takes longer than it saves.
_GAMES_A_PROCESS = 10
_JOBS_KEPT = 4
_MOST_GROWTH_A_BATCH = 8
# On Windows, a wait with no time limit is deaf to Ctrl-C.
_WAITING_SECONDS = 0.2
_FETCHING_SECONDS = 60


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

    def __init__(
        self, workers: int, *, starts_processes: bool = True, tell: Callable[[str], None] = lambda _: None
    ) -> None:
        self.workers = workers
        self.starts_processes = starts_processes
        self.tell = tell
        # Called several times a second while a batch is awaited. It may raise, to stop the job.
        self.on_wait: Callable[[], None] = lambda: None
        # Both are keyed by whether the workers are threads.
        self._limits: dict[bool, int] = {}
        self._executors: dict[bool, Executor] = {}
        self._packed: WeakKeyDictionary[Job[Any], tuple[str, bytes]] = WeakKeyDictionary()

    def close(self) -> None:
        for executor in self._executors.values():
            executor.shutdown(cancel_futures=True)

    def packed(self, job: Job[Any]) -> tuple[str, bytes]:
        if job not in self._packed:
            self._packed[job] = secrets.token_hex(16), pickle.dumps(job)
        return self._packed[job]

    def worker_count(self, job: Job[Any], games: int) -> int:
        if job.is_all_native:
            useful = games
        elif self.starts_processes:
            useful = games // _GAMES_A_PROCESS
        else:
            useful = 1
        return 1 if useful <= 1 else min(useful, self._limit(in_threads=job.is_all_native))

    def _limit(self, *, in_threads: bool) -> int:
        """It is settled once, before the workers themselves take any memory."""
        if in_threads not in self._limits:
            allowed = allowed_workers(self.workers, in_threads=in_threads)
            limit = affordable_workers(allowed, in_threads=in_threads)
            if limit < allowed:
                self.tell(f"Memory is short, so this uses {counted(limit, 'worker')} and not {allowed}.")
            self._limits[in_threads] = limit
        return self._limits[in_threads]

    def _executor(self, *, in_threads: bool) -> Executor:
        if in_threads not in self._executors:
            limit = self._limit(in_threads=in_threads)
            if in_threads:
                self._executors[in_threads] = ThreadPoolExecutor(limit)
            else:
                self._executors[in_threads] = ProcessPoolExecutor(limit, get_context("spawn"), tie_to_parent)
        return self._executors[in_threads]

    def submit(self, job: Job[Any], games: range, worker_count: int) -> Pending:
        if job.is_all_native:
            return self._executor(in_threads=True).submit(_timed, job, games)
        if worker_count == 1:
            return _Deferred(job, games)
        return self._executor(in_threads=False).submit(play_packed, *self.packed(job), games)

    def outcome(self, pending: Pending) -> Outcome:
        while True:
            try:
                return pending.result(timeout=_WAITING_SECONDS)
            except TimeoutError:
                if pending.done():
                    return pending.result(timeout=_FETCHING_SECONDS)
                self.while_waiting()
                self.on_wait()

    def while_waiting(self) -> None:
        pass

    def batches(self, job: Job[T], games: range) -> Generator[T, None, None]:
        """In the order of the games, so that the first game to fail is the one reported."""
        running: deque[tuple[Pending, int]] = deque()
        unsent = games
        size = 1
        try:
            while running or unsent:
                worker_count = self.worker_count(job, len(games))
                while unsent and len(running) < worker_count * _BATCHES_AHEAD:
                    count = min(size, math.ceil(len(unsent) / worker_count))
                    running.append((self.submit(job, unsent[:count], worker_count), count))
                    unsent = unsent[count:]
                oldest, count = running[0]
                result, seconds = self.outcome(oldest)
                running.popleft()
                if isinstance(result, TilewrightError):
                    raise result
                size = self._next_size(size, count, seconds)
                yield result
        except BrokenProcessPool:
            fault = "a worker process ended in the middle of its games, perhaps for lack of memory"
            fail(Code.MACHINE, THIS_COMPUTER, fault, FOR_MORE_MEMORY)
        finally:
            job.interrupt()
            for pending, _ in running:
                if not pending.cancel() and isinstance(pending, Future) and job.is_all_native:
                    pending.exception()  # waits for the thread, which is using the job's memory
            job.release()

    def _next_size(self, size: int, games: int, seconds: float) -> int:
        """Batches start at one game, and grow until each takes about `batch_seconds`."""
        largest = _MOST_GROWTH_A_BATCH * size
        fitting = int(self.batch_seconds * games / seconds) if seconds else largest
        return max(1, min(fitting, largest))


class _Deferred:
    """It is played when it is waited for, in this thread, where Ctrl-C can reach it."""

    def __init__(self, job: Job[Any], games: range) -> None:
        self.job = job
        self.games = games

    def result(self, timeout: float) -> Outcome:
        return _timed(self.job, self.games)

    def done(self) -> bool:
        return True

    def cancel(self) -> bool:
        return True
