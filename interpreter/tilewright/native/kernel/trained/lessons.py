"""One game of the trained bot against itself, written down for training to learn from."""

from tilewright.native.kernel.flow import LOG_STOPS, answer, copy_game, run
from tilewright.native.kernel.memory import (
    ASK_WINNERS,
    HALTED,
    INTERRUPTED,
    OVER,
    RUNNING,
    WAITING,
    GameMemory,
)
from tilewright.native.kernel.series import bots_move, seat_bots
from tilewright.native.kernel.trained.mind import (
    IS_EXPLORED,
    MOST_POSITIONS,
    POSITION_SCORES,
    POSITION_WIDTH,
)
from tilewright.native.kernel.trained.surroundings import look_afresh
from tilewright.native.kernel.trained.valuing import look_ahead


def _record_position(s: GameMemory) -> None:
    """Its things, and the scores if the game ended here."""
    mind = s.mind
    trial = s.spare
    row = POSITION_WIDTH * mind.positions_used
    lesson_used = mind.lesson_used
    copy_game(trial, s)
    look_afresh(trial, s.active)
    mind.is_recording = 1
    goes_on = look_ahead(trial)
    mind.is_recording = 0
    if not goes_on or trial.status != OVER:
        mind.lesson_used = lesson_used
        return
    for seat in range(s.players):
        mind.positions[row + POSITION_SCORES + seat] = trial.score[seat]
    mind.positions[row + IS_EXPLORED] = 0
    mind.positions_used += 1


def _note_exploring(s: GameMemory) -> None:
    """What follows a move that was not the best says nothing about the position before it."""
    mind = s.mind
    if mind.has_explored and mind.positions_used:
        mind.positions[POSITION_WIDTH * (mind.positions_used - 1) + IS_EXPLORED] = 1
    mind.has_explored = 0


def play_lesson(s: GameMemory, opening: GameMemory, seed: int) -> None:
    """A very long game is left where the lesson is full."""
    mind = s.mind
    mind.positions_used = 0
    mind.lesson_used = 0
    mind.has_explored = 0
    seat_bots(s, opening, seed)
    s.halt_turn = 0
    run(s, 0)
    while (s.status == WAITING or s.status == HALTED) and mind.positions_used < MOST_POSITIONS:
        if s.log[LOG_STOPS]:
            s.status = INTERRUPTED
        elif s.status == HALTED:
            _record_position(s)
            s.halt_turn = s.turn + 1
            run(s, 0)
        else:
            move = bots_move(s)
            _note_exploring(s)
            if s.status == WAITING:
                answer(s, move)


def winners_by_score(s: GameMemory) -> int:
    """A bit for each seat that would win with the scores that Python has written. None if the rule fails."""
    status = s.status
    s.status = RUNNING
    s.steps = 0
    winners = s.ask(ASK_WINNERS, s.active)
    has_failed = s.status != RUNNING
    s.status = status
    return 0 if has_failed else winners
