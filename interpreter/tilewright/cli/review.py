"""`tilewright review`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.api.internal import saving
from tilewright.cli import options, output
from tilewright.cli.progress import progress_bar, stopping_plainly


def review(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="A record file. The game need not be over.")],
    html: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Write a page in which to step through the game.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --html replace a file.")] = False,
    rules: options.OtherRules = None,
    settings: options.Settings = None,
    seed: Annotated[int, options.seed_option("Fixes the draws with which moves are tried.")] = 0,
    workers: options.Workers = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Look back on a game: the chances of winning, the luck of the draw, and the moves that cost most."""
    with output.exiting_on_faults(as_json, file=record), stopping_plainly():
        saving.check_outputs(html=html, overwrite=force)
        parameters = options.parameters(settings)
        with progress_bar() as progress:
            result = tilewright.review(
                record, rules=rules, parameters=parameters, seed=seed, workers=workers, progress=progress
            )
        if html:
            result.save_html(html, overwrite=force)
    files = [str(html)] if html else []
    output.show(result, as_json, files=files)
    if not as_json:
        output.say_written(*files)
