"""Laying tiles, and joining their segments into features."""

from tilewright.native.kernel.cells import cell_of, step, touch, touch_here
from tilewright.native.kernel.grid import face_of, face_on, first_slot, opposite, shape_count
from tilewright.native.kernel.memory import (
    ACROSS,
    EDGE_COUNT,
    EVERY_BIT,
    FAULT,
    FULL,
    LARGEST_INDEX,
    ON_POINT,
    ROW,
    GameMemory,
    inline,
    pure,
)
from tilewright.native.kernel.segments import span_at, span_on
from tilewright.native.kernel.things import merge_places
from tilewright.tileset.geometry import EAST, MIDDLE, SECOND_HALF, SIDE_COUNT, SLOT_COUNT, SLOTS_PER_SIDE, SOUTH

# A word of edges has a byte for each side.
_EDGE_BITS = 8
_EDGE_MASK = (1 << _EDGE_BITS) - 1


@inline
def _add_segment(s: GameMemory, terrain: int, cell: int, shape: int) -> int:
    segment = s.segments_used
    s.segments_used += 1
    s.segment_root[segment] = segment
    s.segment_next[segment] = 0
    s.segment_last[segment] = segment
    s.segment_open[segment] = s.shape_open[shape]
    s.segment_completed[segment] = 0
    s.segment_place[segment] = 0
    s.segment_terrain[segment] = terrain
    s.segment_cell[segment] = cell
    s.segment_shape[segment] = shape
    s.segment_earlier[segment] = s.slots[s.newest_at + terrain]
    s.slots[s.newest_at + terrain] = segment
    if s.terrain_is_watched[terrain]:
        s.watched[s.watched_used] = segment
        s.watched_used += 1
    return segment


@inline
def _merge(s: GameMemory, older: int, newer: int) -> None:
    segment = newer
    while segment:
        s.segment_root[segment] = older
        segment = s.segment_next[segment]
    if s.segment_place[newer]:
        merge_places(s, older, newer)
    s.segment_next[s.segment_last[older]] = newer
    s.segment_last[older] = s.segment_last[newer]
    s.segment_open[older] += s.segment_open[newer]
    s.segment_completed[older] |= s.segment_completed[newer]
    s.has_regrown |= s.segment_completed[older]


@inline
def _join(s: GameMemory, cell: int, other: int, side: int) -> None:
    """Slots go clockwise on both tiles, so ours meet theirs in reverse."""
    own = SLOT_COUNT * face_on(s, cell) + first_slot(side)
    facing = SLOT_COUNT * face_on(s, other) + first_slot(opposite(side)) + SECOND_HALF
    for slot in range(SLOTS_PER_SIDE):
        ours = s.face_contact[own + slot]
        theirs = s.face_contact[facing - slot]
        if ours:
            ours = s.segment_root[s.cell_first[cell] + ours - 1]
            s.segment_open[ours] -= 1
        if theirs:
            theirs = s.segment_root[s.cell_first[other] + theirs - 1]
            s.segment_open[theirs] -= 1
            if not ours or s.segment_terrain[ours] != s.segment_terrain[theirs]:
                s.segments_checked = 1  # it was closed by a tile that is no part of it
            elif ours != theirs:
                _merge(s, min(ours, theirs), max(ours, theirs))


def _link(s: GameMemory, one: int, other: int) -> None:
    """Merges the features of two segments, if they are two of a kind. Either may be 0."""
    older = min(s.segment_root[one], s.segment_root[other])
    newer = max(s.segment_root[one], s.segment_root[other])
    if older and older != newer and s.segment_terrain[older] == s.segment_terrain[newer]:
        _merge(s, older, newer)


def _contact(s: GameMemory, cell: int, side: int) -> int:
    """The tile's own segment that makes contact at the middle of that side, or 0."""
    found = s.face_contact[SLOT_COUNT * face_on(s, cell) + first_slot(side) + MIDDLE]
    return found and s.cell_first[cell] + found - 1


def _second_contact(s: GameMemory, cell: int, side: int) -> int:
    found = s.face_sharer[SIDE_COUNT * face_on(s, cell) + side]
    return s.cell_first[cell] + found - 1 if found else span_at(s, cell, side)


def _join_second_contacts(s: GameMemory, cell: int, other: int, side: int) -> None:
    ours = _second_contact(s, cell, side)
    theirs = _second_contact(s, other, opposite(side))
    if ours:
        s.segment_open[s.segment_root[ours]] -= 1
    if theirs:
        s.segment_open[s.segment_root[theirs]] -= 1
        s.segments_checked = 1  # it may have been closed by a tile that is no part of it
    if ours or theirs:
        _link(s, ours, _contact(s, other, opposite(side)))
        _link(s, _contact(s, cell, side), theirs)
        _link(s, ours, theirs)


