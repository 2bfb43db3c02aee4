"""Making a script from the parent course, by edits at random. This is how a game shrinks, and how a rare one is found.

A game cannot shrink as a list does, by leaving items out and trying again. Without one tile its neighbours no longer
fit, every later draw comes a turn early, and each turn passes to another player. So an edit only proposes, and play
makes a legal game of it:

1. Here, turns are dropped, moved or added, and a few steps are left to chance. Idle turns may stand in for dropped
   ones, so that the rest keep their players. A turn carries its own draws with it.
2. following.py plays the legal move that is nearest to each step. If a tile has to go elsewhere, the rest of the script
   can be turned and shifted with it. If the player lacks the tile or token, two draws are exchanged and play restarts.
3. What was really played is the new course, so it is always legal. If it still gets to the goal in no more turns, give
   or take a slack, searching.py makes it the parent. Taking equals lets it wander until a further cut works.

The result is short, and not proved to be the shortest.
"""

from tilewright.native.kernel.cells import steps_between
from tilewright.native.kernel.memory import DECLINE, NONE, ROW, GameMemory, inline
from tilewright.native.kernel.search.steps import argument_of, one_in, pick, toss
from tilewright.native.kernel.search.workspace import (
    DRAW,
    DRAWN,
    DRAWN_FROM,
    FREE,
    MOVES_ALWAYS,
    MOVES_ONCE,
    NEW_TURN,
    SCRIPTED,
    SQUARE,
    STAYS,
    TURN_MANNER,
    Search,
)

# In the order of turns: one in which nothing optional is done, and one that the style plays.
_IDLE = -1
_FRESH = -2
_BY_DISTANCE, _BY_DEEDS, _BY_CHANCE = range(3)
_DELETED = -9
_REPAIRS = 12  # the most for one script
_FAR_AWAY = 1000 * ROW
_LAST_STEPS = 8

# Thinning keeps the turns within a reach of the last tile, or else at odds that rise with the reach.
_MOST_REACH = 6
_THINNING_ODDS = 8
_EXTRA_SHARES_OF_DISTANCE = 2

# Each edit of the turns has the shares from the one before it up to its number.
_THIN = 2
_DROP_ONE = 4
_DROP_ROUND = 5
_DROP_SOME = 6
_DROP_FIRST = 7
_SWAP = 8
_MOVE = 9
_ADD = 10
_REPLAY = 12
_MOST_HALVINGS = 2  # of how many turns may be dropped

# Likewise for how many of those edits a script gets.
_NO_EDIT = 2
_ONE_EDIT = 6
_MORE_EDITS = 8

_DEALS_ALIKE_ONE_IN = 6
_RARITIES = 8
_ADDS_ROUNDS_ONE_IN = 3
_BLURS_ONE_IN = 4
_DISPLACES_ONE_IN = 12


def _find_turns(q: Search) -> int:
    count = 0
    for step in range(q.parent_used):
        if q.parent[step * q.width] == NEW_TURN:
            q.turn_starts[count] = step
            q.turn_order[count] = count
            count += 1
    q.turn_starts[count] = q.parent_used
    return count


def _square_of(q: Search, s: GameMemory, turn: int) -> int:
    """Where its tile went."""
    for step in range(q.turn_starts[turn], q.turn_starts[turn + 1]):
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
    manner = max(_BY_DISTANCE, pick(q, _BY_CHANCE + 1 + _EXTRA_SHARES_OF_DISTANCE) - _EXTRA_SHARES_OF_DISTANCE)
    reach = 1 + pick(q, _MOST_REACH)
    keeps_seats = toss(q)
    centre = NONE
    for index in range(1, count):
        square = _square_of(q, s, q.turn_order[index]) if q.turn_order[index] >= 0 else NONE
        centre = centre if square == NONE else square
    kept = 1
    dropped = 0
    for index in range(1, count):
        turn = q.turn_order[index]
        if turn < 0 or index == count - 1:
            stays = 1
        elif manner == _BY_DISTANCE:
            stays = steps_between(_square_of(q, s, turn), centre) <= reach
        else:
            stays = pick(q, _THINNING_ODDS) <= reach or (manner == _BY_DEEDS and _deeds_in(q, turn) > 1)
        if not stays:
            dropped += 1
            continue
        if keeps_seats and kept > 1:
            for _ in range(dropped % s.players):
                q.turn_order[kept] = _IDLE
                kept += 1
        q.turn_order[kept] = turn
        kept += 1
        dropped = 0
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


@inline
def _turns_to_drop(q: Search, s: GameMemory, edit: int, count: int) -> int:
    if edit < _DROP_ONE:
        return 1
    if edit < _DROP_ROUND:
        return s.players
    return 1 + pick(q, count >> pick(q, _MOST_HALVINGS + 1))


