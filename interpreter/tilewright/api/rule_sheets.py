"""The rules as a player reads them."""

from dataclasses import dataclass, field
from pathlib import Path

from tilewright.api.errors import ArgumentError, public_errors
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.printing import PAPERS, card_against, game_under, with_gaps
from tilewright.api.languages import takes_language
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.reading import endings
from tilewright.reading.writing import write_whole
from tilewright.render.rulesheet import teller_of
from tilewright.render.sheets import formats
from tilewright.render.sheets.model import Change, Item, Sheet
from tilewright.render.sheets.words import say

_WRITERS = {
    endings.TEXT: formats.as_text,
    endings.MARKDOWN: formats.as_markdown,
    endings.HTML: formats.as_html,
    endings.PDF: formats.as_text,
}
_CHANGES = {Change.NEW: "new", Change.CHANGED: "changed"}


@dataclass(frozen=True)
class RuleSheet(Result):
    """A card has the title of the game that it changes as its `base`.

    `text` is in the format that was asked for, or for a PDF is plain.
    """

    title: str
    base: str | None
    text: str = field(repr=False)
    _sheet: Sheet = field(repr=False)

    def to_rows(self) -> list[Row]:
        """One for each item."""
        keys = ("chapter", "heading", "text", "change")
        return [{key: row[key] for key in keys} for row in map(_row, self._sheet.items)]

    def _fields(self) -> Row:
        items = list(map(_row, self._sheet.items))
        return {
            "title": self.title,
            "base": self.base,
            "preface": self._sheet.preface,
            "items": items,
            "text": self.text,
        }

    def _lines(self) -> list[str]:
        return self.text.splitlines()

    def _page(self) -> str:
        return formats.as_html(self._sheet)


def _row(item: Item) -> Row:
    return {
        "chapter": say(item.chapter),
        "key": item.key,
        "heading": item.heading,
        "text": item.text,
        "code": item.code,
        "conditions": item.conditions,
        "change": _CHANGES.get(item.change, ""),
        "table": item.table and item.table.rows,
    }


@public_errors()
@takes_language
def rule_sheet(
    rules: AnyRules,
    file: Name | None = None,
    *,
    full: bool = False,
    format: str | None = None,
    players: int | None = None,
    paper: str = "a4",
    parameters: Parameters | None = None,
    overwrite: bool = False,
    language: str | None = None,
) -> RuleSheet:
    """The rules in words. For a house rule it is a card of what that changes, unless it is to be `full`.

    `format` is "text", "markdown", "html" or "pdf": by default, as the ending of `file` says, or text. The result's
    `problems` name the lines that could not be put into words.
    """
    format = _format(format, None if file is None else Path(file))
    paper = arguments.one_of("paper", paper, PAPERS)
    subject = subject_of(rules, parameters)
    if players is not None:
        players = seats.player_count([subject.program], players)
    teller = teller_of(subject.program, players)
    base = game_under(subject)
    if full or base == subject.stack:
        sheet = teller.sheet()
    else:
        sheet, _ = card_against(base, teller, subject, players)
    text = _WRITERS[format](sheet)
    if file is not None:
        write_whole(Path(file), _pdf(sheet, paper) if format == endings.PDF else text, overwrite=overwrite)
    return RuleSheet(sheet.title, sheet.base, text, sheet, problems=with_gaps(subject.program, sheet))


def _format(asked: str | None, file: Path | None) -> str:
    implied = file and endings.format_of(file)
    format = arguments.one_of(
        "format", asked or (implied if implied in _WRITERS else None) or endings.TEXT, list(_WRITERS)
    )
    if file is None and format == endings.PDF:
        raise ArgumentError("file", "a PDF needs a file")
    if file and not asked and endings.is_of_another_format(file, format):
        arguments.file_ending_in("file", file, [endings.ENDINGS[each][0] for each in reversed(_WRITERS)])
    if file:
        arguments.file_for("file", file, format)
    return format


def _pdf(sheet: Sheet, paper: str) -> bytes:
    from tilewright.render.sheets.pdf import as_pdf

    return as_pdf([sheet], paper)
