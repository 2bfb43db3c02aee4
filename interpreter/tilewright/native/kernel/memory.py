"""All that a native game is: flat numbers, so that a copy is a few calls of memcpy. native/fields.py lays them out.

The parts of a game refer to each other by index and not by address, so a copy needs no mending, and it takes only
the part of each array that its `..._used` counts. Index 0 stands for none, and reads as empty.

    square --buckets--> cell --cell_first--> segment --segment_root--> feature
                          |                                              |
                          +--cell_place--> place <-----segment_place-----+
                                             |
                          four piles: tiles, symbols, pieces --pile_head--> node --node_next--> node
                                      counters               --pile_head--> entry --entry_next--> entry

The box, the players, the bags and the rules' own piles are the first places. Cells and features get theirs when
something is first put there. Each thing in the game is one node, which moves from pile to pile.

Every value of the rule language is one number. A square is `y * ROW + x`, so that squares sort in reading order. A list
is the index in `heap` of its length, which its items follow. The heap is a stack: the rules' constant lists lie below
`heap_base`, and the rest are freed when the formula or effect that made them is done.

In a kernel, `s` is the game.
"""

from tilewright.native.fields import (
    WORD_BITS,
    Region,
    array,
    column,
    entry_point,
    growing,
    lay_out,
    number,
    numbers,
    setting,
    sparse,
    table,
)
from tilewright.native.kernel.trained.mind import Mind
from tilewright.native.llvm.ir import Function, Value
from tilewright.native.llvm.marks import Array, intrinsic
from tilewright.native.llvm.marks import inline as inline
from tilewright.native.llvm.marks import pure as pure
from tilewright.reading.limits import PLAYERS, TURNS

# FAULT: a rule failed. FULL: the game outgrew its memory. The reference engine then says what happened.
RUNNING, WAITING, TURN_ENDED, HALTED, OVER, FAULT, FULL, INTERRUPTED = range(8)
# SUPPOSING runs the rules for a completed feature on one that is not, for a bot that asks what it would pay.
SETUP, TURN, TURN_END, ENDING, BETWEEN_TURNS, SUPPOSING = range(6)
ASK_FIRST, ASK_NEXT, ASK_OVER, ASK_WINNERS, ASK_HINT, ASK_CLAIM = range(6)
ANY_MOVE, EVERY_MOVE, RANDOM_MOVE = range(3)
DECLINE = -1
CERTAIN = 1 << 20  # a chance is out of this
NONE = -(2**31)
NEVER = 2 * TURNS  # as the turn after which to halt

ROW = 1 << 16
FARTHEST = 16_000
# The shapes of features that rules build, which come before those of the tiles.
ON_SQUARE, ON_POINT, ACROSS, FIRST_SHAPE = range(4)
EDGE_COUNT = 128

# A place has a pile for each sort of thing, and one for its counters.
PILES_A_PLACE = 4
TILES, SYMBOLS, PIECES, COUNTERS = range(PILES_A_PLACE)
BOX = 1
FIRST_PLAYER = 2
FIRST_PILE = FIRST_PLAYER + PLAYERS
# How a pile is kept. The last two are sorted too, and while they hold anything their owner is in `claimed` or `stood`.
SORTED, QUEUE, CLAIMING, STANDING = range(4)
# A place whose type is known only in play is `TAG_COUNT * value + tag`.
FIXED_PLACE, FEATURE_PLACE, SQUARE_PLACE, POINT_PLACE = range(4)
TAG_COUNT = 8
# A piece is `(owner + 1) << OWNER_SHIFT | kind`.
OWNER_SHIFT = 8
KIND_BITS = (1 << OWNER_SHIFT) - 1
EVERY_BIT = -1  # the mask for a whole thing, as KIND_BITS is for a piece's kind
EMPTY_LIST = 0

# The most words to which these grow. A game that needs more is FULL.
HEAP_SIZE = 1 << 21
SCRATCH_SIZE = 1 << 21
LOG_SIZE = 1 << 21

LARGEST_INDEX = 2**15 - 1  # of segments, places and nodes
MOST_ENTRIES = 32_000

SEGMENTS = Region()
CELLS = Region()
PILES = Region()
NODES = Region()
ENTRIES = Region(MOST_ENTRIES)


