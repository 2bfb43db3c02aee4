"""What the studio must know of a file to start a new one from it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tilewright.reading.documents import KINDS, Library
from tilewright.reading.problems import TilewrightError
from tilewright.records.checking import check_file
from tilewright.records.files import given_name


@dataclass(frozen=True)
class Origin:
    """`needs` are the other files that it uses, but for built-in ones."""

    kind: str
    needs: list[str]


def origin_of(path: str, library: Library) -> Origin:
    """Raises TilewrightError if it cannot be read at all."""
    document = library.open(given_name(path), Path(), KINDS)
    with suppress(TilewrightError):
        check_file(path, None, [], library)
    needs = [file for file, each in library.opened.items() if each is not document and not each.builtin_name]
    return Origin(document.kind, needs)
