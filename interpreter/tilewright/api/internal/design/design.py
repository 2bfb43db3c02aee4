"""A rulebook or tile set that is being designed, and what it builds on."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from tilewright.api.errors import ArgumentError
from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.engine.state import State
from tilewright.language import tree
from tilewright.language.book import Book
from tilewright.language.loader import load_program
from tilewright.language.program import Program
from tilewright.language.translations import Translations
from tilewright.language.vocabulary import Vocabulary
from tilewright.reading import source
from tilewright.reading.documents import RULEBOOK, TILESET, Document, Library, builtin_files, is_builtin_file
from tilewright.reading.lineage import Lineage
from tilewright.reading.nodes import Pairs
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.shapes import as_texts
from tilewright.reading.words import fold
from tilewright.records.checking import check_file
from tilewright.records.files import given_name
from tilewright.tileset.loader import load_tileset
from tilewright.tileset.model import TileSet
from tilewright.translation import Catalogue
from tilewright.translation.grammar import Noun

_ = Catalogue("studio-design").gettext
ngettext = Catalogue("studio-design").ngettext

# What a change comes to: the new text of each file that it touches, by real path.
Texts = dict[str, str]


def real(path: str | Path) -> str:
    return os.path.realpath(path)


def name_from(folder: Path, path: str | Path) -> str:
    """What a file in that folder writes to name this one."""
    if is_builtin_file(str(path)):
        return Path(path).stem
    relative = Path(os.path.relpath(real(path), real(folder))).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def text_of(path: str | Path, library: Library) -> str:
    draft = library.drafts.get(real(path))
    return source.read_text(Path(path), Report()) if draft is None else draft


def opened(path: str | Path, library: Library) -> Document:
    return library.open(given_name(str(path)), Path(), (RULEBOOK, TILESET))


def named_under(document: Document, key: str, library: Library) -> list[Document]:
    """The files that it names under `extends` or `tiles`."""
    node = document.get(key)
    names = [] if node is None or isinstance(node, Pairs) else as_texts(node, key, Report())
    kinds = (TILESET if key == "tiles" else document.kind,)
    stacks = (stack for name in names for stack in library.open_alternatives(name, document.path.parent, kinds))
    return [each for stack in stacks for each in stack]


def is_companion(tile_set: Path, house_rule: Path) -> bool:
    """Whether it is named as the set that the studio makes for that house rule's own tiles."""
    is_beside = real(tile_set.parent) == real(house_rule.parent)
    return is_beside and re.fullmatch(rf"{re.escape(house_rule.stem)}-tiles(-\d+)?", tile_set.stem) is not None


def as_words(name: str) -> str:
    return re.sub("[-_]", " ", name)


def is_translated(name: str, vocabulary: Vocabulary) -> bool:
    return fold(name) in vocabulary.names or fold(name) in vocabulary.nouns


def called(name: str, vocabulary: Vocabulary) -> str:
    return vocabulary.name(name) if is_translated(name, vocabulary) else as_words(name)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def as_heading(name: str) -> str:
    return capitalised(as_words(name))


class Rulebook:
    """A program, with its values and sentences worked out."""

    def __init__(self, program: Program) -> None:
        assert program.namespace is not None
        self.program = program
        self.book: Book = program.namespace.book
        self._machine = Machine(program)
        self._says = {(each.section, each.name): each.says for each in program.passages}

    @cached_property
    def _tables(self) -> list[State]:
        return [laid_out(self._machine, players) for players in self.program.players]

    def values(self, parameter: str) -> dict[int, object]:
        """By the number of players."""
        return {state.setup.players: state.setup.parameters[parameter] for state in self._tables}

    def thing(self, name: str) -> Noun:
        return self.program.vocabulary.thing(name)

    def heading(self, name: str) -> str:
        return capitalised(called(name, self.program.vocabulary))

    def says(self, section: str, name: str) -> str:
        function = self._says.get((section, name))
        return self.told(function) if function else ""

    def told(self, says: tree.Function) -> str:
        run = self._machine.formulas.function(says)
        first, *others = (" ".join(run(state).split()) for state in self._tables)
        if all(other == first for other in others):
            return first
        return ngettext(
            "With {n} player: {sentence}", "With {n} players: {sentence}", self.program.players[0], sentence=first
        )


class Design:
    """Raises TilewrightError if the file has a fault."""

    def __init__(self, path: str | Path, library: Library) -> None:
        self.path = real(path)
        self.library = library.afresh()
        self.document = opened(self.path, self.library)
        checked = check_file(self.path, None, [], self.library)
        assert checked.tileset is not None
        self.tileset: TileSet = checked.tileset
        self.warnings = self.library.report.problems
        self._program = checked.program
        self.text = text_of(self.path, self.library)
        self.folder = self.document.path.parent

    @property
    def has_rules(self) -> bool:
        return self._program is not None

    @cached_property
    def rules(self) -> Rulebook:
        if self._program is None:
            raise ArgumentError("change", _("A tile set has no rules. Make this change in a house rule."))
        return Rulebook(self._program)

    @property
    def vocabulary(self) -> Vocabulary:
        return self._translations.vocabulary()

    @cached_property
    def _translations(self) -> Translations:
        """A built-in tile set's words are with the game of the same name."""
        if self._program:
            return self._program.translations
        games = builtin_files(RULEBOOK)
        sets = (*self.ancestors, self.document)
        files = (games.get(each.path.stem, each.path) if each.builtin_name else each.path for each in sets)
        return Translations(tuple(files), self.library.drafts, self.library.fence)

    @cached_property
    def ancestors(self) -> list[Document]:
        """In the order that they apply."""
        lineage = Lineage(self.library)
        lineage.add([self.document])
        return list(lineage.ancestors)[:-1]

    @cached_property
    def tile_sets(self) -> list[Document]:
        """Those that a rulebook names itself."""
        return named_under(self.document, "tiles", self.library) if self.has_rules else []

    @cached_property
    def companion(self) -> Document | None:
        """A house rule cannot declare a terrain or a symbol, so the studio keeps its tiles in a set beside it."""
        return next((each for each in self.tile_sets if is_companion(each.path, self.document.path)), None)

    @cached_property
    def base(self) -> Rulebook | None:
        """The rules without this file and its companion. None if those are not a whole game."""
        if not self.has_rules or not self.ancestors:
            return None
        layers = [each for each in (*self.ancestors, *self.tile_sets) if each is not self.companion]
        paths = tuple(each.path for each in layers)
        if all(each.builtin_name for each in layers):
            return _built_in_rules(paths)
        return _rules_of(paths, self.library.afresh())

    @cached_property
    def base_tileset(self) -> TileSet | None:
        if self.has_rules or not self.ancestors:
            return self.base.program.tileset if self.base else None
        library = self.library.afresh()
        return load_tileset([opened(each.path, library) for each in self.ancestors], library)

    def name_of(self, path: str | Path) -> str:
        return name_from(self.folder, path)

    def after(self, texts: Mapping[str, str]) -> "Design":
        """Raises TilewrightError if those texts bring a fault."""
        return Design(self.path, self.library.afresh(texts))

    def after_if_sound(self, texts: Mapping[str, str]) -> "Design | None":
        with suppress(TilewrightError):
            return self.after(texts)
        return None


def _rules_of(paths: Sequence[Path], library: Library) -> Rulebook | None:
    with suppress(TilewrightError):
        return Rulebook(load_program([opened(path, library) for path in paths], [], library))
    return None


@lru_cache(maxsize=8)
def _built_in_rules(paths: tuple[Path, ...]) -> Rulebook | None:
    return _rules_of(paths, Library(Report()))
