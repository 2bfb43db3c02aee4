"""Getting the games of one rulebook and number of players played, or read back from an earlier run."""

import hashlib
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from tilewright.balancing.options import Option, options_of
from tilewright.balancing.records import NEVER_HAPPENED, Games, Layout
from tilewright.balancing.series import Lineup, Series, SeriesSettings
from tilewright.bots.builtin import BuiltIn
from tilewright.experiments.experiment import Experiment
from tilewright.experiments.journal import Journal
from tilewright.experiments.rows import Columns, Rows
from tilewright.language.styles import Tier
from tilewright.native.instance import NativeRules
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span, fail
from tilewright.reading.words import counted
from tilewright.records.subject import Subject
from tilewright.simulation.code_digest import code_digest
from tilewright.simulation.engine_choice import compile_natively
from tilewright.simulation.intervals import FEWEST_DEALS
from tilewright.training.repeats import training_of, trainings_of

RESTRICTIONS = (Tier.NEVER, Tier.ALWAYS)


class Table:
    """Its `ordinary` games, in which all seats play alike, are played at once. Raises TilewrightError."""

    def __init__(self, subject: Subject, players: int, experiment: Experiment) -> None:
        program = subject.program
        self.subject = subject
        self.players = players
        self.experiment = experiment
        self.games_played = 0
        self._rows: dict[Lineup, Rows] = {}
        if compile_natively(program, players, experiment.tell) is None:
            _refuse(subject, players)
        bot = experiment.bots[0]
        assert isinstance(bot, BuiltIn)
        self.bot = bot
        self.options = options_of(program)
        telling = [option.style(Tier.NEVER) for option in self.options]
        playing = [option.style(tier, bot.style) for option in self.options for tier in RESTRICTIONS]
        self._styles = list(dict.fromkeys([*telling, *playing, *filter(None, [bot.style])]))
        self._rules = NativeRules(program, styles=self._styles)
        numbers = trainings_of(range(experiment.games), players) if experiment.has_trained_bots else []
        self._models = experiment.models(program, players, numbers)
        things = [(sort, name) for sort in ("tile", "symbol") for name in self._rules.plan.names[sort]]
        paying = [rule for rule in Columns.of(program, players).rules if rule in self._rules.plan.rules]
        layout = Layout(players, True, tuple(paying), tuple(things), len(self.options))
        deals = np.arange(experiment.games)
        self.ordinary = self._finished(layout, self._play(Lineup(bot, bot), layout, deals, deals * 0), deals)
        if lost := experiment.games - len(self.ordinary):
            experiment.tell(f"{counted(lost, 'game')} outgrew the native engine, and had to be left out.")
        if len(self.ordinary) < FEWEST_DEALS:
            fail(Code.LIMIT, Span(subject.name), "these games are too large for the native engine")

    def with_lineup(self, lineup: Lineup, count: int) -> Games:
        """On the first so many of the ordinary games' deals."""
        layout = Layout(self.players)
        deals = self.ordinary.deals[:count]
        return self._finished(layout, self._play(lineup, layout, deals, deals * 0), deals)

    def breaches(self, option: Option, tier: Tier, count: int) -> NDArray[np.int64]:
        """In each of the first ordinary games, the turn in which the watched seat first broke that restriction."""
        turns = self.ordinary["first_taken" if tier is Tier.NEVER else "first_left"][self.ordinary.watched]
        return turns[:count, self.options.index(option)].astype(np.int64)

    def restricted(self, option: Option, tier: Tier, count: int) -> Games:
        """The first ordinary games again, with the watched seat never or always taking the option.

        The seat plays freely until the turn in which it would first break the restriction. So a game in which it
        never would is the ordinary one, and is not played, and any other has the same beginning. That takes much
        of the luck out of the difference, and none of the restriction.
        """
        layout = Layout(self.players)
        starts = self.breaches(option, tier, count)
        differs = starts != NEVER_HAPPENED
        deals = self.ordinary.deals[:count]
        lineup = Lineup(self.bot, self.bot, option.style(tier, self.bot.style))
        rows = self.ordinary.rows[:count, : layout.width].copy()
        rows[differs] = self._play(lineup, layout, deals[differs], starts[differs])
        return self._finished(layout, rows, deals)

    def _finished(self, layout: Layout, rows: Rows, deals: NDArray[np.int64]) -> Games:
        trainings = np.array([training_of(int(deal), self.players) for deal in deals]) if self._models else None
        games = Games(layout, rows, deals, trainings)
        return games.where(games["is_finished"] > 0)

    def _play(self, lineup: Lineup, layout: Layout, deals: NDArray[np.int64], starts: NDArray[np.int64]) -> Rows:
        """A later call with one lineup goes on from the games of an earlier one."""
        experiment = self.experiment
        journal = self._journal(lineup, layout)
        known = self._rows.get(lineup, np.zeros((0, layout.width), np.int64))
        kept = journal.read(len(deals) if experiment.resumes else 0)[len(known) :]
        parts = [known, kept]
        done = len(known) + len(kept)
        experiment.resumed += len(kept)
        experiment.advance(len(kept))
        settings = SeriesSettings(
            self.subject.program,
            self.options,
            self._styles,
            self._models,
            experiment.seed,
            layout,
            lineup,
            deals.tolist(),
            starts.tolist(),
        )
        with closing(experiment.pool.batches(Series(settings, self._rules), range(done, len(deals)))) as batches:
            for rows in batches:
                journal.write(done, rows)
                parts.append(rows)
                done += len(rows)
                experiment.advance(len(rows))
        self.games_played += done - len(known)
        self._rows[lineup] = np.concatenate(parts)
        return self._rows[lineup][: len(deals)]

    def _journal(self, lineup: Lineup, layout: Layout) -> Journal:
        """It is named after everything that the games depend on."""
        bots = [(bot.name, bot.source) for bot in (self.bot, lineup.watched, lineup.others)]
        model = next(iter(self._models.values()), None)  # one tells them all, as they share a base and a seed
        replay = lineup.replay and (lineup.replay, list(self._models))
        parts: Sequence[object] = (
            code_digest(),
            self.subject.digest,
            layout,
            bots,
            lineup.restriction and lineup.restriction.content,
            replay,
            model and model.cue_weights.tobytes(),
            self.experiment.seed,
        )
        return Journal(hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest(), layout.width)


def _refuse(subject: Subject, players: int) -> None:
    """A fault in the set-up is the likeliest cause, and the reference engine says what it is."""
    from tilewright.engine.machine import Machine
    from tilewright.engine.match import laid_out

    laid_out(Machine(subject.program), players)
    fault = "`balance` plays thousands of games, so it needs the native engine"
    fail(Code.LIMIT, Span(subject.name), fault, "`compare` and `simulate` can do without it")
