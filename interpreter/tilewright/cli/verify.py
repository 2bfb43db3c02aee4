"""`tilewright verify`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.api.internal.defaults import SAVED_FAILURES, SEARCH_GAMES, SEARCH_SECONDS
from tilewright.cli import options, output
from tilewright.cli.progress import progress_bar


def verify(
    rules: options.Rules,
    against: Annotated[
        str | None,
        typer.Option(metavar="OTHER", help="Look for a game in which these rules differ. --set spares them."),
    ] = None,
    mutate: Annotated[
        bool, typer.Option("--mutate", help="Find small changes that your records and invariants would miss.")
    ] = False,
    games: Annotated[int, options.number_option("--games", "Search at most so many games.")] = SEARCH_GAMES,
    seconds: Annotated[
        float | None,
        typer.Option(
            metavar="S", parser=options.seconds, help=f"End by then. Otherwise the search gets {SEARCH_SECONDS:g}."
        ),
    ] = None,
    seed: Annotated[int, options.seed_option("Fixes the search.")] = 0,
    players: Annotated[
        int | None, typer.Option(metavar="N", parser=options.whole, help="Only so many, and not every number.")
    ] = None,
    settings: options.Settings = None,
    save: Annotated[Path, typer.Option(metavar="DIR", help="Where the games that it finds go.")] = SAVED_FAILURES,
    records: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", exists=True, file_okay=False, help="Another folder of records. Can be repeated."),
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Also save the games for a built-in game's claims.")] = False,
    workers: options.Workers = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Search for the shortest game that breaks the rules, and report what no game reached."""
    with output.exiting_on_faults(as_json, failures=[]), progress_bar() as progress:
        result = tilewright.verify(
            rules,
            games=games,
            seed=seed,
            seconds=seconds,
            players=players,
            workers=workers,
            parameters=options.parameters(settings),
            against=against,
            mutate=mutate,
            records=records or (),
            save=save,
            full=full,
            progress=progress,
        )
    output.show(result, as_json)
    if any(problem.severity == "error" for problem in result.problems):
        raise typer.Exit(1)
