"""Measured numbers as text. Rounding never makes one look like nothing, everything or a certainty."""

import math

from tilewright.translation import Catalogue, number

_ = Catalogue("verdicts").gettext

_MOST_DECIMALS = 6
# A value this near to a rounded one is that one, and differs only through arithmetic.
_ROUNDING = 1e-9


def decimals_for(value: float, fewest: int, *, is_percent: bool = False) -> int:
    """Enough to tell it from 0, and a percentage from 100."""
    size = abs(value)
    gap = min(size, abs(100 - size)) if is_percent else size
    if gap < _ROUNDING:
        return fewest
    return min(_MOST_DECIMALS, max(fewest, math.ceil(-math.log10(gap) - _ROUNDING)))


def figure(value: float, decimals: int = 1, *, is_share: bool = False, signed: bool = False) -> str:
    """With at least so many decimals. A share is shown in percent."""
    shown = 100 * value if is_share else value
    return _written(shown, decimals_for(shown, decimals, is_percent=is_share), is_share, signed)


def span(low: float, high: float, decimals: int = 1, *, is_share: bool = False, signed: bool = False) -> str:
    """An interval. Its ends are rounded outwards, and have decimals enough to show its width."""
    if is_share:
        low *= 100
        high *= 100
    decimals = decimals_for(high - low, decimals)
    ends = []
    for end, outwards, slack in ((low, math.floor, _ROUNDING), (high, math.ceil, -_ROUNDING)):
        own = decimals_for(end, decimals)
        ends.append(_written(outwards(end * 10**own + slack) / 10**own, own, is_share, signed))
    return _("{low} to {high}", low=ends[0], high=ends[1])


def _written(shown: float, decimals: int, is_share: bool, signed: bool) -> str:
    sign = "+" if signed and round(shown, decimals) else ""
    unit = "%" if is_share else ""
    return number(shown, f"{sign}z,.{decimals}f") + unit


def rough_share(share: float) -> str:
    """To a whole percent, for a sentence."""
    if share == 0:
        return _("none")
    if share < 0.01:
        return _("under 1%")
    return _("over 99%") if 0.99 < share < 1 else f"{share:.0%}"
