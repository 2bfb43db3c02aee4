"""`tilewright tiles report`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.api.internal import saving
from tilewright.cli import options, output
from tilewright.cli.progress import progress_bar, stopping_plainly


def report(
    name: options.Set,
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="Play by these rules. Without, tiles go wherever they fit.")
    ] = None,
    games: Annotated[int | None, options.number_option("--games", "How many: 500, or fewer for a large deck.")] = None,
    bots: Annotated[
        str | None, typer.Option(metavar="A,B", help="Who plays by the rules: trained, or for a quick look, greedy.")
    ] = None,
    players: options.Players = None,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    workers: options.Workers = None,
    engine: options.Engine = options.EngineName.NATIVE,
    full: Annotated[bool, typer.Option("--full", help="List every gap and tile.")] = False,
    html: Annotated[
        Path | None, typer.Option("--html", "--output", "-o", metavar="FILE", help="Also write a page with pictures.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --html replace a file.")] = False,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Count a tile set's terrains and symbols, find the gaps that it cannot fill, and see how it plays."""
    with output.exiting_on_faults(as_json), stopping_plainly():
        saving.check_outputs(html=html, overwrite=force)
        with progress_bar() as progress:
            result = tilewright.report_tiles(
                name,
                rules=rules,
                games=games,
                bots=bots,
                players=players,
                seed=seed,
                workers=workers,
                parameters=options.parameters(settings),
                engine=engine.value,
                progress=progress,
            )
        if html:
            result.save_html(html, overwrite=force)
    output.show(result, as_json, lines=result._lines(in_full=full))
    if html and not as_json:
        output.say_written(html)
