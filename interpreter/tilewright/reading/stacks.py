"""Telling the layers of `a+b+c` apart, and the parts of `a or b`, where a path may itself hold a `+` or an `or`."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from tilewright.reading import limits
from tilewright.reading.nodes import Text
from tilewright.reading.shapes import excerpt

_OR = re.compile(r"\s+or\s+", re.IGNORECASE)


def split_stack(names: Text, folder: Path, exists: Callable[[str], bool]) -> list[Text]:
    """The whole text if that is a file; else the reading that leaves the fewest names unfound."""
    written = names.value
    if "+" not in written or exists(written):
        return [names]
    ends = [index for index, character in enumerate(written) if character == "+"] + [len(written)]
    starts = [0] + [end + 1 for end in ends[:-1]]
    # Working back from the end: the best reading of the text from each piece onwards, as (unfound, layers).
    best: dict[int, tuple[int, list[tuple[int, int]]]] = {len(starts): (0, [])}
    for first in reversed(range(len(starts))):
        readings = []
        for last in range(first, min(first + limits.PLUSES_IN_A_PATH + 1, len(starts))):
            name = written[starts[first] : ends[last]].strip()
            is_found = not name or exists(name)
            if is_found or last == first or _is_in_a_folder_with_a_plus(name, folder):
                unfound, later = best[last + 1]
                layer = [(starts[first], ends[last])] if name else []
                readings.append((unfound + (0 if is_found else 1), layer + later))
        best[first] = min(readings, key=lambda reading: reading[0])
    return [excerpt(names, start, end) for start, end in best[0][1]] or [names]


def split_alternatives(names: Text, exists: Callable[[str], bool]) -> list[Text]:
    """The parts of `a or b`, unless that is the name of a file."""
    if any(_OR.search(name) and exists(name) for name in (names.value, *names.value.split("+"))):
        return [names]
    gaps = list(_OR.finditer(names.value))
    starts = [0, *(gap.end() for gap in gaps)]
    ends = [*(gap.start() for gap in gaps), len(names.value)]
    return [excerpt(names, start, end) for start, end in zip(starts, ends, strict=True)]


def _is_in_a_folder_with_a_plus(name: str, folder: Path) -> bool:
    """Then it is one mistyped name, and not several."""
    path = Path(name.replace("\\", "/"))
    return "+" not in path.name and os.path.isdir(folder / path.parent)  # noqa: PTH112 (never raises)
