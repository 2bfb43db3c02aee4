"""How the trained bot picks a move.

The moves that are worth trying go into a *shortlist*, on the `moves` stack. Each is tried with a quick look at the rest
of the turn, and the best few again with a thorough one. With playouts, those few then meet the same draws and replies.
"""

from tilewright.engine.bot_settings import DEPTH, FEW
from tilewright.native.kernel.chance import below, fresh_seed
from tilewright.native.kernel.flow import LOG_STOPS, answer, answer_idly, copy_game
from tilewright.native.kernel.hiding import hide
from tilewright.native.kernel.memory import (
    CERTAIN,
    DECLINE,
    FAULT,
    FULL,
    SCRATCH_SIZE,
    WAITING,
    GameMemory,
    inline,
)
from tilewright.native.kernel.tiers import best_tier, list_moves_of_tier, may_decline
from tilewright.native.kernel.trained.ranking import blame_cues, guess_worth
from tilewright.native.kernel.trained.surroundings import look_afresh
from tilewright.native.kernel.trained.valuing import FAILED, worth_to

# How many moves of one action are tried, in play, in a playout and in training.
_WIDTH, _HASTY_WIDTH, _TRAINING_WIDTH = 24, 5, 9
# An action that can be declined gets this part of the width.
_OPTIONAL_PART = 3
# In training, so many of them are picked at random, or a wrong guess would never be put right.
_WILD_CARDS = 1
# For a later decision of the same turn.
_LATER_WIDTH = 2
_QUICK_DEPTH = 2
_SECOND_LOOKS = 4
# A move's own worth counts as so many playouts.
_TRUST = 3
# Guesses that are equal are told apart by a random number below this.
_JITTER = 8
_LARGEST_BLAME = 3  # in point spreads


@inline
def _entry_size(s: GameMemory) -> int:
    """An entry of a shortlist is a move, and then its worth."""
    return s.move_size + 1


@inline
def _swap_entries(s: GameMemory, one: int, other: int) -> None:
    for at in range(_entry_size(s)):
        kept = s.moves[one + at]
        s.moves[one + at] = s.moves[other + at]
        s.moves[other + at] = kept


def _bring_best_forward(s: GameMemory, first: int, count: int, wanted: int) -> None:
    """The first so many entries become the best, in order."""
    size = _entry_size(s)
    for place in range(min(wanted, count - 1)):
        best = first + place * size
        for index in range(place + 1, count):
            entry = first + index * size
            if s.moves[entry + s.move_size] > s.moves[best + s.move_size]:
                best = entry
        _swap_entries(s, first + place * size, best)


def _shortlist_action(s: GameMemory, action: int, tier: int, width: int, wild_cards: int) -> None:
    """Adds its likeliest moves of that tier at `moves_top`, which moves on."""
    size = _entry_size(s)
    first = s.moves_top
    found = list_moves_of_tier(s, action, tier)
    if first + (found + 1) * size > SCRATCH_SIZE // 2:
        s.status = FULL
        return
    for done in range(found):  # from the last, to make room for their worths
        index = found - 1 - done
        for left in range(s.move_size):
            at = s.move_size - 1 - left
            s.moves[first + index * size + at] = s.moves[first + index * s.move_size + at]
    if found > width:
        for index in range(found):
            entry = first + index * size
            s.moves[entry + s.move_size] = guess_worth(s, entry) + below(s, _JITTER)
        _bring_best_forward(s, first, found, width - wild_cards)
        for place in range(width - wild_cards, width):
            _swap_entries(s, first + place * size, first + (place + below(s, found - place)) * size)
    s.moves_top += min(found, width) * size


def shortlist(s: GameMemory, width: int, optional_width: int, wild_cards: int) -> int:
    """How many entries it has. The widths are for broad actions; with no width, such an action is left out."""
    first = s.moves_top
    tier = best_tier(s)
    if may_decline(s, tier):
        s.moves[first] = DECLINE
        s.moves_top += _entry_size(s)
    for offer in range(s.offers_used):
        action = s.slots[s.offers_at + offer]
        wanted = optional_width if may_decline(s, tier) else width
        if not s.mind.action_is_broad[action]:
            wanted = max(wanted, FEW)
        if wanted and s.status == WAITING:
            _shortlist_action(s, action, tier, wanted, wild_cards)
    if s.moves_top == first:
        s.status = max(s.status, FAULT)
    return (s.moves_top - first) // _entry_size(s) if s.status == WAITING else 0


def try_move(s: GameMemory, move: int, depth: int, optional_width: int) -> int:
    """The worth at the end of this turn, after the move and the player's best later ones."""
    trial = s.spare
    player = s.decider
    copy_game(trial, s)
    trial.halt_turn = trial.turn
    answer(trial, move)
    while trial.status == WAITING:
        if trial.decider == player and depth:
            first = trial.moves_top
            best = FAILED
            for index in range(shortlist(trial, max(1, optional_width), optional_width, 0)):
                best = max(best, try_move(trial, first + index * _entry_size(s), depth - 1, optional_width))
            return best
        if depth and _is_a_real_choice(trial):
            _answer_selfishly(trial)
        else:
            answer_idly(trial)
    return worth_to(trial, player)


@inline
def _is_a_real_choice(s: GameMemory) -> int:
    """One that another player cannot decline, and in which chance would be a poor guess, such as to buy or to sell."""
    return s.is_required and (s.offers_used > 1 or s.mind.action_is_broad[s.slots[s.offers_at]])


def _answer_selfishly(s: GameMemory) -> None:
    first = s.moves_top
    count = shortlist(s, _LATER_WIDTH, 0, 0)
    _try_each(s, first, count, 0, 0)
    _bring_best_forward(s, first, count, 1)
    s.moves_top = first
    if s.status == WAITING:
        answer(s, first)


