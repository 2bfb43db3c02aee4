"""Checking what a rulebook says of itself: its invariants, what is reachable, its waivers and its measures."""

from collections.abc import Iterator

from tilewright.language import schema, tree
from tilewright.language.book import Book, Part
from tilewright.language.declarations import Declarations
from tilewright.language.fitting import fit
from tilewright.language.formulas import check_as, check_formula
from tilewright.language.program import Claim, Moment
from tilewright.language.properties import Property
from tilewright.language.types import NUMBER, TRUTH
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import is_builtin_file
from tilewright.reading.waivers import find_warning
from tilewright.reading.words import fold


def check_claims(section: schema.Section, declarations: Declarations) -> Iterator[Claim]:
    book = declarations.book
    for entry in book[section].values():
        for moment, field in zip(Moment, section.fields, strict=False):
            if (part := entry.parts.get(field.name)) and not has_lapsed(part, book):
                scope = declarations.scope(part)
                body = check_as(part.syntax, TRUTH, scope, f"`{field.name}`")
                holds = tree.Function(body, scope.frame.slots)
                yield Claim(entry.name, moment, holds, part.span, is_builtin_file(part.span.file))


def check_measures(declarations: Declarations) -> Iterator[Claim]:
    for entry in declarations.book[schema.MEASURES].values():
        if not has_lapsed(part := entry.parts["at end"], declarations.book):
            scope = declarations.scope(part)
            body = check_formula(part.syntax, scope)
            body = body if body.type == TRUTH else fit(body, NUMBER, scope, "a measure")
            yield Claim(entry.name, Moment.END, tree.Function(body, scope.frame.slots), part.span)


def has_lapsed(part: Part, book: Book) -> bool:
    """Whether it is about something that another file removed."""
    return any(name in book.removed and book.removed[name].file != part.span.file for name in part.syntax.names())


def check_waivers(declarations: Declarations) -> Iterator[Property | Code]:
    """The properties that `verify` is not to test, and the warnings that are not to be shown."""
    properties = {fold(each.label): each for each in Property}
    report = declarations.report
    for key, entry in declarations.book[schema.WAIVE].items():
        if key in properties:
            yield properties[key]
        elif key in declarations.book[schema.INVARIANTS]:
            mend = f"under `invariants`, write `{entry.name}: remove`"
            report.add(Code.UNKNOWN_NAME, entry.span, f"no property is called `{entry.name}`", mend)
        elif warning := find_warning(entry.name, entry.span, report, (each.label for each in Property)):
            report.waive(warning)
            yield warning
