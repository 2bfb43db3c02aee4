"""The board as a networkx graph: segments are nodes, touching sides are edges, and a component is a feature.

It is built from the tiles alone, without the board's own record of which segments have joined. Tests hold the two
against each other.
"""

from typing import TYPE_CHECKING, Any

from tilewright.engine.state import SHARED, Piece, State
from tilewright.engine.wording import segment_name
from tilewright.tileset.geometry import facing_slot, neighbour, side_of

if TYPE_CHECKING:
    import networkx as nx


def feature_graph(state: State) -> "nx.Graph[str]":
    import networkx as nx  # a tenth of a second that `check` need not pay

    board = state.board
    graph: nx.Graph[str] = nx.Graph()
    standing = standing_pieces(state)
    for segment, (square, index) in enumerate(board.spots):
        if index < 0:
            tokens = state.held["symbol"].get(("feature", segment), ())
            details: dict[str, Any] = {"terrain": board.features[segment].terrain, "tile": None, "symbols": tokens}
        else:
            laid = board.tiles[square]
            part = laid.face.segments[index]
            details = {"terrain": part.terrain, "tile": laid.tile.id, "symbols": part.symbols}
        if details["terrain"] in board.ranks:
            pieces = tuple((p.kind, None if p.owner == SHARED else p.owner + 1) for p in standing.get(segment, ()))
            graph.add_node(segment_name(state, segment), square=(square.x, square.y), pieces=pieces, **details)
    for square, laid in board.tiles.items():
        for index, part in enumerate(laid.face.segments):
            for slot in part.contacts if part.terrain in board.ranks else ():
                other = board.tiles.get(neighbour(square, side_of(slot)))
                if other is None:
                    continue
                facing = other.face.owners[facing_slot(slot)]
                if other.face.segments[facing].terrain == part.terrain:
                    ends = laid.first_segment + index, other.first_segment + facing
                    graph.add_edge(segment_name(state, ends[0]), segment_name(state, ends[1]))
    return graph


def standing_pieces(state: State) -> dict[int, list[Piece]]:
    """The pieces on features, by the segment that was newest in the feature when each was put there."""
    standing: dict[int, list[Piece]] = {}
    waiting = {place[1]: list(pieces) for place, pieces in state.held["piece"].items() if place[0] == "feature"}
    for piece, segment in reversed(state.stands):
        if piece in (pieces := waiting.get(state.board.feature_of[segment], [])):
            pieces.remove(piece)
            standing.setdefault(segment, []).append(piece)
    return standing
