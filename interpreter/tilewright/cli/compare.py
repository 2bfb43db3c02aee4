"""`tilewright compare`."""

from typing import Annotated

import typer

import tilewright
from tilewright.cli import experimenting, options, output
from tilewright.cli.progress import progress_bar, stopping_plainly


def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="The rules as they were.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The changed rules.")],
    games: Annotated[int, options.number_option("--games", "How many a side.")] = 1000,
    bots: options.Bots = "trained",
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
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Play two rulebooks on the same deals, and say what the change does to the game."""
    with output.exiting_on_faults(as_json), stopping_plainly(keeps_games=True):
        experimenting.check_outputs(html, csv, force)
        with progress_bar() as progress:
            result = tilewright.compare(
                first,
                second,
                games=games,
                bots=bots,
                players=players,
                seed=seed,
                workers=workers,
                parameters=options.parameters(settings),
                parameters_b=options.parameters(settings_b, "--set-b"),
                fixed_seats=fixed_seats,
                skill=skill,
                detect=detect or (),
                fresh=fresh,
                cluster=cluster,
                engine=engine.value,
                progress=progress,
            )
        files = experimenting.write_outputs(result, html, csv, force)
    experimenting.show(result, files, as_json)
