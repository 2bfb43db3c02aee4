"""`tilewright kit`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output
from tilewright.cli.tiles_draw import Paper


def kit(
    name: options.Rules,
    file: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="The PDF to write.")],
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For the scoring example. By default, one beside the rules.")
    ] = None,
    players: Annotated[int | None, options.number_option("--players", "Make it for this many players.")] = None,
    size: Annotated[float, typer.Option(metavar="MM", help="A tile's side in millimetres.")] = 45,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper.")] = Paper.A4,
    backs: Annotated[bool, typer.Option("--backs", help="Follow each page to cut out with its backs.")] = False,
    settings: options.Settings = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Make one PDF with all that a group needs beyond the box: the card, an example, and what to cut out."""
    with output.exiting_on_faults(as_json):
        result = tilewright.kit(
            name,
            file,
            record=record,
            players=players,
            size=size,
            paper=paper.value,
            backs=backs,
            parameters=options.parameters(settings),
            overwrite=force,
        )
    output.show(result, as_json)
