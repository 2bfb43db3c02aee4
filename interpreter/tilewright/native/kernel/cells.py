"""Squares, hashed to their cells."""

from tilewright.native.kernel.grid import face_on
from tilewright.native.kernel.memory import FARTHEST, FULL, ROW, GameMemory, inline, pure, shift_down
from tilewright.tileset.geometry import EAST, NORTH_EAST, NORTH_WEST, SIDE_COUNT, SOUTH, SOUTH_EAST, SOUTH_WEST

_SCATTER = 0x9E3779B97F4A7C15  # for Fibonacci hashing
_NEIGHBOURHOOD = 9  # a square and those around it


@inline
def step(side: int) -> int:
    """From a square to its neighbour: north is -ROW, east 1, south ROW and west -1."""
    return SOUTH - side if side % 2 else (side - EAST) * ROW


@inline
def column_of(square: int) -> int:
    return (square + ROW // 2) % ROW - ROW // 2


@inline
def row_of(square: int) -> int:
    return (square + ROW // 2) // ROW


@inline
def steps_between(one: int, other: int) -> int:
    x = column_of(one) - column_of(other)
    y = row_of(one) - row_of(other)
    return max(x, -x) + max(y, -y)


@inline
def is_too_far(square: int) -> int:
    x = column_of(square)
    y = row_of(square)
    return max(max(x, -x), max(y, -y)) > FARTHEST


@inline
def bucket_of(s: GameMemory, square: int) -> int:
    """That which holds its cell, or the empty one where that would go."""
    bucket = shift_down(square * _SCATTER, s.bucket_shift)
    while s.buckets[bucket] and s.cell_square[s.buckets[bucket]] != square:
        bucket = (bucket + 1) & s.bucket_mask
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
        s.cells_used = cell + 1
        s.buckets[bucket] = cell
        s.cell_square[cell] = square
        s.cell_care[cell] = 0
        s.cell_want[cell] = 0
        s.cell_face[cell] = 0
        s.cell_first[cell] = 0
        s.cell_frontier[cell] = 0
        s.cell_around[cell] = 0
        s.cell_is_point[cell] = 0
        s.cell_place[cell] = 0
        s.cell_point_place[cell] = 0
        s.cell_built[cell] = 0
        s.cell_point_built[cell] = 0
    return cell


def touch(s: GameMemory, square: int) -> int:
    """It also sees that there is room for the cells around."""
    if s.cells_used + _NEIGHBOURHOOD > s.most_cells or is_too_far(square):
        s.status = FULL
        return 0
    return touch_here(s, square)


@inline
def _has_corner(s: GameMemory, square: int, corner: int, terrain: int) -> int:
    face = face_on(s, cell_of(s, square))
    return face >= 0 and s.face_corner[SIDE_COUNT * face + corner] == terrain


@pure
def count_corners(s: GameMemory, terrain: int, point: int) -> int:
    """A point goes by the square whose north-west corner it is."""
    total = _has_corner(s, point, NORTH_WEST, terrain)
    total += _has_corner(s, point - 1, NORTH_EAST, terrain)
    total += _has_corner(s, point - ROW - 1, SOUTH_EAST, terrain)
    return total + _has_corner(s, point - ROW, SOUTH_WEST, terrain)
