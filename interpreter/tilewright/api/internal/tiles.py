"""Opening the tiles that a report or a drawing is about."""

import os

from tilewright.api.internal import arguments
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.rules import AnyRules, Rules, name_and_settings
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.tile_report.subject import TileSubject

# A tile set, or rules for the tiles that they use. Only the studio gives one that is already open.
Tiles = Name | Rules | TileSubject


def open_tiles(tiles: Tiles, rules: AnyRules | None, parameters: Parameters | None) -> TileSubject:
    """Warnings go to its library's report. Raises TilewrightError."""
    if isinstance(tiles, TileSubject):
        return tiles
    if isinstance(tiles, Rules):
        own = tiles._subject
        library = own.library.afresh()
        stack = own.reopened(library)
        return TileSubject(stack, [], [*own.settings, *arguments.settings(parameters)], library)
    name, settings = name_and_settings(rules, parameters)
    subject = TileSubject.open(os.fspath(tiles), name, settings, Library(Report()))
    if not subject.rules:
        arguments.refuse_parameters(parameters)
    return subject
