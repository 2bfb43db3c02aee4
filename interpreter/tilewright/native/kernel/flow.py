"""Running a game from one decision to the next, as engine/machine.py does."""

from tilewright.native.kernel.chance import below
from tilewright.native.kernel.memory import (
    ASK_FIRST,
    ASK_NEXT,
    ASK_OVER,
    ASK_WINNERS,
    BETWEEN_TURNS,
    DECLINE,
    ENDING,
    EVERY_MOVE,
    FAULT,
    HALTED,
    LOG_SIZE,
    OVER,
    RANDOM_MOVE,
    RUNNING,
    TURN,
    TURN_END,
    WAITING,
    GameMemory,
    copy_numbers,
    copy_records,
    inline,
)
from tilewright.reading.limits import DECISIONS, LARGEST_NUMBER, PLAYERS, SMALLEST_NUMBER, TURNS

# In `log`: how many entries there are, what is to be kept, and whether play is to stop.
LOG_END, LOG_KEEPS, LOG_STOPS, LOG_WORDS = range(4)
LOGS_POINTS, LOGS_MOVES, COUNTS_PLACEMENTS = 1, 2, 4


def copy_game(s: GameMemory, source: GameMemory) -> None:
    copy_numbers(s, source)
    copy_records(s.slots, source, 0, s.slots_used)
    copy_records(s.buckets, source, 0, s.bucket_mask + 1)
    copy_records(s.node_value, source, 0, s.nodes_used)
    copy_records(s.segment_root, source, 0, s.segments_used)
    copy_records(s.cell_square, source, 0, s.cells_used)
    copy_records(s.pile_head, source, 0, 4 * s.places_used)
    copy_records(s.laid, source, 0, s.laid_used)
    copy_records(s.frontier, source, 0, s.frontier_used)
    copy_records(s.claimed, source, 0, s.claimed_used)
    copy_records(s.watched, source, 0, s.watched_used)
    if s.points_used:
        copy_records(s.points, source, 0, s.points_used)
    if s.stood_used:
        copy_records(s.stood, source, 0, s.stood_used)
    if s.entries_used > 1:
        copy_records(s.entry_key, source, 0, s.entries_used)
    if s.heap_top > s.heap_base:
        copy_records(s.heap, source, s.heap_base, s.heap_top)


def note(s: GameMemory, value: int) -> None:
    """What the log has no room for is lost, and Python sees that by its length."""
    s.log_entries[min(s.log[LOG_END], LOG_SIZE - 1)] = value
    s.log[LOG_END] += 1


def add_points(s: GameMemory, player: int, points: int, rule: int, site: int) -> None:
    s.score[player] += points
    if s.score[player] > LARGEST_NUMBER or s.score[player] < SMALLEST_NUMBER:
        s.status = FAULT
    if s.is_real and points:
        s.totals[s.rule_totals_at + PLAYERS * rule + player] += points
        if s.log[LOG_KEEPS] & LOGS_POINTS:
            note(s, player)
            note(s, points)
            note(s, rule)
            note(s, site)


def run(s: GameMemory, resume: int) -> None:
    """Until it waits, is over, fails, or has played `halt_turn`."""
    s.steps = 0
    while True:
        s.status = RUNNING
        if s.stage == BETWEEN_TURNS:
            if s.turn >= s.halt_turn:
                s.status = HALTED
                return
            _go_on(s)
            if s.status:
                return
        s.run_stage(s.stage, resume)
        if s.status == WAITING or s.status >= FAULT:
            return
        resume, s.heap_top = 0, s.heap_base
        if s.stage == ENDING:
            s.status = RUNNING
            s.winners = s.ask(ASK_WINNERS, s.active)
            s.status = max(s.status, OVER)
            return
        s.stage = TURN_END if s.stage == TURN else BETWEEN_TURNS


@inline
def _go_on(s: GameMemory) -> None:
    if s.turn and s.ask(ASK_OVER, s.active):
        s.stage = ENDING
    elif not s.status:
        s.active = s.ask(ASK_NEXT if s.turn else ASK_FIRST, s.active)
        s.stage, s.turn = TURN, s.turn + 1
        if s.turn > TURNS:
            s.status = FAULT


def answer(s: GameMemory, move: int) -> None:
    """`move` is where in `moves` a legal answer stands."""
    s.chosen = move
    s.decisions += 1
    if s.decisions > DECISIONS:
        s.status = FAULT
    else:
        run(s, 1)


@inline
def _find(s: GameMemory, action: int, mode: int) -> int:
    """How many moves it found, which stand from `moves_top` on."""
    s.status, s.steps = RUNNING, 0
    found = s.find_moves(action, mode)
    if s.status:
        return 0
    s.status = WAITING
    return found


def _looks_alike(s: GameMemory, one: int, other: int, turns: int) -> int:
    for index in range(1, s.move_size):
        period, at = 0, turns + 1
        while at < turns + s.heap[turns]:
            period = s.tile_period[s.moves[one + s.heap[at]]] if s.heap[at + 1] == index else period
            at += 2
        mine, theirs = s.moves[one + index], s.moves[other + index]
        if mine % period != theirs % period if period else mine != theirs:
            return 0
    return 1


def list_moves(s: GameMemory, action: int) -> int:
    found, turns, size = _find(s, action, EVERY_MOVE), s.action_turns[action], s.move_size
    if not s.heap[turns]:
        return found
    end = s.moves_top
    for index in range(found):
        move, earlier = s.moves_top + index * size, end - size
        while earlier >= s.moves_top and not _looks_alike(s, move, earlier, turns):
            earlier -= size
        if earlier < s.moves_top:
            copy_move(s, end, move)
            end += size
    return (end - s.moves_top) // size


@inline
def copy_move(s: GameMemory, target: int, source: int) -> None:
    for index in range(s.move_size):
        s.moves[target + index] = s.moves[source + index]


def random_move_of(s: GameMemory, action: int) -> int:
    """Each of its moves is as likely. Unless the game has stopped, the move stands at the result."""
    if s.action_is_wide[action] and _find(s, action, RANDOM_MOVE):
        return s.moves_top
    found = list_moves(s, action) if s.status == WAITING else 0
    if not found:  # in a view, where hidden things have made its moves illegal
        s.status = max(s.status, FAULT)
    return s.moves_top + below(s, found) * s.move_size


def random_move(s: GameMemory) -> int:
    pick = below(s, s.offers_used + 1 - s.is_required)
    if pick < s.offers_used:
        return random_move_of(s, s.slots[s.offers_at + pick])
    s.moves[s.moves_top] = DECLINE
    return s.moves_top


def answer_idly(s: GameMemory) -> None:
    """Declines if it can."""
    s.moves[s.moves_top] = DECLINE
    move = random_move(s) if s.is_required else s.moves_top
    if s.status == WAITING:
        answer(s, move)


def end_now(s: GameMemory) -> None:
    if s.stage != ENDING:
        s.stage, s.heap_top = ENDING, s.heap_base
        run(s, 0)
    while s.status == WAITING:
        answer_idly(s)
