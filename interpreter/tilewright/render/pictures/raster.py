"""SVG as PNG, with a font of our own so that it looks alike everywhere."""

import math
import tempfile
from functools import cache
from pathlib import Path

import pymupdf_fonts
import resvg_py

from tilewright.render.pictures.svg import FONT

_MOST_PIXELS, _LONGEST_SIDE = 40_000_000, 16_000


def font_data(*, bold: bool = False) -> bytes:
    """FiraGO, which has Latin, Cyrillic, Greek and several more scripts."""
    return bytes(pymupdf_fonts.myfont("figbo" if bold else "figo"))


@cache
def _font_folder() -> "tempfile.TemporaryDirectory[str]":
    """resvg reads fonts only from files. The folder goes when the process ends."""
    folder = tempfile.TemporaryDirectory(prefix="tilewright-")
    for bold in (False, True):
        Path(folder.name, f"{bold}.ttf").write_bytes(font_data(bold=bold))
    return folder


def as_png(picture: str, zoom: float = 2) -> bytes:
    """A picture that would be huge is made smaller."""
    width, height = map(float, picture.partition('viewBox="')[2].partition('"')[0].split()[2:])
    zoom = min(zoom, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    has_own_svg = "image/svg+xml" in picture
    if has_own_svg:  # resvg loads fonts only for a picture with text, and does not look inside an icon for it
        picture = picture.removesuffix("</svg>") + '<text opacity="0">.</text></svg>'
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=picture,
            zoom=zoom,
            dpi=96,
            font_dirs=[_font_folder().name],
            font_family=FONT,
            sans_serif_family=FONT,
            serif_family=FONT,
            skip_system_fonts=picture.isascii() and not has_own_svg,
        )
    )
