"""The board, and tiles in their rotations, as characters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tilewright.engine.board import ON_POINT
from tilewright.engine.graph import standing_pieces
from tilewright.engine.state import SHARED, State
from tilewright.render.glyphs import Cell, Glyphs
from tilewright.render.tile_cells import HEIGHT, WIDTH, At, span_cells, tile_cells
from tilewright.tileset.geometry import QUARTER_TURN, Square
from tilewright.tileset.model import Tile
from tilewright.translation import Catalogue

_ = Catalogue("play").gettext

_ACROSS, _DOWN = WIDTH + 1, HEIGHT + 1
_MARGIN = 5
_BLANK = Cell(" ")


@dataclass
class Picture:
    rows: list[list[Cell]] = field(default_factory=list)

    def plain(self) -> str:
        return "\n".join("".join(cell.character for cell in row).rstrip() for row in self.rows)


def _text(words: str, style: str = "") -> list[Cell]:
    return [Cell(character, style) for character in words]


def draw_board(state: State, width: int | None = None) -> Picture:
    """A board that is wider than `width` is drawn in strips, west to east."""
    glyphs = Glyphs(state.setup.program)
    squares = {*state.board.tiles, *(place[1] for place in _occupied(state) if place[0] == "square")}
    cells = dict(_board_cells(state, glyphs))
    columns = sorted({square.x for square in squares})
    each = len(columns) if width is None else max(1, (width - _MARGIN - 2) // _ACROSS)
    picture = Picture()
    for start in range(0, len(columns), each):
        strip = columns[start : start + each]
        rows = sorted({square.y for square in squares if square.x in strip})
        picture.rows += [*_strip(cells, strip, rows), []]
    picture.rows += _legend(state, glyphs, width)
    return picture


def draw_details(details: Sequence[tuple[str, State, Square]], width: int | None = None) -> Picture:
    """The squares round one square of each board, under a heading. They stand side by side if there is room."""
    glyphs = Glyphs(details[0][1].setup.program)
    blocks = []
    for heading, state, middle in details:
        columns, rows = ([at - 1, at, at + 1] for at in (middle.x, middle.y))
        strip = _strip(dict(_board_cells(state, glyphs)), columns, rows)
        blocks.append([_text(" " * _MARGIN + heading, "bold"), *strip])
    widest = max(len(row) for block in blocks for row in block) + _MARGIN
    if width is not None and widest * len(blocks) > width:
        return Picture([row for block in blocks for row in block])
    padded = ([row + [_BLANK] * (widest - len(row)) for row in block] for block in blocks)
    return Picture([[cell for row in rows for cell in row] for rows in zip(*padded, strict=True)])


def draw_legend(state: State, width: int | None = None) -> Picture:
    return Picture(_legend(state, Glyphs(state.setup.program), width))


def _occupied(state: State) -> Iterator[tuple[str, Square]]:
    for sort in ("piece", "symbol"):
        yield from ((place[0], place[1]) for place in state.held[sort] if place[0] in ("square", "point"))


def _origin(square: Square) -> At:
    return square.y * _DOWN, square.x * _ACROSS


def _row_of(cells: Iterable[Cell], row: int, column: int) -> Iterator[tuple[At, Cell]]:
    return (((row, column + offset), cell) for offset, cell in enumerate(cells))


def _board_cells(state: State, glyphs: Glyphs) -> Iterator[tuple[At, Cell]]:
    board, pieces = state.board, standing_pieces(state)
    standing = {segment: [glyphs.piece(piece) for piece in there] for segment, there in pieces.items()}
    for square, laid in board.tiles.items():
        top, left = _origin(square)
        own = {index: standing.get(laid.first_segment + index, []) for index in range(len(laid.face.segments))}
        for (row, column), cell in tile_cells(laid.face, glyphs, board.ground, own).items():
            yield (top + row, left + column), cell
    for square, span in board.spans.items():
        top, left = _origin(square)
        cells = span_cells(span.terrain, span.side, glyphs, standing.get(span.segment, []))
        yield from (((top + row, left + column), cell) for (row, column), cell in cells.items())
    for spot, feature in board.built.items():
        marks = [glyphs.terrains[board.features[feature].terrain], *standing.get(feature, [])]
        top, left = _origin(spot.square)
        yield from _row_of(marks[:3], *((top - 1, left - 1) if spot.index_in_face == ON_POINT else (top + 2, left)))
    for kind, square in _occupied(state):
        marks = [glyphs.piece(piece) for piece in state.held["piece"].get((kind, square), ())]
        marks += [glyphs.symbols[symbol] for symbol in state.held["symbol"].get((kind, square), ())]
        top, left = _origin(square)
        yield from _row_of(marks[:3], *((top - 1, left - 1) if kind == "point" else (top + 1, left + 3)))


def _strip(cells: dict[At, Cell], columns: list[int], rows: list[int]) -> Iterator[list[Cell]]:
    yield _text(" " * (_MARGIN + 1) + "".join(f"{x:^{WIDTH}} " for x in columns), "dim")
    across = sorted({x * _ACROSS + offset for x in columns for offset in range(-1, WIDTH + 1)})
    for row in sorted({y * _DOWN + offset for y in rows for offset in range(-1, HEIGHT + 1)}):
        label = f"{row // _DOWN:>{_MARGIN - 1}} " if row % _DOWN == 1 else " " * _MARGIN
        yield _text(label, "dim") + [cells.get((row, column), _BLANK) for column in across]


def _legend(state: State, glyphs: Glyphs, width: int | None) -> list[list[Cell]]:
    pieces = {piece for there in state.held["piece"].values() for piece in there}
    called = state.setup.program.vocabulary.called
    entries = [(cell, called(name)) for name, cell in (*glyphs.terrains.items(), *glyphs.symbols.items())]
    entries += [(glyphs.piece(piece), called(piece.kind)) for piece in sorted(pieces) if piece.owner == SHARED]
    entries += [
        (glyphs.piece(piece), _("player {seat}'s {thing}", seat=1, thing=called(piece.kind)))
        for piece in sorted(pieces)
        if piece.owner == 0
    ]
    rows: list[list[Cell]] = [[]]
    for cell, name in entries:
        if width and rows[-1] and len(rows[-1]) + len(name) + 4 > width:
            rows.append([])
        rows[-1] += [cell, *_text(f" {name}  ", "dim")]
    return rows


def draw_rotations(tile: Tile, state: State) -> Picture:
    """Each way that the tile can lie, under its rotation."""
    glyphs = Glyphs(state.setup.program)
    turns = range(0, tile.period, QUARTER_TURN)
    faces = [tile_cells(tile.faces[turn], glyphs, state.board.ground, {}) for turn in turns]
    heading = _text("  " + "".join(f"{turn:^{WIDTH + 2}}  " for turn in turns), "dim")
    rows = (
        _text("  ") + [face.get((row, column), _BLANK) for face in faces for column in range(-1, WIDTH + 3)]
        for row in range(-1, HEIGHT + 1)
    )
    return Picture([heading, *(row for row in rows if any(cell != _BLANK for cell in row))])
