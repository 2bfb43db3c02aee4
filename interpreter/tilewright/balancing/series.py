"""A series of games with one seat that may play otherwise than the rest, as a job for a worker pool."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tilewright.balancing.observer import Observer, Sitting
from tilewright.balancing.options import Option
from tilewright.balancing.records import Layout
from tilewright.bots.builtin import BuiltIn
from tilewright.engine.randomness import game_seed
from tilewright.experiments.rows import Rows
from tilewright.language.program import Program
from tilewright.language.styles import Style
from tilewright.native.instance import NativeRules
from tilewright.native.kernel.memory import INTERRUPTED, GameMemory
from tilewright.native.trained.model import Model
from tilewright.training.repeats import training_of
from tilewright.training.trainer import with_model


@dataclass(frozen=True)
class Lineup:
    """The `watched` bot moves up a seat with each deal. From a given turn on, it keeps to the `restriction`.

    In a `replay`, the bots meet the same draws with other tie-breaks, and as another training.
    """

    watched: BuiltIn
    others: BuiltIn
    restriction: Style | None = None
    replay: int = 0

    def training(self, deal: int, players: int, trainings: Sequence[int]) -> int:
        return trainings[(trainings.index(training_of(deal, players)) + self.replay) % len(trainings)]


@dataclass(frozen=True)
class SeriesSettings:
    """The first `styles` are those that tell the `options`. `starts` has a turn for each of the `deals`."""

    program: Program
    options: Sequence[Option]
    styles: Sequence[Style]
    models: Mapping[int, Model]
    seed: int
    layout: Layout
    lineup: Lineup
    deals: Sequence[int]
    starts: Sequence[int]


class Series:
    is_all_native = True

    def __init__(self, settings: SeriesSettings, rules: NativeRules | None = None) -> None:
        self.settings = settings
        self.rules = rules or NativeRules(settings.program, styles=settings.styles)
        self._observers: dict[int, Observer] = {}
        self._is_interrupted = False

    def __reduce__(self) -> tuple[Callable[[SeriesSettings], "Series"], tuple[SeriesSettings]]:
        return Series, (self.settings,)

    def play(self, games: range) -> Rows:
        """Raises GameStopped. A game that outgrows the native engine is a row of zeros."""
        if (thread := threading.get_ident()) not in self._observers:
            self._observers[thread] = Observer(self.rules, self.settings.layout, self.settings.options)
        return np.array([self._row(self._observers[thread], game) for game in games if not self._is_interrupted])

    def interrupt(self) -> None:
        self._is_interrupted = True
        for observer in list(self._observers.values()):
            observer.instance.interrupt()

    def release(self) -> None:
        self._observers = {}
        self._is_interrupted = False

    def _bots(self, deal: int) -> list[BuiltIn]:
        settings = self.settings
        lineup = settings.lineup
        players = settings.layout.players
        bots = [lineup.watched if seat == deal % players else lineup.others for seat in range(players)]
        if not settings.models:
            return bots
        model = settings.models[lineup.training(deal, players, list(settings.models))]
        return [seated for bot in bots if isinstance(seated := with_model(bot, model), BuiltIn)]

    def _row(self, observer: Observer, game: int) -> Rows:
        settings = self.settings
        lineup = settings.lineup
        deal = settings.deals[game]
        bots = self._bots(deal)
        late = [bot.style for bot in bots]
        late[deal % len(bots)] = lineup.restriction or lineup.watched.style
        seed = game_seed(settings.seed, deal)
        sitting = Sitting(bots, late, settings.starts[game], seed, game_seed(seed, lineup.replay))
        row = observer.play(sitting)
        if row is not None:
            return row
        if observer.instance.game.get(GameMemory.status) != INTERRUPTED:
            observer.explain(sitting)
        return settings.layout.row()
