"""`tilewright tiles import`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output


def import_tiles(
    source: Annotated[Path, typer.Argument(metavar="FILE.xml", help="A JCloisterZone tile file, old or new.")],
    file: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The tile set to write.")],
    sets: Annotated[
        list[str] | None,
        typer.Option(
            "--tile-set", "--set", metavar="ID", help="Which of its sets: the first by default. Can be repeated."
        ),
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="ID", help="The start tile. With none, the set extends `classic`.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    as_json: options.Json = False,
) -> None:
    """Turn a JCloisterZone tile file into a tile set, and report what could not be carried over."""
    with output.exiting_on_faults(as_json):
        result = tilewright.import_tiles(source, file, sets=sets or (), start=start, overwrite=force)
    output.show(result, as_json)
