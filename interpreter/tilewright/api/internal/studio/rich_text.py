"""Text with mentions as the page takes it: a list of plain strings, and of parts with a picture or a place."""

from collections.abc import Mapping
from functools import cache

from tilewright.api.internal.studio.art import Art, Json
from tilewright.api.internal.studio.mentions import Mention, Mentions, Pointer, capitalised
from tilewright.engine.state import Piece, Value
from tilewright.render.pictures.board import BoardPainter


def place_on_board(pointer: Pointer) -> Json:
    """In squares, from the north-west corner of 0,0."""
    offset = 0 if pointer.type == "point" else 0.5
    square = pointer.square
    return {"type": pointer.type, "x": square.x + offset, "y": square.y + offset, "segment": pointer.segment}


class RichText:
    def __init__(self, mentions: Mentions, art: Art, board: BoardPainter) -> None:
        self.mentions = mentions
        self.art = art
        self.tiles = board.state.setup.program.tileset.every_tile
        self.shapes = board.shapes
        self.picture = cache(self._picture)

    def parts(self, text: str, rotations: Mapping[str, int] | None = None, *, as_sentence: bool = False) -> list[Json]:
        """`rotations` says how the tiles that it names were laid."""
        parts = [self._part(part, rotations or {}) for part in self.mentions.split(text)]
        if as_sentence and parts and "player" not in parts[0]:
            parts[0]["text"] = capitalised(parts[0]["text"])
        return parts

    def _part(self, part: str | Mention, rotations: Mapping[str, int]) -> Json:
        if isinstance(part, str):
            return {"text": part}
        if part.type == "player":
            return {"text": part.words, "player": part.thing}
        if part.type == "place":
            return {"text": part.words, "at": list(map(place_on_board, part.pointers))}
        rotation = rotations.get(part.thing, 0) if part.type == "tile" else 0
        return {"text": part.words, "count": part.number, **self.picture(part.type, part.thing, rotation)}

    def _picture(self, sort: str, thing: Value, rotation: int = 0) -> Json:
        """Of a tile, token or piece, with a label for those who cannot see it."""
        if isinstance(thing, Piece):
            art = self.art.piece(thing, self.shapes.get(thing.kind))
            return {"sort": sort, "art": art, "label": str(self.mentions.piece_name(thing))}
        if sort == "tile":
            return {"sort": sort, "art": self.art.tile(self.tiles[thing].face, rotation), "label": thing}
        return {"sort": sort, "art": self.art.token(thing), "label": str(self.mentions.program.vocabulary.thing(thing))}
