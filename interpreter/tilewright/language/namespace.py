"""The names that a formula can use, from the rulebook and its tile set."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tilewright.language import builtins, schema
from tilewright.language.book import Book, Entry, Layer
from tilewright.language.types import KIND, SYMBOL, TERRAIN, Type, list_of
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span
from tilewright.reading.words import did_you_mean, fold
from tilewright.tileset.model import TileSet

_NAMED_SECTIONS = (schema.PARAMETERS, schema.BAGS, schema.HANDS, schema.ROWS, schema.COUNTERS, schema.DEFINE)


@dataclass(frozen=True)
class Name:
    """Either a `constant` with its type, or an `entry` of a `section`."""

    spelling: str
    noun: str
    span: Span
    layer: Layer
    constant: tuple[Type, object] | None = None
    section: schema.Section | None = None
    entry: Entry | None = None

    @property
    def takes_values(self) -> bool:
        return self.section is schema.HANDS or bool(self.entry and self.entry.parameters)


class Namespace:
    def __init__(self, book: Book, tileset: TileSet, origins: Mapping[str, tuple[Span, Layer]], report: Report) -> None:
        self.book = book
        self.report = report
        self.names: dict[str, Name] = {}
        for name in sorted(self._declared(tileset, origins), key=lambda name: name.layer.rank):
            self._add(name)
        self.groups = {key: self._group(entry) for key, entry in book[schema.GROUPS].items()}

    def _group(self, entry: Entry) -> Name:
        """A kind that a later file has removed simply leaves its groups."""
        pieces = self.book[schema.PIECES]
        kinds = set()
        for written in (part.syntax for part in entry.parts["kinds"].history):
            for item in written.children if written.kind == "list" else (written,):
                if item.kind == "name" and fold(item.word) in pieces:
                    kinds.add(pieces[fold(item.word)].name)
                elif not item.is_broken() and fold(item.word) not in self.book.removed:
                    mend = did_you_mean(item.word, (piece.name for piece in pieces.values()))
                    self.report.add(Code.UNKNOWN_NAME, item.span, "a group lists names from under `pieces`", mend)
        other = self.names.get(fold(entry.name))
        if other and not entry.layer.is_built_in:
            fault = f"`{entry.name}` is already a {other.noun}, at {other.span.brief}"
            self.report.add(Code.NAME_CLASH, entry.span, fault, "choose another name")
        return Name(entry.name, "group of pieces", entry.span, entry.layer, (list_of(KIND), tuple(sorted(kinds))))

    def reporting_to(self, report: Report) -> "Namespace":
        """The same names, for checking a formula that is no part of the rulebook."""
        other = copy.copy(self)
        other.report = report
        return other

    def _declared(self, tileset: TileSet, origins: Mapping[str, tuple[Span, Layer]]) -> Iterator[Name]:
        for terrain in tileset.terrains:
            yield Name(terrain, "terrain", *origins[terrain], (TERRAIN, terrain))
        groups = {group: members for group, members in tileset.groups.items() if members != (group,)}
        for group, members in groups.items():
            yield Name(group, "group of symbols", *origins[group], (list_of(SYMBOL), members))
        for symbol in tileset.symbols:
            if symbol not in groups:
                yield Name(symbol, "symbol", *origins[symbol], (SYMBOL, symbol))
        for entry in self.book[schema.FEATURES].values():
            if "on" in entry.parts:
                yield Name(entry.name, "feature that is built", entry.span, entry.layer, (TERRAIN, entry.name))
        for entry in self.book[schema.PIECES].values():
            yield Name(entry.name, "piece", entry.span, entry.layer, (KIND, entry.name))
        for section in _NAMED_SECTIONS:
            for entry in self.book[section].values():
                yield Name(entry.name, section.noun, entry.span, entry.layer, None, section, entry)

    def _add(self, name: Name) -> None:
        earlier = self.names.setdefault(fold(name.spelling), name)
        if earlier is not name:
            fault = f"`{name.spelling}` is already a {earlier.noun}, at {earlier.span.brief}"
            self.report.add(Code.NAME_CLASH, name.span, fault, "choose another name")
        elif is_reserved(fold(name.spelling), called=name.takes_values):
            fault = f"`{name.spelling}` hides the built-in of that name; earlier files still get the built-in"
            self.report.add(Code.HIDES_BUILTIN, name.span, fault, "choose another name")

    def find(self, word: str, layer: Layer, *, called: bool) -> Name | None:
        """None where a built-in is meant: a name hides one only from its own file onwards.

        A group, or a built-in that yields, gives way to a user's name everywhere but in the built-in rulebooks.
        """
        name = self.names.get(fold(word))
        group = None if called else self.groups.get(fold(word))
        if group or (fold(word) in builtins.YIELDING and is_builtin(fold(word), called=called)):
            is_seen = name and name.takes_values == called and (name.layer.is_built_in or not layer.is_built_in)
            return name if is_seen else group
        if name and is_builtin(fold(word), called=called):
            return name if name.takes_values == called and name.layer.rank <= layer.rank else None
        return name

    def report_unknown(self, word: str, span: Span, variables: list[str], *, called: bool) -> None:
        if self.book.has_gaps:  # a whole section was unreadable, and the name may be in it
            return
        known = [name.spelling for name in self.names.values() if name.takes_values == called]
        known += [name for name in (*builtins.BY_NAME, *builtins.CONSTANTS) if is_builtin(name, called=called)]
        known += [] if called else [*variables, *self.groups]
        pieces = word.split("-")
        if fold(word) in self.book.removed:
            mend = f"it was removed at {self.book.removed[fold(word)].brief}"
        elif len(pieces) > 1 and fold(pieces[0]) in map(fold, known):
            mend = did_you_mean(word, (name for name in known if "_" in fold(name)), "") if called else ""
            mend = mend or f"to subtract, write `{' - '.join(pieces)}`"
        elif fold(word) in self.book[schema.PROCEDURES] or fold(word) in self.book[schema.ACTIONS]:
            mend = "that is something to do, not a value"
        elif fold(word) == "it":
            mend = "only `complete:`, `order:`, `strength:` and rules such as `when: ... completed` have `it`"
        else:
            mend = did_you_mean(word, known, "")
        self.report.add(Code.UNKNOWN_NAME, span, f"nothing here is called `{word}`", mend)


def is_builtin(name: str, *, called: bool) -> bool:
    return bool(builtins.signatures(name, called=called)) or (not called and name in builtins.CONSTANTS)


def is_reserved(name: str, *, called: bool) -> bool:
    """Whether it is a built-in that does not yield."""
    return is_builtin(name, called=called) and name not in builtins.YIELDING