def _try_each(s: GameMemory, first: int, count: int, depth: int, optional_width: int) -> None:
    for index in range(count):
        entry = first + index * _entry_size(s)
        s.moves[entry + s.move_size] = try_move(s, entry, depth, optional_width)


def _teach_ranking(s: GameMemory, first: int, count: int, action: int) -> None:
    """Each move of the action should be guessed as far above the others as it proved to be."""
    size = _entry_size(s)
    total = 0
    tried = 0
    for index in range(count):
        entry = first + index * size
        if s.moves[entry] == action and s.moves[entry + s.move_size] != FAILED:
            total += guess_worth(s, entry) - s.moves[entry + s.move_size]
            tried += 1
    if tried < 2:
        return
    offset = total // tried if total >= 0 else -(-total // tried)
    largest = _LARGEST_BLAME * s.mind.point_spread
    for index in range(count):
        entry = first + index * size
        if s.moves[entry] == action and s.moves[entry + s.move_size] != FAILED:
            error = s.moves[entry + s.move_size] + offset - guess_worth(s, entry)
            blame_cues(s, entry, max(-largest, min(largest, error)))


def _explore(s: GameMemory, first: int, count: int) -> int:
    """The best move of an action picked at random. An action that looks bad at first may prove good."""
    pick = below(s, s.offers_used + 1 - s.is_required)
    action = s.slots[s.offers_at + pick] if pick < s.offers_used else DECLINE
    _bring_best_forward(s, first, count, count)
    for index in range(count):
        entry = first + index * _entry_size(s)
        if s.moves[entry] == action and s.moves[entry + s.move_size] != FAILED:
            s.mind.has_explored |= index != 0
            return entry
    return first


def training_move(s: GameMemory) -> int:
    first = s.moves_top
    look_afresh(s, s.decider)
    count = shortlist(s, _TRAINING_WIDTH, _TRAINING_WIDTH // _OPTIONAL_PART, _WILD_CARDS)
    if count > 1:
        _try_each(s, first, count, _QUICK_DEPTH, 0)
        for offer in range(s.offers_used):
            _teach_ranking(s, first, count, s.slots[s.offers_at + offer])
        if below(s, CERTAIN) < s.mind.exploration:
            return _explore(s, first, count)
        _bring_best_forward(s, first, count, 1)
    return first


def hasty_move(s: GameMemory) -> int:
    first = s.moves_top
    look_afresh(s, s.decider)
    count = shortlist(s, _HASTY_WIDTH, 1, 0)
    if count > 1:
        _try_each(s, first, count, _QUICK_DEPTH, 0)
        _bring_best_forward(s, first, count, 1)
    s.moves_top = first
    return first


def _play_out(s: GameMemory, move: int, seed: int) -> int:
    """The worth after the move, the rest of the turn and the replies, with the unseen dealt anew."""
    trial = s.spare
    player = s.decider
    copy_game(trial, s)
    trial.chance = seed
    trial.halt_turn = trial.turn + max(2, s.players)
    hide(trial, player)
    answer(trial, move)
    while trial.status == WAITING:
        reply = hasty_move(trial)
        if trial.status == WAITING:
            answer(trial, reply)
    look_afresh(trial, player)
    return worth_to(trial, player)


def _halve_by_playouts(s: GameMemory, first: int, count: int, playouts: int) -> None:
    """Sequential halving: all that are left meet the same draws, and then the worse half drops out."""
    size = _entry_size(s)
    rounds = 0
    while 1 << rounds < count:
        rounds += 1
    for index in range(count):
        s.moves[first + index * size + s.move_size] *= _TRUST
    while count > 1:
        for _ in range(max(1, playouts // (rounds * count))):
            seed = fresh_seed(s)
            for index in range(0 if s.log[LOG_STOPS] else count):
                entry = first + index * size
                worth = _play_out(s, entry, seed)
                s.moves[entry + s.move_size] = max(FAILED, s.moves[entry + s.move_size] + worth)
        _bring_best_forward(s, first, count, count)
        count = count + 1 >> 1


def _count_contenders(s: GameMemory, first: int, count: int) -> int:
    """Those, from the best down, that are near enough to it for playouts to change their order."""
    least = s.moves[first + s.move_size] - s.mind.point_spread
    contenders = 1
    while contenders < count and s.moves[first + contenders * _entry_size(s) + s.move_size] > least:
        contenders += 1
    return contenders


def _is_tied(s: GameMemory, first: int, count: int) -> int:
    """Whether the first entry is worth just as much as others, and those are more than half of its action's."""
    ties = 0
    alike = 0
    for index in range(count):
        entry = first + index * _entry_size(s)
        ties += s.moves[entry + s.move_size] == s.moves[first + s.move_size]
        alike += s.moves[entry] == s.moves[first]
    return ties > 1 and 2 * ties > alike


def trained_move(s: GameMemory, playouts: int) -> int:
    """`s` is the decider's view of the game."""
    first = s.moves_top
    look_afresh(s, s.decider)
    count = shortlist(s, _WIDTH, _WIDTH // _OPTIONAL_PART, 0)
    if count > 1:
        _try_each(s, first, count, _QUICK_DEPTH, 0)
        _bring_best_forward(s, first, count, _SECOND_LOOKS)
        s.was_tied = _is_tied(s, first, count)
        count = min(count, _SECOND_LOOKS)
        _try_each(s, first, count, DEPTH, _LATER_WIDTH)
        _bring_best_forward(s, first, count, count)
        if playouts:
            _halve_by_playouts(s, first, _count_contenders(s, first, count), playouts)
    return first
