"""Numbers as people type them in an option. Each function raises ValueError, with a message for them."""

import math
import re

_RANGE = re.compile(r"([-+]?[0-9]{1,10})\s*(?:\.\.\.?|…|to|[-–])\s*([-+]?[0-9]{1,10})", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:([,.'’\s])[0-9]{3})+")
_MARKS = {",": "comma", ".": "point", "'": "apostrophe", "’": "apostrophe"}
# As in 1,000 or 1,05, since no value starts with such a 0; and as in 1,500..2,500.
_SPLIT_NUMBER = re.compile(r"[0-9]+,0[0-9]+|\b[1-9],[0-9]{3}(?=\.\.[0-9]+,[0-9]{3})")
_RUN = re.compile(r"[0-9]+(?:,[0-9]+)+")
_FEW_THOUSANDS = re.compile(r"\b[1-9],[0-9]{3}\b")
_THOUSANDS_IN_A_ROW = re.compile(r"[1-9][0-9]?,[0-9]{3}(?:,[1-9][0-9]?,[0-9]{3})+")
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


def check_listed_values(written: str) -> None:
    """Refuses a list in which a comma seems to stand inside a number, as in 1,000,2,000."""
    if found := _comma_in_a_number(re.sub(r"\[.*?\]|\(.*?\)", "_", written)):
        mend = "write whole numbers with no comma, as in 1000,2000; or put a space after every comma"
        raise ValueError(f"the comma in `{found}` would split it into two values; {mend}")


def _comma_in_a_number(text: str) -> str | None:
    if split := _SPLIT_NUMBER.search(text):
        return split[0]
    runs: list[str] = _RUN.findall(text)
    if not runs:
        return None
    if re.search(r";|,\s", text):  # something else is what stands between the values
        could_be_numbers = all(run.count(",") == 1 or _THOUSANDS.fullmatch(run) for run in runs)
        return runs[0] if could_be_numbers else None
    parts = text.split(",")
    if not all(map(_WHOLE.fullmatch, parts)):
        return None
    # People list values in order, or at least once each. 1,500,2,500 and 0,5,1,5 are neither.
    numbers = list(map(int, parts))
    if sorted(numbers) in (numbers, numbers[::-1]):
        return None
    if thousands := _FEW_THOUSANDS.search(text):
        return thousands[0]
    if len(set(numbers)) < len(numbers) or _THOUSANDS_IN_A_ROW.fullmatch(text):
        return f"{parts[0]},{parts[1]}"
    return None
