"""Taking a laid tile off the table. engine/lifting.py explains it.

A segment of a lifted tile takes the shape of a feature that is built on a point, since that lies on no square.
"""

from tilewright.native.kernel.board import relink, renew_needs
from tilewright.native.kernel.cells import cell_of, step
from tilewright.native.kernel.grid import shape_count, tile_on
from tilewright.native.kernel.lists import gather
from tilewright.native.kernel.memory import (
    ACROSS,
    BOX,
    FAULT,
    FEATURE_PLACE,
    FIRST_PLAYER,
    ON_POINT,
    OWNER_SHIFT,
    PIECES,
    ROW,
    TAG_COUNT,
    TILES,
    GameMemory,
    pile_of,
    pure,
)
from tilewright.native.kernel.segments import span_on
from tilewright.native.kernel.things import make_place, move_everything, put, take_at
from tilewright.tileset.geometry import SIDE_COUNT


@pure
def is_lifted(s: GameMemory, segment: int) -> int:
    return s.segment_shape[segment] == ON_POINT and s.cell_point_built[s.segment_cell[segment]] != segment


def lift(s: GameMemory, square: int, target: int) -> None:
    cell = cell_of(s, square)
    if not s.cell_face[cell]:
        s.status = FAULT
        return
    _loosen(s, tile_on(s, cell), target)
    mark = s.building_top
    for segment in range(s.cell_first[cell], s.cell_first[cell] + shape_count(s, tile_on(s, cell))):
        _release(s, s.segment_root[segment], cell)
    if span_on(s, cell):
        _release(s, s.segment_root[span_on(s, cell)], cell)
    _part_segments(s, cell)
    _drop_spans_and_joins(s)
    _empty(s, cell)
    relink(s)
    for index in range(mark, s.building_top):
        _put_back(s, s.building[index])
    s.building_top = mark


def keep_node(s: GameMemory, node: int) -> None:
    """Of a tile that is laid, for when one is lifted."""
    s.node_next[node] = s.laid_nodes
    s.laid_nodes = node


def _loosen(s: GameMemory, tile: int, target: int) -> None:
    node = s.laid_nodes
    s.laid_nodes = s.node_next[node]
    s.node_value[node] = tile
    put(s, target, node)


def _release(s: GameMemory, feature: int, cell: int) -> None:
    """Gathers its pieces, and hands its place on. It may be asked twice."""
    s.segment_completed[feature] = 0
    place = s.segment_place[feature]
    while s.pile_head[pile_of(place, PIECES)]:
        gather(s, take_at(s, pile_of(place, PIECES), 0))
    if not place or s.segment_cell[feature] != cell:
        return
    heir = 0
    segment = feature
    while segment:
        if s.segment_cell[segment] != cell and (not heir or segment < heir):
            heir = segment
        segment = s.segment_next[segment]
    if not heir:
        move_everything(s, place, BOX)
        return
    for pile in range(pile_of(place, TILES), pile_of(place + 1, TILES)):
        s.pile_owner[pile] = heir
    s.segment_place[feature] = 0
    s.segment_place[heir] = place
    s.segment_completed[heir] = 0
    s.segment_root[heir] = heir


def _part_segments(s: GameMemory, lifted: int) -> None:
    """Each is a feature of its own. A feature's place and mark stay with its oldest, which will lead it again."""
    s.watched_used = 0
    for segment in range(1, s.segments_used):
        if s.segment_root[segment] != segment:
            s.segment_place[segment] = 0
            s.segment_completed[segment] = 0
        if s.segment_cell[segment] == lifted and s.segment_shape[segment] >= ACROSS:
            s.segment_shape[segment] = ON_POINT
            s.segment_completed[segment] = 1
        s.segment_root[segment] = segment
        s.segment_next[segment] = 0
        s.segment_last[segment] = segment
        s.segment_open[segment] = s.shape_open[s.segment_shape[segment]]
        if s.terrain_is_watched[s.segment_terrain[segment]]:
            s.watched[s.watched_used] = segment
            s.watched_used += 1


def _drop_spans_and_joins(s: GameMemory) -> None:
    kept = 0
    for index in range(s.spans_used):
        s.spans[kept] = s.spans[index]
        kept += not is_lifted(s, s.spans[index] // 2)
    s.spans_used = kept
    kept = 0
    for pair in range(s.joins_used // 2):
        s.joins[kept] = s.joins[2 * pair]
        s.joins[kept + 1] = s.joins[2 * pair + 1]
        if not is_lifted(s, s.joins[kept]) and not is_lifted(s, s.joins[kept + 1]):
            kept += 2
    s.joins_used = kept


def _empty(s: GameMemory, cell: int) -> None:
    square = s.cell_square[cell]
    s.cell_face[cell] = 0
    s.cell_first[cell] = 0
    s.cell_frontier[cell] = 0
    s.cell_around[cell] = 0
    kept = 0
    for index in range(s.laid_used):
        s.laid[kept] = s.laid[index]
        kept += s.laid[index] != cell
    s.laid_used = kept
    renew_needs(s, cell)
    for side in range(SIDE_COUNT):
        beside = cell_of(s, square + step(side))
        if s.cell_face[beside]:
            s.cell_around[beside] -= 1
        else:
            renew_needs(s, beside)
        diagonal = cell_of(s, square + step(side) + step((side + 1) % SIDE_COUNT))
        if s.keeps_around and s.cell_face[diagonal]:
            s.cell_around[diagonal] -= 1
    kept = 0
    for index in range(s.points_used):
        point = s.points[index]
        s.points[kept] = point
        s.cell_is_point[point] = _has_a_tile(s, s.cell_square[point])
        kept += s.cell_is_point[point]
    s.points_used = kept


def _has_a_tile(s: GameMemory, point: int) -> int:
    above = s.cell_face[cell_of(s, point - ROW)] | s.cell_face[cell_of(s, point - ROW - 1)]
    below = s.cell_face[cell_of(s, point)] | s.cell_face[cell_of(s, point - 1)]
    return above + below > 0


def _put_back(s: GameMemory, node: int) -> None:
    """On its segment; or, if that is gone, with its owner."""
    segment = s.node_segment[node]
    owner = s.node_value[node] >> OWNER_SHIFT
    place = FIRST_PLAYER + owner - 1 if owner else BOX
    if not is_lifted(s, segment):
        place = make_place(s, TAG_COUNT * segment + FEATURE_PLACE)
    if place:
        put(s, pile_of(place, PIECES), node)
