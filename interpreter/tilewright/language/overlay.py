"""One rulebook file applied to the book so far: adding, replacing and removing by name."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from tilewright.language.blocks import parse_block
from tilewright.language.book import DEFAULTS, Book, Entry, Layer, Part, Table
from tilewright.language.headers import Key, key_identity, read_key
from tilewright.language.schema import (
    GAME,
    GAME_SETTINGS,
    GROUPS,
    PARAMETERS,
    RELATIONS,
    SAYS,
    SECTIONS,
    TOP_KEYS,
    WAIVE,
    Addition,
    FieldSpec,
    Section,
    ValueForm,
)
from tilewright.language.syntax import BROKEN, Syntax, check_lists, parse_formula, parse_prose
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import Document
from tilewright.reading.nodes import Broken, ItemList, Node, Pairs, Text, as_written, loose_text
from tilewright.reading.problems import Report, Span
from tilewright.reading.shapes import as_fields, as_option, as_pairs, as_text, is_empty
from tilewright.reading.waivers import waived_names
from tilewright.reading.words import counted, did_you_mean, fold, nearest


def new_book(span: Span) -> Book:
    return Book(span, {each.name: _new_entry(Key(each.name, span, True), each, DEFAULTS) for each in GAME_SETTINGS})


def _new_entry(key: Key, section: Section, layer: Layer) -> Entry:
    defaults = {field.name: _default(field) for field in section.fields if field.default is not None}
    return Entry(key.name, key.span, layer, key.parameters, key.label, defaults)


@cache
def _default(field: FieldSpec) -> Part:
    text = loose_text("the defaults", field.default or "")
    return Part(text, _read(text, field, Report()), DEFAULTS)


def _read(node: Node, field: FieldSpec, report: Report) -> Syntax:
    what = f"`{field.name}`"
    if isinstance(node, ItemList) and field.form is ValueForm.FORMULA:
        return Syntax("list", node.span, tuple(_read(item, field, report) for item in node.items))
    if isinstance(node, ItemList) and field.form is ValueForm.EFFECT:
        blocks = [_read(item, field, report) for item in node.items]
        lines = (line for block in blocks for line in (block.children if block.kind == "block" else [block]))
        return Syntax("block", node.span, tuple(lines))
    text = as_text(node, what, report)
    if text is None:
        return Syntax(BROKEN, node.span)
    if field.form is ValueForm.FORMULA:
        return parse_formula(text, report)
    if field.form is ValueForm.EFFECT:
        return parse_block(text, report)
    if field.form is ValueForm.PROSE:
        return parse_prose(text, report)
    word = as_option(text, what, field.options, report) if field.options else text.value
    return Syntax(BROKEN if word is None else "words", text.span, word=word or "")


def _says_remove(node: Node) -> bool:
    return isinstance(node, Text) and fold(node.value) == "remove"


def check_required(entry: Entry, section: Section, report: Report, *, quietly: bool = False) -> None:
    """A missing field is filled with a broken one, so that the rest can still be checked."""
    for field in section.fields:
        if field.name not in entry.parts and not field.optional:
            if not quietly:
                fault = f"the {section.noun} `{entry.name}` has no `{field.name}`"
                fault = f"`{GAME}` has no `{entry.name}`" if section in GAME_SETTINGS else fault
                report.add(Code.MISSING_KEY, entry.span, fault, f"add it: {field.says[0].lower()}{field.says[1:-1]}")
            entry.parts[field.name] = Part(loose_text("", ""), Syntax(BROKEN, entry.span), entry.layer)


class Overlay:
    def __init__(self, book: Book, layer: Layer, report: Report) -> None:
        self.book = book
        self.layer = layer
        self.report = report
        self.mentioned: set[str] = set()
        self.has_unread_text = False
        self.unmarked: list[tuple[str, Callable[[], None]]] = []

    def apply(self, document: Document) -> None:
        errors_before = self.report.error_count
        fields = as_fields(document.root, "a rulebook", TOP_KEYS, self.report, self._home_of)
        self.book.has_gaps |= self.report.error_count > errors_before and self.layer.rank == 0
        if SAYS.name in fields:
            preface = Entry("", document.span, self.layer)
            self._set(preface, SAYS, fields[SAYS.name], ())
            self.book.prefaces += preface.parts.values()
        settings = as_fields(fields[GAME], f"`{GAME}`", self.book.game, self.report) if GAME in fields else {}
        for setting in GAME_SETTINGS:
            if node := settings.get(setting.name):
                key = Key(setting.name, node.span, False)
                self._change(self.book.game, setting, self.book.game[setting.name], key, node)
        for section in SECTIONS:
            if section.name in fields:
                self._table(self.book[section], section, fields[section.name], self.layer.rank > 0)
        for name, complain in self.unmarked:
            if name not in self.mentioned and not self.has_unread_text:
                complain()

    def set_parameter(self, name: Text, value: Node, tile_ids: list[str]) -> None:
        """A name that is no parameter's may be a slip for one of the `tile_ids`."""
        entry = self.book[PARAMETERS].get(fold(name.value))
        if entry is None:
            mend = did_you_mean(name.value, [*(entry.name for entry in self.book[PARAMETERS].values()), *tile_ids])
            self.report.add(Code.UNKNOWN_NAME, name.span, f"these rules have no parameter `{name.value}`", mend)
        else:
            self._set(entry, PARAMETERS.fields[0], value, ())

    def _home_of(self, key: str) -> str | None:
        homes = [section.name for section in SECTIONS if fold(key) in self.book[section]]
        homes += [GAME] if fold(key) in self.book.game else []
        return f"indent it under `{homes[0]}:`" if homes else None

    def _table(self, table: Table, section: Section, node: Node, inherits: bool) -> None:
        if section is WAIVE and isinstance(node, Text | ItemList):
            node = Pairs(node.span, [(name, loose_text("", "")) for name in waived_names(node, self.report)])
        identity = partial(key_identity, section=section, table=table)
        pairs = as_pairs(node, f"`{section.name}`", self.report, identity)
        self.book.has_gaps |= not isinstance(node, Pairs) and not is_empty(node)
        inherited = [entry.name for entry in table.values()]
        for text, value in pairs:
            key = read_key(text, section, table, self.report)
            if key is None:
                continue
            entry = table.get(fold(key.name))
            if _says_remove(value):
                self._remove(table, section, key)
            elif entry is None:
                self._add(table, section, key, value, inherited if inherits else None)
            elif key.is_new and entry.layer in self.layer.ancestors:
                fault = f"the {section.noun} `{key.name}` is not new: {entry.span.brief} has it"
                self.report.add(Code.NAME_CLASH, key.span, fault, "drop `new` to change it, or choose another name")
            elif key.is_new:
                self._conflict(key.span, f"the {section.noun} `{key.name}`", entry.span)
                self._add(table, section, key, value, None)
            else:
                self._change(table, section, entry, key, value)

    def _remove(self, table: Table, section: Section, key: Key) -> None:
        entry = table.pop(fold(key.name), None)
        if entry is not None:
            self.book.removed[fold(key.name)] = key.span
            for part in entry.parts.values():
                if self._is_rival(part.layer):
                    self._conflict(key.span, f"the {section.noun} `{key.name}`", part.span)
        elif fold(key.name) not in self.book.removed:
            mend = did_you_mean(key.name, (entry.name for entry in table.values()))
            self.report.add(Code.NOT_INHERITED, key.span, f"there is no {section.noun} `{key.name}` to remove", mend)

    def _add(self, table: Table, section: Section, key: Key, node: Node, inherited: list[str] | None) -> None:
        doubtful = inherited is not None and not key.is_new and section.addition is not Addition.FREE
        if doubtful and section.addition is Addition.MARKED and fold(key.name) in self.book.removed:
            fault = f"the {section.noun} `{key.name}` was removed at {self.book.removed[fold(key.name)].brief}"
            self.report.add(Code.OVERLAY_CONFLICT, key.span, fault + ", so this change has no effect")
            return
        complain = partial(self._not_inherited, section, key, inherited or [])
        if doubtful and section.addition is Addition.MARKED:
            complain()
            if nearest(key.name, inherited or []):
                return
        elif doubtful:
            self.unmarked.append((fold(key.name), complain))
        entry = table[fold(key.name)] = _new_entry(key, section, self.layer)
        errors_before = self.report.error_count
        fields = self._fields(section, key, node)
        misspelt_key = self.report.error_count > errors_before or isinstance(node, Broken)
        self._fill(entry, section, fields, key.parameters, False)
        check_required(entry, section, self.report, quietly=misspelt_key or doubtful)
        self._reorder(table, section, entry, fields)

    def _not_inherited(self, section: Section, key: Key, inherited: list[str]) -> None:
        fault = f"the rules that this extends have no {section.noun} `{key.name}`"
        if section.addition is Addition.MENTIONED:
            fault += ", and nothing here uses it"
        elsewhere = self._home_of(key.name) if section in SECTIONS else None
        if elsewhere is None or section.name in elsewhere:
            elsewhere = f"to add it, write `new {key.name}:`"
        self.report.add(Code.NOT_INHERITED, key.span, fault, did_you_mean(key.name, inherited, elsewhere))

    def _change(self, table: Table, section: Section, entry: Entry, key: Key, node: Node) -> None:
        if len(key.parameters) != len(entry.parameters):
            fault = f"`{entry.name}` takes {counted(len(entry.parameters), 'value')} at {entry.span.brief}"
            header = f"{entry.name}({', '.join(entry.parameters)})" if entry.parameters else entry.name
            self.report.add(Code.WRONG_ARGUMENTS, key.span, fault, f"write `{header}:`")
            return
        fields = self._fields(section, key, node)
        self._fill(entry, section, fields, key.parameters, True)
        entry.label = key.label
        self._reorder(table, section, entry, fields)

    def _fields(self, section: Section, key: Key, node: Node) -> dict[str, Node]:
        first = section.fields[0]
        if isinstance(node, Pairs) and not _is_one_line_with_a_colon(node, key, section):
            return as_fields(node, f"the {section.noun} `{key.name}`", section.keys, self.report)
        return {} if is_empty(node) and first.default is not None else {first.name: node}

    def _fill(
        self, entry: Entry, section: Section, fields: dict[str, Node], parameters: tuple[str, ...], inherits: bool
    ) -> None:
        for field in section.fields:
            if field.name in fields:
                self._set(entry, field, fields[field.name], parameters, section.noun)
        for table in section.tables:
            if table.name in fields:
                self._table(entry.table(table), table, fields[table.name], inherits)

    def _set(self, entry: Entry, field: FieldSpec, node: Node, parameters: tuple[str, ...], noun: str = "") -> None:
        previous = entry.parts.get(field.name)
        if _says_remove(node) and (field.optional or field.default is not None):
            entry.parts.pop(field.name, None)
            if field.default is not None:
                entry.parts[field.name] = replace(_default(field), layer=self.layer)
            return
        syntax = _read(node, field, self.report)
        check_lists(syntax, self.report)
        names = set(syntax.names())
        is_prose = field.form is ValueForm.PROSE
        self.mentioned |= set() if is_prose else names
        self.has_unread_text |= syntax.is_broken()
        keeps_previous = "inherited" in names or field in GROUPS.fields or is_prose
        if previous and noun and self._is_rival(previous.layer) and not keeps_previous:
            self._conflict(syntax.span, f"the {noun} `{entry.name}`", previous.span)
        text = node if isinstance(node, Text) else loose_text("", as_written(node))
        entry.parts[field.name] = Part(text, syntax, self.layer, parameters, previous)

    def _is_rival(self, other: Layer) -> bool:
        """A layer that this one neither is nor builds on."""
        return other is not self.layer and other.rank > 0 and other not in self.layer.ancestors

    def _conflict(self, span: Span, what: str, earlier: Span) -> None:
        fault = f"{what} is also changed at {earlier.brief}, and this one wins"
        self.report.add(Code.OVERLAY_CONFLICT, span, fault, "to keep both, build on `inherited`")

    def _reorder(self, table: Table, section: Section, entry: Entry, fields: dict[str, Node]) -> None:
        for relation in RELATIONS:
            text = as_text(fields[relation], f"`{relation}`", self.report) if relation in fields else None
            if text is None:
                continue
            others = [pair for pair in table.items() if pair[1] is not entry]
            names = [name for name, _ in others]
            if fold(text.value) not in names:
                mend = did_you_mean(text.value, (other.name for _, other in others))
                self.report.add(
                    Code.UNKNOWN_NAME, text.span, f"no earlier {section.noun} is called `{text.value}`", mend
                )
                continue
            position = names.index(fold(text.value))
            others.insert(position + 1 if relation == "after" else position, (fold(entry.name), entry))
            table.clear()
            table.update(others)


def _is_one_line_with_a_colon(node: Pairs, key: Key, section: Section) -> bool:
    """As in `for p in players: p scores 1`, which YAML takes for a table."""
    if len(node.pairs) != 1 or node.in_braces or not isinstance(node.pairs[0][1], Text):
        return False
    first = node.pairs[0][0].value
    return len(first.split()) > 1 and nearest(first, section.keys) is None
