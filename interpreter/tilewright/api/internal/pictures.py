"""Writing a picture in the format that its file's name asks for."""

from pathlib import Path

from tilewright.reading.writing import write_whole

PICTURE_ENDINGS = (".svg", ".png")


def write_picture(path: Path, svg: str, *, overwrite: bool) -> None:
    from tilewright.render.pictures.raster import as_png

    write_whole(path, as_png(svg) if path.suffix.lower() == ".png" else svg, overwrite=overwrite)
