"""One file to print, with all that a group needs beyond the box."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.printing import card_against, cutting_of, game_under, with_gaps
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.language.loader import Setting, open_rules
from tilewright.reading.documents import RECORD, Document, Library
from tilewright.reading.problems import TilewrightError
from tilewright.reading.shapes import as_texts
from tilewright.reading.words import counted, listed
from tilewright.reading.writing import check_writable, write_whole
from tilewright.records.files import given_name, looks_like_a_record
from tilewright.records.reader import read_record
from tilewright.records.replay import Outcome, replay
from tilewright.records.subject import Subject
from tilewright.render.rulesheet import teller_of
from tilewright.render.sheets.box import Box
from tilewright.render.sheets.example import Example

_MOST_RECORDS_TRIED = 12
_NO_EXAMPLE = "It has no scoring example. For one, put a record of these rules beside them, or name one with --record."


@dataclass(frozen=True)
class Kit(Result):
    """`tiles`, `tokens` and `pieces` are how many there are to cut out. `record` is the one that gave the example."""

    file: str | None
    title: str
    tiles: int
    tokens: int
    pieces: int
    record: str | None
    pdf: bytes = field(repr=False)

    def _fields(self) -> Row:
        return {key: getattr(self, key) for key in ("file", "title", "tiles", "tokens", "pieces", "record")}

    def _lines(self) -> list[str]:
        things = {"tile": self.tiles, "token": self.tokens, "piece": self.pieces}
        to_cut = listed(counted(number, noun) for noun, number in things.items() if number) or "nothing"
        what = f"Wrote {self.file}: the kit" if self.file else "The kit"
        example = f"Its scoring example is from {self.record}." if self.record else _NO_EXAMPLE
        return [f"{what} of {self.title}, with {to_cut} to cut out.", example]


@public_errors()
def kit(
    rules: AnyRules,
    file: Name | None = None,
    *,
    record: Name | None = None,
    players: int | None = None,
    size: float = 45,
    paper: str = "a4",
    backs: bool = False,
    parameters: Parameters | None = None,
    overwrite: bool = False,
) -> Kit:
    """A PDF of the card, what goes in and out of the box, a scoring example, and the things to cut out.

    The example is from `record`, or else from a record of these rules that lies beside them or in a folder `records`.
    `size` is a tile's side in millimetres.
    """
    from tilewright.render.sheets.kit import kit_pdf

    path = None if file is None else arguments.file_ending_in("file", file, (".pdf",))
    cutting = cutting_of(paper, size, backs=backs)
    if path:
        check_writable(path, overwrite=overwrite)
    subject = subject_of(rules, parameters)
    players = None if players is None else seats.player_count([subject.program], players)
    teller = teller_of(subject.program, players)
    boxed = _boxed(subject)
    if boxed == list(subject.stack) and not subject.settings:
        sheet = teller.sheet()
        owned = Box((), {}, {}, {})
    else:
        sheet, owned = card_against(boxed, teller, subject, players)
    examples = _examples(subject, boxed, record)
    source = max(examples, key=lambda name: examples[name].merit, default=None)
    pdf = kit_pdf(sheet, teller, owned, examples.get(source or ""), cutting)
    if path:
        write_whole(path, pdf, overwrite=overwrite)
    added = teller.box.without(owned)
    return Kit(
        file=str(path) if path else None,
        title=sheet.title,
        tiles=added.tile_count,
        tokens=sum(added.tokens.values()),
        pieces=sum(added.pieces.values()),
        record=source,
        pdf=pdf,
        problems=with_gaps(subject.program, sheet),
    )


def _boxed(subject: Subject) -> list[Document]:
    """What a group is taken to own: the game, and the built-in expansions that the stack extends."""
    first, *others = game_under(subject)
    return [first, *(document for document in others if document.builtin_name)]


def _examples(subject: Subject, boxed: Sequence[Document], record: Name | None) -> dict[str, Example]:
    """By record. A fault is raised only in the one that was asked for."""
    if record is not None:
        return {os.fspath(record): _example(os.fspath(record), subject, boxed)}
    examples = {}
    for name in list(_own_records(subject))[:_MOST_RECORDS_TRIED]:
        with suppress(TilewrightError):
            examples[name] = _example(name, subject, boxed)
    return {name: example for name, example in examples.items() if example.turns}


def _own_records(subject: Subject) -> Iterator[str]:
    folder = subject.stack[-1].path.parent
    stack = [document.path.resolve() for document in subject.stack]
    library = subject.library.afresh()
    for place in dict.fromkeys((folder, folder / "records", folder / ".." / "records")):
        for path in sorted(place.glob("*.y*ml")):
            if library.may_read(path) and looks_like_a_record(path):
                with suppress(TilewrightError):
                    document = library.open(given_name(str(path)), Path(), (RECORD,))
                    written = document.get("rules")
                    names = as_texts(written, "", library.report) if written else []
                    if [each.path.resolve() for each in open_rules(names, place, library)] == stack:
                        yield os.path.normpath(path)


def _example(name: str, subject: Subject, boxed: Sequence[Document]) -> Example:
    """The scores that the record gives may be for other parameters, so they are not held against it."""
    outcome = _played(name, subject.layers, subject.settings, subject.library)
    layers = [document.builtin_name or str(document.path) for document in boxed]
    otherwise = None
    if layers != subject.layers or subject.settings:
        with suppress(TilewrightError):
            otherwise = _played(name, layers, [], subject.library)
    own_files = {document.span.file for document in subject.library.opened.values() if document not in boxed}
    return Example(outcome, otherwise, own_files)


def _played(name: str, layers: Sequence[str], settings: Sequence[Setting], library: Library) -> Outcome:
    library = library.afresh()
    document = library.open(given_name(name), Path(), (RECORD,))
    record = read_record(document, library, given_name("+".join(layers)), settings)
    turns = tuple(replace(turn, scores=None, denied=()) for turn in record.turns)
    return replay(replace(record, turns=turns, expected={}), library.report)
