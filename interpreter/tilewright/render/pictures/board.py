"""A game as it stands."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import shapely

from tilewright.engine.board import ACROSS, ON_POINT, ON_SQUARE, PathAcross
from tilewright.engine.graph import standing_pieces
from tilewright.engine.state import SHARED, Piece, Place, State
from tilewright.reading.words import fold
from tilewright.render.pictures import svg
from tilewright.render.pictures.layout import CORNER_RADIUS, PIECE_RADIUS, Disc, free_disc
from tilewright.render.pictures.looks import USUAL_SHAPE
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.shapes import SIZE
from tilewright.render.pictures.terrain import SPAN_WIDTH, paint_span
from tilewright.tileset.geometry import QUARTER_TURN, Square
from tilewright.tileset.model import GROUND

_MARGIN, _FOOTER = 56, 56
_SEAT_WIDTH = 150
_BUILT_COLOUR = "#6db4e0"
_TABLE = "#f4efe4"
_MIDDLE = (SIZE / 2, SIZE / 2)
_ALONE_RADIUS = 30.0
_SHARED_RADIUS = 19.0
_TOKEN_RADIUS = 9.5

# For the like pieces in a place, which is a square or ("segment", number): where on their tile each was put.
Anchors = Mapping[tuple[Place, Piece], Sequence[tuple[float, float]]]


class Placed(NamedTuple):
    """A piece or token, or `number` like ones, on the table. Its `disc` is measured from the corner of `square`."""

    thing: Piece | str
    place: Place
    square: Square
    disc: Disc
    lies_down: bool = False
    number: int = 1


def board_picture(state: State) -> str:
    return BoardPainter(state, Painter(state.setup.program.tileset)).document()


class BoardPainter:
    """The state says only on which square or segment a piece is. `anchors` can say more."""

    def __init__(self, state: State, painter: Painter, anchors: Anchors | None = None) -> None:
        self.state = state
        self.board = state.board
        self.painter = painter
        self.anchors = anchors or {}
        kinds = state.setup.program.pieces
        self.shapes = painter.looks.shapes(name for name, kind in kinds.items() if not kind.each.is_zero)

    def document(self) -> str:
        spots = self.spots()
        squares = [*self.board.tiles, *(square for _, square in spots)]
        is_point = [False] * len(self.board.tiles) + [kind == "point" for kind, _ in spots]
        left, top = min(square.x for square in squares), min(square.y for square in squares)
        right = max(square.x - point for square, point in zip(squares, is_point, strict=True))
        bottom = max(square.y - point for square, point in zip(squares, is_point, strict=True))
        width = max((right - left + 1) * SIZE, _SEAT_WIDTH * len(self.state.scores)) + 2 * _MARGIN
        box = left * SIZE - _MARGIN, top * SIZE - _MARGIN, width, (bottom - top + 1) * SIZE + 2 * _MARGIN + _FOOTER
        columns, rows = ({getattr(square, axis) for square in squares} for axis in "xy")
        content = [
            svg.element("rect", x=box[0], y=box[1], width=box[2], height=box[3], fill=_TABLE),
            *(_label(x, x * SIZE + 50, top * SIZE - 28) for x in sorted(columns) if x <= right),
            *(_label(y, left * SIZE - 38, y * SIZE + 57) for y in sorted(rows) if y <= bottom),
            *self.tiles(),
            *self.things(),
            *self.scores(left * SIZE, (bottom + 1) * SIZE + _MARGIN + 10),
        ]
        return self.painter.canvas.document(self.state.setup.program.origin.title, box, *content)

    def tiles(self) -> Iterator[str]:
        seam = svg.element("rect", width=SIZE, height=SIZE, fill="none", stroke=svg.INK, stroke_opacity=0.25)
        for square, laid in self.board.tiles.items():
            yield svg.moved(square.x * SIZE, square.y * SIZE, self.painter.tile(laid.tile.face, laid.rotation), seam)

    def things(self) -> list[str]:
        """All that is on the table besides its tiles."""
        spans = (self.span(square, span) for square, span in self.board.spans.items())
        built = (self.built(*spot, terrain) for spot, (terrain, _) in self.spots().items() if terrain)
        return [*spans, *built, *map(self.drawn, self.placed)]

    def span(self, square: Square, span: PathAcross) -> str:
        """The tile's sites and symbols are drawn again, or it would hide them."""
        laid = self.board.tiles[square]
        deck = paint_span(span.terrain, self.painter.looks)
        turned = svg.element("g", deck, transform=f"rotate({QUARTER_TURN * span.side} 50 50)")
        return svg.moved(square.x * SIZE, square.y * SIZE, turned, self.painter.marks(laid.tile.face, laid.rotation))

    def built(self, kind: str, square: Square, terrain: str) -> str:
        x, y, radius = self.spot_disc(kind, square)
        colour = self.painter.looks.colour(terrain, _BUILT_COLOUR)
        parts = [svg.element("circle", r=radius - 2, fill=colour, stroke=svg.shade(colour, -0.5))]
        if self.painter.looks.icon(terrain):
            parts.append(self.painter.emblem(terrain, 1.3 * radius))
        return svg.moved(square.x * SIZE + x, square.y * SIZE + y, *parts)

    def piece(self, piece: Piece, disc: Disc, *, lies_down: bool = False) -> str:
        return self.painter.piece(piece, disc, self.shapes.get(piece.kind, USUAL_SHAPE), lies_down=lies_down)

    def drawn(self, placed: Placed) -> str:
        thing, _, square, disc, lies_down, number = placed
        if isinstance(thing, Piece):
            parts = [self.piece(thing, disc, lies_down=lies_down)]
            if thing.owner == SHARED and square in self.board.tiles:
                parts.insert(0, _base(disc))
        else:
            parts = [self.painter.token(thing, disc)]
        if number > 1:
            x = disc.x + 0.8 * disc.radius
            y = disc.y + 0.8 * disc.radius
            parts.append(svg.element("circle", cx=x, cy=y, r=6.5, fill="#fff", stroke=svg.INK, stroke_width=0.8))
            parts.append(svg.text(f"×{number}", x, y + 3, 8.5, font_weight="bold"))
        return svg.moved(square.x * SIZE, square.y * SIZE, *parts)

    def spot_disc(self, kind: str, square: Square) -> Disc:
        """The room for what is built on a square or a point, or lies there."""
        if kind == "point":
            return Disc(0, 0, CORNER_RADIUS)
        return Disc(*_MIDDLE, CORNER_RADIUS if square in self.board.tiles else _ALONE_RADIUS)

    def disc_for(self, segment: int, ordinal: int = 0) -> Disc:
        """Where a thing on this segment lies, from the corner of its square."""
        square, index = self.board.spots[segment]
        if index in (ON_POINT, ON_SQUARE):
            return self.spot_disc("point" if index == ON_POINT else "square", square)
        laid = self.board.tiles[square]
        layout = self.painter.layout(laid.tile.face)
        if index != ACROSS:
            return layout.piece_disc(index, ordinal).turned(laid.rotation)
        others = [disc.turned(laid.rotation) for disc in layout.first_pieces.values()]
        along = sorted(self.along_span(square), key=lambda at: -min(math.dist(at[:2], each[:2]) for each in others))
        return along[ordinal % len(along)]

    def mark_for(self, segment: int) -> Disc:
        """Where to point at a segment: round its site, or else where its first piece stands."""
        square, index = self.board.spots[segment]
        if index >= 0:
            laid = self.board.tiles[square]
            if site := self.painter.layout(laid.tile.face).site_disc(index):
                return site.turned(laid.rotation)
        return self.disc_for(segment)

    def outline_of(self, segment: int) -> tuple[str, int]:
        """A path element, from the corner of the segment's square, and the rotation with which it lies there."""
        square, index = self.board.spots[segment]
        if index in (ON_POINT, ON_SQUARE):
            x, y, radius = self.disc_for(segment)
            return svg.outline(shapely.Point(x, y).buffer(radius, quad_segs=6)), 0
        if index == ACROSS:
            deck = shapely.box((SIZE - SPAN_WIDTH) / 2, 0, (SIZE + SPAN_WIDTH) / 2, SIZE)
            return svg.outline(deck), QUARTER_TURN * self.board.spans[square].side
        laid = self.board.tiles[square]
        return self.painter.outline(laid.tile.face, index), laid.rotation

    def along_span(self, square: Square) -> list[Disc]:
        rotation = QUARTER_TURN * self.board.spans[square].side
        return [Disc(SIZE / 2, y, PIECE_RADIUS).turned(rotation) for y in (14, 38, 62, 86)]

    @cached_property
    def placed(self) -> list[Placed]:
        standing = list(self._on_segments())
        loose: list[Placed] = []
        for (kind, square), (terrain, places) in self.spots().items():
            if kind == "square" and square in self.board.tiles and not terrain:
                loose += self._on_tile(square, [each.disc for each in standing if each.square == square])
            else:
                loose += self._in_a_ring(self.spot_disc(kind, square), square, places, is_built=bool(terrain))
        return [*loose, *standing]

    def _on_segments(self) -> Iterator[Placed]:
        things: dict[int, list[Piece | str]] = {at: [*pieces] for at, pieces in standing_pieces(self.state).items()}
        for place, tokens in self.state.held["symbol"].items():
            if place[0] == "feature":
                things.setdefault(max(self.board.features[place[1]].segments), []).extend(tokens)
        for segment, there in things.items():
            square, index = self.board.spots[segment]
            if index in (ON_POINT, ON_SQUARE):
                continue
            place = ("segment", segment)
            is_ground = index >= 0 and self.board.tiles[square].face.segments[index].role == GROUND
            for ordinal, thing in enumerate(there):
                if isinstance(thing, Piece) and (anchors := self.anchors.get((place, thing))):
                    yield Placed(thing, place, square, Disc(*anchors[0], 1.3 * PIECE_RADIUS))
                    continue
                # On ground a figure lies down, as at a table, so that it cannot be taken for one on a path nearby.
                lies_down = is_ground and isinstance(thing, Piece) and self.shapes.get(thing.kind) == USUAL_SHAPE
                yield Placed(thing, place, square, self.disc_for(segment, ordinal), lies_down)

    def _on_tile(self, square: Square, standing: Sequence[Disc]) -> Iterator[Placed]:
        """What is on the square keeps off the tile's symbols and pieces. It goes by a site of its shape's name."""
        laid = self.board.tiles[square]
        layout = self.painter.layout(laid.tile.face)
        place = ("square", square)
        taken = [*standing, *(disc.turned(laid.rotation) for disc in layout.discs)]
        sites = {
            fold(segment.terrain): disc.turned(laid.rotation)[:2]
            for index, segment in enumerate(laid.face.segments)
            if (disc := layout.site_disc(index))
        }
        if square in self.board.spans:
            taken += [disc._replace(radius=SPAN_WIDTH / 2) for disc in self.along_span(square)]
        there = Counter(thing for sort in ("piece", "symbol") for thing in self.state.held[sort].get(place, ()))
        for thing, number in there.items():
            radius = _TOKEN_RADIUS
            usual = _MIDDLE
            anchors: Sequence[tuple[float, float]] = ()
            if isinstance(thing, Piece):
                radius = _SHARED_RADIUS if thing.owner == SHARED else PIECE_RADIUS
                usual = sites.get(self.shapes.get(thing.kind) or "", _MIDDLE)
                anchors = self.anchors.get((place, thing), ())
            is_apart = len(anchors) == number
            for near in anchors if is_apart else [usual]:
                taken.append(free_disc(radius, near, taken))
                yield Placed(thing, place, square, taken[-1], number=1 if is_apart else number)

    def _in_a_ring(self, room: Disc, square: Square, places: list[Place], *, is_built: bool) -> Iterator[Placed]:
        """Tokens lie in a ring, and pieces stand in it."""
        held = self.state.held
        tokens = [(token, place) for place in places for token in held["symbol"].get(place, ())]
        pieces = [(piece, place) for place in places for piece in held["piece"].get(place, ())]
        for (token, place), (x, y) in zip(tokens, _ring(len(tokens), 0.82 * room.radius, least=4), strict=True):
            yield Placed(token, place, square, Disc(room.x + x, room.y + y, 0.4 * room.radius))
        size = (0.42 if is_built else 0.85) * room.radius / max(1, len(pieces)) ** 0.5
        for (piece, place), (x, y) in zip(pieces, _ring(len(pieces), size if len(pieces) > 1 else 0), strict=True):
            yield Placed(piece, place, square, Disc(room.x + x, room.y + y, size))

    def spots(self) -> dict[tuple[str, Square], tuple[str | None, list[Place]]]:
        """The squares and points with anything on them: what is built there, and the places to look in."""
        spots: dict[tuple[str, Square], tuple[str | None, list[Place]]] = {}
        for place in (place for places in self.state.held.values() for place in places):
            if place[0] in ("square", "point"):
                spots[place[0], place[1]] = None, [place]
        for (square, index), feature in self.board.built.items():
            key = "point" if index == ON_POINT else "square", square
            spots[key] = self.board.features[feature].terrain, [key, ("feature", feature)]
        return spots

    def scores(self, left: float, y: float) -> Iterator[str]:
        for seat, score in enumerate(self.state.scores):
            x = left + seat * _SEAT_WIDTH + 20
            yield self.painter.piece(Piece(seat, ""), Disc(x, y, 18))
            yield svg.text(str(score), x + 30, y + 12, 32, anchor="start")


def _base(disc: Disc) -> str:
    """For a shared piece on a tile, where its icon alone would seem part of the picture."""
    x, y, radius = disc
    box = {"x": x - radius, "y": y - radius, "width": 2 * radius, "height": 2 * radius, "rx": radius / 3}
    return svg.element("rect", fill="#fff", stroke=svg.INK, stroke_width=2, **box)


def _label(coordinate: int, x: float, y: float) -> str:
    return svg.text(str(coordinate), x, y, 20, fill_opacity=0.55)


def _ring(count: int, radius: float, least: int = 1) -> list[tuple[float, float]]:
    angles = (math.tau * (step / max(count, least) - 3 / 8) for step in range(count))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
