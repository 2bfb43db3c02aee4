"""The rules that are being verified, and how they were named."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewright.language.loader import Setting, load_program, open_rules
from tilewright.language.program import Program
from tilewright.reading.documents import Document, Library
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

    def restacked(self, layers: Sequence[str]) -> "Subject":
        return Subject.open(layers, self.settings, self.library.afresh())
