"""Words that the verdicts of several commands share."""

import re
from collections.abc import Sequence

from tilewright.reading.limits import PLAYERS
from tilewright.reading.words import listed

# A seat's share of the wins less a fair one, and the ends of its interval.
Advantage = tuple[float, float, float]


def plain_name(name: str) -> str:
    """Of a rule or action, as the rule sheet heads it."""
    words = re.sub("[-_]", " ", name)
    return f"“{words[:1].upper()}{words[1:]}”"


def in_100(share: float) -> str:
    """Rounding never makes it look like never or always."""
    if 0 < share < 0.005:
        return "under 1"
    return "over 99" if 0.995 <= share < 1 else f"{100 * share:.0f}"


def seats_named(seats: Sequence[int]) -> str:
    """They count from 0."""
    return f"seat{'' if len(seats) == 1 else 's'} {listed((str(seat + 1) for seat in seats), most=PLAYERS)}"


def seat_shares(wins: Sequence[float], advantages: Sequence[Advantage]) -> str:
    """Names the unfair seats. With none, it is empty."""
    favoured = [seat for seat, (_, low, _) in enumerate(advantages) if low > 0]
    hindered = [seat for seat, (_, _, high) in enumerate(advantages) if high < 0]
    named = favoured or hindered
    if not named:
        return ""
    has = "has" if len(named) == 1 else "have"
    what = "an advantage" if favoured else "a disadvantage"
    shares = listed(map(in_100, wins), most=PLAYERS)
    return (
        f"{seats_named(named).capitalize()} {has} {what}. The seats win {shares} games in 100,"
        f" where {in_100(sum(wins) / len(wins))} each would be fair."
    )
