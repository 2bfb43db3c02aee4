"""Lark's errors, put in a designer's words with the likely mend."""

import re

from lark import UnexpectedInput, UnexpectedToken

from tilewright.language.quotations import QUOTATION_MARKS, code_only
from tilewright.reading.catalogue import Code
from tilewright.reading.look_alikes import mixed_word_mend
from tilewright.reading.nodes import Text
from tilewright.reading.numbers import number_mend, percentage_mend
from tilewright.reading.problems import Problem, problem
from tilewright.reading.words import NAME_PATTERN, appearance, nearest
from tilewright.reading.yaml_faults import cut_at_hash

# How each effect is written, by the word that marks it.
SHAPES = {
    "for": "for NAME in LIST:",
    "repeat": "repeat NUMBER times until CONDITION:",
    "if": "if CONDITION:",
    "elif": "elif CONDITION:",
    "else": "else:",
    "let": "let NAME = VALUE",
    "move": "move THING from PLACE to PLACE",
    "draw": "draw NUMBER from BAG to PLACE",
    "lay": "lay TILE from PLACE on SQUARE turned ROTATION",
    "build": "build KIND on POINT as NAME",
    "roll": "roll DIE as NAME",
    "run": "run STEP",
    "complete": "complete features",
    "end": "end turn",
    "scores": 'PLAYER scores NUMBER for "why"',
    "may": "PLAYER may ACTION",
    "must": "PLAYER must ACTION",
    "joins": "FEATURE joins FEATURE",
}
_VERBS = ("scores", "may", "must", "joins")  # these follow their subject
_KEYWORDS = {
    *(word for shape in SHAPES.values() for word in re.findall("[a-z]+", shape)),
    *("and", "or", "not", "of", "every", "everything"),
}
_MENDS = {
    "=": "compare with `==`",
    "!": "write `not`",
    "&": "write `and`",
    "|": "write `or`",
    **dict.fromkeys("'‘’‚`", 'text stands in "double quotes"'),
    **dict.fromkeys(QUOTATION_MARKS, "this quote is not closed"),
    "^": "there are no powers; multiply",
    ";": "give each effect its own line, and part values with commas",
}
_WORDS_UP_TO_THE_VERB = 3
_WORD = re.compile(rf"{NAME_PATTERN}|[0-9]+|[<>=!]=|.", re.DOTALL)


def explain(error: UnexpectedInput, text: Text, offset: int, written: str, is_effect: bool) -> Problem:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return _stops_short(text, offset, written, is_effect)
    start = error.pos_in_stream or 0
    # A keyword can match the front of a longer word.
    while start and written[start - 1].isalpha() and written[start : start + 1].isalpha():
        start -= 1
    match = _WORD.match(written, start)
    word = match[0] if match else ""
    span = text.span_of(offset + start, offset + start + len(word))
    if word in QUOTATION_MARKS and (comment := text.comment) and set(comment.text) & set(QUOTATION_MARKS):
        return cut_at_hash(comment, "quotation")
    mend = _mistyped_keyword(written) or _mend(word, written, start)
    if not mend and is_effect:
        runs_on = "\n" not in text.value and span.line > text.span.line
        mend = "to keep the lines apart, write `|` after the colon above" if runs_on else _shape(written)
    return problem(Code.SYNTAX, span, f"`{word}` cannot stand here", mend)


def _stops_short(text: Text, offset: int, written: str, is_effect: bool) -> Problem:
    end = offset + len(re.sub(r"#[^\n\"]*\s*$", "", written).rstrip())
    last = text.span_of(end - 1, end) if end > offset else text.span_of(end, end)
    after = last.column if end > offset else last.column - 1
    if comment := re.match(r"\s*#", last.excerpt[after:]):
        span = text.source.span(last.line - 1, after + comment.end() - 1)
        fault = "`#` starts a comment, so the formula is cut short here"
        return problem(Code.CUT_AT_HASH, span, fault, "to count things, write `len(...)` or `count(...)`")
    if mend := _mistyped_keyword(written):
        return problem(Code.SYNTAX, last, "this cannot be read", mend)
    if not written.strip():
        return problem(Code.SYNTAX, last, "a value is missing here")
    if written.count("(") + written.count("[") > written.count(")") + written.count("]"):
        return problem(Code.SYNTAX, last, "a bracket is still open at the end", "close it")
    if not is_effect:
        mend = "write `VALUE if CONDITION else OTHER`" if re.search(r"\bif\b(?!.*\belse\b)", written) else ""
        return problem(Code.SYNTAX, last, "the formula stops too soon", mend)
    return problem(Code.SYNTAX, last, "the line stops too soon", _shape(written))


def _mistyped_keyword(written: str) -> str:
    """The parser stumbles only later, since it takes such a word for a name."""
    words = re.findall(r"\w+", code_only(written))
    return mixed_word_mend(" ".join(word for word in words if appearance(word) in _KEYWORDS))


def _mend(word: str, written: str, start: int) -> str:
    before = written[:start]
    if before.rstrip()[-1:].isdigit() and (mend := number_mend(written, start)):
        if word == ",":
            return f"{mend}. A list stands in `[ ]`, and a square is `square(x, y)`"
        return f"{mend}; for a half, write `/ 2`" if "decimal" in mend else mend
    if word.lower() in ("percent", "per", "pct"):
        return percentage_mend("N")
    if word == ".":
        return "write `size(f)`, not `f.size`"
    if word == ",":
        return "a list stands in `[ ]`"
    if word in ("<", ">", "<=", ">=", "==", "!="):
        return "join two comparisons with `and`; the others are `==`, `!=`, `<=` and `>=`"
    if word.lower() == "x":
        return "multiply with `*`"
    if word.lower() in ("points", "point") and "scores" in before:
        return f"leave `{word}` out"
    return _MENDS.get(word, "")


def _shape(written: str) -> str:
    words = re.findall(r"\w+", written.lower())
    body = re.findall(r"\w+", written.lower().partition(":")[2])
    for candidates in (body, words):
        marks = [*candidates[:1], *(word for word in candidates[1:] if word in _VERBS)]
        if mark := next((mark for mark in marks if mark in SHAPES), None):
            return f"write `{SHAPES[mark]}`"
    subject_aside = [word for word in words[:_WORDS_UP_TO_THE_VERB] if word != "player"]
    meant = next((near for word in subject_aside if (near := nearest(word, SHAPES))), None)
    return f"did you mean `{SHAPES[meant]}`?" if meant else "an effect is a line such as `player scores 3`"
