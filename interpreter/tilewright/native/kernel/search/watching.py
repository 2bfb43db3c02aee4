"""What a search asks wherever a game pauses: of the game alone, or of it and its rival."""

from tilewright.native.kernel.chance import mixed
from tilewright.native.kernel.flow import copy_game, end_now, list_moves
from tilewright.native.kernel.memory import (
    ASK_CLAIM,
    ASK_HINT,
    FAULT,
    FULL,
    HALTED,
    OVER,
    RUNNING,
    WAITING,
    GameMemory,
    inline,
)
from tilewright.native.kernel.search.goals import reach_goal
from tilewright.native.kernel.search.landmarks import note_features
from tilewright.native.kernel.search.steps import as_step, sort_of
from tilewright.native.kernel.search.workspace import (
    DIFFERS,
    ENDLESS,
    FAILED,
    FAILS_IF_ENDED,
    FIRST_CLAIM,
    NO_MOVE,
    OUTGROWN,
    REGROWN,
    WHOLE_GAME,
    Search,
)
from tilewright.reading.limits import DECISIONS, TURNS

# As `Moment` numbers them.
_AT_DECISIONS, _AFTER_TURNS, _AT_THE_END = range(3)
# Ending a game is slow. It is tried after each of the first turns, and then now and again.
_EARLY_TURNS = 16
_TURNS_BETWEEN_ENDINGS = 8


def _asked(s: GameMemory, question: int, player: int) -> int:
    status = s.status
    s.status = RUNNING
    s.steps = 0
    answer = s.ask(question, player)
    s.status = s.status or status
    return answer


def _claims_hold(q: Search, s: GameMemory, moment: int) -> int:
    for claim in range(q.claims_used):
        if q.claim_moment[claim] == moment and s.status < FAULT:
            status = s.status
            heap_top = s.heap_top
            building_top = s.building_top
            holds = _asked(s, ASK_CLAIM + claim, s.active) != 0
            if s.status == FAULT and q.claim_may_fail[claim]:
                s.status = status
                s.heap_top = heap_top
                s.building_top = building_top
            if s.status < FAULT and holds == q.claim_is_wanted[claim]:
                reach_goal(q, FIRST_CLAIM + claim)
                if not holds:
                    return 0
    return 1


def _ended(s: GameMemory) -> GameMemory:
    ending = s.spare
    copy_game(ending, s)
    end_now(ending)
    return ending


@inline
def _tries_ending(q: Search) -> int:
    return q.ends_early and (q.turns <= _EARLY_TURNS or q.turns == q.last_turn or q.turns % _TURNS_BETWEEN_ENDINGS == 0)


def _rehearse(s: GameMemory) -> None:
    """As `Match.rehearse` does. An action whose moves are guessed cannot fail."""
    for offer in range(s.offers_used):
        if s.status == WAITING and not s.action_is_guessed[s.slots[s.offers_at + offer]]:
            list_moves(s, s.slots[s.offers_at + offer])
    if s.status == WAITING:
        _asked(s, ASK_HINT, s.decider)


def is_sound(q: Search, s: GameMemory) -> int:
    if s.has_regrown and q.minds_regrowth and s.status < FAULT:
        reach_goal(q, REGROWN)
        return 0
    if s.status == HALTED:
        if s.turn and not _claims_hold(q, s, _AFTER_TURNS):
            return 0
        note_features(q, s)
        if s.status == HALTED and _tries_ending(q) and _ended(s).status == FAULT:
            reach_goal(q, FAILS_IF_ENDED)
    elif not _claims_hold(q, s, _AT_DECISIONS) or (s.status == OVER and not _claims_hold(q, s, _AT_THE_END)):
        return 0
    _rehearse(s)
    if s.status == FAULT:
        is_endless = s.turn > TURNS or s.decisions > DECISIONS
        reach_goal(q, ENDLESS if is_endless else q.last_effect + (NO_MOVE if s.is_stuck else FAILED))
    elif s.status >= OVER:
        reach_goal(q, WHOLE_GAME if s.status == OVER else OUTGROWN)
    return s.status < OVER


def move_digest(s: GameMemory, move: int) -> int:
    """The same for the same move under other rules."""
    action = s.moves[move]
    digest = mixed(s.common_action[action] + 1)
    for index in range(1, 1 + s.action_arguments[action]):
        digest = mixed(digest + as_step(s, sort_of(s, action, index), s.moves[move + index]) + index)
    return digest


def _decision_digest(s: GameMemory) -> int:
    digest = 2 * s.decider + s.is_required
    for offer in range(s.offers_used):
        if s.status != WAITING:
            break
        for index in range(list_moves(s, s.slots[s.offers_at + offer])):
            digest += move_digest(s, s.moves_top + index * s.move_size)
    return digest


def _offer_alike(s: GameMemory, other: GameMemory) -> int:
    is_same = _decision_digest(s) == _decision_digest(other)
    return s.status == other.status and (is_same or s.status != WAITING)


def _stand_alike(s: GameMemory, other: GameMemory) -> int:
    is_same = s.status == other.status and (s.status != OVER or s.winners == other.winners)
    if s.status < FAULT:
        for seat in range(s.players):
            is_same &= s.score[seat] == other.score[seat]
    return is_same or s.status == FULL or other.status == FULL


def agree(q: Search, s: GameMemory, rival: GameMemory) -> int:
    """Whether both go on alike. Scores count at the end of a turn, and as if the game ended there."""
    is_same = _offer_alike(s, rival) if s.status == WAITING and rival.status == WAITING else _stand_alike(s, rival)
    if is_same and s.status == HALTED and rival.status == HALTED:
        note_features(q, s)
        is_same = not _tries_ending(q) or _stand_alike(_ended(s), _ended(rival))
    if s.status == FULL or rival.status == FULL:
        reach_goal(q, OUTGROWN)
        return 0
    if not is_same or s.status == OVER:
        reach_goal(q, WHOLE_GAME if is_same else DIFFERS)
    return is_same and s.status < OVER
