"""Every built-in, declared once. The type checker, the compiler and docs/builtins.md read this table.

An engine supplies one function for each `key`. Where a name has several signatures, the first that fits is taken.

A declaration also says what may be assumed of the built-in. Whatever it leaves out is assumed to be the
worst: that it reads the game, can fail, takes steps, and gives a result of any size. That costs only speed.
"""

import re
from dataclasses import dataclass
from enum import Enum, Flag, auto

from tilewright.language import intervals
from tilewright.language.intervals import between, exactly, up_to
from tilewright.language.types import GENERIC, PLACE, SIMPLE, Type, list_of
from tilewright.reading import limits
from tilewright.tileset.geometry import SIDE_COUNT, SLOT_COUNT, SQUARES_AROUND


class Reads(Enum):
    """What a value depends on, beyond the rules, the tile set and the number of players."""

    NOTHING = auto()
    PLAYER = auto()
    GAME = auto()


class Trait(Flag):
    NONE = 0
    FIXED = auto()  # it reads nothing of the game
    OF_PLAYER = auto()  # it reads only who is acting
    LOCAL = auto()  # it reads only a feature's own tiles, and so changes only when a tile touches them
    NEVER_FAILS = auto()
    ONLY_OVERFLOWS = auto()  # it fails in no other way, and its `size` shows when it can
    NO_STEPS = auto()  # without this, a list takes a step for each item
    WIDE = auto()  # its list is usually long, so a move that chooses from it is best sampled
    WRITTEN_OUT = auto()  # derived.py makes it a formula of the rules' own, so no engine has a function for it
    TURNS_TILE = auto()  # it uses its rotation only to turn its first argument


SAFE = Trait.NEVER_FAILS | Trait.NO_STEPS
PURE = SAFE | Trait.FIXED
ARITHMETIC = Trait.FIXED | Trait.ONLY_OVERFLOWS
_MOST_SEGMENTS = limits.SEGMENTS_ON_A_FACE + SLOT_COUNT  # with the ground between them


@dataclass(frozen=True)
class Builtin:
    """`size` bounds its result. One that can fail does not, for arguments of which `safe_if` holds."""

    key: str
    name: str
    parameters: tuple[Type, ...]
    result: Type
    signature: str
    says: str
    traits: Trait
    size: intervals.Rule | None
    safe_if: intervals.Condition | None

    @property
    def reads(self) -> Reads:
        if Trait.FIXED in self.traits:
            return Reads.NOTHING
        return Reads.PLAYER if Trait.OF_PLAYER in self.traits else Reads.GAME


def _type(written: str) -> Type:
    if written.startswith("["):
        return list_of(_type(written[1:-1]))
    if written.endswith("?"):
        return Type(written[:-1], optional=True)
    return {**SIMPLE, "T": GENERIC, "place": PLACE}[written]


def _declare(
    key: str,
    signature: str,
    says: str,
    traits: Trait = Trait.NONE,
    size: intervals.Rule | None = None,
    safe_if: intervals.Condition | None = None,
) -> Builtin:
    match = re.fullmatch(r"([^(]+?)(?:\((.*)\))? -> (.+)", signature)
    assert match is not None
    parameters = tuple(map(_type, match[2].split(", "))) if match[2] else ()
    return Builtin(key, match[1], parameters, _type(match[3]), signature, says, traits, size, safe_if)


