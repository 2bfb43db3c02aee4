"""Pictures for the page, each of which is sent only if the page does not have it yet."""

import hashlib
from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import Path
from typing import Any

from tilewright.engine.state import Piece
from tilewright.reading.documents import KINDS, RECORD, Library
from tilewright.records.files import given_name
from tilewright.records.reader import read_record
from tilewright.render.pictures.layout import Disc
from tilewright.render.pictures.looks import USUAL_SHAPE
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.sheet import label_of
from tilewright.tile_report.subject import TileSubject
from tilewright.tileset.model import Face, Tile, TileSet

Json = dict[str, Any]
# How the page is to know a line of a file.
PlaceOf = Callable[[str, int], Json]

_PAINTERS_KEPT = 4
_painters: dict[str, tuple[Painter, dict[tuple[Face, int], str]]] = {}


@lru_cache(maxsize=4096)
def _digest(picture: str) -> str:
    return hashlib.sha256(picture.encode()).hexdigest()[:12]


class Art:
    """Each picture is 100 square, and is named by its content."""

    def __init__(self, tileset: TileSet, known: Collection[str]) -> None:
        art = tileset.art
        self.known = set(known)
        self.new: dict[str, str] = {}
        look = repr(
            (tileset.terrains, tileset.groups, list(tileset.spans), art.colours, art.styles, art.icons, art.shapes)
        )
        _painters[look] = _painters.pop(look) if look in _painters else (Painter(tileset), {})
        for stale in list(_painters)[:-_PAINTERS_KEPT]:
            del _painters[stale]
        self.painter, self._tiles = _painters[look]

    def _named(self, picture: str) -> str:
        name = "a" + _digest(picture)
        if name not in self.known:
            self.new[name] = f'<g id="{name}">{picture}</g>'
        return name

    def tile(self, face: Face, rotation: int = 0) -> str:
        if (face, rotation) not in self._tiles:
            self._tiles[face, rotation] = self.painter.tile(face, rotation)
        return self._named(self._tiles[face, rotation])

    def labelled(self, tile: Tile) -> Json:
        return {"id": label_of(tile), "count": tile.count, "art": self.tile(tile.face)}

    def token(self, symbol: str) -> str:
        return self._named(self.painter.token(symbol, Disc(50, 50, 48)))

    def piece(self, piece: Piece, shape: str | None = USUAL_SHAPE) -> str:
        return self._named(self.painter.piece(piece, Disc(50, 50, 40), shape))

    def outline(self, path: str) -> str:
        """With no colours of its own."""
        return self._named(path)

    @property
    def definitions(self) -> dict[str, str]:
        shared = self.painter.canvas.definitions
        return {**{name: shared[name] for name in shared if name not in self.known}, **self.new}


def tileset_of(path: str, library: Library) -> TileSet:
    """That of a tile set, rulebook or record. Raises TilewrightError."""
    document = library.open(given_name(path), Path(), KINDS)
    if document.kind == RECORD:
        return read_record(document, library).program.tileset
    return TileSubject.open(path, None, [], library).tileset


def tiles_in(tileset: TileSet) -> list[Tile]:
    return list(dict.fromkeys([*tileset.start.values(), *tileset.in_deck]))
