"""`MEASURE=NUMBER`, as a goal for a sweep or as a difference to be found."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tilewright.experiments.measures import Measure
from tilewright.reading.typed_numbers import read_decimal
from tilewright.reading.words import did_you_mean, fold
from tilewright.simulation.engine_choice import Tell
from tilewright.translation import fill

_SMALLEST_SIZE = 1e-9
_LARGEST_NUMBER = 1e15
# Unless the user says: 5 games in 100 for a share, and a twentieth of any other goal.
_USUAL_TOLERANCE = 0.05
_TOLERANCE_AROUND_ZERO = 1.0


class Target(NamedTuple):
    """A setting meets it if the measure is within `tolerance` of the `goal`."""

    measure: str
    goal: float
    tolerance: float


def read_target(written: str, tolerance: str | None, measures: Sequence[Measure], tell: Tell) -> Target:
    """Raises ValueError."""
    measure, goal = _read_pair(written, measures, tell)
    if tolerance is not None:
        within = abs(_read_amount(tolerance.strip().removeprefix("±"), measure, tell))
        if within < _SMALLEST_SIZE:
            raise ValueError("no number of games can confirm a goal with a tolerance of 0")
    elif measure.is_share:
        within = _USUAL_TOLERANCE
    else:
        within = round(_USUAL_TOLERANCE * abs(goal), 9) or _TOLERANCE_AROUND_ZERO
    return Target(measure.name, goal, within)


def read_sizes(written: Sequence[str], measures: Sequence[Measure], tell: Tell) -> dict[str, float]:
    """The differences to be found, by measure. Raises ValueError."""
    pairs = (_read_pair(each, measures, tell) for each in written)
    sizes = {measure.name: abs(size) for measure, size in pairs}
    if any(size < _SMALLEST_SIZE for size in sizes.values()):
        raise ValueError("no number of games can find a difference of 0")
    return sizes


def _read_pair(written: str, measures: Sequence[Measure], tell: Tell) -> tuple[Measure, float]:
    """A measure goes by its name or its label."""
    name, _, number = written.rpartition("=")
    if not name:
        raise ValueError("write MEASURE=NUMBER, as in first_seat_win_rate=50%")
    for measure in measures:
        if fold(name) in map(fold, (measure.name, measure.label, fill(measure.wording, {"name": measure.subject}))):
            return measure, _read_amount(number.strip(), measure, tell)
    mend = "add --skill" if fold(name) == "skill" else did_you_mean(name, (each.name for each in measures))
    raise ValueError(f"no measure is called `{name}`; {mend}")


def _read_amount(written: str, measure: Measure, tell: Tell) -> float:
    if measure.is_share:
        return _read_share(written, measure, tell)
    value = math.inf if "%" in written else read_decimal(written)
    if abs(value) > _LARGEST_NUMBER:
        raise ValueError(f"`{measure.name}` takes a plain number, not `{written}`")
    return value + 0.0  # which turns -0.0 into 0.0


def _read_share(written: str, measure: Measure, tell: Tell) -> float:
    """Without its sign, 50 and 0.5 are both 50%. That is a guess, so the user is told."""
    value = read_decimal(written.removeprefix("%").removesuffix("%"))
    if not 0 <= value <= 100:
        raise ValueError(f"`{measure.name}` takes a share from 0% to 100%, not `{written}`")
    if "%" in written or value == 0:
        return abs(value) / 100
    if value == 1:
        raise ValueError(f"`{written}` could mean 1% or 100%; write the one that you mean, with its % sign")
    share = value if value < 1 else value / 100
    tell(f"`{written}` is taken as {100 * share:g}%. To say otherwise, write it with a % sign.")
    return share
