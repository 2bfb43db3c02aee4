"""The rules as a player reads them."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.language.loader import base_of, load_program
from tilewright.reading.writing import write_whole
from tilewright.render import rulesheet_formats
from tilewright.render.rulesheet import Sheet, card, teller_of

_WRITERS = {
    "text": rulesheet_formats.as_text,
    "markdown": rulesheet_formats.as_markdown,
    "html": rulesheet_formats.as_html,
}
_FORMAT_OF = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}


@dataclass(frozen=True)
class RuleSheet(Result):
    """A card has the title of the game that it changes as its `base`. `text` is in the format that was asked for."""

    title: str
    base: str | None
    text: str = field(repr=False)
    _sheet: Sheet = field(repr=False)

    def to_rows(self) -> list[Row]:
        """One for each item."""
        keys = ("chapter", "heading", "text", "change")
        return [{key: getattr(item, key) for key in keys} for item in self._sheet.items]

    def _fields(self) -> Row:
        return {**asdict(self._sheet), "text": self.text}

    def _lines(self) -> list[str]:
        return self.text.splitlines()

    def _page(self) -> str:
        return rulesheet_formats.as_html(self._sheet)


@public_errors()
def rule_sheet(
    rules: AnyRules,
    file: Name | None = None,
    *,
    full: bool = False,
    format: str | None = None,
    players: int | None = None,
    parameters: Parameters | None = None,
    overwrite: bool = False,
) -> RuleSheet:
    """The rules in words. For a house rule it is a card of what that changes, unless it is to be `full`.

    `format` is "text", "markdown" or "html": by default, as the ending of `file` says, or text.
    """
    ending = "" if file is None else Path(file).suffix.lower()
    writer = _WRITERS[arguments.one_of("format", format or _FORMAT_OF.get(ending, "text"), list(_WRITERS))]
    subject = subject_of(rules, parameters)
    if players is not None:
        players = seats.player_count([subject.program], players)
    teller = teller_of(subject.program, players)
    base = base_of(subject.stack, subject.library)
    if full or base == subject.stack:
        sheet = teller.sheet()
    else:
        sheet = card(teller, teller_of(load_program(base, [], subject.library), players))
    text = writer(sheet)
    if file is not None:
        write_whole(Path(file), text, overwrite=overwrite)
    return RuleSheet(sheet.title, sheet.base, text, sheet, problems=subject.program.warnings)
