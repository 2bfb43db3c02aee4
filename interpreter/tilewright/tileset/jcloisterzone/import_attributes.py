"""What an attribute is: something printed on the tile, or only something that the other program keeps track of."""

import re

from tilewright.reading import limits
from tilewright.reading.words import fold, is_name, whole_number
from tilewright.tileset.loader import RESERVED

CAPS = ("max", "maxcount", "max-count", "max_count")
SUPPLY = "supply"
NOTES = ("image", "img", "name", "author", "description", "comment", "note")
KNOWN_SYMBOLS = ("pennant", "inn", "cathedral", "tunnel", "resource")
INNER = re.compile(r"[IV]+|INNER(_\w+)?")

_TRUE_BY_DEFAULT = ("castle-base",)
_TRUE = ("true", "yes", "")
_FALSE = ("false", "no")
# A side, a half-side or an inner place, or several with dots between; perhaps after a kind, as in `Field/SR.WL`.
_ONE_PLACE = rf"(?:[NESW][LR]?|{INNER.pattern})"
_PLACE = re.compile(rf"{_ONE_PLACE}(?:\.{_ONE_PLACE})*|\w+/[A-Z_.]+")


def words_of(value: str) -> list[str]:
    return re.findall(r"[^\s,]+", value)


def is_true(value: str) -> bool:
    return value.lower() in _TRUE or value == "1"


def is_flag_or_number(value: str) -> bool:
    return value.lower() in (*_TRUE, *_FALSE) or whole_number(value) is not None


def is_condition(attribute: str) -> bool:
    """As in `if-capability`, which has something in play only along with an expansion."""
    return re.match(r"(if|unless)([-_]|$)", attribute) is not None


def names_places(value: str) -> bool:
    """Such a value points at another segment of the tile."""
    words = words_of(value)
    return bool(words) and all(map(_PLACE.fullmatch, words))


def marks(attribute: str, value: str) -> list[tuple[str, str | None]]:
    """What an attribute puts on its segment: each a name, and a group if it has one."""
    number = whole_number(value)
    singular = re.sub(r"(?<=[^su])s$", "", attribute)
    if number is not None and 0 <= number <= limits.SYMBOLS_ON_A_SEGMENT:
        return [(singular, None)] * number
    if value.lower() in _TRUE:
        return [(singular if singular in KNOWN_SYMBOLS else attribute, None)]
    if value.lower() in _FALSE:
        return [(f"no-{attribute}", None)] if attribute in _TRUE_BY_DEFAULT else []
    return [(word if is_free_name(word) else f"{attribute}-{word}", attribute) for word in words_of(value)]


def is_free_name(word: str) -> bool:
    return is_name(word) and fold(word) not in RESERVED
