"""Goals on the way to large and shared features, which no formula need look at."""

from tilewright.native.kernel.cells import cell_of, step
from tilewright.native.kernel.features import feature_on_side, size_of
from tilewright.native.kernel.memory import PIECES, GameMemory, inline
from tilewright.native.kernel.search.goals import reach_goal
from tilewright.native.kernel.search.workspace import (
    FIRST_COUNT,
    FIRST_CROWD,
    FIRST_MEETING,
    FIRST_SIZE,
    KINDS_FOLLOWED,
    SITE_GOALS,
    SYMBOLS_FOLLOWED,
    Search,
)
from tilewright.native.kernel.things import owner_bits


@inline
def count_bits(bits: int) -> int:
    count, left = 0, bits
    while left:
        left, count = left & left - 1, count + 1
    return count


@inline
def _kind_of(s: GameMemory, feature: int) -> int:
    return s.terrain_rank[s.segment_terrain[feature]] % KINDS_FOLLOWED


@inline
def _crowd(owners: int, pieces: int, rest: int) -> int:
    return (min(pieces - 1, 3) * 4 + min(count_bits(owners), 3)) * 4 + 3 - min(rest, 3)


@inline
def _facing(s: GameMemory, square: int, side: int) -> int:
    return feature_on_side(s, cell_of(s, square + step(side)), side ^ 2)


def _count_printed(s: GameMemory, feature: int, symbol: int) -> int:
    count, segment = 0, feature
    while segment:
        symbols = s.shape_symbols[s.segment_shape[segment]]
        for index in range(s.heap[symbols]):
            count += s.heap[symbols + 1 + index] == symbol
        segment = s.segment_next[segment]
    return count


def _note_meeting(q: Search, s: GameMemory, square: int, feature: int) -> None:
    """Of the features of its kind that face an empty square."""
    owners, pieces, open_sides = 0, 0, 0
    for side in range(4):
        other = _facing(s, square, side)
        for earlier in range(side if other else 0):
            other = 0 if _facing(s, square, earlier) == other else other
        if other and s.segment_terrain[other] == s.segment_terrain[feature]:
            pile = 4 * s.segment_place[other] + PIECES
            owners, pieces = owners | owner_bits(s, pile), pieces + s.pile_size[pile]
            open_sides += s.segment_open[other] - 1
    if pieces:
        reach_goal(q, FIRST_MEETING + SITE_GOALS * _kind_of(s, feature) + _crowd(owners, pieces, open_sides))


def note_features(q: Search, s: GameMemory) -> None:
    for index in range(s.claimed_used):
        feature = s.claimed[index]
        pile = 4 * s.segment_place[feature] + PIECES
        crowd = _crowd(owner_bits(s, pile), s.pile_size[pile], s.segment_open[feature])
        reach_goal(q, FIRST_CROWD + SITE_GOALS * _kind_of(s, feature) + crowd)
    if not s.laid_used:
        return
    newest = s.laid[s.laid_used - 1]
    for segment in range(s.cell_first[newest], s.segments_used):
        feature = s.segment_root[segment]
        site = 3 * _kind_of(s, feature) + min(s.segment_open[feature], 2)
        reach_goal(q, FIRST_SIZE + SITE_GOALS * site + min(size_of(s, feature), SITE_GOALS - 1))
        for index in range(q.followed_used):
            count = min(_count_printed(s, feature, q.followed[index]), SITE_GOALS - 1)
            reach_goal(q, FIRST_COUNT + SITE_GOALS * (site * SYMBOLS_FOLLOWED + index) + count)
    for side in range(4):
        feature, square = feature_on_side(s, newest, side), s.cell_square[newest] + step(side)
        if feature and s.segment_place[feature] and not s.cell_face[cell_of(s, square)]:
            _note_meeting(q, s, square, feature)
