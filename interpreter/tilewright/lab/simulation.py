"""Many games, in batches. The totals are whole numbers, so they do not depend on how the batches are shared out."""

import math
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import islice
from multiprocessing import get_context

from tilewright.engine import randomness
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.state import Setup
from tilewright.lab.bots import make_bot, play_out
from tilewright.language.program import Program
from tilewright.reading import limits

_BATCH = 5
_BATCHES_AHEAD = 4
_SHARES_OF_A_WIN = math.lcm(*range(1, limits.PLAYERS + 1))


@dataclass
class Tally:
    games: int
    points: list[int]
    win_shares: list[int]

    @classmethod
    def empty(cls, seats: int) -> "Tally":
        return cls(0, [0] * seats, [0] * seats)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.points = [one + more for one, more in zip(self.points, other.points, strict=True)]
        self.win_shares = [one + more for one, more in zip(self.win_shares, other.win_shares, strict=True)]

    @property
    def mean_scores(self) -> list[float]:
        return [points / self.games for points in self.points]

    @property
    def win_rates(self) -> list[float]:
        return [shares / _SHARES_OF_A_WIN / self.games for shares in self.win_shares]


def game_seed(seed: int, game: int) -> int:
    return randomness.stream(seed, f"game {game + 1}")


class Simulation:
    def __init__(self, program: Program, bots: Sequence[str], seed: int) -> None:
        self.machine = Machine(program)
        self.bots = bots
        self.seed = seed

    def play(self, games: range) -> Tally:
        """Raises GameStopped."""
        seats = range(len(self.bots))
        tally = Tally.empty(len(seats))
        for game in games:
            seed = game_seed(self.seed, game)
            match = Match(self.machine, Setup(self.machine.program, len(seats), seed), checks_invariants=False)
            play_out(match, [make_bot(name, seed, seat) for seat, name in enumerate(self.bots)])
            winners = match.state.winners
            shares = [_SHARES_OF_A_WIN // len(winners) if seat in winners else 0 for seat in seats]
            tally.add(Tally(1, match.state.scores, shares))
        return tally

    def batches(self, games: int, workers: int) -> Iterator[Tally]:
        """In the order of the games, so that the first game to fail is the one reported."""
        ranges = (range(start, min(start + _BATCH, games)) for start in range(0, games, _BATCH))
        workers = min(workers, math.ceil(games / _BATCH))
        if workers == 1:
            yield from map(self.play, ranges)
            return
        arguments = self.machine.program, self.bots, self.seed
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, arguments)
        try:
            running = [pool.submit(_play_in_worker, batch) for batch in islice(ranges, workers * _BATCHES_AHEAD)]
            while running:
                running += [pool.submit(_play_in_worker, batch) for batch in islice(ranges, 1)]
                yield running.pop(0).result()
        finally:
            pool.shutdown(cancel_futures=True)


_worker: list[Simulation] = []


def _start_worker(program: Program, bots: Sequence[str], seed: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    _worker.append(Simulation(program, bots, seed))


def _play_in_worker(games: range) -> Tally:
    return _worker[0].play(games)
