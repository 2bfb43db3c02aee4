"""Text in which a tile, player or place stays a value, so that the page can draw it or point at it.

Rules build their explanations as plain strings, and pass them through variables and procedures. So each such value goes
into the string as its number in a list, between two control characters, and `Mentions.split` takes it out again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright.engine.board import ON_POINT
from tilewright.engine.state import SHARED, Piece, State, Value
from tilewright.language import types
from tilewright.language.types import Type
from tilewright.reading.words import counted, listed, plural
from tilewright.tileset.geometry import Square

_MENTION = re.compile("\x02([0-9]{1,9})\x03")
_CONTROLS = re.compile("[\x02\x03]")
_SIDES = ("north", "east", "south", "west")
_DRAWN = ("tile", "symbol", "piece")
_MOST_LISTED = 40


class Pointer(NamedTuple):
    """A square, a point, or a segment or the feature that it is part of."""

    type: str
    square: Square
    segment: int | None = None


class Mention(NamedTuple):
    """A value as a player reads it: `words`, a picture of `number` like things, or both.

    `in_general` is what it has in common with others of its sort, as "a square" is for "this square".
    """

    type: str
    words: str
    in_general: str
    thing: Value = None
    number: int = 1
    pointers: tuple[Pointer, ...] = ()


def spaced(name: str) -> str:
    return re.sub("[-_]", " ", name)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def pointer_to(state: State, value: Value, type: str) -> Pointer | None:
    """A feature goes by a segment on which a piece stands, if it has one."""
    if type in ("square", "point"):
        return Pointer(type, value)
    if type not in ("feature", "segment"):
        return None
    board = state.board
    if type == "feature":
        stood_on = (segment for segment, _ in state.stands if board.feature_of[segment] == board.feature_of[value])
        value = next(stood_on, max(board.features[board.feature_of[value]].segments, default=value))
    square, index = board.spots[value]
    return Pointer("point" if index == ON_POINT else type, square, value)


def terrain_of(state: State, segment: int) -> str:
    return spaced(state.board.features[state.board.feature_of[segment]].terrain)


class Mentions:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._numbers: dict[Mention, int] = {}
        self._all: list[Mention] = []

    def split(self, text: str) -> Iterator[str | Mention]:
        for index, part in enumerate(_MENTION.split(text)):
            if index % 2 and int(part) < len(self._all):
                yield self._all[int(part)]
            elif part:
                yield _CONTROLS.sub("", part)

    def plain(self, text: str) -> str:
        """With no pictures."""
        return "".join(part if isinstance(part, str) else part.words or part.in_general for part in self.split(text))

    def pointers(self, text: str) -> list[Pointer]:
        return [pointer for part in self.split(text) if isinstance(part, Mention) for pointer in part.pointers]

    def word(self, state: State, value: Value, type: Type) -> str | None:
        """For `WordedSetup`."""
        match type.name:
            case "player":
                return self.player(value)
            case "tile":
                return self._put(Mention("tile", "", "a tile", value))
            case "symbol":
                return self._put(Mention("symbol", spaced(value), spaced(value), value))
            case "piece":
                return self._put(Mention("piece", self.piece_name(value), spaced(value.kind), value))
            case "square":
                return self._place("this square", "a square", state, [value], "square")
            case "point":
                return self._place("this corner", "a corner", state, [value], "point")
            case "feature" | "segment":
                return self._place(terrain_of(state, value), terrain_of(state, value), state, [value], type.name)
            case "kind" | "terrain":
                return spaced(value)
            case "side":
                return _SIDES[value]
            case "truth":
                return "yes" if value else "no"
            case "pile" | "place" if value[0] == "pile" and value[2] is None:
                return f"the {spaced(value[1])}"
            case "list" if value and type.item:
                return self._list(state, value, type.item)
        return None

    def player(self, seat: int) -> str:
        return self._put(Mention("player", self.names[seat], "a player", seat))

    def piece_name(self, piece: Piece) -> str:
        if piece.owner == SHARED:
            return spaced(piece.kind)
        return f"{self.names[piece.owner]}'s {spaced(piece.kind)}"

    def things(self, sort: str, things: Counter[Value]) -> str:
        """Pictures alone, of tiles, tokens or pieces."""
        mentions = []
        for thing, number in list(things.items())[:_MOST_LISTED]:
            name = "a tile" if sort == "tile" else spaced(thing.kind if sort == "piece" else thing)
            mentions.append(Mention(sort, "", name, thing, number))
        return " ".join(map(self._put, mentions))

    def _list(self, state: State, items: Sequence[Value], item: Type) -> str | None:
        if None in items:
            return None
        if item.name in _DRAWN:
            return self.things(item.name, Counter(items))
        if item.name in ("feature", "segment"):
            by_terrain: dict[str, list[int]] = {}
            for each in items:
                by_terrain.setdefault(terrain_of(state, each), []).append(each)
            return listed(
                self._place(counted(len(alike), terrain), plural(terrain), state, alike, item.name)
                for terrain, alike in by_terrain.items()
            )
        if item.name in ("square", "point"):
            noun = "square" if item.name == "square" else "corner"
            return self._place(counted(len(items), noun), plural(noun), state, items, item.name)
        return listed(map(self.player, items)) if item == types.PLAYER else None

    def _place(self, words: str, in_general: str, state: State, values: Sequence[Value], type: str) -> str:
        pointers = tuple(filter(None, (pointer_to(state, value, type) for value in values)))
        return self._put(Mention("place", words, in_general, pointers=pointers))

    def _put(self, mention: Mention) -> str:
        if mention not in self._numbers:
            self._numbers[mention] = len(self._all)
            self._all.append(mention)
        return f"\x02{self._numbers[mention]}\x03"
