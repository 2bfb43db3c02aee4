"""Which files can be laid over a game."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tilewright.reading.documents import KINDS, RULEBOOK, TILESET, Document, Library
from tilewright.reading.lineage import Lineage
from tilewright.reading.problems import TilewrightError
from tilewright.reading.shapes import as_texts
from tilewright.records.files import given_name


def suitable_layers(game: str, paths: Iterable[str], library: Library) -> Iterator[str]:
    """The tile sets, and the rulebooks that change the same game and are not part of it yet. Raises TilewrightError."""
    lineage = Lineage(library)
    lineage.add([library.open(given_name(game), Path(), (RULEBOOK,))])
    root = next(iter(lineage.ancestors))
    for path in paths:
        with suppress(TilewrightError):
            document = library.open(given_name(path), Path(), KINDS)
            if document.kind == TILESET or (document not in lineage.ancestors and root in _bases(document, library)):
                yield path


def _bases(document: Document, library: Library) -> set[Document]:
    """All that it may extend, however far back."""
    found: set[Document] = set()
    waiting = [document]
    while waiting:
        child = waiting.pop()
        extends = child.get("extends")
        for name in as_texts(extends, "`extends`", library.report) if extends else []:
            stacks = library.open_alternatives(name, child.path.parent, (child.kind,))
            parents = {parent for stack in stacks for parent in stack} - found
            found |= parents
            waiting += parents
    return found
