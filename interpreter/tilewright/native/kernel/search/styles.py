"""Moves that reach rare positions: a style weighs the actions, and has tastes in what a move leads to."""

from tilewright.native.kernel.features import size_of
from tilewright.native.kernel.flow import answer, copy_game, copy_move, random_move_of
from tilewright.native.kernel.memory import DECLINE, FAULT, FIRST_PILE, PIECES, SYMBOLS, TILES, WAITING, GameMemory
from tilewright.native.kernel.search.landmarks import count_bits
from tilewright.native.kernel.search.steps import argument_of, distance, liking, pick, sort_of
from tilewright.native.kernel.search.workspace import (
    CROWDING,
    FEATURE,
    LEAD,
    OPEN_SIDES,
    OPEN_SQUARES,
    POINTS,
    SIZES,
    SQUARE,
    SUPPLIES,
    TERRAIN,
    TILE,
    Search,
)
from tilewright.native.kernel.things import owner_bits

_A_FAULT = 1 << 50


def _appeal(q: Search, s: GameMemory) -> int:
    total = q.taste[OPEN_SQUARES] * s.frontier_used + q.taste[LEAD] * s.score[0]
    for seat in range(s.players):
        total += q.taste[POINTS] * s.score[seat]
    for index in range(s.claimed_used):
        feature = s.claimed[index]
        pile = 4 * s.segment_place[feature] + PIECES
        crowd = s.pile_size[pile] + count_bits(owner_bits(s, pile))
        total += q.taste[CROWDING] * crowd * crowd + q.taste[OPEN_SIDES] * s.segment_open[feature]
        size = size_of(s, feature) if q.taste[SIZES] else 0
        total += q.taste[SIZES] * size * size
    first = s.cell_first[s.laid[s.laid_used - 1]] if s.laid_used and q.taste[SIZES] else s.segments_used
    for segment in range(first, s.segments_used):
        total += q.taste[SIZES] * size_of(s, s.segment_root[segment])  # the newest tile's, claimed or not
    for place in range(FIRST_PILE, FIRST_PILE + s.bags_used):
        total += q.taste[SUPPLIES] * (s.pile_size[4 * place + TILES] + s.pile_size[4 * place + SYMBOLS])
    return total


def _appeal_of(q: Search, s: GameMemory, move: int) -> int:
    trial, action = s.spare, s.moves[move]
    copy_game(trial, s)
    trial.halt_turn = trial.turn
    answer(trial, move)
    if trial.status == FAULT:
        return _A_FAULT
    total = 8 * _appeal(q, trial)
    for index in range(1, s.move_size if action != DECLINE and q.whim else 0):
        sort, value = sort_of(s, action, index), s.moves[move + index]
        if sort == FEATURE or sort >= TILE:
            total += liking(q, TERRAIN, s.segment_terrain[value]) if sort == FEATURE else liking(q, sort, value)
    return total


def _near_move(q: Search, s: GameMemory, action: int) -> int:
    move, square = random_move_of(s, action), argument_of(s, action, SQUARE)
    for tries in range(q.nearness if square and s.laid_used and s.action_is_guessed[action] else 0):
        if (
            s.status != WAITING
            or distance(s.moves[move + square], s.cell_square[s.laid[s.laid_used - 1]]) <= 1 + tries // 8
        ):
            break
        move = random_move_of(s, action)
    return move


def _weighted_move(q: Search, s: GameMemory) -> int:
    total = 0 if s.is_required else q.weight[0]
    for offer in range(s.offers_used):
        total += q.weight[1 + s.slots[s.offers_at + offer]]
    left = pick(q, total)
    for offer in range(s.offers_used):
        action = s.slots[s.offers_at + offer]
        left -= q.weight[1 + action]
        if left < 0 or (not total and s.is_required and not pick(q, s.offers_used - offer)):
            return _near_move(q, s, action)
    s.moves[s.moves_top] = DECLINE
    return s.moves_top


def styled_move(q: Search, s: GameMemory) -> int:
    if q.care < 2:
        return _weighted_move(q, s)
    best, best_appeal = s.moves_top, 0
    for attempt in range(q.care):
        s.moves_top = best + s.move_size
        move = _weighted_move(q, s)
        if s.status != WAITING:
            break
        s.moves_top = move + s.move_size
        appeal = _appeal_of(q, s, move)
        if not attempt or appeal > best_appeal:
            copy_move(s, best, move)
            best_appeal = appeal
    s.moves_top = best
    return best
