"""Formulas and single lines of effects, parsed into one plain kind of tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from tilewright.language.quotations import PADDED_MARKS, code_only
from tilewright.language.slips import find_slip
from tilewright.language.syntax_faults import explain
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.grammars import build_parser, lowered, parsed
from tilewright.reading.nodes import Text
from tilewright.reading.numbers import check_commas
from tilewright.reading.problems import Report, Span, TilewrightError, fail
from tilewright.reading.words import fold
from tilewright.reading.yaml_faults import check_number_sign

BROKEN = "broken"
RESERVED = frozenset({"and", "or", "not", "if", "else", "for", "in", "of", "inherited", "remove", "can", "none"})
_TAKE_ANY_NUMBER = ("min", "max", "sum", "sorted")
_OPERATORS = {"≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "÷": "/", "//": "/"}
_BRACKET = re.compile(r"[()\[\]]")
_OUTER_LEVELS = 2  # the root of the tree, and its leaf
GAP = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Syntax:
    """`kind` is the grammar's name for it. A leaf has its `word`: a name as written, digits or an operator.

    So has a text, whose children are words and formulas by turns.
    """

    kind: str
    span: Span
    children: tuple["Syntax", ...] = ()
    word: str = ""

    def names(self) -> Iterator[str]:
        if self.kind == "name":
            yield fold(self.word)
        for child in self.children:
            yield from child.names()

    def is_broken(self) -> bool:
        return self.kind == BROKEN or any(child.is_broken() for child in self.children)


@cache
def rules_parser(*, strict: bool = False) -> Lark:
    return build_parser(__package__, "rules.lark", ["formula_root", "line_root"], strict=strict)


def parse_formula(text: Text, report: Report) -> Syntax:
    try:
        return _Parse(text, 0, len(text.value)).run("formula_root").children[0]
    except TilewrightError as error:
        report.extend(error.problems)
        return Syntax(BROKEN, text.span)


def parse_prose(text: Text, report: Report) -> Syntax:
    """Words with formulas in `{ }`, as a text without its quotes."""
    check_number_sign(text, report)
    try:
        parts = _Parse(text, 0, len(text.value)).text_parts(0, len(text.value), 0)
        return Syntax("text", text.span, tuple(parts), text.value)
    except TilewrightError as error:
        report.extend(error.problems)
        return Syntax(BROKEN, text.span)


def parse_line(text: Text, start: int, end: int) -> Syntax:
    """Raises TilewrightError."""
    return _Parse(text, start, end).run("line_root")


def check_lists(node: Syntax, report: Report) -> None:
    """Looks for a number that its own comma has split, among the items of each list and the values of each call."""
    if node.kind == "list":
        check_commas([item.span for item in node.children], report)
    elif node.kind == "call":
        name, *values = node.children
        check_commas([value.span for value in values], report, any_length=fold(name.word) in _TAKE_ANY_NUMBER)
    for child in node.children:
        check_lists(child, report)


class _Parse:
    def __init__(self, text: Text, start: int, end: int) -> None:
        self.text = text
        self.start = start
        self.written = text.value[start:end]

    def span(self, start: int, end: int) -> Span:
        return self.text.span_of(self.start + start, self.start + end)

    def run(self, root: str, depth: int = 0) -> Syntax:
        code = code_only(self.written)
        self.check_brackets(code)
        if slip := find_slip(code):
            fail(slip.code, self.span(slip.start, slip.end), slip.fault, slip.mend)
        try:
            tree = parsed(rules_parser(), lowered(code), root)
        except UnexpectedInput as error:
            raise TilewrightError([explain(error, self.text, self.start, self.written, root == "line_root")]) from None
        return self.convert(tree, depth)

    def check_brackets(self, code: str) -> None:
        depth = 0
        for match in _BRACKET.finditer(code):
            depth += 1 if match[0] in "([" else -1
            if depth > limits.NESTING:
                fail(Code.LIMIT, self.span(*match.span()), f"the nesting is deeper than the limit of {limits.NESTING}")

    def convert(self, tree: Tree[Token], depth: int) -> Syntax:
        span = self.span(tree.meta.start_pos, tree.meta.end_pos)
        if depth > limits.NESTING + _OUTER_LEVELS:
            fault = f"the nesting is deeper than the limit of {limits.NESTING}"
            fail(Code.LIMIT, span, fault, "each operator in a row counts as a level; name a part under `define`")
        token = next((child for child in tree.children if isinstance(child, Token)), None)
        if token is None:
            children = tuple(self.convert(child, depth + 1) for child in tree.children if isinstance(child, Tree))
            return Syntax(str(tree.data), span, children)
        start = token.start_pos or 0
        end = token.end_pos or 0
        if tree.data == "text":
            start, end = self.inside_marks(start, end)
            return Syntax("text", span, tuple(self.text_parts(start, end, depth)), self.written[start:end])
        word = self.written[start:end] if tree.data == "name" else _OPERATORS.get(token, str(token))
        return Syntax(str(tree.data), self.span(start, end), word=word)

    def inside_marks(self, start: int, end: int) -> tuple[int, int]:
        words = self.written[start + 1 : end - 1]
        if self.written[start] not in PADDED_MARKS:
            return start + 1, end - 1
        first = end - 1 - len(words.lstrip())
        return first, first + len(words.strip())

    def text_parts(self, start: int, end: int, depth: int) -> Iterator[Syntax]:
        """Words, and the formulas in `{ }` between them."""
        for gap in GAP.finditer(self.written, start, end):
            yield Syntax("words", self.span(start, gap.start()), word=self.written[start : gap.start()])
            inner = _Parse(self.text, self.start + gap.start(1), self.start + gap.end(1))
            yield inner.run("formula_root", depth).children[0]
            start = gap.end()
        yield Syntax("words", self.span(start, end), word=self.written[start:end])
