"""Words that the verdicts of several commands share."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from tilewright.reading.limits import PLAYERS
from tilewright.reading.words import listed

# A seat's share of the wins less a fair one, and the ends of its interval.
Advantage = tuple[float, float, float]
# The chance that a verdict of `simulate`, `compare` or `sweep` calls a fair seat unfair.
SEAT_RISK = 0.01
_SLIGHT_GAP = 0.03
_WIDTH = 110


def paragraph(sentences: Iterable[str]) -> Iterator[str]:
    for sentence in sentences:
        yield from textwrap.wrap(sentence, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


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


def about_the_bots(names: Iterable[str]) -> str:
    return f"This holds for the {listed(dict.fromkeys(names))} bots that played. People may play otherwise."


def win_rates(wins: Sequence[float]) -> str:
    """Rounding does not hide a slight gap."""
    shares = (f"{100 * share:.1f}" if _is_slight(wins) else in_100(share) for share in wins)
    return f"{listed(shares, most=PLAYERS)} games in 100"


def _is_slight(wins: Sequence[float]) -> bool:
    return 0 < max(wins) - min(wins) < _SLIGHT_GAP


def seat_shares(wins: Sequence[float], advantages: Sequence[Advantage]) -> str:
    """Names the unfair seats. With none, it is empty."""
    favoured = [seat for seat, (_, low, _) in enumerate(advantages) if low > 0]
    hindered = [seat for seat, (_, _, high) in enumerate(advantages) if high < 0]
    named = favoured or hindered
    if not named:
        return ""
    has = "has" if len(named) == 1 else "have"
    what = "advantage" if favoured else "disadvantage"
    article = "an" if favoured else "a"
    if _is_slight(wins):
        article = "a slight"
    return (
        f"{seats_named(named).capitalize()} {has} {article} {what}. The seats win {win_rates(wins)},"
        f" where {in_100(sum(wins) / len(wins))} each would be fair."
    )
