"""Which segment each piece in a feature stands on. The feature holds the piece, and `State.stands` says where."""

from collections import Counter

from tilewright.engine.state import Piece, Place, State


def pieces_on(state: State, segment: int) -> tuple[Piece, ...]:
    return tuple([piece for at, piece in state.stands if at == segment])


def stand(state: State, piece: Piece, segment: int) -> None:
    state.stands = tuple(sorted([*state.stands, (segment, piece)]))


def lift(state: State, piece: Piece, segment: int) -> None:
    index = state.stands.index((segment, piece))
    state.stands = state.stands[:index] + state.stands[index + 1 :]


def follow(state: State, place: Place) -> None:
    """After pieces have come to a feature or left it. Of pieces that are alike, the one on the newest segment left."""
    if place[0] != "feature":
        return
    unplaced = Counter(state.held["piece"].get(place, ()))
    for segment, piece in state.stands:
        if state.board.feature_of[segment] != place[1]:
            continue
        if unplaced[piece]:
            unplaced[piece] -= 1
        else:
            lift(state, piece, segment)
    for piece in unplaced.elements():
        stand(state, piece, state.board.latest_segment(place[1]))
