"""Plain reading and writing, for the studio's server. It must start quickly, so this imports no engine."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from tilewright.reading import limits, source
from tilewright.reading.documents import RECORD, RULEBOOK, SHIPPED, TILESET, YAML_ENDINGS, Library
from tilewright.reading.problems import Problem, Report, span_of
from tilewright.reading.writing import write_whole
from tilewright.simulation.processes import tie_to_parent
from tilewright.translation import ENGLISH, in_language

__all__ = ["RECORD", "RULEBOOK", "SHIPPED", "TILESET", "YAML_ENDINGS", "Library", "tie_to_parent"]

LARGEST_FILE = limits.FILE_BYTES


def read_text(path: Path) -> str:
    """In whatever encoding it was saved. Raises TilewrightError or OSError."""
    return source.read_text(path, Report()).lstrip("\ufeff")


def replace_file(path: Path, content: str | bytes) -> None:
    """Whole or not at all. Raises TilewrightError."""
    write_whole(path, content, overwrite=True)


def fenced_library(folder: Path, drafts: Mapping[str, str]) -> Library:
    """It reads only YAML inside the folder or Tilewright, and `drafts`, by path, in place of their files."""
    return Library(Report(), drafts, fence=folder)


@cache
def shipped_title(path: Path, title: str, language: str) -> str:
    """Of a rulebook that comes with Tilewright, and so is written in English."""
    if language == ENGLISH:
        return title
    from tilewright.language.translations import Translations

    with in_language(language):
        return Translations((path,)).vocabulary().text(title)


def underlined_length(problem: Problem) -> int:
    return span_of(problem).length
