"""The memory of a trained bot: its weights, what it has seen of one position, and its lessons.

The bot values a position as the result if the game ended now, which is exact, plus the *prospects* of each thing in it:
each player's holdings, each claimed feature, and each piece that stands on a square. Every kind of thing has a small
network of its own. A network speaks from the seat of its thing's *anchor*: the owner, or for a thing that is nobody's,
the player who moves next. It gives two numbers for the anchor, and two for each seat after it: points still to come,
and an *edge*, which is whatever decides the winner apart from points.
"""

from tilewright.native.fields import array, entry_point, growing, lay_out, number, numbers, setting, table
from tilewright.reading.limits import PLAYERS

POINT = 256  # values are whole numbers of this fraction of a point
WHOLE = 64  # and a share is out of this
EDGES = PLAYERS  # where the edges start among a network's outputs
OUTPUTS = 2 * PLAYERS
PLAYER_NETWORK = 0
LAYER_WIDTHS = (32, OUTPUTS)
# In point spreads: about the gap between a sure win and a sure loss, so that edges and points are learned alike.
EDGE_OF_A_WIN = 10

# Beyond these, things are still played and scored, but no network sees them.
MOST_INPUTS = 160
MOST_SYMBOLS = 32
MOST_KINDS = 16
MOST_CLAIMED = 62
MOST_OPEN_SQUARES = 2048

# Hash tables, whose sizes are powers of two.
MARKS = 2048
REMEMBERED_FITS = 256
REMEMBERED_THINGS = 512
CUES = 8192
MOST_CUES_A_MOVE = 64

# The terms of a seat's utility. The scores of all seats come first.
BEST_RIVAL, WORST_RIVAL, LOWEST, HIGHEST, OWN_EDGE, TERMS = range(PLAYERS, PLAYERS + 6)

# A lesson has a row for each position and one for each thing. These are their first numbers.
IS_EXPLORED, POSITION_SCORES = range(2)
POSITION_WIDTH = POSITION_SCORES + PLAYERS
THING_POSITION, THING_NETWORK, THING_ANCHOR, THING_INPUTS = range(4)
MOST_POSITIONS = 4096
LESSON_SIZE = 1 << 20


class Mind:
    """One thread's. All the seats of its game share it."""

    evaluate = entry_point(3)  # one network, on `inputs`, to `outputs`
    weights = table(4)  # floating point, which only `evaluate` reads
    network_start = table(4)
    network_inputs = table(4)
    terrain_network = table(2)
    kind_network = table(2)
    terrain_has_borders = table(2)
    terrain_has_payout = table(2)
    shape_sides = table(2)  # for each shape and rotation, a bit for each side that it reaches
    utility_weight = table(8)  # TERMS for each seat, in units of POINT
    win_bonus: int = setting()
    point_spread: int = setting()  # how much a turn usually changes a score
    tiles_known: int = setting()
    symbols_known: int = setting()
    last_pile: int = setting()  # the place after the last hand or row

    inputs = array(4)
    outputs = array(8)
    outlook = numbers(OUTPUTS)  # by seat: final points, then edges

    # What holds for all positions that one decision leads to.
    viewer = number()
    era = number()  # it is part of every key, so a new one forgets all that was remembered
    unseen_total = number()
    unseen_copies = array(4)  # by tile
    fit_key = array(8)
    fit_count = array(4)
    thing_key = array(8)
    thing_outputs = array(8)

    # What holds for the position that is being valued.
    mover = number()
    clock_key = number()
    features_covered = number()
    held_symbols = numbers(PLAYERS)  # a bit for each
    held_key = numbers(PLAYERS)
    marks = array(8)  # by cell: a bit for each claimed feature that is open to it
    open_cells = array(4)
    first_open = array(4)  # by claimed feature

    # What holds for the thing that is being described. native/codegen/inputs.py makes inputs of them.
    symbol_tally = numbers(MOST_SYMBOLS)
    kind_tally = numbers(MOST_KINDS)  # the anchor's own pieces, and those that are nobody's
    rival_pieces = number()
    open_squares = number()
    least_fits = number()
    mean_fits = number()
    held_fits = number()
    pieces_beside = number()
    friends_beside = number()
    rivals_beside = number()
    rival_size_beside = number()
    meeting_fits = number()
    completed_borders = number()
    closing_borders = number()
    open_borders = number()
    own_missing = number()
    rival_missing = number()
    payout = number()
    supposed = number()  # the feature whose payout is being found

    # Ranking moves before they are valued.
    action_name = table(8)
    action_is_broad = table(2)
    argument_type = table(2)  # `move_size` for each action
    terrain_name = table(8)
    cue_weight = table(4)
    cues_used = number()
    cues = numbers(MOST_CUES_A_MOVE)

    # Only in training.
    exploration = number()  # a share of decisions, out of CERTAIN
    is_learning = number()
    has_explored = number()
    is_recording = number()
    cue_error = array(8)
    cue_uses = array(8)
    positions_used = number()
    positions = growing(POSITION_WIDTH * MOST_POSITIONS)
    lesson_width: int = setting()
    lesson_used = number()
    lesson = growing(LESSON_SIZE)


MIND_LAYOUT = lay_out(Mind)
