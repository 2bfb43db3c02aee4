"""The board as a networkx graph: segments are nodes, touching sides are edges, and a component is a feature.

It is built from the tiles alone, without the board's own record of which segments have joined. Tests hold the two
against each other.
"""

from collections import defaultdict
from itertools import product
from typing import TYPE_CHECKING, Any

from tilewright.engine.board import ACROSS
from tilewright.engine.state import SHARED, Piece, State
from tilewright.engine.wording import segment_name
from tilewright.tileset.geometry import Square, facing_slot, middle, neighbour, opposite, side_of

if TYPE_CHECKING:
    import networkx as nx


def feature_graph(state: State) -> "nx.Graph[str]":
    import networkx as nx  # a tenth of a second that `check` need not pay

    board = state.board
    graph: nx.Graph[str] = nx.Graph()
    standing = standing_pieces(state)
    for segment, (square, index) in enumerate(board.spots):
        details: dict[str, Any]
        if segment in board.lifted:
            continue
        if index == ACROSS:
            details = {"terrain": board.spans[square].terrain, "tile": None, "symbols": ()}
        elif index < 0:
            tokens = state.held["symbol"].get(("feature", segment), ())
            details = {"terrain": board.features[segment].terrain, "tile": None, "symbols": tokens}
        else:
            laid = board.tiles[square]
            part = laid.face.segments[index]
            details = {"terrain": part.terrain, "tile": laid.tile.id, "symbols": part.symbols}
        if details["terrain"] in board.ranks:
            pieces = tuple((p.kind, None if p.owner == SHARED else p.owner + 1) for p in standing.get(segment, ()))
            graph.add_node(segment_name(state, segment), square=(square.x, square.y), pieces=pieces, **details)
    touching = _touching(state)
    for (square, slot), segments in touching.items():
        for pair in product(segments, touching.get((neighbour(square, side_of(slot)), facing_slot(slot)), ())):
            ends = [segment_name(state, segment) for segment in pair]
            if graph.nodes[ends[0]]["terrain"] == graph.nodes[ends[1]]["terrain"]:
                graph.add_edge(*ends)
    graph.add_edges_from((segment_name(state, one), segment_name(state, other)) for one, other in board.joins)
    return graph


def _touching(state: State) -> dict[tuple[Square, int], list[int]]:
    """The parts of features that make contact at each slot of each square."""
    board = state.board
    touching = defaultdict(list)
    for square, laid in board.tiles.items():
        for index, part in enumerate(laid.face.segments):
            for slot in (*part.contacts, *part.shares) if part.terrain in board.ranks else ():
                touching[square, slot].append(laid.first_segment + index)
    for square, span in board.spans.items():
        for side in (span.side, opposite(span.side)):
            touching[square, middle(side)].append(span.segment)
    return touching


def standing_pieces(state: State) -> dict[int, list[Piece]]:
    """The pieces in features, by the segment that each stands on."""
    standing: dict[int, list[Piece]] = {}
    for segment, piece in state.stands:
        standing.setdefault(segment, []).append(piece)
    return standing
