"""One rulebook over a grid of parameter values."""

import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from tilewright.experiments import statistics
from tilewright.experiments.measures import Measure, is_worth_showing, measures_for
from tilewright.experiments.sampling import Sample, Study
from tilewright.experiments.statistics import Estimate
from tilewright.reading.nodes import Text
from tilewright.records.subject import Subject

# A parameter's name, and its values.
Axis = tuple[Text, Sequence[Text]]


@dataclass(frozen=True)
class Cell:
    """`values` are as the user wrote them."""

    values: Mapping[str, str]
    players: int
    sample: Sample
    estimates: Mapping[str, Estimate]

    @property
    def name(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.values.items())

    @property
    def fields(self) -> dict[str, object]:
        return {
            "set": {name: _as_data(value) for name, value in self.values.items()},
            "players": self.players,
            "games": len(self.sample.games.rows),
            "metrics": {name: {"value": e.value, "low": e.low, "high": e.high} for name, e in self.estimates.items()},
        }


@dataclass(frozen=True)
class Pick:
    """The cell nearest to a goal was nearest partly by luck, so it is played again on fresh deals."""

    measure: Measure
    goal: float
    cell: Cell
    again: Estimate

    @property
    def is_confirmed(self) -> bool:
        low, high = self.again.low, self.again.high
        return low is not None and high is not None and low <= self.goal <= high


@dataclass(frozen=True)
class Sweep:
    subject: Subject
    study: Study
    measures: Sequence[Measure]
    cells: Sequence[Cell]
    picks: Sequence[Pick]

    def extremes(self, measure: Measure, cells: Sequence[Cell]) -> tuple[Cell, Cell] | None:
        """The lowest and the highest, if they differ, allowing for every pair that could have been those."""
        risk = 0.05 / sum(each.is_primary for each in self.measures) / max(1, math.comb(len(self.cells), 2))
        ranked = sorted(cells, key=lambda cell: cell.estimates[measure.name].value)
        low, high = (measure.parts(cell.sample) for cell in (ranked[0], ranked[-1]))
        return (ranked[0], ranked[-1]) if statistics.estimate(measure.form, high, low, risk).excludes_zero else None


def sweep(
    subject: Subject, axes: Sequence[Axis], counts: Sequence[int], study: Study, target: tuple[str, float] | None
) -> Sweep:
    """Raises TilewrightError. Every setting is checked before any is played."""
    grid = [list(zip((name for name, _ in axes), values, strict=True)) for values in product(*(v for _, v in axes))]
    variants = [subject.with_settings(settings) for settings in grid]
    bots, cells, picks, known = [bot.name for bot in study.bots], list[Cell](), [], dict[str, Measure]()
    for players in counts:
        measures = {m.name: m for m in measures_for([subject.program], players, bots, skill=study.measures_skill)}
        known |= measures
        for settings, variant in zip(grid, variants, strict=True):
            sample = study.sample(variant, None, players)
            estimates = {name: _estimate(measure, sample) for name, measure in measures.items()}
            cells.append(Cell({name.value: value.value for name, value in settings}, players, sample, estimates))
        if target and target[0] in measures:
            (name, goal), played = target, zip(cells[-len(grid) :], variants, strict=True)
            cell, variant = min(played, key=lambda pair: abs(pair[0].estimates[name].value - goal))
            again = _estimate(measures[name], study.sample(variant, None, players, first=study.games))
            picks.append(Pick(measures[name], goal, cell, again))
    values = {name: [cell.estimates[name].value for cell in cells if name in cell.estimates] for name in known}
    return Sweep(subject, study, [m for m in known.values() if is_worth_showing(m, values[m.name])], cells, picks)


def _estimate(measure: Measure, sample: Sample) -> Estimate:
    parts = measure.parts(sample)
    if measure.is_share and len(parts) == 1:
        return statistics.estimate_share(parts[0])
    return statistics.estimate(measure.form, parts)


def _as_data(written: str) -> object:
    """A number, truth or list of those as itself, and any other formula as its text."""
    with suppress(ValueError):
        return json.loads(written.lower(), parse_constant=str, parse_float=str)
    return written
