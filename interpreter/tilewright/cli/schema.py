"""`tilewright schema`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

import tilewright


class Kind(StrEnum):
    RULEBOOK = "rulebook"
    TILESET = "tileset"
    RECORD = "record"
    STYLE = "style"
    TRANSLATION = "translation"


def schema(
    kind: Annotated[Kind, typer.Argument(metavar="KIND", help="rulebook, tileset, record, style or translation.")],
) -> None:
    """Print the JSON Schema of a kind of file, for an editor."""
    typer.echo(json.dumps(tilewright.schema(kind.value), indent=1))
