"""The tiles, tokens and pieces that a game needs, and their pictures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tilewright.engine.state import SHARED, Piece, State
from tilewright.language import types
from tilewright.language.vocabulary import Vocabulary
from tilewright.render.sheets.model import Picture, Token
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.words import joined, say
from tilewright.tileset.geometry import side_of
from tilewright.tileset.model import GROUND, Face, Tile


@dataclass(frozen=True)
class Box:
    """Enough for any number of players."""

    start: Sequence[Tile]
    tiles: Mapping[Tile, int]
    tokens: Mapping[str, int]
    pieces: Mapping[Piece, int]

    @classmethod
    def of(cls, tables: Sequence[State]) -> "Box":
        program = tables[0].setup.program
        tiles = Counter[str]()
        tokens = Counter[str]()
        pieces = Counter[Piece]()
        for table in tables:
            for most, sort in ((tiles, types.TILE), (tokens, types.SYMBOL)):
                bags = (held for name, held in table.setup.bag_contents.items() if program.bags[name].item == sort)
                most |= Counter(thing for held in bags for thing in held)
            pieces |= Counter(piece for there in table.held["piece"].values() for piece in there)
        in_order = {tile: tiles[id] for id, tile in program.tileset.every_tile.items() if tiles[id]}
        return cls(list(program.tileset.start.values()), in_order, tokens, pieces)

    def without(self, other: "Box") -> "Box":
        """What an owner of the other lacks. A tile with a new face is another tile."""
        owned = {(tile.id, repr(tile.face.look)): count for tile, count in other.tiles.items()}
        lacking = {tile: count - owned.get((tile.id, repr(tile.face.look)), 0) for tile, count in self.tiles.items()}
        starts = [tile.face.look for tile in other.start]
        return Box(
            [tile for tile in self.start if tile.face.look not in starts],
            {tile: count for tile, count in lacking.items() if count > 0},
            Counter(self.tokens) - Counter(other.tokens),
            Counter(self.pieces) - Counter(other.pieces),
        )

    @property
    def tile_count(self) -> int:
        return len(self.start) + sum(self.tiles.values())

    @property
    def words(self) -> list[str]:
        """The terrains and symbols that its tiles show."""
        faces = [tile.face for tile in (*self.start, *self.tiles)]
        terrains = [segment.terrain for face in faces for segment in face.segments]
        return list(dict.fromkeys([*terrains, *(symbol for face in faces for symbol in face.symbols)]))


def tile_pictures(box: Box, vocabulary: Vocabulary) -> tuple[Picture, ...]:
    counts = [*((tile, 1) for tile in box.start), *box.tiles.items()]
    return tuple(
        Picture(tile.face, say(Phrase.COPIES, n=n), say(Phrase.TIMES, n=n, thing=_face_in_words(tile.face, vocabulary)))
        for tile, n in counts
    )


def token_pictures(tokens: Mapping[str, int], vocabulary: Vocabulary) -> tuple[Picture, ...]:
    captions = {symbol: say(Phrase.TIMES, n=n, thing=vocabulary.thing(symbol)) for symbol, n in tokens.items()}
    return tuple(Picture(Token(symbol), caption, caption) for symbol, caption in captions.items())


def piece_pictures(pieces: Mapping[Piece, int], vocabulary: Vocabulary) -> tuple[Picture, ...]:
    in_order = sorted(pieces, key=lambda piece: (piece.owner == SHARED, piece.kind, piece.owner))
    captions = {piece: say(Phrase.TIMES, n=pieces[piece], thing=vocabulary.thing(piece.kind)) for piece in in_order}
    return tuple(Picture(piece, caption, caption) for piece, caption in captions.items())


def _face_in_words(face: Face, vocabulary: Vocabulary) -> str:
    parts = []
    for segment in [each for each in face.segments if each.role != GROUND or each.symbols] or face.segments:
        terrain = str(vocabulary.thing(segment.terrain))
        sides = [side_of(slot) for slot in segment.contacts] if segment.role != GROUND else []
        is_across = len(sides) == 2 and (sides[1] - sides[0]) % 2 == 0
        if sides:
            terrain = say(Phrase.ON_OPPOSITE_SIDES if is_across else Phrase.ON_SIDES, terrain=terrain, n=len(sides))
        symbols = vocabulary.some(segment.symbols)
        parts.append(say(Phrase.TILE_WITH, terrain=terrain, symbols=symbols) if symbols else terrain)
    return joined([*parts, *map(vocabulary.thing, face.marks)], Phrase.SEMICOLON)
