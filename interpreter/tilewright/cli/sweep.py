"""`tilewright sweep`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import experimenting, options, output
from tilewright.cli.seats import Bots
from tilewright.reading.documents import Library
from tilewright.reading.limits import GAMES_IN_A_STUDY
from tilewright.reading.problems import Report, printable
from tilewright.records.subject import Subject

if TYPE_CHECKING:
    from tilewright.experiments.sweep import Sweep


def sweep(
    rules: options.Rules,
    vary: Annotated[
        list[str], typer.Option(metavar="NAME=VALUES", help="0..6, or 4,5,6, or [3,4],[2,4]. Repeat it for a grid.")
    ],
    target: Annotated[
        str | None, typer.Option(metavar="MEASURE=GOAL", help="Pick the nearest setting: first_seat_win_rate=50%.")
    ] = None,
    tolerance: Annotated[
        str | None, typer.Option(metavar="SIZE", help="How near the --target is near enough: 2% or 0.5.")
    ] = None,
    games: Annotated[int, options.count_option("--games", GAMES_IN_A_STUDY, "For each setting.")] = 500,
    bots: Bots = "trained",
    players: experimenting.PlayerCounts = None,
    fixed_seats: experimenting.FixedSeats = False,
    skill: experimenting.Skill = False,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    html: experimenting.Html = None,
    csv: experimenting.Csv = None,
    force: experimenting.Force = False,
    fresh: experimenting.Fresh = False,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    engine: options.Engine = options.EngineName.NATIVE,
    as_json: options.Json = False,
) -> None:
    """Measure the game for each value of one parameter or more, on the same deals."""
    from tilewright.experiments import exports, goals, grid
    from tilewright.experiments import sweep as sweeping
    from tilewright.experiments.experiment import Experiment
    from tilewright.experiments.measures import measures_for

    with options.reading("--vary"):
        axes = grid.read_axes(options.read_settings(vary, "--vary"))
    changes = options.read_settings(settings)
    for name, _ in changes:
        if grid.is_varied(name, axes):
            raise typer.BadParameter(printable(f"`{name.value}` is both set and varied"), param_hint="--set")
    if tolerance is not None and target is None:
        raise typer.BadParameter("it needs a --target", param_hint="--tolerance")
    with output.exiting_on_faults(as_json):
        experimenting.check_outputs(html, csv, force)
        subject = Subject.open([rules], changes, Library(Report()))
        seated, counts = experimenting.read_table(bots, players, [subject.program])
        natively = engine is options.EngineName.NATIVE
        experiment = Experiment(seated, games, seed, fixed_seats, skill, natively, not fresh, output.tell)
        measures = measures_for([subject.program], counts, experiment)
        with options.reading("--target" if tolerance is None else "--target or --tolerance"):
            goal = None if target is None else goals.read_target(target, tolerance, measures, output.tell)
        deals = sweeping.deals_in_a_sweep(axes, counts, experiment, goal)
        with experimenting.running(experiment, deals, workers, cluster):
            found = sweeping.sweep(subject, axes, counts, experiment, goal)
        files = experimenting.write_outputs(
            force, (html, lambda: _page(found)), (csv, lambda: exports.sweep_csv(found))
        )
    if as_json:
        output.show_json({**exports.sweep_fields(found), "files": files}, subject.program.warnings)
    else:
        output.show_problems(subject.program.warnings)
        experimenting.show(exports.sweep_lines(found), files)


def _page(found: "Sweep") -> str:
    from tilewright.experiments.pages import sweep_page

    return sweep_page(found)
