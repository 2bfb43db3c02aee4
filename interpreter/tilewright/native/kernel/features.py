"""What rules ask about features. Most is worked out on demand, since that is rarer than laying a tile."""

from tilewright.native.kernel.cells import cell_of
from tilewright.native.kernel.grid import face_on, shape_count, tile_on
from tilewright.native.kernel.lists import (
    append,
    close_list,
    drop_repeats,
    finish_here,
    gather_list,
    sort_by_keys,
    sort_numbers,
)
from tilewright.native.kernel.memory import (
    ACROSS,
    EMPTY_LIST,
    EVERY_BIT,
    FEATURE_PLACE,
    FIRST_SHAPE,
    ON_POINT,
    ROW,
    SQUARE_PLACE,
    SYMBOLS,
    TAG_COUNT,
    GameMemory,
    inline,
    pile_of,
    pure,
)
from tilewright.native.kernel.segments import segment_on_side, span_on
from tilewright.native.kernel.things import find_place, gather_pile
from tilewright.tileset.geometry import SIDE_COUNT

_LAST = 1 << 62
# Features are ordered by their terrain, then their first square, then their first slot there. One key holds all three.
_SQUARE_SHIFT = 8
_TERRAIN_SHIFT = 42


@pure
def _is_alone(s: GameMemory, span: int) -> int:
    """Whether the tile beneath has no other part of its feature."""
    cell = s.segment_cell[span]
    for offset in range(shape_count(s, tile_on(s, cell))):
        if s.segment_root[s.cell_first[cell] + offset] == s.segment_root[span]:
            return 0
    return 1


@inline
def _is_first_on_its_square(s: GameMemory, segment: int) -> int:
    """Of its feature's segments."""
    if s.segment_shape[segment] < FIRST_SHAPE:
        return _is_alone(s, segment) if s.segment_shape[segment] == ACROSS else s.segment_shape[segment] != ON_POINT
    earlier = s.cell_first[s.segment_cell[segment]]
    while s.segment_root[earlier] != s.segment_root[segment]:
        earlier += 1
    return earlier == segment


@pure
def size_of(s: GameMemory, feature: int) -> int:
    size = 0
    segment = feature
    while segment:
        size += _is_first_on_its_square(s, segment)
        segment = s.segment_next[segment]
    return size


def squares_of(s: GameMemory, feature: int) -> int:
    """In no order."""
    length = 0
    segment = feature
    while segment:
        if _is_first_on_its_square(s, segment):
            length = append(s, length, s.cell_square[s.segment_cell[segment]])
        segment = s.segment_next[segment]
    return close_list(s, length)


@pure
def _order_of(s: GameMemory, feature: int) -> int:
    least = _LAST
    segment = feature
    while segment:
        cell = s.segment_cell[segment]
        slot = s.shape_order[SIDE_COUNT * s.segment_shape[segment] + face_on(s, cell) % SIDE_COUNT]
        least = min(least, (s.cell_square[cell] << _SQUARE_SHIFT) + slot)
        segment = s.segment_next[segment]
    return (s.terrain_rank[s.segment_terrain[feature]] << _TERRAIN_SHIFT) + least


def sort_features(s: GameMemory, items: int) -> int:
    if s.heap[items] > 1:
        for index in range(s.heap[items]):
            s.sort_keys[index] = _order_of(s, s.heap[items + 1 + index])
        sort_by_keys(s, items)
    return items


@pure
def count_tiles_around(s: GameMemory, feature: int) -> int:
    centre = _LAST
    segment = feature
    while segment:
        centre = min(centre, s.cell_square[s.segment_cell[segment]])
        segment = s.segment_next[segment]
    # A point has the four squares that meet at it, of which the centre is the south-east one.
    is_point = s.segment_shape[feature] == ON_POINT
    last = 0 if is_point else 1
    total = 0
    for y in range(-1, last + 1):
        for x in range(-1, last + 1):
            if is_point or x or y:
                total += s.cell_face[cell_of(s, centre + y * ROW + x)] != 0
    return total


@inline
def tiles_around(s: GameMemory, feature: int) -> int:
    if s.segment_next[feature] or s.segment_shape[feature] < FIRST_SHAPE:
        return count_tiles_around(s, feature)
    return s.cell_around[s.segment_cell[feature]]


def features_on(s: GameMemory, cell: int) -> int:
    """In no order."""
    length = 0
    first = s.cell_first[cell]
    tile = tile_on(s, cell)
    if tile >= 0:
        for segment in range(first, first + shape_count(s, tile)):
            if _is_first_on_its_square(s, segment):
                length = append(s, length, s.segment_root[segment])
    if s.cell_built[cell]:
        length = append(s, length, s.cell_built[cell])
    span = span_on(s, cell)
    if span and _is_alone(s, span):
        length = append(s, length, s.segment_root[span])
    return close_list(s, length)


@pure
def feature_on_side(s: GameMemory, cell: int, side: int) -> int:
    return s.segment_root[segment_on_side(s, cell, side)]


def borders_of(s: GameMemory, feature: int) -> int:
    """In no order."""
    length = 0
    segment = feature
    while segment:
        bits = s.shape_borders[s.segment_shape[segment]]
        other = s.cell_first[s.segment_cell[segment]]
        while bits:
            if bits & 1:
                length = append(s, length, s.segment_root[other])
            bits >>= 1
            other += 1
        segment = s.segment_next[segment]
    return drop_repeats(s, close_list(s, length))


def printed_in(s: GameMemory, feature: int) -> int:
    """In no order."""
    length = 0
    segment = feature
    while segment:
        symbols = s.shape_symbols[s.segment_shape[segment]]
        for index in range(s.heap[symbols]):
            length = append(s, length, s.heap[symbols + 1 + index])
        segment = s.segment_next[segment]
    return close_list(s, length)


def symbols_at(s: GameMemory, tagged: int, in_order: int) -> int:
    """Those printed there, then the tokens."""
    printed = EMPTY_LIST
    tag = tagged % TAG_COUNT
    pile = pile_of(find_place(s, tagged), SYMBOLS)
    if tag == FEATURE_PLACE:
        printed = printed_in(s, s.segment_root[tagged // TAG_COUNT])
        if in_order:
            sort_numbers(s, printed)
        if not s.pile_head[pile]:
            return printed
    elif tag == SQUARE_PLACE and s.cell_face[cell_of(s, tagged // TAG_COUNT)]:
        printed = s.tile_symbols[tile_on(s, cell_of(s, tagged // TAG_COUNT))]
    mark = s.building_top
    gather_list(s, printed)
    gather_pile(s, pile, EVERY_BIT)
    return finish_here(s, mark)


def mark_completed(s: GameMemory, mark: int) -> int:
    """Of the features gathered since `mark`, each once and in order."""
    end = mark
    for index in range(mark, s.building_top):
        feature = s.building[index]
        if not s.segment_completed[feature]:
            s.segment_completed[feature] = 1
            s.building[end] = feature
            end += 1
    s.building_top = end
    return sort_features(s, finish_here(s, mark))
