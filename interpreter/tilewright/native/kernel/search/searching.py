"""Playing courses: new ones, and edits of an old one. Each function here returns as soon as a goal is improved."""

from tilewright.native.kernel.chance import seed_streams
from tilewright.native.kernel.flow import answer, copy_game, list_moves, run
from tilewright.native.kernel.memory import DECLINE, FAULT, HALTED, WAITING, GameMemory, inline
from tilewright.native.kernel.search.editing import copy_parent, edit_parent
from tilewright.native.kernel.search.following import next_move, repair_draws
from tilewright.native.kernel.search.steps import add_step, as_step, pick, sort_of
from tilewright.native.kernel.search.watching import agree, is_sound, move_digest
from tilewright.native.kernel.search.workspace import A_TURN, BEST, FREE, NEW_TURN, SCRIPTED, Search
from tilewright.reading.limits import TURNS


def _open_turn(q: Search) -> None:
    first = q.turn_end
    q.is_free = first >= q.script_used or q.script[first * q.width + 1] == FREE
    q.turn_start = min(first + 1, q.script_used)
    q.turn_end = q.turn_start
    while q.turn_end < q.script_used and q.script[q.turn_end * q.width] != NEW_TURN:
        q.turn_end += 1
    q.turns, q.has_decided = q.turns + 1, 0
    add_step(q, NEW_TURN, SCRIPTED, 0)


def _start(s: GameMemory, opening: GameMemory, chance: int) -> None:
    copy_game(s, opening)
    seed_streams(s, 0)
    s.chance, s.halt_turn = chance, 0
    run(s, 0)


def _next_turn(q: Search, s: GameMemory) -> None:
    """Up to the next decision, past any turns that have none."""
    _open_turn(q)
    s.halt_turn = 2 * TURNS
    if s.status == HALTED:
        run(s, 0)
    if q.rival:
        q.rival.halt_turn = 2 * TURNS
        run(q.rival, 0)


def same_move(rival: GameMemory, s: GameMemory, move: int) -> int:
    """Where the rival has it. If it has none, it declines."""
    for offer in range(rival.offers_used if s.moves[move] != DECLINE else 0):
        action = rival.slots[rival.offers_at + offer]
        for index in range(list_moves(rival, action) if rival.common_action[action] == s.moves[move] else 0):
            if move_digest(rival, rival.moves_top + index * rival.move_size) == move_digest(s, move):
                return rival.moves_top + index * rival.move_size
    rival.moves[rival.moves_top] = DECLINE
    return rival.moves_top


def _take(q: Search, s: GameMemory, move: int) -> None:
    action, rival = s.moves[move], q.rival
    rivals_move = same_move(rival, s, move) if rival else 0
    at = add_step(q, action, 0, 0)
    for index in range(1, s.move_size if action != DECLINE else 0):
        q.course[at + index] = as_step(s, sort_of(s, action, index), s.moves[move + index])
    q.merit -= (action != DECLINE) + (0 if q.has_decided else A_TURN)
    q.has_decided, s.halt_turn = 1, s.turn
    if s.status == WAITING:
        answer(s, move)
    if rival:
        rival.halt_turn = rival.turn
        answer(rival, rivals_move)


@inline
def _some_chance(q: Search) -> int:
    return pick(q, 1 << 31) << 32 | pick(q, 1 << 31)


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
    q.attempt, q.course_used, q.turn_end, q.turns = q.attempt + 1, 0, 0, -1
    q.merit, q.target_merit, q.lacking, q.last_effect = BEST, 0, 0, s.goals_at
    for index in range(q.cursors_used):
        q.cursor[index] = 0
    _open_turn(q)
    _start(s, q.opening, _some_chance(q))
    if q.rival:
        _start(q.rival, q.rival_opening, 0)
    has_halted = _play_on(q, s, halts_after)
    q.work += 2 + max(s.decisions, s.turn)
    return has_halted


def play_script(q: Search) -> None:
    _attempt(q, q.game, -1)
    while q.lacking:
        repair_draws(q, q.game)
        _attempt(q, q.game, -1)


def play_afresh(q: Search, games: int, most_work: int, turns: int) -> int:
    """How many games it played."""
    q.script_used, q.last_turn, q.target = 0, turns, -1
    for game in range(games):
        play_script(q)
        if q.improved_used or q.work >= most_work:
            return game + 1
    return games


def _copy_position(q: Search, to_fork: int) -> None:
    copy_game(q.fork if to_fork else q.game, q.game if to_fork else q.fork)
    if q.rival:
        copy_game(q.rival_fork if to_fork else q.rival, q.rival if to_fork else q.rival_fork)
    for index in range(q.cursors_used):
        q.cursor[index + to_fork * q.cursors_used] = q.cursor[index + (1 - to_fork) * q.cursors_used]


def play_sequels(q: Search, games: int, most_work: int, turns: int) -> int:
    """The parent is played once, and each game goes on from its last turn or the one before."""
    s, q.target = q.game, -1
    copy_parent(q)
    if not _attempt(q, s, max(0, q.last_turn - pick(q, 2))) or q.improved_used:
        return 1
    steps, turn, merit, q.script_used, q.last_turn = q.course_used, q.turns, q.merit, 0, q.turns + turns
    _copy_position(q, 1)
    for game in range(games):
        _copy_position(q, 0)
        q.course_used, q.turns, q.merit, s.chance = steps, turn, merit, _some_chance(q)
        _next_turn(q, s)
        _play_on(q, s, -1)
        q.work += 2 + max(s.decisions - q.fork.decisions, s.turn - q.fork.turn)
        if q.improved_used or q.work >= most_work:
            return game + 1
    return games


def play_edits(q: Search, games: int, most_work: int, most_added: int, slack: int) -> int:
    """An edit that still gets to the target, in at most `slack` turns more than the best, becomes the parent."""
    for game in range(games):
        edit_parent(q, q.game, most_added)
        play_script(q)
        if q.target_merit and (q.target_merit - 1) // A_TURN + slack >= (q.goal_merit[q.target] - 1) // A_TURN:
            q.parent_used = q.target_steps
            for at in range(q.parent_used * q.width):
                q.parent[at] = q.course[at]
        if q.improved_used or q.work >= most_work:
            return game + 1
    return games
