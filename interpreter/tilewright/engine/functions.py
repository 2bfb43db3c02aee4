"""What each built-in does, under its key in language/builtins.py. Each takes the state first."""

from collections.abc import Callable

from tilewright.engine import standing
from tilewright.engine.board import ON_POINT, Laid, Spot
from tilewright.engine.faults import Fault
from tilewright.engine.numbers import divisor, in_range
from tilewright.engine.state import BOX, SHARED, Piece, Place, State, Value, Values
from tilewright.reading.catalogue import Code
from tilewright.reading.words import counted
from tilewright.tileset import geometry
from tilewright.tileset.geometry import Point, Square
from tilewright.tileset.model import Tile


def _tile(state: State, id: str) -> Tile:
    return state.setup.program.tileset.every_tile[id]


def _laid(state: State, square: Square) -> Laid:
    if square not in state.board.tiles:
        raise Fault(Code.MISSING_VALUE, f"there is no tile on {square}", "ask `not empty(...)` first")
    return state.board.tiles[square]


def _owners(state: State, place: Place) -> Values:
    present = {piece.owner for piece in state.held["piece"].get(place, ())} - {SHARED}
    return tuple(sorted(present, key=lambda player: (player - state.active) % state.setup.players))


def _features_of_terrain(state: State, terrain: str) -> Values:
    board = state.board
    return board.in_order([number for number in board.on_the_table() if board.features[number].terrain == terrain])


def _features_on_point(state: State, point: Point) -> Values:
    number = state.board.built.get(Spot(point, ON_POINT))
    return () if number is None else (number,)


def _features_on_side(state: State, square: Square, side: int) -> Values:
    return tuple([state.board.feature_of[segment] for segment in _segments_on_side(state, square, side)])


def _segments_on_side(state: State, square: Square, side: int) -> Values:
    board = state.board
    return board.of_features([board.segment_on_side(square, side)]) if square in board.tiles else ()


def _segments_at_corner(state: State, square: Square, point: Point) -> Values:
    laid = state.board.tiles.get(square)
    corners = [corner for corner in geometry.EVERY_CORNER if geometry.corner_point(square, corner) == point]
    if laid is None or not corners:
        return ()
    return state.board.of_features(laid.first_segment + index for index in laid.face.corner_segments(corners[0]))


def _printed_on_segment(state: State, segment: int) -> Values:
    square, index = state.board.spots[segment]
    return state.board.tiles[square].face.segments[index].symbols if index >= 0 else ()


def _linked(state: State, segment: int) -> Values:
    square, index = state.board.spots[segment]
    if index < 0:
        return ()
    laid = state.board.tiles[square]
    return state.board.of_features(laid.first_segment + other for other in laid.face.linked(index))


def _terrain_on_side(state: State, square: Square, side: int) -> str:
    span = state.board.span_at(square, side)
    return span.terrain if span else _laid(state, square).face.side_terrain(side)


def _point_of_feature(state: State, feature: int) -> Point:
    spot = state.board.spots[feature]
    if spot.index_in_face != ON_POINT:
        raise Fault(Code.MISSING_VALUE, f"this {state.board.features[feature].terrain} was not built on a point")
    return spot.square


def _tiles_around(state: State, feature: int) -> int:
    squares = state.board.features[feature].squares
    nearby = geometry.around(squares[0]) if squares else geometry.squares_at(state.board.spots[feature].square)
    return sum(map(state.board.tiles.__contains__, nearby))


def _borders(state: State, feature: int) -> Values:
    board = state.board
    found = []
    for segment in board.features[feature].segments:
        square, index = board.spots[segment]
        if index >= 0:
            laid = board.tiles[square]
            others = [i for i, other in enumerate(laid.face.segments) if index in other.beside]
            found += [board.feature_of[laid.first_segment + i] for i in (*laid.face.segments[index].beside, *others)]
    return board.in_order(found)


def _squares_of_kind(state: State, kind: str) -> Values:
    places = (place for place, pieces in state.held["piece"].items() if any(piece.kind == kind for piece in pieces))
    return tuple(sorted(place[1] for place in places if place[0] == "square"))