TOPICS: dict[str, tuple[Builtin, ...]] = {
    "Players": (
        _declare("players", "players -> [player]", "Everyone, in seat order.", PURE, up_to("players", least=1)),
        _declare(
            "player", "player -> player", "In an action, whoever takes it; else `active`.", SAFE | Trait.OF_PLAYER
        ),
        _declare("active", "active -> player", "Whose turn it is.", SAFE),
        _declare("nobody", "nobody -> player?", "No player. The same as `none(player)`.", PURE),
        _declare("seat", "seat(player) -> number", "The seat, from 1.", PURE, up_to("players")),
        _declare("after", "after(player) -> player", "The player in the next seat, round the table.", PURE),
        _declare(
            "players_from",
            "players_from(player) -> [player]",
            "Everyone, round the table, starting with that player.",
            PURE,
            up_to("players", least=1),
        ),
        _declare(
            "team", "team(player) -> [player]", "That player and their partners, in seat order.", Trait.WRITTEN_OUT
        ),
        _declare("score", "score(player) -> number", "The score so far; in a team, the whole team's.", SAFE),
        _declare(
            "turn_number",
            "turn_number -> number",
            "Counts turns from 1, and is 0 in set-up.",
            SAFE,
            between(0, limits.TURNS + 1),
        ),
    ),
    "Places and things": (
        _declare("box", "box -> place", "Where things go that leave the game.", PURE),
        _declare(
            "deck",
            "deck -> [tile]",
            "Every copy of every tile in the tile set, without the start squares.",
            PURE,
            up_to("deck"),
        ),
        _declare("pieces", "pieces(place) -> [piece]", "The pieces there.", SAFE, up_to("things")),
        _declare("tokens", "tokens(place) -> [symbol]", "The tokens there.", SAFE, up_to("things")),
        _declare("tiles", "tiles(place) -> [tile]", "The loose tiles there.", SAFE, up_to("tiles")),
        _declare(
            "owners",
            "owners(place) -> [player]",
            "Those with a piece there, in seat order from `active`.",
            SAFE,
            up_to("players"),
        ),
        _declare("owner", "owner(piece) -> player?", "Its owner; `nobody` for a shared piece.", PURE),
        _declare("kind", "kind(piece) -> kind", "Its kind, as named under `pieces`.", PURE),
        _declare(
            "printed_on_feature",
            "printed(feature) -> [symbol]",
            "The symbols printed in it.",
            SAFE | Trait.LOCAL,
            up_to("symbols"),
        ),
        _declare("printed_on_tile", "printed(tile) -> [symbol]", "The symbols printed on it.", PURE, up_to("symbols")),
    ),
    "Features": (
        _declare("all_features", "features -> [feature]", "Every feature.", SAFE, up_to("features")),
        _declare("claimed", "claimed -> [feature]", "The features that hold a piece.", SAFE, up_to("things")),
        _declare(
            "features_of_terrain",
            "features(terrain) -> [feature]",
            "The features of that kind.",
            SAFE,
            intervals.features_of,
        ),
        _declare(
            "features_on_square",
            "features(square) -> [feature]",
            "Those that lie on the square.",
            SAFE,
            between(0, _MOST_SEGMENTS),
        ),
        _declare(
            "features_on_point", "features(point) -> [feature]", "The one built there, or none.", SAFE, between(0, 1)
        ),
        _declare(
            "features_on_side",
            "features(square, side) -> [feature]",
            "The one on that side's middle, or none.",
            SAFE,
            between(0, 1),
        ),
        _declare("terrain_of_feature", "terrain(feature) -> terrain", "Its kind.", SAFE | Trait.LOCAL),
        _declare("size", "size(feature) -> number", "How many squares it lies on.", SAFE | Trait.LOCAL, up_to("tiles")),
        _declare(
            "squares_of_feature",
            "squares(feature) -> [square]",
            "The squares that it lies on, each once.",
            SAFE,
            up_to("tiles"),
        ),
        _declare(
            "point_of_feature",
            "point(feature) -> point",
            "The point that it was built on.",
            safe_if=intervals.is_on_a_point,
        ),
        _declare(
            "open_sides",
            "open_sides(feature) -> number",
            "Its sides (half-sides, for ground) that face no tile.",
            SAFE | Trait.LOCAL,
            up_to("half_sides"),
        ),
        _declare(
            "tiles_around",
            "tiles_around(feature) -> number",
            "The tiles on the 8 squares round its first.",
            SAFE,
            between(0, SQUARES_AROUND),
        ),
        _declare(
            "completed", "completed(feature) -> truth", "Whether `complete features` has found it complete.", SAFE
        ),
        _declare(
            "is_complete",
            "is_complete(feature) -> truth",
            "Whether its `complete` holds, even before `complete features` has seen that.",
            Trait.WRITTEN_OUT,
        ),
        _declare(
            "total_strength",
            "total_strength(player, feature) -> number",
            "The `strength` of all that player's pieces in it.",
            Trait.WRITTEN_OUT,
        ),
        _declare(
            "borders",
            "borders(feature) -> [feature]",
            "For ground, the areas beside it; for an area, the ground.",
            SAFE,
            up_to("features"),
        ),
    ),
    "Segments": (
        _declare("occupied", "occupied -> [segment]", "The segments on which a piece stands.", SAFE, up_to("things")),
        _declare(
            "segments_of_feature",
            "segments(feature) -> [segment]",
            "All that it is made of.",
            SAFE,
            up_to("features", least=1),
        ),
        _declare(
            "segments_on_square",
            "segments(square) -> [segment]",
            "That tile's parts of features, and what is built on it.",
            SAFE,
            between(0, _MOST_SEGMENTS),
        ),
        _declare(
            "segments_on_side",
            "segments(square, side) -> [segment]",
            "The one on that side's middle, or none.",
            SAFE,
            between(0, 1),
        ),
        _declare(
            "segments_at_corner",
            "segments(square, point) -> [segment]",
            "That tile's, on the two half-sides that meet at the point.",
            SAFE,
            between(0, 2),
        ),
        _declare("feature_of_segment", "feature(segment) -> feature", "The feature that it is part of.", SAFE),
        _declare("square_of_segment", "square(segment) -> square", "The square that it lies on.", SAFE),
        _declare("terrain_of_segment", "terrain(segment) -> terrain", "Its terrain.", SAFE),
        _declare(
            "printed_on_segment", "printed(segment) -> [symbol]", "The symbols printed on it.", SAFE, up_to("symbols")
        ),
        _declare(
            "pieces_on_segment", "pieces(segment) -> [piece]", "The pieces that stand on it.", SAFE, up_to("things")
        ),
        _declare(
            "linked",
            "linked(segment) -> [segment]",
            "What a path ends at, and the paths at its junction; for an area or site, the paths that end at it.",
            SAFE,
            between(0, _MOST_SEGMENTS),
        ),
    ),
    "Squares, points and tiles": (
        _declare(
            "laid",
            "laid -> [square]",
            "The squares with tiles, in the order laid, start squares first.",
            SAFE | Trait.WIDE,
            intervals.laid,
        ),
        _declare(
            "frontier",
            "frontier -> [square]",
            "The empty squares that share a side with a tile.",
            SAFE | Trait.WIDE,
            up_to("squares_near_tiles"),
        ),
        _declare(
            "all_points",
            "points -> [point]",
            "The grid points at a corner of any tile.",
            SAFE | Trait.WIDE,
            up_to("squares_near_tiles"),
        ),
        _declare(
            "square",
            "square(number, number) -> square",
            "The square at x, y. x grows east, and y south.",
            PURE,
            intervals.covering,
        ),
        _declare("x", "x(square) -> number", "Its column.", ARITHMETIC, intervals.covering),
        _declare("y", "y(square) -> number", "Its row.", ARITHMETIC, intervals.covering),
        _declare(
            "distance",
            "distance(square, square) -> number",
            "The fewest steps from one to the other, each across a side.",
            ARITHMETIC,
            intervals.steps_between,
        ),
        _declare("empty", "empty(square) -> truth", "Whether it has no tile.", SAFE),
        _declare(
            "neighbour",
            "neighbour(square, side) -> square",
            "The square across that side.",
            PURE,
            intervals.one_step_away,
        ),
        _declare(
            "neighbours",
            "neighbours(square) -> [square]",
            "The four that share a side with it.",
            PURE,
            intervals.squares_beside(SIDE_COUNT),
        ),
        _declare(
            "around",
            "around(square) -> [square]",
            "The eight round it.",
            PURE,
            intervals.squares_beside(SQUARES_AROUND),
        ),
        _declare(
            "squares_of_kind",
            "squares(kind) -> [square]",
            "The squares on which such a piece stands.",
            SAFE,
            up_to("things"),
        ),
        _declare(
            "squares_at_point",
            "squares(point) -> [square]",
            "The four that meet there.",
            PURE,
            intervals.squares_beside(SIDE_COUNT),
        ),
        _declare(
            "points_of_square",
            "points(square) -> [point]",
            "Its four corners.",
            PURE,
            intervals.squares_beside(SIDE_COUNT),
        ),
        _declare(
            "corners",
            "corners(terrain, point) -> number",
            "How many tile corners of that terrain meet there.",
            SAFE,
            between(0, SIDE_COUNT),
        ),
        _declare("tile_on_square", "tile(square) -> tile", "The tile that lies there.", safe_if=intervals.has_a_tile),
        _declare(
            "fits",
            "fits(tile, square, rotation) -> truth",
            "Whether the square is empty, and every touching side would match. It need not touch any.",
            SAFE | Trait.TURNS_TILE,
        ),
        _declare(
            "matches",
            "matches(tile, square, rotation) -> truth",
            "Whether every touching side would match, whatever lies on the square now.",
            SAFE | Trait.TURNS_TILE,
        ),
        _declare(
            "terrain_on_side",
            "terrain(square, side) -> terrain",
            "What the tile there shows on that side.",
            safe_if=intervals.has_a_tile,
        ),
        _declare(
            "terrain_if_turned",
            "terrain(tile, rotation, side) -> terrain",
            "What it would show on that side.",
            PURE | Trait.TURNS_TILE,
        ),
        _declare(
            "terrains",
            "terrains(tile) -> [terrain]",
            "The terrain of each of its segments, in the order of their names.",
            PURE,
            between(0, _MOST_SEGMENTS),
        ),
        _declare("rotations", "rotations -> [rotation]", "0, 90, 180 and 270.", PURE, exactly(SIDE_COUNT)),
        _declare(
            "sides",
            "sides -> [side]",
            "`N`, `E`, `S` and `W`, each of which is also a name.",
            PURE,
            exactly(SIDE_COUNT),
        ),
        _declare("turned", "turned(side, rotation) -> side", "The side, turned clockwise.", PURE),
    ),
    "Numbers and lists": (
        _declare("length", "len([T]) -> number", "How many items it has.", PURE, intervals.length),
        _declare("count_true", "count([truth]) -> number", "How many are true.", PURE, intervals.counted),
        _declare(
            "count_one",
            "count(T, [T]) -> number",
            "How often the first is in the list or place.",
            PURE,
            intervals.counted,
        ),
        _declare(
            "count_any",
            "count([T], [T]) -> number",
            "How many in the second are any of the first.",
            PURE,
            intervals.counted,
        ),
        _declare(
            "distinct",
            "distinct([T], [T]) -> number",
            "How many different ones of the first are in the second.",
            PURE,
            intervals.counted,
        ),
        _declare("unique", "unique([T]) -> [T]", "The list without repeats.", PURE, intervals.some_items),
        _declare("first", "first([T]) -> T", "Its first item.", Trait.FIXED, intervals.an_item, intervals.is_filled),
        _declare("last", "last([T]) -> T", "Its last item.", Trait.FIXED, intervals.an_item, intervals.is_filled),
        _declare(
            "position",
            "position(T, [T]) -> number",
            "Where it first stands in the list, from 0.",
            Trait.FIXED,
            intervals.counted,
        ),
        _declare(
            "copies",
            "copies(number, [T]) -> [T]",
            "The list, that many times over.",
            Trait.FIXED,
            intervals.repeated,
            intervals.is_not_negative,
        ),
        _declare(
            "copies_of_one",
            "copies(number, T) -> [T]",
            "A list of that many.",
            Trait.FIXED,
            intervals.repeated_item,
            intervals.is_not_negative,
        ),
        _declare(
            "span",
            "range(number, number) -> [number]",
            "From the first to the second, both included.",
            Trait.FIXED | Trait.NEVER_FAILS | Trait.WIDE,
            intervals.numbers_between,
        ),
        _declare("ascending", "sorted([number]) -> [number]", "Lowest first.", PURE, intervals.some_items),
        _declare("total", "sum([number]) -> number", "The total; 0 for an empty list.", ARITHMETIC, intervals.summed),
        _declare(
            "least",
            "min([number]) -> number",
            "The lowest. Also `min(a, b, ...)`.",
            Trait.FIXED,
            intervals.an_item,
            intervals.is_filled,
        ),
        _declare(
            "most",
            "max([number]) -> number",
            "The highest. Also `max(a, b, ...)`.",
            Trait.FIXED,
            intervals.an_item,
            intervals.is_filled,
        ),
        _declare("magnitude", "abs(number) -> number", "The number without its sign.", ARITHMETIC, intervals.magnitude),
        _declare("any_true", "any([truth]) -> truth", "Whether one is true. Stops at the first.", PURE),
        _declare("all_true", "all([truth]) -> truth", "Whether none is false. Stops at the first.", PURE),
    ),
}

