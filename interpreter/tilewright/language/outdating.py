"""Whether a later file has made a sentence untrue.

Nothing here understands a sentence. It is taken to describe the entry as it stood when the sentence was written,
together with the definitions, procedures and counters under it that had no sentence of their own. It is outdated when

- one of those formulas is changed, unless the change only adds a condition or an effect to what is `inherited`;
- an action that they offer, or a terrain that the sentence names, is removed;
- it spells out a number that a parameter no longer has.

The built-in expansions are trusted to reword what they change, and so is a file that writes `says: ""`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from tilewright.language import schema
from tilewright.language.book import DEFAULTS, Book, Entry, Layer, Part
from tilewright.language.schema import Section, ValueForm
from tilewright.language.syntax import Syntax
from tilewright.reading.problems import Span
from tilewright.reading.words import NAME_PATTERN, fold, singulars

_SAYS = schema.SAYS.name
# What a sheet shows beside the sentence, by its value.
_SHOWN_BESIDE = {
    schema.PARAMETERS.name: ("value",),
    schema.GROUPS.name: ("kinds",),
    schema.PIECES.name: ("each", "shared"),
    schema.ACTIONS.name: ("menu", "seen by"),
}
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_KEY = re.compile(rf"\s+(?:new )?({NAME_PATTERN})[(:]")
_WORD = re.compile(r"\w+")


def is_from_an_expansion(layer: Layer) -> bool:
    return layer.is_built_in and layer.rank > 0


def rule_parts(entry: Entry, section: Section) -> dict[str, Part]:
    """Those that bear on the game, as against words for players."""
    keys = (field.name for field in section.fields if field.form is not ValueForm.PROSE)
    return {key: entry.parts[key] for key in keys if key in entry.parts}


def in_force(part: Part | None) -> list[Part]:
    """The part and those that it builds on, the latest first."""
    parts = []
    while part and part.layer is not DEFAULTS:
        parts.append(part)
        part = part.previous if _builds_on(part) else None
    return parts


def _builds_on(part: Part) -> bool:
    return "inherited" in part.syntax.names()


def _since(part: Part, rank: int) -> list[Part]:
    return [each for each in part.history if each.layer.rank > rank and not is_from_an_expansion(each.layer)]


def _is_inherited(node: Syntax) -> bool:
    return node.kind == "name" and fold(node.word) == "inherited"


def _conjuncts(node: Syntax) -> list[Syntax]:
    return [each for child in node.children for each in _conjuncts(child)] if node.kind == "and" else [node]


def _only_adds(key: str, part: Part) -> bool:
    """As `inherited and ...` does in an `if`, and a line `inherited` in a `do`."""
    if key == "if":
        kept = list(filter(_is_inherited, _conjuncts(part.syntax)))
    elif key == "do":
        kept = [line for line in part.syntax.children if line.kind == "run" and _is_inherited(line.children[0])]
    else:
        return False
    return len(kept) == 1 == list(part.syntax.names()).count("inherited")


def _words_of(sentence: Part) -> set[str]:
    texts = (child.word for child in sentence.syntax.children if child.kind == "words")
    return {word for text in texts for word in _WORD.findall(text.casefold())}


def _numbers_in(node: Syntax) -> set[str]:
    """Of a plain number, or a list of them."""
    return {each.word for each in (node.children if node.kind == "list" else (node,)) if each.kind == "number"}


class Changes:
    def __init__(self, book: Book, terrains: Iterable[str]) -> None:
        self.book = book
        self.terrains = set(map(fold, terrains))
        self.helpers = {
            key: (entry, entry.parts[section.fields[0].name])
            for section in (schema.DEFINE, schema.PROCEDURES, schema.COUNTERS)
            for key, entry in book[section].items()
        }
        self._names: dict[Part, set[str]] = {}

    def outdating(self, entry: Entry, section: Section, said: Part | None, *, is_silent: bool) -> Span | None:
        """The line that outdates the entry's sentence, or its silence, if there is one."""
        rank = (said or entry).layer.rank
        if said and is_silent and said.layer in self.outdated_prefaces:
            return said.span  # it left the telling to its file's opening words
        for key, part in self._told_parts(entry, section):
            for change in _since(part, rank):
                if is_silent or not self._is_addition(section, key, change):
                    return change.span
        names = self.names_used(entry, section, said)
        for name in sorted(names & self.helpers.keys()):
            if not self._is_told_apart(name, rank) and (span := self._change_of_helper(name, rank)):
                return span
        if said is None or is_silent:
            return None
        return self._removal(names, said) or self._changed_number(entry, section, names, said)

    def additions(self, entry: Entry, section: Section, said: Part) -> frozenset[str]:
        changes = (each for _, part in self._told_parts(entry, section) for each in _since(part, said.layer.rank))
        return frozenset(change.span.file for change in changes)

    def names_used(self, entry: Entry, section: Section, said: Part | None) -> set[str]:
        rank = (said or entry).layer.rank
        found: set[str] = set()
        waiting = list(rule_parts(entry, section).values())
        waiting += [part for table in entry.tables.values() for each in table.values() for part in each.parts.values()]
        while waiting:
            fresh = self._names_in(waiting.pop()) - found
            found |= fresh
            waiting += [
                self.helpers[name][1] for name in fresh & self.helpers.keys() if not self._is_told_apart(name, rank)
            ]
        return found

    @cached_property
    def outdated_prefaces(self) -> set[Layer]:
        return {preface.layer for preface in self.book.prefaces if self._outdates_preface(preface)}

    def _names_in(self, part: Part) -> set[str]:
        if part not in self._names:
            self._names[part] = {name for each in in_force(part) for name in each.syntax.names()}
        return self._names[part]

    def _told_parts(self, entry: Entry, section: Section) -> Iterator[tuple[str, Part]]:
        shown = _SHOWN_BESIDE.get(section.name, ())
        if section is schema.BAGS and entry.parts["order"].layer is not DEFAULTS:
            shown = ("holds",)  # the sentence is about the order
        yield from ((key, part) for key, part in rule_parts(entry, section).items() if key not in shown)
        for choice in entry.tables.get(schema.CHOOSE.name, {}).values():
            yield from choice.parts.items()

    def _is_addition(self, section: Section, key: str, change: Part) -> bool:
        return section in (schema.RULES, schema.TURN, schema.ACTIONS) and _only_adds(key, change)

    def _is_told_apart(self, helper: str, rank: int) -> bool:
        said = self.helpers[helper][0].parts.get(_SAYS)
        return said is not None and any(each.layer.rank <= rank and each.text.value.strip() for each in said.history)

    def _change_of_helper(self, name: str, rank: int) -> Span | None:
        """A change that builds on `inherited`, and comes with a sentence, adds to what was said."""
        helper, formula = self.helpers[name]
        said = helper.parts.get(_SAYS)
        for change in _since(formula, rank):
            is_worded = said is not None and said.layer.rank >= change.layer.rank
            is_waved_through = said is not None and is_worded and not said.text.value.strip()
            if change.previous and not is_waved_through and not (is_worded and _builds_on(change)):
                return change.span
        return None

    def _removed_after(self, said: Part) -> dict[str, Span]:
        ranks = {part.span.file: part.layer.rank for _, _, part in self._every_part} if self.book.removed else {}
        rank = said.layer.rank
        ranks[said.span.file] = rank
        return {name: span for name, span in self.book.removed.items() if ranks.get(span.file, rank + 1) > rank}

    def _removal(self, names: set[str], said: Part) -> Span | None:
        for name, span in self._removed_after(said).items():
            if name in names or (name in self.terrains and name in {s for w in _words_of(said) for s in singulars(w)}):
                return span
        return None

    def _changed_number(self, entry: Entry, section: Section, names: set[str], said: Part) -> Span | None:
        parameters = self.book[schema.PARAMETERS]
        values = [
            parameters[name].parts["value"] for name in sorted(names & parameters.keys() - {*said.syntax.names()})
        ]
        values += [entry.parts[key] for key in _SHOWN_BESIDE.get(section.name, ()) if key in entry.parts]
        for value in values:
            then = next((each for each in value.history if each.layer.rank <= said.layer.rank), value)
            for number in _numbers_in(then.syntax) - _numbers_in(value.syntax):
                # "One" is too common a word to be taken for the number.
                spelt = _NUMBER_WORDS[int(number)] if 1 < int(number) < len(_NUMBER_WORDS) else number
                if {number, spelt} & _words_of(said):
                    return value.span
        return None

    @cached_property
    def _every_part(self) -> list[tuple[Entry, str, Part]]:
        """With those that were replaced."""
        entries = [entry for table in (self.book.game, *self.book.tables.values()) for entry in table.values()]
        entries += [inner for entry in entries for table in entry.tables.values() for inner in table.values()]
        return [(entry, key, each) for entry in entries for key, part in entry.parts.items() for each in part.history]

    def _outdates_preface(self, preface: Part) -> bool:
        """It stands for all that its file wrote, but for the parameters that the file's sentences give by name."""
        layer = preface.layer
        own = [(entry, key, part) for entry, key, part in self._every_part if part.layer is layer]
        sentences = [preface, *(part for _, key, part in own if key == _SAYS)]
        given_by_name = {name for sentence in sentences for name in sentence.syntax.names()}
        for entry, key, _ in own:
            changes = [] if key in schema.PROSE_KEYS else _since(entry.parts[key], layer.rank)
            if fold(entry.name) in self.book[schema.PARAMETERS]:
                if changes and fold(entry.name) not in given_by_name:
                    return True
            elif not all(map(_builds_on, changes)):
                return True
        # What is removed leaves no trace of who wrote it, so look for it among the keys in the file's text.
        removed = self._removed_after(preface)
        keys = (_KEY.match(line) for line in preface.text.source.written if removed)
        return any(key and fold(key[1]) in removed for key in keys)