def _corners(state: State, terrain: str, point: Point) -> int:
    # The square to the north-west touches the point with its south-east corner, and so on.
    tiles = map(state.board.tiles.get, geometry.squares_at(point))
    touching = zip(tiles, map(geometry.opposite, geometry.CORNERS_IN_READING_ORDER), strict=True)
    return [laid.corners[corner] for laid, corner in touching if laid].count(terrain)


def _item(_: State, items: Values, index: int) -> Value:
    if not 0 <= index < len(items):
        fault = f"this asks for position {index} of a list of {counted(len(items), 'item')}, which is past its end"
        raise Fault(Code.INDEX_OUT_OF_RANGE, fault, "positions count from 0; make the list longer, or use `min`")
    return items[index]


def _filled(items: Values) -> Values:
    if not items:
        raise Fault(Code.INDEX_OUT_OF_RANGE, "this needs an item, and the list is empty", "ask `len(...) > 0` first")
    return items


def _position(_: State, item: Value, items: Values) -> int:
    if item not in items:
        raise Fault(Code.INDEX_OUT_OF_RANGE, "it has no position, since it is not in the list", "ask with `in` first")
    return items.index(item)


def _copies(state: State, times: int, items: Values) -> Values:
    if times < 0:
        raise Fault(Code.IMPOSSIBLE_EFFECT, f"there cannot be {times} copies")
    state.spend(times * len(items))
    return items * times


def _span(state: State, low: int, high: int) -> Values:
    state.spend(max(0, high - low + 1))
    return tuple(range(low, high + 1))


