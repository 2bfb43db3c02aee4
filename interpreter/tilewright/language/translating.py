"""For translators: what a game has to be translated, a file to fill in, and the check of one that is filled in."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewright.language import schema
from tilewright.language.book import Book, Entry
from tilewright.language.loader import load_book, load_program
from tilewright.language.syntax import GAP, Syntax
from tilewright.language.translations import originals, read_into
from tilewright.language.vocabulary import Vocabulary, sentence_key
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import RULEBOOK, TILESET, Document, Library
from tilewright.reading.nodes import loose_text
from tilewright.reading.words import did_you_mean, fold, nearest
from tilewright.tileset.loader import TileSetBuilder
from tilewright.translation.current import language_code
from tilewright.translation.grammar import CASES, GENDERS

_NOUNS = (schema.FEATURES, schema.PIECES, schema.GROUPS)
_NAMED = (schema.ACTIONS, schema.BAGS, schema.HANDS, schema.ROWS, schema.COUNTERS, schema.RULES)
_LONGEST_KEY = 1_000  # YAML's limit, for a key with no `?` before it
_ADVICE = f"""\
# Fill in what you can. Whatever stays empty is shown as it was written.
# A noun lists its cases, as far as the language has them: {", ".join(CASES)}.
# Its gender is one of: {", ".join(GENDERS)}.
# A sentence keeps its formulas. {{token:acc}} asks for a case, and {{size(f):tile|tiles}} puts a word after a number.
"""


@dataclass(frozen=True)
class Words:
    """`names` are those that players are sure to meet, and `other_names` those that they may."""

    nouns: Sequence[str]
    names: Sequence[str] = ()
    sentences: Sequence[str] = ()
    other_names: Sequence[str] = ()

    def lacking_in(self, vocabulary: Vocabulary) -> "Words":
        return Words(
            [name for name in self.nouns if fold(name) not in vocabulary.nouns],
            [name for name in self.names if fold(name) not in {*vocabulary.names, *vocabulary.nouns}],
            [text for text in self.sentences if text not in vocabulary.sentences],
        )


def words_of(stack: Sequence[Document], library: Library) -> Words:
    """Raises TilewrightError."""
    if stack[0].kind == TILESET:
        builder = TileSetBuilder(library)
        builder.add(list(stack))
        tiles = builder.finish()
        return Words([*tiles.terrains, *tiles.symbols, *tiles.groups])
    tiles = load_program(stack, (), library).tileset
    book = load_book(stack, library)
    nouns = [*tiles.terrains, *tiles.symbols, *tiles.groups, *_names(book, _NOUNS)]
    unlabelled = (each.name for each in book[schema.PARAMETERS].values() if schema.SAYS.name not in each.parts)
    titles = (each.title for each in library.opened.values() if each.kind == RULEBOOK)
    sentences = [text for text in map(sentence_key, (*titles, *_sentences(book))) if _has_words(text)]
    return Words(
        list(dict.fromkeys(nouns)),
        list(dict.fromkeys([*_names(book, _NAMED), *unlabelled])),
        list(dict.fromkeys(sentences)),
        [entry.name for entry in _entries(book)],
    )


def _names(book: Book, sections: Sequence[schema.Section]) -> list[str]:
    return [entry.name for section in sections for entry in book[section].values()]


def _entries(book: Book) -> Iterator[Entry]:
    for table in (book.game, *book.tables.values()):
        for entry in table.values():
            yield entry
            yield from (inner for details in entry.tables.values() for inner in details.values())


def _sentences(book: Book) -> Iterator[str]:
    for part in book.prefaces:
        yield from _texts(part.syntax)
    for entry in _entries(book):
        yield entry.label
        for part in entry.parts.values():
            yield from (text for each in part.history for text in _texts(each.syntax))
        yield from (requirement.name for requirement in entry.tables.get(schema.REQUIRE.name, {}).values())


def _texts(node: Syntax) -> Iterator[str]:
    if node.kind == "text":
        yield node.word
    is_a_tile_s_id = node.kind == "call" and fold(node.children[0].word) == "tile"
    for child in () if is_a_tile_s_id else node.children:
        yield from _texts(child)


def _has_words(text: str) -> bool:
    return any(letter.isalpha() for letter in GAP.sub("", text))


def starting_file(title: str, words: Words) -> str:
    lines = [f"{_ADVICE}translation: {_quoted(title)}", 'says: ""', "", "nouns:"]
    for name in words.nouns:
        lines += [f"  {_quoted(name)}:", "    gender:", "    one:", "    many:"]
    lines += ["", "names:", *(f'  {_quoted(name)}: ""' for name in words.names), "", "sentences:"]
    for text in map(_quoted, words.sentences):
        lines += [f"  {text}:", '    ""'] if len(text.encode()) < _LONGEST_KEY else [f"  ? {text}", '  : ""']
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return text if text.replace("-", "_").isidentifier() else json.dumps(text, ensure_ascii=False)


def check_translation(document: Document, library: Library) -> None:
    """Raises TilewrightError."""
    report = library.report
    vocabulary = Vocabulary()
    keys = read_into(vocabulary, document, report)
    language = Path(document.path.stem).suffix[1:]
    original = next((path for path in originals(document.path) if path.is_file() and path != document.path), None)
    if original is None or language_code(language) != language:
        fault = "this file's name does not say what it translates"
        report.stop(Code.FILE_NOT_FOUND, document.span, fault, "call it `NAME.ru.yaml`, and put it beside `NAME.yaml`")
    own = library.afresh()
    words = words_of([own.open(loose_text("file", original.name), original.parent, (RULEBOOK, TILESET))], own)
    for section, known in (("nouns", words.nouns), ("names", [*words.names, *words.other_names])):
        for key in keys.get(section, ()):
            if fold(key.value) not in map(fold, known):
                fault = f"`{original.name}` has no `{key.value}`"
                report.add(Code.UNUSED_TRANSLATION, key.span, fault, did_you_mean(key.value, known, ""))
    lacking = words.lacking_in(vocabulary)
    for key in keys.get("sentences", ()):
        if sentence_key(key.value) not in words.sentences and _has_words(key.value):
            now = nearest(key.value, lacking.sentences)
            fault = f"`{original.name}` does not say this, so its translation is not shown"
            report.add(Code.UNUSED_TRANSLATION, key.span, fault, f'it now says "{now}"' if now else "")
    report.stop_on_errors()
