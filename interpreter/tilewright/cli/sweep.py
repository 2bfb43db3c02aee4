"""`tilewright sweep`."""

from typing import Annotated

import typer

import tilewright
from tilewright.cli import experimenting, options, output
from tilewright.cli.progress import progress_bar, stopping_plainly


def sweep(
    rules: options.Rules,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=VALUES",
            help="A parameter, or a tile for its count: 0..6, or 4,5,6, or [3,4],[2,4]. Repeat it for a grid.",
        ),
    ],
    target: Annotated[
        str | None, typer.Option(metavar="MEASURE=GOAL", help="Pick the nearest setting: first_seat_win_rate=50%.")
    ] = None,
    tolerance: Annotated[
        str | None, typer.Option(metavar="SIZE", help="How near the --target is near enough: 2% or 0.5.")
    ] = None,
    games: Annotated[int, options.number_option("--games", "For each setting.")] = 500,
    bots: options.Bots = "trained",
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
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Measure the game for each value of one parameter or more, on the same deals."""
    with output.exiting_on_faults(as_json), stopping_plainly(keeps_games=True):
        experimenting.check_outputs(html, csv, force)
        with progress_bar() as progress:
            result = tilewright.sweep(
                rules,
                options.parameters(vary, "--vary"),
                games=games,
                bots=bots,
                players=players,
                seed=seed,
                workers=workers,
                parameters=options.parameters(settings),
                target=target,
                tolerance=tolerance,
                fixed_seats=fixed_seats,
                skill=skill,
                fresh=fresh,
                cluster=cluster,
                engine=engine.value,
                progress=progress,
            )
        files = experimenting.write_outputs(result, html, csv, force)
    experimenting.show(result, files, as_json)
