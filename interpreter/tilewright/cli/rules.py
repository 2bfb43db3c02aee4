"""`tilewright rules`."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.language.loader import base_of, load_program, open_rules
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.reading.writing import write_whole
from tilewright.records.files import given_name
from tilewright.render import rulesheet_formats
from tilewright.render.rulesheet import card, teller_of


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"


_BY_SUFFIX = {".md": Format.MARKDOWN, ".markdown": Format.MARKDOWN, ".html": Format.HTML, ".htm": Format.HTML}
_WRITERS = {
    Format.TEXT: rulesheet_formats.as_text,
    Format.MARKDOWN: rulesheet_formats.as_markdown,
    Format.HTML: rulesheet_formats.as_html,
}


def rules(
    name: options.Rules,
    full: Annotated[bool, typer.Option("--full", help="For a house rule, the whole rules and not the card.")] = False,
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="By default, as the file's ending says, or text.")
    ] = None,
    file: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    players: Annotated[int | None, typer.Option(metavar="N", help="Give the numbers for this many players.")] = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Show the rules as a player reads them. For a house rule, show a card of what it changes."""
    changes, library = options.read_settings(settings), Library(Report())
    with output.exiting_on_faults(as_json):
        stack = open_rules([given_name(name)], Path(), library)
        program = load_program(stack, changes, library)
        if players is not None:
            options.seats_for(program, players)
        teller, base = teller_of(program, players), base_of(stack, library)
        sheet = (
            teller.sheet()
            if full or base == stack
            else card(teller, teller_of(load_program(base, [], library), players))
        )
        text = _WRITERS[format or _BY_SUFFIX.get(file.suffix.lower() if file else "", Format.TEXT)](sheet)
        if file:
            write_whole(file, text, overwrite=force)
    if as_json:
        output.show_json({**asdict(sheet), "text": text}, program.warnings)
        return
    output.show_problems(program.warnings)
    if file:
        output.say(f"Wrote {file}.")
    else:
        typer.echo(text, nl=False)
