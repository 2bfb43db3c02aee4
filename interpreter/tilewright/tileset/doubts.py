"""Warnings about a well-formed tile set as a whole."""

from collections import Counter
from collections.abc import Collection

from tilewright.reading.catalogue import Code
from tilewright.reading.documents import is_builtin_file
from tilewright.reading.problems import Report
from tilewright.reading.words import did_you_mean, fold, listed, nearest
from tilewright.tileset.geometry import EVERY_SIDE, ROTATIONS, neighbour, side_of
from tilewright.tileset.model import AREA, PATH, SITE, Edge, Segment, Tile, TileSet

_CORNERS_OF_A_LOOP = 4
_SHAPES_BY_SIDES = {1: "end", 3: "fork"}


def check_tiles(
    tileset: TileSet, report: Report, must_close: Collection[str] | None = None, *, sides_match: bool = True
) -> None:
    """The defaults are for a set with no rules. `must_close` are the terrains that complete only with no side open."""
    tiles = tileset.in_deck
    _check_repeats([tile for tile in tiles if tile.face.segments], report)
    if report.error_count:  # the faulty tiles might be those that are missing
        return
    if not sides_match:  # then any tile can lie beside any other, and close its side
        return
    placeable = _placeable(tiles, tileset)
    for tile in tiles:
        if tile not in placeable:
            sides = listed(dict.fromkeys(map(tile.face.side_terrain, EVERY_SIDE)), "or")
            fault = f"tile `{tile.id}` can never be placed: nothing that can lie on the table shows {sides}"
            report.add(Code.NEVER_FITS, tile.span, fault, "add a tile that has both such a side and a usual one")
    for terrain, role in tileset.terrains.items():
        if role in (AREA, PATH) and (must_close is None or terrain in must_close):
            _check_closing(terrain, [*placeable, *tileset.start.values()], tileset, report)


def check_art_names(tileset: TileSet, report: Report, rules_names: Collection[str] = ()) -> None:
    """An unknown name may be a piece of other rules, so only a near miss is doubted."""
    known = [*tileset.terrains, *tileset.symbols, *rules_names]
    for name, span in tileset.art.spans.items():
        if name not in map(fold, known) and nearest(name, known):
            mend = did_you_mean(name, known)
            if not rules_names:
                mend += " If it is a piece, check the rules that have it"
            report.add(Code.UNUSED_WORD, span, f"nothing that is drawn is called `{name}`", mend)
    for terrain, role in tileset.terrains.items():
        if role != SITE and fold(terrain) in tileset.art.icons:
            fault = f"`{terrain}` is not a site, so its icon is never drawn"
            report.add(Code.UNUSED_WORD, tileset.art.spans[fold(terrain)], fault, "give it a colour and a style")


def _check_repeats(tiles: list[Tile], report: Report) -> None:
    alike: dict[object, list[Tile]] = {}
    for tile in tiles:  # turning every face would take longer than all the rest of `check`
        outline = tuple(sorted((s.terrain, len(s.slots), s.symbols) for s in tile.face.segments))
        alike.setdefault(outline, []).append(tile)
    for group in (group for group in alike.values() if len(group) > 1):
        seen: dict[str, tuple[Tile, int]] = {}
        for tile in group:
            if found := seen.get(repr(tile.face.look)):
                first, rotation = found
                if is_builtin_file(first.span.file) and is_builtin_file(tile.span.file):
                    continue  # published boxes repeat each other's faces
                turned = f", turned {rotation}" if rotation else ""
                fault = f"tile `{tile.id}` has the same face as `{first.id}` ({first.span.brief}){turned}"
                mend = f"if you meant more copies, write `{first.id}: {first.count + tile.count}`"
                report.add(Code.SAME_FACE, tile.span, fault, mend)
            else:
                seen |= {repr(tile.faces[rotation].look): (tile, rotation) for rotation in reversed(ROTATIONS)}


def _placeable(tiles: list[Tile], tileset: TileSet) -> dict[Tile, None]:
    """Those that match an open side of the start, or a side of another such tile."""
    fitting: dict[Edge, list[Tile]] = {}
    for tile in tiles:
        for edge in set(tile.face.edges):
            fitting.setdefault(edge[::-1], []).append(tile)
    start = tileset.start
    shown = [
        tile.face.edges[side] for at, tile in start.items() for side in EVERY_SIDE if neighbour(at, side) not in start
    ]
    found: dict[Tile, None] = {}
    while shown:
        for tile in fitting.pop(shown.pop(), ()):
            found[tile] = None
            shown += tile.face.edges
    return found


def _shape(segment: Segment) -> str:
    sides = [side_of(slot) for slot in segment.contacts]
    if len(sides) == 2:
        return "band" if sides[1] - sides[0] == 2 else "corner"
    return _SHAPES_BY_SIDES.get(len(sides), "cross")


def _check_closing(terrain: str, tiles: list[Tile], tileset: TileSet, report: Report) -> None:
    """A closed feature has two ends, or a loop with four outer corners, one of which may fork to a single end."""
    shapes: Counter[str] = Counter()
    for tile in tiles:
        for segment in tile.face.segments:
            if segment.terrain == terrain:
                shapes[_shape(segment)] += tile.count or 1
    has_loop = shapes["corner"] + bool(shapes["end"] and shapes["fork"]) >= _CORNERS_OF_A_LOOP
    if shapes and shapes["end"] < 2 and not has_loop:
        fault = f"no {terrain} can ever be completed: its tiles always leave a side open"
        mend = f"add tiles where it ends, such as `2 x {terrain} N`"
        report.add(Code.NEVER_COMPLETE, tileset.spans[terrain], fault, mend)
