"""Getting an experiment's games played, or read back from an earlier run."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tilewright.bots.builtin import Bot, built_in, check_styles, is_trained
from tilewright.experiments.journal import Journal
from tilewright.experiments.rows import GameRows
from tilewright.experiments.traced_simulation import SimulationSettings, TracedSimulation
from tilewright.language.program import Program
from tilewright.native.trained.model import Model
from tilewright.records.subject import Subject
from tilewright.simulation.code_digest import code_digest
from tilewright.simulation.engine_choice import Tell
from tilewright.simulation.workers import WorkerPool
from tilewright.training.repeats import training_of, trainings_of
from tilewright.training.trainer import Trainer, as_greedy

CAREFUL = "greedy"
CARELESS = "greedy:0.1"


class Results(NamedTuple):
    """One rulebook's games for one number of players.

    In those for `skill`, one careful bot meets careless ones.
    """

    simulation: TracedSimulation
    games: GameRows
    skill: GameRows | None


@dataclass
class Experiment:
    """How each rulebook of a comparison or sweep is simulated.

    One of `bots` fills every seat. `advance` is given how many more games are done, and `expect` how many
    more are to come, where that was not known at the start.
    """

    bots: Sequence[Bot]
    games: int
    seed: int = 0
    fixed_seats: bool = False
    measures_skill: bool = False
    natively: bool = True
    resumes: bool = True
    tell: Tell = lambda _: None
    pool: WorkerPool = field(default_factory=lambda: WorkerPool(1))
    advance: Callable[[int], None] = lambda _: None
    expect: Callable[[int], None] = lambda _: None
    trainer: Trainer = field(default_factory=Trainer)
    resumed: int = 0
    _bases: dict[int, Program] = field(default_factory=dict)
    _told: set[str] = field(default_factory=set)

    @property
    def has_trained_bots(self) -> bool:
        return any(map(is_trained, self.bots))

    def check_training(self, programs: Sequence[Program], counts: Sequence[int]) -> None:
        """If trained bots are unfit for any of these rules, greedy ones play them all, so that like meets like."""
        for program in programs:
            check_styles(self.bots, program)
        for players in counts if self.has_trained_bots else ():
            self._bases[players] = self.trainer.base_game(programs[0], players)
            for program in programs:
                base = self._base_for(program, players)
                if not self.trainer.is_fit(program, players, natively=self.natively, base=base):
                    self.bots = [as_greedy(bot) for bot in self.bots]
                    return

    def _base_for(self, program: Program, players: int) -> Program | None:
        """An edited copy of a game starts from the same bot as the game, so the two differ by their rules alone."""
        shared = self._bases.get(players)
        return shared if shared and shared.features.keys() <= program.features.keys() else None

    def models(self, program: Program, players: int, numbers: Sequence[int]) -> dict[int, Model]:
        """The trainings with those numbers."""
        trained = self.trainer.models(program, players, numbers, self._base_for(program, players))
        return dict(zip(numbers, trained, strict=True))

    def with_weaker_bots(self) -> "Experiment":
        """The same deals, with greedy bots for the trained ones."""
        return replace(self, bots=[as_greedy(bot) for bot in self.bots], measures_skill=False)

    def games_for(self, deals: int) -> int:
        """Each deal is played again to measure skill."""
        return 2 * deals if self.measures_skill else deals

    def simulate(self, subject: Subject, other: Subject | None, players: int, deals: range | None = None) -> Results:
        """By default, on the first `games` deals. Raises GameStopped."""
        deals = deals or range(self.games)
        bots = [*self.bots] * (players // len(self.bots))
        rotates = not self.fixed_seats and len({bot.name for bot in bots}) > 1
        simulation, games = self._play(subject, other, bots, rotates, deals)
        skill = None
        if self.measures_skill:
            unequal = [built_in(CAREFUL), *[built_in(CARELESS)] * (players - 1)]
            _, skill = self._play(subject, None, unequal, True, deals)
        return Results(simulation, games, skill)

    def _play(
        self, subject: Subject, other: Subject | None, bots: Sequence[Bot], rotates: bool, deals: range
    ) -> tuple[TracedSimulation, GameRows]:
        other_program = other.program if other else None
        numbers = trainings_of(deals, len(bots)) if any(map(is_trained, bots)) else []
        models = self.models(subject.program, len(bots), numbers)
        settings = SimulationSettings(subject.program, other_program, bots, rotates, self.seed, self.natively, models)
        simulation = TracedSimulation(settings, self._tell_once)
        journal = _journal_for(simulation, subject, other, deals.start)
        parts = [journal.read(len(deals) if self.resumes else 0)]
        done = len(parts[0])
        self.resumed += done
        self.advance(done)
        with closing(self.pool.batches(simulation, deals[done:])) as batches:
            for rows in batches:
                journal.write(done, rows)
                parts.append(rows)
                done += len(rows)
                self.advance(len(rows))
        names = tuple(bot.name for bot in bots)
        trainings = np.array([training_of(deal, len(bots)) for deal in deals]) if models else None
        return simulation, GameRows(simulation.columns, np.concatenate(parts), names, rotates, deals.start, trainings)

    def _tell_once(self, note: str) -> None:
        if note not in self._told:
            self._told.add(note)
            self.tell(note)


def _journal_for(simulation: TracedSimulation, subject: Subject, other: Subject | None, first: int) -> Journal:
    """It is named after everything that the games depend on."""
    settings = simulation.settings
    rules = code_digest(), subject.digest, other and other.digest, simulation.columns
    bots = [(bot.name, getattr(bot, "source", None)) for bot in settings.bots]  # one in Python may have been edited
    engines = simulation.is_all_native, simulation.native is not None
    model = next(iter(settings.models.values()), None)  # one tells them all, as they share a base and a seed
    known_by = repr(
        (rules, bots, model and model.cue_weights.tobytes(), settings.rotate, settings.seed, first, engines)
    )
    digest = hashlib.sha256(known_by.encode(errors="replace"))
    return Journal(digest.hexdigest(), len(simulation.columns.names))
