"""Goals on the way to large and shared features, which no formula need look at."""

from tilewright.native.kernel.cells import cell_of, step
from tilewright.native.kernel.features import feature_on_side, size_of
from tilewright.native.kernel.grid import opposite
from tilewright.native.kernel.memory import (
    PIECES,
    GameMemory,
    inline,
    pile_of,
)
from tilewright.native.kernel.search.goals import reach_goal
from tilewright.native.kernel.search.workspace import (
    DEGREES_OF_OPENNESS,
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
from tilewright.tileset.geometry import SIDE_COUNT

_LEVELS = 4  # of each of the three things that describe a crowd


@inline
def count_bits(bits: int) -> int:
    count = 0
    left = bits
    while left:
        left &= left - 1
        count += 1
    return count


@inline
def _kind_of(s: GameMemory, feature: int) -> int:
    return s.terrain_rank[s.segment_terrain[feature]] % KINDS_FOLLOWED


@inline
def _crowd(owners: int, pieces: int, rest: int) -> int:
    """One of a site's goals. `owners` has a bit for each, and `rest` is how open the feature is."""
    most = _LEVELS - 1
    pieces_level = min(pieces - 1, most)
    owners_level = min(count_bits(owners), most)
    closeness = most - min(rest, most)
    return (pieces_level * _LEVELS + owners_level) * _LEVELS + closeness


@inline
def _facing(s: GameMemory, square: int, side: int) -> int:
    return feature_on_side(s, cell_of(s, square + step(side)), opposite(side))


def _count_printed(s: GameMemory, feature: int, symbol: int) -> int:
    count = 0
    segment = feature
    while segment:
        symbols = s.shape_symbols[s.segment_shape[segment]]
        for index in range(s.heap[symbols]):
            count += s.heap[symbols + 1 + index] == symbol
        segment = s.segment_next[segment]
    return count


@inline
def _is_first_to_face(s: GameMemory, square: int, side: int, feature: int) -> int:
    earlier = 0
    while earlier < side and _facing(s, square, earlier) != feature:
        earlier += 1
    return earlier == side


def _note_meeting(q: Search, s: GameMemory, square: int, feature: int) -> None:
    """Of the features of its kind that face an empty square."""
    owners = 0
    pieces = 0
    open_sides = 0
    for side in range(SIDE_COUNT):
        other = _facing(s, square, side)
        is_of_its_kind = other and s.segment_terrain[other] == s.segment_terrain[feature]
        if is_of_its_kind and _is_first_to_face(s, square, side, other):
            pile = pile_of(s.segment_place[other], PIECES)
            owners |= owner_bits(s, pile)
            pieces += s.pile_size[pile]
            open_sides += s.segment_open[other] - 1
    if pieces:
        reach_goal(q, FIRST_MEETING + SITE_GOALS * _kind_of(s, feature) + _crowd(owners, pieces, open_sides))


def note_features(q: Search, s: GameMemory) -> None:
    for index in range(s.claimed_used):
        feature = s.claimed[index]
        pile = pile_of(s.segment_place[feature], PIECES)
        crowd = _crowd(owner_bits(s, pile), s.pile_size[pile], s.segment_open[feature])
        reach_goal(q, FIRST_CROWD + SITE_GOALS * _kind_of(s, feature) + crowd)
    if not s.laid_used:
        return
    newest = s.laid[s.laid_used - 1]
    for segment in range(s.cell_first[newest], s.segments_used):
        feature = s.segment_root[segment]
        openness = min(s.segment_open[feature], DEGREES_OF_OPENNESS - 1)
        site = DEGREES_OF_OPENNESS * _kind_of(s, feature) + openness
        reach_goal(q, FIRST_SIZE + SITE_GOALS * site + min(size_of(s, feature), SITE_GOALS - 1))
        for index in range(q.followed_used):
            count = min(_count_printed(s, feature, q.followed[index]), SITE_GOALS - 1)
            reach_goal(q, FIRST_COUNT + SITE_GOALS * (site * SYMBOLS_FOLLOWED + index) + count)
    for side in range(SIDE_COUNT):
        feature = feature_on_side(s, newest, side)
        square = s.cell_square[newest] + step(side)
        if feature and s.segment_place[feature] and not s.cell_face[cell_of(s, square)]:
            _note_meeting(q, s, square, feature)