class GameMemory:
    status = number()
    stage = number()
    active = number()
    turn = number()
    halt_turn = number()
    decisions = number()
    steps = number()
    skipped_steps = number()  # the most that the reference engine could have taken beyond those
    winners = number()  # a bit for each seat
    chance = number()  # the stream of whoever is choosing a move
    thinker = number()  # the seat of the bot that is choosing a move
    thinker_style = number()
    styled_from = number()  # the turn from which the seats have their `late_style`
    was_tied = number()  # the latest move of a bot was no better than most of its action's others
    score = numbers(PLAYERS)
    has_regrown = number()  # a tile has joined a completed feature
    is_stuck = number()  # the fault is a required decision with no move

    decider = number()
    is_required = number()
    offers_used = number()
    chosen = number()  # where in `moves` the answer is

    # A feature is its oldest segment, and only that segment's `last`, `open`, `completed` and `place` count.
    segments_used = number()
    segments_checked = number()
    segment_root = column(SEGMENTS, 2)
    segment_next = column(SEGMENTS, 2)
    segment_last = column(SEGMENTS, 2)
    segment_open = column(SEGMENTS, 2)
    segment_completed = column(SEGMENTS, 2)
    segment_place = column(SEGMENTS, 2)
    segment_terrain = column(SEGMENTS, 2)
    segment_cell = column(SEGMENTS, 2)
    segment_shape = column(SEGMENTS, 2)
    segment_earlier = column(SEGMENTS, 2)  # of the same terrain

    # A cell is a square that has been touched, with the grid point at its north-west corner.
    cells_used = number()
    cell_square = column(CELLS, 4)
    cell_care = column(CELLS, 4)  # a byte for each side that has a neighbour
    cell_want = column(CELLS, 4)  # the edge that each of those needs
    cell_face = column(CELLS, 2)  # 1 + 4 * tile + quarter turns
    cell_first = column(CELLS, 2)
    cell_frontier = column(CELLS, 2)  # 1 + its position there
    cell_around = column(CELLS, 1)
    cell_is_point = column(CELLS, 1)
    cell_place = column(CELLS, 2)
    cell_point_place = column(CELLS, 2)
    cell_built = column(CELLS, 2)
    cell_point_built = column(CELLS, 2)
    buckets = array(2)

    places_used = number()
    pile_head = column(PILES, 2)
    pile_size = column(PILES, 2)
    pile_manner = column(PILES, 2)
    pile_owner = column(PILES, 2)  # its feature or cell
    node_value = column(NODES, 2)
    node_next = column(NODES, 2)
    laid_nodes = number()  # the chain of those that laid tiles have left, if the game `lifts_tiles`
    node_segment = column(NODES, 2)  # that a piece in a feature stands on, if the game `keeps_stands`

    entries_used = number()
    entry_key = column(ENTRIES, 8)
    entry_value = column(ENTRIES, 4)
    entry_counter = column(ENTRIES, 2)
    entry_next = column(ENTRIES, 2)

    # In no order, except for `laid`. They hold cells, or features.
    laid_used = number()
    laid = array(2)
    frontier_used = number()
    frontier = array(2)
    points_used = number()
    points = array(2)
    stood_used = number()
    stood = array(2)
    claimed_used = number()
    claimed = array(2)
    watched_used = number()
    watched = array(2)
    spans_used = number()
    spans = array(4)  # the paths that were built over tiles: twice the segment, plus the side, north or east
    joins_used = number()
    joins = array(2)  # pairs of segments that rules have joined, if the game `lifts_tiles`

    # The frames of routines that can wait, small counters, streams, offers and the like, wherever `Plan` put them.
    slots = array(8)
    heap_top = number()
    heap = growing(HEAP_SIZE)

    # Shared by a game and its spares.
    building_top = number()
    building = growing(SCRATCH_SIZE)
    sort_keys = growing(SCRATCH_SIZE)
    moves_top = number()
    moves = sparse(SCRATCH_SIZE)  # each an action, then its arguments
    totals = array(8)
    log = array(8)  # it must not move, since another thread writes to it
    log_entries = growing(LOG_SIZE)

    run_stage = entry_point()
    ask = entry_point()
    find_moves = entry_point()
    write_inputs = entry_point(3)
    move_tier = entry_point()
    style_value = entry_point()
    mind: Mind = setting()  # of its trained bots
    spare: "GameMemory" = setting()  # for trying a move
    is_real: int = setting()  # only then are points and moves counted, and draws dictated
    players: int = setting()
    bucket_shift: int = setting()
    bucket_mask: int = setting()
    most_cells: int = setting()
    nodes_used: int = setting()
    slots_used: int = setting()
    heap_base: int = setting()
    move_size: int = setting()
    keeps_points: int = setting()
    sorts_frontier: int = setting()
    keeps_around: int = setting()
    keeps_stands: int = setting()
    lifts_tiles: int = setting()
    has_second_contacts: int = setting()  # a side may be shared, or a span end on it
    offers_at: int = setting()
    newest_at: int = setting()  # the newest segment of each terrain
    streams_at: int = setting()  # each bag's and die's stream, then how many draws it has made
    streams_used: int = setting()
    bags_used: int = setting()
    hidden_used: int = setting()
    styles_used: int = setting()  # with 0, which is none
    rule_totals_at: int = setting()
    action_totals_at: int = setting()
    tile_totals_at: int = setting()

    parameter = table(8)
    face_edges = table(4)
    face_mirror = table(4)  # the edges that fit them
    face_contact = table(2)  # 12 a face: which of its features touches that slot, from 1
    face_middle = table(2)  # 4 a face: which lies on that side's middle
    face_side = table(2)  # 4 a face: terrains
    face_corner = table(2)
    face_corner_shapes = table(8)  # 4 a face: a bit for each of its features that touches that corner
    face_sharer = table(2)  # 4 a face: the second feature on that side, from 1
    edge_spanned = table(2)  # EDGE_COUNT a terrain: 1 + what an edge of ground is with such a span on it
    tile_period = table(2)
    tile_shapes = table(4)  # a shape is a segment of a tile that is a feature
    tile_symbols = table(4)  # lists
    tile_terrains = table(4)
    shape_terrain = table(2)
    shape_open = table(2)
    shape_order = table(2)  # 4 a shape
    shape_symbols = table(4)  # a list
    shape_borders = table(8)  # a bit for each feature of its tile
    shape_links = table(8)  # likewise
    terrain_rank = table(2)
    terrain_is_watched = table(2)
    counter_start = table(8)
    counter_adds = table(2)
    stream_name = table(8)
    stream_ranks = table(4)  # a list by thing, or 0
    stream_script = table(4)  # a list of dictated draws
    hidden_pile = table(4)
    hidden_seer = table(2)
    hidden_homes = table(4)  # a list by thing: the pile of its bag
    action_is_wide = table(2)  # whether it may have many moves
    action_is_guessed = table(2)  # whether a random move can be found without listing them
    action_tile = table(2)  # which argument is a tile that it turns, from 1
    action_turns = table(4)  # a list of pairs of arguments, a tile and its rotation, whose moves may look alike
    team = table(8)  # by seat
    bot_kind = table(8)
    bot_strength = table(8)
    bot_name = table(8)
    bot_style = table(2)
    late_style = table(2)
    style_tier = table(2)  # by action, and then by style

    # Only in a search, for which native/search/courses.py fills them.
    # Common numbers are the same under the rival's rules.
    search = setting()  # its `Search`
    goals_at: int = setting()
    common_name = table(4)
    common_names_at = table(4)  # by sort
    common_action = table(2)
    common_stream = table(2)
    stream_sort = table(2)
    action_arguments = table(2)
    argument_sort = table(2)
    shape_index = table(2)  # among all of its tile's segments


