"""The tiles on the table, and their features, kept up to date as each tile is laid."""

import copy
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tilewright.tileset.geometry import (
    EAST,
    EVERY_CORNER,
    EVERY_SIDE,
    SLOT_COUNT,
    SOUTH,
    Point,
    Square,
    corner_point,
    facing_slot,
    middle,
    neighbour,
    opposite,
    slots_of,
)
from tilewright.tileset.model import Edge, Face, Tile

ON_SQUARE = -1
ON_POINT = -2
ACROSS = -3

Merges = list[tuple[int, int]]


class Laid(NamedTuple):
    """Segment `i` of the face has the number `first_segment + i` on the board."""

    tile: Tile
    rotation: int
    face: Face
    corners: tuple[str, ...]
    first_segment: int


class Spot(NamedTuple):
    """Where a segment is. For what rules have built, the index is ON_SQUARE, ON_POINT or ACROSS."""

    square: Square
    index_in_face: int


class PathAcross(NamedTuple):
    """A span: a path that was built over a tile, from `side`, north or east, to the opposite one."""

    segment: int
    terrain: str
    side: int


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
        self.spans: dict[Square, PathAcross] = {}
        self.joins: tuple[tuple[int, int], ...] = ()  # those that rules made
        self.regrown: int | None = None  # the latest feature that a tile joined when it was already completed
        self.lifted: frozenset[int] = frozenset()  # the segments of tiles that have left the table

    def copy(self) -> "Board":
        copied = copy.copy(self)
        copied.tiles = self.tiles.copy()
        copied.needs = self.needs.copy()
        copied.built = self.built.copy()
        copied.spans = self.spans.copy()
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

    def matches(self, face: Face, square: Square) -> bool:
        return all(face.edges[side] == edge for side, edge in self._needs_of(square))

    def _needs_of(self, square: Square) -> tuple[tuple[int, Edge], ...]:
        needs = []
        for side in EVERY_SIDE:
            beside = neighbour(square, side)
            if beside in self.tiles:
                edge = self.tiles[beside].face.edges[opposite(side)][::-1]
                span = self.span_at(beside, opposite(side))
                needs.append((side, (edge[0], span.terrain, edge[-1]) if span else edge))
        return tuple(needs)

    def on_the_table(self) -> Iterator[int]:
        """The features, without what is left of lifted tiles."""
        return (number for number in self.features if number not in self.lifted)

    def in_order(self, features: Iterable[int]) -> tuple[int, ...]:
        """Those that are features, each once. A segment whose terrain is not under `features` is none."""
        return tuple(sorted(self.features.keys() & features, key=lambda feature: self.features[feature].order))

    def features_on(self, square: Square) -> tuple[int, ...]:
        return self.in_order([self.feature_of[segment] for segment in self.segments_on(square)])

    def of_features(self, segments: Iterable[int]) -> tuple[int, ...]:
        """Those that are part of a feature, oldest first."""
        return tuple(sorted(segment for segment in segments if self.feature_of[segment] in self.features))

    def segments_on(self, square: Square) -> tuple[int, ...]:
        laid = self.tiles.get(square)
        found = list(range(laid.first_segment, laid.first_segment + len(laid.face.segments))) if laid else []
        if Spot(square, ON_SQUARE) in self.built:
            found.append(self.built[Spot(square, ON_SQUARE)])
        if square in self.spans:
            found.append(self.spans[square].segment)
        return self.of_features(found)

    def span_at(self, square: Square, side: int) -> PathAcross | None:
        span = self.spans.get(square)
        return span if span and side in (span.side, opposite(span.side)) else None

    def segment_on_side(self, square: Square, side: int) -> int:
        """Of a square with a tile."""
        laid = self.tiles[square]
        span = self.span_at(square, side)
        return span.segment if span else laid.first_segment + laid.face.owners[middle(side)]

    def segment_at(self, spot: Spot) -> int | None:
        if spot.index_in_face == ACROSS:
            return self.spans[spot.square].segment if spot.square in self.spans else None
        if spot.index_in_face < 0:
            return self.built.get(spot)
        laid = self.tiles.get(spot.square)
        if laid is None or spot.index_in_face >= len(laid.face.segments):
            return None
        return laid.first_segment + spot.index_in_face

    def latest_segment(self, feature: int) -> int:
        """Where a piece stands that is moved to it: on the last tile laid if it lies there, and else its newest."""
        last = next(reversed(self.tiles), None)
        return max(self.features[feature].segments, key=lambda segment: (self.spots[segment].square == last, segment))

    def build(self, terrain: str, spot: Spot) -> int:
        number = self.built[spot] = self._new_segment(spot)
        squares = (spot.square,) if spot.index_in_face == ON_SQUARE else ()
        self.features[number] = Feature((self.ranks[terrain], spot.square, 0), terrain, (number,), squares)
        return number

    def build_across(self, terrain: str, square: Square, side: int) -> Merges:
        """The tile's own segments stay as they are. A neighbour has already closed its own end."""
        number = self._new_segment(Spot(square, ACROSS))
        ends = sorted((side, opposite(side)))
        self.spans[square] = PathAcross(number, terrain, ends[0])
        self._start_span(square)
        merges = []
        for end in ends:
            beside = neighbour(square, end)
            if beside in self.tiles:
                self._close(number)
                merges += self._link(number, self._contact(beside, middle(opposite(end))))
                merges += self._link(number, self._second_contact(beside, opposite(end)))
            else:
                self.needs[beside] = tuple(
                    (at, (edge[0], terrain, edge[-1]) if at == opposite(end) else edge)
                    for at, edge in self.needs[beside]
                )
        return merges

    def join(self, one: int, other: int) -> Merges:
        """Of two segments, however far apart."""
        self.joins += ((one, other),)
        return self._link(one, other)

    def lay(self, tile: Tile, square: Square, rotation: int) -> Merges:
        """Returns the merges that it caused, each as (the feature that goes on, the one that joined it)."""
        face = tile.faces[rotation]
        self.tiles[square] = Laid(tile, rotation, face, face.corner_terrains(self.ground), len(self.spots))
        for index in range(len(face.segments)):
            self._new_segment(Spot(square, index))
        self._start_features(square)
        self._extend_frontier(square, face)
        for corner in EVERY_CORNER:
            self.points = _with(self.points, corner_point(square, corner))
        merges = []
        for side in EVERY_SIDE:
            if neighbour(square, side) in self.tiles:
                merges += self._meet(square, side)
        return merges

    def relink(self) -> None:
        """Works out anew all that follows from the tiles, the spans and the joins. No such feature stays completed."""
        for square in self.tiles:
            self._start_features(square)
        for square in self.spans:
            self._start_span(square)
        for square in self.tiles:
            for side in (EAST, SOUTH):
                if neighbour(square, side) in self.tiles:
                    self._meet(square, side)
        for one, other in self.joins:
            self._link(one, other)
        empty = {neighbour(square, side) for square in self.tiles for side in EVERY_SIDE} - self.tiles.keys()
        self.frontier = tuple(sorted(empty))
        self.needs = {square: self._needs_of(square) for square in self.frontier}
        self.points = tuple(sorted({corner_point(square, corner) for square in self.tiles for corner in EVERY_CORNER}))

    def _start_features(self, square: Square) -> None:
        """Each segment of the tile is a feature of its own."""
        laid = self.tiles[square]
        for index, segment in enumerate(laid.face.segments):
            number = laid.first_segment + index
            self.feature_of[number] = number
            if segment.terrain in self.ranks:
                order = self.ranks[segment.terrain], square, min(segment.contacts, default=SLOT_COUNT + index)
                feature = Feature(order, segment.terrain, (number,), (square,), segment.symbols, segment.open_sides)
                self.features[number] = feature

    def _start_span(self, square: Square) -> None:
        number, terrain, _ = self.spans[square]
        self.feature_of[number] = number
        self.features[number] = Feature((self.ranks[terrain], square, 0), terrain, (number,), (square,), open_sides=2)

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

    def _meet(self, square: Square, side: int) -> Merges:
        """Where a house rule lets unlike sides touch, they close each other and do not join."""
        beside = neighbour(square, side)
        merges = []
        for slot in slots_of(side):
            ours = self._contact(square, slot)
            theirs = self._contact(beside, facing_slot(slot))
            self._close(ours)
            self._close(theirs)
            merges += self._link(ours, theirs)
        ours = self._second_contact(square, side)
        theirs = self._second_contact(beside, opposite(side))
        if ours is not None or theirs is not None:
            self._close(ours)
            self._close(theirs)
            merges += self._link(ours, self._contact(beside, middle(opposite(side))))
            merges += self._link(self._contact(square, middle(side)), theirs)
            merges += self._link(ours, theirs)
        return merges

    def _contact(self, square: Square, slot: int) -> int | None:
        """The tile's own segment that makes contact at this slot."""
        laid = self.tiles[square]
        index = laid.face.owners[slot]
        return laid.first_segment + index if slot in laid.face.segments[index].contacts else None

    def _second_contact(self, square: Square, side: int) -> int | None:
        """An area that shares the side, or a span that ends on it."""
        laid = self.tiles[square]
        if side in laid.face.sharers:
            return laid.first_segment + laid.face.sharers[side]
        span = self.span_at(square, side)
        return span.segment if span else None

    def _close(self, segment: int | None) -> None:
        if segment is not None and (feature := self.features.get(self.feature_of[segment])):
            self.features[self.feature_of[segment]] = feature._replace(open_sides=feature.open_sides - 1)

    def _link(self, one: int | None, other: int | None) -> Merges:
        """Merges the features of two segments, if they are two of a kind."""
        if one is None or other is None:
            return []
        older, newer = sorted((self.feature_of[one], self.feature_of[other]))
        if older == newer or older not in self.features or newer not in self.features:
            return []
        return [self._merge(older, newer)] if self.features[older].terrain == self.features[newer].terrain else []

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
