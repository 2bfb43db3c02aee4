"""Small changes to a rule file, and whether the designer's records and invariants notice them."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewright.language import schema
from tilewright.language.book import Book, Part
from tilewright.language.loader import load_book
from tilewright.language.syntax import Syntax
from tilewright.reading.documents import Library
from tilewright.reading.problems import Span, TilewrightError
from tilewright.records.subject import Subject
from tilewright.verification.budget import Budget, OutOfTime
from tilewright.verification.difference_search import Side, find_difference
from tilewright.verification.failure_search import search
from tilewright.verification.findings import Failure, Findings, failures_if_sure
from tilewright.verification.saved_records import SavedRecords

_SWAPS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "+": "-", "-": "+", "in": "not in"}
_SWAPS |= {"+=": "-=", "-=": "+=", "and": "or", "or": "and"}
_LESSER_BY = 20
_LESSER_FOR_A_DIFFERENCE_BY = 5


@dataclass(frozen=True)
class Mutant:
    """`text` takes the place of so many characters at the span."""

    span: Span
    removed: int
    text: str
    change: str

    def applied_to(self, lines: Sequence[str]) -> str:
        index = self.span.line - 1
        start = self.span.column - 1
        line = lines[index][:start] + self.text + lines[index][start + self.removed :]
        return "\n".join([*lines[:index], line, *lines[index + 1 :]])


@dataclass(frozen=True)
class MutantResult:
    """One that nothing has `caught` comes with a `difference` that a record could show, if any was found."""

    mutant: Mutant
    caught_by: str | None
    difference: Failure | None = None


def try_mutants(subject: Subject, saved: SavedRecords, budget: Budget, findings: Findings) -> list[MutantResult]:
    """The rules must pass as they are. A mutant that `check` refuses does not count."""
    own = [each for each in subject.stack if not each.builtin_name] or subject.stack
    sources = {str(each.path): each.root.pairs[0][0].source.written for each in own}
    found = (mutant for mutant in _mutants(load_book(subject.stack, subject.library)) if mutant.span.file in sources)
    mutants = sorted(set(found), key=lambda each: (each.span.file, each.span.line, each.span.column, each.text))
    records = [path for path in saved.records_of(subject.stack) if not saved.is_evidence(path)]
    results = []
    for number, mutant in enumerate(mutants):
        budget.progress("Trying mutants", number / len(mutants))
        try:
            results.append(_try(mutant, sources[mutant.span.file], subject, records, budget))
        except TilewrightError:
            continue
        except OutOfTime:
            findings.skip("mutant")
    return results


def _try(mutant: Mutant, lines: Sequence[str], subject: Subject, records: list[Path], budget: Budget) -> MutantResult:
    """Raises TilewrightError or OutOfTime."""
    if budget.is_past_deadline():
        raise OutOfTime
    library = subject.library.afresh({os.path.realpath(mutant.span.file): mutant.applied_to(lines)})
    changed = Subject.open(subject.layers, subject.settings, library)
    if caught_by := _by_records(records, library) or _by_games(changed, budget.lesser(_LESSER_BY)):
        return MutantResult(mutant, caught_by)
    sides = Side(subject.name, subject.program), Side("the mutant", changed.program)
    differences = failures_if_sure(find_difference(*sides, budget.lesser(_LESSER_FOR_A_DIFFERENCE_BY)))
    return MutantResult(mutant, None, next(iter(differences), None))


def _by_records(records: list[Path], library: Library) -> str | None:
    """The one that catches a mutant is tried first on the next, which is near it in the file."""
    for path in records:
        if SavedRecords(library).fault_in(path):
            records.insert(0, records.pop(records.index(path)))
            return str(path)
    return None


def _by_games(subject: Subject, budget: Budget) -> str | None:
    findings = Findings(budget.counts(subject.program))
    search(subject.program, budget, findings, audits=False)
    return next((failure.name for failure in failures_if_sure(findings) if failure.evidence), None)


def _mutants(book: Book) -> Iterator[Mutant]:
    """The bots' hint, the claims and the wording of explanations are no part of the game."""
    entries = [entry for name, entry in book.game.items() if name != "hint"]
    entries += [entry for each in schema.SECTIONS if each not in schema.CLAIMS for entry in book[each].values()]
    for entry in entries:
        inner = [(name, each) for name, table in entry.tables.items() for each in table.values()]
        for table, each in [("", entry), *inner]:
            for key, latest in each.parts.items():
                for part in _versions(latest) if key not in schema.PROSE_KEYS else ():
                    yield from _in_syntax(part.syntax)
                    if table == schema.REQUIRE.name or key == "if":
                        what = f'the requirement "{each.name}"' if table else f"the `if` of `{each.name}`"
                        yield Mutant(part.text.span, 0, "true or ", f"{what} is dropped")


def _versions(part: Part | None) -> Iterator[Part]:
    while part:
        yield part
        part = part.previous if "inherited" in part.syntax.names() else None


def _in_syntax(node: Syntax) -> Iterator[Mutant]:
    span = node.span
    if node.kind == "text" or (node.kind == "conditional" and node.children[0].kind == "text"):
        return
    if node.kind == "number":
        for number in (n for n in (int(node.word) + 1, int(node.word) - 1) if n >= 0):
            yield Mutant(span, span.length, str(number), f"`{node.word}` becomes `{number}`")
    elif node.kind in ("compare", "add", "assign") and node.word in _SWAPS:
        yield _swap(span, node.word)
    elif node.kind == "minus":
        yield Mutant(span, 1, " ", "the `-` is dropped")
    elif node.kind in ("and", "or"):
        left = node.children[0].span
        between = re.compile(rf"[\s)]*({node.kind})\b", re.IGNORECASE).match(
            left.excerpt, left.column - 1 + left.length
        )
        if between:
            yield _swap(Span(left.file, left.line, between.start(1) + 1, len(node.kind), left.excerpt), node.kind)
    for child in node.children:
        yield from _in_syntax(child)


def _swap(span: Span, word: str) -> Mutant:
    return Mutant(span, span.length, _SWAPS[word], f"`{word}` becomes `{_SWAPS[word]}`")
