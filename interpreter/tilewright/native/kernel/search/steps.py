"""Moves and draws as steps of a course."""

from tilewright.engine.randomness import GOLDEN_GAMMA
from tilewright.native.kernel.cells import cell_of, column_of, row_of
from tilewright.native.kernel.chance import mixed, scaled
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
    DRAW,
    FEATURE,
    KIND,
    PIECE,
    POINT,
    ROTATION,
    SEGMENTS,
    SIDE,
    SQUARE,
    TILE,
    Search,
)


@inline
def pick(q: Search, bound: int) -> int:
    q.luck += GOLDEN_GAMMA
    return scaled(q.luck, bound)


@inline
def liking(q: Search, sort: int, value: int) -> int:
    """From 0 to 7."""
    return shift_down(mixed(q.whim + (value * 16 + sort + 1) * GOLDEN_GAMMA), 61)


def add_step(q: Search, first: int, second: int, third: int) -> int:
    """Where it stands."""
    at = q.course_used * q.width
    if at + 2 * q.width > SCRATCH_SIZE // 2:
        q.game.status = FULL
    else:
        q.course_used += 1
    q.course[at], q.course[at + 1], q.course[at + 2] = first, second, third
    for index in range(3, q.width):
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
def distance(one: int, other: int) -> int:
    x, y = column_of(one) - column_of(other), row_of(one) - row_of(other)
    return max(x, -x) + max(y, -y)


def as_step(s: GameMemory, sort: int, value: int) -> int:
    if sort == FEATURE:
        newest, segment = value, value
        while segment:
            newest, segment = max(newest, segment), s.segment_next[segment]
        return SEGMENTS * s.cell_square[s.segment_cell[newest]] + 2 + s.shape_index[s.segment_shape[newest]]
    if sort == PIECE:
        return value - (value & KIND_BITS) + s.common_name[s.common_names_at[KIND] + (value & KIND_BITS)]
    return s.common_name[s.common_names_at[sort] + value] if sort >= TILE else value


def feature_named(s: GameMemory, name: int) -> int:
    cell, index = cell_of(s, name >> 6), (name & SEGMENTS - 1) - 2
    if index < 0:
        return s.cell_built[cell] if index == -1 else s.cell_point_built[cell]
    tile = s.cell_face[cell] - 1 >> 2
    for offset in range(s.tile_shapes[tile + 1] - s.tile_shapes[tile] if tile >= 0 else 0):
        shape = s.tile_shapes[tile] + offset
        if shape >= FIRST_SHAPE and s.shape_index[shape] == index:
            return s.segment_root[s.cell_first[cell] + offset]
    return 0


def turned_square(square: int, quarters: int, is_point: int) -> int:
    x, y = column_of(square), row_of(square)
    for _ in range(quarters):
        x, y = is_point - y, x
    return y * ROW + x


def relocated(q: Search, sort: int, value: int) -> int:
    """An argument of the script, where the script now lies."""
    if value == NONE:
        return value
    if sort == FEATURE:
        index = value & SEGMENTS - 1
        return SEGMENTS * (turned_square(value >> 6, q.quarters, index == 0) + q.shift) + index
    if sort == ROTATION:
        return (value + 90 * q.quarters) % 360
    if sort == SIDE:
        return value + q.quarters & 3
    return turned_square(value, q.quarters, sort == POINT) + q.shift if sort >= SQUARE and sort <= POINT else value


def _among(s: GameMemory, stream: int, mark: int, name: int) -> int:
    """Where that thing is among those gathered, or -1."""
    for index in range(mark, s.building_top):
        if as_step(s, s.stream_sort[stream], s.building[index]) == name:
            return index
    return -1


def _new_draw(q: Search, s: GameMemory, stream: int, mark: int) -> int:
    for step in range(q.turn_start, q.turn_end):
        at = step * q.width
        if q.script[at] == DRAW and q.script[at + 1] == s.common_stream[stream] and q.used_in[step] != q.attempt:
            q.used_in[step] = q.attempt
            wished = _among(s, stream, mark, q.script[at + 2])
            if wished >= 0:
                return wished
            break
    best = mark + pick(q, s.building_top - mark)
    for _ in range(q.favour):
        other = mark + pick(q, s.building_top - mark)
        best = other if liking(q, TILE, s.building[other]) > liking(q, TILE, s.building[best]) else best
    return best


def choose_draw(s: GameMemory, stream: int, mark: int) -> int:
    """Of the things gathered since `mark`: what the other game drew here, else what the script wishes, else any.

    It gives NONE if the other game drew what this one cannot.
    """
    q, name = s.search, s.common_stream[stream]
    cursor = 2 * name + (s != q.game)
    step = q.cursor[cursor]
    while step < q.course_used and (q.course[step * q.width] != DRAW or q.course[step * q.width + 1] != name):
        step += 1
    q.cursor[cursor] = step + 1
    if step < q.course_used:
        found = _among(s, stream, mark, q.course[step * q.width + 2])
    else:
        found = _new_draw(q, s, stream, mark)
        add_step(q, DRAW, name, as_step(s, s.stream_sort[stream], s.building[found]))
    s.building_top = mark
    return s.building[found] if found >= 0 else NONE
