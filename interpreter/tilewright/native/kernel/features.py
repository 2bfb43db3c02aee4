"""What rules ask about features. Most is worked out on demand, since that is rarer than laying a tile."""

from tilewright.native.kernel.cells import cell_of
from tilewright.native.kernel.lists import drop_repeats, finish_here, gather, gather_list, sort_by_keys, sort_numbers
from tilewright.native.kernel.memory import (
    FEATURE_PLACE,
    FIRST_SHAPE,
    ON_POINT,
    ROW,
    SQUARE_PLACE,
    SYMBOLS,
    GameMemory,
    inline,
    pure,
)
from tilewright.native.kernel.things import find_place, gather_pile

_LAST = 1 << 62


@inline
def _is_first_on_its_square(s: GameMemory, segment: int) -> int:
    """Of its feature's segments."""
    if s.segment_shape[segment] < FIRST_SHAPE:
        return s.segment_shape[segment] != ON_POINT
    earlier = s.cell_first[s.segment_cell[segment]]
    while s.segment_root[earlier] != s.segment_root[segment]:
        earlier += 1
    return earlier == segment


@pure
def size_of(s: GameMemory, feature: int) -> int:
    size, segment = 0, feature
    while segment:
        size += _is_first_on_its_square(s, segment)
        segment = s.segment_next[segment]
    return size


def squares_of(s: GameMemory, feature: int) -> int:
    """In no order."""
    mark, segment = s.building_top, feature
    while segment:
        if _is_first_on_its_square(s, segment):
            gather(s, s.cell_square[s.segment_cell[segment]])
        segment = s.segment_next[segment]
    return finish_here(s, mark)


@pure
def _order_of(s: GameMemory, feature: int) -> int:
    least, segment = _LAST, feature
    while segment:
        cell = s.segment_cell[segment]
        slot = s.shape_order[4 * s.segment_shape[segment] + (s.cell_face[cell] - 1 & 3)]
        least, segment = min(least, (s.cell_square[cell] << 8) + slot), s.segment_next[segment]
    return (s.terrain_rank[s.segment_terrain[feature]] << 42) + least


def sort_features(s: GameMemory, items: int) -> int:
    if s.heap[items] > 1:
        for index in range(s.heap[items]):
            s.sort_keys[index] = _order_of(s, s.heap[items + 1 + index])
        sort_by_keys(s, items)
    return items


@pure
def count_tiles_around(s: GameMemory, feature: int) -> int:
    centre, segment = _LAST, feature
    while segment:
        centre, segment = min(centre, s.cell_square[s.segment_cell[segment]]), s.segment_next[segment]
    total, reach = 0, 1 if s.segment_shape[feature] == ON_POINT else 2
    for y in range(-1, reach):
        for x in range(-1, reach):
            total += (x != 0 or y != 0 or reach == 1) and s.cell_face[cell_of(s, centre + y * ROW + x)] != 0
    return total


@inline
def tiles_around(s: GameMemory, feature: int) -> int:
    if s.segment_next[feature] or s.segment_shape[feature] < FIRST_SHAPE:
        return count_tiles_around(s, feature)
    return s.cell_around[s.segment_cell[feature]]


def features_on(s: GameMemory, cell: int) -> int:
    """In no order."""
    mark, first, tile = s.building_top, s.cell_first[cell], s.cell_face[cell] - 1 >> 2
    if tile >= 0:
        for segment in range(first, first + s.tile_shapes[tile + 1] - s.tile_shapes[tile]):
            if _is_first_on_its_square(s, segment):
                gather(s, s.segment_root[segment])
    if s.cell_built[cell]:
        gather(s, s.cell_built[cell])
    return finish_here(s, mark)


@pure
def feature_on_side(s: GameMemory, cell: int, side: int) -> int:
    found = s.cell_face[cell] and s.face_middle[4 * (s.cell_face[cell] - 1) + side]
    return found and s.segment_root[s.cell_first[cell] + found - 1]


def borders_of(s: GameMemory, feature: int) -> int:
    """In no order."""
    mark, segment = s.building_top, feature
    while segment:
        bits, other = s.shape_borders[s.segment_shape[segment]], s.cell_first[s.segment_cell[segment]]
        while bits:
            if bits & 1:
                gather(s, s.segment_root[other])
            bits, other = bits >> 1, other + 1
        segment = s.segment_next[segment]
    return drop_repeats(s, finish_here(s, mark))


def printed_in(s: GameMemory, feature: int) -> int:
    """In no order."""
    mark, segment = s.building_top, feature
    while segment:
        symbols = s.shape_symbols[s.segment_shape[segment]]
        for index in range(s.heap[symbols]):
            gather(s, s.heap[symbols + 1 + index])
        segment = s.segment_next[segment]
    return finish_here(s, mark)


def symbols_at(s: GameMemory, tagged: int, in_order: int) -> int:
    """Those printed there, then the tokens."""
    printed, tag, pile = 0, tagged & 7, 4 * find_place(s, tagged) + SYMBOLS
    if tag == FEATURE_PLACE:
        printed = printed_in(s, s.segment_root[tagged >> 3])
        if in_order:
            sort_numbers(s, printed)
        if not s.pile_head[pile]:
            return printed
    elif tag == SQUARE_PLACE and s.cell_face[cell_of(s, tagged >> 3)]:
        printed = s.tile_symbols[s.cell_face[cell_of(s, tagged >> 3)] - 1 >> 2]
    mark = s.building_top
    gather_list(s, printed)
    gather_pile(s, pile, -1)
    return finish_here(s, mark)


def mark_completed(s: GameMemory, mark: int) -> int:
    """Of the features gathered since `mark`, each once and in order."""
    end = mark
    for index in range(mark, s.building_top):
        feature = s.building[index]
        if not s.segment_completed[feature]:
            s.segment_completed[feature], s.building[end] = 1, feature
            end += 1
    s.building_top = end
    return sort_features(s, finish_here(s, mark))
