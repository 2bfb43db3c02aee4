"""Squares, hashed to their cells."""

from tilewright.native.kernel.memory import FARTHEST, FULL, ROW, GameMemory, inline, pure, shift_down

_SCATTER = 0x9E3779B97F4A7C15


@inline
def step(side: int) -> int:
    return (2 - side if side & 1 else 0) + (0 if side & 1 else (side - 1) * ROW)


@inline
def column_of(square: int) -> int:
    return (square + ROW // 2 & ROW - 1) - ROW // 2


@inline
def row_of(square: int) -> int:
    return square + ROW // 2 >> 16


@inline
def is_too_far(square: int) -> int:
    x, y = column_of(square), row_of(square)
    return max(max(x, -x), max(y, -y)) > FARTHEST


@inline
def bucket_of(s: GameMemory, square: int) -> int:
    """That which holds its cell, or the empty one where that would go."""
    bucket = shift_down(square * _SCATTER, s.bucket_shift)
    while s.buckets[bucket] and s.cell_square[s.buckets[bucket]] != square:
        bucket = bucket + 1 & s.bucket_mask
    return bucket


@pure
def cell_of(s: GameMemory, square: int) -> int:
    return s.buckets[bucket_of(s, square)]


@inline
def touch_here(s: GameMemory, square: int) -> int:
    """Its cell, made if need be. The caller has seen that there is room."""
    bucket = bucket_of(s, square)
    cell = s.buckets[bucket]
    if not cell:
        cell = s.cells_used
        s.cells_used, s.buckets[bucket], s.cell_square[cell] = cell + 1, cell, square
        s.cell_care[cell], s.cell_want[cell], s.cell_face[cell], s.cell_first[cell] = 0, 0, 0, 0
        s.cell_frontier[cell], s.cell_around[cell], s.cell_is_point[cell] = 0, 0, 0
        s.cell_place[cell], s.cell_point_place[cell], s.cell_built[cell], s.cell_point_built[cell] = 0, 0, 0, 0
    return cell


def touch(s: GameMemory, square: int) -> int:
    """It also sees that there is room for the cells around."""
    if s.cells_used + 9 > s.most_cells or is_too_far(square):
        s.status = FULL
        return 0
    return touch_here(s, square)


@pure
def count_corners(s: GameMemory, terrain: int, point: int) -> int:
    total = 0
    for corner in range(4):
        face = s.cell_face[cell_of(s, point - (corner + 1 >> 1 & 1) - (corner >> 1) * ROW)]
        total += face and s.face_corner[4 * (face - 1) + corner] == terrain
    return total
