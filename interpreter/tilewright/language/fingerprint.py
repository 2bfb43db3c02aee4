"""The digest by which a record notices that its rules or tiles have changed.

A built-in rulebook counts as it was first released, in `rulebook/released-outlines.json`. So
correcting or rewording one does not make every saved game warn that its rules have changed.
"""

import hashlib
import json
from collections.abc import Iterable
from functools import cache

from tilewright.language import schema
from tilewright.reading.documents import RULEBOOK, SHIPPED, TILESET, Document
from tilewright.reading.nodes import Text, outline
from tilewright.reading.words import fold
from tilewright.tileset import art

_DIGITS = 12
_CLAIMS = [section.name for section in schema.CLAIMS]
_NOT_RULES = (RULEBOOK, TILESET, "format", "says", "extends", *art.KEYS, *_CLAIMS)


def fingerprint(documents: Iterable[Document]) -> str:
    text = "\n".join(section for document in documents for section in _outlines(document))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]


def _outlines(document: Document) -> list[str]:
    if document.kind == RULEBOOK and document.builtin_name in _released():
        return _released()[document.builtin_name]
    return [
        outline(value)
        for key, value in document.root.pairs
        if fold(key.value) not in _NOT_RULES and not isinstance(value, Text)
    ]


@cache
def _released() -> dict[str, list[str]]:
    path = SHIPPED["rulebook"] / "released-outlines.json"
    return dict(json.loads(path.read_text(encoding="utf-8")))
