"""`tilewright new`."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.cli.schema import schema_text
from tilewright.reading.catalogue import Code
from tilewright.reading.commands import command_line
from tilewright.reading.documents import KINDS
from tilewright.reading.problems import Report, Span
from tilewright.reading.writing import write_whole

_STARTERS = {
    "house-rule.yaml": "a house rule",
    "tiles.yaml": "the tiles that it adds",
    "record.yaml": "a few turns that test it",
}
_SCHEMAS = ".schemas"


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder. It is made if need be.")],
    as_json: options.Json = False,
) -> None:
    """Start a folder with a commented house rule, tile set and record."""
    paths = [folder / name for name in _STARTERS]
    with output.exiting_on_faults(as_json):
        report = Report()
        for path in paths:
            if os.path.lexists(path):
                report.add(Code.FILE_EXISTS, Span(str(path)), f"`{path}` already exists", "choose another folder")
        report.stop_on_errors()
        for path in paths:
            write_whole(path, files(__package__).joinpath("starter", path.name).read_text(encoding="utf-8"))
        for kind in KINDS:
            if not os.path.lexists(schema := folder / _SCHEMAS / f"{kind}.json"):
                write_whole(schema, schema_text(kind))
    if as_json:
        output.show_json({"files": list(map(str, paths))}, [])
        return
    for path in paths:
        output.say(f"{path}: {_STARTERS[path.name]}")
    rule, _, record = paths
    output.say()
    output.say("Edit them, then try:")
    for words in (("check", rule), ("replay", record), ("verify", rule), ("play", rule, "--bots", "human,greedy")):
        output.say(f"  {command_line(*words)}")
