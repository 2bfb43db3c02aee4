"""Getting a study's games played, or read back from an earlier run."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tilewright.bots.builtin import Bot, built_in
from tilewright.experiments.journal import Journal
from tilewright.experiments.rows import Games
from tilewright.experiments.trial import Terms, Trial
from tilewright.records.subject import Subject
from tilewright.simulation.code_digest import code_digest
from tilewright.simulation.engine_choice import Tell
from tilewright.simulation.workers import WorkerPool

CAREFUL, CARELESS = "greedy", "greedy:0.1"


class Sample(NamedTuple):
    """One rulebook's games for one number of players. In those for `skill`, one careful bot meets careless ones."""

    trial: Trial
    games: Games
    skill: Games | None


@dataclass
class Study:
    """One of `bots` fills every seat. `advance` is given how many more games are done."""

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
    resumed: int = 0
    _told: set[str] = field(default_factory=set)

    @property
    def games_a_sample(self) -> int:
        return self.games * (1 + self.measures_skill)

    def sample(self, subject: Subject, other: Subject | None, players: int, *, first: int = 0) -> Sample:
        """Of the deals from `first` on. Raises GameStopped."""
        bots = [*self.bots] * (players // len(self.bots))
        rotates = not self.fixed_seats and len({bot.name for bot in bots}) > 1
        trial, games = self._play(subject, other, bots, rotates, first)
        unequal = [built_in(CAREFUL), *[built_in(CARELESS)] * (players - 1)]
        return Sample(trial, games, self._play(subject, None, unequal, True, first)[1] if self.measures_skill else None)

    def _play(
        self, subject: Subject, other: Subject | None, bots: Sequence[Bot], rotates: bool, first: int
    ) -> tuple[Trial, Games]:
        terms = Terms(subject.program, other.program if other else None, bots, rotates, self.seed, self.natively)
        trial, names = Trial(terms, self._tell_once), tuple(bot.name for bot in bots)
        engines = trial.is_all_native, trial.native is not None
        known_by = code_digest(), subject.digest, other and other.digest, list(map(_identity, bots)), trial.columns
        digest = hashlib.sha256(repr((known_by, rotates, self.seed, first, engines)).encode(errors="replace"))
        journal = Journal(digest.hexdigest(), len(trial.columns.names))
        parts = [journal.read(self.games if self.resumes else 0)]
        done = len(parts[0])
        self.resumed += done
        self.advance(done)
        with closing(self.pool.batches(trial, range(first + done, first + self.games))) as batches:
            for rows in batches:
                journal.write(done, rows)
                parts.append(rows)
                done += len(rows)
                self.advance(len(rows))
        return trial, Games(trial.columns, np.concatenate(parts), names, rotates, first)

    def _tell_once(self, note: str) -> None:
        if note not in self._told:
            self._told.add(note)
            self.tell(note)


def _identity(bot: Bot) -> object:
    """A bot that is written in Python may have been edited."""
    return bot.name, getattr(bot, "source", None)
