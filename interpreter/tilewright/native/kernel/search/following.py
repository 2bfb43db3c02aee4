"""Following a script as nearly as the rules allow, since an edit to one turn can make later ones illegal."""

from tilewright.native.kernel.flow import list_moves
from tilewright.native.kernel.memory import DECLINE, NONE, SCRATCH_SIZE, GameMemory, inline
from tilewright.native.kernel.search.steps import (
    add_step,
    argument_of,
    one_in,
    pick,
    relocated,
    segment_named,
    sort_of,
    toss,
    turned_square,
)
from tilewright.native.kernel.search.styles import styled_move
from tilewright.native.kernel.search.workspace import (
    DRAW,
    DRAWN,
    DRAWN_FROM,
    FEATURE,
    MOVES_ALWAYS,
    MOVES_ONCE,
    NEW_TURN,
    ROTATION,
    SEGMENT,
    SQUARE,
    STAYS,
    SYMBOL,
    TILE,
    Search,
)
from tilewright.tileset.geometry import QUARTER_TURN, SIDE_COUNT

# How like the script a move is: the same thing counts most, then the same square.
_EXACT = 1 << 20
_SAME_THING = 8
_SAME_SQUARE = 2
_SAME_OTHERWISE = 1
_GIVES_UP_ONE_IN = 4


@inline
def _likeness(q: Search, s: GameMemory, move: int, minds_place: int) -> int:
    action = s.moves[move]
    total = 0
    is_exact = 1
    for index in range(1, s.move_size):
        sort = sort_of(s, action, index)
        wanted = q.wanted[index]
        value = s.moves[move + index]
        is_same = value == wanted
        if sort == ROTATION and s.action_tile[action]:
            period = s.tile_period[s.moves[move + s.action_tile[action]]]
            is_same |= wanted >= period and value == wanted % period
        is_exact &= is_same
        worth_of_place = _SAME_SQUARE if sort == SQUARE else _SAME_OTHERWISE
        total += is_same * (_SAME_THING if sort >= TILE else minds_place * worth_of_place)
    return _EXACT if is_exact else total


def _move_script(q: Search, s: GameMemory, at: int, move: int) -> None:
    """So that its tile lies where this move puts it."""
    action = s.moves[move]
    square = argument_of(s, action, SQUARE)
    turn = argument_of(s, action, ROTATION)
    if square and q.script[at + square] != NONE and q.script[at + turn] != NONE:
        period = s.tile_period[s.moves[move + s.action_tile[action]]]
        rotation = s.moves[move + turn] + period * pick(q, SIDE_COUNT)  # any that looks the same
        q.quarters = (rotation - q.script[at + turn]) // QUARTER_TURN % SIDE_COUNT
        q.shift = s.moves[move + square] - turned_square(q.script[at + square], q.quarters, 0)
        q.relocates = MOVES_ALWAYS if q.relocates == MOVES_ALWAYS else STAYS


@inline
def _lacks_a_thing(q: Search, s: GameMemory, action: int, move: int) -> int:
    """Whether this move has another tile or token than the script wants. If so, it notes both for `repair_draws`."""
    for index in range(1, s.move_size):
        sort = sort_of(s, action, index)
        wanted = q.wanted[index]
        if sort >= TILE and sort <= SYMBOL and wanted != NONE and wanted != s.moves[move + index]:
            q.lacking = 1 + sort
            q.needed = wanted
            q.instead = s.moves[move + index]
            return 1
    return 0


def _nearest_move(q: Search, s: GameMemory, step: int) -> int:
    at = step * q.width
    action = q.script[at]
    for index in range(1, s.move_size):
        sort = sort_of(s, action, index)
        value = relocated(q, sort, q.script[at + index])
        if value != NONE and sort == FEATURE:
            value = s.segment_root[segment_named(s, value)]
        elif value != NONE and sort == SEGMENT:
            value = segment_named(s, value)
        q.wanted[index] = value
    relocates = s.action_tile[action] and q.relocates >= MOVES_ONCE
    best = s.moves_top
    best_likeness = -1
    ties = 0
    for index in range(list_moves(s, action)):
        move = s.moves_top + index * s.move_size
        likeness = _likeness(q, s, move, not relocates)
        if likeness == _EXACT:
            return move
        ties = 1 if likeness > best_likeness else ties + (likeness == best_likeness)
        if likeness > best_likeness or (likeness == best_likeness and one_in(q, ties)):
            best = move
            best_likeness = likeness
    if ties and q.repairs and not q.improved_used and _lacks_a_thing(q, s, action, best):
        q.used_in[step] = 0
        return best
    if relocates and ties:
        _move_script(q, s, at, best)
    elif not s.is_required and one_in(q, _GIVES_UP_ONE_IN):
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
    is_own = q.course[at] == DRAW and q.course[at + DRAWN_FROM] < s.streams_used
    return is_own and s.stream_sort[q.course[at + DRAWN_FROM]] == q.lacking - 1 and q.course[at + DRAWN] == thing


def repair_draws(q: Search, s: GameMemory) -> None:
    """Makes a new script: the course so far and the rest of the old one, with two draws exchanged."""
    last = q.course_used - 1
    while last >= 0 and not _draws(q, s, last * q.width, q.instead):
        last -= 1
    for step in range(q.turn_start, q.script_used):
        source = step * q.width
        action = q.script[step * q.width]
        if q.used_in[step] != q.attempt or action == NEW_TURN:
            at = add_step(q, action, q.script[source + 1], q.script[source + 2])
            if action >= 0:
                for index in range(1, s.move_size):
                    q.course[at + index] = relocated(q, sort_of(s, action, index), q.script[source + index])
    if last >= 0:
        for step in range(q.course_used):
            if _draws(q, s, step * q.width, q.needed) and (step > last or q.lacking - 1 == TILE or toss(q)):
                q.course[step * q.width + DRAWN] = q.instead
                break
        q.course[last * q.width + DRAWN] = q.needed
    for at in range(min(q.course_used * q.width, SCRATCH_SIZE)):
        q.script[at] = q.course[at]
    q.script_used = q.course_used
    q.quarters = 0
    q.shift = 0
    q.repairs = q.repairs - 1 if last >= 0 else 0
