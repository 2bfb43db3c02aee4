"""Two rulebooks on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from tilewright.engine.transcript import GameStopped
from tilewright.experiments import statistics
from tilewright.experiments.experiment import Experiment, Results
from tilewright.experiments.measures import Measure, is_worth_showing, measures_for
from tilewright.experiments.rows import tied_actions
from tilewright.reading.problems import TilewrightError, prefaced
from tilewright.records.subject import Subject


@dataclass(frozen=True)
class ComparedMeasure:
    """A side that cannot be measured so has no value.

    `games_to_settle` would find a difference of `smallest`, which the user may have asked for.
    """

    measure: Measure
    a: float | None
    b: float | None
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    significant: bool = False
    smallest: float | None = None
    games_to_settle: int | None = None
    is_asked_for: bool = False

    @property
    def fields(self) -> dict[str, object]:
        own = {name: value for name, value in vars(self).items() if name not in ("measure", "is_asked_for")}
        return {**own, "label": self.measure.label, "primary": self.measure.is_primary, "share": self.measure.is_share}


@dataclass(frozen=True)
class PairedResults:
    """For one number of players. If trained bots played, `weaker` is what greedy ones found on the same deals."""

    players: int
    sides: tuple[Results, Results]
    metrics: Mapping[str, ComparedMeasure]
    weaker: Mapping[str, ComparedMeasure]

    @property
    def mattered(self) -> list[float]:
        """For each side, the share of its games that the other's rules would refuse, or end otherwise."""
        return [float(side.games["change_mattered"].mean()) for side in self.sides]

    @property
    def new_actions(self) -> dict[str, float]:
        """Those that only one side has, with the share of its games in which each was taken."""
        return {
            action: float(np.mean(own.games[f"taken:{action}"] > 0))
            for own, other in (self.sides, self.sides[::-1])
            for action in own.games.columns.actions
            if action not in other.games.columns.actions
        }

    @property
    def tied_actions(self) -> list[str]:
        return tied_actions(side.games for side in self.sides)

    @property
    def idle_rules(self) -> list[str]:
        """Those that only B has, and that could pay points and never did."""
        a, b = (side.games for side in self.sides)
        return [rule for rule in b.columns.rules if rule not in a.columns.rules and not b[f"points:{rule}"].any()]

    @property
    def is_identical(self) -> bool:
        a, b = (side.games for side in self.sides)
        return all(np.array_equal(a[name], b[name]) for name in {*a.columns.names, *b.columns.names})


@dataclass
class Comparison:
    subjects: tuple[Subject, Subject]
    experiment: Experiment
    outcomes: list[PairedResults] = field(default_factory=list)

    @property
    def names(self) -> tuple[str, str]:
        """As short as will tell them apart."""
        a, b = self.subjects
        if a.program.origin.title != b.program.origin.title:
            return a.program.origin.title, b.program.origin.title
        if a.name != b.name:
            return a.name, b.name
        changed = [pair for pair in b.program.origin.settings if pair not in a.program.origin.settings]
        return (a.name, ", ".join(map("=".join, changed))) if changed else ("A", "B")


def compare(
    own_a: Subject, own_b: Subject, counts: Sequence[int], experiment: Experiment, sizes: Mapping[str, float]
) -> Comparison:
    """`sizes` are the differences that the user wants to be able to find, by measure. Raises GameStopped."""
    a = own_a.with_measures_of(own_b)
    b = own_b.with_measures_of(own_a)
    experiment.check_training([a.program, b.program], counts)
    comparison = Comparison((a, b), experiment)
    measures = {players: measures_for([a.program, b.program], [players], experiment) for players in counts}
    every = [measure for each in measures.values() for measure in each]
    for players in counts:
        sides = _simulate(experiment, own_a, a, b, players), _simulate(experiment, own_b, b, a, players)
        shown = compare_sides(sides, measures[players], every, sizes)
        weaker = {}
        if experiment.has_trained_bots:
            again = experiment.with_weaker_bots()
            pair = again.simulate(a, None, players), again.simulate(b, None, players)
            repeated = [each.measure for each in shown.values() if not each.measure.name.startswith("win_rate:")]
            weaker = {each.name: _compared(each, pair, _risk(each, every), None) for each in repeated}
        comparison.outcomes.append(PairedResults(players, sides, shown, weaker))
    return comparison


def compare_sides(
    sides: tuple[Results, Results], measures: Sequence[Measure], every: Sequence[Measure], sizes: Mapping[str, float]
) -> dict[str, ComparedMeasure]:
    """Those of the measures that are worth showing. `every` measure of the run shares the chance of a false alarm."""
    metrics = (_compared(each, sides, _risk(each, every), sizes.get(each.name)) for each in measures)
    return {
        each.measure.name: each
        for each in metrics
        if each.is_asked_for or is_worth_showing(each.measure, [each.a, each.b])
    }


def _risk(measure: Measure, every: Sequence[Measure]) -> float:
    """Its even part of the chance of a false alarm."""
    whole = statistics.PRIMARY_RISK if measure.is_primary else statistics.EXPLORATORY_RISK
    return whole / sum(each.is_primary == measure.is_primary for each in every)


def _simulate(experiment: Experiment, own: Subject, side: Subject, other: Subject, players: int) -> Results:
    """`side` is `own` with the other's measures. No record of `own` can show one of those failing."""
    try:
        return experiment.simulate(side, other, players)
    except GameStopped as stopped:
        if side is own:
            raise
        experiment.simulate(own, other, players)  # stops again if its own rules were at fault
        where = f"in a game of {own.program.origin.title}, which is measured in the same way"
        raise TilewrightError(prefaced(each, where) for each in stopped.problems) from None


def _compared(measure: Measure, sides: tuple[Results, Results], risk: float, size: float | None) -> ComparedMeasure:
    a, b = map(measure.by_deal, sides)
    if a is None or b is None:
        return ComparedMeasure(measure, a.value if a else None, b.value if b else None)
    difference = statistics.Difference(a, b)
    found = difference.estimate(risk)
    is_asked_for = size is not None
    if found.low is None or found.high is None:
        return ComparedMeasure(measure, a.value, b.value, found.value, smallest=size, is_asked_for=is_asked_for)
    if size is None and not found.excludes_zero:
        margin = (found.high - found.low) / 2
        size = statistics.round_size(margin / 2)
    return ComparedMeasure(
        measure,
        a.value,
        b.value,
        difference=found.value,
        low=found.low,
        high=found.high,
        significant=found.excludes_zero,
        smallest=size,
        games_to_settle=difference.games_to_find(size, risk) if size else None,
        is_asked_for=is_asked_for,
    )
