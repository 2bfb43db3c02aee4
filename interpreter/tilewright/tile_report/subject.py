"""What a report or a drawing of tiles is about: a tile set, the set that it extends, and rules for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tilewright.language.loader import Setting, base_of, load_program, open_rules
from tilewright.language.program import Program
from tilewright.language.tile_fit import check_tiles_in_play
from tilewright.reading.documents import RULEBOOK, TILESET, Document, Library, builtin_files
from tilewright.reading.lineage import Lineage
from tilewright.records.files import given_name
from tilewright.tileset.doubts import check_tiles
from tilewright.tileset.loader import load_tileset
from tilewright.tileset.model import TileSet


@dataclass(frozen=True)
class TileSubject:
    """The `sets` on top of the `rules`. Either may be empty."""

    rules: Sequence[Document]
    sets: Sequence[Document]
    settings: Sequence[Setting]
    library: Library

    @classmethod
    def open(cls, name: str, rules: str | None, settings: Sequence[Setting], library: Library) -> "TileSubject":
        named = library.open_stack(given_name(name), Path(), (TILESET, RULEBOOK))
        stack = open_rules([given_name(rules)], Path(), library) if rules else []
        if any(document.kind == RULEBOOK for document in named):
            stack, named = stack + open_rules([given_name(name)], Path(), library), []
        return cls(stack, named, settings, library)

    @property
    def title(self) -> str:
        return " + ".join(document.title or document.path.stem for document in self.sets or self.rules)

    @cached_property
    def program(self) -> Program:
        return load_program([*self.rules, *self.sets], self.settings, self.library)

    @cached_property
    def tileset(self) -> TileSet:
        return self.program.tileset if self.rules else load_tileset(list(self.sets), self.library)

    def check_tiles(self) -> None:
        """Warnings go to the library's report."""
        if self.rules:
            check_tiles_in_play(self.program, self.library.report)
        else:
            check_tiles(self.tileset, self.library.report)

    @cached_property
    def _ancestors(self) -> list[Document]:
        lineage = Lineage(self.library)
        lineage.add(self.sets)
        return [document for document in lineage.ancestors if document not in self.sets]

    def base(self) -> "TileSubject | None":
        """The same without the set. Rules that bring the set themselves give way to their own base."""
        brings_it = not self.sets
        if self.rules and self.sets:
            brings_it = self.sets[-1].path in load_program(self.rules, [], self.library).tileset.files
        rules, settings = (base_of(self.rules, self.library), []) if brings_it else (self.rules, self.settings)
        stands_alone = not self._ancestors if self.sets else list(rules) == list(self.rules)
        return None if stands_alone else TileSubject(rules, self._ancestors, settings, self.library)

    def with_rules(self, names: Sequence[str]) -> "TileSubject":
        """These rules, if it has none."""
        return (
            self if self.rules else replace(self, rules=open_rules(list(map(given_name, names)), Path(), self.library))
        )

    def built_in_rules(self) -> list[str]:
        """Those of the built-in sets that it is made from."""
        names = (document.builtin_name for document in (*self._ancestors, *self.sets))
        return [name for name in names if name and name in builtin_files(RULEBOOK)]
