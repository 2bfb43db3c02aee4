"""Words that change with their place in a sentence.

A placeholder asks for a form, as in `{thing:gen many}`. A form is any of: a case; `many`, for the plural; `a`, for the
English article; or alternatives parted by `|`, of which a number picks by its plural rule and a noun by its gender.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from tilewright.translation import formatting
from tilewright.translation.current import ENGLISH, current_language, own_language

CASES = ("nom", "gen", "dat", "acc", "ins", "loc")
GENDERS = ("masculine", "feminine", "neuter", "plural")
MANY = "many"
ALTERNATIVES = "|"

_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,20}")
_VOWEL_SOUND = re.compile(r"[aeio]|u(?!ni|s)", re.IGNORECASE)
_BAR_OUTSIDE_BRACES = re.compile(r"\|(?![^{}]*\})")


class Inflected(str):
    """Text that has other forms too. Whatever is done to it as a string gives plain text."""

    in_form: Callable[[str], str]

    @classmethod
    def by(cls, in_form: Callable[[str], str]) -> "Inflected":
        """`in_form` takes a form, which is empty for the text itself."""
        words = cls(in_form(""))
        words.in_form = in_form
        return words

    def __format__(self, form: str) -> str:
        is_layout = bool(form) and not form[0].isalpha() and ALTERNATIVES not in form
        return format(str(self), form) if is_layout else self.in_form(form)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


@dataclass(frozen=True)
class Noun:
    """`one` and `many` are by case, and a case that is missing is as the first. With a `number` it shows that too.

    `counted` are its forms after each kind of number, where those do not follow from the cases.
    """

    one: tuple[str, ...]
    many: tuple[str, ...]
    gender: str = GENDERS[0]
    counted: tuple[str, ...] = ()
    number: int | None = None

    @classmethod
    def parsed(cls, line: str, gender: str = GENDERS[0], **values: object) -> "Noun":
        """From a catalogue: `one; many`, then perhaps `; gender` and `; counted`, with `|` between the forms."""
        one, many, genders, counted = (
            tuple(formatting.fill(form, values) for form in forms_in(part.strip()) if form)
            for part in [*line.split(";"), "", "", ""][:4]
        )
        return cls(one, many or one, genders[0] if genders else gender, counted)

    def times(self, number: int) -> "Noun":
        return replace(self, number=number)

    def inflected(self) -> str:
        return Inflected.by(self.__format__)

    def __str__(self) -> str:
        return format(self)

    def __format__(self, form: str) -> str:
        if ALTERNATIVES in form:
            return self._agreeing(form.split(ALTERNATIVES))
        if MANY in form.split():
            return in_case(self.many, form)
        if form == "a" and own_language() == ENGLISH == current_language():
            return f"{'an' if _VOWEL_SOUND.match(self.one[0]) else 'a'} {self.one[0]}"
        return in_case(self.one, form) if self.number is None else self._with_number(self.number, form)

    def _agreeing(self, alternatives: Sequence[str]) -> str:
        """By gender. A fifth is for a masculine noun whose accusative differs, as that of a living thing does."""
        is_living = self.gender == GENDERS[0] and in_case(self.one, "acc") != self.one[0]
        position = len(GENDERS) if is_living else GENDERS.index(self.gender)
        return alternatives[position if position < len(alternatives) else 0]

    def _with_number(self, number: int, form: str) -> str:
        """With cases it counts as Russian does: 1 очко, 2 очка, 5 очков, but к 2 очкам."""
        if len(self.one) == 1 and not self.counted:
            is_known = self.many != self.one or self.one[0].isascii() or current_language() == ENGLISH
            word = self.one[0] if number == 1 else self.many[0]
            return f"{number} {word}" if is_known or number == 1 else f"{word} × {number}"
        after = self.counted or (self.one[0], in_case(self.one, "gen"), in_case(self.many, "gen"))
        is_one = plural_form(number) == 0
        if is_one and not (self.counted and self.gender == GENDERS[-1]):
            return f"{number} {in_case(self.one, form)}"
        if {*form.split()} & {"gen", "dat", "ins", "loc"}:
            return f"{number} {in_case(self.one if is_one else self.many, form)}"
        return f"{number} {after[min(plural_form(number), len(after) - 1)]}"


def forms_in(line: str) -> list[str]:
    return _BAR_OUTSIDE_BRACES.split(line)


def in_case(forms: Sequence[str], form: str) -> str:
    position = next((CASES.index(word) for word in form.split() if word in CASES), 0)
    return forms[position if position < len(forms) else 0]


def is_a_form(form: str) -> bool:
    return ALTERNATIVES in form or {*form.split()} <= {*CASES, MANY}


def inflect(words: str, form: str) -> str:
    """A number gets the word that suits it after it: `5` and `очко|очка|очков` give "5 очков"."""
    if isinstance(words, Inflected):
        return words.in_form(form)
    if ALTERNATIVES not in form:
        return words
    alternatives = form.split(ALTERNATIVES)
    position = plural_form(int(words)) if _WHOLE_NUMBER.fullmatch(words) else len(alternatives)
    return f"{words} {alternatives[min(position, len(alternatives) - 1)].strip()}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """In whatever case is asked of the list. `joiner` may also be a comma."""
    things = [item.inflected() if isinstance(item, Noun) else item for item in items]

    def in_form(form: str) -> str:
        words = [inflect(thing, form) if isinstance(thing, Inflected) else str(thing) for thing in things]
        return ", ".join(words) if joiner == "," else formatting.listed(words, joiner)

    return Inflected.by(in_form)


def plural_form(number: int) -> int:
    """Which of the current language's forms it takes, in the Unicode order: for Russian, those of 1, 2 and 5."""
    return _plural_rule(current_language())(abs(number))


@cache
def _plural_rule(language: str) -> Callable[[int], int]:
    if language != ENGLISH:
        from babel import Locale, localedata

        if localedata.exists(language):
            rule = Locale(language).plural_form
            categories = [each for each in _CATEGORIES if each in rule.tags or each == "other"]
            return lambda number: categories.index(rule(number))
    return lambda number: int(number != 1)
