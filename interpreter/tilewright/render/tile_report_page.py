"""A tile report as one web page, with pictures."""

from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Report
from tilewright.reading.words import fold
from tilewright.render.pages import data_address, render_page
from tilewright.render.pictures import svg
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.shapes import SIZE
from tilewright.render.tile_report import preamble, tables
from tilewright.tileset.faces import Vocabulary, read_face
from tilewright.tileset.gaps import filler
from tilewright.tileset.model import TileSet
from tilewright.tileset.survey import Survey


def as_html(survey: Survey, base: Survey | None, tileset: TileSet) -> str:
    painter = Painter(tileset)
    words = Vocabulary({fold(name): name for name in tileset.terrains}, tileset.terrains, {}, tileset.ground)
    fillers = {each.line: filler(each.closes[0], tileset) for each in survey.suggestions}

    def picture(kind: str, name: str) -> str:
        painter.start_picture()
        if kind == "symbol":
            drawn = svg.moved(SIZE / 2, SIZE / 2, painter.emblem(name, 0.85 * SIZE))
        else:
            face = (
                tileset.tiles[name].face
                if kind == "tile"
                else read_face(loose_text("", fillers[name]), "", words, Report())
            )
            assert face is not None
            drawn = painter.tile(face)
        return data_address(painter.canvas.document(name, (0, 0, SIZE, SIZE), drawn))

    return render_page(
        "tile_report.html",
        title=survey.title,
        preamble=preamble(survey, base),
        tables=tables(survey, base),
        picture=picture,
    )
