"""Words that the verdicts of several commands share."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from tilewright.translation import Catalogue, fill, listed, number, short_number

_ = Catalogue("verdicts").gettext
ngettext = Catalogue("verdicts").ngettext

# A seat's share of the wins less a fair one, and the ends of its interval.
Advantage = tuple[float, float, float]
# The chance that a verdict of `simulate`, `compare` or `sweep` calls a fair seat unfair.
SEAT_RISK = 0.01
_SLIGHT_GAP = 0.03
_WIDTH = 110


def paragraph(sentences: Iterable[str]) -> Iterator[str]:
    for sentence in sentences:
        yield from textwrap.wrap(sentence, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(words: str) -> str:
    return _("“{words}”", words=words)


def players_counted(players: int) -> str:
    return ngettext("{n:,} player", "{n:,} players", players)


def games_counted(games: int) -> str:
    return ngettext("{n:,} game", "{n:,} games", games)


def as_counted(value: float, decimals: int) -> float:
    """A whole number if it is shown as one, so that a plural can be chosen for it."""
    shown = round(value, decimals)
    return int(shown) if shown == int(shown) else shown


def points_counted(points: float, decimals: int = 0) -> str:
    return ngettext("{n} point", "{n} points", as_counted(points, decimals), n=short_number(points, decimals))


def plain_name(name: str) -> str:
    """Of a rule or action, as the rule sheet heads it."""
    words = re.sub("[-_]", " ", name)
    return quoted(capitalised(words))


def in_100(share: float) -> str:
    """Rounding never makes it look like never or always."""
    if 0 < share < 0.005:
        return _("under 1")
    return _("over 99") if 0.995 <= share < 1 else f"{100 * share:.0f}"


def seats_named(seats: Sequence[int]) -> str:
    """They count from 0."""
    return ngettext("seat {seats}", "seats {seats}", len(seats), seats=listed(seat + 1 for seat in seats))


def about_the_bots(names: Iterable[str]) -> str:
    bots = listed(dict.fromkeys(names))
    return _("This holds for the {bots} bots that played. People may play otherwise.", bots=bots)


def win_rates(wins: Sequence[float]) -> str:
    """Rounding does not hide a slight gap."""
    shares = (number(100 * share, ".1f") if _is_slight(wins) else in_100(share) for share in wins)
    return _("{shares} games in 100", shares=listed(shares))


def _is_slight(wins: Sequence[float]) -> bool:
    return 0 < max(wins) - min(wins) < _SLIGHT_GAP


def seat_shares(wins: Sequence[float], advantages: Sequence[Advantage]) -> str:
    """Names the unfair seats. With none, it is empty."""
    favoured = [seat for seat, (_value, low, _high) in enumerate(advantages) if low > 0]
    hindered = [seat for seat, (_value, _low, high) in enumerate(advantages) if high < 0]
    named = favoured or hindered
    if not named:
        return ""
    count = len(named)
    if favoured and _is_slight(wins):
        finding = ngettext("{seats} has a slight advantage.", "{seats} have a slight advantage.", count)
    elif favoured:
        finding = ngettext("{seats} has an advantage.", "{seats} have an advantage.", count)
    elif _is_slight(wins):
        finding = ngettext("{seats} has a slight disadvantage.", "{seats} have a slight disadvantage.", count)
    else:
        finding = ngettext("{seats} has a disadvantage.", "{seats} have a disadvantage.", count)
    fair = in_100(sum(wins) / len(wins))
    figures = _("The seats win {rates}, where {fair} each would be fair.", rates=win_rates(wins), fair=fair)
    return f"{capitalised(fill(finding, {'seats': seats_named(named)}))} {figures}"
