"""One game between bots, as `balance` plays it. An *option* is the set of moves that one of the first styles bans."""

from tilewright.native.kernel.chance import mixed, stream
from tilewright.native.kernel.diary import LEFT, STANDING, TAKEN, TURN_OVER, keeps_diary, note_entry
from tilewright.native.kernel.flow import (
    LOG_KEEPS,
    LOG_STOPS,
    LOGS_MOVES,
    answer,
    copy_game,
    end_now,
    list_moves,
    note,
    run,
)
from tilewright.native.kernel.memory import DECLINE, HALTED, INTERRUPTED, OVER, RUNNING, WAITING, GameMemory
from tilewright.native.kernel.series import ACTION_TOTALS, BOT_STREAMS, OFFERED, bots_move, seat_bots
from tilewright.native.kernel.tiers import DEPENDS, NEVER


def _is_banned(s: GameMemory, style: int, move: int) -> int:
    if s.moves[move] == DECLINE or s.status != WAITING:
        return 0
    tier = s.style_tier[s.moves[move] * s.styles_used + style]
    if tier == DEPENDS:
        s.status = RUNNING
        s.steps = 0
        tier = s.move_tier(style, move)
        s.status = s.status or WAITING
    return tier == NEVER


def _is_a_choice(s: GameMemory, style: int) -> int:
    """Whether the decider can take the option, and can also do something else."""
    can_take = 0
    can_leave = not s.is_required
    for offer in range(s.offers_used):
        action = s.slots[s.offers_at + offer]
        tier = s.style_tier[action * s.styles_used + style]
        if tier != DEPENDS:
            can_take |= tier == NEVER
            can_leave |= tier != NEVER
        elif s.status == WAITING:
            for index in range(list_moves(s, action)):
                is_banned = _is_banned(s, style, s.moves_top + index * s.move_size)
                can_take |= is_banned
                can_leave |= not is_banned
    return can_take and can_leave


def _note_options(s: GameMemory, move: int, options: int) -> None:
    top = s.moves_top
    s.moves_top = max(top, move + s.move_size)
    for option in range(options):
        if _is_a_choice(s, option + 1):
            note_entry(s, TAKEN if _is_banned(s, option + 1, move) else LEFT, s.decider, option, s.turn, 0)
    s.moves_top = top


def _note_standings(s: GameMemory) -> None:
    """Where final scoring fails so early, nobody leads."""
    trial = s.spare
    copy_game(trial, s)
    end_now(trial)
    for seat in range(s.players):
        if trial.status == OVER:
            note_entry(s, STANDING, seat, trial.score[seat], trial.winners >> seat & 1, 0)
        else:
            note_entry(s, STANDING, seat, s.score[seat], 0, 0)


def _seed_decision(s: GameMemory, seed: int) -> None:
    """Each decision has a stream of its own, so a ban on a move that changes nothing leaves the game as it was."""
    action = s.slots[s.offers_at]
    times_offered = s.totals[s.action_totals_at + ACTION_TOTALS * action + OFFERED]
    s.totals[BOT_STREAMS + s.decider] = stream(mixed(seed + action), times_offered)


def play_observed(s: GameMemory, opening: GameMemory, seed: int, bot_seed: int, options: int, styled_from: int) -> None:
    """The seats take up their `late_style` at the turn `styled_from`. `totals` must be empty."""
    seat_bots(s, opening, seed)
    s.styled_from = styled_from
    s.halt_turn = 0
    run(s, 0)
    has_decided = 0
    while s.status == WAITING or s.status == HALTED:
        if s.log[LOG_STOPS]:
            s.status = INTERRUPTED
        elif s.status == HALTED:
            if s.turn and keeps_diary(s):
                note_entry(s, TURN_OVER, s.active, has_decided, 0, 0)
                _note_standings(s)
            has_decided = 0
            s.halt_turn = s.turn + 1
            run(s, 0)
        else:
            has_decided |= s.decider == s.active
            _seed_decision(s, bot_seed)
            move = bots_move(s)
            if s.status == WAITING and keeps_diary(s):
                _note_options(s, move, options)
            if s.status == WAITING:
                for index in range(s.move_size if s.log[LOG_KEEPS] & LOGS_MOVES else 0):
                    note(s, s.moves[move + index])
                answer(s, move)
