"""One rulebook played by one set of bots, game after game."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tilewright.bots.builtin import Bot, BuiltIn
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.randomness import game_seed
from tilewright.experiments.rows import Columns, Rows, Trace
from tilewright.experiments.tracing import NativeTracer, trace_by_reference, trace_of
from tilewright.language.program import Program
from tilewright.native.codegen.probes import Probes
from tilewright.simulation.engine_choice import Tell, compile_natively
from tilewright.simulation.job import Simulation


@dataclass(frozen=True)
class Terms:
    """`other` are the rules that each game is held against. If they `rotate`, the bots move up a seat every game."""

    program: Program
    other: Program | None
    bots: Sequence[Bot]
    rotate: bool
    seed: int
    natively: bool


class Trial:
    """A job for a worker pool."""

    def __init__(self, terms: Terms, tell: Tell = lambda _: None) -> None:
        self.terms, bots = terms, list(terms.bots)
        self.columns = Columns.of(terms.program, len(bots))
        self.native, self.native_other = (
            compile_natively(each, len(bots), tell, Probes(claims=[(measure, None) for measure in each.measures]))
            if each and terms.natively
            else None
            for each in (terms.program, terms.other)
        )
        self.other = Machine(terms.other) if terms.other else None
        seatings = [bots[-shift:] + bots[:-shift] for shift in range(len(bots) if terms.rotate else 1)]
        self.simulations = [Simulation(terms.program, seated, terms.seed, self.native) for seated in seatings]
        is_compiled = self.native is not None and (terms.other is None or self.native_other is not None)
        self.is_all_native = is_compiled and all(isinstance(bot, BuiltIn) for bot in bots)
        self._tracers: dict[tuple[int, Simulation], NativeTracer] = {}
        self._is_interrupted = False

    def __reduce__(self) -> tuple[Callable[[Terms], "Trial"], tuple[Terms]]:
        return Trial, (self.terms,)

    def play(self, games: range) -> Rows:
        """Raises GameStopped."""
        traces = (self._trace(game) for game in games if not self._is_interrupted)
        return np.array([self.columns.row(trace) for trace in traces if trace], np.int64)

    def interrupt(self) -> None:
        self._is_interrupted = True
        for tracer in list(self._tracers.values()):
            tracer.instance.interrupt()

    def release(self) -> None:
        self._tracers, self._is_interrupted = {}, False

    def match(self, game: int) -> Match:
        """That game again, on the reference engine, which can tell it. Raises GameStopped."""
        simulation = self.simulations[game % len(self.simulations)]
        if self.is_all_native and (match := simulation.native_games().explain(game)).finished:
            return match
        return simulation.play_game(game_seed(self.terms.seed, game))

    def _trace(self, game: int) -> Trace | None:
        simulation, seed = self.simulations[game % len(self.simulations)], game_seed(self.terms.seed, game)
        if self.is_all_native:
            assert self.native is not None
            if (key := (threading.get_ident(), simulation)) not in self._tracers:
                self._tracers[key] = NativeTracer(self.native, self.native_other, simulation.bots)
            if self._is_interrupted or (trace := self._tracers[key].trace(seed)):
                return None if self._is_interrupted else trace
            if self._is_interrupted:
                return None
            # A rule or measure that failed stops it here. If none did, the game outgrew native code.
            if (match := simulation.native_games().explain(game, lists_every_move=True)).finished:
                trace_of(match, None, 0)
        return trace_by_reference(simulation, self.other, seed)
