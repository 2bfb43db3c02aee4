"""A print-and-play PDF. Lengths are in millimetres, from the top left of the page.

Each tile is the PNG of its SVG, so that paper and screen cannot differ, whatever a user's icon holds.
"""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from tilewright.engine.state import Piece, State
from tilewright.reading.problems import printable
from tilewright.render.pictures import svg
from tilewright.render.pictures.board import BoardPainter
from tilewright.render.pictures.layout import Disc
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.raster import as_png, font_data
from tilewright.render.pictures.shapes import SIZE
from tilewright.render.pictures.sheet import Order, label_of
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.words import say
from tilewright.tileset.model import Face

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BLEED = 1.5
_SIDE, _HEAD, _FOOT, _LABEL, _GUTTER = 7.0, 12.0, 14.0, 2.5, 1.0
_MARK = 3.0
_RULER = 100
_DOTS_A_MM = 18  # 457 an inch
_TOKEN_SHARE = 0.45  # of a tile's side
FONT = svg.FONT
BOLD_FONT = f"{FONT}-Bold"

# A face, a piece, a token's symbol, or a plain back's colour.
Side = Face | Piece | str


class Cutting(NamedTuple):
    """`side` is a tile's."""

    paper: str
    side: float
    has_backs: bool


class Card(NamedTuple):
    front: Side
    back: Side
    label: str


@dataclass(frozen=True)
class Grid:
    """Centred between the sides, so that a back page mirrors its front."""

    paper: tuple[float, float]
    side: float
    top: float = _HEAD

    @property
    def columns(self) -> int:
        return int((self.paper[0] - 2 * _SIDE + _GUTTER) // (self.side + 2 * BLEED + _GUTTER))

    @property
    def rows(self) -> int:
        return int((self.paper[1] - self.top - _FOOT) // (self.side + 2 * BLEED + _LABEL))

    def corner(self, row: int, column: int) -> tuple[float, float]:
        """Of the tile as it is cut."""
        cell = self.side + 2 * BLEED
        left = (self.paper[0] - self.columns * (cell + _GUTTER) + _GUTTER) / 2
        return left + column * (cell + _GUTTER) + BLEED, self.top + row * (cell + _LABEL) + BLEED


Block = tuple[Sequence[Card], Grid]


def prepare_fonts() -> None:
    rl_config.useA85 = 0  # encoding the pictures as text would take most of the time
    for name, is_bold in ((FONT, False), (BOLD_FONT, True)):
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, io.BytesIO(font_data(bold=is_bold))))


def print_and_play(order: Order, cutting: Cutting) -> bytes:
    prepare_fonts()
    output = io.BytesIO()
    width, height = PAPERS[cutting.paper]
    pdf = Canvas(output, pagesize=(width * mm, height * mm), invariant=True)
    pdf.setTitle(printable(order.title))
    pdf.setViewerPreference("PrintScaling", "None")
    for page in cut_out_pages(order, cutting):
        page.drawOn(pdf, 0, 0)
        pdf.showPage()
    pdf.save()
    return output.getvalue()


