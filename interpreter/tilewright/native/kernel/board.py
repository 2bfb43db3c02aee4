"""Laying tiles, and joining their segments into features."""

from tilewright.native.kernel.cells import cell_of, step, touch, touch_here
from tilewright.native.kernel.memory import FAULT, FULL, LARGEST_INDEX, ON_POINT, ROW, GameMemory, inline
from tilewright.native.kernel.things import merge_places


@inline
def _add_segment(s: GameMemory, terrain: int, cell: int, shape: int) -> int:
    segment = s.segments_used
    s.segments_used += 1
    s.segment_root[segment], s.segment_next[segment], s.segment_last[segment] = segment, 0, segment
    s.segment_open[segment], s.segment_completed[segment], s.segment_place[segment] = s.shape_open[shape], 0, 0
    s.segment_terrain[segment], s.segment_cell[segment], s.segment_shape[segment] = terrain, cell, shape
    s.segment_earlier[segment], s.slots[s.newest_at + terrain] = s.slots[s.newest_at + terrain], segment
    if s.terrain_is_watched[terrain]:
        s.watched[s.watched_used] = segment
        s.watched_used += 1
    return segment


@inline
def _merge(s: GameMemory, older: int, newer: int) -> None:
    if s.segment_place[newer]:
        merge_places(s, older, newer)
    segment = newer
    while segment:
        s.segment_root[segment] = older
        segment = s.segment_next[segment]
    s.segment_next[s.segment_last[older]], s.segment_last[older] = newer, s.segment_last[newer]
    s.segment_open[older] += s.segment_open[newer]
    s.segment_completed[older] |= s.segment_completed[newer]
    s.has_regrown |= s.segment_completed[older]


@inline
def _join(s: GameMemory, cell: int, other: int, side: int) -> None:
    own, facing = 12 * (s.cell_face[cell] - 1) + 3 * side, 12 * (s.cell_face[other] - 1) + 3 * (side ^ 2) + 2
    for slot in range(3):
        ours, theirs = s.face_contact[own + slot], s.face_contact[facing - slot]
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


@inline
def _meet(s: GameMemory, cell: int, other: int) -> None:
    has_tile = s.cell_face[other] != 0
    s.cell_around[other] += has_tile
    s.cell_around[cell] += has_tile


@inline
def _sort_frontier(s: GameMemory) -> None:
    """It is nearly sorted already."""
    for index in range(1, s.frontier_used):
        cell, at = s.frontier[index], index
        while at and s.cell_square[s.frontier[at - 1]] > s.cell_square[cell]:
            s.frontier[at] = s.frontier[at - 1]
            s.cell_frontier[s.frontier[at]] = at + 1
            at -= 1
        s.frontier[at], s.cell_frontier[cell] = cell, at + 1


def lay(s: GameMemory, tile: int, square: int, rotation: int) -> None:
    cell, face = touch(s, square), 4 * tile + rotation // 90
    if not cell or s.segments_used + s.tile_shapes[tile + 1] - s.tile_shapes[tile] > LARGEST_INDEX:
        s.status = FULL
        return
    if s.cell_face[cell]:
        s.status = FAULT
        return
    if s.cell_frontier[cell]:
        s.frontier_used -= 1
        moved = s.frontier[s.frontier_used]
        s.frontier[s.cell_frontier[cell] - 1], s.cell_frontier[moved] = moved, s.cell_frontier[cell]
    s.cell_face[cell], s.cell_first[cell], s.cell_care[cell], s.cell_want[cell] = face + 1, s.segments_used, -1, -1
    s.laid[s.laid_used] = cell
    s.laid_used += 1
    for shape in range(s.tile_shapes[tile], s.tile_shapes[tile + 1]):
        _add_segment(s, s.shape_terrain[shape], cell, shape)
    for side in range(4):
        other = touch_here(s, square + step(side))
        if s.cell_face[other]:
            _meet(s, cell, other)
            _join(s, cell, other, side)
            continue
        s.cell_care[other] |= 255 << 8 * (side ^ 2)
        s.cell_want[other] |= (s.face_mirror[face] >> 8 * side & 255) << 8 * (side ^ 2)
        if not s.cell_frontier[other]:
            s.frontier[s.frontier_used] = other
            s.frontier_used += 1
            s.cell_frontier[other] = s.frontier_used
    if s.sorts_frontier:
        _sort_frontier(s)
    for corner in range(4 * s.keeps_around):
        _meet(s, cell, cell_of(s, square + (corner & 2) - 1 + (2 * (corner & 1) - 1) * ROW))
    for corner in range(4 * s.keeps_points):
        point = touch_here(s, square + (corner & 1) + (corner >> 1) * ROW)
        s.points[s.points_used] = point
        s.points_used += not s.cell_is_point[point]
        s.cell_is_point[point] = 1


def build(s: GameMemory, terrain: int, square: int, shape: int) -> int:
    cell = touch(s, square)
    if not cell or s.segments_used >= LARGEST_INDEX:
        s.status = FULL
        return 0
    if s.cell_point_built[cell] if shape == ON_POINT else s.cell_built[cell]:
        s.status = FAULT
        return 0
    feature = _add_segment(s, terrain, cell, shape)
    if shape == ON_POINT:
        s.cell_point_built[cell] = feature
    else:
        s.cell_built[cell] = feature
    return feature
