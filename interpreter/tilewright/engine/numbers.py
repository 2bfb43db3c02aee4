"""Whole numbers of 32 bits, which stop the game where a machine would wrap round."""

from tilewright.engine.faults import Fault
from tilewright.reading.catalogue import Code
from tilewright.reading.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from tilewright.tileset.geometry import FULL_TURN, QUARTER_TURN


def in_range(number: int) -> int:
    if SMALLEST_NUMBER <= number <= LARGEST_NUMBER:
        return number
    fault = f"{number:,} overflows: numbers run from {SMALLEST_NUMBER:,} to {LARGEST_NUMBER:,}"
    raise Fault(Code.OVERFLOW, fault)


def divisor(number: int) -> int:
    if number == 0:
        raise Fault(Code.DIVISION_BY_ZERO, "this divides by zero")
    return number


def as_rotation(degrees: int) -> int:
    if degrees % QUARTER_TURN:
        raise Fault(Code.IMPOSSIBLE_EFFECT, f"{degrees} is not a rotation", "use 0, 90, 180 or 270")
    return degrees % FULL_TURN
