"""Where each segment of a face lies, on a square of 100 units. y grows south.

Tiles line up because an area leaves its sides exactly at the corners, and a path crosses a side at a right angle in
the middle.
"""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from tilewright.tileset.art import WATER, WILD
from tilewright.tileset.geometry import (
    EAST,
    FIRST_HALF,
    HALF_SIDES,
    NORTH,
    SIDE_COUNT,
    SLOTS_PER_SIDE,
    SOUTH,
    WEST,
    middle,
    next_side,
    part_of_side,
    previous_side,
    separates,
    side_of,
)
from tilewright.tileset.model import AREA, GROUND, PATH, Face, Segment

Points = NDArray[np.float64]

SIZE = 100
TILE = shapely.box(0, 0, SIZE, SIZE)
JUNCTION_RADIUS = 10.0
GRID: Points = np.array([(x, y) for y in range(2, SIZE, 2) for x in range(2, SIZE, 2)], dtype=float)

_CENTRE = np.array([50.0, 50.0])
_CORNERS = np.array([(0, 0), (SIZE, 0), (SIZE, SIZE), (0, SIZE)], dtype=float)
_INWARD = np.array([(0, 1), (-1, 0), (0, -1), (1, 0)], dtype=float)
_MIDDLES = _CENTRE - 50 * _INWARD
_ALONG = np.linspace(0, 1, 73)
_PATCH_RADIUS = 9.0
_OVERHANG = 10  # outlines are clipped to the tile, so none shows along its sides


def path_width(style: str) -> float:
    return 15 if style == WATER else 9


def site_radius(site: Segment) -> float:
    return 26.0 if site.symbols else 19.0


def _sides(segment: Segment) -> list[int]:
    return [side_of(slot) for slot in segment.contacts]


def _lens(slope: float, depth: float) -> Points:
    """How deep a shape is along one side. Below a slope of 1, those of neighbouring sides cannot meet."""
    rise = np.maximum(slope * SIZE * _ALONG, 1e-3)
    return np.asarray((rise**-6 + rise[::-1] ** -6 + depth**-6) ** (-1 / 6))


def _edge(first: int, length: int, cap: Points, style: str) -> Points:
    """An area's edge across a run of sides that it does not cover. `cap` is its depth if it has only one side."""
    start, end = _CORNERS[first], _CORNERS[(first + length) % SIDE_COUNT]
    across = (end - start) / math.dist(start, end)
    into_area = np.array([-across[1], across[0]])
    depth = {1: _lens(0.95, 31), 2: 5 * np.sin(math.pi * _ALONG), 3: -cap}[length]
    taper = np.minimum(1, 7 * np.minimum(_ALONG, 1 - _ALONG))
    if style == WILD:
        lobes = 12 if length == 2 else 9
        ripple = 3 * (1 - np.abs(np.sin(math.pi * (lobes * _ALONG + 0.25 * np.sin(9 * _ALONG + first)))))
        depth = depth + taper * ripple
    elif style == WATER:
        depth = depth + taper * (1 + np.sin(15 * _ALONG + first))
    return np.asarray(start + np.outer(_ALONG, end - start) + np.outer(depth, into_area))


def _area(sides: list[int], cap: Points, style: str) -> BaseGeometry:
    ring: list[Points] = []
    for side, following in zip(sides, [*sides[1:], sides[0] + SIDE_COUNT], strict=True):
        ends = _CORNERS[[side, next_side(side)]]
        ring.append(ends - _OVERHANG * _INWARD[side])
        if following - side > 1:
            ring.append(_edge(next_side(side), following - side - 1, cap, style))
    return Polygon(np.concatenate(ring)).buffer(0)


def _lip(side: int) -> Polygon:
    """The least of an area along its side."""
    start, end = _CORNERS[side], _CORNERS[next_side(side)]
    edge = start + np.outer(_ALONG, end - start) + np.outer(_lens(0.7, 12), _INWARD[side])
    return Polygon([*edge, _MIDDLES[side] - _OVERHANG * _INWARD[side]])


