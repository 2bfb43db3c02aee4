"""Each entry's `says`, checked, and kept only if it is still true."""

from collections.abc import Iterator

from tilewright.language import schema, tree
from tilewright.language.book import DEFAULTS, Entry, Part
from tilewright.language.declarations import Declarations
from tilewright.language.fixed import fixed_function
from tilewright.language.formulas import check_formula
from tilewright.language.outdating import Changes, in_force, is_from_an_expansion, rule_parts
from tilewright.language.passage import PREFACE, Passage
from tilewright.language.schema import Section, ValueForm

# A built-in expansion puts all that a player needs in its sentences. Without one, these are its workings.
_WORKINGS = (schema.RULES, schema.TURN, schema.HANDS, schema.ROWS)


def check_passages(declarations: Declarations) -> tuple[Passage, ...]:
    book = declarations.book
    changes = Changes(book, declarations.tileset.terrains)
    passages = []
    for part in book.prefaces:
        says = _says(part, declarations)
        if part.layer not in changes.outdated_prefaces:
            passages.append(Passage(PREFACE, str(part.layer.rank), part.span, says))
    for setting in schema.GAME_SETTINGS:
        passages.append(_passage(book.game[setting.name], setting, declarations, changes))
    for section in schema.SECTIONS:
        for entry in book[section].values():
            passages += [_passage(entry, section, declarations, changes), *_details(entry, section)]
    return tuple(passages)


def _says(part: Part, declarations: Declarations) -> tree.Function:
    scope = declarations.scope(part)
    return fixed_function(check_formula(part.syntax, scope), scope, "`says`")


def _passage(entry: Entry, section: Section, declarations: Declarations, changes: Changes) -> Passage:
    said = entry.parts.get(schema.SAYS.name)
    says = _says(said, declarations) if said else None
    parts = rule_parts(entry, section)
    words = {field.name for field in section.fields if field.form is ValueForm.WORDS}
    in_order = [(key, each) for key, part in parts.items() if key not in words for each in in_force(part)[::-1]]
    formulas = [part for _, part in in_order]
    is_working = said is None and section in _WORKINGS and is_from_an_expansion(entry.layer)
    is_silent = is_working or (said is not None and not said.text.value.strip())
    cause = changes.outdating(entry, section, said, is_silent=is_silent) if said or is_working else None
    is_told = said is not None and not is_silent and cause is None
    latest = max(formulas, key=lambda part: part.layer.rank, default=None)
    return Passage(
        section=schema.GAME if section in schema.GAME_SETTINGS else section.name,
        name=entry.name,
        span=cause or (latest.span if latest and latest.layer.rank > entry.layer.rank else entry.span),
        says=says if is_told else None,
        also_says=tuple(_says(part, declarations) for part in _rival_sentences(said, formulas)) if is_told else (),
        additions=changes.additions(entry, section, said) if said and is_told else frozenset(),
        formulas=tuple((key, part.text.value.strip()) for key, part in in_order),
        words=tuple((key, part.words) for key, part in parts.items() if key in words),
        parameters=entry.parameters,
        uses=frozenset(changes.names_used(entry, section, said)),
        is_changed=any(part.layer.rank > max(entry.layer.rank, 0) for part in parts.values()),
        is_hidden=is_silent and cause is None,
        is_outdated=cause is not None,
    )


def _rival_sentences(said: Part | None, formulas: list[Part]) -> Iterator[Part]:
    """Two layers of a stack can each add to one entry, and each say only what it adds."""
    contributors = {part.layer for part in formulas}
    history = said.history if said else []
    for position, part in enumerate(history[1:], 1):
        is_restated = any(part.layer in later.layer.ancestors for later in history[:position])
        if part.layer in contributors and part.layer.rank > 0 and not is_restated and part.text.value.strip():
            yield part


def _details(action: Entry, section: Section) -> Iterator[Passage]:
    """A requirement's name is its sentence, until a later file changes its formula."""
    for table in section.tables:
        for entry in action.table(table).values():
            (part,) = entry.parts.values()
            is_changed = part.layer not in (entry.layer, DEFAULTS) and not is_from_an_expansion(part.layer)
            said = action.parts.get(schema.SAYS.name)
            yield Passage(
                table.name,
                entry.name,
                part.span,
                formulas=(("value", part.text.value.strip()),),
                within=action.name,
                is_hidden=is_changed and said is not None and said.layer.rank >= part.layer.rank,
                is_outdated=is_changed,
            )
