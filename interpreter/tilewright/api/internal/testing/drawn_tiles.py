"""Faces and tile sets, as Hypothesis draws them."""

import json
import os
from pathlib import Path

from hypothesis import strategies as st

from tilewright.api.internal.arguments import Name
from tilewright.reading.documents import TILESET, Library
from tilewright.reading.problems import Report
from tilewright.records.files import given_name
from tilewright.tileset.loader import load_tileset
from tilewright.tileset.model import AREA, PATH, SITE, TileSet

# Every way to group the four sides so that no two groups cross.
_GROUPINGS = (
    *("N E S W", "NE S W", "N ES W", "N E SW", "WN E S", "NS E W", "N EW S"),
    *("NE SW", "WN ES", "NES W", "N ESW", "SWN E", "WNE S", "NESW"),
)


def faces(tiles: Name) -> st.SearchStrategy[str]:
    return _faces(_opened(tiles)[0])


def tile_sets(extends: Name, max_faces: int) -> st.SearchStrategy[str]:
    tileset, name = _opened(extends)
    prefix = "drawn-"
    while any(id.casefold().startswith(prefix) for id in tileset.tiles):
        prefix += "x"

    def text(tiles: list[tuple[int, str]]) -> str:
        lines = (f"  {prefix}{number}: {count} x {face}\n" for number, (count, face) in enumerate(tiles, 1))
        return f"tileset: Drawn tiles\nextends: {json.dumps(name, ensure_ascii=False)}\ntiles:\n{''.join(lines)}"

    return st.lists(st.tuples(st.integers(1, 4), _faces(tileset)), min_size=1, max_size=max_faces).map(text)


def _opened(tiles: Name) -> tuple[TileSet, str]:
    library = Library(Report())
    document = library.open(given_name(os.fspath(tiles)), Path(), (TILESET,))
    return load_tileset([document], library), document.builtin_name or document.path.resolve().as_posix()


@st.composite
def _faces(draw: st.DrawFn, tileset: TileSet) -> str:
    def terrains(*roles: str) -> list[str | None]:
        return [None, *(name for name, role in tileset.terrains.items() if role in roles)]

    segments = []
    for sides in draw(st.sampled_from(_GROUPINGS)).split():
        if terrain := draw(st.sampled_from(terrains(AREA, PATH) if len(sides) <= 2 else terrains(AREA))):
            symbols = draw(st.lists(st.sampled_from(tileset.symbols), max_size=2)) if tileset.symbols else []
            segments.append(f"{terrain} {'-'.join(sides)}" + f" with {', '.join(symbols)}" * bool(symbols))
    segments += filter(None, [draw(st.sampled_from(terrains(SITE)))])
    return "; ".join(segments) or tileset.ground
