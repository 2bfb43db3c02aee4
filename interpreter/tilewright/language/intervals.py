"""How large a value can be, and how each built-in's result follows from its arguments.

language/builtins.py names these rules. A compiler uses them to prove that a formula cannot overflow,
run past the end of a list, or use up the step budget.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Interval:
    """The least and the most of a number, of a square's x and y, or of a list's length.

    A list may have an interval for its `item`s too. Without one, they can be anything. A square may be
    known to have a tile, and a feature or its terrain to be built on a point.
    """

    low: int
    high: int
    item: "Interval | None" = None
    has_tile: bool = False
    is_on_point: bool = False

    def __or__(self, other: "Interval") -> "Interval":
        """The interval that covers both."""
        item = self.item | other.item if self.item and other.item else None
        has_tile = self.has_tile and other.has_tile
        is_on_point = self.is_on_point and other.is_on_point
        return Interval(min(self.low, other.low), max(self.high, other.high), item, has_tile, is_on_point)


class Sizes(NamedTuple):
    """The most of each that one game can have."""

    players: int
    coordinate: int
    deck: int
    start_tiles: int
    tiles: int
    half_sides: int
    squares_near_tiles: int  # the frontier, or the points
    things: int  # tiles, tokens and pieces
    features: int
    symbols: int  # printed on all of the tiles


# Takes the sizes, then the arguments' intervals. None says nothing about the result.
Rule = Callable[..., Interval | None]
# Takes the arguments' intervals.
Condition = Callable[..., bool]


def up_to(size: str, *, least: int = 0) -> Rule:
    """`size` names one of the `Sizes`."""
    return lambda sizes, *_: Interval(least, getattr(sizes, size))


def between(low: int, high: int) -> Rule:
    return lambda *_: Interval(low, high)


def exactly(number: int) -> Rule:
    return between(number, number)


def laid(sizes: Sizes) -> Interval:
    square = Interval(-sizes.coordinate, sizes.coordinate, has_tile=True)
    return Interval(sizes.start_tiles, sizes.tiles, square)


def features_of(sizes: Sizes, terrain: Interval) -> Interval:
    return Interval(0, sizes.features, Interval(0, 0, is_on_point=terrain.is_on_point))


def covering(_: Sizes, *arguments: Interval) -> Interval:
    return Interval(min(each.low for each in arguments), max(each.high for each in arguments))


def one_step_away(_: Sizes, square: Interval, *__: Interval) -> Interval:
    return Interval(square.low - 1, square.high + 1)


def squares_beside(count: int) -> Rule:
    return lambda sizes, square: Interval(count, count, one_step_away(sizes, square))


def added(_: Sizes, one: Interval, other: Interval) -> Interval:
    return Interval(one.low + other.low, one.high + other.high)


def subtracted(_: Sizes, one: Interval, other: Interval) -> Interval:
    return Interval(one.low - other.high, one.high - other.low)


def multiplied(_: Sizes, one: Interval, other: Interval) -> Interval:
    products = [a * b for a in (one.low, one.high) for b in (other.low, other.high)]
    return Interval(min(products), max(products))


def magnitude(_: Sizes, number: Interval) -> Interval:
    return Interval(0, max(-number.low, number.high))


def steps_between(sizes: Sizes, one: Interval, other: Interval) -> Interval:
    return Interval(0, 2 * magnitude(sizes, subtracted(sizes, one, other)).high)


def divided(sizes: Sizes, one: Interval, divisor: Interval) -> Interval:
    if divisor.low > 0:
        return Interval(min(one.low, 0), max(one.high, 0))
    largest = magnitude(sizes, one).high
    return Interval(-largest, largest)


def left_over(_: Sizes, __: Interval, divisor: Interval) -> Interval:
    return Interval(min(0, divisor.low + 1), max(0, divisor.high - 1))


def length(_: Sizes, items: Interval) -> Interval:
    return Interval(items.low, items.high)


def counted(_: Sizes, *arguments: Interval) -> Interval:
    """Some of the items of the last argument."""
    return Interval(0, arguments[-1].high)


def summed(sizes: Sizes, numbers: Interval) -> Interval | None:
    return multiplied(sizes, numbers, numbers.item) if numbers.item else None


def an_item(_: Sizes, items: Interval, *__: Interval) -> Interval | None:
    return items.item


def some_items(_: Sizes, items: Interval, *__: Interval) -> Interval:
    return Interval(min(items.low, 1), items.high, items.item)


def joined(_: Sizes, one: Interval, other: Interval) -> Interval:
    return Interval(one.low + other.low, one.high + other.high, (one | other).item)


def repeated(_: Sizes, times: Interval, items: Interval) -> Interval:
    return Interval(0, max(0, times.high) * items.high, items.item)


def repeated_item(_: Sizes, times: Interval, item: Interval) -> Interval:
    return Interval(0, max(0, times.high), item)


def numbers_between(_: Sizes, first: Interval, last: Interval) -> Interval:
    shortest = max(0, last.low - first.high + 1)
    longest = max(0, last.high - first.low + 1)
    return Interval(shortest, longest, first | last)


def has_a_tile(square: Interval, *_: Interval) -> bool:
    return square.has_tile


def is_on_a_point(feature: Interval) -> bool:
    return feature.is_on_point


def is_filled(items: Interval) -> bool:
    return items.low > 0


def is_within(items: Interval, position: Interval) -> bool:
    return position.low >= 0 and position.high < items.low


def is_not_negative(times: Interval, _: Interval) -> bool:
    return times.low >= 0


def has_a_divisor(_: Interval, divisor: Interval) -> bool:
    return divisor.low > 0 or divisor.high < 0
