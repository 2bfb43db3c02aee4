"""What the studio must know of a file to start a new one from it."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tilewright.reading.documents import KINDS, Library
from tilewright.reading.problems import TilewrightError
from tilewright.reading.shapes import as_texts
from tilewright.records.checking import check_file
from tilewright.records.files import given_name


@dataclass(frozen=True)
class Origin:
    """`needs` are the other files that it uses, but for built-in ones. `names` has those that it names, by name."""

    kind: str
    builtin_name: str | None
    needs: list[str]
    names: dict[str, str]


def origin_of(path: str, library: Library) -> Origin:
    """Raises TilewrightError if it cannot be read at all."""
    document = library.open(given_name(path), Path(), KINDS)
    with suppress(TilewrightError):
        check_file(path, None, [], library)
    needs = [file for file, each in library.opened.items() if each is not document and not each.builtin_name]
    nodes = filter(None, (document.get("extends"), document.get("tiles")))
    written = [name.value for node in nodes for name in as_texts(node, "", library.afresh().report)]
    files = {name: os.path.realpath(document.path.parent / name) for name in written}
    names = {name: file for name, file in files.items() if file in library.opened}
    return Origin(document.kind, document.builtin_name, needs, names)
