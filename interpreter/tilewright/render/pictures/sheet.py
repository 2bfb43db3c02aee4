"""A contact sheet: each face once, with its id and count."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tilewright.engine.state import Piece
from tilewright.reading.words import counted, fold
from tilewright.render.pictures import svg
from tilewright.render.pictures.layout import Disc
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.shapes import SIZE
from tilewright.render.pictures.terrain import paint_site
from tilewright.tileset.model import SITE, Tile, TileSet

_ACROSS, _DOWN, _MARGIN, _HEADING = 124, 136, 24, 64
_LABEL_SIZE, _LETTER_WIDTH = 10.5, 0.56
_LEGEND_ROW = 34


@dataclass(frozen=True)
class Order:
    """What to draw: start squares, tiles with how many of each, and tokens and pieces likewise."""

    title: str
    tileset: TileSet
    start: Sequence[Tile]
    tiles: Mapping[Tile, int]
    tokens: Mapping[str, int]
    pieces: Mapping[Piece, int] = field(default_factory=dict)

    @property
    def summary(self) -> str:
        counts = sum(self.tiles.values()), len(self.start), sum(self.tokens.values())
        nouns = "tile", "start square", "token"
        return ", ".join(counted(count, noun) for count, noun in zip(counts, nouns, strict=True) if count)


def label_of(tile: Tile) -> str:
    return tile.id.replace(":", " ")


def contact_sheet(order: Order) -> str:
    painter = Painter(order.tileset)
    frame = svg.element("rect", width=SIZE, height=SIZE, fill="none", stroke=svg.INK, stroke_width=0.6)
    cells = [(painter.tile(tile.face) + frame, label_of(tile)) for tile in order.start]
    cells += [(painter.tile(tile.face) + frame, f"{count} × {tile.id}") for tile, count in order.tiles.items()]
    cells += [
        (painter.token(symbol, Disc(50, 60, 30)), f"{count} × {symbol}") for symbol, count in order.tokens.items()
    ]
    columns = max(4, math.ceil(math.sqrt(1.2 * len(cells))))
    width = 2 * _MARGIN + (columns - 1) * _ACROSS + SIZE
    content = [
        svg.text(order.title, _MARGIN, 32, _fitting(order.title, 20, width - 2 * _MARGIN), anchor="start"),
        svg.text(order.summary, _MARGIN, 50, 11, anchor="start"),
    ]
    for number, (picture, label) in enumerate(cells):
        row, column = divmod(number, columns)
        caption = svg.text(label, 50, SIZE + 15, _fitting(label, _LABEL_SIZE, _ACROSS - 4))
        content.append(svg.moved(_MARGIN + column * _ACROSS, _HEADING + row * _DOWN, picture, caption))
    top = _HEADING + math.ceil(len(cells) / columns) * _DOWN + 12
    legend = _legend(order, painter)
    for number, (picture, name) in enumerate(legend):
        row, column = divmod(number, columns)
        caption = svg.text(name, 17, 4, _fitting(name, 11, _ACROSS - 34), anchor="start")
        content.append(svg.moved(_MARGIN + 12 + column * _ACROSS, top + row * _LEGEND_ROW, picture, caption))
    height = top + math.ceil(len(legend) / columns) * _LEGEND_ROW
    paper = svg.element("rect", width=width, height=height, fill="#fff")
    return painter.canvas.document(order.title, (0, 0, width, height), paper, *content)


def emblem_as_printed(painter: Painter, name: str, side: float) -> str:
    """For a legend. A site that has a style is a patch of that style, as it is on its tile."""
    looks = painter.looks
    if name not in looks.tileset.terrains or fold(name) not in looks.art.styles:
        return painter.emblem(name, side)
    return paint_site(name, looks, side / 2) + (painter.emblem(name, 0.6 * side) if looks.icon(name) else "")


def _fitting(words: str, size: float, width: float) -> float:
    return min(size, width / (_LETTER_WIDTH * max(1, len(words))))


def _legend(order: Order, painter: Painter) -> list[tuple[str, str]]:
    segments = [segment for tile in (*order.start, *order.tiles) for segment in tile.face.segments]
    shown = {word for segment in segments for word in (segment.terrain, *segment.symbols)}
    shown |= {mark for tile in (*order.start, *order.tiles) for mark in tile.face.marks}
    legend = []
    for name in (name for name in (*order.tileset.terrains, *order.tileset.symbols) if name in shown):
        if order.tileset.terrains.get(name, SITE) == SITE:
            legend.append((emblem_as_printed(painter, name, 24), name))
        else:
            colour = painter.looks.colours[name]
            swatch = svg.element("rect", x=-11, y=-11, width=22, height=22, fill=colour, stroke=svg.shade(colour, -0.5))
            legend.append((swatch, name))
    return legend
