"""Many games, in batches, on several cores.

Native code runs in threads, since it does not hold Python's lock. Anything with Python in its games runs in processes.
"""

import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from typing import TYPE_CHECKING

from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.randomness import game_seed
from tilewright.engine.state import Setup
from tilewright.lab.bots import Bot, BuiltIn, any_thinks, native_seats, seat_streams
from tilewright.lab.tally import Tally
from tilewright.language.program import Program

if TYPE_CHECKING:
    from tilewright.lab.native_games import NativeGames
    from tilewright.native.table import NativeRules

# Short enough for Ctrl-C to lose little, and long enough for Python's share to be small.
_BATCH_SECONDS = 0.1
_BATCHES_AHEAD = 3
# Below this, starting another process takes longer than it saves.
_GAMES_A_PROCESS = 10


class Simulation:
    """With `native` rules, games run natively. If a bot is written in Python, only the other bots' thinking does."""

    def __init__(self, program: Program, bots: Sequence[Bot], seed: int, native: "NativeRules | None" = None) -> None:
        self.machine = native.machine if native else Machine(program)
        self.bots, self.seed, self.native = bots, seed, native
        self.is_all_native = native is not None and all(isinstance(bot, BuiltIn) for bot in bots)
        self._tables: dict[int, NativeGames] = {}
        self._is_stopping = False

    def play_game(self, seed: int, observe: Callable[[Match], None] = lambda _: None) -> Match:
        """On the reference engine. `observe` sees each decision."""
        setup = Setup(self.machine.program, len(self.bots), seed)
        if self.native and not self.is_all_native and any_thinks(self.bots):
            from tilewright.native.twin import TwinMatch

            match: Match = TwinMatch(self.native, setup, native_seats(self.bots), compares=False)
        else:
            match = Match(self.machine, setup, checks_invariants=False)
        streams = seat_streams(seed, len(self.bots))
        while decision := match.state.decision:
            observe(match)
            match.take(self.bots[decision.player].choose(match, streams[decision.player]))
        return match

    def native_games(self) -> "NativeGames":
        """This thread's."""
        from tilewright.lab.native_games import NativeGames

        assert self.native is not None
        if (thread := threading.get_ident()) not in self._tables:
            self._tables[thread] = NativeGames(self.native, self.bots, self.seed, self.play_game)
        return self._tables[thread]

    def play(self, games: range) -> tuple[Tally, float]:
        """Also gives the seconds that it took. Raises GameStopped."""
        started, tally = time.perf_counter(), Tally()
        if self.is_all_native:
            native = self.native_games()
            tally = tally if self._is_stopping else native.play(games)
        else:
            for game in games:
                tally.count(self.play_game(game_seed(self.seed, game)))
        return tally, time.perf_counter() - started

    def batches(self, games: int, workers: int) -> Generator[Tally, None, None]:
        """In the order of the games, so that the first game to fail is the one reported."""
        workers = max(1, min(workers, games if self.is_all_native else games // _GAMES_A_PROCESS))
        if workers == 1 and not self.is_all_native:
            yield from (self.play(range(game, game + 1))[0] for game in range(games))
            return
        pool, play = self._pool(workers)
        running: deque[Future[tuple[Tally, float]]] = deque()
        start, size = 0, 1
        try:
            while running or start < games:
                while start < games and len(running) < workers * _BATCHES_AHEAD:
                    stop = start + min(size, -(-(games - start) // workers))
                    running.append(pool.submit(play, range(start, stop)))
                    start = stop
                tally, seconds = _result(running.popleft())
                size = max(1, min(8 * size, int(_BATCH_SECONDS * tally.games / max(seconds, 1e-6))))
                yield tally
        finally:
            self._is_stopping = True
            for native in list(self._tables.values()):
                native.table.interrupt()
            pool.shutdown(cancel_futures=True)
            self._tables, self._is_stopping = {}, False

    def _pool(self, workers: int) -> tuple[Executor, Callable[[range], tuple[Tally, float]]]:
        if self.is_all_native:
            return ThreadPoolExecutor(workers), self.play
        arguments = self.machine.program, self.bots, self.seed, self.native is not None
        return ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, arguments), _play_in_worker


def _result(future: "Future[tuple[Tally, float]]") -> tuple[Tally, float]:
    """On Windows, a wait with no time limit is deaf to Ctrl-C."""
    while True:
        try:
            return future.result(timeout=0.2)
        except TimeoutError:
            if future.done():
                raise


_worker: list[Simulation] = []


def _start_worker(program: Program, bots: Sequence[Bot], seed: int, natively: bool) -> None:
    from tilewright.lab.engines import compile_natively

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    _worker.append(
        Simulation(program, bots, seed, compile_natively(program, len(bots), lambda _: None) if natively else None)
    )


def _play_in_worker(games: range) -> tuple[Tally, float]:
    return _worker[0].play(games)
