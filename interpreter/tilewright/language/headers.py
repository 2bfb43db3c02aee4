"""The key of an entry: `new`, its name, and its parameters or label."""

import re
from dataclasses import dataclass

from tilewright.language.book import Table
from tilewright.language.schema import Header, Section
from tilewright.language.syntax import RESERVED
from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import Text
from tilewright.reading.problems import Report, Span
from tilewright.reading.words import fold, is_name

_NEW = re.compile(r"new\s+", re.IGNORECASE)
_BRACKETED = re.compile(r"([^()]*)\((.*)\)", re.DOTALL)


@dataclass(frozen=True)
class Key:
    name: str
    span: Span
    is_new: bool
    parameters: tuple[str, ...] = ()
    label: str = ""


def _split(key: str, section: Section, table: Table) -> tuple[bool, str, str | None]:
    name = key.strip()
    brackets = None
    if section.header is not Header.SENTENCE and (match := _BRACKETED.fullmatch(name)):
        name = match[1].strip()
        brackets = match[2]
    marker = _NEW.match(name) if fold(name) not in table else None
    return bool(marker), name[marker.end() :] if marker else name, brackets


def key_identity(key: str, section: Section, table: Table) -> str:
    return fold(_split(key, section, table)[1])


def read_key(key: Text, section: Section, table: Table, report: Report) -> Key | None:
    is_new, name, brackets = _split(key.value, section, table)
    if section.header is Header.SENTENCE:
        return Key(" ".join(name.split()), key.span, is_new)
    name = "_".join(name.lower().split())
    parameters: tuple[str, ...] = ()
    if brackets is not None and section.header is Header.NAME:
        report.add(Code.BAD_NAME, key.span, f"the {section.noun} `{name}` takes nothing in brackets")
    elif brackets and brackets.strip() and section.header is Header.PARAMETERS:
        parameters = tuple(fold(parameter) for parameter in brackets.split(","))
    for word in (name, *parameters):
        if not is_name(word) or fold(word) in RESERVED:
            mend = (
                "that word belongs to the language" if is_name(word) else "use letters, digits and `_`, a letter first"
            )
            report.add(Code.BAD_NAME, key.span, f"`{word}` cannot be a name", mend)
            return None
    label = " ".join(brackets.split()) if brackets and section.header is Header.LABEL else ""
    return Key(name, key.span, is_new, parameters, label)
