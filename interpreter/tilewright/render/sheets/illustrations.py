"""A sheet's pictures, drawn."""

from dataclasses import replace
from typing import NamedTuple

from tilewright.engine.state import Piece, State
from tilewright.render.pictures import svg
from tilewright.render.pictures.board import BoardPainter
from tilewright.render.pictures.layout import Disc
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.shapes import SIZE
from tilewright.render.pictures.sheet import emblem_as_printed
from tilewright.render.sheets.model import Emblem, Scene, Subject, Token
from tilewright.tileset.model import SITE, Face

# On paper, in millimetres.
_ICON = 10.0
_TILE = 14.0
_TILE_IN_A_SCENE = 16.0
_LARGEST_SCENE = (125.0, 76.0)

_MIDDLE = SIZE / 2
_MARGIN = 22
_FRAME = "#c0262d"
_TABLE = "#f4efe4"


class Drawing(NamedTuple):
    """Its size is in millimetres, of which there are `scale` to a unit of the SVG."""

    svg: str
    width: float
    height: float
    scale: float


class Illustrator:
    """`table` is any state of the game."""

    def __init__(self, table: State) -> None:
        self.tileset = table.setup.program.tileset
        self.painter = Painter(self.tileset)
        self.board_painter = BoardPainter(table, self.painter)

    def draw(self, subject: Subject) -> Drawing:
        self.painter.start_picture()
        match subject:
            case Scene():
                return self.scene(subject)
            case Face():
                return self.square(self.tile(subject), _TILE)
            case Token():
                return self.square(self.painter.token(subject.symbol, Disc(_MIDDLE, _MIDDLE, 48)), _ICON)
            case Piece():
                return self.square(self.board_painter.piece(subject, Disc(_MIDDLE, _MIDDLE, 39)), _ICON)
            case Emblem():
                return self.square(self.emblem(subject.name), _ICON)

    def square(self, content: str, side: float) -> Drawing:
        return Drawing(self.painter.canvas.document("", (0, 0, SIZE, SIZE), content), side, side, side / SIZE)

    def tile(self, face: Face) -> str:
        frame = svg.element("rect", width=SIZE, height=SIZE, fill="none", stroke=svg.INK, stroke_width=1.5)
        return self.painter.tile(face) + frame

    def emblem(self, name: str) -> str:
        """A terrain that has no emblem is shown by a tile that has nothing else."""
        if self.tileset.terrains.get(name, SITE) == SITE:
            return svg.moved(_MIDDLE, _MIDDLE, emblem_as_printed(self.painter, name, 84))
        faces = (tile.face for tile in self.tileset.every_tile.values() if tile.face.indices_of(name))
        ground = self.tileset.ground

        def clutter(face: Face) -> tuple[int, int]:
            return sum(segment.terrain not in (name, ground) for segment in face.segments), len(face.segments)

        if name == ground:
            colour = self.painter.looks.colours[name]
            return svg.element("rect", width=SIZE, height=SIZE, fill=colour, stroke=svg.INK, stroke_width=1.5)
        plainest = min(faces, key=clutter)
        return self.tile(Face(tuple(replace(segment, symbols=()) for segment in plainest.segments)))

    def scene(self, scene: Scene) -> Drawing:
        painter = BoardPainter(scene.state, self.painter)
        squares = [*scene.state.board.tiles, *(square for kind, square in painter.spots() if kind == "square")]
        columns = [square.x for square in squares] or [0]
        rows = [square.y for square in squares] or [0]
        left = min(columns) * SIZE - _MARGIN
        top = min(rows) * SIZE - _MARGIN
        width = (max(columns) + 1) * SIZE + _MARGIN - left
        height = (max(rows) + 1) * SIZE + _MARGIN - top
        content = [svg.element("rect", x=left, y=top, width=width, height=height, fill=_TABLE), *painter.tiles()]
        if scene.framed:
            place = {"x": scene.framed.x * SIZE, "y": scene.framed.y * SIZE, "width": SIZE, "height": SIZE}
            content.append(svg.element("rect", **place, fill="none", stroke=_FRAME, stroke_width=5))
        content += painter.things()
        scale = min(_TILE_IN_A_SCENE / SIZE, _LARGEST_SCENE[0] / width, _LARGEST_SCENE[1] / height)
        return Drawing(
            self.painter.canvas.document("", (left, top, width, height), *content), width * scale, height * scale, scale
        )