@inline
def _meet(s: GameMemory, cell: int, other: int) -> None:
    has_tile = s.cell_face[other] != 0
    s.cell_around[other] += has_tile
    s.cell_around[cell] += has_tile


@inline
def _sort_frontier(s: GameMemory, sorted_cells: int) -> None:
    """So many at its start are in order already."""
    for index in range(sorted_cells, s.frontier_used):
        cell = s.frontier[index]
        at = index
        while at and s.cell_square[s.frontier[at - 1]] > s.cell_square[cell]:
            s.frontier[at] = s.frontier[at - 1]
            s.cell_frontier[s.frontier[at]] = at + 1
            at -= 1
        s.frontier[at] = cell
        s.cell_frontier[cell] = at + 1


@inline
def _leave_frontier(s: GameMemory, cell: int) -> None:
    s.frontier_used -= 1
    position = s.cell_frontier[cell]
    if s.sorts_frontier:
        for at in range(position, s.frontier_used + 1):
            s.frontier[at - 1] = s.frontier[at]
            s.cell_frontier[s.frontier[at]] = at
        return
    moved = s.frontier[s.frontier_used]
    s.frontier[position - 1] = moved
    s.cell_frontier[moved] = position


@inline
def _require_edge(s: GameMemory, empty: int, face: int, side: int) -> None:
    """Of the empty cell on that side of a tile."""
    edge = (s.face_mirror[face] >> _EDGE_BITS * side) & _EDGE_MASK
    position = _EDGE_BITS * opposite(side)
    s.cell_care[empty] |= _EDGE_MASK << position
    s.cell_want[empty] |= edge << position
    if not s.cell_frontier[empty]:
        s.frontier[s.frontier_used] = empty
        s.frontier_used += 1
        s.cell_frontier[empty] = s.frontier_used


@inline
def _meet_diagonally(s: GameMemory, cell: int, square: int) -> None:
    _meet(s, cell, cell_of(s, square - ROW - 1))
    _meet(s, cell, cell_of(s, square - ROW + 1))
    _meet(s, cell, cell_of(s, square + ROW - 1))
    _meet(s, cell, cell_of(s, square + ROW + 1))


@inline
def _add_point(s: GameMemory, point: int) -> None:
    cell = touch_here(s, point)
    s.points[s.points_used] = cell
    s.points_used += not s.cell_is_point[cell]  # it stays only if it is new
    s.cell_is_point[cell] = 1


def lay(s: GameMemory, tile: int, square: int, rotation: int) -> None:
    cell = touch(s, square)
    if not cell or s.segments_used + shape_count(s, tile) > LARGEST_INDEX:
        s.status = FULL
        return
    if s.cell_face[cell]:
        s.status = FAULT
        return
    if s.cell_frontier[cell]:
        _leave_frontier(s, cell)
    old_frontier = s.frontier_used

    face = face_of(tile, rotation)
    s.cell_face[cell] = face + 1
    s.cell_first[cell] = s.segments_used
    # No tile has these edges, so none fits here.
    s.cell_care[cell] = EVERY_BIT
    s.cell_want[cell] = EVERY_BIT
    s.laid[s.laid_used] = cell
    s.laid_used += 1
    for shape in range(s.tile_shapes[tile], s.tile_shapes[tile + 1]):
        _add_segment(s, s.shape_terrain[shape], cell, shape)

    for side in range(SIDE_COUNT):
        other = touch_here(s, square + step(side))
        if s.cell_face[other]:
            _meet(s, cell, other)
            _join(s, cell, other, side)
            if s.has_second_contacts:
                _join_second_contacts(s, cell, other, side)
        else:
            _require_edge(s, other, face, side)
    if s.sorts_frontier:
        _sort_frontier(s, old_frontier)
    if s.keeps_around:
        _meet_diagonally(s, cell, square)
    if s.keeps_points:
        _add_point(s, square)
        _add_point(s, square + 1)
        _add_point(s, square + ROW)
        _add_point(s, square + ROW + 1)


