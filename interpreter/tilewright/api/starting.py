"""A folder to start from, and the schemas that let an editor help with its files."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments
from tilewright.api.internal.arguments import Name
from tilewright.api.results import Result, Row
from tilewright.reading.catalogue import Code
from tilewright.reading.commands import command_line
from tilewright.reading.documents import KINDS, STYLE, TRANSLATION
from tilewright.reading.problems import Report, Span
from tilewright.reading.writing import write_whole
from tilewright.records.json_schema import json_schema

_STARTERS = {
    "house-rule.yaml": "a house rule",
    "tiles.yaml": "the tiles that it adds",
    "record.yaml": "a few turns that test it",
}
_SCHEMAS = ".schemas"


@dataclass(frozen=True)
class Started(Result):
    files: tuple[str, ...]

    def to_rows(self) -> list[Row]:
        """One for each file."""
        return [{"file": file, "holds": _STARTERS[Path(file).name]} for file in self.files]

    def _fields(self) -> Row:
        return {"files": self.files}

    def _lines(self) -> Iterator[str]:
        for row in self.to_rows():
            yield f"{row['file']}: {row['holds']}"
        rule, _, record = map(Path, self.files)
        yield ""
        yield "Edit them, then try:"
        yield f"  {command_line('check', rule)}"
        yield f"  {command_line('replay', record)}"
        yield f"  {command_line('verify', rule)}"
        yield f"  {command_line('play', rule, '--bots', 'human,greedy')}"

    def _summary(self) -> list[str]:
        return []


@public_errors()
def new_folder(folder: Name) -> Started:
    """Writes a commented house rule, tile set and record there. It replaces no file."""
    paths = [Path(folder, name) for name in _STARTERS]
    report = Report()
    for path in filter(os.path.lexists, paths):
        report.add(Code.FILE_EXISTS, Span(str(path)), f"`{path}` already exists", "choose another folder")
    report.stop_on_errors()
    for path in paths:
        starter = resources.files(__package__).joinpath("starter", path.name)
        write_whole(path, starter.read_text(encoding="utf-8"))
    for kind in KINDS:
        path = Path(folder, _SCHEMAS, f"{kind}.json")
        if not os.path.lexists(path):
            write_whole(path, json.dumps(schema(kind), indent=1) + "\n")
    return Started(tuple(map(str, paths)))


def schema(kind: str) -> dict[str, Any]:
    """The JSON Schema of a "rulebook", "tileset", "record", "style" or "translation"."""
    return json_schema(arguments.one_of("kind", kind, (*KINDS, STYLE, TRANSLATION)))
