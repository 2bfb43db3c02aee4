"""A print-and-play PDF. Lengths are in millimetres, from the top left of the page.

Each tile is the PNG of its SVG, so that paper and screen cannot differ, whatever a user's icon holds.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tilewright.reading.problems import printable
from tilewright.render.pictures import svg
from tilewright.render.pictures.layout import Disc
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.raster import as_png, font_data
from tilewright.render.pictures.shapes import SIZE
from tilewright.render.pictures.sheet import Order, label_of
from tilewright.tileset.model import Face

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BLEED = 1.5
_SIDE, _HEAD, _FOOT, _LABEL, _GUTTER = 7.0, 12.0, 14.0, 2.5, 1.0
_MARK = 3.0
_RULER = 100
_DOTS_A_MM = 18  # 457 an inch
_TOKEN_SHARE = 0.45  # of a tile's side


class Card(NamedTuple):
    """A front or back is a face, a token's symbol, or a plain back's colour."""

    front: Face | str
    back: Face | str
    label: str


@dataclass(frozen=True)
class Grid:
    """Centred between the sides, so that a back page mirrors its front."""

    paper: tuple[float, float]
    side: float

    @property
    def columns(self) -> int:
        return int((self.paper[0] - 2 * _SIDE + _GUTTER) // (self.side + 2 * BLEED + _GUTTER))

    @property
    def rows(self) -> int:
        return int((self.paper[1] - _HEAD - _FOOT) // (self.side + 2 * BLEED + _LABEL))

    def corner(self, row: int, column: int) -> tuple[float, float]:
        """Of the tile as it is cut."""
        cell = self.side + 2 * BLEED
        left = (self.paper[0] - self.columns * (cell + _GUTTER) + _GUTTER) / 2
        return left + column * (cell + _GUTTER) + BLEED, _HEAD + row * (cell + _LABEL) + BLEED


def print_and_play(order: Order, paper: str, side: float, *, backs: bool) -> bytes:
    printer = _Printer(order, PAPERS[paper])
    ground = printer.painter.looks.colours[order.tileset.ground]
    tiles = [Card(tile.face, svg.shade(ground, -0.6), label_of(tile)) for tile in order.start]
    plain = svg.shade(ground, -0.2)
    tiles += [Card(tile.face, plain, tile.id) for tile, count in order.tiles.items() for _ in range(count)]
    tokens = [Card(symbol, plain, symbol) for symbol, count in order.tokens.items() for _ in range(count)]
    for cards, grid in ((tiles, Grid(printer.paper, side)), (tokens, Grid(printer.paper, side * _TOKEN_SHARE))):
        each = grid.rows * grid.columns
        for first in range(0, len(cards), each):
            printer.front(cards[first : first + each], grid)
            if backs:
                printer.back(cards[first : first + each], grid)
    printer.pdf.save()
    return printer.output.getvalue()


class _Printer:
    def __init__(self, order: Order, paper: tuple[float, float]) -> None:
        self.title, self.paper = printable(order.title), paper
        self.painter = Painter(order.tileset)
        self.output = io.BytesIO()
        rl_config.useA85 = 0  # encoding the pictures as text would take most of the time
        pdfmetrics.registerFont(TTFont(svg.FONT, io.BytesIO(font_data())))
        size = paper[0] * mm, paper[1] * mm
        self.pdf = Canvas(self.output, pagesize=size, invariant=True)
        self.pdf.setTitle(self.title)
        self.pdf.setViewerPreference("PrintScaling", "None")
        self.forms: dict[tuple[Face | str, float], str] = {}

    def front(self, cards: Sequence[Card], grid: Grid) -> None:
        for number, card in enumerate(cards):
            x, y = grid.corner(*divmod(number, grid.columns))
            self.picture(card.front, x, y, grid.side)
            for edge in (x, x + grid.side):
                self.line(edge, y + grid.side + BLEED, edge, y + grid.side + BLEED + _LABEL)
            self.write(card.label, x + 1, y + grid.side + BLEED + 1.8, 1.8, grid.side - 2)
        self.cut_marks(grid, -(-len(cards) // grid.columns), min(len(cards), grid.columns))
        self.write(
            f"{self.title}, page {self.pdf.getPageNumber()}", _SIDE, _HEAD - _MARK - 1.5, 2.8, self.paper[0] - 18
        )
        self.ruler()
        self.pdf.showPage()

    def back(self, cards: Sequence[Card], grid: Grid) -> None:
        for number, card in enumerate(cards):
            row, column = divmod(number, grid.columns)
            self.picture(card.back, *grid.corner(row, grid.columns - 1 - column), grid.side)
        self.pdf.showPage()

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
        advice = f"{_RULER} mm. If it is not, print at actual size. Unofficial; icons from Fluent Emoji (MIT)."
        self.write(advice, _SIDE + _RULER + 2, y, 2.3, self.paper[0] - _RULER - 2 * _SIDE - 2)

    def line(self, x: float, y: float, to_x: float, to_y: float) -> None:
        self.pdf.setLineWidth(0.15 * mm)
        self.pdf.line(x * mm, (self.paper[1] - y) * mm, to_x * mm, (self.paper[1] - to_y) * mm)

    def write(self, words: str, x: float, y: float, size: float, room: float) -> None:
        size = min(size, room / max(1, pdfmetrics.stringWidth(words, svg.FONT, 1)))
        self.pdf.setFont(svg.FONT, size * mm)
        self.pdf.drawString(x * mm, (self.paper[1] - y) * mm, words)

    def picture(self, what: Face | str, x: float, y: float, side: float) -> None:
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

    def with_bleed(self, what: Face | str, side: float) -> Image.Image:
        """A tile is mirrored at its sides, so that a cut that is a little off shows the same terrain."""
        painter = self.painter
        painter.start_picture()
        colour = what if isinstance(what, str) and what.startswith("#") else "#ffffff"
        content = [svg.element("rect", width=SIZE, height=SIZE, fill=colour)]
        if isinstance(what, Face):
            content.append(painter.tile(what))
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