def relink(s: GameMemory) -> None:
    """Joins up all that is on the table, once each segment has been made a feature of its own again."""
    has_regrown = s.has_regrown
    for index in range(s.laid_used):
        cell = s.laid[index]
        for side in range(EAST, SOUTH + 1):
            other = cell_of(s, s.cell_square[cell] + step(side))
            if s.cell_face[other]:
                _join(s, cell, other, side)
                _join_second_contacts(s, cell, other, side)
    for index in range(s.joins_used // 2):
        _link(s, s.joins[2 * index], s.joins[2 * index + 1])
    s.has_regrown = has_regrown
    s.segments_checked = 1


@pure
def _edge_beside(s: GameMemory, square: int, side: int) -> int:
    """What the tile beyond that side needs of a tile on the square; or -1 if there is none."""
    other = cell_of(s, square + step(side))
    if not s.cell_face[other]:
        return -1
    span = span_at(s, other, side)
    if span:
        return _spanned_edge(s, s.segment_terrain[span], other, opposite(side))
    return (s.face_mirror[face_on(s, other)] >> _EDGE_BITS * opposite(side)) & _EDGE_MASK


@pure
def matches(s: GameMemory, tile: int, square: int, rotation: int) -> int:
    edges = s.face_edges[face_of(tile, rotation)]
    for side in range(SIDE_COUNT):
        needed = _edge_beside(s, square, side)
        if needed >= 0 and needed != (edges >> _EDGE_BITS * side) & _EDGE_MASK:
            return 0
    return 1


def renew_needs(s: GameMemory, cell: int) -> None:
    """Of an empty cell, whose place on the frontier may change too."""
    s.cell_care[cell] = 0
    s.cell_want[cell] = 0
    for side in range(SIDE_COUNT):
        needed = _edge_beside(s, s.cell_square[cell], side)
        if needed >= 0:
            s.cell_care[cell] |= _EDGE_MASK << _EDGE_BITS * side
            s.cell_want[cell] |= needed << _EDGE_BITS * side
    if s.cell_frontier[cell] and not s.cell_care[cell]:
        _leave_frontier(s, cell)
        s.cell_frontier[cell] = 0
    elif s.cell_care[cell] and not s.cell_frontier[cell]:
        s.frontier[s.frontier_used] = cell
        s.frontier_used += 1
        s.cell_frontier[cell] = s.frontier_used
        if s.sorts_frontier:
            _sort_frontier(s, s.frontier_used - 1)


def build(s: GameMemory, terrain: int, square: int, shape: int) -> int:
    cell = touch(s, square)
    if not cell or s.segments_used >= LARGEST_INDEX:
        s.status = FULL
        return 0
    already_built = s.cell_point_built[cell] if shape == ON_POINT else s.cell_built[cell]
    if already_built:
        s.status = FAULT
        return 0
    feature = _add_segment(s, terrain, cell, shape)
    if shape == ON_POINT:
        s.cell_point_built[cell] = feature
    else:
        s.cell_built[cell] = feature
    return feature


@inline
def _spanned_edge(s: GameMemory, terrain: int, cell: int, side: int) -> int:
    """What a neighbour on that side must show once a span ends there; or -1 if that side is not ground."""
    edge = (s.face_mirror[face_on(s, cell)] >> _EDGE_BITS * side) & _EDGE_MASK
    return s.edge_spanned[EDGE_COUNT * terrain + edge] - 1


def build_across(s: GameMemory, terrain: int, square: int, side: int) -> int:
    cell = cell_of(s, square)
    if not s.cell_face[cell] or span_on(s, cell):
        s.status = FAULT
        return 0
    if min(_spanned_edge(s, terrain, cell, side), _spanned_edge(s, terrain, cell, opposite(side))) < 0:
        s.status = FAULT
        return 0
    if s.segments_used >= LARGEST_INDEX:
        s.status = FULL
        return 0
    span = _add_segment(s, terrain, cell, ACROSS)
    s.spans[s.spans_used] = 2 * span + side % 2
    s.spans_used += 1
    for half_turns in range(2):
        end = side % 2 + 2 * half_turns
        other = cell_of(s, square + step(end))
        if s.cell_face[other]:
            s.segment_open[s.segment_root[span]] -= 1
            _link(s, span, _contact(s, other, opposite(end)))
            _link(s, span, _second_contact(s, other, opposite(end)))
        else:
            position = _EDGE_BITS * opposite(end)
            s.cell_want[other] ^= s.cell_want[other] & (_EDGE_MASK << position)
            s.cell_want[other] |= _spanned_edge(s, terrain, cell, end) << position
    return span


def join(s: GameMemory, one: int, other: int) -> None:
    is_built = min(s.segment_shape[one], s.segment_shape[other]) < ACROSS
    if s.segment_terrain[one] != s.segment_terrain[other] or is_built:
        s.status = FAULT
        return
    if s.joins_used + 2 > LARGEST_INDEX:
        s.status = FULL
        return
    if s.lifts_tiles:
        s.joins[s.joins_used] = one
        s.joins[s.joins_used + 1] = other
        s.joins_used += 2
    _link(s, one, other)
    s.segments_checked = 1
