"""JCloisterZone's tile files, as tile sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments
from tilewright.api.internal.arguments import Name
from tilewright.api.results import Result, Row
from tilewright.reading import endings
from tilewright.reading.problems import Report
from tilewright.reading.words import counted
from tilewright.reading.writing import check_writable, write_whole
from tilewright.tileset.jcloisterzone.importer import import_file


@dataclass(frozen=True)
class ImportedTiles(Result):
    """`problems` say what could not be carried over."""

    file: str
    tiles: int
    extends: str | None

    def _fields(self) -> Row:
        return {"file": self.file, "tiles": self.tiles, "extends": self.extends}

    def _lines(self) -> list[str]:
        footing = f"on top of `{self.extends}`" if self.extends else "and a start tile"
        return [f"Wrote {self.file}: {counted(self.tiles, 'tile')}, {footing}."]


@public_errors()
def import_tiles(
    source: Name, file: Name, *, sets: str | Sequence[str] = (), start: str | None = None, overwrite: bool = False
) -> ImportedTiles:
    """Writes a tile set from the first of the `sets` in an XML file, or from those named. `start` is a tile's id."""
    path = arguments.file_for("file", file, endings.YAML)
    report = Report()
    check_writable(path, overwrite=overwrite)
    imported = import_file(Path(source), [sets] if isinstance(sets, str) else list(sets), start, report)
    write_whole(path, imported.text, overwrite=overwrite)
    return ImportedTiles(str(path), imported.tiles, imported.extends, problems=report.problems)
