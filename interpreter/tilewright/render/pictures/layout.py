"""Finding room on a face for its symbols, sites and pieces: each on its own segment, and none on another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from tilewright.render.pictures.shapes import GRID, SIZE, TILE, Points, Shapes, clearance, site_radius
from tilewright.tileset.geometry import QUARTER_TURN
from tilewright.tileset.model import AREA, GROUND, PATH, SITE, Face

PIECE_RADIUS = 11.0
BESIDE_A_PATH = 12.0
CORNER_RADIUS = 21.0  # kept clear on open ground, for what rules build on a grid point
_MOST_DRAWN_APART = 3
_LEAST_GROUND_FOR_A_SITE = 10
_LEAST_ON_A_PATH = 6
_GAP = 1.0
_SCALES = 0.94 ** np.arange(30)
_TRIES = 8
_GRID_POINTS = shapely.points(GRID)
_NEAR_ENOUGH = 4.0  # for a piece to seem on its segment
_LEAST_APART = 18.0  # between the middles of two pieces


class Disc(NamedTuple):
    x: float
    y: float
    radius: float

    @classmethod
    def at(cls, centre: Points, radius: float) -> "Disc":
        return cls(float(centre[0]), float(centre[1]), float(radius))

    def turned(self, rotation: int) -> "Disc":
        return Disc(SIZE - self.y, self.x, self.radius).turned(rotation - QUARTER_TURN) if rotation else self


_CORNERS = [Disc(x, y, CORNER_RADIUS) for x, y in ((0, 0), (SIZE, 0), (SIZE, SIZE), (0, SIZE))]


class Mark(NamedTuple):
    """A symbol, standing for `number` of its kind; or with no `symbol`, the site itself."""

    segment: int | None  # a mark of the whole tile has none
    symbol: str | None
    number: int
    disc: Disc


def _room_among(points: Points, room: Points, discs: Sequence[Disc]) -> Points:
    for x, y, radius in discs:
        room = np.minimum(room, np.hypot(points[:, 0] - x, points[:, 1] - y) - radius - _GAP)
    return room


def _pack(points: Points, room: Points, radii: Sequence[float]) -> list[Disc]:
    """The discs, shrunk alike until they fit, as near to the roomiest place as they can be."""
    roomy = points[room >= min(room.max(), max(radii) + 4) - 0.5]
    focus = roomy[np.argmin(np.linalg.norm(roomy - roomy.mean(axis=0), axis=1))]
    distance = np.linalg.norm(points - focus, axis=1) - 0.7 * np.minimum(room, max(radii) + 4)
    order = np.argsort(distance, kind="stable")
    points, room = points[order], room[order]
    for scale in _SCALES:
        starts = np.flatnonzero(room >= scale * radii[0])
        tried = starts[np.linspace(0, len(starts) - 1, _TRIES).astype(int)] if len(starts) else ()
        packings = [discs for start in tried if (discs := _pack_from(start, points, room, scale * np.array(radii)))]
        if packings:
            return min(packings, key=lambda discs: float(np.linalg.norm(np.mean(discs, axis=0)[:2] - focus)))
    return [Disc.at(points[index % len(points)], _SCALES[-1] * radius) for index, radius in enumerate(radii)]


def _pack_from(start: int, points: Points, room: Points, radii: Points) -> list[Disc] | None:
    discs = [Disc.at(points[start], radii[0])]
    for radius in radii[1:]:
        room = _room_among(points, room, discs[-1:])
        if room.max() < radius:
            return None
        discs.append(Disc.at(points[np.argmax(room >= radius)], radius))
    return discs


class Layout:
    """`radii` gives each symbol's full size."""

    def __init__(self, face: Face, styles: Mapping[str, str], radii: Mapping[str, float]) -> None:
        self.face, self.shapes = face, Shapes(face, styles)
        self.marks: list[Mark] = []
        self.plates: list[Disc] = []
        self._pieces: dict[int, list[Disc]] = {}
        self._strains: dict[int, tuple[Points, Points]] = {}
        for role in (PATH, AREA, GROUND):
            least_room_first = sorted(self.shapes.of_role(role), key=lambda pair: len(pair[1].contacts))
            for index in (index for index, segment in least_room_first if segment.symbols):
                self._add_symbols(index, radii, *self._room_in(index))
        self._add_sites(radii)
        if face.marks:
            self._add_symbols(None, radii, GRID, self._room_for_marks())

    @property
    def discs(self) -> list[Disc]:
        return [mark.disc for mark in self.marks]

    def _covering(self, index: int) -> list[BaseGeometry]:
        """What a mark of this segment must keep off."""
        own = self.face.segments[index]
        covering: list[BaseGeometry] = [Point(centre).buffer(radius) for centre, radius in self.shapes.hubs.values()]
        for other, body in self.shapes.bodies.items():
            segment = self.face.segments[other]
            is_beneath = own.role == AREA and segment.role != SITE and segment.over != own.terrain
            if other != index and segment.role != GROUND and not is_beneath:
                covering.append(
                    body.buffer(4) if own.role == segment.role == PATH else body
                )  # or they would seem joined
        return covering

    def _room_in(self, index: int) -> tuple[Points, Points]:
        """Where the middle of a mark could be, and how large it could be there."""
        if line := self.shapes.lines.get(index):
            points = np.round(shapely.get_coordinates(line.segmentize(1)), 1)
            room = clearance(points, self._covering(index)) - 3  # so that the path shows on both sides of it
            if room.max() < _LEAST_ON_A_PATH:  # then it lies against the path
                points = GRID[shapely.distance(shapely.points(GRID), line) <= BESIDE_A_PATH]
                room = clearance(points, self._covering(index))
        else:
            body = self.shapes.bodies[index]
            points = GRID
            room = clearance(points, [TILE.difference(body), *self._covering(index)]) - 1.5
        taken = [disc._replace(radius=disc.radius + 4 * bool(line)) for disc in self.discs]
        if line and len(self.face.segments[index].contacts) > 2:
            taken.append(Disc(SIZE / 2, SIZE / 2, 6))  # the fork must show
        elif not line:
            taken += self._ground_corners()
        return points, _room_among(points, room, taken)

    def _room_for_marks(self) -> Points:
        """On the ground if it has room, and else wherever no path or other symbol is."""
        bodies = self.shapes.bodies
        paths = [bodies[index] for index, _ in self.shapes.of_role(PATH)]
        areas = [bodies[index] for index, _ in self.shapes.of_role(AREA)]
        room = _room_among(GRID, clearance(GRID, [*paths, *areas]), self.discs)
        if room.max() < _LEAST_GROUND_FOR_A_SITE:
            return _room_among(GRID, clearance(GRID, paths), self.discs)
        return room

    def _add_symbols(self, index: int | None, radii: Mapping[str, float], points: Points, room: Points) -> None:
        counts = Counter(self.face.marks if index is None else self.face.segments[index].symbols)
        drawn = [
            (symbol, each)
            for symbol, number in sorted(counts.items(), key=lambda pair: -radii[pair[0]])
            for each in ([1] * number if number <= _MOST_DRAWN_APART else [number])
        ]
        discs = _pack(points, room, [radii[symbol] for symbol, _ in drawn])
        self.marks += [Mark(index, symbol, number, disc) for (symbol, number), disc in zip(drawn, discs, strict=True)]

    def _add_sites(self, radii: Mapping[str, float]) -> None:
        shapes = self.shapes
        sites = {index: Disc.at(*shapes.hubs[index]) for index in shapes.hubs if index is not None}
        if loose := [index for index, _ in shapes.of_role(SITE) if index not in sites]:
            taken = [*self._covering(loose[0]), *shapes.hedges]
            if clearance(GRID, taken).max() < _LEAST_GROUND_FOR_A_SITE:  # then it stands in an area
                areas = [shapes.bodies[index] for index, _ in shapes.of_role(AREA)]
                taken = [body.boundary if body in areas else body for body in taken]
            room = _room_among(GRID, clearance(GRID, taken), [*self.discs, *_CORNERS])
            sites |= dict(
                zip(loose, _pack(GRID, room, [site_radius(self.face.segments[index]) for index in loose]), strict=True)
            )
        for index, disc in sites.items():
            if not self.face.segments[index].symbols:
                self.marks.append(Mark(index, None, 1, disc))
                continue
            # A site and its symbols share a plate, so that they cannot be taken for a path's.
            x, y, radius = disc
            self.plates.append(disc)
            self.marks.append(Mark(index, None, 1, Disc(x - 0.46 * radius, y, 0.52 * radius)))
            points = np.array([(x + dx, y + dy) for dx in range(27) for dy in range(-26, 27)])
            room = _room_among(points, radius - np.hypot(*(points - (x, y)).T), self.discs)
            self._add_symbols(index, radii, points, room)

    def _ground_corners(self) -> list[Disc]:
        areas = {area.terrain for _, area in self.shapes.of_role(AREA)}
        return [disc for disc, at in zip(_CORNERS, self.face.corner_terrains(""), strict=True) if at not in areas]

    def _room_among_rivals(self, index: int) -> Points:
        """A piece may overhang the tile a little. If it touched another path or area, it might seem to be on that."""
        own = self.shapes.bodies.get(index, Point())
        rivals = [body.difference(own) for body in self._covering(index)]
        if self.face.segments[index].role == AREA:
            rivals += [self.shapes.bodies[path].difference(own) for path in self.shapes.lines]
        to_rivals = shapely.distance(_GRID_POINTS, shapely.union_all(rivals).simplify(0.5))
        return np.asarray(np.fmin(clearance(GRID, []) + 2, to_rivals - 3))

    def site_disc(self, index: int) -> Disc | None:
        return next((mark.disc for mark in self.marks if mark.segment == index and mark.symbol is None), None)

    def _strain(self, index: int) -> tuple[Points, Points]:
        """For a piece of this segment on each point of the grid: the room there, and how far it is from home."""
        if index not in self._strains:
            own = self.site_disc(index)
            visible: BaseGeometry
            if own:  # at its foot, so that the site still shows
                visible = Point(own.x + 0.5 * own.radius, own.y + 0.5 * own.radius)
            else:
                home = self.shapes.lines.get(index) or self.shapes.bodies[index].buffer(-6)
                visible = home.intersection(self.regions[index]) or self.regions[index] or TILE.centroid
            astray = shapely.distance(_GRID_POINTS, visible.simplify(0.5))
            astray += 6 * np.maximum(0, astray - _NEAR_ENOUGH)
            astray += 0.02 * np.linalg.norm(GRID - visible.centroid.coords[0], axis=1)
            others = [disc for disc in self.discs if disc is not own]
            room = _room_among(GRID, self._room_among_rivals(index), [*others, *self._ground_corners()])
            self._strains[index] = room, astray
        return self._strains[index]

    def _place_piece(self, index: int, taken: Sequence[Disc]) -> Disc:
        room, astray = self._strain(index)
        crowding = np.maximum(0, PIECE_RADIUS - 2 - _room_among(GRID, room, taken))
        cost = 4 * crowding + astray + 20 * np.maximum(0, _LEAST_APART / 2 - 1 - clearance(GRID, []))
        for x, y, _ in taken:
            cost += 20 * np.maximum(0, _LEAST_APART - np.hypot(GRID[:, 0] - x, GRID[:, 1] - y))
        return Disc.at(GRID[np.argmin(cost)], PIECE_RADIUS)

    @cached_property
    def first_pieces(self) -> dict[int, Disc]:
        """Where the first piece on each segment stands. They are placed together, so that no two overlap."""
        placed: dict[int, Disc] = {}
        for role in (SITE, PATH, AREA, GROUND):  # those with the least choice go first
            for index, _ in sorted(self.shapes.of_role(role), key=lambda pair: len(pair[1].contacts)):
                placed[index] = self._place_piece(index, list(placed.values()))
        return placed

    def piece_disc(self, index: int, ordinal: int) -> Disc:
        """For one of the pieces on a segment: on it, and clear of the symbols as far as there is room."""
        placed = self._pieces.setdefault(index, [self.first_pieces[index]])
        while len(placed) <= ordinal:
            placed.append(self._place_piece(index, [*self.first_pieces.values(), *placed[1:]]))
        return placed[ordinal]

    @cached_property
    def regions(self) -> dict[int, BaseGeometry]:
        """What can be seen of each segment, to shade it or point at it. No two overlap."""
        regions: dict[int, BaseGeometry] = {}
        above: BaseGeometry = Point()
        segments = self.face.segments
        # From the top down. A path runs under an area, unless it bridges one.
        depths = {SITE: 0, AREA: 2, PATH: 3, GROUND: 4}
        for index in sorted(range(len(segments)), key=lambda at: 1 if segments[at].over else depths[segments[at].role]):
            site = self.site_disc(index)
            body = self.shapes.bodies.get(index) or (Point(site[:2]).buffer(site.radius) if site else Point())
            if segments[index].role == PATH:
                body = body.buffer(2)  # easier to point at
            regions[index] = body.intersection(TILE).difference(above)
            above = above.union(body)
        return regions


def free_disc(radius: float, near: tuple[float, float], taken: Sequence[Disc]) -> Disc:
    """On a tile: as near to that place as it can be without covering any of `taken`."""
    room = _room_among(GRID, clearance(GRID, []) + 3, taken)
    cost = 4 * np.maximum(0, radius - 2 - room) + np.linalg.norm(GRID - near, axis=1)
    return Disc.at(GRID[np.argmin(cost)], radius)
