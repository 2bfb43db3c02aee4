"""Each entry's `says`, checked, and what has changed since it was written.

A sentence must not outlive its rule. Where a later file replaces a formula and leaves `says` alone, the sentence is
dropped for the formula; where it builds on `inherited`, both are kept.
"""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.language import schema, tree
from tilewright.language.book import DEFAULTS, Entry, Part
from tilewright.language.declarations import Declarations
from tilewright.language.fixed import fixed_function
from tilewright.language.formulas import check_formula
from tilewright.language.program import Passage
from tilewright.language.schema import Section, ValueForm

PREFACE = "preface"
EARLIER = "where inherited is:"
# Their values are worked out and shown beside the sentence, so a new value does not outdate it.
_SHOWN_BY_VALUE = (schema.PARAMETERS, schema.GROUPS, schema.COUNTERS, schema.HANDS, schema.ROWS)
_WORKINGS = (schema.DEFINE, schema.PROCEDURES, schema.RULES, schema.COUNTERS, schema.GROUPS, schema.TURN)


def check_passages(declarations: Declarations) -> tuple[Passage, ...]:
    book = declarations.book
    passages = [Passage(PREFACE, str(part.layer.rank), _says(part, declarations)) for part in book.prefaces]
    for setting in schema.GAME_SETTINGS:
        passages.append(replace(_passage(book.game[setting.name], setting, declarations), section=schema.GAME))
    for section in schema.SECTIONS:
        for entry in book[section].values():
            said = entry.parts.get(schema.SAYS.name)
            is_told = bool(said.text.value.strip()) if said else not _is_unworded_working(entry, section)
            if is_told or section is schema.TURN:  # an empty `says` hides it
                passages += [_passage(entry, section, declarations), *_details(entry, section)]
    return tuple(passages)


def _is_from_an_expansion(part: Part) -> bool:
    """A built-in expansion puts all that a player needs in its sentences, so its formulas are not shown."""
    return part.layer.is_built_in and part.layer.rank > 0


def _is_unworded_working(entry: Entry, section: Section) -> bool:
    written = (part for part in entry.parts.values() if part.layer is not DEFAULTS)
    return section in _WORKINGS and all(_before_expansions(part) is None for part in written)


def _before_expansions(part: Part) -> Part | None:
    older = (each for each in part.history if each.layer is not DEFAULTS)
    return next((each for each in older if not _is_from_an_expansion(each)), None)


def _says(part: Part, declarations: Declarations) -> tree.Function:
    scope = declarations.scope(part)
    return fixed_function(check_formula(part.syntax, scope), scope, "`says`")


def _passage(entry: Entry, section: Section, declarations: Declarations) -> Passage:
    said = entry.parts.get(schema.SAYS.name)
    says = _says(said, declarations) if said else None
    given = {field: entry.parts[field.name] for field in section.fields if field.name in entry.parts}
    words = tuple((field.name, part.words) for field, part in given.items() if field.form is ValueForm.WORDS)
    code = {
        field.name: part
        for field, part in given.items()
        if field.form in (ValueForm.FORMULA, ValueForm.EFFECT) and part.layer is not DEFAULTS
    }
    if section in _SHOWN_BY_VALUE:
        code = {}
    elif section is schema.PIECES:
        code = {key: part for key, part in code.items() if key == "strength" and not part.layer.is_built_in}
    elif section is schema.BAGS:
        code.pop("holds", None)
    workings = [part for part in code.values() if _is_from_an_expansion(part) and (said or section in _WORKINGS)]
    since = {key: _since(_before_expansions(part) if part in workings else part, said) for key, part in code.items()}
    if any(parts and "inherited" not in parts[0].syntax.names() for parts in since.values()):
        says = None
        since = {key: _since(part, None) for key, part in code.items()}
    written = tuple(
        (key if part is parts[-1] else EARLIER, _text(part)) for key, parts in since.items() for part in parts[::-1]
    )
    is_changed = any(part.layer.rank > entry.layer.rank for part in entry.parts.values() if part not in workings)
    mentions = frozenset(name for part in code.values() for each in _since(part, None) for name in each.syntax.names())
    return Passage(section.name, entry.name, says, written, words, entry.parameters, "", is_changed, mentions)


def _since(part: Part | None, said: Part | None) -> list[Part]:
    """The part and those that it builds on, oldest first, back to the sentence."""
    parts = []
    while part and part.layer is not DEFAULTS and (said is None or part.layer.rank > said.layer.rank):
        parts.append(part)
        part = part.previous if "inherited" in part.syntax.names() else None
    return parts[::-1]


def _details(action: Entry, section: Section) -> Iterator[Passage]:
    """A requirement's name is its sentence, so its formula shows only once a later file has changed it."""
    for table in section.tables:
        for entry in action.table(table).values():
            (part,) = entry.parts.values()
            is_changed = part.layer is not entry.layer and not _is_from_an_expansion(part)
            changed = (("changed to", _text(part)),) if is_changed else ()
            yield Passage(table.name, entry.name, None, changed, within=action.name)


def _text(part: Part) -> str:
    return part.text.value.strip()
