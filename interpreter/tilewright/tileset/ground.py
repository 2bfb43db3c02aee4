"""The regions of ground on a face, derived from its areas and paths.

This cannot find a region that touches no side, or one that a site or an area's shape cuts off. Such a face spells
its regions out.
"""

from collections.abc import Sequence

from tilewright.tileset.geometry import FIRST_HALF, HALF_SIDES, part_of_side, separates
from tilewright.tileset.model import AREA, GROUND, Segment


def derive_ground(terrain: str, segments: Sequence[Segment]) -> list[Segment]:
    """Two half-sides are one region unless something joined inside the tile runs between them."""
    covered = {slot for segment in segments for slot in segment.slots}
    walls = list(barriers(segments).values())
    regions: list[list[int]] = []
    for slot in HALF_SIDES:
        if slot in covered:
            continue
        home = next((region for region in regions if _in_sight(walls, region[0], slot)), None)
        if home is None:
            regions.append([slot])
        else:
            home.append(slot)
    return [
        Segment(terrain, GROUND, with_middles(region, covered), beside=_bordering(region[0], segments))
        for region in regions
    ]


def with_middles(half_sides: Sequence[int], covered: set[int]) -> frozenset[int]:
    """A side's middle goes with its first half-side, unless a path has it."""
    middles = {slot + 1 for slot in half_sides if part_of_side(slot) == FIRST_HALF} - covered
    return frozenset({*half_sides, *middles})


def hub(segments: Sequence[Segment], index: int) -> int:
    """A number shared by the segments that are joined inside the tile."""
    segment = segments[index]
    return -1 if segment.at_junction else index if segment.ends_at is None else segment.ends_at


def barriers(segments: Sequence[Segment], without: int | None = None) -> dict[int, frozenset[int]]:
    """The slots of each joined group, by its hub. Leaving an area out parts the paths that end at it."""
    groups: dict[int, frozenset[int]] = {}
    for index, segment in enumerate(segments):
        if index != without:
            key = index if hub(segments, index) == without else hub(segments, index)
            groups[key] = groups.get(key, frozenset()) | segment.slots
    return groups


def _in_sight(walls: Sequence[frozenset[int]], one: int, other: int) -> bool:
    return not any(separates(wall, one, other) for wall in walls)


def _bordering(slot: int, segments: Sequence[Segment]) -> frozenset[int]:
    """A region borders an area unless something else runs between them."""
    return frozenset(
        index
        for index, area in enumerate(segments)
        if area.role == AREA and any(_in_sight(list(barriers(segments, index).values()), slot, s) for s in area.slots)
    )