LAYOUT = lay_out(GameMemory)


@inline
def pile_of(place: int, sort: int) -> int:
    return PILES_A_PLACE * place + sort


def _write_shift_down(out: Function, number: Value, bits: Value) -> Value:
    return out.op("lshr", number, bits)


@pure
@intrinsic(_write_shift_down)
def shift_down(number: int, bits: int) -> int:
    """`>>` for 64 bits without a sign."""
    return number % (1 << WORD_BITS) >> bits


def _write_copy_records(out: Function, target: Array, source: Value, start: Value, stop: Value) -> None:
    field = target.field
    assert field.region is not None and field.offset == 0
    count = out.op("sub", stop, start)
    destination = out.address_of(target.memory, field, start, count, writes=True)
    origin = out.address_of(source, field, start, count)
    out.copy_bytes(destination, origin, out.op("mul", count, field.region.stride))


@intrinsic(_write_copy_records)
def copy_records(column: list[int], source: GameMemory, start: int, stop: int) -> None:
    """Copies those records of the region that starts with this column."""


def _write_copy_numbers(out: Function, target: Value, source: Value) -> None:
    out.copy_bytes(out.add(target, LAYOUT.copied), out.add(source, LAYOUT.copied), LAYOUT.size - LAYOUT.copied)


@intrinsic(_write_copy_numbers)
def copy_numbers(target: GameMemory, source: GameMemory) -> None:
    """Copies every `number`."""
