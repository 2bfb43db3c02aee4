"""A game as it stands."""

import math
from collections.abc import Iterator

from tilewright.engine.board import ACROSS, ON_POINT, PathAcross
from tilewright.engine.graph import standing_pieces
from tilewright.engine.state import Piece, Place, State
from tilewright.render.pictures import svg
from tilewright.render.pictures.layout import CORNER_RADIUS, PIECE_RADIUS, Disc
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.shapes import SIZE
from tilewright.tileset.geometry import QUARTER_TURN, Square
from tilewright.tileset.model import GROUND

_MARGIN, _FOOTER = 56, 56
_SEAT_WIDTH = 150
_BUILT_COLOUR = "#6db4e0"
_SPAN_COLOUR = "#a9763f"
_SPAN_WIDTH = 16
_TABLE = "#f4efe4"


def board_picture(state: State) -> str:
    return BoardPainter(state, Painter(state.setup.program.tileset)).document()


class BoardPainter:
    def __init__(self, state: State, painter: Painter) -> None:
        self.state, self.board, self.painter = state, state.board, painter
        owned = {piece.kind for there in state.held["piece"].values() for piece in there if piece.owner >= 0}
        self.usual_kind = next((kind for kind in state.setup.program.pieces if kind in owned), "")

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
        return [*spans, *(self.spot(*spot, *there) for spot, there in self.spots().items()), *self.on_features()]

    def span(self, square: Square, span: PathAcross) -> str:
        """A deck with rails, in the colour of its path."""
        left = (SIZE - _SPAN_WIDTH) / 2
        colour = self.painter.looks.colours[span.terrain]
        deck = svg.element(
            "rect", x=left, width=_SPAN_WIDTH, height=SIZE, fill=colour, stroke=_SPAN_COLOUR, stroke_width=4
        )
        turned = svg.element("g", deck, transform=f"rotate({QUARTER_TURN * span.side} 50 50)")
        return svg.moved(square.x * SIZE, square.y * SIZE, turned)

    def disc_for(self, square: Square, index: int, ordinal: int) -> Disc:
        """Where on its tile a thing on this segment lies."""
        laid = self.board.tiles[square]
        if index == ACROSS:
            along = Disc(SIZE / 2, PIECE_RADIUS * (1.2 + ordinal), PIECE_RADIUS)
            return along.turned(QUARTER_TURN * self.board.spans[square].side)
        return self.painter.layout(laid.tile.face).piece_disc(index, ordinal).turned(laid.rotation)

    def piece(self, piece: Piece, disc: Disc, role: str = "") -> str:
        """On ground it lies down, as at a table, so that it cannot be taken for one on a path nearby."""
        return self.painter.piece(piece, disc, is_usual=piece.kind == self.usual_kind, lies_down=role == GROUND)

    def on_features(self) -> Iterator[str]:
        things: dict[int, list[Piece | str]] = {at: [*pieces] for at, pieces in standing_pieces(self.state).items()}
        for place, tokens in self.state.held["symbol"].items():
            if place[0] == "feature":
                things.setdefault(max(self.board.features[place[1]].segments), []).extend(tokens)
        for segment, there in things.items():
            square, index = self.board.spots[segment]
            for ordinal, thing in enumerate(there if index >= 0 or index == ACROSS else ()):
                disc = self.disc_for(square, index, ordinal)
                role = self.board.tiles[square].face.segments[index].role if index >= 0 else ""
                drawn = self.piece(thing, disc, role) if isinstance(thing, Piece) else self.painter.token(thing, disc)
                yield svg.moved(square.x * SIZE, square.y * SIZE, drawn)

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

    def spot(self, kind: str, square: Square, built: str | None, places: list[Place]) -> str:
        """Tokens lie in a ring, and pieces stand in it."""
        pieces, tokens = (
            [t for at in places for t in self.state.held[sort].get(at, ())] for sort in ("piece", "symbol")
        )
        is_alone = kind == "square" and square not in self.board.tiles
        radius = 30.0 if is_alone else CORNER_RADIUS
        parts = []
        if built:
            colour = self.painter.looks.colour(built, _BUILT_COLOUR)
            parts.append(svg.element("circle", r=radius - 2, fill=colour, stroke=svg.shade(colour, -0.5)))
            parts += [self.painter.emblem(built, 1.3 * radius)] if self.painter.looks.icon(built) else []
        for x, y in _ring(len(tokens), 0.82 * radius, least=4):
            parts.append(self.painter.token(tokens.pop(), Disc(x, y, 0.4 * radius)))
        size = (0.42 if built else 0.85) * radius / max(1, len(pieces)) ** 0.5
        for piece, (x, y) in zip(pieces, _ring(len(pieces), size * (len(pieces) > 1)), strict=True):
            parts.append(self.piece(piece, Disc(x, y, size)))
        offset = 0 if kind == "point" else SIZE / 2
        return svg.moved(square.x * SIZE + offset, square.y * SIZE + offset, *parts)

    def scores(self, left: float, y: float) -> Iterator[str]:
        for seat, score in enumerate(self.state.scores):
            x = left + seat * _SEAT_WIDTH + 20
            yield self.painter.piece(Piece(seat, ""), Disc(x, y, 18))
            yield svg.text(str(score), x + 30, y + 12, 32, anchor="start")


def _label(coordinate: int, x: float, y: float) -> str:
    return svg.text(str(coordinate), x, y, 20, fill_opacity=0.55)


def _ring(count: int, radius: float, least: int = 1) -> list[tuple[float, float]]:
    angles = (math.tau * (step / max(count, least) - 3 / 8) for step in range(count))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
