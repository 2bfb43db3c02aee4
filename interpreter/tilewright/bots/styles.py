"""Opening a style's file, which gives a bot."""

from pathlib import Path

from tilewright.bots.builtin import BuiltIn
from tilewright.language.styles import read_style
from tilewright.reading.documents import STYLE, YAML_ENDINGS, Library
from tilewright.reading.problems import Report
from tilewright.records.files import given_name


def is_style(written: str) -> bool:
    return written.strip().lower().endswith(YAML_ENDINGS)


def styled_bot(file: str, library: Library | None = None) -> BuiltIn:
    """It is named after the file. Raises TilewrightError."""
    library = library or Library(Report())
    style, bot = read_style(library.open(given_name(file), Path(), (STYLE,)), library.report)
    library.report.stop_on_errors()
    return BuiltIn(file.strip(), bot.kind, bot.carelessness, bot.playouts, style=style)
