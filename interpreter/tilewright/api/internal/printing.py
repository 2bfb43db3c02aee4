"""What the operations that make something to print have in common."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tilewright.api.errors import ArgumentError
from tilewright.api.internal import arguments
from tilewright.language.loader import base_of, load_program
from tilewright.language.program import Program
from tilewright.reading import limits
from tilewright.reading.documents import Document
from tilewright.reading.lineage import Lineage
from tilewright.reading.problems import Problem
from tilewright.records.subject import Subject
from tilewright.render.rulesheet import card, teller_of
from tilewright.render.sheets.box import Box
from tilewright.render.sheets.model import Sheet
from tilewright.render.sheets.teller import Teller

if TYPE_CHECKING:
    from tilewright.render.pictures.printing import Cutting

PAPERS = ("a4", "letter")


def cutting_of(paper: str, size: float, *, backs: bool) -> "Cutting":
    from tilewright.render.pictures.printing import Cutting

    if not limits.SMALLEST_PRINTED_SIDE <= size <= limits.LARGEST_PRINTED_SIDE:
        extent = f"from {limits.SMALLEST_PRINTED_SIDE} to {limits.LARGEST_PRINTED_SIDE} mm"
        raise ArgumentError("size", f"a side runs {extent}")
    return Cutting(arguments.one_of("paper", paper, PAPERS), size, backs)


def game_under(subject: Subject) -> list[Document]:
    """What the rules change. A layer between a game and its built-in expansions has no box: it goes with them."""
    base = base_of(subject.stack, subject.library)
    return base[:1] if all(document.builtin_name for document in subject.stack) else base


def card_against(base: Sequence[Document], teller: Teller, subject: Subject, players: int | None) -> tuple[Sheet, Box]:
    """With what is in the base game's box."""
    lineage = Lineage(subject.library)
    lineage.add(base)
    extended = {ancestor for document in base for ancestor in lineage.ancestors[document]}
    title = " + ".join(document.title or document.path.stem for document in base if document not in extended)
    # With the same words as the house rule, or a noun that it translates anew would look like a change of rules.
    program = replace(load_program(base, [], subject.library), translations=subject.program.translations)
    base_teller = teller_of(program, players)
    return card(teller, base_teller, title), base_teller.box


def with_gaps(program: Program, sheet: Sheet) -> tuple[Problem, ...]:
    """The rulebook's warnings, and the lines of it that the sheet has no words for."""
    return (
        *program.warnings,
        *program.vocabulary.problems,
        *(gap for gap in sheet.gaps if gap.code not in program.waived_warnings),
    )
