"""What a game calls its things, and its sentences, in one language. All that has no translation is as it was written.

A translation is looked up only when words are shown, and can hold no formula of its own. So it cannot change a game.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tilewright.language import tree
from tilewright.language.syntax import GAP
from tilewright.language.types import TEXT
from tilewright.reading.problems import Problem
from tilewright.reading.words import fold, plural
from tilewright.translation.grammar import Noun, listed

_WORD_BREAK = re.compile(r"[-_]+|(?<=[^\W\d])(?=\d)")
_LETTER_OF_A_SERIES = re.compile(r"(?<= )[a-z]$")
_SAME_IN_THE_PLURAL = re.compile(r"(sheep|fish|deer|bison|species|[^su]s| \w| \d+)$")
_ENDS_IN_F = re.compile(r"(?<=ol|al|el|ea)f$")
_STACKED = " + "


class Gap(NamedTuple):
    """In a translation: which of the original's formulas stands here, counted from 0, and in what form."""

    formula: int
    form: str


Sentence = tuple[str | Gap, ...]


def sentence_key(written: str) -> str:
    return " ".join(written.split())


@dataclass
class Vocabulary:
    """`nouns` and `names` are by folded name, and `sentences` by `sentence_key`.

    `notes` are what the files say of themselves, and `problems` their faults, as warnings.
    """

    nouns: dict[str, Noun] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    sentences: dict[str, Sentence] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.nouns or self.names or self.sentences)

    def thing(self, name: str) -> Noun:
        """A terrain, a symbol, a kind of piece, or a group of those."""
        if fold(name) in self.nouns:
            return self.nouns[fold(name)]
        word = _spaced(name)
        if _SAME_IN_THE_PLURAL.search(word):
            return Noun((word,), (word,))
        return Noun((word,), (_ENDS_IN_F.sub("ves", word) if _ENDS_IN_F.search(word) else plural(word),))

    def some(self, names: Iterable[str], joiner: str = "and") -> str:
        """As in "lion and 2 birds"."""
        things = ((self.thing(name), number) for name, number in Counter(names).items())
        return listed((thing if number == 1 else thing.times(number) for thing, number in things), joiner)

    def name(self, name: str) -> str:
        """An action, a pile, a counter, a definition, a parameter or a choice."""
        if fold(name) in self.names:
            return self.names[fold(name)]
        return str(self.nouns[fold(name)]) if fold(name) in self.nouns else _spaced(name)

    def called(self, name: str) -> str:
        """For a verdict or a table, where a name with no translation is spelt as in the rulebook.

        It may be an action with a kind of thing after it.
        """
        words = name.split()
        if not any(fold(word) in self.names or fold(word) in self.nouns for word in words):
            return name
        return ": ".join(map(self.name, words))

    def text(self, written: str) -> str:
        """Words with no formula: a requirement, or the label of a choice."""
        sentence = self.sentences.get(sentence_key(written))
        return "".join(part for part in sentence if isinstance(part, str)) if sentence else written

    def title(self, title: str) -> str:
        """Of a rulebook, or of a stack."""
        return _STACKED.join(map(self.text, title.split(_STACKED)))

    def parts(self, body: tree.Formula) -> Sequence[tuple[tree.Formula, str]]:
        """The words and formulas of a `says`, phrase or reason, each with the form to `inflect` it to."""
        if not isinstance(body, tree.Template):
            return [(body, "")]
        sentence = self.sentences.get(sentence_key(body.written)) if self.sentences else None
        if sentence is None:
            return [(part, "") for part in body.parts]
        formulas = body.parts[1::2]
        # A text may be a part of a longer one, so it keeps the spaces at its ends.
        before, _, after = body.written.partition(body.written.strip())
        return [
            (formulas[part.formula], part.form) if isinstance(part, Gap) else (tree.Constant(TEXT, body.span, part), "")
            for part in (before, *sentence, after)
        ]


def formulas_in(written: str) -> list[str]:
    """As they are compared."""
    return ["".join(formula.casefold().split()) for formula in GAP.findall(written)]


def _spaced(name: str) -> str:
    return _LETTER_OF_A_SERIES.sub(lambda letter: letter[0].upper(), _WORD_BREAK.sub(" ", name).strip())
