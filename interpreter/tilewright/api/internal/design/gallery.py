"""What the first screen says and shows of each game, expansion and house rule."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from tilewright.api.internal.design.design import Rulebook, named_under, opened, real
from tilewright.api.internal.studio.art import Art, tileset_of
from tilewright.language.loader import load_program
from tilewright.language.passage import PREFACE
from tilewright.language.translations import Translations
from tilewright.reading.documents import TILESET, Document, Library
from tilewright.reading.nodes import Node, Pairs, Text
from tilewright.reading.problems import TilewrightError
from tilewright.reading.words import NAME_PATTERN, fold

Json = dict[str, Any]
_QUOTED_NAME = re.compile(rf"\{{({NAME_PATTERN})\}}")


def _under(node: Node | None, key: str) -> Node | None:
    pairs = node.pairs if isinstance(node, Pairs) else []
    return next((value for name, value in pairs if fold(name.value) == fold(key)), None)


def _first_sentence(document: Document) -> Node | None:
    """Its own `says`, or else that of the first rule that has one."""
    sections = (value for key, value in document.root.pairs if isinstance(value, Pairs) and key.value != "parameters")
    entries = (entry for section in sections for _, entry in section.pairs) if document.get("extends") else ()
    return next(filter(None, (_under(node, "says") for node in (document.root, *entries))), None)


def _sentence(document: Document, library: Library) -> str:
    """Checking the rules takes far longer than reading them, so it is done only for a formula that needs it."""

    def value_of(quoted: re.Match[str]) -> str:
        written = _under(document.get("parameters"), quoted[1])
        written = _under(written, "value") or written
        return written.value if isinstance(written, Text) and written.value.isdecimal() else quoted[0]

    says = _first_sentence(document)
    if not isinstance(says, Text):
        first_line = document.root.pairs[0][0].source.written[0]
        return re.split(r"(?<=\.) ", first_line.lstrip("# "))[0] if first_line.startswith("#") else ""
    vocabulary = Translations((document.path,), library.drafts, library.fence).vocabulary()
    if "{" not in says.value:
        return " ".join(vocabulary.text(says.value).split())
    sentence = " ".join(_QUOTED_NAME.sub(value_of, says.value).split())
    if "{" not in sentence and vocabulary.is_empty:
        return sentence
    rules = Rulebook(load_program([document], [], library))
    own = (
        each for each in rules.program.passages if each.says and real(each.says.body.span.file) == real(document.path)
    )
    said = sorted((each for each in own if each.section != "parameters"), key=lambda each: each.section != PREFACE)
    return rules.told(said[0].says) if said and said[0].says else ""


def _games(document: Document, library: Library, seen: Collection[Document] = ()) -> list[str]:
    """The files at the bottom of what it extends."""
    parents = [each for each in named_under(document, "extends", library) if each not in seen]
    found = (game for parent in parents for game in _games(parent, library, (*seen, document)))
    return list(dict.fromkeys(found)) or [real(document.path)]


def card(path: str, library: Library) -> Json:
    """A file with a fault has an empty one."""
    library = library.afresh()
    with suppress(TilewrightError):
        document = opened(path, library)
        return {
            "sentence": _sentence(document, library),
            "games": _games(document, library),
            "has_tiles": document.kind == TILESET or document.get("tiles") is not None,
        }
    return {"sentence": "", "games": [], "has_tiles": False}


def pictures(path: str, library: Library, most: int, known: Collection[str]) -> Json:
    """A few of the tiles that it brings, with the most on them, and unlike each other. Raises TilewrightError."""
    tileset = tileset_of(path, library)
    order = [*map(real, tileset.files), real(path)]
    newest = max((tile.span.file for tile in tileset.in_deck), key=lambda file: _rank(order, file), default="")
    own = [tile.face for tile in tileset.in_deck if tile.span.file == newest]
    seen: set[str] = set()
    chosen = []
    for _ in own[:most]:
        face = max(own, key=lambda each: len({*each.symbols, *(part.terrain for part in each.segments)} - seen))
        seen |= {*face.symbols}
        own.remove(face)
        chosen.append(face)
    art = Art(tileset, known)
    return {"pictures": [art.tile(face) for face in chosen], "art": art.definitions}


def _rank(order: list[str], file: str) -> int:
    return order.index(real(file)) if real(file) in order else 0
