"""Whole tiles, tokens and pieces."""

import math

from tilewright.engine.state import SHARED, Piece
from tilewright.reading.words import fold
from tilewright.render.pictures import svg
from tilewright.render.pictures.layout import Disc, Layout, Mark
from tilewright.render.pictures.looks import SEAT_COLOURS, USUAL_SHAPE, Looks
from tilewright.render.pictures.shapes import SIZE
from tilewright.render.pictures.terrain import paint_site, paint_terrain
from tilewright.tileset.art import builtin_shapes
from tilewright.tileset.model import Face, TileSet

_PLATE = "#d9d2c0"
_BADGE_CORNERS = (6, 4, 5, 8)
_UNOWNED = "#9a948a"


class Painter:
    """Draws on its `canvas`. Layouts are kept, so one painter serves many pictures."""

    def __init__(self, tileset: TileSet) -> None:
        self.looks = Looks(tileset)
        self.canvas = svg.Canvas()
        self._layouts: dict[Face, Layout] = {}
        self._terrains: dict[Face, str] = {}
        self._outlines: dict[tuple[Face, int], str] = {}

    def start_picture(self) -> None:
        self.canvas = svg.Canvas()

    def layout(self, face: Face) -> Layout:
        if face not in self._layouts:
            self._layouts[face] = Layout(face, self.looks.styles, self.looks.radii)
        return self._layouts[face]

    def tile(self, face: Face, rotation: int = 0) -> str:
        """From 0,0 to 100,100. The terrain turns, and the symbols stay upright."""
        layout = self.layout(face)
        if face not in self._terrains:
            self._terrains[face] = paint_terrain(layout, self.looks)
        clip = self.canvas.define("clipPath", svg.element("rect", width=SIZE, height=SIZE))
        terrain = self.canvas.shared(svg.element("g", self._terrains[face], clip_path=f"url(#{clip})"))
        turned = svg.element("g", terrain, transform=f"rotate({rotation} 50 50)") if rotation else terrain
        return turned + self.marks(face, rotation)

    def outline(self, face: Face, index: int) -> str:
        """Of what can be seen of a segment, unturned."""
        if (face, index) not in self._outlines:
            self._outlines[face, index] = svg.outline(self.layout(face).regions[index], fill_rule="evenodd")
        return self._outlines[face, index]

    def marks(self, face: Face, rotation: int) -> str:
        """A tile's sites and symbols."""
        layout = self.layout(face)
        plates = (plate.turned(rotation) for plate in layout.plates)
        rounds = (
            svg.element("circle", cx=x, cy=y, r=r, fill=_PLATE, stroke=svg.INK, stroke_width=0.8) for x, y, r in plates
        )
        return "".join(rounds) + "".join(self._mark(face, mark, rotation) for mark in layout.marks)

    def _mark(self, face: Face, mark: Mark, rotation: int) -> str:
        x, y, radius = mark.disc.turned(rotation)
        terrain = "" if mark.segment is None else face.segments[mark.segment].terrain
        if mark.symbol is None and fold(terrain) in self.looks.art.styles:
            emblem = self.emblem(terrain, 1.2 * radius) if self.looks.icon(terrain) else ""
            return svg.moved(x, y, paint_site(terrain, self.looks, radius), emblem)
        if mark.symbol is None:
            return svg.moved(x, y, self.emblem(terrain, 1.8 * radius))
        rim = svg.shade(self.looks.colours[terrain], -0.5) if terrain else svg.INK
        parts = [svg.element("circle", r=radius - 0.6, fill=svg.PAPER, stroke=rim, stroke_width=1.2)]
        if mark.number == 1:
            return svg.moved(x, y, *parts, self.emblem(mark.symbol, 1.52 * radius))
        emblem = svg.moved(0, -0.3 * radius, self.emblem(mark.symbol, radius))
        return svg.moved(x, y, *parts, emblem, svg.text(f"×{mark.number}", 0, 0.72 * radius, 0.55 * radius))

    def emblem(self, name: str, side: float) -> str:
        """The name's icon, or a badge with its letters, centred on the origin."""
        if icon := self.looks.icon(name):
            return self.canvas.icon(icon, side)
        ordinal, letters, colour = self.looks.badge(name)
        corners = _BADGE_CORNERS[ordinal % len(_BADGE_CORNERS)]
        angles = (math.tau * corner / corners for corner in range(corners))
        points = " ".join(f"{0.56 * side * math.sin(a):.1f},{-0.56 * side * math.cos(a):.1f}" for a in angles)
        label = svg.text(letters, 0, 0.16 * side, 0.44 * side, fill=ink_on(colour), font_weight="bold")
        return svg.element("polygon", points=points, fill=colour) + label

    def token(self, symbol: str, disc: Disc) -> str:
        """Its heavy rim tells it from a printed symbol."""
        x, y, radius = disc
        rim = self.looks.colour(symbol, svg.INK)
        plate = svg.element("circle", r=0.93 * radius, fill="#fff", stroke=rim, stroke_width=0.14 * radius)
        return svg.moved(x, y, plate, self.emblem(symbol, 1.3 * radius))

    def piece(self, piece: Piece, disc: Disc, shape: str | None = USUAL_SHAPE, *, lies_down: bool = False) -> str:
        """An owned piece has that shape, and bears its seat's number. A shared one is its icon, unless it has a shape.

        One that the tile set gives an icon, or for which no shape was left, also bears an emblem.
        """
        x, y, radius = disc
        art = self.looks.art
        if piece.owner == SHARED:
            if own := art.shapes.get(fold(piece.kind)):
                return svg.moved(x, y, _cut_out(own, self.looks.colour(piece.kind, _UNOWNED), radius))
            return svg.moved(x, y, self.emblem(piece.kind, 2 * radius))
        colour = SEAT_COLOURS[piece.owner]
        parts = [_cut_out(shape or USUAL_SHAPE, colour, radius, lies_down=lies_down)]
        if shape is None or fold(piece.kind) in art.icons:
            parts.append(svg.moved(0.75 * radius, -0.7 * radius, self.emblem(piece.kind, 1.05 * radius)))
        seat = svg.text(str(piece.owner + 1), 0, 0.36 * radius, 0.85 * radius, fill=ink_on(colour), font_weight="bold")
        return svg.moved(x, y, *parts, seat)


def _cut_out(shape: str, colour: str, radius: float, *, lies_down: bool = False) -> str:
    outline = builtin_shapes()[shape]
    halo = svg.element("path", d=outline, fill="#fff", stroke="#fff", stroke_width=0.32)
    body = svg.element("path", d=outline, fill=colour, stroke=svg.INK, stroke_width=0.09)
    pose = f"scale({svg.number(radius)})" + (" rotate(-65)" if lies_down else "")
    return svg.element("g", halo, body, transform=pose, stroke_linejoin="round")


def ink_on(colour: str) -> str:
    return "#fff" if svg.is_dark(colour) else "#000"
