"""Keeping a bot to its seat's style: of a decision's moves, only those of the best tier are candidates.

So a required decision always has a move, and a banned move that is forced counts at its true worth. A bot knows its
own style alone: in its thoughts, the other seats are free.
"""

from tilewright.native.kernel.chance import below
from tilewright.native.kernel.flow import copy_move, list_moves, random_move, random_move_of
from tilewright.native.kernel.memory import DECLINE, FAULT, RUNNING, WAITING, GameMemory, inline

# The first three are those of language/styles.py. The last is for an action whose moves differ.
NEVER, FREE, ALWAYS, DEPENDS = range(4)


@inline
def style_of(s: GameMemory, player: int) -> int:
    return s.thinker_style if player == s.thinker else 0


@inline
def action_tier(s: GameMemory, action: int) -> int:
    return s.style_tier[action * s.styles_used + style_of(s, s.decider)]


@inline
def may_decline(s: GameMemory, tier: int) -> int:
    return not s.is_required and tier == FREE


def _tier_of(s: GameMemory, move: int) -> int:
    if s.status != WAITING:
        return NEVER
    s.status = RUNNING
    s.steps = 0
    s.skipped_steps = 0
    tier = s.move_tier(style_of(s, s.decider), move)
    s.status = s.status or WAITING
    return tier


def best_tier(s: GameMemory) -> int:
    """Of the decision in hand."""
    if not style_of(s, s.decider):
        return FREE
    best = NEVER if s.is_required else FREE
    for offer in range(s.offers_used):
        action = s.slots[s.offers_at + offer]
        if action_tier(s, action) != DEPENDS:
            best = max(best, action_tier(s, action))
        elif s.status == WAITING:
            for index in range(list_moves(s, action)):
                best = max(best, _tier_of(s, s.moves_top + index * s.move_size))
    return best


def list_moves_of_tier(s: GameMemory, action: int, tier: int) -> int:
    """As `list_moves`."""
    if action_tier(s, action) != DEPENDS:
        return list_moves(s, action) if action_tier(s, action) == tier else 0
    kept = 0
    for index in range(list_moves(s, action)):
        move = s.moves_top + index * s.move_size
        if _tier_of(s, move) == tier:
            copy_move(s, s.moves_top + kept * s.move_size, move)
            kept += 1
    return kept


def style_points(s: GameMemory, player: int) -> int:
    """What the player's style adds to the worth of a position. A fault stops the game."""
    if not style_of(s, player) or s.status >= FAULT:
        return 0
    status = s.status
    s.status = RUNNING
    s.steps = 0
    s.skipped_steps = 0
    points = s.style_value(style_of(s, player), player)
    s.status = s.status or status
    return points


def _has_move(s: GameMemory, action: int, tier: int) -> int:
    if action_tier(s, action) != DEPENDS:
        return action_tier(s, action) == tier
    return s.status == WAITING and list_moves_of_tier(s, action, tier) > 0


def random_move_in_style(s: GameMemory) -> int:
    """As `random_move`."""
    if not style_of(s, s.decider):
        return random_move(s)
    tier = best_tier(s)
    picked = DECLINE
    options = may_decline(s, tier)
    for offer in range(s.offers_used):
        action = s.slots[s.offers_at + offer]
        if _has_move(s, action, tier):
            options += 1
            if not below(s, options):
                picked = action
    if picked == DECLINE or s.status != WAITING:
        s.moves[s.moves_top] = DECLINE
        return s.moves_top
    if action_tier(s, picked) != DEPENDS:
        return random_move_of(s, picked)
    return s.moves_top + below(s, list_moves_of_tier(s, picked, tier)) * s.move_size
