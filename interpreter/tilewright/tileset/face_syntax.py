"""A face as written, before its words are looked up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.grammars import build_parser, lowered, parsed
from tilewright.reading.look_alikes import in_latin, mixed_word_mend
from tilewright.reading.nodes import Text
from tilewright.reading.problems import Span
from tilewright.reading.words import did_you_mean, whole_number
from tilewright.tileset.geometry import CORNERS, SLOTS

KEYWORDS = ("to", "over", "beside", "with", "and")
_SHAPE = "a segment is `TERRAIN SIDES with SYMBOLS`, and `;` parts segments"


class FaceFault(Exception):
    def __init__(self, code: Code, span: Span, fault: str, mend: str = "") -> None:
        self.code = code
        self.span = span
        self.fault = fault
        self.mend = mend


@dataclass(frozen=True)
class Word:
    text: str
    span: Span


@dataclass
class WrittenSegment:
    """Sides and half-sides are slots; a whole side is its middle slot."""

    terrain: Word
    slots: list[int] = field(default_factory=list)
    target: Word | None = None
    target_slots: list[int] = field(default_factory=list)
    over: Word | None = None
    beside: list[int] = field(default_factory=list)
    shares: list[int] = field(default_factory=list)
    symbols: list[tuple[int, Word]] = field(default_factory=list)


@dataclass(frozen=True)
class WrittenFace:
    segments: list[WrittenSegment]
    marks: list[tuple[int, Word]]


@cache
def face_parser(*, strict: bool = False) -> Lark:
    return build_parser(__package__, "face.lark", ["face"], strict=strict)


def parse_face(texts: Sequence[Text]) -> WrittenFace:
    """A face that is `like` another has that one's text before its own."""
    parts = [(text, part) for text in texts for part in _parts(text)]
    if len(parts) > limits.SEGMENTS_ON_A_FACE:
        raise FaceFault(Code.LIMIT, texts[-1].span, f"more segments than the limit of {limits.SEGMENTS_ON_A_FACE}")
    segments = [_segment(text, part) for text, part in parts if part.data == "segment"]
    marks = [mark for text, part in parts if part.data == "symbols" for mark in _symbols(text, part)]
    return WrittenFace(segments, marks)


def _parts(text: Text) -> list[Tree[Token]]:
    try:
        tree = parsed(face_parser(), lowered(text.value))
    except UnexpectedInput as error:
        raise _unreadable(text, error) from None
    return _trees(tree)


def _unreadable(text: Text, error: UnexpectedInput) -> FaceFault:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        end = len(text.value.rstrip())
        return FaceFault(Code.BAD_FACE, text.span_of(end, end), "the face stops too soon", _SHAPE)
    start = error.pos_in_stream or 0
    found = re.match(r"\w+|.", text.value[start:], re.DOTALL)
    word = found[0] if found else ""
    mend = "part symbols with a comma, and segments with `;`" if " with " in text.value[:start].lower() else _SHAPE
    span = text.span_of(start, start + len(word))
    return FaceFault(Code.BAD_FACE, span, f"`{word}` cannot stand here", mixed_word_mend(text.value) or mend)


def _trees(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def _words(text: Text, tree: Tree[Token]) -> list[Word]:
    tokens = [child for child in tree.children if isinstance(child, Token)]
    return [Word(str(token), text.span_of(token.start_pos or 0, token.end_pos or 0)) for token in tokens]


def _segment(text: Text, tree: Tree[Token]) -> WrittenSegment:
    segment = WrittenSegment(_words(text, tree)[0])
    seen = set()
    for clause in _trees(tree):
        if clause.data in seen:
            span = text.span_of(clause.meta.start_pos, clause.meta.end_pos)
            raise FaceFault(Code.BAD_FACE, span, "a segment says this only once", "part segments with `;`")
        seen.add(clause.data)
        if clause.data == "sides":
            segment.slots = _slots(text, [clause])
        elif clause.data == "target":
            segment.target = _words(text, clause)[0]
            segment.target_slots = _slots(text, _trees(clause))
        elif clause.data == "bridge":
            segment.over = _words(text, clause)[0]
        elif clause.data == "beside":
            segment.beside = _slots(text, _trees(clause))
        elif clause.data == "sharing":
            segment.shares = _slots(text, _trees(clause))
        else:
            segment.symbols = _symbols(text, clause)
    return segment


def _symbols(text: Text, clause: Tree[Token]) -> list[tuple[int, Word]]:
    return [_symbol(_words(text, symbol)) for symbol in _trees(clause)]


def _slots(text: Text, lists: list[Tree[Token]]) -> list[int]:
    slots = []
    for word in (word for sides in lists for word in _words(text, sides)):
        for name in word.text.upper().replace("Е", "E").split("-"):  # a Cyrillic keyboard has its own Е
            if name not in SLOTS:
                raise FaceFault(Code.BAD_FACE, word.span, f"`{name.lower()}` is not a side", _side_mend(name))
            if SLOTS.index(name) in slots:
                raise FaceFault(Code.SIDE_TAKEN, word.span, f"{name} is given twice")
            slots.append(SLOTS.index(name))
    return slots


def _side_mend(name: str) -> str:
    if in_latin(name) in SLOTS:
        return did_you_mean(name, SLOTS)
    if name in CORNERS or set(name) <= set("NESW"):
        return f"did you mean `{'-'.join(name)}`?"
    if name in ("NORTH", "EAST", "SOUTH", "WEST"):
        return f"did you mean `{name[0]}`?"
    return did_you_mean(
        name.lower(), KEYWORDS, "the sides are N, E, S and W; symbols follow `with`, and `;` parts segments"
    )


def _symbol(words: list[Word]) -> tuple[int, Word]:
    count = whole_number(words[0].text.rstrip("xх×* \n")) if len(words) == 2 else 1
    if count is None or not 1 <= count <= limits.SYMBOLS_ON_A_SEGMENT:
        raise FaceFault(Code.BAD_COUNT, words[0].span, f"a symbol is there 1 to {limits.SYMBOLS_ON_A_SEGMENT} times")
    return count, words[-1]
