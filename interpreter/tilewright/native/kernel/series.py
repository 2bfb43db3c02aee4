"""Whole games between bots, and their totals."""

from tilewright.engine.randomness import fnv1a
from tilewright.native.kernel.bots import choose
from tilewright.native.kernel.chance import name_with_number, seed_streams, stream
from tilewright.native.kernel.flow import (
    COUNTS_PLACEMENTS,
    LOG_KEEPS,
    LOG_STOPS,
    LOGS_MOVES,
    answer,
    copy_game,
    list_moves,
    note,
    run,
)
from tilewright.native.kernel.memory import DECLINE, INTERRUPTED, OVER, WAITING, GameMemory, inline
from tilewright.reading.limits import LARGEST_NUMBER, PLAYERS, SHARES_OF_A_WIN, SMALLEST_NUMBER

# In `totals`, each for all seats. A square is kept in two parts, since its sum can pass 64 bits.
# Totals start at 0, so the extreme scores are kept as distances from the far end of all numbers.
BOT_STREAMS, POINTS, SQUARES_LOW, SQUARES_HIGH, SHARES, LOWEST, HIGHEST, SEAT_TOTALS = range(0, 8 * PLAYERS, PLAYERS)
# For each action: how often it was on offer, was taken, and was taken when the bot saw nothing to choose by.
OFFERED, TAKEN, TIED, ACTION_TOTALS = range(4)
_GAME = fnv1a("game ")


def _count_placements(s: GameMemory, action: int) -> None:
    found, size, argument = list_moves(s, action), s.move_size, s.action_tile[action]
    for index in range(found):
        at = s.tile_totals_at + 3 * s.moves[s.moves_top + index * size + argument]
        s.totals[at] += 1
        s.totals[at + 1] += s.totals[at + 2] != s.decisions + 1
        s.totals[at + 2] = s.decisions + 1


@inline
def _observe(s: GameMemory) -> None:
    for offer in range(s.offers_used):
        action = s.slots[s.offers_at + offer]
        s.totals[s.action_totals_at + ACTION_TOTALS * action + OFFERED] += 1
        if s.log[LOG_KEEPS] & COUNTS_PLACEMENTS and s.action_tile[action] and s.status == WAITING:
            _count_placements(s, action)


@inline
def seat_bots(s: GameMemory, opening: GameMemory, seed: int) -> None:
    copy_game(s, opening)
    seed_streams(s, seed)
    for seat in range(s.players):
        s.totals[BOT_STREAMS + seat] = stream(seed, s.bot_name[seat])


@inline
def bots_move(s: GameMemory) -> int:
    """It is counted, and not yet made."""
    _observe(s)
    s.chance = s.totals[BOT_STREAMS + s.decider]
    move = choose(s) if s.status == WAITING else 0
    s.totals[BOT_STREAMS + s.decider] = s.chance
    if s.status == WAITING and s.moves[move] != DECLINE:
        at = s.action_totals_at + ACTION_TOTALS * s.moves[move]
        s.totals[at + TAKEN] += 1
        s.totals[at + TIED] += s.was_tied
    return move


def play_game(s: GameMemory, opening: GameMemory, seed: int) -> None:
    seat_bots(s, opening, seed)
    run(s, 0)
    while s.status == WAITING and not s.log[LOG_STOPS]:
        move = bots_move(s)
        if s.status != WAITING:
            return
        for index in range(s.move_size if s.log[LOG_KEEPS] & LOGS_MOVES else 0):
            note(s, s.moves[move + index])
        answer(s, move)


def play_games(s: GameMemory, opening: GameMemory, seed: int, first: int, count: int) -> int:
    """How many it finished. If not all, the next is as it stopped."""
    for game in range(count):
        play_game(s, opening, stream(seed, name_with_number(_GAME, first + game + 1)))
        if s.log[LOG_STOPS]:
            s.status = INTERRUPTED
        if s.status != OVER:
            return game
        winners = 0
        for seat in range(s.players):
            winners += s.winners >> seat & 1
        for seat in range(s.players):
            score, share = s.score[seat], SHARES_OF_A_WIN // winners if s.winners >> seat & 1 else 0
            s.totals[POINTS + seat] += score
            s.totals[SQUARES_LOW + seat] += score * score & (1 << 32) - 1
            s.totals[SQUARES_HIGH + seat] += score * score >> 32
            s.totals[SHARES + seat] += share
            s.totals[LOWEST + seat] = max(s.totals[LOWEST + seat], LARGEST_NUMBER - score)
            s.totals[HIGHEST + seat] = max(s.totals[HIGHEST + seat], score - SMALLEST_NUMBER)
    return count
