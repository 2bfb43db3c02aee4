"""Sheets as a PDF. Each is set in smaller type, if that is what it takes to fit one page."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    HRFlowable,
    Image,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
)
from reportlab.platypus import Table as Grid

from tilewright.reading.problems import printable
from tilewright.render.pictures.printing import BOLD_FONT, FONT, PAPERS, prepare_fonts
from tilewright.render.pictures.raster import as_png
from tilewright.render.sheets.illustrations import Illustrator
from tilewright.render.sheets.model import Item, Picture, Sheet, Subject, Table
from tilewright.tileset.model import Face

_MARGIN = 14 * mm
_SCALES = (1.15, 1.0, 0.92, 0.85)
_SMALLEST_SCALES = (0.78, 0.72)
_TYPE = 10.0  # points, at a scale of 1
_HEADINGS = 0.25  # of the width
_GAP = 2.5 * mm
_DOTS_A_MM = 14
_INK, _GREY, _ACCENT, _TINT, _RULE = "#222222", "#666666", "#b5832f", "#faf3e3", "#b9ad94"
_HAIRLINE = "#ddd6c6"
_BARE = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]


def as_pdf(sheets: Sequence[Sheet], paper: str, further_pages: Sequence[Flowable] = ()) -> bytes:
    """Each sheet starts a page."""
    prepare_fonts()
    size = PAPERS[paper][0] * mm, PAPERS[paper][1] * mm
    width, height = size[0] - 2 * _MARGIN, size[1] - 2 * _MARGIN
    pictures = _Pictures(Illustrator(sheets[0].table))
    story: list[Flowable] = []
    for sheet in sheets:
        story += [*_fitted(sheet, pictures, width, height), PageBreak()]
    for page in further_pages:
        story += [page, PageBreak()]
    output = io.BytesIO()
    document = BaseDocTemplate(output, pagesize=size, title=printable(sheets[0].title), invariant=True)
    frame = Frame(_MARGIN, _MARGIN, width, height, 0, 0, 0, 0)
    document.addPageTemplates(PageTemplate(frames=[frame], onPage=_start_page))
    document.build(story[:-1])
    return output.getvalue()


def _start_page(canvas: Canvas, _: object) -> None:
    canvas.setViewerPreference("PrintScaling", "None")


def _fitted(sheet: Sheet, pictures: "_Pictures", width: float, height: float) -> list[Flowable]:
    """A card gives up its pictures of tiles before its type gets really small. What still overflows is set as usual."""
    attempts = [(sheet, scale) for scale in _SCALES]
    if sheet.base:
        plain = replace(sheet, items=tuple(map(_without_tiles, sheet.items)))
        attempts += [(plain, scale) for scale in (*_SCALES, *_SMALLEST_SCALES)]
    for version, scale in attempts:
        story = list(_Typesetter(pictures, width, scale).sheet(version))
        if sum(each.wrap(width, height)[1] + each.getSpaceBefore() + each.getSpaceAfter() for each in story) < height:
            return story
    return list(_Typesetter(pictures, width, 1).sheet(sheet))


def _without_tiles(item: Item) -> Item:
    return replace(item, pictures=tuple(each for each in item.pictures if not isinstance(each.subject, Face)))


class _Pictures:
    """Each is the PNG of its SVG, so that paper and screen cannot differ."""

    def __init__(self, illustrator: Illustrator) -> None:
        self.illustrator = illustrator
        self.drawn: dict[tuple[type, Subject], tuple[bytes, float, float]] = {}

    def image(self, subject: Subject, scale: float) -> Image:
        key = type(subject), subject
        if key not in self.drawn:
            drawing = self.illustrator.draw(subject)
            self.drawn[key] = as_png(drawing.svg, drawing.scale * _DOTS_A_MM), drawing.width, drawing.height
        png, width, height = self.drawn[key]
        return Image(io.BytesIO(png), width * mm * scale, height * mm * scale, mask="auto")


def _markup(text: str) -> str:
    return escape(printable(text), quote=False)


class _Typesetter:
    def __init__(self, pictures: _Pictures, width: float, scale: float) -> None:
        self.pictures = pictures
        self.width = width
        self.scale = scale
        self.size = _TYPE * scale

    def paragraph(self, markup: str, size: float = 1, colour: str = _INK, /, **style: Any) -> Paragraph:
        points = size * self.size
        settings: dict[str, Any] = {
            "fontName": FONT,
            "fontSize": points,
            "leading": 1.3 * points,
            "textColor": HexColor(colour),
        }
        return Paragraph(markup, ParagraphStyle("", **(settings | style)))

    def sheet(self, sheet: Sheet) -> Iterator[Flowable]:
        size = self.size
        yield self.paragraph(_markup(sheet.title), 2, fontName=BOLD_FONT)
        if sheet.subtitle:
            yield self.paragraph(_markup(sheet.subtitle), 1, _GREY, spaceAfter=size / 2)
        for words in sheet.preface:
            pad = size / 2
            margins = {"leftIndent": pad, "rightIndent": pad, "spaceBefore": pad + 2, "spaceAfter": pad + 2}
            yield self.paragraph(_markup(words), 1.1, backColor=HexColor(_TINT), borderPadding=pad, **margins)
        if sheet.note:
            yield self.paragraph(_markup(sheet.note), 1, _GREY, spaceBefore=size)
        for chapter, items in sheet.chapters:
            yield self.paragraph(_markup(chapter), 1.15, fontName=BOLD_FONT, spaceBefore=size, keepWithNext=True)
            rule = HRFlowable(width="100%", thickness=1.2, color=HexColor(_ACCENT), spaceBefore=1, spaceAfter=size / 3)
            rule.keepWithNext = True
            yield rule
            for number, item in enumerate(items):
                space = 0.25 * size
                line = HRFlowable(
                    width="100%", thickness=0.3, color=HexColor(_HAIRLINE), spaceBefore=space, spaceAfter=space
                )
                yield from [line, *self.item(item)] if number else self.item(item)
        yield self.paragraph(_markup(sheet.footer), 0.75, _GREY, spaceBefore=1.5 * size)

    def item(self, item: Item) -> Iterator[Flowable]:
        """A row for each part, so that a page can end between them."""
        left = _HEADINGS * self.width * min(self.scale, 1)
        room = self.width - left
        colour = _GREY if item.is_reminder else _INK
        mark = f' <font name="{FONT}" size="{0.75 * self.size}" color="{_ACCENT}">{_markup(item.mark)}</font>'
        heading = self.paragraph(_markup(item.heading) + mark, 1, colour, fontName=BOLD_FONT, rightIndent=_GAP)
        runs = (
            f'<font name="{BOLD_FONT}">{_markup(run)}</font>' if is_bold else _markup(run) for run, is_bold in item.runs
        )
        parts: list[Flowable] = [self.paragraph("".join(runs), 1, colour)] if item.text else []
        for condition in item.conditions:
            indents = {"leftIndent": self.size, "firstLineIndent": -0.7 * self.size}
            parts.append(self.paragraph(f"• {_markup(condition)}", 0.95, colour, **indents))
        if item.table:
            parts += [Spacer(0, 2), self.table(item.table, room)]
        if item.icon:
            icon = self.pictures.image(item.icon.subject, self.scale)
            widths = [icon.drawWidth + _GAP, room - icon.drawWidth - _GAP]
            parts = [Grid([[icon, parts]], colWidths=widths, style=[*_BARE, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")])]
        pictures = [] if item.icon else list(self.rows_of_pictures(item.pictures, room))
        for number, cell in enumerate([[*parts, *pictures[:1]], *pictures[1:]]):
            style = [*_BARE, ("VALIGN", (0, 0), (-1, -1), "TOP")]
            yield Grid(
                [["" if number else heading, cell]], colWidths=[left, room], style=style, splitInRow=_is_long(item)
            )

    def table(self, table: Table, room: float) -> Flowable:
        rows = [[printable(cell) for cell in row] for row in table.rows]
        pad = 0.55 * self.size
        label, *cells = (
            max(stringWidth(cell, BOLD_FONT, self.size) for cell in column) + 2 * pad
            for column in zip(*rows, strict=True)
        )
        shrink = min(1, room / (label + len(cells) * max(cells)))
        style = [
            *_BARE,
            ("FONT", (0, 0), (-1, -1), FONT, shrink * self.size),
            ("FONT", (1, 1), (-1, 1), BOLD_FONT, shrink * self.size),
            ("TEXTCOLOR", (0, 2), (-1, -1), HexColor(_GREY)) if len(rows) > 2 else _BARE[0],
            ("LEFTPADDING", (0, 0), (0, -1), shrink * pad),
            ("ALIGN", (1, 0), (-1, -1), "CENTER"),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("BACKGROUND", (0, 0), (-1, 0), HexColor(_TINT)),
            ("GRID", (0, 0), (-1, -1), 0.5, HexColor(_RULE)),
        ]
        widths = [shrink * label, *[shrink * max(cells)] * len(cells)]
        return Grid(rows, colWidths=widths, rowHeights=1.6 * self.size, style=style, hAlign="LEFT")

    def rows_of_pictures(self, pictures: Sequence[Picture], room: float) -> Iterator[Flowable]:
        if not pictures:
            return
        images = [self.pictures.image(picture.subject, self.scale) for picture in pictures]
        captions = [stringWidth(printable(picture.caption), FONT, 0.8 * self.size) for picture in pictures]
        width = min(room, max(*captions, *(image.drawWidth for image in images)) + (_GAP if len(images) > 1 else 0))
        each = int(room // width)
        style = [*_BARE, ("TOPPADDING", (0, 0), (-1, 0), 2), ("ALIGN", (0, 0), (-1, -1), "CENTER")]
        for first in range(0, len(images), each):
            shown = pictures[first : first + each]
            rows: list[list[Any]] = [images[first : first + each]]
            if any(picture.caption for picture in shown):
                rows.append([self.paragraph(_markup(picture.caption), 0.8, alignment=TA_CENTER) for picture in shown])
            yield Grid(rows, colWidths=width, style=style, hAlign="LEFT")


def _is_long(item: Item) -> bool:
    """Whether it may need more than a page."""
    return len(item.heading) + len(item.text) + sum(100 + len(each) for each in item.conditions) > 900
