"""The values that a sweep tries, as the user writes them."""

import math
from collections.abc import Iterator, Sequence

from tilewright.language.loader import Setting
from tilewright.reading import limits
from tilewright.reading.nodes import Text, loose_text
from tilewright.reading.shapes import excerpt
from tilewright.reading.typed_numbers import check_listed_values, read_range
from tilewright.reading.words import fold

MOST_SETTINGS = limits.SETTINGS_IN_A_SWEEP

# A parameter's name, and its values.
Axis = tuple[Text, Sequence[Text]]


def read_axes(written: Sequence[Setting]) -> list[Axis]:
    """Raises ValueError."""
    axes: list[Axis] = []
    for name, text in written:
        assert isinstance(text, Text)
        if fold(name.value) == "players":
            raise ValueError("for the number of players, write --players 2..5")
        if is_varied(name, axes):
            raise ValueError(f"`{name.value}` is varied twice")
        check_listed_values(text.value)
        values = {each.value: each for part in _parts(text) for each in _expanded(part)}
        if not values:
            raise ValueError(f"`{name.value}` has no values; write 0..6 or 4,5,6")
        axes.append((name, list(values.values())))
    if size_of(axes) > MOST_SETTINGS:
        raise ValueError(f"that is more settings than the limit of {MOST_SETTINGS:,}")
    return axes


def is_varied(name: Text, axes: Sequence[Axis]) -> bool:
    return any(fold(name.value) == fold(varied.value) for varied, _ in axes)


def size_of(axes: Sequence[Axis]) -> int:
    return math.prod(len(values) for _, values in axes)


def _parts(text: Text) -> Iterator[Text]:
    """Between the commas that are in no brackets."""
    depth = 0
    start = 0
    for at, character in enumerate(text.value):
        if character in "([":
            depth += 1
        elif character in ")]":
            depth -= 1
        elif character in ",;" and not depth:
            yield excerpt(text, start, at)
            start = at + 1
    yield excerpt(text, start, len(text.value))


def _expanded(part: Text) -> list[Text]:
    numbers = read_range(part.value)
    if numbers is None:
        return [part] if part.value else []
    return [loose_text("--vary", str(number)) for number in numbers[: MOST_SETTINGS + 1]]
