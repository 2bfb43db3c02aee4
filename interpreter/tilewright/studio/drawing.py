"""The tiles beside the editor."""

from tilewright.api.internal.studio import art
from tilewright.studio.folder import MINE
from tilewright.studio.request import Json, Request

_MOST_FACES = 300


def tiles(request: Request) -> Json:
    """Those that the file itself brings or changes come first, and then the user's others."""
    path = request.path()
    tileset = art.tileset_of(path, request.library())
    ids = {tile.span.file: request.folder.id_of(tile.span.file) or "" for tile in art.tiles_in(tileset)}

    def rank(file: str) -> tuple[bool, bool]:
        return file != path, not ids[file].startswith(f"{MINE}/")

    ordered = sorted(art.tiles_in(tileset), key=lambda tile: rank(tile.span.file))
    pictures = art.Art(tileset, request.texts("known"))
    return {
        "tiles": [
            {**pictures.labelled(tile), **request.place(tile.span.file, tile.span.line)}
            for tile in ordered[:_MOST_FACES]
        ],
        "more": len(ordered[_MOST_FACES:]),
        "deck": len(tileset.deck),
        "art": pictures.definitions,
    }
