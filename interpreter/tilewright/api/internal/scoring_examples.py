"""Finding the record that shows best how some rules score."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilewright.language.loader import load_program
from tilewright.language.program import Program
from tilewright.language.vocabulary import Vocabulary
from tilewright.reading.documents import RECORD, Document, Library
from tilewright.reading.problems import TilewrightError
from tilewright.reading.words import fold
from tilewright.records.files import given_name
from tilewright.records.reader import read_record
from tilewright.records.replay import Outcome, replay
from tilewright.records.subject import Subject
from tilewright.render.sheets.example import Example
from tilewright.verification.saved_records import SavedRecords

_MOST_RECORDS_TRIED = 12


def best_example(
    subject: Subject, base: Sequence[Document], record: str | None, vocabulary: Vocabulary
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
        return Example(outcome, otherwise, own_files, vocabulary)

    examples = {} if record is None else {record: example_in(record)}
    for name in _own_records(subject, base) if record is None else ():
        with suppress(TilewrightError):
            examples[name] = example_in(name)
    return max((pair for pair in examples.items() if pair[1].turns), key=lambda pair: pair[1].merit, default=None)


def _own_records(subject: Subject, base: Sequence[Document]) -> list[str]:
    """Those of the whole stack, then those of each layer that changes the base."""
    layers = [[document] for document in subject.stack if document not in base and len(subject.stack) > 1]
    saved = SavedRecords(subject.library)
    paths = (path for stack in (subject.stack, *layers) for path in saved.records_of(stack))
    return [os.path.normpath(path) for path in paths][:_MOST_RECORDS_TRIED]


def _played(name: str, program: Program, layers: Sequence[str], library: Library) -> Outcome:
    """Only its draws and moves count. The parameters that it sets, and so its scores, are not the card's."""
    library = library.afresh()
    document = library.open(given_name(name), Path(), (RECORD,))
    pairs = [(key, value) for key, value in document.root.pairs if fold(key.value) != "set"]
    record = read_record(
        replace(document, root=replace(document.root, pairs=pairs)), library, given_name("+".join(layers))
    )
    turns = tuple(replace(turn, scores=None, denied=()) for turn in record.turns)
    return replay(replace(record, program=program, turns=turns, expected={}), library.report)
