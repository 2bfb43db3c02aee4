"""One game between bots, with what a study wants to know of its course."""

from tilewright.native.kernel.chance import seed_streams
from tilewright.native.kernel.flow import LOG_STOPS, answer, copy_game, list_moves, note, run
from tilewright.native.kernel.memory import (
    ASK_CLAIM,
    DECLINE,
    FAULT,
    HALTED,
    INTERRUPTED,
    OVER,
    RUNNING,
    WAITING,
    GameMemory,
)
from tilewright.native.kernel.search.searching import same_move
from tilewright.native.kernel.series import bots_move, seat_bots
from tilewright.reading.limits import TURNS


def _count_choices(s: GameMemory) -> int:
    choices = 1 - s.is_required
    for offer in range(s.offers_used):
        choices += list_moves(s, s.slots[s.offers_at + offer]) if s.status == WAITING else 0
    return choices


def _decline(rival: GameMemory) -> None:
    rival.moves[rival.moves_top] = DECLINE
    if rival.is_required:
        rival.status = FAULT
    else:
        answer(rival, rival.moves_top)


def _follow(rival: GameMemory, s: GameMemory, move: int) -> None:
    """As a record is followed: it declines until it can make the move."""
    while rival.status == WAITING:
        own = same_move(rival, s, move)
        if rival.status == WAITING and rival.decider == s.decider and rival.moves[own] != DECLINE:
            answer(rival, own)
            return
        if rival.status == WAITING:
            _decline(rival)
    rival.status = FAULT


def start_following(rival: GameMemory, opening: GameMemory, seed: int) -> None:
    copy_game(rival, opening)
    seed_streams(rival, seed)
    run(rival, 0)


def ends_alike(s: GameMemory, rival: GameMemory) -> int:
    while rival.status == WAITING:
        _decline(rival)
    is_same = rival.status == OVER and rival.winners == s.winners
    for seat in range(s.players):
        is_same &= rival.score[seat] == s.score[seat]
    return is_same


def play_traced(s: GameMemory, opening: GameMemory, rival: GameMemory, seed: int) -> int:
    """How many choices there were in all. The log gets the scores after each turn that has a decision."""
    seat_bots(s, opening, seed)
    run(s, 0)
    choices = 0
    while s.status == WAITING or s.status == HALTED:
        if s.log[LOG_STOPS]:
            s.status = INTERRUPTED
        elif s.status == HALTED:
            for seat in range(s.players if s.turn else 0):
                note(s, s.score[seat])
            s.halt_turn = 2 * TURNS
            run(s, 0)
        else:
            choices += _count_choices(s)
            move = bots_move(s)
            if rival and s.status == WAITING and s.moves[move] != DECLINE:
                _follow(rival, s, move)
            if s.status == WAITING:
                s.halt_turn = s.turn
                answer(s, move)
    return choices


def measured(s: GameMemory, number: int) -> int:
    s.status, s.steps = RUNNING, 0
    value = s.ask(ASK_CLAIM + number, s.active)
    s.status = s.status or OVER
    return value
