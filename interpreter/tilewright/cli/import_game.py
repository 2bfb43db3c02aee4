"""`tilewright import`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output


def import_game(
    save: Annotated[Path, typer.Argument(metavar="GAME.jcz", help="A game saved by JCloisterZone 5 or later.")],
    file: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The record to write.")],
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    as_json: options.Json = False,
) -> None:
    """Turn a game that JCloisterZone saved into a record."""
    with output.exiting_on_faults(as_json):
        result = tilewright.import_game(save, file, overwrite=force)
    output.show(result, as_json)