def _rearrange(q: Search, s: GameMemory, count: int) -> int:
    """One edit of so many turns, which spares the set-up. It gives how many there are then."""
    edit = pick(q, _REPLAY)
    at = 1 + pick(q, count - 1)
    other = 1 + pick(q, count - 1)
    turn = q.turn_order[at]
    if edit < _THIN:
        return _thin_out(q, s, count)
    if edit < _DROP_FIRST:
        first = at if edit < _DROP_SOME else 1
        return _drop(q, count, first, min(_turns_to_drop(q, s, edit, count), count - first))
    if edit < _SWAP:
        q.turn_order[at] = q.turn_order[other]
        q.turn_order[other] = turn
        return count
    if edit < _MOVE:
        return _insert(q, _drop(q, count, at, 1), other, turn)
    if edit < _ADD:
        return _insert(q, count, at, _FRESH if toss(q) else _IDLE)
    q.turn_order[max(at, other)] = _FRESH
    return count


def _write_script(q: Search, count: int) -> None:
    end = 0
    for index in range(count):
        turn = q.turn_order[index]
        if turn < 0:
            q.script[end] = NEW_TURN
            q.script[end + TURN_MANNER] = FREE if turn == _FRESH else SCRIPTED
            end += q.width
            continue
        for at in range(q.turn_starts[turn] * q.width, q.turn_starts[turn + 1] * q.width):
            q.script[end] = q.parent[at]
            end += 1
    q.script_used = end // q.width


def _deal_alike(q: Search) -> None:
    """Makes some draws from one bag give the same, which runs a supply down. Those that a move needs are repaired."""
    at = 0
    rarity = 2 + pick(q, _RARITIES)
    draws = 0
    for step in range(q.script_used):
        if q.script[step * q.width] == DRAW:
            draws += 1
            if one_in(q, draws):
                at = step * q.width
    for step in range(q.script_used):
        is_of_that_bag = (
            q.script[step * q.width] == DRAW and q.script[step * q.width + DRAWN_FROM] == q.script[at + DRAWN_FROM]
        )
        if is_of_that_bag and one_in(q, rarity):
            q.script[step * q.width + DRAWN] = q.script[at + DRAWN]
    q.repairs = _REPAIRS


def _blur(q: Search, s: GameMemory) -> None:
    """Leaves a step, or a part of one, to chance."""
    steps = q.script_used
    step = pick(q, steps) if toss(q) else steps - 1 - pick(q, min(steps, _LAST_STEPS))
    at = step * q.width
    first = q.script[at]
    if first == NEW_TURN:
        q.script[at + TURN_MANNER] = FREE
    elif first == DRAW:
        q.script[at + DRAWN] = NONE
        q.repairs = 0
    elif first >= 0 and s.action_arguments[first] and toss(q):
        q.script[at + 1 + pick(q, s.action_arguments[first])] = NONE
    else:
        q.script[at] = _DELETED
        while q.script[at] != NEW_TURN:
            at -= q.width
        q.script[at + TURN_MANNER] = FREE if first == DECLINE or toss(q) else SCRIPTED


def copy_parent(q: Search) -> None:
    count = _find_turns(q)
    _write_script(q, count)
    q.relocates = STAYS
    q.repairs = 0
    q.quarters = 0
    q.shift = 0
    q.last_turn = count - 1


def _edit_turns(q: Search, s: GameMemory, turns: int, boldness: int, may_add: int) -> int:
    """It gives how many turns there are then."""
    count = turns
    edits = 0 if boldness < _NO_EDIT else 1 + max(0, boldness + 1 - _ONE_EDIT)
    for _ in range(edits):
        if count > 1:
            count = _rearrange(q, s, count)
    at = 1 + pick(q, count)
    if may_add and one_in(q, _ADDS_ROUNDS_ONE_IN):
        rounds = 1 + toss(q)  # whole ones, to keep the seats
        for _ in range(rounds * s.players):
            count = _insert(q, count, min(at, max(1, count - 1)), _FRESH)
    return count


def edit_parent(q: Search, s: GameMemory, most_added: int) -> None:
    """With `most_added` 0 it shrinks. Otherwise it explores, and the game may go on for so many turns more."""
    if most_added and one_in(q, _DEALS_ALIKE_ONE_IN):
        copy_parent(q)
        _deal_alike(q)
        return
    count = _find_turns(q)
    boldness = pick(q, _MORE_EDITS)
    q.relocates = pick(q, MOVES_ALWAYS + 1)
    q.repairs = _REPAIRS if toss(q) else 0
    q.quarters = 0
    q.shift = 0
    count = _edit_turns(q, s, count, boldness, most_added)
    _write_script(q, count)

    # An unedited script is of no use in shrinking. In exploring, it may lead on to something new.
    must_blur = boldness == 0 if most_added else boldness < _NO_EDIT
    if must_blur or one_in(q, _BLURS_ONE_IN):
        for _ in range(1 + toss(q)):
            _blur(q, s)
    if one_in(q, _DISPLACES_ONE_IN):  # so that the first tile cannot go where it went
        q.relocates = MOVES_ONCE
        q.shift = _FAR_AWAY
    q.last_turn = count - 1 + pick(q, most_added + 1)
