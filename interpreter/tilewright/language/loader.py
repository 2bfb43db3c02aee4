"""From the names of files to a checked program."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tilewright.language import schema
from tilewright.language.blame import Blame
from tilewright.language.book import Book, Layer, Table
from tilewright.language.checker import Checker
from tilewright.language.declarations import Declarations
from tilewright.language.fingerprint import fingerprint
from tilewright.language.namespace import Namespace
from tilewright.language.overlay import Overlay, check_required, new_book
from tilewright.language.passages import check_passages
from tilewright.language.phrases import check_phrases
from tilewright.language.program import Origin, Program
from tilewright.language.translations import Translations
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import RULEBOOK, TILESET, Document, Library, is_builtin_file
from tilewright.reading.lineage import Lineage
from tilewright.reading.nodes import Node, Pairs, Text, as_written
from tilewright.reading.problems import Report, Span, TilewrightError, span_of
from tilewright.reading.shapes import as_texts
from tilewright.reading.words import fold
from tilewright.tileset.loader import TileSetBuilder
from tilewright.tileset.model import Tile

Setting = tuple[Text, Node]


def open_rules(names: Sequence[Text], folder: Path, library: Library) -> list[Document]:
    """A tile set may stand in a stack, for a house rule that only names it."""
    return [document for name in names for document in library.open_stack(name, folder, (RULEBOOK, TILESET))]


def load_program(
    stack: Sequence[Document], settings: Sequence[Setting], library: Library, measures: Table | None = None
) -> Program:
    """Raises TilewrightError with every fault in every file. `measures` are another book's, to add to its own."""
    loader = _Loader(stack, library)
    try:
        loader.add_all()
        loader.book.tables[schema.MEASURES.name] = {**(measures or {}), **loader.book[schema.MEASURES]}
        return loader.finish(settings)
    except TilewrightError as error:
        raise loader.blame(settings).moving(error) from None


def load_book(stack: Sequence[Document], library: Library) -> Book:
    """As written, with nothing checked."""
    loader = _Loader(stack, library)
    loader.add_all()
    return loader.book


def base_of(stack: Sequence[Document], library: Library) -> list[Document]:
    """The game that the stack changes: all that its files extend, or its first file if that extends nothing."""
    lineage = Lineage(library)
    lineage.add(document for document in stack if document.kind == RULEBOOK)
    first = next(iter(lineage.ancestors))
    return [document for document in lineage.ancestors if document is first or document not in stack]


def check_other_games(stack: Sequence[Document], library: Library) -> None:
    """A house rule that says `extends: a or b` is played with `a`, and must suit `b` too. Raises TilewrightError."""
    lineage = Lineage(library)
    lineage.add(document for document in stack if document.kind == RULEBOOK)
    for name, other in lineage.passed_over:
        trial = library.afresh()
        trial.opened = dict(library.opened)
        try:
            load_program([*other, *stack], (), trial)
        except TilewrightError as error:
            fault = next(each for each in error.problems if each.severity == "error")
            cause = f"at {span_of(fault).brief}, {fault.message}"
            library.report.add(Code.OTHER_GAME, name.span, f"this does not suit `{_name(other[-1])}`", cause)
    library.report.stop_on_errors()


def _name(document: Document) -> str:
    return document.builtin_name or document.path.name


