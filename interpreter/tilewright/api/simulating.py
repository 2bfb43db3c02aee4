"""Many games of one rulebook, between bots."""

import time
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.arguments import Parameters
from tilewright.api.internal.reporter import Reporter
from tilewright.api.progress import Cancelled, OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.reading import limits
from tilewright.reading.words import counted
from tilewright.simulation.engine_choice import compile_with_measures
from tilewright.simulation.job import Simulation
from tilewright.simulation.plain_words import paragraph
from tilewright.simulation.report import tally_fields, tally_lines, tally_verdict
from tilewright.simulation.tally import Tally


@dataclass(frozen=True)
class SeatFigures:
    """The intervals are 95% ones. One game gives none for the score."""

    bot: str
    mean_score: float
    score_interval: tuple[float, float] | None
    win_rate: float
    win_interval: tuple[float, float]


@dataclass(frozen=True)
class ActionUse:
    """Times a game."""

    offered: float
    taken: float


@dataclass(frozen=True)
class MeasureFigures:
    """The mean of one of the rulebook's measures, with a 95% interval. That of a truth is a `share` of the games."""

    value: float
    interval: tuple[float, float] | None
    share: bool


@dataclass(frozen=True)
class Simulated(Result):
    """`points_by_rule` has each seat's mean points a game. The `verdict` is empty unless a seat is unfair."""

    title: str
    games: int
    games_per_second: float
    seed: int
    engine: str
    seats: tuple[SeatFigures, ...]
    points_by_rule: Mapping[str, tuple[float, ...]]
    actions: Mapping[str, ActionUse]
    measures: Mapping[str, MeasureFigures]
    verdict: tuple[str, ...]
    _games_asked_for: int = field(repr=False)

    def to_rows(self) -> list[Row]:
        """One for each seat."""
        rows = []
        for index, seat in enumerate(self.seats):
            score_low, score_high = seat.score_interval or (None, None)
            win_low, win_high = seat.win_interval
            scores = {"mean_score": seat.mean_score, "score_low": score_low, "score_high": score_high}
            wins = {"win_rate": seat.win_rate, "win_low": win_low, "win_high": win_high}
            points = {f"points:{rule}": each[index] for rule, each in self.points_by_rule.items()}
            rows.append({"player": index + 1, "bot": seat.bot, **scores, **wins, **points})
        return rows

    def _fields(self) -> Row:
        return {
            "games": self.games,
            "games_per_second": self.games_per_second,
            "seed": self.seed,
            "engine": self.engine,
            "seats": [asdict(seat) for seat in self.seats],
            "points_by_rule": self.points_by_rule,
            "actions": {name: asdict(use) for name, use in self.actions.items()},
            "measures": {name: asdict(measure) for name, measure in self.measures.items()},
            "verdict": self.verdict,
        }

    def _lines(self) -> Iterator[str]:
        early = ", stopped early" if self.games < self._games_asked_for else ""
        yield f"{self.title}: {counted(self.games, 'game')}{early}, {self.games_per_second:,.1f} a second"
        if self.verdict:
            yield from paragraph(self.verdict)
            yield ""
        for line in tally_lines(self._fields()):
            yield line.rstrip()

    def _summary(self) -> list[str]:
        return [*super()._summary(), *self.verdict]


@public_errors()
def simulate(
    rules: AnyRules,
    *,
    games: int = 100,
    bots: seats.Bots = "random",
    players: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    parameters: Parameters | None = None,
    cluster: str | None = None,
    engine: str = "native",
    progress: OnProgress | None = None,
) -> Simulated:
    """Plays many games between bots. Gives each seat's score and win rate, points by rule, and the use of actions."""
    games = arguments.count("games", games, limits.GAMES_IN_A_RUN)
    seed = arguments.seed(seed)
    workers = arguments.workers(workers)
    natively = arguments.is_native(engine)
    named = seats.read_bots(bots)
    program = subject_of(rules, parameters).program
    count = seats.player_count([program], players, named)

    reporter = Reporter(progress)
    tally = Tally()
    with closing(seats.pool_for(named, workers, cluster, reporter)) as pool:
        ready = seats.trained(program, seats.every_seat(named, count), reporter, natively=natively, workers=workers)
        native = compile_with_measures(program, count, reporter.tell) if natively else None
        simulation = Simulation(program, [bot for bot in ready if bot], seed, native)
        reporter.expect_games(games)
        started = time.perf_counter()
        try:
            reporter.played(0)
            with closing(pool.batches(simulation, range(games))) as batches:
                for batch in batches:
                    tally.add(batch)
                    reporter.played(batch.games)
        except KeyboardInterrupt as interruption:
            cancelled = interruption if isinstance(interruption, Cancelled) else Cancelled()
            if tally.games:
                cancelled.partial = _result(simulation, tally, games, started, reporter)
            raise cancelled from None
        return _result(simulation, tally, games, started, reporter)


def _result(simulation: Simulation, tally: Tally, games: int, started: float, reporter: Reporter) -> Simulated:
    seconds = time.perf_counter() - started
    if tally.by_reference:
        outgrown = counted(tally.by_reference, "game")
        reporter.tell(f"{outgrown} outgrew the native engine, and ran on the reference engine.")
    program = simulation.machine.program
    fields = tally_fields(tally, simulation.bots, program)
    return Simulated(
        title=program.origin.title,
        games=tally.games,
        games_per_second=tally.games / seconds,
        seed=simulation.seed,
        engine="native" if simulation.native else "reference",
        seats=tuple(SeatFigures(**seat) for seat in fields["seats"]),
        points_by_rule={rule: tuple(points) for rule, points in fields["points_by_rule"].items()},
        actions={name: ActionUse(**use) for name, use in fields["actions"].items()},
        measures={name: MeasureFigures(**measure) for name, measure in fields["measures"].items()},
        verdict=tuple(tally_verdict(tally, simulation.bots)),
        _games_asked_for=games,
        problems=program.warnings,
        notices=reporter.notices,
    )
