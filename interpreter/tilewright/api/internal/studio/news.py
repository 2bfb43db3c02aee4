"""What has just happened, for the board to show, and where on their tiles the pieces were put."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tilewright.api.internal.studio.art import Json
from tilewright.api.internal.studio.journal import Entry
from tilewright.api.internal.studio.rich_text import RichText, place_on_board
from tilewright.engine.state import SHARED, Piece, Place, State
from tilewright.render.pictures.board import Anchors, BoardPainter, Placed
from tilewright.render.pictures.layout import Disc
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.shapes import SIZE
from tilewright.tileset.geometry import Square


def latest(entries: Sequence[Entry], people: Sequence[int]) -> Sequence[Entry]:
    """From the start of the last turn in which a person decided. With no people, the last turn."""
    answers = [entry.answer for entry in entries if entry.answer]
    own = [answer for answer in answers if not people or answer.decision.player in people]
    since = own[-1].line if own else 0
    return [entry for entry in entries if entry.answer and entry.answer.line >= since]


def on_table(square: Square, disc: Disc) -> Json:
    """In squares."""
    return {"x": square.x + disc.x / SIZE, "y": square.y + disc.y / SIZE, "radius": disc.radius / SIZE}


def news(entries: Sequence[Entry], board: BoardPainter, rich: RichText) -> Json:
    """`board` paints the table after them."""
    before = BoardPainter(entries[0].before, board.painter, board.anchors) if entries else board
    return {
        "laid": [tile for entry in entries for tile in _laid(entry, board.state)],
        "arrived": [on_table(each.square, each.disc) for each in _only_in(board, before)],
        "left": [
            {**on_table(each.square, each.disc), **rich.picture("piece", each.thing)}
            for each in _only_in(before, board)
            if isinstance(each.thing, Piece) and each.thing.owner != SHARED  # which would seem to be in two places
        ],
        "points": [
            {
                "player": event.player - 1,
                "points": event.points,
                "at": next(map(place_on_board, rich.mentions.pointers(event.why)), None),
            }
            for entry in entries
            for event in entry.events
        ],
        "discards": [rich.picture("tile", each.tile) for entry in entries for each in entry.discards],
    }


def _laid(entry: Entry, now: State) -> Iterator[Json]:
    assert entry.answer is not None
    for square, laid in entry.after.board.tiles.items():
        if entry.before.board.tiles.get(square) is not laid and now.board.tiles.get(square) is laid:
            yield {"x": square.x, "y": square.y, "player": entry.answer.decision.player}


def _only_in(board: BoardPainter, other: BoardPainter) -> Iterator[Placed]:
    there: Counter[object] = Counter()
    for each in other.placed:
        there[each.place, each.thing] += each.number
    for each in board.placed:
        there[each.place, each.thing] -= each.number
        if there[each.place, each.thing] < 0:
            yield each


def anchors(entries: Sequence[Entry], painter: Painter) -> Anchors:
    """A move may name a segment and put a piece on its square, or name a corner and stand one on a segment there."""
    found: dict[tuple[Place, Piece], list[tuple[float, float]]] = {}
    for entry in entries:
        for key, more in entry.pieces_moved.items():
            if more < 0:
                found.pop(key, None)
            elif anchor := _anchor(entry, key[0], painter):
                found.setdefault(key, []).append(anchor)
    return found


def _anchor(entry: Entry, place: Place, painter: Painter) -> tuple[float, float] | None:
    for type, square, segment in entry.places:
        if type == "segment" and segment is not None and place == ("square", square):
            return BoardPainter(entry.before, painter).disc_for(segment)[:2]
        if type == "point" and place[0] == "segment":
            own = entry.after.board.spots[place[1]].square
            if square.x - own.x in (0, 1) and square.y - own.y in (0, 1):
                return SIZE * (square.x - own.x), SIZE * (square.y - own.y)
    return None
