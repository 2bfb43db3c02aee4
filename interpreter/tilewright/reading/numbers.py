"""Numbers as people write them elsewhere, which would be misread here: `1,000`, `1,5` and `50%`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span
from tilewright.reading.source import mend

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[,.'’_ ][0-9]{3})+")
_DECIMAL = re.compile(r"[0-9]+[,.][0-9]+")
_PERCENTAGE = re.compile(r"([0-9]+) ?[%％]")
_NUMBER = re.compile(r"(?<!\w)[0-9]+(?:[,.][0-9]+|['’_ ][0-9]{3}(?![0-9]))*(?: ?[%％])?")

# Digits with commas between them and no spaces.
_RUN = re.compile(r"(?<![\w.])[0-9]+(?:,[0-9]+)+")
_ZERO_LED_GROUP = re.compile(r"(?<![0-9])(?:0|[1-9][0-9]{0,2}),0[0-9]{2}(?![0-9])")
_SHORT_THOUSANDS = re.compile(r"[1-9][0-9]?(?:,[0-9]{3})+")
_THOUSANDS_IN_A_ROW = re.compile(r"[1-9][0-9]?,[0-9]{3}(?:,[1-9][0-9]?,[0-9]{3})+")


def number_mend(text: str, at: int = 0) -> str:
    """Advice on the number that covers position `at`, if it is written in one of these ways."""
    written = next((found[0] for found in _NUMBER.finditer(text) if found.start() <= at + 1 and at < found.end()), "")
    if percentage := _PERCENTAGE.fullmatch(written):
        return percentage_mend(percentage[1])
    if _THOUSANDS.fullmatch(written):
        return f"write `{re.sub('[^0-9]', '', written)}`, with no comma or other mark between the thousands"
    if _DECIMAL.fullmatch(written):
        return f"`{written}` has a decimal {'comma' if ',' in written else 'point'}, and numbers are whole"
    return ""


def percentage_mend(amount: str) -> str:
    return f"for a percentage of something, write `... * {amount} / 100`"


def check_commas(items: Sequence[Span], report: Report, *, any_length: bool = True) -> None:
    """Reports where a comma between two of the items seems to lie inside one number.

    `1,000` always does. Otherwise the spacing tells: a writer who puts a space after some commas and not after others
    means something by it. Short of thousands that is only a warning, since `[1,2, 3,4]` may be just what it says.
    It is asked only where a list may have `any_length`, and so nothing else would notice.
    """
    written = _spaced_as_written(items)
    runs = list(_RUN.finditer(written))
    certain = [run for run in runs if _ZERO_LED_GROUP.search(run[0])]
    doubtful = []
    if any_length and ", " in written and all(_could_be_one_number(run[0]) for run in runs):
        certain += [run for run in runs if _SHORT_THOUSANDS.fullmatch(run[0])]
        doubtful = runs
    elif any_length:
        doubtful = [run for run in runs if _THOUSANDS_IN_A_ROW.fullmatch(run[0])]
    if not certain and not doubtful:
        return
    run = min(certain or doubtful, key=re.Match.start)
    parts = run[0].split(",")
    before_comma = items[written.count(",", 0, run.start())]
    column = before_comma.column + before_comma.length - len(parts[0])
    span = Span(before_comma.file, before_comma.line, column, len(run[0]), before_comma.excerpt)
    fault = f"a comma parts the items of a list, so `{run[0]}` is read as {len(parts)} numbers"
    as_one = number_mend(run[0]) or "write each number with no comma inside it"
    code = Code.COMMA_IN_NUMBER if certain else Code.DOUBTFUL_COMMA
    report.add(code, span, fault, f"{as_one}. If they are separate, write `{', '.join(parts)}`")


def _could_be_one_number(run: str) -> bool:
    return bool(_THOUSANDS.fullmatch(run) or _DECIMAL.fullmatch(run))


def _spaced_as_written(items: Sequence[Span]) -> str:
    """The items on one line, with no commas but those between them. A line break counts as neither spacing."""
    written = [_without_commas(item) for item in items[:1]]
    for item, following in pairwise(items):
        between = mend(item.excerpt[item.column - 1 + item.length : following.column - 1])
        if following.line == item.line and between == ",":
            gap = ","
        elif following.line == item.line and " " in between:
            gap = ", "
        else:
            gap = ",\n"
        written += [gap, _without_commas(following)]
    return "".join(written)


def _without_commas(item: Span) -> str:
    return mend(item.text).replace(",", ";")
