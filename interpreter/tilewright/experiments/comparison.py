"""Two rulebooks on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from tilewright.engine.transcript import GameStopped
from tilewright.experiments import statistics
from tilewright.experiments.measures import Measure, is_worth_showing, measures_for
from tilewright.experiments.sampling import Sample, Study
from tilewright.reading.problems import TilewrightError, prefaced
from tilewright.records.subject import Subject


@dataclass(frozen=True)
class Metric:
    """A side that cannot be measured so has no value. `games_to_settle` would find a difference of `smallest`."""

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
class Outcome:
    """For one number of players."""

    players: int
    samples: tuple[Sample, Sample]
    metrics: Mapping[str, Metric]

    @property
    def mattered(self) -> list[float]:
        """For each side, the share of its games that the other's rules would refuse, or end otherwise."""
        return [float(sample.games["change_mattered"].mean()) for sample in self.samples]

    @property
    def new_actions(self) -> dict[str, float]:
        """Those that only one side has, with the share of its games in which each was taken."""
        pairs = (self.samples, self.samples[::-1])
        return {
            action: float(np.mean(own.games[f"taken:{action}"] > 0))
            for own, other in pairs
            for action in own.games.columns.actions
            if action not in other.games.columns.actions
        }

    @property
    def idle_rules(self) -> list[str]:
        """Those that only B has, and that could pay points and never did."""
        a, b = (sample.games for sample in self.samples)
        return [rule for rule in b.columns.rules if rule not in a.columns.rules and not b[f"points:{rule}"].any()]

    @property
    def is_identical(self) -> bool:
        one, other = (sample.games for sample in self.samples)
        return all(np.array_equal(one[name], other[name]) for name in {*one.columns.names, *other.columns.names})


@dataclass
class Comparison:
    subjects: tuple[Subject, Subject]
    study: Study
    outcomes: list[Outcome] = field(default_factory=list)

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


def compare(a: Subject, b: Subject, counts: Sequence[int], study: Study, sizes: Mapping[str, float]) -> Comparison:
    """`sizes` are the differences that the user wants to be able to find, by measure. Raises GameStopped."""
    own_a, own_b = a, b
    a, b = a.with_measures_of(b), b.with_measures_of(a)
    comparison, bots = Comparison((a, b), study), [bot.name for bot in study.bots]
    measures = {n: measures_for([a.program, b.program], n, bots, skill=study.measures_skill) for n in counts}
    primary = [measure.is_primary for each in measures.values() for measure in each]
    risks = {
        True: statistics.PRIMARY_RISK / primary.count(True),
        False: statistics.EXPLORATORY_RISK / primary.count(False),
    }
    for players in counts:
        samples = _sample(study, own_a, a, b, players), _sample(study, own_b, b, a, players)
        metrics = (_metric(each, samples, risks[each.is_primary], sizes.get(each.name)) for each in measures[players])
        shown = {each.measure.name: each for each in metrics if is_worth_showing(each.measure, [each.a, each.b])}
        comparison.outcomes.append(Outcome(players, samples, shown))
    return comparison


def _sample(study: Study, own: Subject, side: Subject, other: Subject, players: int) -> Sample:
    """`side` is `own` with the other's measures. No record of `own` can show one of those failing."""
    try:
        return study.sample(side, other, players)
    except GameStopped as stopped:
        if side is own:
            raise
        study.sample(own, other, players)  # stops again if its own rules were at fault
        where = f"in a game of {own.program.origin.title}, which is measured in the same way"
        raise TilewrightError(prefaced(each, where) for each in stopped.problems) from None


def _metric(measure: Measure, samples: tuple[Sample, Sample], risk: float, size: float | None) -> Metric:
    a, b = map(measure.parts, samples)
    values = [statistics.value_of(measure.form, parts) if parts else None for parts in (a, b)]
    if not a or not b:
        return Metric(measure, values[0], values[1])
    found, is_asked_for = statistics.estimate(measure.form, b, a, risk), size is not None
    if measure.is_share and found.low is not None and found.high is not None:
        found = found._replace(low=max(-1, found.low), high=min(1, found.high))
    if size is None and found.error and found.high is not None and not found.excludes_zero:
        size = statistics.round_size((found.high - found.value) / 2)
    advice = statistics.games_to_find(size, found, len(a[0]), risk) if size and found.error else None
    return Metric(
        measure,
        values[0],
        values[1],
        found.value,
        found.low,
        found.high,
        found.excludes_zero,
        size,
        advice,
        is_asked_for,
    )
