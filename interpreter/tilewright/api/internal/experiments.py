"""The steps that `compare` and `sweep` share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tilewright.api.internal import arguments, seats
from tilewright.api.internal.reporter import Reporter
from tilewright.experiments.experiment import Experiment
from tilewright.reading import limits
from tilewright.translation import Catalogue

_ = Catalogue("verdicts").gettext


def plan(
    bots: seats.Bots,
    games: int,
    seed: int,
    reporter: Reporter,
    *,
    fixed_seats: bool,
    skill: bool,
    engine: str,
    fresh: bool,
) -> Experiment:
    return Experiment(
        games=arguments.count("games", games, limits.GAMES_IN_A_STUDY),
        seed=arguments.seed(seed),
        natively=arguments.is_native(engine),
        bots=seats.read_bots(bots),
        fixed_seats=fixed_seats,
        measures_skill=skill,
        resumes=not fresh,
        tell=reporter.tell,
        advance=reporter.played,
    )


@contextmanager
def running(experiment: Experiment, workers: int, cluster: str | None, reporter: Reporter) -> Iterator[None]:
    experiment.trainer = seats.trainer(reporter, workers)
    with closing(seats.pool_for(experiment.bots, workers, cluster, reporter)) as experiment.pool:
        yield
    if experiment.resumed:
        reporter.tell(_("{n:,} of the games were kept from an earlier run.", n=experiment.resumed))
