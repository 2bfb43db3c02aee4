"""Running a game from one decision to the next, as engine/machine.py does."""

from tilewright.native.kernel.chance import below, mixed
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
    PILES_A_PLACE,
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
LOGS_POINTS = 1
LOGS_MOVES = 2
COUNTS_PLACEMENTS = 4
_NO_MOVE = -1


def copy_game(s: GameMemory, source: GameMemory) -> None:
    copy_numbers(s, source)
    copy_records(s.slots, source, 0, s.slots_used)
    copy_records(s.buckets, source, 0, s.bucket_mask + 1)
    copy_records(s.node_value, source, 0, s.nodes_used)
    copy_records(s.segment_root, source, 0, s.segments_used)
    copy_records(s.cell_square, source, 0, s.cells_used)
    copy_records(s.pile_head, source, 0, PILES_A_PLACE * s.places_used)
    copy_records(s.laid, source, 0, s.laid_used)
    copy_records(s.frontier, source, 0, s.frontier_used)
    copy_records(s.claimed, source, 0, s.claimed_used)
    copy_records(s.watched, source, 0, s.watched_used)
    if s.points_used:
        copy_records(s.points, source, 0, s.points_used)
    if s.spans_used:
        copy_records(s.spans, source, 0, s.spans_used)
    if s.joins_used:
        copy_records(s.joins, source, 0, s.joins_used)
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
    s.skipped_steps = 0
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
        resume = 0
        s.heap_top = s.heap_base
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
        s.stage = TURN
        s.turn += 1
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
    s.status = RUNNING
    s.steps = 0
    s.skipped_steps = 0
    found = s.find_moves(action, mode)
    if s.status:
        return 0
    s.status = WAITING
    return found


@inline
def _look(s: GameMemory, move: int, index: int, turns: int) -> int:
    """One argument of a move. A rotation is given as the least that looks like it."""
    value = s.moves[move + index]
    for pair in range(s.heap[turns] // 2):
        at = turns + 1 + 2 * pair
        if s.heap[at + 1] == index:
            value %= s.tile_period[s.moves[move + s.heap[at]]]
    return value


@inline
def _looks_alike(s: GameMemory, one: int, other: int, turns: int) -> int:
    index = 1
    while index < s.move_size and _look(s, one, index, turns) == _look(s, other, index, turns):
        index += 1
    return index == s.move_size


def _drop_look_alikes(s: GameMemory, found: int, turns: int) -> int:
    """Keeps the first of each look. `sort_keys` serves as a hash table of where the kept moves stand."""
    buckets = 1
    while buckets < 2 * found:
        buckets *= 2
    for bucket in range(buckets):
        s.sort_keys[bucket] = _NO_MOVE
    end = s.moves_top
    for number in range(found):
        move = s.moves_top + number * s.move_size
        digest = 0
        for index in range(1, s.move_size):
            digest = mixed(digest + _look(s, move, index, turns))
        bucket = digest & buckets - 1
        while s.sort_keys[bucket] != _NO_MOVE and not _looks_alike(s, move, s.sort_keys[bucket], turns):
            bucket = bucket + 1 & buckets - 1
        if s.sort_keys[bucket] == _NO_MOVE:
            s.sort_keys[bucket] = end
            copy_move(s, end, move)
            end += s.move_size
    return (end - s.moves_top) // s.move_size


def list_moves(s: GameMemory, action: int) -> int:
    found = _find(s, action, EVERY_MOVE)
    turns = s.action_turns[action]
    return _drop_look_alikes(s, found, turns) if s.heap[turns] else found


@inline
def copy_move(s: GameMemory, target: int, source: int) -> None:
    for index in range(s.move_size):
        s.moves[target + index] = s.moves[source + index]


def random_move_of(s: GameMemory, action: int) -> int:
    """Each of its moves is as likely. Unless the game has stopped, the move stands at the result."""
    if s.action_is_guessed[action] and _find(s, action, RANDOM_MOVE):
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
        s.stage = ENDING
        s.heap_top = s.heap_base
        run(s, 0)
    while s.status == WAITING:
        answer_idly(s)