def _curve(*controls: Points) -> Points:
    """A Bézier curve."""
    degree, t = len(controls) - 1, _ALONG[::3, None]
    return np.asarray(sum(math.comb(degree, k) * t**k * (1 - t) ** (degree - k) * c for k, c in enumerate(controls)))


def _towards(side: int, target: Points) -> LineString:
    start = _MIDDLES[side]
    return LineString(_curve(start, start + 0.6 * math.dist(start, target) * _INWARD[side], target))


def _through(one: int, other: int, sways: bool) -> LineString:
    start, end = _MIDDLES[one], _MIDDLES[other]
    if (other - one) % 2:
        return LineString(_curve(start, start + 28 * _INWARD[one], end + 28 * _INWARD[other], end))
    sway = 14 * sways * _INWARD[next_side(one)]
    near, far = start + 14 * _INWARD[one], end + 14 * _INWARD[other]
    return LineString(_curve(start, near, (near + _CENTRE) / 2 + sway, (far + _CENTRE) / 2 - sway, far, end))


def _crosses(one: Segment, other: Segment) -> bool:
    return any(separates(one.slots, a, b) for a, b in combinations(other.slots, 2))


def clearance(points: Points, obstacles: list[BaseGeometry]) -> Points:
    """From each point to the nearest obstacle, or to the tile's edge."""
    room = np.minimum(points, SIZE - points).min(axis=1)
    for obstacle in (obstacle for obstacle in obstacles if not obstacle.is_empty):
        room = np.minimum(room, shapely.distance(shapely.points(points), obstacle))
    return np.asarray(room)