OPERATORS = (
    _declare("add", "+(number, number) -> number", "Adds.", ARITHMETIC, intervals.added),
    _declare(
        "concatenate",
        "+([T], [T]) -> [T]",
        "One list, then the other.",
        Trait.FIXED | Trait.NEVER_FAILS,
        intervals.joined,
    ),
    _declare("subtract", "-(number, number) -> number", "Subtracts.", ARITHMETIC, intervals.subtracted),
    _declare("multiply", "*(number, number) -> number", "Multiplies.", ARITHMETIC, intervals.multiplied),
    _declare(
        "divide",
        "/(number, number) -> number",
        "Divides, and rounds down.",
        Trait.FIXED,
        intervals.divided,
        intervals.has_a_divisor,
    ),
    _declare(
        "remainder",
        "%(number, number) -> number",
        "What `/` leaves over.",
        Trait.FIXED,
        intervals.left_over,
        intervals.has_a_divisor,
    ),
    _declare("below", "<(number, number) -> truth", "Less than.", PURE),
    _declare("at_most", "<=(number, number) -> truth", "At most.", PURE),
    _declare("above", ">(number, number) -> truth", "More than.", PURE),
    _declare("at_least", ">=(number, number) -> truth", "At least.", PURE),
    _declare("is_among", "in(T, [T]) -> truth", "Whether it is in the list or place.", PURE),
    _declare("any_among", "in([T], [T]) -> truth", "Whether any of them is.", PURE),
    _declare("owned", "of(kind, player) -> piece", "That player's piece of that kind.", PURE),
    _declare(
        "owned_each", "of([kind], player) -> [piece]", "That player's piece of each kind.", PURE, intervals.some_items
    ),
    _declare(
        "item",
        "[]([T], number) -> T",
        "The item at that position, from 0.",
        Trait.FIXED,
        intervals.an_item,
        intervals.is_within,
    ),
)

_DECLARED = (*(builtin for topic in TOPICS.values() for builtin in topic), *OPERATORS)
BUILTINS = tuple(builtin for builtin in _DECLARED if Trait.WRITTEN_OUT not in builtin.traits)
BY_KEY = {builtin.key: builtin for builtin in BUILTINS}
BY_NAME = {name: [b for b in _DECLARED if b.name == name] for name in dict.fromkeys(b.name for b in _DECLARED)}
# Files were written before these were built in, so each gives way to a rulebook's own name, without a warning.
# The name of every further built-in belongs here.
YIELDING = frozenset(
    {"players_from", "is_complete", "total_strength", "occupied", "segments", "feature", "linked", "distance"}
    | {"matches", "team"}
)
CONSTANTS: dict[str, tuple[Type, int]] = {
    **{name: (SIMPLE["truth"], name in ("true", "yes")) for name in ("true", "false", "yes", "no")},
    **{name: (SIMPLE["side"], side) for side, name in enumerate("nesw")},
}


def signatures(name: str, *, called: bool) -> list[Builtin]:
    return [builtin for builtin in BY_NAME.get(name, []) if bool(builtin.parameters) == called]
