"""Every built-in, declared once. The type checker and docs/builtins.md read this table.

An engine supplies one function for each `key`. Where a name has several signatures, the first that fits is taken.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from tilewright.language.types import GENERIC, PLACE, SIMPLE, Type, list_of


class Reads(Enum):
    """What a value depends on, beyond the rules, the tile set and the number of players."""

    NOTHING = auto()
    PLAYER = auto()
    GAME = auto()


@dataclass(frozen=True)
class Builtin:
    key: str
    name: str
    parameters: tuple[Type, ...]
    result: Type
    signature: str
    says: str
    reads: Reads


def _type(written: str) -> Type:
    if written.startswith("["):
        return list_of(_type(written[1:-1]))
    if written.endswith("?"):
        return Type(written[:-1], optional=True)
    return {**SIMPLE, "T": GENERIC, "place": PLACE}[written]


def _declare(key: str, signature: str, says: str, reads: Reads = Reads.NOTHING) -> Builtin:
    match = re.fullmatch(r"([^(]+?)(?:\((.*)\))? -> (.+)", signature)
    assert match is not None
    parameters = tuple(map(_type, match[2].split(", "))) if match[2] else ()
    return Builtin(key, match[1], parameters, _type(match[3]), signature, says, reads)


def _of_game(key: str, signature: str, says: str) -> Builtin:
    return _declare(key, signature, says, Reads.GAME)


TOPICS: dict[str, tuple[Builtin, ...]] = {
    "Players": (
        _declare("players", "players -> [player]", "Everyone, in seat order."),
        _declare("player", "player -> player", "In an action, whoever takes it; else `active`.", Reads.PLAYER),
        _of_game("active", "active -> player", "Whose turn it is."),
        _declare("nobody", "nobody -> player?", "No player. The same as `none(player)`."),
        _declare("seat", "seat(player) -> number", "The seat, from 1."),
        _declare("after", "after(player) -> player", "The player in the next seat, round the table."),
        _of_game("score", "score(player) -> number", "The score so far."),
        _of_game("turn_number", "turn_number -> number", "Counts turns from 1, and is 0 in set-up."),
    ),
    "Places and things": (
        _declare("box", "box -> place", "Where things go that leave the game."),
        _declare("deck", "deck -> [tile]", "Every copy of every tile in the tile set, without the start squares."),
        _of_game("pieces", "pieces(place) -> [piece]", "The pieces there."),
        _of_game("tokens", "tokens(place) -> [symbol]", "The tokens there."),
        _of_game("tiles", "tiles(place) -> [tile]", "The loose tiles there."),
        _of_game("owners", "owners(place) -> [player]", "Those with a piece there, in seat order from `active`."),
        _declare("owner", "owner(piece) -> player?", "Its owner; `nobody` for a shared piece."),
        _declare("kind", "kind(piece) -> kind", "Its kind, as named under `pieces`."),
        _of_game("printed_on_feature", "printed(feature) -> [symbol]", "The symbols printed in it."),
        _declare("printed_on_tile", "printed(tile) -> [symbol]", "The symbols printed on it."),
    ),
    "Features": (
        _of_game("all_features", "features -> [feature]", "Every feature."),
        _of_game("claimed", "claimed -> [feature]", "The features that hold a piece."),
        _of_game("features_of_terrain", "features(terrain) -> [feature]", "The features of that kind."),
        _of_game("features_on_square", "features(square) -> [feature]", "Those that lie on the square."),
        _of_game("features_on_point", "features(point) -> [feature]", "The one built there, or none."),
        _of_game("features_on_side", "features(square, side) -> [feature]", "The one on that side's middle, or none."),
        _of_game("terrain_of_feature", "terrain(feature) -> terrain", "Its kind."),
        _of_game("size", "size(feature) -> number", "How many squares it lies on."),
        _of_game("squares_of_feature", "squares(feature) -> [square]", "The squares that it lies on, each once."),
        _of_game("point_of_feature", "point(feature) -> point", "The point that it was built on."),
        _of_game(
            "open_sides", "open_sides(feature) -> number", "Its sides (half-sides, for ground) that face no tile."
        ),
        _of_game("tiles_around", "tiles_around(feature) -> number", "The tiles on the 8 squares round its first."),
        _of_game("completed", "completed(feature) -> truth", "Whether `complete features` has found it complete."),
        _of_game(
            "borders", "borders(feature) -> [feature]", "For ground, the areas beside it; for an area, the ground."
        ),
    ),
    "Squares, points and tiles": (
        _of_game("laid", "laid -> [square]", "The squares with tiles, in the order laid, start squares first."),
        _of_game("frontier", "frontier -> [square]", "The empty squares that share a side with a tile."),
        _of_game("all_points", "points -> [point]", "The grid points at a corner of any tile."),
        _declare("square", "square(number, number) -> square", "The square at x, y. x grows east, and y south."),
        _declare("x", "x(square) -> number", "Its column."),
        _declare("y", "y(square) -> number", "Its row."),
        _of_game("empty", "empty(square) -> truth", "Whether it has no tile."),
        _declare("neighbour", "neighbour(square, side) -> square", "The square across that side."),
        _declare("neighbours", "neighbours(square) -> [square]", "The four that share a side with it."),
        _declare("around", "around(square) -> [square]", "The eight round it."),
        _of_game("squares_of_kind", "squares(kind) -> [square]", "The squares on which such a piece stands."),
        _declare("squares_at_point", "squares(point) -> [square]", "The four that meet there."),
        _declare("points_of_square", "points(square) -> [point]", "Its four corners."),
        _of_game("corners", "corners(terrain, point) -> number", "How many tile corners of that terrain meet there."),
        _of_game("tile_on_square", "tile(square) -> tile", "The tile that lies there."),
        _of_game("fits", "fits(tile, square, rotation) -> truth", "Whether every touching side would match."),
        _of_game("terrain_on_side", "terrain(square, side) -> terrain", "What the tile there shows on that side."),
        _declare("terrain_if_turned", "terrain(tile, rotation, side) -> terrain", "What it would show on that side."),
        _declare(
            "terrains",
            "terrains(tile) -> [terrain]",
            "The terrain of each of its segments, in the order of their names.",
        ),
        _declare("rotations", "rotations -> [rotation]", "0, 90, 180 and 270."),
        _declare("sides", "sides -> [side]", "`N`, `E`, `S` and `W`, each of which is also a name."),
        _declare("turned", "turned(side, rotation) -> side", "The side, turned clockwise."),
    ),
    "Numbers and lists": (
        _declare("length", "len([T]) -> number", "How many items it has."),
        _declare("count_true", "count([truth]) -> number", "How many are true."),
        _declare("count_one", "count(T, [T]) -> number", "How often the first is in the list or place."),
        _declare("count_any", "count([T], [T]) -> number", "How many in the second are any of the first."),
        _declare("distinct", "distinct([T], [T]) -> number", "How many different ones of the first are in the second."),
        _declare("unique", "unique([T]) -> [T]", "The list without repeats."),
        _declare("first", "first([T]) -> T", "Its first item."),
        _declare("last", "last([T]) -> T", "Its last item."),
        _declare("position", "position(T, [T]) -> number", "Where it first stands in the list, from 0."),
        _declare("copies", "copies(number, [T]) -> [T]", "The list, that many times over."),
        _declare("copies_of_one", "copies(number, T) -> [T]", "A list of that many."),
        _declare("span", "range(number, number) -> [number]", "From the first to the second, both included."),
        _declare("ascending", "sorted([number]) -> [number]", "Lowest first."),
        _declare("total", "sum([number]) -> number", "The total; 0 for an empty list."),
        _declare("least", "min([number]) -> number", "The lowest. Also `min(a, b, ...)`."),
        _declare("most", "max([number]) -> number", "The highest. Also `max(a, b, ...)`."),
        _declare("magnitude", "abs(number) -> number", "The number without its sign."),
        _declare("any_true", "any([truth]) -> truth", "Whether one is true. Stops at the first."),
        _declare("all_true", "all([truth]) -> truth", "Whether none is false. Stops at the first."),
    ),
}

OPERATORS = (
    _declare("add", "+(number, number) -> number", "Adds."),
    _declare("concatenate", "+([T], [T]) -> [T]", "One list, then the other."),
    _declare("subtract", "-(number, number) -> number", "Subtracts."),
    _declare("multiply", "*(number, number) -> number", "Multiplies."),
    _declare("divide", "/(number, number) -> number", "Divides, and rounds down."),
    _declare("remainder", "%(number, number) -> number", "What `/` leaves over."),
    _declare("below", "<(number, number) -> truth", "Less than."),
    _declare("at_most", "<=(number, number) -> truth", "At most."),
    _declare("above", ">(number, number) -> truth", "More than."),
    _declare("at_least", ">=(number, number) -> truth", "At least."),
    _declare("is_among", "in(T, [T]) -> truth", "Whether it is in the list or place."),
    _declare("any_among", "in([T], [T]) -> truth", "Whether any of them is."),
    _declare("owned", "of(kind, player) -> piece", "That player's piece of that kind."),
    _declare("item", "[]([T], number) -> T", "The item at that position, from 0."),
)

BUILTINS = (*(builtin for topic in TOPICS.values() for builtin in topic), *OPERATORS)
BY_NAME = {name: [b for b in BUILTINS if b.name == name] for name in dict.fromkeys(b.name for b in BUILTINS)}
CONSTANTS: dict[str, tuple[Type, int]] = {
    **{name: (SIMPLE["truth"], name in ("true", "yes")) for name in ("true", "false", "yes", "no")},
    **{name: (SIMPLE["side"], side) for side, name in enumerate("nesw")},
}


def signatures(name: str, *, called: bool) -> list[Builtin]:
    return [builtin for builtin in BY_NAME.get(name, []) if bool(builtin.parameters) == called]
