"""What a change does to a game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments, experiments, seats
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.reporter import Reporter
from tilewright.api.languages import takes_language
from tilewright.api.progress import OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.experiments import comparison as comparing
from tilewright.experiments import exports, goals, wording
from tilewright.experiments.measures import measures_for
from tilewright.reading import endings
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import fail
from tilewright.reading.words import fold
from tilewright.reading.writing import write_whole
from tilewright.records.subject import Subject
from tilewright.translation import Catalogue

_ = Catalogue("verdicts").gettext


@dataclass(frozen=True)
class Metric:
    """One measure on both sides. `low` and `high` bound the `difference`, which is b less a."""

    label: str
    a: float | None
    b: float | None
    difference: float | None
    low: float | None
    high: float | None
    significant: bool
    primary: bool
    share: bool


@dataclass(frozen=True)
class Compared(Result):
    """`a` and `b` are the sides' names. `by_players` has the metrics for each number of players."""

    a: str
    b: str
    verdict: tuple[str, ...]
    games: int
    seed: int
    bots: tuple[str, ...]
    by_players: Mapping[int, Mapping[str, Metric]] = field(repr=False)
    _found: comparing.Comparison = field(repr=False, compare=False)

    @property
    def metrics(self) -> Mapping[str, Metric]:
        """For the first number of players."""
        return next(iter(self.by_players.values()))

    def to_rows(self) -> list[Row]:
        """One for each measure and number of players."""
        return [
            {"players": players, "measure": name, **asdict(metric)}
            for players, metrics in self.by_players.items()
            for name, metric in metrics.items()
        ]

    @public_errors()
    def save_html(self, path: Name, *, overwrite: bool = False) -> None:
        """A page with charts."""
        from tilewright.experiments.pages import comparison_page

        write_whole(
            arguments.file_for("path", path, endings.HTML),
            comparison_page(self._found, Path(path).parent),
            overwrite=overwrite,
        )

    def save_csv(self, path: Name, *, overwrite: bool = False) -> None:
        """A table with a row for each game."""
        write_whole(
            arguments.file_for("path", path, endings.CSV), exports.comparison_csv(self._found), overwrite=overwrite
        )

    def _fields(self) -> Row:
        return {**exports.comparison_fields(self._found), "files": []}

    def _lines(self) -> Iterator[str]:
        return exports.comparison_lines(self._found)

    def _summary(self) -> list[str]:
        method = exports.comparison_method(self._found)
        return [*self.verdict, f"{_('A is {a}, and B is {b}.', a=self.a, b=self.b)} {method}"]

    def _table(self) -> list[Row]:
        heads = ("players", "measure", "A", "B", "B - A", "interval", "found")
        return [
            dict(zip(heads, [outcome.players, *wording.metric_cells(metric)], strict=False))
            for outcome in self._found.outcomes
            for metric in outcome.metrics.values()
        ]


@public_errors()
@takes_language
def compare(
    a: AnyRules,
    b: AnyRules,
    *,
    games: int = 1000,
    bots: seats.Bots = "trained",
    players: int | str | Sequence[int] | None = None,
    seed: int = 0,
    workers: int | None = None,
    parameters: Parameters | None = None,
    parameters_b: Parameters | None = None,
    fixed_seats: bool = False,
    skill: bool = False,
    detect: str | Sequence[str] = (),
    fresh: bool = False,
    cluster: str | None = None,
    engine: str = "native",
    progress: OnProgress | None = None,
    language: str | None = None,
) -> Compared:
    """Plays two rulebooks on the same deals, so many `games` a side, and says what the change from a to b does.

    `parameters` change both sides. `detect` asks how many games would find a difference, as in "mean_score=2".
    """
    reporter = Reporter(progress)
    workers = arguments.workers(workers)
    experiment = experiments.plan(
        bots, games, seed, reporter, fixed_seats=fixed_seats, skill=skill, engine=engine, fresh=fresh
    )
    before, after = _sides(a, b, parameters, parameters_b)
    programs = [before.program, after.program]
    counts = seats.player_counts(programs, players, experiment.bots)
    measures = measures_for(programs, counts, experiment)
    with arguments.reading("detect"):
        sizes = goals.read_sizes([detect] if isinstance(detect, str) else detect, measures, reporter.tell)

    deals = len(programs) * len(counts) * experiment.games
    played_again_by_greedy = deals if experiment.has_trained_bots else 0
    reporter.expect_games(experiment.games_for(deals) + played_again_by_greedy)
    with experiments.running(experiment, workers, cluster, reporter):
        found = comparing.compare(before, after, counts, experiment, sizes)
    return Compared(
        *found.names,
        verdict=tuple(wording.verdict(found)),
        games=experiment.games,
        seed=experiment.seed,
        bots=tuple(bot.name for bot in experiment.bots),
        by_players={outcome.players: _metrics(outcome) for outcome in found.outcomes},
        _found=found,
        problems=tuple(dict.fromkeys([*before.program.warnings, *after.program.warnings])),
        notices=reporter.notices,
    )


def _sides(a: AnyRules, b: AnyRules, both: Parameters | None, only_b: Parameters | None) -> tuple[Subject, Subject]:
    shared = arguments.settings(both)
    changes = shared + arguments.settings(only_b, "parameters_b")
    after = subject_of(b).with_settings(changes) if changes else subject_of(b)
    before = subject_of(a)
    for name, _ in shared:
        is_parameter = fold(name.value) in map(fold, before.program.parameters)
        if not is_parameter and not before.program.tileset.find_id(name.value):
            given_in = name.span.file
            fault = f"{before.name} has no parameter `{name.value}`, and {given_in} changes both sides"
            fail(Code.UNKNOWN_NAME, name.span, fault, "use --set-b" if given_in == "--set" else "use parameters_b")
    return (before.with_settings(shared) if shared else before), after


def _metrics(outcome: comparing.PairedResults) -> dict[str, Metric]:
    return {
        name: Metric(
            each.measure.label,
            each.a,
            each.b,
            each.difference,
            each.low,
            each.high,
            each.significant,
            each.measure.is_primary,
            each.measure.is_share,
        )
        for name, each in outcome.metrics.items()
    }