class Shapes:
    """`bodies` has what each segment covers, and `lines` the middle of each path. Sites have a body only if a path ends
    at them. `hedges` part regions of ground that nothing else does.
    """

    def __init__(self, face: Face, styles: Mapping[str, str]) -> None:
        self.segments = face.segments
        self.owners = face.owners
        self.styles = styles
        self.bodies: dict[int, BaseGeometry] = {}
        self.lines: dict[int, BaseGeometry] = {}
        self.hubs: dict[int | None, tuple[Points, float]] = {}  # by the site's index; the junction's is None
        self.hedges: list[BaseGeometry] = []
        self._lay_areas()
        self._lay_paths()
        self._lay_ground()

    def of_role(self, role: str) -> list[tuple[int, Segment]]:
        return [(index, segment) for index, segment in enumerate(self.segments) if segment.role == role]

    def _lay_areas(self) -> None:
        areas = sorted(self.of_role(AREA), key=lambda pair: len(pair[1].contacts))
        is_crowded = any(len(area.contacts) > 2 or _sides(area) in ([NORTH, SOUTH], [EAST, WEST]) for _, area in areas)
        covered = {side for _, area in areas for side in _sides(area)}
        for index, area in areas:
            side = _sides(area)[0]
            has_neighbour = next_side(side) in covered or previous_side(side) in covered
            cap = _lens(0.74 if has_neighbour else 0.9, 30 if is_crowded else 43)
            body = _area(_sides(area), cap, self.styles[area.terrain])
            for other, smaller in self.bodies.items():
                if len(area.contacts) > 1 and not _crosses(area, self.segments[other]):
                    body = body.difference(smaller.buffer(5))
            self.bodies[index] = shapely.union_all([body, *map(_lip, _sides(area))])
        for index, area in areas:
            for slot in area.shares:
                self._share_side(index, slot)

    def _share_side(self, index: int, slot: int) -> None:
        """The area takes the half of that side which is nearer to it, from the area that has the side."""
        side = side_of(slot)
        body = self.bodies[index]
        corner = min(_CORNERS[[side, next_side(side)]], key=lambda at: body.centroid.distance(Point(at)))
        ends = np.array([_MIDDLES[side], corner])
        root = body.centroid.coords[0]
        half = shapely.MultiPoint([*(ends - _OVERHANG * _INWARD[side]), ends[0] + 16 * _INWARD[side], root]).convex_hull
        self.bodies[index] = body.union(half)
        self.bodies[self.owners[slot]] = self.bodies[self.owners[slot]].difference(half)

    def _set_path(self, index: int, lines: list[LineString]) -> None:
        self.lines[index] = shapely.MultiLineString(lines)
        self.bodies[index] = self.lines[index].buffer(path_width(self.styles[self.segments[index].terrain]) / 2)

    def _lay_paths(self) -> None:
        """Those that pass through come first, and those that end find room among them."""
        paths = self.of_role(PATH)
        trunks = {index: self._trunk(path) for index, path in paths}
        for index in (index for index, lines in trunks.items() if lines):
            self._set_path(index, trunks[index])
        for hub in dict.fromkeys(path.ends_at for _, path in paths if self._ends_at_a_hub(path)):
            self._place_hub(hub, [path for _, path in paths if self._ends_at_a_hub(path) and path.ends_at == hub])
        for index, path in sorted(paths, key=lambda pair: pair[1].ends_at is None and not pair[1].at_junction):
            self._set_path(index, [*trunks[index], *self._ending(path, self.lines.get(index))])

    def _trunk(self, path: Segment) -> list[LineString]:
        sides = _sides(path)
        if len(sides) == 2:
            return [_through(sides[0], sides[1], sways=not self.of_role(AREA))]
        return [_towards(side, _CENTRE) for side in sides] if len(sides) > 2 else []

    def _ends_at_a_hub(self, path: Segment) -> bool:
        return path.at_junction or (path.ends_at is not None and self.segments[path.ends_at].role != AREA)

    def _place_hub(self, hub: int | None, paths: list[Segment]) -> None:
        wanted = JUNCTION_RADIUS if hub is None else site_radius(self.segments[hub])
        others = [Point(centre).buffer(radius + 4) for centre, radius in self.hubs.values()]
        room = clearance(GRID, [*self.bodies.values(), *others]) - 2
        share = 0.5 if any(path.symbols for path in paths) else 1  # their symbols need room too
        radius = max(4.0, min(wanted, share * float(room.max())))
        outward = np.mean([_MIDDLES[_sides(path)[0]] for path in paths], axis=0) - _CENTRE
        aim = _CENTRE + outward * (-0.02 if any(path.over for path in paths) else 0.02)
        best = np.argmin(np.linalg.norm(GRID - aim, axis=1) + 100 * np.maximum(0, radius - room))
        self.hubs[hub] = GRID[best], radius
        if hub is not None:
            self.bodies[hub] = Point(GRID[best]).buffer(radius)

    def _ending(self, path: Segment, trunk: BaseGeometry | None) -> list[LineString]:
        side = _sides(path)[0]
        if self._ends_at_a_hub(path):
            target = self.hubs[path.ends_at][0]
        elif path.ends_at is not None:
            start = trunk.centroid if trunk else Point(_MIDDLES[side] + 38 * _INWARD[side])
            inside = self.bodies[path.ends_at].buffer(-7)
            target = np.array(nearest_points(inside or self.bodies[path.ends_at], start)[0].coords[0])
        else:
            return [] if trunk else [self._stub(side, path)]
        return [
            LineString([nearest_points(trunk, Point(target))[0], Point(target)]) if trunk else _towards(side, target)
        ]

    def _stub(self, side: int, path: Segment) -> LineString:
        """As long as there is room, without seeming to touch anything."""
        others = [_MIDDLES[_sides(other)[0]] for _, other in self.of_role(PATH) if other is not path]
        longest = 72 if path.over else 24 if others else 52
        steps = _MIDDLES[side] + np.outer(np.arange(14, longest + 1), _INWARD[side])
        obstacles = [body for index, body in self.bodies.items() if self.segments[index].terrain != path.over]
        room = shapely.distance(shapely.points(steps), shapely.union_all(obstacles))
        is_free = ~(room < path_width(self.styles[path.terrain]) / 2 + 11)  # with no obstacle it is not a number
        return _towards(side, steps[-1 if is_free.all() else max(0, int(np.argmin(is_free)) - 1)])

    def _open_ground(self) -> list[BaseGeometry]:
        taken = [body for index, body in self.bodies.items() if self.segments[index].role != GROUND]
        taken += [hedge.buffer(1.5) for hedge in self.hedges]
        taken += [Point(centre).buffer(radius) for centre, radius in self.hubs.values()]
        return [part for part in shapely.get_parts(TILE.difference(shapely.union_all(taken))) if part.area > 5]

    def _parts_of(self, region: Segment, parts: list[BaseGeometry]) -> list[BaseGeometry]:
        probes = [_slot_point(slot) + _INWARD[side_of(slot)] for slot in region.contacts]
        if probes:
            return [part for part in parts if part.intersects(shapely.MultiPoint(probes))]
        return [part for part in parts if part.intersection(TILE.exterior).length < 1]

    def _are_joined(self, first: Segment, second: Segment) -> bool:
        parts = self._open_ground()
        return any(part in self._parts_of(second, parts) for part in self._parts_of(first, parts))

    def _lay_ground(self) -> None:
        regions = self.of_role(GROUND)
        for (_, first), (_, second) in combinations(regions, 2):
            if self._are_joined(first, second):
                self._hedge(first, second)
        parts = self._open_ground()
        for index, region in regions:
            self.bodies[index] = shapely.union_all(self._parts_of(region, parts))
        for index, region in regions:
            if self.bodies[index].is_empty and region.beside:
                self._clear_a_patch(index)

    def _hedge(self, first: Segment, second: Segment) -> None:
        """From the centre to where the two meet, and then to as few paths as it takes to part them."""
        ends = [_between(a, b) for a in first.contacts for b in second.contacts if self._touch(a, b)]
        ends += [np.array(self.bodies[area].centroid.coords[0]) for area in first.beside & second.beside]
        self.hedges += [LineString([_CENTRE, end]) for end in ends]
        if not self._are_joined(first, second):
            return
        to_paths = [shapely.shortest_line(Point(_CENTRE), line) for line in self.lines.values()]
        self.hedges += to_paths
        for hedge in to_paths:
            self.hedges.remove(hedge)
            if self._are_joined(first, second):
                self.hedges.append(hedge)

    def _clear_a_patch(self, index: int) -> None:
        """For ground that touches no side, where the areas beside it have left no gap."""
        beside = [self.bodies[area] for area in self.segments[index].beside]
        points = shapely.points(GRID)
        apart = sum(shapely.distance(points, body.boundary) for body in beside)
        patches = [self.bodies[other] for other, region in self.of_role(GROUND) if not region.contacts]
        crowding = np.maximum(0, 2 * _PATCH_RADIUS - clearance(GRID, patches))
        patch = Point(GRID[np.argmin(apart + 10 * crowding)]).buffer(_PATCH_RADIUS)
        for other, segment in enumerate(self.segments):
            if segment.role in (AREA, GROUND):
                self.bodies[other] = self.bodies[other].difference(patch)
        self.bodies[index] = patch

    def _touch(self, one: int, other: int) -> bool:
        """Whether two half-sides meet on the tile's edge with no path between them."""
        if abs(HALF_SIDES.index(one) - HALF_SIDES.index(other)) not in (1, len(HALF_SIDES) - 1):
            return False
        return side_of(one) != side_of(other) or self.segments[self.owners[middle(side_of(one))]].role == GROUND


def _slot_point(slot: int) -> Points:
    start = _CORNERS[side_of(slot)]
    end = _CORNERS[next_side(side_of(slot))]
    return np.asarray(start + (end - start) * (part_of_side(slot) + 1) / (SLOTS_PER_SIDE + 1))


def _between(one: int, other: int) -> Points:
    """The point of the edge where two neighbouring half-sides meet."""
    if side_of(one) == side_of(other):
        return np.asarray(_MIDDLES[side_of(one)])
    after_the_corner = one if part_of_side(one) == FIRST_HALF else other
    return np.asarray(_CORNERS[side_of(after_the_corner)])
