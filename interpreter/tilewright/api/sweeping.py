"""One rulebook's measures, for each value of some parameters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tilewright.api.errors import ArgumentError, public_errors
from tilewright.api.internal import arguments, experiments, seats
from tilewright.api.internal.arguments import Name, Parameters, ParameterValue, TypedParameters
from tilewright.api.internal.reporter import Reporter
from tilewright.api.languages import takes_language
from tilewright.api.progress import OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.experiments import exports, goals, grid, wording
from tilewright.experiments import sweep as sweeping
from tilewright.experiments.measures import measures_for
from tilewright.experiments.statistics import Estimate
from tilewright.reading import endings
from tilewright.reading.writing import write_whole

# For each parameter, its values, or a text such as "0..6".
Variations = Mapping[str, str | Iterable[ParameterValue]]


@dataclass(frozen=True)
class Point:
    """One setting, for one number of players. Each metric has a `value`, and a 95% interval from `low` to `high`."""

    parameters: Mapping[str, Any]
    players: int
    metrics: Mapping[str, Estimate]


@dataclass(frozen=True)
class Swept(Result):
    """`nearest` has, for each number of players, the point that came nearest to the target."""

    verdict: tuple[str, ...]
    games: int
    seed: int
    bots: tuple[str, ...]
    points: tuple[Point, ...] = field(repr=False)
    nearest: tuple[Point, ...] = field(repr=False)
    _found: sweeping.Sweep = field(repr=False, compare=False)

    def to_rows(self) -> list[Row]:
        """One for each point and measure. A parameter's column is `set:NAME`, as in the CSV."""
        rows = []
        for point in self.points:
            values = {f"set:{name}": value for name, value in point.parameters.items()}
            for name, estimate in point.metrics.items():
                rows.append({**values, "players": point.players, "measure": name, **estimate._asdict()})
        return rows

    def save_html(self, path: Name, *, overwrite: bool = False) -> None:
        """A page with charts."""
        from tilewright.experiments.pages import sweep_page

        write_whole(arguments.file_for("path", path, endings.HTML), sweep_page(self._found), overwrite=overwrite)

    def save_csv(self, path: Name, *, overwrite: bool = False) -> None:
        """A table with a row for each game."""
        write_whole(arguments.file_for("path", path, endings.CSV), exports.sweep_csv(self._found), overwrite=overwrite)

    def _fields(self) -> Row:
        return {**exports.sweep_fields(self._found), "files": []}

    def _lines(self) -> Iterator[str]:
        return exports.sweep_lines(self._found)

    def _summary(self) -> list[str]:
        return [*self.verdict, exports.sweep_method(self._found)]

    def _table(self) -> list[Row]:
        heads, *rows = exports.sweep_table(self._found, in_full=False)
        return [dict(zip(heads, row, strict=True)) for row in rows]


@public_errors()
@takes_language
def sweep(
    rules: AnyRules,
    vary: Variations,
    *,
    games: int = 500,
    bots: seats.Bots = "trained",
    players: int | str | Sequence[int] | None = None,
    seed: int = 0,
    workers: int | None = None,
    parameters: Parameters | None = None,
    target: str | None = None,
    tolerance: str | float | None = None,
    fixed_seats: bool = False,
    skill: bool = False,
    fresh: bool = False,
    cluster: str | None = None,
    engine: str = "native",
    progress: OnProgress | None = None,
    language: str | None = None,
) -> Swept:
    """Measures the game for each value of one parameter or more, on the same deals.

    A tile's id in place of a parameter varies its count.
    A `target`, such as "first_seat_win_rate=50%", picks the nearest setting and plays it again on fresh deals.
    """
    axes = _axes(vary)
    for name, _ in arguments.settings(parameters):
        if grid.is_varied(name, axes):
            raise ArgumentError("parameters", f"`{name.value}` is both set and varied")
    if tolerance is not None and target is None:
        raise ArgumentError("tolerance", "it needs a --target")
    reporter = Reporter(progress)
    workers = arguments.workers(workers)
    experiment = experiments.plan(
        bots, games, seed, reporter, fixed_seats=fixed_seats, skill=skill, engine=engine, fresh=fresh
    )
    subject = subject_of(rules, parameters)
    counts = seats.player_counts([subject.program], players, experiment.bots)
    goal = None
    if target is not None:
        measures = measures_for([subject.program], counts, experiment)
        with arguments.reading("target" if tolerance is None else "target or tolerance"):
            goal = goals.read_target(target, None if tolerance is None else str(tolerance), measures, reporter.tell)

    reporter.expect_games(experiment.games_for(sweeping.deals_in_a_sweep(axes, counts, experiment, goal)))
    with experiments.running(experiment, workers, cluster, reporter):
        found = sweeping.sweep(subject, axes, counts, experiment, goal)
    return Swept(
        verdict=tuple(wording.sweep_verdict(found)),
        games=experiment.games,
        seed=experiment.seed,
        bots=tuple(bot.name for bot in experiment.bots),
        points=tuple(map(_point, found.points)),
        nearest=tuple(_point(each.point) for each in found.nearest),
        _found=found,
        problems=subject.program.warnings,
        notices=reporter.notices,
    )


def _axes(vary: Variations) -> list[grid.Axis]:
    if not isinstance(vary, Mapping) or not vary:
        raise ArgumentError("vary", 'name a parameter and its values, as in {"NAME": [4, 5, 6]}')
    written = vary if isinstance(vary, TypedParameters) else {name: _as_typed(each) for name, each in vary.items()}
    with arguments.reading("vary"):
        return grid.read_axes(arguments.settings(written, "vary"))


def _as_typed(values: str | Iterable[ParameterValue]) -> str:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return str(values)
    enough_to_be_refused = grid.MOST_SETTINGS + 1
    return ", ".join(map(arguments.formula, islice(values, enough_to_be_refused)))


def _point(point: sweeping.GridPoint) -> Point:
    return Point(point.parameters, point.players, dict(point.estimates))
