"""What lies round the things of a position: the squares that a feature still needs, and the tiles that fit them."""

from tilewright.native.kernel.cells import cell_of, step
from tilewright.native.kernel.chance import mixed
from tilewright.native.kernel.memory import (
    FIRST_PILE,
    FIRST_SHAPE,
    ON_POINT,
    ROW,
    TILES,
    GameMemory,
    inline,
)
from tilewright.native.kernel.trained.mind import (
    MARKS,
    MOST_CLAIMED,
    MOST_OPEN_SQUARES,
    REMEMBERED_FITS,
)
from tilewright.tileset.geometry import SIDE_COUNT


def _note_unseen_pile(s: GameMemory, pile: int) -> None:
    mind = s.mind
    node = s.pile_head[pile]
    while node:
        mind.unseen_copies[s.node_value[node]] += 1
        mind.unseen_total += 1
        node = s.node_next[node]


def look_afresh(s: GameMemory, viewer: int) -> None:
    """Forgets what was worked out for other positions, and counts the tiles that the viewer has not seen."""
    mind = s.mind
    mind.viewer = viewer
    mind.era += 1
    mind.unseen_total = 0
    for tile in range(mind.tiles_known):
        mind.unseen_copies[tile] = 0
    for bag in range(s.bags_used):
        _note_unseen_pile(s, 4 * (FIRST_PILE + bag) + TILES)
    for index in range(s.hidden_used):
        pile = s.hidden_pile[index]
        if pile & 3 == TILES and s.hidden_seer[index] != viewer:
            _note_unseen_pile(s, pile)


@inline
def tile_fits_cell(s: GameMemory, tile: int, cell: int) -> int:
    """In any rotation."""
    care = s.cell_care[cell]
    want = s.cell_want[cell]
    face = SIDE_COUNT * tile
    upright = (s.face_edges[face] & care == want) | (s.face_edges[face + 2] & care == want)
    sideways = (s.face_edges[face + 1] & care == want) | (s.face_edges[face + 3] & care == want)
    return upright | sideways


def count_unseen_fits(s: GameMemory, cell: int) -> int:
    mind = s.mind
    total = 0
    for tile in range(mind.tiles_known):
        total += mind.unseen_copies[tile] * tile_fits_cell(s, tile, cell)
    return total


@inline
def unseen_fits(s: GameMemory, cell: int) -> int:
    """How many unseen tiles fit there."""
    mind = s.mind
    key = mixed((s.cell_care[cell] << 32) + s.cell_want[cell]) + mind.era
    at = key & REMEMBERED_FITS - 1
    if mind.fit_key[at] != key:
        mind.fit_key[at] = key
        mind.fit_count[at] = count_unseen_fits(s, cell)
    return mind.fit_count[at]


@inline
def _mark_if_open(s: GameMemory, square: int, bit: int, used: int) -> int:
    mind = s.mind
    cell = cell_of(s, square)
    if s.cell_face[cell] or used == MOST_OPEN_SQUARES:
        return used
    if cell and mind.marks[cell & MARKS - 1] & bit:
        return used
    if cell:
        mind.marks[cell & MARKS - 1] |= bit
    mind.open_cells[used] = cell
    return used + 1


def _mark_around(s: GameMemory, feature: int, bit: int, used: int) -> int:
    """A feature that reaches no side can only be waiting for the squares round it."""
    centre = s.cell_square[s.segment_cell[feature]]
    reach = 1 if s.segment_shape[feature] == ON_POINT else 2
    for y in range(-1, reach):
        for x in range(-1, reach):
            used = _mark_if_open(s, centre + y * ROW + x, bit, used)
    return used


@inline
def _mark_feature(s: GameMemory, feature: int, bit: int, used: int) -> int:
    shape = s.segment_shape[feature]
    if shape < FIRST_SHAPE or not s.shape_open[shape]:
        return _mark_around(s, feature, bit, used)
    segment = feature if s.segment_open[feature] else 0
    while segment:
        cell = s.segment_cell[segment]
        quarters = s.cell_face[cell] - 1 & SIDE_COUNT - 1
        sides = s.mind.shape_sides[SIDE_COUNT * s.segment_shape[segment] + quarters]
        for side in range(SIDE_COUNT):
            if sides >> side & 1:
                used = _mark_if_open(s, s.cell_square[cell] + step(side), bit, used)
        segment = s.segment_next[segment]
    return used


def mark_open_squares(s: GameMemory) -> int:
    """Lists the empty squares that each claimed feature is open to. The result is how many features it covers."""
    mind = s.mind
    covered = min(s.claimed_used, MOST_CLAIMED)
    used = 0
    for index in range(covered):
        mind.first_open[index] = used
        used = _mark_feature(s, s.claimed[index], 1 << index, used)
    mind.first_open[covered] = used
    return covered


def clear_marks(s: GameMemory, covered: int) -> None:
    mind = s.mind
    for at in range(mind.first_open[covered]):
        mind.marks[mind.open_cells[at] & MARKS - 1] = 0