class _Loader:
    def __init__(self, stack: Sequence[Document], library: Library) -> None:
        self.stack = stack
        self.library = library
        self.report = library.report
        self.book = new_book(stack[0].span)
        self.lineage = Lineage(library)
        self.tiles = TileSetBuilder(library)
        self.layers: dict[Document, Layer] = {}
        self.word_origins: dict[str, tuple[Span, Layer]] = {}

    def add_all(self) -> None:
        if self.stack[0].kind != RULEBOOK:
            fault = "this is a tile set, and a rulebook is needed here"
            self.report.stop(Code.WRONG_KIND, self.stack[0].span, fault, "name the rules first, as in `RULES+FILE`")
        self.lineage.expect(document for document in self.stack if document.kind == RULEBOOK)
        for document in self.stack:
            self.add(document)

    def add(self, document: Document) -> None:
        if document.kind == TILESET:
            self.tiles.add([document])
            self.note_words(Layer(len(self.layers)))
            return
        self.lineage.add([document])
        for ancestor in self.lineage.ancestors:
            if ancestor in self.layers:
                continue
            if self.layers and self.is_whole_game(ancestor):
                self.doubt_second_game(ancestor, document)
            self.apply(ancestor)

    def is_whole_game(self, document: Document) -> bool:
        settings = document.get(schema.GAME)
        given = {fold(key.value) for key, _ in settings.pairs} if isinstance(settings, Pairs) else set()
        needed = {setting.name for setting in schema.GAME_SETTINGS if setting.fields[0].default is None}
        return not self.lineage.ancestors[document] and needed <= given and bool(document.get(schema.TURN.name))

    def doubt_second_game(self, game: Document, wanted_by: Document) -> None:
        """Refuses it, unless it is so like the first game that it can replace it name by name, as a copy can."""
        first = _name(next(iter(self.layers)))
        span = self.library.named_at.get(wanted_by, wanted_by.span)
        if wanted_by is game:
            fault = f"`{_name(game)}` is another game than `{first}`, and a stack holds one game"
        else:
            fault = f"`{_name(wanted_by)}` extends another game: `{_name(game)}`, not `{first}`"
            if not wanted_by.builtin_name:
                span = (wanted_by.get("extends") or wanted_by).span
        trial = Report()
        Overlay(self.book.copy(), Layer(len(self.layers)), trial).apply(game)
        if trial.error_count:
            mend = f"leave one of them out, or use a house rule that extends `{first}`"
            if wanted_by is not game and not wanted_by.builtin_name:
                mend += f"; one that suits both says `extends: {_name(game)} or {first}`"
            self.report.stop(Code.OTHER_GAME, span, fault, mend)
        self.report.add(Code.OVERLAY_CONFLICT, span, fault, f"all that both have is taken from `{_name(game)}`")

    def blame(self, settings: Sequence[Setting]) -> Blame:
        own_files = [each for each in (*self.tiles.lineage.ancestors, *self.layers) if not each.builtin_name]
        own_words = {fold(word): span for word, span in self.tiles.word_spans.items() if not is_builtin_file(span.file)}
        last_change = None
        if own_files:
            last_change = own_files[-1].span
        elif settings:
            last_change = settings[-1][0].span
        elif len(self.stack) > 1 or not self.stack[0].builtin_name:
            last_change = self.library.named_at.get(self.stack[-1])
        return Blame(self.book, own_words, last_change)

    def apply(self, document: Document) -> None:
        ancestors = self.lineage.ancestors[document]
        earlier = frozenset(self.layers[ancestor] for ancestor in ancestors)
        layer = Layer(len(self.layers), earlier, is_built_in=bool(document.builtin_name))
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

    def finish(self, settings: Sequence[Setting]) -> Program:
        book = self.book
        report = self.report
        if not self.tiles.ground:
            report.stop(Code.MISSING_KEY, book.span, "these rules name no tile set", "add `tiles: NAME`")
        for setting in schema.GAME_SETTINGS:
            check_required(book.game[setting.name], setting, report, quietly=book.has_gaps)
        latest = {self.setting_key(name): (name, value) for name, value in settings}
        for name, value in latest.values():
            self.apply_setting(name, value)
        tileset = self.tiles.finish()
        checker = Checker(Declarations(book, tileset, Namespace(book, tileset, self.word_origins, report), report))
        program = checker.program(self.origin(list(latest.values())))
        checker.check_unused()
        passages = check_passages(checker.declarations)
        phrases = check_phrases(checker.declarations)
        report.stop_on_errors()
        blame = self.blame(settings)
        files = tuple(each.path.absolute() for each in (*self.tiles.lineage.ancestors, *self.layers))
        translations = Translations(files, self.library.drafts, self.library.fence)
        program = replace(program, passages=passages, phrases=phrases, translations=translations)
        return replace(program, warnings=report.problems, blame=blame)

    def tile_named(self, name: Text) -> Tile | None:
        """A setting names a parameter, or else a tile, whose count it then is."""
        is_parameter = fold(name.value) in self.book[schema.PARAMETERS]
        return None if is_parameter else self.tiles.tiles.get(name.value.casefold())

    def setting_key(self, name: Text) -> str:
        tile = self.tile_named(name)
        return tile.id if tile else fold(name.value)

    def apply_setting(self, name: Text, value: Node) -> None:
        if self.tile_named(name):
            self.tiles.set_count(name, value)
        else:
            tile_ids = [tile.id for tile in self.tiles.tiles.values()]
            Overlay(self.book, Layer(len(self.layers) + 1), self.report).set_parameter(name, value, tile_ids)

    def origin(self, settings: Sequence[Setting]) -> Origin:
        title = " + ".join(document.title or document.path.stem for document in self.stack)
        files = tuple(document.builtin_name or document.path.resolve() for document in self.stack)
        changes = tuple((self.setting_key(name), as_written(value)) for name, value in settings)
        first = next(iter(self.layers))
        base = first.builtin_name or first.path.resolve()
        return Origin(title, files, changes, fingerprint([*self.layers, *self.tiles.lineage.ancestors]), base)
