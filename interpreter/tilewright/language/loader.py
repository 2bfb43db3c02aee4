"""From the names of files to a checked program."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tilewright.language import schema
from tilewright.language.book import Book, Layer, Table
from tilewright.language.checker import Checker
from tilewright.language.declarations import Declarations
from tilewright.language.fingerprint import fingerprint
from tilewright.language.namespace import Namespace
from tilewright.language.overlay import Overlay, check_required, new_book
from tilewright.language.passages import check_passages
from tilewright.language.program import Origin, Program
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import RULEBOOK, TILESET, Document, Library
from tilewright.reading.lineage import Lineage
from tilewright.reading.nodes import Node, Pairs, Text, as_written
from tilewright.reading.problems import Span
from tilewright.reading.shapes import as_texts
from tilewright.reading.words import fold
from tilewright.tileset.loader import TileSetBuilder

Setting = tuple[Text, Node]


def open_rules(names: Sequence[Text], folder: Path, library: Library) -> list[Document]:
    """A tile set may stand in a stack, for a house rule that only names it."""
    return [document for name in names for document in library.open_stack(name, folder, (RULEBOOK, TILESET))]


def load_program(
    stack: Sequence[Document], settings: Sequence[Setting], library: Library, measures: Table | None = None
) -> Program:
    """Raises TilewrightError with every fault in every file. `measures` are another book's, to add to its own."""
    loader = _loaded(stack, library)
    loader.book.tables[schema.MEASURES.name] = {**(measures or {}), **loader.book[schema.MEASURES]}
    return loader.finish(stack, settings)


def load_book(stack: Sequence[Document], library: Library) -> Book:
    """As written, with nothing checked."""
    return _loaded(stack, library).book


def _loaded(stack: Sequence[Document], library: Library) -> "_Loader":
    if stack[0].kind != RULEBOOK:
        mend = "name the rules first, as in `RULES+FILE`"
        library.report.stop(Code.WRONG_KIND, stack[0].span, "this is a tile set, and a rulebook is needed here", mend)
    loader = _Loader(stack[0].span, library)
    for document in stack:
        loader.add(document)
    return loader


def base_of(stack: Sequence[Document], library: Library) -> list[Document]:
    """The game that the stack changes: all that its files extend, or its first file if that extends nothing."""
    lineage = Lineage(library)
    lineage.add(document for document in stack if document.kind == RULEBOOK)
    first = next(iter(lineage.ancestors))
    return [document for document in lineage.ancestors if document is first or document not in stack]


class _Loader:
    def __init__(self, span: Span, library: Library) -> None:
        self.library = library
        self.report = library.report
        self.book = new_book(span)
        self.lineage = Lineage(library)
        self.tiles = TileSetBuilder(library)
        self.layers: dict[Document, Layer] = {}
        self.word_origins: dict[str, tuple[Span, Layer]] = {}

    def add(self, document: Document) -> None:
        if document.kind == TILESET:
            self.tiles.add([document])
            self.note_words(Layer(len(self.layers)))
            return
        self.lineage.add([document])
        for ancestor in self.lineage.ancestors:
            if ancestor not in self.layers:
                self.apply(ancestor)

    def apply(self, document: Document) -> None:
        ancestors = self.lineage.ancestors[document]
        layer = Layer(len(self.layers), frozenset(self.layers[ancestor] for ancestor in ancestors))
        self.layers[document] = layer
        tiles = document.get("tiles")
        if layer.rank == 0 and not any(document.get(key) for key in (schema.GAME, schema.TURN.name)):
            Overlay(self.book, layer, self.report).apply(document)
            fault = "this rulebook extends nothing, and has no `game` or `turn` of its own"
            self.report.stop(
                Code.MISSING_KEY, document.span, fault, "a house rule needs a line such as `extends: safari`"
            )
        if isinstance(tiles, Pairs) and self.tiles.ground:
            self.tiles.add_tiles(tiles, document, ancestors)
        elif tiles is not None:
            for name in as_texts(tiles, "`tiles`", self.report):
                self.tiles.add(self.library.open_stack(name, document.path.parent, (TILESET,)))
        self.note_words(layer)
        Overlay(self.book, layer, self.report).apply(document)

    def note_words(self, layer: Layer) -> None:
        for word, span in self.tiles.word_spans.items():
            self.word_origins.setdefault(word, (span, layer))

    def finish(self, stack: Sequence[Document], settings: Sequence[Setting]) -> Program:
        book, report = self.book, self.report
        if not self.tiles.ground:
            report.stop(Code.MISSING_KEY, book.span, "these rules name no tile set", "add `tiles: NAME`")
        for setting in schema.GAME_SETTINGS:
            check_required(book.game[setting.name], setting, report, quietly=book.has_gaps)
        latest = {fold(name.value): (name, value) for name, value in settings}
        for name, value in latest.values():
            Overlay(book, Layer(len(self.layers) + 1), report).set_parameter(name, value)
        tileset = self.tiles.finish()
        checker = Checker(Declarations(book, tileset, Namespace(book, tileset, self.word_origins, report), report))
        program = checker.program(self.origin(stack, list(latest.values())))
        checker.check_unused()
        passages = check_passages(checker.declarations)
        report.stop_on_errors()
        return replace(program, warnings=report.problems, passages=passages)

    def origin(self, stack: Sequence[Document], settings: Sequence[Setting]) -> Origin:
        title = " + ".join(document.title or document.path.stem for document in stack)
        files = tuple(document.builtin_name or document.path.resolve() for document in stack)
        changes = tuple((fold(name.value), as_written(value)) for name, value in settings)
        return Origin(title, files, changes, fingerprint([*self.layers, *self.tiles.lineage.ancestors]))
