"""A rulebook's numbers, and the actions and rules that it can switch off."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tilewright.api.errors import ArgumentError
from tilewright.api.internal.design import yaml_edits
from tilewright.api.internal.design.design import Design, Rulebook, Texts, is_translated, real
from tilewright.language import schema
from tilewright.language.book import Entry
from tilewright.language.types import NUMBER, TRUTH, list_of
from tilewright.language.vocabulary import sentence_key
from tilewright.reading.catalogue import Code
from tilewright.reading.words import fold
from tilewright.translation import Catalogue

_ = Catalogue("studio-design").gettext

Json = dict[str, Any]
Setting = int | bool | list[int]

REMOVE = "remove"
SWITCHABLE = {section.name: section for section in (schema.ACTIONS, schema.RULES, schema.INVARIANTS)}
_CONTROLS = {NUMBER: "number", TRUTH: "truth", list_of(NUMBER): "list"}


def _value(rules: Rulebook | None, name: str) -> object:
    """None if it depends on the number of players."""
    values = list(rules.values(name).values()) if rules and name in rules.program.parameters else [None]
    if any(value != values[0] for value in values):
        return None
    return list(values[0]) if isinstance(values[0], tuple) else values[0]


def _meaning(rules: Rulebook, entry: Entry) -> str:
    """Its `says`; else the comment beside it; else a sentence that quotes it."""
    if said := rules.says(schema.PARAMETERS.name, entry.name):
        return said
    if comment := re.search(r"\s#+\s*(.+)", entry.span.excerpt):
        return comment[1]
    for section in schema.SECTIONS:
        for other in rules.book[section].values():
            says = other.parts.get(schema.SAYS.name)
            if says and fold(entry.name) in says.syntax.names() and (said := rules.says(section.name, other.name)):
                return said
    return ""


def _labels(rules: Rulebook, entry: Entry) -> dict[str, str]:
    """Where a parameter's `says` is translated and its name is not, the first is all that is shown."""
    vocabulary = rules.program.vocabulary
    says = entry.parts.get(schema.SAYS.name)
    if says and sentence_key(says.syntax.word) in vocabulary.sentences and not is_translated(entry.name, vocabulary):
        return {"title": _meaning(rules, entry), "meaning": ""}
    return {"title": rules.heading(entry.name), "meaning": _meaning(rules, entry)}


def _title_of(design: Design, entry: Entry) -> str:
    document = design.library.opened[real(entry.span.file)]
    return design.vocabulary.text(document.title or document.path.stem)


def _is_worked_out_here(design: Design, entry: Entry) -> bool:
    """From numbers that the file itself brings, which a plain value would leave with no use."""
    parameters = design.rules.book[schema.PARAMETERS]
    used = (parameters[name] for name in entry.parts["value"].syntax.names() if name in parameters)
    return bool(design.ancestors) and any(real(each.span.file) == design.path for each in used)


def numbers(design: Design) -> Iterator[Json]:
    """`control` is "formula" for one that only its text can change."""
    rules = design.rules
    short = [each.message for each in design.warnings if each.code == Code.SHORT_TABLE.label]
    for entry in rules.book[schema.PARAMETERS].values():
        part = entry.parts["value"]
        value = _value(rules, entry.name)
        control = _CONTROLS.get(rules.program.parameters[entry.name].body.type, "formula")
        if (value is None and control != "number") or _is_worked_out_here(design, entry):
            control = "formula"
        is_inherited = real(entry.span.file) != design.path
        has_value = control != "formula"
        yield {
            "name": entry.name,
            **_labels(rules, entry),
            "origin": _title_of(design, entry),
            "control": control,
            "value": value if has_value else None,
            "by_players": rules.values(entry.name) if has_value and value is None else None,
            "was": _value(design.base, entry.name) if has_value and is_inherited else None,
            "is_changed": is_inherited and real(part.span.file) == design.path,
            "is_too_short": any(f"`{entry.name}`" in message for message in short),
            "formula": part.text.value.strip(),
            "place": (part.span.file, part.span.line),
        }


def _value_keys(text: str, name: str) -> list[str]:
    keys = [schema.PARAMETERS.name, name]
    return [*keys, "value"] if isinstance(yaml_edits.get(text, keys), Mapping) else keys


def with_number(text: str, name: str, value: Setting) -> str:
    written = list(map(str, value)) if isinstance(value, list) else str(value).lower()
    return yaml_edits.put(text, _value_keys(text, name), written)


def reset_number(design: Design, name: str) -> Texts:
    return {design.path: yaml_edits.drop(design.text, _value_keys(design.text, name))}


def set_number(design: Design, name: str, value: Setting) -> Texts:
    """A number that is put back to what it was leaves no line behind."""
    if name not in design.rules.program.parameters:
        raise ArgumentError("name", _("These rules have no number called `{name}`.", name=name))
    if value == _value(design.base, name):
        texts = reset_number(design, name)
        without = design.after_if_sound(texts)
        if without and _value(without.rules, name) == value:
            return texts
    return {design.path: with_number(design.text, name, value)}


def _is_removal(value: object) -> bool:
    return isinstance(value, str) and fold(value) == REMOVE


def switches(design: Design) -> Iterator[Json]:
    """The inherited actions and rules. One that the file changes is locked, since switching it off would lose that."""
    base = design.base or design.rules
    for section in (schema.ACTIONS, schema.RULES):
        written = yaml_edits.get(design.text, [section.name])
        own = {fold(key): value for key, value in written.items()} if isinstance(written, Mapping) else {}
        for key, entry in base.book[section].items():
            is_on = key in design.rules.book[section]
            yield {
                "section": section.name,
                "name": entry.name,
                "title": design.rules.heading(entry.name),
                "meaning": (design.rules if is_on else base).says(section.name, entry.name),
                "is_on": is_on,
                "is_locked": design.base is None or not _is_removal(own.get(key, REMOVE)),
            }


def switch(design: Design, section: str, name: str, *, on: bool) -> Texts:
    if section not in SWITCHABLE:
        raise ArgumentError("section", f"Nothing under `{section}` can be switched off.")
    keys = [section, name]
    if not _is_removal(yaml_edits.get(design.text, keys) or REMOVE):
        raise ArgumentError(
            "name", _("This file changes “{name}”. Take that out of its text first.", name=design.rules.heading(name))
        )
    return {design.path: yaml_edits.drop(design.text, keys) if on else yaml_edits.put(design.text, keys, REMOVE)}
