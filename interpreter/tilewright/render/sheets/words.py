"""The one place where phrases are filled in, and where plurals and lists are made."""

from collections.abc import Iterable
from functools import reduce

from tilewright.render.sheets.phrases import CATALOGUE, Phrase
from tilewright.translation import fill, grammar
from tilewright.translation.grammar import Inflected, Noun, listed

__all__ = ["capitalised", "joined", "listed", "noun", "paragraph", "say", "sentence"]


def say(phrase: Phrase, **values: object) -> str:
    """A translation may list its cases, for the phrases that it goes into."""
    english: str | tuple[str, str] = phrase.value
    if isinstance(english, tuple):
        number = values["n"]
        assert isinstance(number, int)
        # With no number in it, a pair tells one from several, and 21 is several.
        is_counted = any(name in english[1] for name in ("{n}", "{things}", "{counts}"))
        template = CATALOGUE.npgettext(phrase.name, *english, number if is_counted else min(number, 2), n="{n}")
    else:
        template = CATALOGUE.pgettext(phrase.name, english)
    forms = grammar.forms_in(template)
    if len(forms) == 1:
        return fill(template, values)
    return Inflected.by(lambda form: fill(grammar.in_case(forms, form), values))


def noun(phrase: Phrase, thing: Noun | None = None) -> Noun:
    """One of our own, perhaps made from one of the game's."""
    line = CATALOGUE.pgettext(phrase.name, phrase.value)
    return Noun.parsed(line, thing.gender, thing=thing) if thing else Noun.parsed(line)


def joined(items: Iterable[object], by: Phrase) -> str:
    """Each to the next."""
    words = list(map(str, items))
    return reduce(lambda one, other: say(by, one=one, other=other), words) if words else ""


def capitalised(words: object) -> str:
    text = str(words)
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return capitalised(clause if clause.endswith((".", "!", "?")) else say(Phrase.SENTENCE, clause=clause))


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
