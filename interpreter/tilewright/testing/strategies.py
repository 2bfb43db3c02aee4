"""Strategies for faces, tile sets, positions and games."""

import json
import os
from pathlib import Path

from hypothesis import strategies as st

from tilewright import Game, Rules, load
from tilewright.api.errors import public_errors
from tilewright.reading.documents import TILESET, Library
from tilewright.reading.limits import TURNS
from tilewright.reading.problems import Report
from tilewright.records.files import given_name
from tilewright.tileset.loader import load_tileset
from tilewright.tileset.model import AREA, PATH, SITE, TileSet
from tilewright.verification.strategies import draw_choice

Name = str | os.PathLike[str]

# Every way to group the four sides so that no two groups cross.
_GROUPINGS = (
    *("N E S W", "NE S W", "N ES W", "N E SW", "WN E S", "NS E W", "N EW S"),
    *("NE SW", "WN ES", "NES W", "N ESW", "SWN E", "WNE S", "NESW"),
)


def faces(tiles: Name = "safari") -> st.SearchStrategy[str]:
    """Sound faces in the terrains and symbols of a tile set, as a file writes them."""
    return _faces(_opened(tiles)[0])


def tile_sets(extends: Name = "safari", *, max_faces: int = 5) -> st.SearchStrategy[str]:
    """The texts of tile sets that add faces to that one."""
    tileset, name = _opened(extends)
    prefix = "drawn-"
    while any(id.casefold().startswith(prefix) for id in tileset.tiles):
        prefix += "x"

    def text(tiles: list[tuple[int, str]]) -> str:
        lines = (f"  {prefix}{number}: {count} x {face}\n" for number, (count, face) in enumerate(tiles, 1))
        return f"tileset: Drawn tiles\nextends: {json.dumps(name, ensure_ascii=False)}\ntiles:\n{''.join(lines)}"

    return st.lists(st.tuples(st.integers(1, 4), _faces(tileset)), min_size=1, max_size=max_faces).map(text)


def positions(rules: Name | Rules, *, players: int | None = None, max_turns: int = 12) -> st.SearchStrategy[Game]:
    """Games that are stopped at some decision, in one of their first turns. With no `players`, any allowed number."""
    return _played(rules if isinstance(rules, Rules) else load(rules), players, max_turns, stops_early=True)


def games(rules: Name | Rules, *, players: int | None = None) -> st.SearchStrategy[Game]:
    """Finished games. With no `players`, any allowed number."""
    return _played(rules if isinstance(rules, Rules) else load(rules), players, TURNS + 2, stops_early=False)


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


@st.composite
def _played(draw: st.DrawFn, rules: Rules, players: int | None, turns: int, *, stops_early: bool) -> Game:
    seats = draw(st.sampled_from(rules.players)) if players is None else players
    game = rules.new_game(players=seats, seed=draw(st.integers(0, 2**32)))
    match, last = game._match, draw(st.integers(1, turns)) if stops_early else turns
    with public_errors():
        while match.state.decision and match.state.line <= last:
            if match.state.line == last and not draw(st.booleans()):
                break
            match.take(draw_choice(draw, match))
            if stops_early and (match.finished or match.state.line > last):
                match.undo()
                break
    return game
