"""Following a script as nearly as the rules allow, since an edit to one turn can make later ones illegal."""

from tilewright.native.kernel.flow import list_moves
from tilewright.native.kernel.memory import DECLINE, NONE, SCRATCH_SIZE, GameMemory, inline
from tilewright.native.kernel.search.steps import (
    add_step,
    argument_of,
    feature_named,
    pick,
    relocated,
    sort_of,
    turned_square,
)
from tilewright.native.kernel.search.styles import styled_move
from tilewright.native.kernel.search.workspace import (
    DRAW,
    FEATURE,
    MOVES_ALWAYS,
    MOVES_ONCE,
    NEW_TURN,
    ROTATION,
    SQUARE,
    STAYS,
    SYMBOL,
    TILE,
    Search,
)

_EXACT = 1 << 20


@inline
def _likeness(q: Search, s: GameMemory, move: int, minds_place: int) -> int:
    action, total, is_exact = s.moves[move], 0, 1
    for index in range(1, s.move_size):
        sort, wanted = sort_of(s, action, index), q.wanted[index]
        is_same = s.moves[move + index] == wanted
        if sort == ROTATION and s.action_tile[action] and wanted != NONE:
            is_same |= s.moves[move + index] == wanted % s.tile_period[s.moves[move + s.action_tile[action]]]
        is_exact &= is_same
        total += is_same * (8 if sort >= TILE else minds_place * (1 + (sort == SQUARE)))
    return _EXACT if is_exact else total


def _move_script(q: Search, s: GameMemory, at: int, move: int) -> None:
    """So that its tile lies where this move puts it."""
    action = s.moves[move]
    square, turn = argument_of(s, action, SQUARE), argument_of(s, action, ROTATION)
    if square and q.script[at + square] != NONE and q.script[at + turn] != NONE:
        period = s.tile_period[s.moves[move + s.action_tile[action]]]
        q.quarters = (s.moves[move + turn] + period * pick(q, 4) + 360 - q.script[at + turn]) // 90 & 3
        q.shift = s.moves[move + square] - turned_square(q.script[at + square], q.quarters, 0)
        q.relocates = MOVES_ALWAYS if q.relocates == MOVES_ALWAYS else STAYS


def _nearest_move(q: Search, s: GameMemory, step: int) -> int:
    at = step * q.width
    action = q.script[at]
    for index in range(1, s.move_size):
        sort = sort_of(s, action, index)
        value = relocated(q, sort, q.script[at + index])
        q.wanted[index] = feature_named(s, value) if sort == FEATURE and value != NONE else value
    relocates = s.action_tile[action] and q.relocates >= MOVES_ONCE
    best, best_likeness, ties = s.moves_top, -1, 0
    for index in range(list_moves(s, action)):
        move = s.moves_top + index * s.move_size
        likeness = _likeness(q, s, move, not relocates)
        if likeness == _EXACT:
            return move
        ties = 1 if likeness > best_likeness else ties + (likeness == best_likeness)
        if likeness > best_likeness or (likeness == best_likeness and not pick(q, ties)):
            best, best_likeness = move, likeness
    for index in range(1, s.move_size if ties and q.repairs and not q.improved_used else 0):
        sort = sort_of(s, action, index)
        if sort >= TILE and sort <= SYMBOL and q.wanted[index] != NONE and q.wanted[index] != s.moves[best + index]:
            q.lacking, q.needed, q.instead, q.used_in[step] = 1 + sort, q.wanted[index], s.moves[best + index], 0
            return best
    if relocates and ties:
        _move_script(q, s, at, best)
    elif not s.is_required and not pick(q, 4):
        s.moves[best] = DECLINE
    return best


@inline
def _is_on_offer(s: GameMemory, action: int) -> int:
    found = action == DECLINE and not s.is_required
    for offer in range(s.offers_used):
        found |= s.slots[s.offers_at + offer] == action
    return found


def next_move(q: Search, s: GameMemory) -> int:
    """The turn's first unused move that is on offer. With none, it declines if it can, as a record does."""
    is_declined = 0 if s.is_required or q.is_free else 1
    for step in range(q.turn_start, q.turn_end):
        action = q.script[step * q.width]
        if q.used_in[step] != q.attempt and _is_on_offer(s, action):
            q.used_in[step] = q.attempt
            if action != DECLINE:
                return _nearest_move(q, s, step)
            is_declined = 1
            break
    if not is_declined:
        return styled_move(q, s)
    s.moves[s.moves_top] = DECLINE
    return s.moves_top


@inline
def _draws(q: Search, s: GameMemory, at: int, thing: int) -> int:
    is_own = q.course[at] == DRAW and q.course[at + 1] < s.streams_used
    return is_own and s.stream_sort[q.course[at + 1]] == q.lacking - 1 and q.course[at + 2] == thing


def repair_draws(q: Search, s: GameMemory) -> None:
    """Makes a new script: the course so far and the rest of the old one, with two draws exchanged."""
    last = q.course_used - 1
    while last >= 0 and not _draws(q, s, last * q.width, q.instead):
        last -= 1
    for step in range(q.turn_start, q.script_used):
        source, action = step * q.width, q.script[step * q.width]
        if q.used_in[step] != q.attempt or action == NEW_TURN:
            at = add_step(q, action, q.script[source + 1], q.script[source + 2])
            for index in range(1, s.move_size if action >= 0 else 0):
                q.course[at + index] = relocated(q, sort_of(s, action, index), q.script[source + index])
    for step in range(q.course_used if last >= 0 else 0):
        if _draws(q, s, step * q.width, q.needed) and (step > last or q.lacking - 1 == TILE or pick(q, 2)):
            q.course[step * q.width + 2] = q.instead
            break
    if last >= 0:
        q.course[last * q.width + 2] = q.needed
    for at in range(min(q.course_used * q.width, SCRATCH_SIZE)):
        q.script[at] = q.course[at]
    q.script_used, q.quarters, q.shift, q.repairs = q.course_used, 0, 0, q.repairs - 1 if last >= 0 else 0
