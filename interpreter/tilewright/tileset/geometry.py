"""Squares, sides, corners and the slots round a tile's edge.

A side has three slots: a half-side, the middle, a half-side. They are numbered 0 to 11, clockwise from the north-west
corner. An area covers all three slots of a side, a path the middle one, and ground what is left.
"""

import re
from functools import lru_cache
from typing import NamedTuple

SIDES = ("N", "E", "S", "W")
CORNERS = ("NW", "NE", "SE", "SW")
SLOTS = ("NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW")
ROTATIONS = (0, 90, 180, 270)
HALF_SIDES = tuple(slot for slot in range(12) if slot % 3 != 1)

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
    return (side + 2) % 4


def middle(side: int) -> int:
    return 3 * side + 1


def facing_slot(slot: int) -> int:
    """The slot of the neighbouring tile that this one touches."""
    side, position = divmod(slot, 3)
    return 3 * opposite(side) + 2 - position


def turn_slot(slot: int, rotation: int) -> int:
    return (slot + rotation // 30) % 12


def neighbour(square: Square, side: int) -> Square:
    dx, dy = _STEPS[side]
    return Square(square.y + dy, square.x + dx)


@lru_cache(maxsize=_REMEMBERED)
def around(square: Square) -> tuple[Square, ...]:
    """The eight squares, in reading order."""
    return tuple(Square(square.y + dy, square.x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)


def corner_point(square: Square, corner: int) -> Point:
    dx, dy = _CORNER_OFFSETS[corner]
    return Square(square.y + dy, square.x + dx)


@lru_cache(maxsize=_REMEMBERED)
def squares_at(point: Point) -> tuple[Square, ...]:
    """The four squares that meet at a point, in reading order."""
    return tuple(Square(point.y + dy, point.x + dx) for dy in (-1, 0) for dx in (-1, 0))


def separates(barrier: frozenset[int], one: int, other: int) -> bool:
    """Whether something that joins the `barrier` slots inside the tile runs between two other slots."""
    low, high = sorted((one, other))
    return any(low < slot < high for slot in barrier) and any(slot < low or slot > high for slot in barrier)
