"""Comparing names as people type them, and wording lists and counts."""

import difflib
import re
from collections.abc import Iterable

from tilewright.reading.look_alikes import in_latin, mixed_word_mend, odd_letters

# Combining marks are letters too in Indic scripts, Thai and pointed Hebrew or Arabic, though `\w` leaves them out.
_MARKS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff\u0e31-\u0e4e\u0f71-\u0f84\u102b-\u103e"
NAME_PATTERN = rf"[^\W\d][\w{_MARKS}]*(?:-[^\W\d][\w{_MARKS}]*)*"
_NAME = re.compile(NAME_PATTERN)
_GAPS = re.compile(r"[-_\s]+")
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,20}")
_MOST_LISTED = 16
_LETTERS_COMPARED = 100
_CLOSE_ENOUGH = 0.66  # two letters in three


def fold(name: str) -> str:
    """The form in which names are compared: case is ignored, and `-`, `_` and a space are the same."""
    return _GAPS.sub("_", name.strip().casefold())


def is_name(text: str) -> bool:
    return _NAME.fullmatch(text) is not None


def whole_number(text: str) -> int | None:
    """The decimal number, so that `010` is ten."""
    return int(text) if _WHOLE_NUMBER.fullmatch(text.strip()) else None


def nearest(name: str, known: Iterable[str]) -> str | None:
    spellings = {appearance(candidate): candidate for candidate in known}
    close = difflib.get_close_matches(appearance(name)[:_LETTERS_COMPARED], spellings, n=1, cutoff=_CLOSE_ENOUGH)
    return spellings[close[0]] if close else None


def appearance(name: str) -> str:
    """Equal for names that a reader cannot tell apart."""
    return in_latin(fold(name))


def look_alike_mend(name: str, known: Iterable[str]) -> str:
    """Advice where the name looks right, and is not because of a letter from another alphabet."""
    for candidate in known:
        if appearance(candidate) == appearance(name) and fold(candidate) != fold(name):
            return f"{odd_letters(name, candidate)}; did you mean `{candidate}`?"
    return mixed_word_mend(name)


def did_you_mean(name: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """The nearest known name, or else `otherwise`, or else the choices."""
    choices = list(known)
    if mend := look_alike_mend(name, choices):
        return mend
    if match := nearest(name, choices):
        return f"did you mean `{match}`?"
    if otherwise is not None:
        return otherwise
    return f"choose from {listed([f'`{choice}`' for choice in choices], 'or')}" if choices else ""


def listed(items: Iterable[str], joiner: str = "and", most: int = _MOST_LISTED) -> str:
    parts = list(items)
    if len(parts) > most:
        parts = [*parts[:most], f"{len(parts) - most} more"]
    return f"{', '.join(parts[:-1])} {joiner} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def plural(noun: str) -> str:
    if not noun.isascii():
        return noun
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search(r"(s|x|z|ch|sh)$", noun) else "s")


def singulars(noun: str) -> list[str]:
    """The word itself, then what it may be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))
    return [noun, *(noun.removesuffix(ending) + stem for ending, stem in endings if noun.endswith(ending))]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"
