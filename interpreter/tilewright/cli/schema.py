"""`tilewright schema`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from tilewright.records.json_schema import json_schema


class Kind(StrEnum):
    RULEBOOK = "rulebook"
    TILESET = "tileset"
    RECORD = "record"
    STYLE = "style"


def schema_text(kind: str) -> str:
    return json.dumps(json_schema(kind), indent=1) + "\n"


def schema(kind: Annotated[Kind, typer.Argument(metavar="KIND", help="rulebook, tileset, record or style.")]) -> None:
    """Print the JSON Schema of a kind of file, for an editor."""
    typer.echo(schema_text(kind.value), nl=False)
