"""Opening rules and tiles through the studio's own library, for the public operations to take."""

from collections.abc import Mapping, Sequence

from tilewright.api.internal import arguments
from tilewright.api.rules import Rules
from tilewright.reading.documents import Library
from tilewright.records.subject import Subject
from tilewright.tile_report.subject import TileSubject


def open_rules(paths: Sequence[str], parameters: Mapping[str, str], library: Library) -> Rules:
    return Rules(Subject.open(paths, arguments.settings(parameters, "set"), library))


def open_tiles(path: str, library: Library) -> TileSubject:
    return TileSubject.open(path, None, [], library)
