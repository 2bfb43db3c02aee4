"""Finding the record that shows best how some rules score."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from tilewright.language.loader import load_program, open_rules
from tilewright.language.program import Program
from tilewright.reading.documents import RECORD, Document, Library
from tilewright.reading.problems import TilewrightError
from tilewright.reading.shapes import as_texts
from tilewright.records.files import given_name, looks_like_a_record
from tilewright.records.reader import read_record
from tilewright.records.replay import Outcome, replay
from tilewright.records.subject import Subject
from tilewright.render.sheets.example import Example
from tilewright.render.sheets.words import Nouns

_MOST_RECORDS_TRIED = 12


def best_example(
    subject: Subject, base: Sequence[Document], record: str | None, nouns: Nouns
) -> tuple[str, Example] | None:
    """With the name of its record. A fault is raised only in a `record` that was asked for."""
    base_program = load_program(base, [], subject.library)
    base_layers = [document.builtin_name or str(document.path) for document in base]
    own_files = {document.span.file for document in subject.library.opened.values() if document not in base}

    def example_in(name: str) -> Example:
        outcome = _played(name, subject.program, subject.layers, subject.library)
        otherwise = None
        if base_layers != subject.layers or subject.settings:
            with suppress(TilewrightError):
                otherwise = _played(name, base_program, base_layers, subject.library)
        return Example(outcome, otherwise, own_files, nouns)

    own_layers = [document for document in subject.stack if document not in base] or subject.stack
    examples = {} if record is None else {record: example_in(record)}
    for name in (
        islice(_own_records(own_layers, subject.library.afresh()), _MOST_RECORDS_TRIED) if record is None else ()
    ):
        with suppress(TilewrightError):
            examples[name] = example_in(name)
    return max((pair for pair in examples.items() if pair[1].turns), key=lambda pair: pair[1].merit, default=None)


def _own_records(layers: Sequence[Document], library: Library) -> Iterator[str]:
    """Those that name one of the layers, and lie beside it or in a folder `records` near it."""
    files = {layer.path.resolve() for layer in layers}
    folders = [layer.path.parent for layer in reversed(layers)]
    for place in dict.fromkeys(folder / name for folder in folders for name in ("", "records", "../records")):
        for path in sorted(place.glob("*.y*ml")):
            if library.may_read(path) and looks_like_a_record(path):
                with suppress(TilewrightError):
                    document = library.open(given_name(str(path)), Path(), (RECORD,))
                    written = document.get("rules")
                    names = as_texts(written, "", library.report) if written else []
                    if files & {each.path.resolve() for each in open_rules(names, place, library)}:
                        yield os.path.normpath(path)


def _played(name: str, program: Program, layers: Sequence[str], library: Library) -> Outcome:
    """Only its draws and moves count. The parameters that it sets, and so its scores, are not the card's."""
    library = library.afresh()
    document = library.open(given_name(name), Path(), (RECORD,))
    record = read_record(document, library, given_name("+".join(layers)))
    turns = tuple(replace(turn, scores=None, denied=()) for turn in record.turns)
    return replay(replace(record, program=program, turns=turns, expected={}), library.report)