def cut_out_pages(order: Order, cutting: Cutting, game: State | None = None) -> list["Page"]:
    """With a `game` they are for its players: its pieces can be drawn, and nothing is labelled with its id."""
    printer = _Printer(order, PAPERS[cutting.paper], game)
    ground = printer.painter.looks.colours[order.tileset.ground]
    plain = svg.shade(ground, -0.2)
    tiles = [Card(tile.face, svg.shade(ground, -0.6), label_of(tile)) for tile in order.start]
    tiles += [Card(tile.face, plain, tile.id) for tile, count in order.tiles.items() for _ in range(count)]
    small = [Card(symbol, plain, symbol) for symbol, count in order.tokens.items() for _ in range(count)]
    small += [Card(piece, piece, piece.kind) for piece, count in sorted(order.pieces.items()) for _ in range(count)]
    pages = _paged(tiles, Grid(printer.paper, cutting.side))
    small_grid = Grid(printer.paper, cutting.side * _TOKEN_SHARE)
    if game and pages and small:  # a kit saves a sheet of paper where it can
        cards, grid = pages[-1][0]
        below = replace(small_grid, top=grid.corner(-(-len(cards) // grid.columns), 0)[1] + 2 * _MARK)
        if below.rows * below.columns >= len(small):
            pages[-1].append((small, below))
            small = []
    pages += _paged(small, small_grid)
    sides = (printer.front, printer.back) if cutting.has_backs else (printer.front,)
    return [Page(printer, partial(paint, blocks)) for blocks in pages for paint in sides]


def _paged(cards: Sequence[Card], grid: Grid) -> list[list[Block]]:
    each = grid.rows * grid.columns
    return [[(cards[first : first + each], grid)] for first in range(0, len(cards), each)]


class Page(Flowable):
    """A whole page, which pays no heed to the margins of the document that it is in."""

    def __init__(self, printer: "_Printer", paint: Callable[[], None]) -> None:
        super().__init__()
        self.printer = printer
        self.paint = paint

    def drawOn(self, canvas: Canvas, x: float, y: float, _sW: float = 0) -> None:
        self.printer.pdf = canvas
        self.paint()


class _Printer:
    pdf: Canvas

    def __init__(self, order: Order, paper: tuple[float, float], game: State | None) -> None:
        self.title = printable(order.title)
        self.paper = paper
        self.painter = Painter(order.tileset)
        self.board_painter = BoardPainter(game, self.painter) if game else None
        self.forms: dict[tuple[Side, float], str] = {}

    def front(self, blocks: Sequence[Block]) -> None:
        for cards, grid in blocks:
            self.fronts(cards, grid)
        heading = say(Phrase.PAGE, title=self.title, number=self.pdf.getPageNumber())
        self.write(heading, _SIDE, _HEAD - _MARK - 1.5, 2.8, self.paper[0] - 18)
        self.ruler()

    def fronts(self, cards: Sequence[Card], grid: Grid) -> None:
        for number, card in enumerate(cards):
            x, y = grid.corner(*divmod(number, grid.columns))
            self.picture(card.front, x, y, grid.side)
            for edge in (x, x + grid.side):
                self.line(edge, y + grid.side + BLEED, edge, y + grid.side + BLEED + _LABEL)
            if not self.board_painter:
                self.write(card.label, x + 1, y + grid.side + BLEED + 1.8, 1.8, grid.side - 2)
        self.cut_marks(grid, -(-len(cards) // grid.columns), min(len(cards), grid.columns))

    def back(self, blocks: Sequence[Block]) -> None:
        for cards, grid in blocks:
            for number, card in enumerate(cards):
                row, column = divmod(number, grid.columns)
                self.picture(card.back, *grid.corner(row, grid.columns - 1 - column), grid.side)

    def cut_marks(self, grid: Grid, rows: int, columns: int) -> None:
        """In the margins, for a knife and a straight edge."""
        left, top = (edge - BLEED for edge in grid.corner(0, 0))
        right, bottom = (edge + grid.side + BLEED for edge in grid.corner(rows - 1, columns - 1))
        for x in (grid.corner(0, column)[0] + edge for column in range(columns) for edge in (0, grid.side)):
            self.line(x, top - _MARK, x, top)
            self.line(x, bottom, x, bottom + _MARK)
        for y in (grid.corner(row, 0)[1] + edge for row in range(rows) for edge in (0, grid.side)):
            self.line(left - _MARK, y, left, y)
            self.line(right, y, right + _MARK, y)

    def ruler(self) -> None:
        y = self.paper[1] - 7.5
        self.line(_SIDE, y, _SIDE + _RULER, y)
        for tick in range(0, _RULER + 1, 5):
            self.line(_SIDE + tick, y, _SIDE + tick, y - (1 if tick % 10 else 2))
        advice = say(Phrase.RULER, length=_RULER)
        self.write(advice, _SIDE + _RULER + 2, y, 2.3, self.paper[0] - _RULER - 2 * _SIDE - 2)

    def line(self, x: float, y: float, to_x: float, to_y: float) -> None:
        self.pdf.setLineWidth(0.15 * mm)
        self.pdf.line(x * mm, (self.paper[1] - y) * mm, to_x * mm, (self.paper[1] - to_y) * mm)

    def write(self, words: str, x: float, y: float, size: float, room: float) -> None:
        size = min(size, room / max(1, pdfmetrics.stringWidth(words, svg.FONT, 1)))
        self.pdf.setFont(svg.FONT, size * mm)
        self.pdf.drawString(x * mm, (self.paper[1] - y) * mm, words)

    def picture(self, what: Side, x: float, y: float, side: float) -> None:
        whole = side + 2 * BLEED
        if (what, side) not in self.forms:
            name = self.forms[what, side] = f"picture{len(self.forms)}"
            self.pdf.beginForm(name)
            self.pdf.drawImage(ImageReader(self.with_bleed(what, side)), 0, 0, whole * mm, whole * mm)
            self.pdf.endForm()
        self.pdf.saveState()
        self.pdf.translate((x - BLEED) * mm, (self.paper[1] - y + BLEED - whole) * mm)
        self.pdf.doForm(self.forms[what, side])
        self.pdf.restoreState()

    def with_bleed(self, what: Side, side: float) -> Image.Image:
        """A tile is mirrored at its sides, so that a cut that is a little off shows the same terrain."""
        painter = self.painter
        painter.start_picture()
        colour = what if isinstance(what, str) and what.startswith("#") else "#ffffff"
        content = [svg.element("rect", width=SIZE, height=SIZE, fill=colour)]
        if isinstance(what, Face):
            content.append(painter.tile(what))
        elif isinstance(what, Piece):
            assert self.board_painter is not None
            content.append(self.board_painter.piece(what, Disc(50, 50, 38)))
        elif what == colour:
            rings = (svg.element("circle", cx=50, cy=50, r=r) for r in (8, 18, 28))
            content.append(svg.element("g", *rings, fill="none", stroke=svg.shade(colour, 0.35), stroke_width=3))
        else:
            content.append(painter.token(what, Disc(50, 50, 49)))
        png = as_png(painter.canvas.document("", (0, 0, SIZE, SIZE), *content), round(side * _DOTS_A_MM) / SIZE)
        dots, margin = np.asarray(Image.open(io.BytesIO(png)).convert("RGB")), round(BLEED * _DOTS_A_MM)
        margins = (margin, margin), (margin, margin), (0, 0)
        return Image.fromarray(
            np.pad(dots, margins, "symmetric") if isinstance(what, Face) else np.pad(dots, margins, "edge")
        )
