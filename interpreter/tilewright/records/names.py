"""Players' names in a record."""

import re
from collections.abc import Iterable, Sequence

from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import ItemList, Node, Text
from tilewright.reading.problems import Report
from tilewright.reading.shapes import as_texts, excerpt, is_empty, split
from tilewright.reading.words import fold, whole_number

_SEAT = re.compile(r"(?:p|player\s*)?([0-9]{1,3})", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"[^\W\d_]\w{0,40}(?:[ .-]\w{1,40}){0,3}")


def read_names(node: Node, report: Report) -> tuple[str, ...]:
    """From the value of `players`. There are none if that is a number, or is meant for one."""
    if isinstance(node, ItemList):
        texts = as_texts(node, "a player's name", report)
    else:
        texts = split(node, ",") if isinstance(node, Text) and "," in node.value else []
    names = [" ".join(text.value.split()) for text in texts]
    if all(whole_number(name) is not None for name in names):
        return ()
    for seat, (text, name) in enumerate(zip(texts, names, strict=True), 1):
        like_a_seat = _SEAT.fullmatch(name)
        if is_empty(text):
            report.add(Code.BAD_VALUE, text.span, f"player {seat} has no name")
        elif seat_named(name, names) != seat:
            report.add(Code.BAD_VALUE, text.span, f"two players are called `{name}`", "add an initial to one")
        elif like_a_seat and int(like_a_seat[1]) != seat:
            report.add(Code.BAD_VALUE, text.span, f"player {seat} cannot be called `{name}`, which means another seat")
    return tuple(names)


def can_be_written(names: Sequence[str], actions: Iterable[str]) -> bool:
    """Whether a record with these names is sure to read back: none is like another, a seat or the start of a move."""
    first_words = set(map(_first_word, actions))
    return len(set(map(fold, names))) == len(names) and all(
        _PLAIN_NAME.fullmatch(name) and not _SEAT.match(name) and _first_word(name) not in first_words for name in names
    )


def _first_word(text: str) -> str:
    return fold(re.split(r"[-_\s]", text)[0])


def seat_named(word: str, names: Sequence[str]) -> int | None:
    """From 1."""
    wanted = word.casefold().split()
    return next((seat for seat, name in enumerate(names, 1) if name.casefold().split() == wanted), None)


def marked_seat(move: Text, names: Sequence[str], actions: Iterable[str]) -> tuple[int | None, Text]:
    """The seat, from 0, whose name stands before the move, and the move without it."""
    first_words = set(map(_first_word, actions))
    for gap in reversed(list(re.finditer(r"\s+", move.value)) if names else []):
        name = move.value[: gap.start()]
        seat = seat_named(name, names)
        if seat and fold(name) not in first_words:
            return seat - 1, excerpt(move, gap.end(), len(move.value))
    return None, move
