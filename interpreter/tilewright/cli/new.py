"""`tilewright new`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder. It is made if need be.")],
    as_json: options.Json = False,
) -> None:
    """Start a folder with a commented house rule, tile set and record."""
    with output.exiting_on_faults(as_json):
        result = tilewright.new_folder(folder)
    output.show(result, as_json)
