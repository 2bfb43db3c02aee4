"""Gaps with tiles on all four sides: which of them no tile fills, and a tile that would."""

from itertools import product

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import fail
from tilewright.tileset.geometry import (
    EAST,
    EVERY_SIDE,
    HALF_SIDES,
    NORTH,
    SIDE_COUNT,
    SIDES,
    SLOTS,
    SOUTH,
    WEST,
    side_of,
)
from tilewright.tileset.model import AREA, GROUND, PATH, Face, TileSet

# The terrains to the north, east, south and west.
Gap = tuple[str, ...]


def sides_of(face: Face) -> Gap:
    return tuple(map(face.side_terrain, EVERY_SIDE))


def rotation_class(gap: Gap) -> Gap:
    return min(gap[turn:] + gap[:turn] for turn in range(SIDE_COUNT))


def unfillable(tileset: TileSet) -> list[Gap]:
    """One of each rotation class, over the terrains that some side shows."""
    filled = {rotation_class(sides_of(tile.face)) for tile in tileset.in_deck}
    shown = {terrain for tile in (*tileset.in_deck, *tileset.start.values()) for terrain in sides_of(tile.face)}
    if len(shown) > limits.TERRAINS_IN_A_REPORT:
        fault = f"the sides show {len(shown)} terrains, and the limit for a report is {limits.TERRAINS_IN_A_REPORT}"
        fail(Code.LIMIT, tileset.spans[max(shown, key=list(tileset.spans).index)], fault)
    return [
        gap for gap in product(sorted(shown), repeat=SIDE_COUNT) if gap == rotation_class(gap) and gap not in filled
    ]


def filler(gap: Gap, tileset: TileSet) -> str:
    """The plainest face with these sides."""
    segments: list[str] = []
    across = ""
    for terrain in dict.fromkeys(gap):
        sides = [side for side in EVERY_SIDE if gap[side] == terrain]
        role = tileset.terrains[terrain]
        joined = f"{terrain} {'-'.join(SIDES[side] for side in sides)}"
        is_across = sides in ([NORTH, SOUTH], [EAST, WEST])
        if role == AREA:
            segments += [f"{terrain} {SIDES[side]}" for side in sides] if is_across else [joined]
        elif role == PATH and len(sides) > 2:
            segments += [f"{terrain} {SIDES[side]} to junction" for side in sides]
        elif role == PATH:
            segments.append(joined + (f" over {across}" if is_across and across else ""))
            across = terrain if is_across else across
    return "; ".join(segments + _ground(gap, tileset)) or tileset.ground


def _ground(gap: Gap, tileset: TileSet) -> list[str]:
    """Spelled out only where a side shows ground of another kind than the usual."""
    roles = [tileset.terrains[terrain] for terrain in gap]
    if all(terrain == tileset.ground for terrain, role in zip(gap, roles, strict=True) if role == GROUND):
        return []
    whole = [f"{gap[side]} {SIDES[side]}" for side in EVERY_SIDE if roles[side] == GROUND]
    halves = [SLOTS[slot] for slot in HALF_SIDES if roles[side_of(slot)] == PATH]
    return whole + [f"{tileset.ground} {half}" for half in halves]
