"""Making a script from the parent course, by edits at random. Most make it shorter."""

from tilewright.native.kernel.memory import DECLINE, NONE, ROW, GameMemory
from tilewright.native.kernel.search.steps import argument_of, distance, pick
from tilewright.native.kernel.search.workspace import DRAW, FREE, MOVES_ONCE, NEW_TURN, SCRIPTED, SQUARE, STAYS, Search

# In the order of turns: one in which nothing optional is done, and one that the style plays.
_IDLE, _FRESH = -1, -2
_BY_DISTANCE, _BY_DEEDS, _BY_CHANCE = range(3)
_DELETED = -9
_REPAIRS = 12


def _find_turns(q: Search) -> int:
    count = 0
    for step in range(q.parent_used):
        if q.parent[step * q.width] == NEW_TURN:
            q.turn_starts[count], q.turn_order[count] = step, count
            count += 1
    q.turn_starts[count] = q.parent_used
    return count


def _square_of(q: Search, s: GameMemory, turn: int) -> int:
    """Where its tile went."""
    for step in range(q.turn_starts[turn], q.turn_starts[turn + 1] if turn >= 0 else 0):
        action = q.parent[step * q.width]
        if action >= 0 and s.action_tile[action] and argument_of(s, action, SQUARE):
            return q.parent[step * q.width + argument_of(s, action, SQUARE)]
    return NONE


def _deeds_in(q: Search, turn: int) -> int:
    deeds = 0
    for step in range(q.turn_starts[turn], q.turn_starts[turn + 1]):
        deeds += q.parent[step * q.width] >= 0
    return deeds


def _thin_out(q: Search, s: GameMemory, count: int) -> int:
    """Keeps some turns, and may put idle ones between them, so that each stays with its player."""
    manner, reach, keeps_seats, centre = max(0, pick(q, 5) - 2), 1 + pick(q, 6), pick(q, 2), NONE
    for index in range(1, count):
        square = _square_of(q, s, q.turn_order[index]) if q.turn_order[index] >= 0 else NONE
        centre = centre if square == NONE else square
    kept, dropped = 1, 0
    for index in range(1, count):
        turn = q.turn_order[index]
        if turn < 0 or index == count - 1:
            stays = 1
        elif manner == _BY_DISTANCE:
            stays = distance(_square_of(q, s, turn), centre) <= reach
        else:
            stays = pick(q, 8) <= reach or (manner == _BY_DEEDS and _deeds_in(q, turn) > 1)
        for _ in range(dropped % s.players if stays and keeps_seats and kept > 1 else 0):
            q.turn_order[kept] = _IDLE
            kept += 1
        q.turn_order[kept] = turn
        kept, dropped = kept + stays, 0 if stays else dropped + 1
    return kept


def _drop(q: Search, count: int, first: int, number: int) -> int:
    for index in range(first + number, count):
        q.turn_order[index - number] = q.turn_order[index]
    return count - number


def _insert(q: Search, count: int, at: int, turn: int) -> int:
    for index in range(count - at):
        q.turn_order[count - index] = q.turn_order[count - index - 1]
    q.turn_order[at] = turn
    return count + 1


def _rearrange(q: Search, s: GameMemory, count: int) -> int:
    edit, at = pick(q, 12), 1 + pick(q, count - 1)
    turn, other = q.turn_order[at], 1 + pick(q, count - 1)
    if edit < 2:
        return _thin_out(q, s, count)
    if edit < 7:
        number = 1 if edit < 4 else s.players if edit == 4 else 1 + pick(q, count >> pick(q, 3))
        at = 1 if edit == 6 else at
        return _drop(q, count, at, min(number, count - at))
    if edit == 7:
        q.turn_order[at], q.turn_order[other] = q.turn_order[other], turn
    elif edit == 8:
        return _insert(q, _drop(q, count, at, 1), other, turn)
    elif edit == 9:
        return _insert(q, count, at, _IDLE - pick(q, 2))
    else:
        q.turn_order[max(at, other)] = _FRESH
    return count


def _write_script(q: Search, count: int) -> None:
    end = 0
    for index in range(count):
        turn = q.turn_order[index]
        if turn < 0:
            q.script[end], q.script[end + 1] = NEW_TURN, FREE if turn == _FRESH else SCRIPTED
            end += q.width
            continue
        for at in range(q.turn_starts[turn] * q.width, q.turn_starts[turn + 1] * q.width):
            q.script[end] = q.parent[at]
            end += 1
    q.script_used = end // q.width


def _deal_alike(q: Search) -> None:
    """Makes some draws from one bag give the same, which runs a supply down. Those that a move needs are repaired."""
    at, rarity, draws = 0, 2 + pick(q, 8), 0
    for step in range(q.script_used):
        if q.script[step * q.width] == DRAW:
            draws += 1
            at = at if pick(q, draws) else step * q.width
    for step in range(q.script_used if draws else 0):
        is_of_that_bag = q.script[step * q.width] == DRAW and q.script[step * q.width + 1] == q.script[at + 1]
        if is_of_that_bag and not pick(q, rarity):
            q.script[step * q.width + 2] = q.script[at + 2]
    q.repairs = _REPAIRS


def _blur(q: Search, s: GameMemory) -> None:
    """Leaves a step, or a part of one, to chance."""
    at = q.width * (pick(q, q.script_used) if pick(q, 2) else q.script_used - 1 - pick(q, min(q.script_used, 8)))
    first = q.script[at]
    if first == NEW_TURN:
        q.script[at + 1] = FREE
    elif first == DRAW:
        q.script[at + 2], q.repairs = NONE, 0
    elif first >= 0 and s.action_arguments[first] and pick(q, 2):
        q.script[at + 1 + pick(q, s.action_arguments[first])] = NONE
    else:
        q.script[at] = _DELETED
        while q.script[at] != NEW_TURN:
            at -= q.width
        q.script[at + 1] = FREE if first == DECLINE or pick(q, 2) else SCRIPTED


def copy_parent(q: Search) -> None:
    count = _find_turns(q)
    _write_script(q, count)
    q.relocates, q.repairs, q.quarters, q.shift, q.last_turn = STAYS, 0, 0, 0, count - 1


def edit_parent(q: Search, s: GameMemory, most_added: int) -> None:
    if most_added and not pick(q, 6):
        copy_parent(q)
        _deal_alike(q)
        return
    count, edits = _find_turns(q), pick(q, 8)
    q.relocates, q.repairs, q.quarters, q.shift = pick(q, 3), _REPAIRS * pick(q, 2), 0, 0
    for _ in range(0 if edits < 2 else 1 if edits < 6 else edits - 4):
        count = _rearrange(q, s, count) if count > 1 else count
    at = 1 + pick(q, count)
    for _ in range(
        s.players * (1 + pick(q, 2)) if most_added and not pick(q, 3) else 0
    ):  # whole rounds, to keep the seats
        count = _insert(q, count, min(at, max(1, count - 1)), _FRESH)
    _write_script(q, count)
    for _ in range(1 + pick(q, 2) if edits < 1 + (not most_added) or not pick(q, 4) else 0):
        _blur(q, s)
    if not pick(q, 12):  # so that the first tile cannot go where it went
        q.relocates, q.shift = MOVES_ONCE, 1000 * ROW
    q.last_turn = count - 1 + pick(q, most_added + 1)