def _concatenate(state: State, one: Values, other: Values) -> Values:
    state.spend(len(one) + len(other))
    return one + other


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "players": lambda state: tuple(range(state.setup.players)),
    "player": lambda state: state.player,
    "active": lambda state: state.active,
    "nobody": lambda _: None,
    "seat": lambda _, player: player + 1,
    "after": lambda state, player: (player + 1) % state.setup.players,
    "players_from": lambda state, player: (*range(player, state.setup.players), *range(player)),
    "score": lambda state, player: state.scores[player],
    "turn_number": lambda state: state.turn_number,
    "box": lambda _: BOX,
    "deck": lambda state: state.setup.program.tileset.deck,
    "pieces": lambda state, place: state.held["piece"].get(place, ()),
    "tokens": lambda state, place: state.held["symbol"].get(place, ()),
    "tiles": lambda state, place: state.held["tile"].get(place, ()),
    "owners": _owners,
    "owner": lambda _, piece: None if piece.owner == SHARED else piece.owner,
    "kind": lambda _, piece: piece.kind,
    "printed_on_feature": lambda state, feature: state.board.features[feature].printed,
    "printed_on_tile": lambda state, tile: _tile(state, tile).face.symbols,
    "all_features": lambda state: state.board.in_order(state.board.on_the_table()),
    "claimed": lambda state: state.board.in_order(place[1] for place in state.held["piece"] if place[0] == "feature"),
    "features_of_terrain": _features_of_terrain,
    "features_on_square": lambda state, square: state.board.features_on(square),
    "features_on_point": _features_on_point,
    "features_on_side": _features_on_side,
    "terrain_of_feature": lambda state, feature: state.board.features[feature].terrain,
    "size": lambda state, feature: len(state.board.features[feature].squares),
    "squares_of_feature": lambda state, feature: state.board.features[feature].squares,
    "point_of_feature": _point_of_feature,
    "open_sides": lambda state, feature: state.board.features[feature].open_sides,
    "tiles_around": _tiles_around,
    "completed": lambda state, feature: state.board.features[feature].completed,
    "borders": _borders,
    "occupied": lambda state: tuple(dict.fromkeys(segment for segment, _ in state.stands)),
    "segments_of_feature": lambda state, feature: tuple(sorted(state.board.features[feature].segments)),
    "segments_on_square": lambda state, square: state.board.segments_on(square),
    "segments_on_side": _segments_on_side,
    "segments_at_corner": _segments_at_corner,
    "feature_of_segment": lambda state, segment: state.board.feature_of[segment],
    "square_of_segment": lambda state, segment: state.board.spots[segment].square,
    "terrain_of_segment": lambda state, segment: state.board.features[state.board.feature_of[segment]].terrain,
    "printed_on_segment": _printed_on_segment,
    "pieces_on_segment": standing.pieces_on,
    "linked": _linked,
    "laid": lambda state: tuple(state.board.tiles),
    "frontier": lambda state: state.board.frontier,
    "all_points": lambda state: state.board.points,
    "square": lambda _, x, y: Square(x=x, y=y),
    "x": lambda _, square: in_range(square.x),
    "y": lambda _, square: in_range(square.y),
    "distance": lambda _, one, other: in_range(abs(one.x - other.x) + abs(one.y - other.y)),
    "empty": lambda state, square: square not in state.board.tiles,
    "neighbour": lambda _, square, side: geometry.neighbour(square, side),
    "neighbours": lambda _, square: geometry.neighbours(square),
    "around": lambda _, square: geometry.around(square),
    "squares_of_kind": _squares_of_kind,
    "squares_at_point": lambda _, point: geometry.squares_at(point),
    "points_of_square": lambda _, square: geometry.corner_points(square),
    "corners": _corners,
    "tile_on_square": lambda state, square: _laid(state, square).tile.id,
    "fits": lambda state, tile, square, rotation: state.board.fits(_tile(state, tile).faces[rotation], square),
    "matches": lambda state, tile, square, rotation: state.board.matches(_tile(state, tile).faces[rotation], square),
    "terrain_on_side": _terrain_on_side,
    "terrain_if_turned": lambda state, tile, rotation, side: _tile(state, tile).faces[rotation].side_terrain(side),
    "terrains": lambda state, tile: tuple(sorted(segment.terrain for segment in _tile(state, tile).face.segments)),
    "rotations": lambda _: geometry.ROTATIONS,
    "sides": lambda _: tuple(geometry.EVERY_SIDE),
    "turned": lambda _, side, rotation: geometry.turn_side(side, rotation),
    "length": lambda _, items: len(items),
    "count_true": lambda _, items: sum(items),
    "count_one": lambda _, item, items: items.count(item),
    "count_any": lambda _, wanted, items: sum(map(set(wanted).__contains__, items)),
    "distinct": lambda _, wanted, items: len(set(wanted).intersection(items)),
    "unique": lambda _, items: tuple(dict.fromkeys(items)),
    "first": lambda _, items: _filled(items)[0],
    "last": lambda _, items: _filled(items)[-1],
    "position": _position,
    "copies": _copies,
    "copies_of_one": lambda state, times, item: _copies(state, times, (item,)),
    "span": _span,
    "ascending": lambda _, numbers: tuple(sorted(numbers)),
    "total": lambda _, numbers: in_range(sum(numbers)),
    "least": lambda _, numbers: min(_filled(numbers)),
    "most": lambda _, numbers: max(_filled(numbers)),
    "magnitude": lambda _, number: in_range(abs(number)),
    "any_true": lambda _, items: any(items),
    "all_true": lambda _, items: all(items),
    "add": lambda _, one, other: in_range(one + other),
    "concatenate": _concatenate,
    "subtract": lambda _, one, other: in_range(one - other),
    "multiply": lambda _, one, other: in_range(one * other),
    "divide": lambda _, one, other: in_range(one // divisor(other)),
    "remainder": lambda _, one, other: one % divisor(other),
    "below": lambda _, one, other: one < other,
    "at_most": lambda _, one, other: one <= other,
    "above": lambda _, one, other: one > other,
    "at_least": lambda _, one, other: one >= other,
    "is_among": lambda _, item, items: item in items,
    "any_among": lambda _, wanted, items: not set(wanted).isdisjoint(items),
    "owned": lambda _, kind, player: Piece(player, kind),
    "owned_each": lambda _, kinds, player: tuple([Piece(player, kind) for kind in kinds]),
    "item": _item,
}


def contents(state: State, place: Place, item: str) -> Values:
    """A place as a list of one type of thing. Its symbols are those printed there and the tokens on it."""
    if item == "kind":
        return tuple([piece.kind for piece in state.held["piece"].get(place, ())])
    things = state.held[item].get(place, ())
    if item == "symbol" and place[0] == "feature":
        return state.board.features[place[1]].printed + things
    if item == "symbol" and place[0] == "square" and place[1] in state.board.tiles:
        return state.board.tiles[place[1]].face.symbols + things
    return things
