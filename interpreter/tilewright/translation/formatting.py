"""Placeholders, numbers and lists, as the language of our own sentences writes them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from tilewright.translation.current import ENGLISH, own_language

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


def fill(template: str, values: Mapping[str, object]) -> str:
    """`{name}` or `{name:form}`. The form is a number's format, or a noun's case; plain text has only one form.

    Unlike `str.format`, it cannot reach into a value, and it leaves other braces alone.
    """

    def filled(found: re.Match[str]) -> str:
        if found[1] not in values:
            return found[0]
        value = values[found[1]]
        form = found[2] or ""
        if isinstance(value, int | float):
            return number(value, form)
        return value if type(value) is str and form[:1].isalpha() else format(value, form)

    return PLACEHOLDER.sub(filled, template)


def number(value: float, form: str = "") -> str:
    """`form` is Python's, such as `,` or `.1f`. The separators are the language's."""
    return _separated(format(value, form))


def short_number(value: float, decimals: int) -> str:
    """With no zeros after its last decimal."""
    text = f"{value:,.{decimals}f}"
    return _separated(text.rstrip("0").rstrip(".") if decimals else text)


def _separated(text: str) -> str:
    return text if own_language() == ENGLISH else text.translate(_separators(own_language()))


@cache
def _separators(language: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord(","): get_group_symbol(language), ord("."): get_decimal_symbol(language)}


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`joiner` is "and" or "or"."""
    words = list(map(str, items))
    if len(words) < 2:
        return "".join(words)
    if own_language() == ENGLISH:
        return f"{', '.join(words[:-1])} {joiner} {words[-1]}"
    from babel.lists import format_list

    return format_list(words, "or" if joiner == "or" else "standard", own_language())
