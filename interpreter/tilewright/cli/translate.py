"""`tilewright translate`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output


def translate(
    name: options.Rules,
    language: Annotated[str, typer.Option(metavar="CODE", help="Such as ru.")],
    file: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write NAME.ru.yaml, beside NAME.yaml.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    as_json: options.Json = False,
) -> None:
    """Start a translation: list the words of the rules that a language lacks, as a file to fill in."""
    with output.exiting_on_faults(as_json):
        result = tilewright.translate(name, file, language=language, overwrite=force)
    output.show(result, as_json)
