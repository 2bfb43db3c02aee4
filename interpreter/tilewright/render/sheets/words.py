"""The one place where phrases are filled in, and where plurals and lists are made."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from tilewright.reading.words import plural
from tilewright.render.sheets.phrases import Phrase

_WORD_BREAK = re.compile(r"[-_]+|(?<=[^\W\d])(?=\d)")
_LETTER_OF_A_SERIES = re.compile(r"(?<= )[a-z]$")
_SAME_IN_THE_PLURAL = re.compile(r"(sheep|fish|deer|bison|species|[^su]s| \w| \d+)$")
_ENDS_IN_F = re.compile(r"(?<=ol|al|el|ea)f$")
_VOWEL_SOUND = re.compile(r"[aeio]|u(?!ni|s)", re.IGNORECASE)


@dataclass(frozen=True)
class Noun:
    """A phrase picks the form that it needs, so that a translation can pick another."""

    one: str
    many: str
    number: int | None = None

    def times(self, number: int) -> "Noun":
        return replace(self, number=number)

    def __format__(self, form: str) -> str:
        if form == "many":
            return self.many
        if form == "a":
            return f"{'an' if _VOWEL_SOUND.match(self.one) else 'a'} {self.one}"
        if self.number is None:
            return self.one
        return f"{self.number} {self.one if self.number == 1 else self.many}"

    def __str__(self) -> str:
        return format(self)


class Nouns:
    """What a game calls its things. For now each word is made from the name in the rulebook."""

    def thing(self, name: str) -> Noun:
        """A terrain, a symbol, a kind of piece, or a group of those."""
        word = self.name(name)
        if _SAME_IN_THE_PLURAL.search(word):
            return Noun(word, word)
        return Noun(word, _ENDS_IN_F.sub("ves", word) if _ENDS_IN_F.search(word) else plural(word))

    def some(self, names: Iterable[str]) -> str:
        """As in "lion and 2 birds"."""
        things = ((self.thing(name), number) for name, number in Counter(names).items())
        return listed(thing if number == 1 else thing.times(number) for thing, number in things)

    def name(self, name: str) -> str:
        """An action, a pile, a counter, a definition or a parameter."""
        return _LETTER_OF_A_SERIES.sub(lambda letter: letter[0].upper(), _WORD_BREAK.sub(" ", name).strip())


def say(phrase: Phrase, **values: object) -> str:
    template: str | tuple[str, str] = phrase.value
    if isinstance(template, tuple):
        template = template[0] if values["n"] == 1 else template[1]
    return template.format(**values)


def noun(phrase: Phrase, **values: object) -> Noun:
    """One of our own."""
    return Noun(say(phrase, n=1, **values), say(phrase, n=2, **values))


def joined(items: Iterable[object], by: Phrase) -> str:
    """Each to the next."""
    words = list(map(str, items))
    return reduce(lambda one, other: say(by, one=one, other=other), words) if words else ""


def listed(items: Iterable[object], last: Phrase = Phrase.AND) -> str:
    *others, final = list(items) or [""]
    return say(last, one=joined(others, Phrase.COMMA), other=final) if others else str(final)


def capitalised(words: object) -> str:
    text = str(words)
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return capitalised(clause if clause.endswith((".", "!", "?")) else say(Phrase.SENTENCE, clause=clause))


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
