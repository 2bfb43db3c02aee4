"""`tilewright tiles draw`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def draw(
    name: options.Set,
    file: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A contact sheet (.svg, .png), or a .pdf to print.")
    ],
    only_new: Annotated[bool, typer.Option("--only-new", help="Only what it adds to the set that it extends.")] = False,
    tokens: Annotated[bool, typer.Option("--tokens", help="Add the tokens that the rules put in bags.")] = False,
    backs: Annotated[bool, typer.Option("--backs", help="In a PDF, follow each page with its backs.")] = False,
    size: Annotated[float, typer.Option(metavar="MM", help="In a PDF, a tile's side in millimetres.")] = 45,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="In a PDF, the paper.")] = Paper.A4,
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="For --tokens. By default, those of the set's built-in base.")
    ] = None,
    settings: options.Settings = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    as_json: options.Json = False,
) -> None:
    """Draw a tile set: each face once on a contact sheet, or every copy in a PDF to print and cut."""
    with output.exiting_on_faults(as_json):
        result = tilewright.draw_tiles(
            name,
            file,
            only_new=only_new,
            tokens=tokens,
            backs=backs,
            size=size,
            paper=paper.value,
            rules=rules,
            parameters=options.parameters(settings),
            overwrite=force,
        )
    output.show(result, as_json)
