"""A quick guess at how good a move is, so that only the likeliest few of a wide action need be tried.

Each argument of a move gives a few *cues*, such as "this square touches a rival's feature that is nearly closed". A
cue is hashed to a learned weight, and the guess is the sum of the weights.
"""

from tilewright.native.kernel.cells import cell_of, column_of, row_of, step
from tilewright.native.kernel.chance import mixed
from tilewright.native.kernel.features import feature_on_side
from tilewright.native.kernel.memory import (
    FIRST_SHAPE,
    NONE,
    PIECES,
    ROW,
    GameMemory,
    inline,
)
from tilewright.native.kernel.things import owner_bits
from tilewright.native.kernel.trained.describing import stirred
from tilewright.native.kernel.trained.mind import CUES, MOST_CUES_A_MOVE
from tilewright.native.kernel.trained.surroundings import unseen_fits
from tilewright.tileset.geometry import (
    MIDDLE,
    SIDE_COUNT,
    SLOT_COUNT,
    SLOTS_PER_SIDE,
    opposite,
    quarter_turns,
)

NO_ARGUMENT, A_VALUE, A_SQUARE, A_POINT, A_FEATURE, A_PLAYER, A_TILE, A_ROTATION = range(8)
_FIT, _CROWD, _BESIDE, _NEAR, _JOINS, _FACES, _LEAVES, _SIZE = range(8)
_UNCLAIMED, _MINE, _THEIRS, _SHARED = range(4)
_FIT_GRADES = 10


@inline
def _add_cue(s: GameMemory, key: int) -> None:
    mind = s.mind
    mind.cues[mind.cues_used & MOST_CUES_A_MOVE - 1] = mixed(key) & CUES - 1
    mind.cues_used += 1


@inline
def _standing(s: GameMemory, feature: int) -> int:
    """Whose it is, as the decider sees it."""
    owners = owner_bits(s, 4 * s.segment_place[feature] + PIECES)
    own = 1 << s.decider
    return (owners & own != 0) * _MINE + (owners & own != owners) * _THEIRS


@inline
def _feature_cue(s: GameMemory, key: int, feature: int) -> int:
    """Its kind, whose it is, and whether one side is all that it has open."""
    terrain = s.mind.terrain_name[s.segment_terrain[feature]]
    is_closing = s.segment_open[feature] <= 1
    return stirred(stirred(key, terrain), 2 * _standing(s, feature) + is_closing)


def _add_square_cues(s: GameMemory, key: int, square: int) -> None:
    cell = cell_of(s, square)
    fits = unseen_fits(s, cell)
    grade = 1 + _FIT_GRADES * fits // s.mind.unseen_total if fits else 0
    _add_cue(s, stirred(stirred(key, _FIT), grade))
    crowd = s.pile_size[4 * s.cell_place[cell] + PIECES]
    _add_cue(s, stirred(stirred(key, _CROWD), 2 * crowd + (s.cell_face[cell] != 0)))


def _add_facing_cues(s: GameMemory, key: int, square: int, own: int) -> None:
    """For the claimed features that are open to an empty square. `own` is the terrain that a new tile shows to it."""
    for side in range(SIDE_COUNT):
        feature = feature_on_side(s, cell_of(s, square + step(side)), opposite(side))
        if feature and s.segment_place[feature]:
            _add_cue(s, stirred(_feature_cue(s, key, feature), s.segment_terrain[feature] == own))


def _add_placement_cues(s: GameMemory, key: int, tile: int, square: int, rotation: int) -> None:
    mind = s.mind
    quarters = quarter_turns(rotation)
    face = SIDE_COUNT * tile + quarters
    for side in range(SIDE_COUNT):
        beside = square + step(side)
        cell = cell_of(s, beside)
        if not s.cell_face[cell]:
            own = s.face_side[SIDE_COUNT * face + side]
            is_stood_on = s.pile_size[4 * s.cell_place[cell] + PIECES] != 0
            leaves = stirred(stirred(key, _LEAVES), mind.terrain_name[own])
            _add_cue(s, stirred(leaves, 2 * is_stood_on + (s.cell_care[cell] != 0)))
            if s.cell_care[cell]:
                _add_facing_cues(s, stirred(key, _FACES), beside, own)
            continue
        feature = feature_on_side(s, cell, opposite(side))
        segment = s.face_contact[SLOT_COUNT * face + SLOTS_PER_SIDE * side + MIDDLE]
        if feature and segment:
            shape = s.tile_shapes[tile] + segment - 1
            ends_here = mind.shape_sides[SIDE_COUNT * shape + quarters] == 1 << side
            has_symbols = s.heap[s.shape_symbols[shape]] != 0
            _add_cue(s, stirred(_feature_cue(s, stirred(key, _JOINS), feature), 2 * has_symbols + ends_here))
    for index in range(s.claimed_used):
        feature = s.claimed[index]
        shape = s.segment_shape[feature]
        if shape < FIRST_SHAPE or not s.shape_open[shape]:
            offset = square - s.cell_square[s.segment_cell[feature]]
            x = column_of(offset)
            y = row_of(offset)
            if x * x <= 1 and y * y <= 1:
                _add_cue(s, _feature_cue(s, stirred(key, _NEAR), feature))


def _add_point_cues(s: GameMemory, key: int, point: int) -> None:
    """The terrains of the corners that meet there, in no order."""
    corners = 0
    for corner in range(SIDE_COUNT):
        face = s.cell_face[cell_of(s, point - (corner + 1 >> 1 & 1) - (corner >> 1) * ROW)]
        if face:
            corners += s.mind.terrain_name[s.face_corner[SIDE_COUNT * (face - 1) + corner]]
    _add_cue(s, stirred(key, corners))


def _gather_cues(s: GameMemory, move: int) -> int:
    """How many there are, in `cues`."""
    mind = s.mind
    action = s.moves[move]
    mind.cues_used = 0
    tile = NONE
    square = NONE
    rotation = NONE
    for index in range(1, s.move_size):
        type = mind.argument_type[s.move_size * action + index]
        value = s.moves[move + index]
        key = stirred(mind.action_name[action], index)
        if type == NO_ARGUMENT:
            break
        if value == NONE:
            continue
        if type == A_SQUARE:
            square = value
            _add_square_cues(s, key, value)
            if not s.action_tile[action]:
                _add_facing_cues(s, stirred(key, _BESIDE), value, -1)
        elif type == A_POINT:
            _add_point_cues(s, key, value)
        elif type == A_FEATURE:
            _add_cue(s, _feature_cue(s, key, s.segment_root[value]))
        elif type == A_PLAYER:
            _add_cue(s, stirred(key, (value + s.players - s.decider) % s.players))
        elif type == A_ROTATION:
            rotation = value
        else:
            tile = value if type == A_TILE else tile
            _add_cue(s, stirred(key, value))
    if tile != NONE and square != NONE and rotation != NONE:
        _add_placement_cues(s, mind.action_name[action], tile, square, rotation)
    return min(mind.cues_used, MOST_CUES_A_MOVE)


def guess_worth(s: GameMemory, move: int) -> int:
    """Only against other moves of the same action."""
    total = 0
    for index in range(_gather_cues(s, move)):
        total += s.mind.cue_weight[s.mind.cues[index]]
    return total


def blame_cues(s: GameMemory, move: int, error: int) -> None:
    """Notes by how much the guess fell short, for training to mend."""
    mind = s.mind
    for index in range(_gather_cues(s, move)):
        mind.cue_error[mind.cues[index]] += error
        mind.cue_uses[mind.cues[index]] += 1
