"""Playing courses: new ones, and edits of an old one. Each function here returns as soon as a goal is improved."""

from tilewright.native.kernel.chance import seed_streams
from tilewright.native.kernel.flow import answer, copy_game, list_moves, run
from tilewright.native.kernel.memory import DECLINE, FAULT, HALTED, NEVER, WAITING, GameMemory, inline
from tilewright.native.kernel.search.editing import copy_parent, edit_parent
from tilewright.native.kernel.search.following import next_move, repair_draws
from tilewright.native.kernel.search.steps import add_step, as_step, pick, sort_of, toss
from tilewright.native.kernel.search.watching import agree, is_sound, move_digest
from tilewright.native.kernel.search.workspace import (
    A_TURN,
    BEST,
    FREE,
    NEW_TURN,
    NO_TARGET,
    SCRIPTED,
    TURN_MANNER,
    Search,
)

_TO_THE_END = -1  # as the turn after which to halt
_WORK_OF_STARTING = 2
_BITS_A_PICK = 31
_HALF_WORD = 32


def _open_turn(q: Search) -> None:
    first = q.turn_end
    q.is_free = first >= q.script_used or q.script[first * q.width + TURN_MANNER] == FREE
    q.turn_start = min(first + 1, q.script_used)
    q.turn_end = q.turn_start
    while q.turn_end < q.script_used and q.script[q.turn_end * q.width] != NEW_TURN:
        q.turn_end += 1
    q.turns += 1
    q.has_decided = 0
    add_step(q, NEW_TURN, SCRIPTED, 0)


def _start(s: GameMemory, opening: GameMemory, chance: int) -> None:
    copy_game(s, opening)
    seed_streams(s, 0)
    s.chance = chance
    s.halt_turn = 0
    run(s, 0)


def _next_turn(q: Search, s: GameMemory) -> None:
    """Up to the next decision, past any turns that have none."""
    _open_turn(q)
    s.halt_turn = NEVER
    if s.status == HALTED:
        run(s, 0)
    if q.rival:
        q.rival.halt_turn = NEVER
        run(q.rival, 0)


def same_move(rival: GameMemory, s: GameMemory, move: int) -> int:
    """Where the rival has it. If it has none, it declines."""
    if s.moves[move] != DECLINE:
        for offer in range(rival.offers_used):
            action = rival.slots[rival.offers_at + offer]
            if rival.common_action[action] != s.moves[move]:
                continue
            for index in range(list_moves(rival, action)):
                own = rival.moves_top + index * rival.move_size
                if move_digest(rival, own) == move_digest(s, move):
                    return own
    rival.moves[rival.moves_top] = DECLINE
    return rival.moves_top


def _take(q: Search, s: GameMemory, move: int) -> None:
    action = s.moves[move]
    rival = q.rival
    rivals_move = same_move(rival, s, move) if rival else 0
    at = add_step(q, action, 0, 0)
    if action != DECLINE:
        for index in range(1, s.move_size):
            q.course[at + index] = as_step(s, sort_of(s, action, index), s.moves[move + index])
        q.merit -= 1
    if not q.has_decided:
        q.merit -= A_TURN
    q.has_decided = 1
    s.halt_turn = s.turn
    if s.status == WAITING:
        answer(s, move)
    if rival:
        rival.halt_turn = rival.turn
        answer(rival, rivals_move)


@inline
def _some_chance(q: Search) -> int:
    high = pick(q, 1 << _BITS_A_PICK)
    return high << _HALF_WORD | pick(q, 1 << _BITS_A_PICK)


def _play_on(q: Search, s: GameMemory, halts_after: int) -> int:
    """Whether it has halted after that turn, and can go on."""
    while agree(q, s, q.rival) if q.rival else is_sound(q, s):
        if s.status == HALTED:
            if q.turns == halts_after:
                return 1
            _next_turn(q, s)
        elif q.turns > q.last_turn:
            break
        else:
            move = next_move(q, s)
            if q.lacking:
                break
            if s.status < FAULT:
                _take(q, s, move)
    return 0


def _attempt(q: Search, s: GameMemory, halts_after: int) -> int:
    q.attempt += 1
    q.course_used = 0
    q.turn_end = 0
    q.turns = -1
    q.merit = BEST
    q.target_merit = 0
    q.lacking = 0
    q.last_effect = s.goals_at
    for index in range(q.cursors_used):
        q.cursor[index] = 0
    _open_turn(q)
    _start(s, q.opening, _some_chance(q))
    if q.rival:
        _start(q.rival, q.rival_opening, 0)
    has_halted = _play_on(q, s, halts_after)
    q.work += _WORK_OF_STARTING + max(s.decisions, s.turn)
    return has_halted


def play_script(q: Search) -> None:
    _attempt(q, q.game, _TO_THE_END)
    while q.lacking:
        repair_draws(q, q.game)
        _attempt(q, q.game, _TO_THE_END)


def play_afresh(q: Search, games: int, most_work: int, turns: int) -> int:
    """How many games it played."""
    q.script_used = 0
    q.last_turn = turns
    q.target = NO_TARGET
    for game in range(games):
        play_script(q)
        if q.improved_used or q.work >= most_work:
            return game + 1
    return games


def _save_fork(q: Search) -> None:
    copy_game(q.fork, q.game)
    if q.rival:
        copy_game(q.rival_fork, q.rival)
    for index in range(q.cursors_used):
        q.cursor[q.cursors_used + index] = q.cursor[index]


def _return_to_fork(q: Search) -> None:
    copy_game(q.game, q.fork)
    if q.rival:
        copy_game(q.rival, q.rival_fork)
    for index in range(q.cursors_used):
        q.cursor[index] = q.cursor[q.cursors_used + index]


def play_sequels(q: Search, games: int, most_work: int, turns: int) -> int:
    """The parent is played once, and each game goes on from its last turn or the one before."""
    s = q.game
    q.target = NO_TARGET
    copy_parent(q)
    if not _attempt(q, s, max(0, q.last_turn - toss(q))) or q.improved_used:
        return 1
    steps = q.course_used
    turn = q.turns
    merit = q.merit
    q.script_used = 0
    q.last_turn = q.turns + turns
    _save_fork(q)
    for game in range(games):
        _return_to_fork(q)
        q.course_used = steps
        q.turns = turn
        q.merit = merit
        s.chance = _some_chance(q)
        _next_turn(q, s)
        _play_on(q, s, _TO_THE_END)
        q.work += _WORK_OF_STARTING + max(s.decisions - q.fork.decisions, s.turn - q.fork.turn)
        if q.improved_used or q.work >= most_work:
            return game + 1
    return games


@inline
def _turns_of(merit: int) -> int:
    return (BEST - merit) // A_TURN


def play_edits(q: Search, games: int, most_work: int, most_added: int, slack: int) -> int:
    """An edit that still gets to the target, in at most `slack` turns more than the best, becomes the parent."""
    for game in range(games):
        edit_parent(q, q.game, most_added)
        play_script(q)
        if q.target_merit and _turns_of(q.target_merit) <= _turns_of(q.goal_merit[q.target]) + slack:
            q.parent_used = q.target_steps
            for at in range(q.parent_used * q.width):
                q.parent[at] = q.course[at]
        if q.improved_used or q.work >= most_work:
            return game + 1
    return games
