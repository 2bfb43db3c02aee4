"""Plain reading and writing, for the studio's server. It must start quickly, so this imports no engine."""

from collections.abc import Mapping
from pathlib import Path

from tilewright.reading import limits, source
from tilewright.reading.documents import RECORD, RULEBOOK, SHIPPED, TILESET, YAML_ENDINGS, Library
from tilewright.reading.problems import Problem, Report, span_of
from tilewright.reading.writing import write_whole
from tilewright.simulation.processes import tie_to_parent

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


def underlined_length(problem: Problem) -> int:
    return span_of(problem).length
