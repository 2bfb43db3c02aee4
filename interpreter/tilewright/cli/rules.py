"""`tilewright rules`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output
from tilewright.cli.tiles_draw import Paper


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    PDF = "pdf"


def rules(
    name: options.Rules,
    full: Annotated[bool, typer.Option("--full", help="For a house rule, the whole rules and not the card.")] = False,
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="By default, as the file's ending says, or text.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write a .pdf, .html, .md or .txt.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    players: Annotated[int | None, typer.Option(metavar="N", help="Give the numbers for this many players.")] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="In a PDF, the paper.")] = Paper.A4,
    settings: options.Settings = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Show the rules as a player reads them. For a house rule, show a card of what it changes."""
    with output.exiting_on_faults(as_json):
        parameters = options.parameters(settings)
        result = tilewright.rule_sheet(
            name,
            file,
            full=full,
            format=format,
            players=players,
            paper=paper.value,
            parameters=parameters,
            overwrite=force,
        )
    if file and not as_json:
        output.show_problems(result.problems)
        output.say_written(file, apart=False)
    else:
        output.show(result, as_json)
