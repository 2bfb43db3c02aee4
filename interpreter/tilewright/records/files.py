"""Rules and records opened by the names that a caller gives, relative to the current folder."""

import re
from collections.abc import Sequence
from pathlib import Path

from tilewright.language.loader import Setting, load_program, open_rules
from tilewright.language.program import Program
from tilewright.reading.documents import RECORD, YAML_ENDINGS, Document, Library, parse_document
from tilewright.reading.nodes import Text, loose_text
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.source import make_source, read_text
from tilewright.records.reader import Record, read_record

_SAVE_ENDING = ".jcz"
_KIND_LINE = re.compile(r"""^[{"']?record["']?\s*:""", re.IGNORECASE | re.MULTILINE)


def given_name(name: str) -> Text:
    """Faults in a name that comes from no file are reported under the name itself."""
    return loose_text(name, name)


def open_program(name: str, settings: Sequence[Setting] = (), library: Library | None = None) -> Program:
    library = library or Library(Report())
    return load_program(open_rules([given_name(name)], Path(), library), settings, library)


def open_record(name: str, report: Report, rules: str | None = None, settings: Sequence[Setting] = ()) -> Record:
    library = Library(report)
    document = open_save(name, report) or library.open(given_name(name), Path(), (RECORD,))
    return read_record(document, library, None if rules is None else given_name(rules), settings)


def open_save(name: str, report: Report) -> Document | None:
    """The record of a game that JCloisterZone saved, or None if the name is not that of such a file."""
    path = Path(name)
    if not path.name.lower().removesuffix(".txt").removesuffix(".json").endswith(_SAVE_ENDING):
        return None
    from tilewright.records.jcloisterzone.importer import read_save

    text = read_save(path, report).record()
    return parse_document(make_source(f"{name}, as a record", text, report), path, report)


def looks_like_a_record(path: Path) -> bool:
    """Without reading it as YAML, so that a record with a fault is still one."""
    try:
        return path.suffix.lower() in YAML_ENDINGS and bool(_KIND_LINE.search(read_text(path, Report())))
    except (OSError, TilewrightError):
        return False
