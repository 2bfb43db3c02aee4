"""A review as the terminal shows it."""

from collections.abc import Iterator, Sequence
from functools import partial

from tilewright.api.internal.text import Drawing, Line, Styled
from tilewright.render.terminal import draw_details, draw_legend
from tilewright.reviewing import wording
from tilewright.reviewing.judging import Loss
from tilewright.reviewing.report import Review
from tilewright.tileset.geometry import Square
from tilewright.translation import Catalogue

_ = Catalogue("verdicts").gettext

_MOST_TURNS_SHOWN = 12


def review_lines(review: Review) -> Iterator[Line]:
    yield from (Styled(sentence, "bold") for sentence in wording.headlines(review))
    yield from wording.caveats(review)
    yield from _course(review)
    if review.finished:
        yield from _heading(_("Where the points came from"))
    else:
        yield from _heading(_("Where the points came from, if the game ended here"))
    rows = [[source, *map(str, points)] for source, points in wording.points_by_source(review).items()]
    yield from _table([["", *review.names], *rows, [_("In all"), *map(str, review.outcome.final)]])
    if review.luck:
        yield from _heading(_("Luck of the draw"))
        for name, luck in zip(review.names, review.luck, strict=True):
            yield f"{name}: {wording.luck_in_words(luck)}."
        yield Styled(wording.notes()["luck"], "dim")
    if review.mistakes:
        yield from _heading(_("The moves that cost most"))
        yield Styled(wording.notes()["mistakes"], "dim")
        for place, loss in enumerate(review.mistakes, 1):
            yield from _mistake(review, loss, place)
        yield Drawing(partial(draw_legend, review.outcome.match.state))


def _heading(text: str) -> list[Line]:
    return ["", Styled(text, "bold")]


def _course(review: Review) -> Iterator[Line]:
    tables = [review.history.start, *(turn.after for turn in review.history.turns)]
    chances = review.chances
    turns = list(chances or range(len(tables)))
    stride = -(-len(turns) // _MOST_TURNS_SHOWN)
    rows = []
    for turn in dict.fromkeys([*turns[::stride], turns[-1]]):
        cells = list(map(str, tables[turn].scores))
        if chances:
            shares = (f"({share})" for share in wording.chances(review, turn))
            cells = [f"{cell} {share:>6}" for cell, share in zip(cells, shares, strict=True)]
        rows.append([_("After turn {turn}", turn=turn) if turn else _("At the start"), *cells])
    yield from _heading(_("Scores, and chances of winning") if chances else _("Scores"))
    yield from _table([["", *review.names], *rows])
    if chances:
        yield Styled(wording.notes()["chances"], "dim")


def _mistake(review: Review, loss: Loss, place: int) -> Iterator[Line]:
    yield from _heading(f"{place}. {wording.mistake_heading(review, loss)}")
    lines = {_("Played"): review.played(loss), _("Better"): loss.better}
    for (label, line), words in zip(lines.items(), wording.contrast(review, loss), strict=True):
        yield f"   {label}: {words}"
        for event in review.paid(loss, line):
            yield f"           {review.names[event.player - 1]} {event.points:+} {wording.reason(event)}"
    details = [(label, line.after, next(iter(line.squares()), Square(0, 0))) for label, line in lines.items()]
    yield Drawing(partial(draw_details, details))


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        yield "   ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
