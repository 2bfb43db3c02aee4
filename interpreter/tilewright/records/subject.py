"""The rules that are being verified or studied, and how they were named."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tilewright.language import schema, tree
from tilewright.language.book import Table
from tilewright.language.loader import Setting, load_book, load_program, open_rules
from tilewright.language.program import Program
from tilewright.language.walking import everything_in
from tilewright.reading.documents import Document, Library
from tilewright.reading.problems import TilewrightError
from tilewright.records.files import given_name


@dataclass(frozen=True)
class Subject:
    stack: Sequence[Document]
    settings: Sequence[Setting]
    library: Library
    program: Program

    @classmethod
    def open(cls, names: Sequence[str], settings: Sequence[Setting], library: Library) -> "Subject":
        """Raises TilewrightError."""
        stack = open_rules(list(map(given_name, names)), Path(), library)
        return cls(stack, settings, library, load_program(stack, settings, library))

    @property
    def layers(self) -> list[str]:
        """Each as it can be opened again."""
        return [document.builtin_name or str(document.path) for document in self.stack]

    @property
    def name(self) -> str:
        return "+".join(document.path.stem for document in self.stack)

    def reopened(self, library: Library) -> list[Document]:
        """The stack, as that library's own documents."""
        return open_rules(list(map(given_name, self.layers)), Path(), library)

    def restacked(self, layers: Sequence[str]) -> "Subject":
        return Subject.open(layers, self.settings, self.library.afresh())

    def with_settings(self, settings: Sequence[Setting]) -> "Subject":
        return Subject.open(self.layers, [*self.settings, *settings], self.library.afresh())

    def with_measures_of(self, other: "Subject") -> "Subject":
        """With those that make sense under these rules too."""
        own = {each.name for each in self.program.measures}
        borrowed = Table()
        subject = self
        if all(each.name in own for each in other.program.measures):
            return self
        for key, entry in load_book(other.stack, other.library)[schema.MEASURES].items():
            library = self.library.afresh()
            stack = self.reopened(library)
            with suppress(TilewrightError):
                subject = replace(self, program=load_program(stack, self.settings, library, {**borrowed, key: entry}))
                borrowed[key] = entry
        return subject

    @property
    def digest(self) -> str:
        """Of every file's text, the settings, and any measures that were borrowed."""
        texts = [[text.source.written for text, _ in each.root.pairs[:1]] for each in self.library.opened.values()]
        order = [list(self.library.opened.values()).index(document) for document in self.stack]
        measures = [_spans(each.holds) for each in self.program.measures]
        return hashlib.sha256(
            repr((texts, order, self.program.origin.settings, measures)).encode(errors="replace")
        ).hexdigest()


def _spans(function: tree.Function) -> list[str]:
    return [node.span.excerpt for node in everything_in(function) if isinstance(node, tree.Formula)]
