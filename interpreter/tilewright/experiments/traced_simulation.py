"""A simulation that keeps a row for each game, where a plain one keeps only totals."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from tilewright.bots.builtin import Bot, BuiltIn
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.randomness import game_seed
from tilewright.experiments.rows import Columns, Rows, Trace
from tilewright.experiments.tracing import NativeTracer, trace_by_reference, trace_of
from tilewright.language.program import Program
from tilewright.native.instance import NativeRules
from tilewright.native.trained.model import Model
from tilewright.simulation.engine_choice import Tell, compile_with_measures
from tilewright.simulation.job import Simulation
from tilewright.training.repeats import training_of
from tilewright.training.trainer import with_model


@dataclass(frozen=True)
class SimulationSettings:
    """`other` are the rules that each game is held against. If they `rotate`, the bots move up a seat every game.

    Trained bots play by the `models`, each of which is one training.
    """

    program: Program
    other: Program | None
    bots: Sequence[Bot]
    rotate: bool
    seed: int
    natively: bool
    models: Mapping[int, Model] = field(default_factory=dict)


class TracedSimulation:
    """A job for a worker pool."""

    def __init__(self, settings: SimulationSettings, tell: Tell = lambda _: None) -> None:
        self.settings = settings
        bots = list(settings.bots)
        self.columns = Columns.of(settings.program, len(bots))
        self.native = self._compiled(settings.program, tell)
        self.native_other = self._compiled(settings.other, tell)
        self.other = Machine(settings.other) if settings.other else None
        self.seatings = [bots[-shift:] + bots[:-shift] for shift in range(len(bots) if settings.rotate else 1)]
        self._simulations: dict[tuple[int, Model | None], Simulation] = {}
        is_compiled = self.native is not None and (settings.other is None or self.native_other is not None)
        self.is_all_native = is_compiled and all(isinstance(bot, BuiltIn) for bot in bots)
        self._tracers: dict[tuple[int, int], NativeTracer] = {}
        self._is_interrupted = False

    def _compiled(self, program: Program | None, tell: Tell) -> NativeRules | None:
        if program is None or not self.settings.natively:
            return None
        return compile_with_measures(program, len(self.settings.bots), tell)

    def __reduce__(self) -> tuple[Callable[[SimulationSettings], "TracedSimulation"], tuple[SimulationSettings]]:
        return TracedSimulation, (self.settings,)

    def play(self, games: range) -> Rows:
        """Raises GameStopped."""
        traces = (self._trace(game) for game in games if not self._is_interrupted)
        return np.array([self.columns.row(trace) for trace in traces if trace], np.int64)

    def interrupt(self) -> None:
        self._is_interrupted = True
        for tracer in list(self._tracers.values()):
            tracer.instance.interrupt()

    def release(self) -> None:
        self._tracers = {}
        self._is_interrupted = False

    def _model(self, game: int) -> Model | None:
        return self.settings.models.get(training_of(game, len(self.settings.bots)))

    def _simulation(self, game: int) -> Simulation:
        """With that game's seating and training."""
        seating = game % len(self.seatings)
        model = self._model(game)
        if (seating, model) not in self._simulations:
            bots = [with_model(bot, model) if model else bot for bot in self.seatings[seating]]
            self._simulations[seating, model] = Simulation(self.settings.program, bots, self.settings.seed, self.native)
        return self._simulations[seating, model]

    def match(self, game: int) -> Match:
        """That game again, on the reference engine, which can tell it. Raises GameStopped."""
        simulation = self._simulation(game)
        if self.is_all_native and (match := simulation.native_games().explain(game)).finished:
            return match
        return simulation.play_game(game_seed(self.settings.seed, game))

    def _trace(self, game: int) -> Trace | None:
        simulation = self._simulation(game)
        seed = game_seed(self.settings.seed, game)
        if self.is_all_native:
            assert self.native is not None
            if (key := (threading.get_ident(), game % len(self.seatings))) not in self._tracers:
                self._tracers[key] = NativeTracer(self.native, self.native_other, simulation.bots)
            if model := self._model(game):
                self._tracers[key].instance.load_model(model)
            trace = None if self._is_interrupted else self._tracers[key].trace(seed)
            if self._is_interrupted:
                return None
            if trace:
                return trace
            # A rule or measure that failed stops it here. If none did, the game outgrew native code.
            if (match := simulation.native_games().explain(game, lists_every_move=True)).finished:
                trace_of(match, None, 0)
        return trace_by_reference(simulation, self.other, seed)
