"""What rules ask about segments. The lists are in no order."""

from tilewright.native.kernel.cells import cell_of
from tilewright.native.kernel.grid import face_on, shape_count, tile_on
from tilewright.native.kernel.lists import append, close_list
from tilewright.native.kernel.memory import PIECES, ROW, GameMemory, inline, pile_of, pure
from tilewright.tileset.geometry import NORTH_EAST, NORTH_WEST, SIDE_COUNT, SOUTH_EAST, SOUTH_WEST


@pure
def span_at(s: GameMemory, cell: int, side: int) -> int:
    """The segment of the span that ends on that side, or 0."""
    for index in range(s.spans_used):
        if s.segment_cell[s.spans[index] // 2] == cell and s.spans[index] % 2 == side % 2:
            return s.spans[index] // 2
    return 0


@inline
def span_on(s: GameMemory, cell: int) -> int:
    return s.spans_used and (span_at(s, cell, 0) or span_at(s, cell, 1))


@pure
def segment_on_side(s: GameMemory, cell: int, side: int) -> int:
    found = s.cell_face[cell] and s.face_middle[SIDE_COUNT * face_on(s, cell) + side]
    return span_at(s, cell, side) or (found and s.cell_first[cell] + found - 1)


def segments_of(s: GameMemory, feature: int) -> int:
    length = 0
    segment = feature
    while segment:
        length = append(s, length, segment)
        segment = s.segment_next[segment]
    return close_list(s, length)


def segments_on(s: GameMemory, cell: int) -> int:
    length = 0
    if s.cell_face[cell]:
        for offset in range(shape_count(s, tile_on(s, cell))):
            length = append(s, length, s.cell_first[cell] + offset)
    if s.cell_built[cell]:
        length = append(s, length, s.cell_built[cell])
    if span_on(s, cell):
        length = append(s, length, span_on(s, cell))
    return close_list(s, length)


def _marked(s: GameMemory, cell: int, bits: int) -> int:
    """Those of the tile's segments that have a bit."""
    length = 0
    segment = s.cell_first[cell]
    while bits:
        if bits & 1:
            length = append(s, length, segment)
        bits >>= 1
        segment += 1
    return close_list(s, length)


def linked_to(s: GameMemory, segment: int) -> int:
    return _marked(s, s.segment_cell[segment], s.shape_links[s.segment_shape[segment]])


def segments_at_corner(s: GameMemory, square: int, point: int) -> int:
    cell = cell_of(s, square)
    offset = point - square
    corner = -1
    if offset == 0 or offset == 1:
        corner = NORTH_EAST if offset else NORTH_WEST
    elif offset == ROW or offset == ROW + 1:
        corner = SOUTH_WEST if offset == ROW else SOUTH_EAST
    bits = 0
    if s.cell_face[cell] and corner >= 0:
        bits = s.face_corner_shapes[SIDE_COUNT * face_on(s, cell) + corner]
    return _marked(s, cell, bits)


def occupied(s: GameMemory) -> int:
    length = 0
    for index in range(s.claimed_used):
        head = s.pile_head[pile_of(s.segment_place[s.claimed[index]], PIECES)]
        node = head
        while node:
            first = head
            while s.node_segment[first] != s.node_segment[node]:
                first = s.node_next[first]
            if first == node:
                length = append(s, length, s.node_segment[node])
            node = s.node_next[node]
    return close_list(s, length)
