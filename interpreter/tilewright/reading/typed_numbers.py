"""Numbers as people type them in an option. Each function raises ValueError, with a message for them."""

import math
import re
from itertools import pairwise

_RANGE = re.compile(r"([-+]?[0-9]{1,10})\s*(?:\.\.\.?|…|to|[-–])\s*([-+]?[0-9]{1,10})", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:([,.'’\s])[0-9]{3})+")
_MARKS = {",": "comma", ".": "point", "'": "apostrophe", "’": "apostrophe"}
# No number of a list starts with 0, so these are the last digits of the one before the comma.
_SPLIT_NUMBER = re.compile(r"[0-9]+,0[0-9]+")
_TIGHT_COMMA = re.compile(r"[0-9]+,[0-9]+")
_WHOLE = re.compile(r"[-+]?[0-9]{1,10}")


def read_whole(written: str) -> int:
    text = written.strip().replace("−", "-")
    if grouped := _THOUSANDS.fullmatch(text):
        plain = re.sub(r"[,.'’\s]", "", text)
        raise ValueError(f"write `{text}` without the {_MARKS.get(grouped[1], 'space')}: {plain}")
    try:
        return int(text)
    except ValueError:
        cause = ", with no comma" if "," in text else ", not a percentage" if "%" in text else ""
        raise ValueError(f"`{text}` must be a whole number{cause}") from None


def read_decimal(written: str) -> float:
    """A decimal comma is as good as a point, unless it could mark thousands."""
    text = written.strip().replace("−", "-")
    if "," in text and (_THOUSANDS.fullmatch(text) or "." in text or text.count(",") > 1):
        mend = "write thousands without it, as in 1500, and decimals with a point, as in 1.5"
        raise ValueError(f"the comma in `{text}` could mark thousands or decimals; {mend}")
    if "%" in text:
        raise ValueError(f"`{text}` must be a plain number, not a percentage")
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise ValueError(f"`{text}` is not a number")
    return value


def read_range(written: str) -> range | None:
    """`0..6`, which may run downwards. `1-3` is taken so too, and not as a subtraction."""
    match = _RANGE.fullmatch(written.strip())
    if match is None:
        return None
    first = int(match[1])
    last = int(match[2])
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def check_commas(written: str) -> None:
    """Refuses a list in which a comma seems to stand inside a number, as in 1,000,2,000."""
    if found := _comma_in_a_number(re.sub(r"\[.*?\]|\(.*?\)", "_", written)):
        mend = "write whole numbers with no comma, as in 1000,2000; or put a space after every comma"
        raise ValueError(f"the comma in `{found}` would split it into two values; {mend}")


def _comma_in_a_number(text: str) -> str | None:
    if split := _SPLIT_NUMBER.search(text):
        return split[0]
    tight = _TIGHT_COMMA.search(text)
    if tight is None:
        return None
    if re.search(r";|,\s", text):  # something else is what stands between the values
        return tight[0]
    parts = text.split(",")
    if not all(map(_WHOLE.fullmatch, parts)):
        return next((match[0] for match in re.finditer(r"\b[1-9],[0-9]{3}\.\.", text)), "").rstrip(".") or None
    # Values are listed in order, or at least once each. 1,500,2,500 and 0,5,1,5 are neither.
    numbers = list(map(int, parts))
    if sorted(numbers) in (numbers, numbers[::-1]):
        return None
    pairs = [f"{one},{other}" for one, other in pairwise(parts)]
    thousands = next((pair for pair in pairs if re.fullmatch(r"[-+]?[1-9],[0-9]{3}", pair)), None)
    zigzags = len(numbers) % 2 == 0 and all(len(part) == len("500") for part in parts[1::2])
    is_repeated = len(set(numbers)) < len(numbers)
    if not thousands and (is_repeated or (zigzags and max(numbers[::2]) < min(numbers[1::2]))):
        return pairs[0]
    return thousands
