"""One rulebook over a grid of parameter values."""

import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Literal

from tilewright.experiments import statistics
from tilewright.experiments.experiment import Experiment, Results
from tilewright.experiments.goals import Target
from tilewright.experiments.grid import Axis, size_of
from tilewright.experiments.measures import Measure, is_worth_showing, measures_for
from tilewright.experiments.statistics import Deals, Estimate
from tilewright.reading.limits import GAMES_IN_A_STUDY
from tilewright.records.subject import Subject
from tilewright.simulation.intervals import USUAL_RISK

# Confirming a goal needs a narrower interval than picking a setting does. This halves it.
_MORE_TO_CONFIRM = 4


@dataclass(frozen=True)
class GridPoint:
    """One setting, for one number of players. `values` are as the user wrote them."""

    values: Mapping[str, str]
    players: int
    subject: Subject
    results: Results
    estimates: Mapping[str, Estimate]

    @property
    def name(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.values.items())

    @property
    def parameters(self) -> dict[str, object]:
        return {name: _as_data(value) for name, value in self.values.items()}

    @property
    def fields(self) -> dict[str, object]:
        return {
            "set": self.parameters,
            "players": self.players,
            "games": len(self.results.games.rows),
            "metrics": {name: estimate._asdict() for name, estimate in self.estimates.items()},
        }


@dataclass(frozen=True)
class Nearest:
    """The point nearest to a goal was nearest partly by luck, so it is played again on `fresh` deals."""

    measure: Measure
    target: Target
    point: GridPoint
    fresh: Estimate
    fresh_games: int

    @property
    def outcome(self) -> Literal["confirmed", "missed", "open"]:
        """Only an interval that lies wholly within the tolerance confirms, so few games leave it open."""
        _, low, high = self.fresh
        if low is None or high is None:
            return "open"
        if max(self.target.goal - low, high - self.target.goal) <= self.target.tolerance:
            return "confirmed"
        return "open" if self.could_fit(self.fresh) else "missed"

    def could_fit(self, estimate: Estimate) -> bool:
        _, goal, tolerance = self.target
        if estimate.low is None or estimate.high is None:
            return True
        return estimate.low - tolerance <= goal <= estimate.high + tolerance


@dataclass(frozen=True)
class Sweep:
    subject: Subject
    experiment: Experiment
    measures: Sequence[Measure]
    points: Sequence[GridPoint]
    nearest: Sequence[Nearest]

    def extremes(self, measure: Measure, points: Sequence[GridPoint]) -> tuple[GridPoint, GridPoint] | None:
        """The lowest and the highest, if they differ, allowing for every pair that could have been those."""
        pairs = max(1, math.comb(len(self.points), 2))
        risk = USUAL_RISK / sum(each.is_primary for each in self.measures) / pairs
        ranked = sorted(points, key=lambda point: point.estimates[measure.name].value)
        ends = ranked[0], ranked[-1]
        difference = statistics.Difference(*(_deals(measure, point.results) for point in ends))
        return ends if difference.estimate(risk).excludes_zero else None


def deals_in_a_sweep(axes: Sequence[Axis], counts: Sequence[int], experiment: Experiment, target: Target | None) -> int:
    fresh = len(_fresh_deals(experiment)) if target else 0
    return (size_of(axes) * experiment.games + fresh) * len(counts)


def sweep(
    subject: Subject, axes: Sequence[Axis], counts: Sequence[int], experiment: Experiment, target: Target | None
) -> Sweep:
    """Raises TilewrightError. Every setting is checked before any is played."""
    names = [name for name, _ in axes]
    grid = [list(zip(names, values, strict=True)) for values in product(*(values for _, values in axes))]
    variants = [subject.with_settings(settings) for settings in grid]
    experiment.check_training([variant.program for variant in variants], counts)
    points: list[GridPoint] = []
    nearest = []
    known: dict[str, Measure] = {}
    for players in counts:
        measures = {each.name: each for each in measures_for([subject.program], [players], experiment)}
        known |= measures
        for settings, variant in zip(grid, variants, strict=True):
            results = experiment.simulate(variant, None, players)
            estimates = {name: statistics.estimate(_deals(each, results)) for name, each in measures.items()}
            values = {name.value: value.value for name, value in settings}
            points.append(GridPoint(values, players, variant, results, estimates))
        if target and target.measure in measures:
            nearest.append(_nearest(measures[target.measure], target, points[-len(grid) :], experiment))
    shown = [
        measure
        for name, measure in known.items()
        if is_worth_showing(measure, [point.estimates[name].value for point in points if name in point.estimates])
    ]
    return Sweep(subject, experiment, shown, points, nearest)


def _nearest(measure: Measure, target: Target, points: Sequence[GridPoint], experiment: Experiment) -> Nearest:
    point = min(points, key=lambda each: abs(each.estimates[measure.name].value - target.goal))
    deals = _fresh_deals(experiment)
    results = experiment.simulate(point.subject, None, point.players, deals)
    return Nearest(measure, target, point, statistics.estimate(_deals(measure, results)), len(deals))


def _fresh_deals(experiment: Experiment) -> range:
    games = experiment.games
    return range(games, games + min(_MORE_TO_CONFIRM * games, GAMES_IN_A_STUDY))


def _deals(measure: Measure, results: Results) -> Deals:
    deals = measure.by_deal(results)
    assert deals is not None, "a sweep takes only the rulebook's own measures"
    return deals


def _as_data(written: str) -> object:
    """A number, truth or list of those as itself, and any other formula as its text."""
    with suppress(ValueError):
        return json.loads(written.lower(), parse_constant=str, parse_float=str)
    return written
