"""Taking a laid tile off the table. native/kernel/lifting.py does the same in machine code.

Laying only ever merges features, and lifting may split them. It is rare, so all are simply linked up again from the
tiles that are left. Every segment keeps its number, since variables and counters may hold it. One that was on the
lifted tile becomes an empty, completed feature that lies on no square and is in no list.
"""

from tilewright.engine import things
from tilewright.engine.board import ON_POINT, Board, Feature, Spot
from tilewright.engine.state import BOX, SHARED, State
from tilewright.tileset.geometry import Square


def lift(state: State, square: Square) -> None:
    board = state.board
    laid = board.tiles.pop(square)
    gone = set(range(laid.first_segment, laid.first_segment + len(laid.face.segments)))
    if span := board.spans.pop(square, None):
        gone.add(span.segment)
    touched = {board.feature_of[segment] for segment in gone} & board.features.keys()
    still_completed = [number for number, each in board.features.items() if each.completed and number not in touched]
    for feature in touched:
        state.held["piece"].pop(("feature", feature), None)
        _hand_on(state, feature, gone)
    standing = [(segment, piece) for segment, piece in state.stands if board.feature_of[segment] in touched]
    _retire(board, gone)
    board.relink()
    for number in still_completed:
        board.features[number] = board.features[number]._replace(completed=True)
    for segment, piece in standing:
        home = BOX if piece.owner == SHARED else ("player", piece.owner)
        things.put(state, "piece", home if segment in gone else ("feature", board.feature_of[segment]), (piece,))
    state.stands = tuple((segment, piece) for segment, piece in state.stands if segment not in gone)


def _hand_on(state: State, feature: int, gone: set[int]) -> None:
    """Its tokens and counters go with its oldest segment that is left. With none left, the tokens go to the box."""
    heir = min(set(state.board.features[feature].segments) - gone, default=None)
    if heir is None:
        things.move_everything(state, ("feature", feature), BOX)
    elif heir != feature:
        things.merge_features(state, heir, feature)


def _retire(board: Board, gone: set[int]) -> None:
    terrains = {each: board.features[board.feature_of[each]].terrain for each in board.of_features(gone)}
    for segment in gone:
        square = board.spots[segment].square
        board.spots[segment] = Spot(square, ON_POINT)
        board.feature_of[segment] = segment
        if terrain := terrains.get(segment):
            order = board.ranks[terrain], square, 0
            board.features[segment] = Feature(order, terrain, (segment,), (), completed=True)
    board.lifted |= gone
    board.joins = tuple(pair for pair in board.joins if gone.isdisjoint(pair))
