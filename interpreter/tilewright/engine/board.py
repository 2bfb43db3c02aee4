"""The tiles on the table, and their features, kept up to date as each tile is laid."""

import copy
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tilewright.tileset.geometry import (
    EVERY_CORNER,
    EVERY_SIDE,
    SLOT_COUNT,
    Point,
    Square,
    corner_point,
    facing_slot,
    neighbour,
    opposite,
    slots_of,
)
from tilewright.tileset.model import Edge, Face, Tile

ON_SQUARE = -1
ON_POINT = -2


class Laid(NamedTuple):
    """Segment `i` of the face has the number `first_segment + i` on the board."""

    tile: Tile
    rotation: int
    face: Face
    corners: tuple[str, ...]
    first_segment: int


class Spot(NamedTuple):
    """Where a segment is. A built feature has one segment, whose `index` is ON_SQUARE or ON_POINT."""

    square: Square
    index_in_face: int


class Feature(NamedTuple):
    """Features sort in scoring order: by kind, first square and first side there."""

    order: tuple[int, Square, int]
    terrain: str
    segments: tuple[int, ...]
    squares: tuple[Square, ...]
    printed: tuple[str, ...] = ()
    open_sides: int = 0
    completed: bool = False


class Board:
    """A feature's number is that of its oldest segment. Every value held here is immutable, so copies are shallow."""

    def __init__(self, kinds: Iterable[str], ground: str) -> None:
        self.ranks: Mapping[str, int] = {kind: rank for rank, kind in enumerate(kinds)}
        self.ground = ground
        self.tiles: dict[Square, Laid] = {}
        self.needs: dict[Square, tuple[tuple[int, Edge], ...]] = {}
        self.frontier: tuple[Square, ...] = ()
        self.points: tuple[Point, ...] = ()
        self.spots: list[Spot] = []
        self.feature_of: list[int] = []
        self.features: dict[int, Feature] = {}
        self.built: dict[Spot, int] = {}
        self.regrown: int | None = None  # the latest feature that a tile joined when it was already completed

    def copy(self) -> "Board":
        copied = copy.copy(self)
        copied.tiles = self.tiles.copy()
        copied.needs = self.needs.copy()
        copied.built = self.built.copy()
        copied.spots = self.spots.copy()
        copied.feature_of = self.feature_of.copy()
        copied.features = self.features.copy()
        return copied

    def fits(self, face: Face, square: Square) -> bool:
        edges = face.edges
        for side, edge in self.needs.get(square, ()):
            if edges[side] != edge:
                return False
        return square not in self.tiles

    def in_order(self, features: Iterable[int]) -> tuple[int, ...]:
        """Those that are features, each once. A segment whose terrain is not under `features` is none."""
        return tuple(sorted(self.features.keys() & features, key=lambda feature: self.features[feature].order))

    def features_on(self, square: Square) -> tuple[int, ...]:
        laid = self.tiles.get(square)
        found = self.feature_of[laid.first_segment : laid.first_segment + len(laid.face.segments)] if laid else []
        return self.in_order([*found, self.built.get(Spot(square, ON_SQUARE), -1)])

    def build(self, terrain: str, spot: Spot) -> int:
        number = self.built[spot] = self._new_segment(spot)
        squares = (spot.square,) if spot.index_in_face == ON_SQUARE else ()
        self.features[number] = Feature((self.ranks[terrain], spot.square, 0), terrain, (number,), squares)
        return number

    def lay(self, tile: Tile, square: Square, rotation: int) -> list[tuple[int, int]]:
        """Returns the merges that it caused, each as (the feature that goes on, the one that joined it)."""
        face = tile.faces[rotation]
        laid = self.tiles[square] = Laid(tile, rotation, face, face.corner_terrains(self.ground), len(self.spots))
        for index, segment in enumerate(face.segments):
            number = self._new_segment(Spot(square, index))
            if segment.terrain in self.ranks:
                order = self.ranks[segment.terrain], square, min(segment.contacts, default=SLOT_COUNT + index)
                feature = Feature(order, segment.terrain, (number,), (square,), segment.symbols, len(segment.contacts))
                self.features[number] = feature
        self._extend_frontier(square, face)
        for corner in EVERY_CORNER:
            self.points = _with(self.points, corner_point(square, corner))
        merges = []
        for side in EVERY_SIDE:
            if other := self.tiles.get(neighbour(square, side)):
                merges += self._join(laid, other, side)
        return merges

    def _new_segment(self, spot: Spot) -> int:
        self.feature_of.append(len(self.spots))
        self.spots.append(spot)
        return len(self.spots) - 1

    def _extend_frontier(self, square: Square, face: Face) -> None:
        if self.needs.pop(square, None):
            index = bisect_left(self.frontier, square)
            self.frontier = self.frontier[:index] + self.frontier[index + 1 :]
        for side in EVERY_SIDE:
            beside = neighbour(square, side)
            if beside not in self.tiles:
                self.needs[beside] = (*self.needs.get(beside, ()), (opposite(side), face.edges[side][::-1]))
                self.frontier = _with(self.frontier, beside)

    def _join(self, laid: Laid, other: Laid, side: int) -> list[tuple[int, int]]:
        """Where a house rule lets unlike sides touch, they close each other and do not join."""
        merges = []
        for slot in slots_of(side):
            ours = self._close(laid, slot)
            theirs = self._close(other, facing_slot(slot))
            if ours is None or theirs is None or ours == theirs:
                continue
            if self.features[ours].terrain == self.features[theirs].terrain:
                merges.append(self._merge(min(ours, theirs), max(ours, theirs)))
        return merges

    def _close(self, laid: Laid, slot: int) -> int | None:
        """The feature that makes contact at this slot, which now has one open side fewer."""
        index = laid.face.owners[slot]
        number = self.feature_of[laid.first_segment + index]
        feature = self.features.get(number)
        if feature is None or slot not in laid.face.segments[index].contacts:
            return None
        self.features[number] = feature._replace(open_sides=feature.open_sides - 1)
        return number

    def _merge(self, older: int, newer: int) -> tuple[int, int]:
        one = self.features[older]
        other = self.features.pop(newer)
        if one.completed or other.completed:
            self.regrown = older
        for segment in other.segments:
            self.feature_of[segment] = older
        self.features[older] = Feature(
            min(one.order, other.order),
            one.terrain,
            one.segments + other.segments,
            tuple(sorted({*one.squares, *other.squares})),
            tuple(sorted(one.printed + other.printed)),
            one.open_sides + other.open_sides,
            one.completed or other.completed,
        )
        return older, newer


def _with(ordered: tuple[Square, ...], square: Square) -> tuple[Square, ...]:
    index = bisect_left(ordered, square)
    return ordered if ordered[index : index + 1] == (square,) else (*ordered[:index], square, *ordered[index:])
