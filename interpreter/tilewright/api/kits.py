"""One file to print, with all that a group needs beyond the box."""

import os
from dataclasses import dataclass, field

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.printing import card_against, cutting_of, game_under, with_gaps
from tilewright.api.languages import takes_language
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.reading.documents import Document
from tilewright.reading.writing import check_writable, write_whole
from tilewright.records.subject import Subject
from tilewright.render.rulesheet import teller_of
from tilewright.render.sheets.box import Box
from tilewright.translation import Catalogue, listed

_ = Catalogue("sheets").gettext
ngettext = Catalogue("sheets").ngettext


@dataclass(frozen=True)
class Kit(Result):
    """`tiles`, `tokens` and `pieces` are how many there are to cut out. `record` is the one that gave the example."""

    file: str | None
    title: str
    tiles: int
    tokens: int
    pieces: int
    record: str | None
    pdf: bytes = field(repr=False)

    def _fields(self) -> Row:
        return {key: getattr(self, key) for key in ("file", "title", "tiles", "tokens", "pieces", "record")}

    def _lines(self) -> list[str]:
        things = {
            ngettext("{n:,} tile", "{n:,} tiles", self.tiles): self.tiles,
            ngettext("{n:,} token", "{n:,} tokens", self.tokens): self.tokens,
            ngettext("{n:,} piece", "{n:,} pieces", self.pieces): self.pieces,
        }
        values = {"title": self.title, "things": listed(each for each in things if things[each]) or _("nothing")}
        if self.file:
            what = _("Wrote {file}: the kit of {title}, with {things} to cut out.", file=self.file, **values)
        else:
            what = _("The kit of {title}, with {things} to cut out.", **values)
        if self.record:
            return [what, _("Its scoring example is from {record}.", record=self.record)]
        return [what, _("It has no scoring example. For one, put a record in which someone scores beside the rules.")]


@public_errors()
@takes_language
def kit(
    rules: AnyRules,
    file: Name | None = None,
    *,
    record: Name | None = None,
    players: int | None = None,
    size: float = 45,
    paper: str = "a4",
    backs: bool = False,
    parameters: Parameters | None = None,
    overwrite: bool = False,
    language: str | None = None,
) -> Kit:
    """A PDF of the card, what goes in and out of the box, a scoring example, and the things to cut out.

    The example is from `record`, or else from a record of these rules that lies beside them or in a folder `records`.
    `size` is a tile's side in millimetres.
    """
    from tilewright.api.internal.scoring_examples import best_example
    from tilewright.render.sheets.kit import kit_pdf

    path = None if file is None else arguments.file_ending_in("file", file, (".pdf",))
    cutting = cutting_of(paper, size, backs=backs)
    if path:
        check_writable(path, overwrite=overwrite)
    subject = subject_of(rules, parameters)
    players = None if players is None else seats.player_count([subject.program], players)
    teller = teller_of(subject.program, players)
    boxed = _boxed(subject)
    if boxed == list(subject.stack) and not subject.settings:
        sheet = teller.sheet()
        owned = Box((), {}, {}, {})
    else:
        sheet, owned = card_against(boxed, teller, subject, players)
    found = best_example(subject, boxed, None if record is None else os.fspath(record), teller.vocabulary)
    source, example = found or (None, None)
    pdf = kit_pdf(sheet, teller, owned, example, cutting)
    if path:
        write_whole(path, pdf, overwrite=overwrite)
    added = teller.box.without(owned)
    return Kit(
        file=str(path) if path else None,
        title=sheet.title,
        tiles=added.tile_count,
        tokens=sum(added.tokens.values()),
        pieces=sum(added.pieces.values()),
        record=source,
        pdf=pdf,
        problems=with_gaps(subject.program, sheet),
    )


def _boxed(subject: Subject) -> list[Document]:
    """What a group is taken to own: the game, and the built-in expansions that the stack extends."""
    first, *others = game_under(subject)
    return [first, *(document for document in others if document.builtin_name)]
