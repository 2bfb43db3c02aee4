"""`tilewright compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import experimenting, options, output
from tilewright.cli.seats import Bots
from tilewright.reading.limits import GAMES_IN_A_STUDY

if TYPE_CHECKING:
    from pathlib import Path

    from tilewright.experiments.comparison import Comparison


def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="The rules as they were.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The changed rules.")],
    games: Annotated[int, options.count_option("--games", GAMES_IN_A_STUDY, "How many a side.")] = 1000,
    bots: Bots = "trained",
    players: experimenting.PlayerCounts = None,
    fixed_seats: experimenting.FixedSeats = False,
    skill: experimenting.Skill = False,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    settings_b: Annotated[
        list[str] | None, typer.Option("--set-b", metavar="NAME=VALUE", help="Change a parameter of B alone.")
    ] = None,
    detect: Annotated[
        list[str] | None, typer.Option(metavar="MEASURE=SIZE", help="Say how many games would find such a difference.")
    ] = None,
    html: experimenting.Html = None,
    csv: experimenting.Csv = None,
    force: experimenting.Force = False,
    fresh: experimenting.Fresh = False,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    engine: options.Engine = options.EngineName.NATIVE,
    as_json: options.Json = False,
) -> None:
    """Play two rulebooks on the same deals, and say what the change does to the game."""
    from tilewright.experiments import comparison as comparing
    from tilewright.experiments import exports, goals
    from tilewright.experiments.experiment import Experiment
    from tilewright.experiments.measures import measures_for

    both = options.read_settings(settings)
    only_b = options.read_settings(settings_b, "--set-b")
    with output.exiting_on_faults(as_json):
        experimenting.check_outputs(html, csv, force)
        a, b = comparing.open_sides(first, second, both, only_b)
        seated, counts = experimenting.read_table(bots, players, [a.program, b.program])
        natively = engine is options.EngineName.NATIVE
        experiment = Experiment(seated, games, seed, fixed_seats, skill, natively, not fresh, output.tell)
        measures = measures_for([a.program, b.program], counts, experiment)
        with options.reading("--detect"):
            sizes = goals.read_sizes(detect or [], measures, output.tell)
        sides = 4 if experiment.has_trained_bots else 2
        with experimenting.running(experiment, sides * len(counts) * games, workers, cluster):
            found = comparing.compare(a, b, counts, experiment, sizes)
        files = experimenting.write_outputs(
            force, (html, lambda: _page(found, html)), (csv, lambda: exports.comparison_csv(found))
        )
    warnings = dict.fromkeys([*a.program.warnings, *b.program.warnings])
    if as_json:
        output.show_json({**exports.comparison_fields(found), "files": files}, warnings)
    else:
        output.show_problems(warnings)
        experimenting.show(exports.comparison_lines(found), files)


def _page(comparison: "Comparison", path: "Path | None") -> str:
    from tilewright.experiments.pages import comparison_page

    return comparison_page(comparison, path and path.parent)
