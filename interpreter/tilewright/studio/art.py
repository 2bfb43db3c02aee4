"""Pictures for the page, each of which is sent only if the page does not have it yet."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from tilewright.engine.state import Piece
from tilewright.reading.documents import KINDS, RECORD
from tilewright.records.files import given_name
from tilewright.records.reader import read_record
from tilewright.render.pictures.layout import Disc
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.sheet import label_of
from tilewright.studio.request import Json, Request
from tilewright.tile_report.subject import TileSubject
from tilewright.tileset.model import Face, TileSet

_MOST_FACES = 300
_PAINTERS_KEPT = 4
_painters: dict[str, tuple[Painter, dict[tuple[Face, int], str]]] = {}


class Art:
    """Each picture is 100 square, and is named by its content."""

    def __init__(self, tileset: TileSet, known: Collection[str]) -> None:
        art = tileset.art
        self.known = set(known)
        self.new: dict[str, str] = {}
        look = repr((tileset.terrains, tileset.groups, list(tileset.spans), art.colours, art.styles, art.icons))
        _painters[look] = _painters.pop(look) if look in _painters else (Painter(tileset), {})
        for stale in list(_painters)[:-_PAINTERS_KEPT]:
            del _painters[stale]
        self.painter, self._tiles = _painters[look]

    def _named(self, picture: str) -> str:
        name = "a" + hashlib.sha256(picture.encode()).hexdigest()[:12]
        if name not in self.known:
            self.new[name] = f'<g id="{name}">{picture}</g>'
        return name

    def tile(self, face: Face, rotation: int = 0) -> str:
        if (face, rotation) not in self._tiles:
            self._tiles[face, rotation] = self.painter.tile(face, rotation)
        return self._named(self._tiles[face, rotation])

    def token(self, symbol: str) -> str:
        return self._named(self.painter.token(symbol, Disc(50, 50, 48)))

    def piece(self, piece: Piece, *, is_usual: bool = True) -> str:
        return self._named(self.painter.piece(piece, Disc(50, 50, 40), is_usual=is_usual))

    @property
    def definitions(self) -> dict[str, str]:
        shared = self.painter.canvas.definitions
        return {**{name: shared[name] for name in shared if name not in self.known}, **self.new}


def tiles(request: Request) -> Json:
    """Those that the file itself brings or changes come first."""
    library = request.library()
    path = request.path()
    document = library.open(given_name(path), Path(), KINDS)
    if document.kind == RECORD:
        tileset = read_record(document, library).program.tileset
    else:
        tileset = TileSubject.open(path, None, [], library).tileset
    art = Art(tileset, request.texts("known"))
    places = {
        tile: request.place(tile.span.file, tile.span.line) for tile in (*tileset.start.values(), *tileset.in_deck)
    }
    shown = sorted(places, key=lambda tile: (tile.span.file != path, not str(places[tile]["file"]).startswith("my/")))
    return {
        "tiles": [
            {"id": label_of(tile), "count": tile.count, "art": art.tile(tile.face), **places[tile]}
            for tile in shown[:_MOST_FACES]
        ],
        "more": len(shown[_MOST_FACES:]),
        "deck": len(tileset.deck),
        "art": art.definitions,
    }
