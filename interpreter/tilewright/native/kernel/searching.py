"""Playing courses: new ones, and edits of an old one. Each function here returns as soon as a goal is improved."""

from tilewright.native.kernel.chance import seed_streams
from tilewright.native.kernel.editing import edit_parent
from tilewright.native.kernel.flow import answer, copy_game, list_moves, run
from tilewright.native.kernel.following import next_move, repair_draws
from tilewright.native.kernel.memory import DECLINE, FAULT, HALTED, WAITING, Game
from tilewright.native.kernel.steps import add_step, as_step, pick, sort_of
from tilewright.native.kernel.watching import agree, is_sound, move_digest
from tilewright.native.kernel.workspace import A_TURN, BEST, FREE, NEW_TURN, SCRIPTED, Search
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


def _start(s: Game, opening: Game, chance: int) -> None:
    copy_game(s, opening)
    seed_streams(s, 0)
    s.chance, s.halt_turn = chance, 0
    run(s, 0)


def _resume(s: Game) -> None:
    """Up to the next decision, past any turns that have none."""
    s.halt_turn = 2 * TURNS
    run(s, 0)


def same_move(rival: Game, s: Game, move: int) -> int:
    """Where the rival has it. If it has none, it declines."""
    for offer in range(rival.offers_used if s.moves[move] != DECLINE else 0):
        action = rival.slots[rival.offers_at + offer]
        for index in range(list_moves(rival, action) if rival.common_action[action] == s.moves[move] else 0):
            if move_digest(rival, rival.moves_top + index * rival.move_size) == move_digest(s, move):
                return rival.moves_top + index * rival.move_size
    rival.moves[rival.moves_top] = DECLINE
    return rival.moves_top


def _take(q: Search, s: Game, move: int) -> None:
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


def _attempt(q: Search, s: Game) -> None:
    q.attempt, q.course_used, q.turn_end, q.turns = q.attempt + 1, 0, 0, -1
    q.merit, q.target_merit, q.lacking, q.last_effect = BEST, 0, 0, s.goals_at
    for index in range(q.cursors_used):
        q.cursor[index] = 0
    _open_turn(q)
    _start(s, q.opening, pick(q, 1 << 31) << 32 | pick(q, 1 << 31))
    if q.rival:
        _start(q.rival, q.rival_opening, 0)
    while agree(q, s, q.rival) if q.rival else is_sound(q, s):
        if s.status == HALTED:
            _open_turn(q)
            if s.status == HALTED:
                _resume(s)
            if q.rival:
                _resume(q.rival)
        elif q.turns > q.last_turn:
            break
        else:
            move = next_move(q, s)
            if q.lacking:
                break
            if s.status < FAULT:
                _take(q, s, move)
    q.work += 2 + max(s.decisions, s.turn)


def play_script(q: Search) -> None:
    _attempt(q, q.game)
    while q.lacking:
        repair_draws(q, q.game)
        _attempt(q, q.game)


def play_afresh(q: Search, games: int, most_work: int, turns: int) -> int:
    """How many games it played."""
    q.script_used, q.last_turn, q.target = 0, turns, -1
    for game in range(games):
        play_script(q)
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
