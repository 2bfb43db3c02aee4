"""Moves that reach rare positions: a style weighs the actions, and has tastes in what a move leads to."""

from tilewright.native.kernel.cells import steps_between
from tilewright.native.kernel.features import size_of
from tilewright.native.kernel.flow import answer, copy_game, copy_move, random_move_of
from tilewright.native.kernel.memory import (
    DECLINE,
    FAULT,
    FIRST_PILE,
    PIECES,
    SYMBOLS,
    TILES,
    WAITING,
    GameMemory,
    pile_of,
)
from tilewright.native.kernel.search.landmarks import count_bits
from tilewright.native.kernel.search.steps import LIKINGS, argument_of, is_on_a_segment, liking, one_in, pick, sort_of
from tilewright.native.kernel.search.workspace import (
    CROWDING,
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

_A_FAULT = 1 << 50  # nothing appeals more
_TRIES_A_SQUARE = 8  # after so many moves that are too far, it settles for one square further


def _appeal(q: Search, s: GameMemory) -> int:
    total = q.taste[OPEN_SQUARES] * s.frontier_used + q.taste[LEAD] * s.score[0]
    for seat in range(s.players):
        total += q.taste[POINTS] * s.score[seat]
    for index in range(s.claimed_used):
        feature = s.claimed[index]
        pile = pile_of(s.segment_place[feature], PIECES)
        crowd = s.pile_size[pile] + count_bits(owner_bits(s, pile))
        total += q.taste[CROWDING] * crowd * crowd + q.taste[OPEN_SIDES] * s.segment_open[feature]
        size = size_of(s, feature) if q.taste[SIZES] else 0
        total += q.taste[SIZES] * size * size
    first = s.cell_first[s.laid[s.laid_used - 1]] if s.laid_used and q.taste[SIZES] else s.segments_used
    for segment in range(first, s.segments_used):
        total += q.taste[SIZES] * size_of(s, s.segment_root[segment])  # the newest tile's, claimed or not
    for place in range(FIRST_PILE, FIRST_PILE + s.bags_used):
        total += q.taste[SUPPLIES] * (s.pile_size[pile_of(place, TILES)] + s.pile_size[pile_of(place, SYMBOLS)])
    return total


def _appeal_of(q: Search, s: GameMemory, move: int) -> int:
    trial = s.spare
    action = s.moves[move]
    copy_game(trial, s)
    trial.halt_turn = trial.turn
    answer(trial, move)
    if trial.status == FAULT:
        return _A_FAULT
    total = LIKINGS * _appeal(q, trial)
    if action == DECLINE or not q.whim:
        return total
    for index in range(1, s.move_size):
        sort = sort_of(s, action, index)
        value = s.moves[move + index]
        if is_on_a_segment(sort):
            total += liking(q, TERRAIN, s.segment_terrain[value])
        elif sort >= TILE:
            total += liking(q, sort, value)
    return total


def _near_move(q: Search, s: GameMemory, action: int) -> int:
    move = random_move_of(s, action)
    square = argument_of(s, action, SQUARE)
    if not (square and s.laid_used and s.action_is_guessed[action]):
        return move
    newest = s.cell_square[s.laid[s.laid_used - 1]]
    for tries in range(q.nearness):
        if s.status != WAITING or steps_between(s.moves[move + square], newest) <= 1 + tries // _TRIES_A_SQUARE:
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
        if left < 0 or (not total and s.is_required and one_in(q, s.offers_used - offer)):
            return _near_move(q, s, action)
    s.moves[s.moves_top] = DECLINE
    return s.moves_top


def styled_move(q: Search, s: GameMemory) -> int:
    if q.care < 2:
        return _weighted_move(q, s)
    best = s.moves_top
    best_appeal = 0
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
