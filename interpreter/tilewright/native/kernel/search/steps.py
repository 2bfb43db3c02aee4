"""Moves and draws as steps of a course."""

from tilewright.engine.randomness import GOLDEN_GAMMA
from tilewright.native.fields import WORD_BITS
from tilewright.native.kernel.cells import cell_of, column_of, row_of
from tilewright.native.kernel.chance import mixed, scaled
from tilewright.native.kernel.grid import shape_count, tile_on
from tilewright.native.kernel.memory import (
    FIRST_SHAPE,
    FULL,
    KIND_BITS,
    NONE,
    ROW,
    SCRATCH_SIZE,
    GameMemory,
    inline,
    shift_down,
)
from tilewright.native.kernel.search.workspace import (
    BUILT_ACROSS,
    BUILT_ON_POINT,
    BUILT_ON_SQUARE,
    DRAW,
    DRAWN,
    DRAWN_FROM,
    FEATURE,
    KIND,
    PIECE,
    POINT,
    ROTATION,
    SEGMENT,
    SEGMENTS,
    SHORTEST_STEP,
    SIDE,
    SQUARE,
    TILE,
    Search,
)
from tilewright.native.kernel.segments import span_on
from tilewright.tileset.geometry import FULL_TURN, QUARTER_TURN, SIDE_COUNT

_LIKING_BITS = 3
LIKINGS = 1 << _LIKING_BITS
_MOST_SORTS = 16
_LONGEST_COURSE = SCRATCH_SIZE // 2  # in words. The script that is made from it may be longer


@inline
def pick(q: Search, bound: int) -> int:
    q.luck += GOLDEN_GAMMA
    return scaled(q.luck, bound)


@inline
def one_in(q: Search, times: int) -> int:
    return not pick(q, times)


@inline
def toss(q: Search) -> int:
    return pick(q, 2)


@inline
def liking(q: Search, sort: int, value: int) -> int:
    """Below LIKINGS."""
    thing = value * _MOST_SORTS + sort + 1
    return shift_down(mixed(q.whim + thing * GOLDEN_GAMMA), WORD_BITS - _LIKING_BITS)


def add_step(q: Search, first: int, second: int, third: int) -> int:
    """Where it stands."""
    at = q.course_used * q.width
    if at + 2 * q.width > _LONGEST_COURSE:
        q.game.status = FULL
    else:
        q.course_used += 1
    q.course[at] = first
    q.course[at + 1] = second
    q.course[at + 2] = third
    for index in range(SHORTEST_STEP, q.width):
        q.course[at + index] = 0
    return at


@inline
def sort_of(s: GameMemory, action: int, index: int) -> int:
    """Of an argument, counted from 1."""
    return s.argument_sort[action * s.move_size + index]


def argument_of(s: GameMemory, action: int, sort: int) -> int:
    """The first of that sort, from 1; or 0."""
    for index in range(1, s.move_size):
        if sort_of(s, action, index) == sort:
            return index
    return 0


@inline
def is_on_a_segment(sort: int) -> int:
    return sort >= FEATURE and sort <= SEGMENT


def as_step(s: GameMemory, sort: int, value: int) -> int:
    if is_on_a_segment(sort):
        newest = value
        segment = value if sort == FEATURE else 0
        while segment:
            newest = max(newest, segment)
            segment = s.segment_next[segment]
        square = s.cell_square[s.segment_cell[newest]]
        return SEGMENTS * square + s.shape_index[s.segment_shape[newest]] - BUILT_ON_POINT
    if sort == PIECE:
        return value - (value & KIND_BITS) + s.common_name[s.common_names_at[KIND] + (value & KIND_BITS)]
    return s.common_name[s.common_names_at[sort] + value] if sort >= TILE else value


def segment_named(s: GameMemory, name: int) -> int:
    cell = cell_of(s, name // SEGMENTS)
    index = name % SEGMENTS + BUILT_ON_POINT
    if index == BUILT_ACROSS:
        return span_on(s, cell)
    if index < 0:
        return s.cell_built[cell] if index == BUILT_ON_SQUARE else s.cell_point_built[cell]
    tile = tile_on(s, cell)
    if tile < 0:
        return 0
    for offset in range(shape_count(s, tile)):
        shape = s.tile_shapes[tile] + offset
        if shape >= FIRST_SHAPE and s.shape_index[shape] == index:
            return s.cell_first[cell] + offset
    return 0


def turned_square(square: int, quarters: int, is_point: int) -> int:
    x = column_of(square)
    y = row_of(square)
    for _ in range(quarters):
        x, y = is_point - y, x
    return y * ROW + x


def relocated(q: Search, sort: int, value: int) -> int:
    """An argument of the script, where the script now lies."""
    if value == NONE:
        return value
    if is_on_a_segment(sort):
        is_on_point = value % SEGMENTS == 0
        square = turned_square(value // SEGMENTS, q.quarters, is_on_point) + q.shift
        return SEGMENTS * square + value % SEGMENTS
    if sort == ROTATION:
        return (value + QUARTER_TURN * q.quarters) % FULL_TURN
    if sort == SIDE:
        return (value + q.quarters) % SIDE_COUNT
    if sort >= SQUARE and sort <= POINT:
        return turned_square(value, q.quarters, sort == POINT) + q.shift
    return value


def _among(s: GameMemory, stream: int, mark: int, name: int) -> int:
    """Where that thing is among those gathered, or -1."""
    for index in range(mark, s.building_top):
        if as_step(s, s.stream_sort[stream], s.building[index]) == name:
            return index
    return -1


def _new_draw(q: Search, s: GameMemory, stream: int, mark: int) -> int:
    for step in range(q.turn_start, q.turn_end):
        at = step * q.width
        if (
            q.script[at] == DRAW
            and q.script[at + DRAWN_FROM] == s.common_stream[stream]
            and q.used_in[step] != q.attempt
        ):
            q.used_in[step] = q.attempt
            wished = _among(s, stream, mark, q.script[at + DRAWN])
            if wished >= 0:
                return wished
            break
    best = mark + pick(q, s.building_top - mark)
    for _ in range(q.favour):
        other = mark + pick(q, s.building_top - mark)
        if liking(q, TILE, s.building[other]) > liking(q, TILE, s.building[best]):
            best = other
    return best


def choose_draw(s: GameMemory, stream: int, mark: int) -> int:
    """Of the things gathered since `mark`: what the other game drew here, else what the script wishes, else any.

    It gives NONE if the other game drew what this one cannot.
    """
    q: Search = s.search
    name = s.common_stream[stream]
    cursor = 2 * name + (s != q.game)  # the game and its rival have one each
    step = q.cursor[cursor]
    while step < q.course_used and (q.course[step * q.width] != DRAW or q.course[step * q.width + DRAWN_FROM] != name):
        step += 1
    q.cursor[cursor] = step + 1
    if step < q.course_used:
        found = _among(s, stream, mark, q.course[step * q.width + DRAWN])
    else:
        found = _new_draw(q, s, stream, mark)
        add_step(q, DRAW, name, as_step(s, s.stream_sort[stream], s.building[found]))
    s.building_top = mark
    return s.building[found] if found >= 0 else NONE
