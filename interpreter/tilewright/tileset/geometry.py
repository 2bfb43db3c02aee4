"""Squares, sides, corners and the slots round a tile's edge.

A side has three slots: a half-side, the middle, a half-side. They are numbered 0 to 11, clockwise from the north-west
corner. An area covers all three slots of a side, a path the middle one, and ground what is left.

The grid's numbers live here. The functions of sides, slots and rotations are plain arithmetic, with no
tables, so that native code can use them too.
"""

import re
from functools import lru_cache
from typing import NamedTuple

SIDES = ("N", "E", "S", "W")
CORNERS = ("NW", "NE", "SE", "SW")
SLOTS = ("NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW")

SIDE_COUNT = 4  # and so of corners, and of rotations
NORTH, EAST, SOUTH, WEST = EVERY_SIDE = range(SIDE_COUNT)
NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST = EVERY_CORNER = range(SIDE_COUNT)
SIDES_IN_READING_ORDER = (NORTH, WEST, EAST, SOUTH)
CORNERS_IN_READING_ORDER = (NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST)
SQUARES_AROUND = 8

SLOTS_PER_SIDE = 3
SLOT_COUNT = SIDE_COUNT * SLOTS_PER_SIDE
FIRST_HALF, MIDDLE, SECOND_HALF = range(SLOTS_PER_SIDE)
HALF_SIDES = tuple(slot for slot in range(SLOT_COUNT) if slot % SLOTS_PER_SIDE != MIDDLE)

QUARTER_TURN = 90
HALF_TURN = 2 * QUARTER_TURN
FULL_TURN = SIDE_COUNT * QUARTER_TURN
ROTATIONS = tuple(range(0, FULL_TURN, QUARTER_TURN))

_REMEMBERED = 8192
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CORNER_OFFSETS = ((0, 0), (1, 0), (1, 1), (0, 1))
_SQUARE = re.compile(r"\(?\s*([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})\s*\)?")


class Square(NamedTuple):
    """The row comes first, so that squares sort in reading order."""

    y: int
    x: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"


# A grid point goes by the square whose north-west corner it is.
Point = Square


def parse_square(text: str) -> Square | None:
    match = _SQUARE.fullmatch(text.strip())
    return Square(x=int(match[1]), y=int(match[2])) if match else None


def opposite(side: int) -> int:
    """Also of a corner."""
    return side ^ 2


def next_side(side: int) -> int:
    """Clockwise."""
    return (side + 1) % SIDE_COUNT


def previous_side(side: int) -> int:
    return (side + SIDE_COUNT - 1) % SIDE_COUNT


def quarter_turns(rotation: int) -> int:
    """The same as dividing by 90, for the four rotations, and quicker in machine code."""
    return (rotation * 3) >> 8


def turn_side(side: int, rotation: int) -> int:
    return (side + quarter_turns(rotation)) % SIDE_COUNT


def first_slot(side: int) -> int:
    return SLOTS_PER_SIDE * side


def middle(side: int) -> int:
    return first_slot(side) + MIDDLE


def slots_of(side: int) -> range:
    return range(first_slot(side), first_slot(side + 1))


def side_of(slot: int) -> int:
    return slot // SLOTS_PER_SIDE


def part_of_side(slot: int) -> int:
    """FIRST_HALF, MIDDLE or SECOND_HALF."""
    return slot % SLOTS_PER_SIDE


def facing_slot(slot: int) -> int:
    """The slot of the neighbouring tile that this one touches."""
    return first_slot(opposite(side_of(slot))) + SECOND_HALF - part_of_side(slot)


def turn_slot(slot: int, rotation: int) -> int:
    return (slot + SLOTS_PER_SIDE * quarter_turns(rotation)) % SLOT_COUNT


def neighbour(square: Square, side: int) -> Square:
    dx, dy = _STEPS[side]
    return Square(square.y + dy, square.x + dx)


def neighbours(square: Square) -> tuple[Square, ...]:
    return tuple(neighbour(square, side) for side in SIDES_IN_READING_ORDER)


@lru_cache(maxsize=_REMEMBERED)
def around(square: Square) -> tuple[Square, ...]:
    """The eight squares, in reading order."""
    return tuple(Square(square.y + dy, square.x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)


def corner_point(square: Square, corner: int) -> Point:
    dx, dy = _CORNER_OFFSETS[corner]
    return Square(square.y + dy, square.x + dx)


def corner_points(square: Square) -> tuple[Point, ...]:
    return tuple(corner_point(square, corner) for corner in CORNERS_IN_READING_ORDER)


@lru_cache(maxsize=_REMEMBERED)
def squares_at(point: Point) -> tuple[Square, ...]:
    """The four squares that meet at a point, in reading order."""
    return tuple(Square(point.y + dy, point.x + dx) for dy in (-1, 0) for dx in (-1, 0))


def separates(barrier: frozenset[int], one: int, other: int) -> bool:
    """Whether something that joins the `barrier` slots inside the tile runs between two other slots."""
    low, high = sorted((one, other))
    return any(low < slot < high for slot in barrier) and any(slot < low or slot > high for slot in barrier)
