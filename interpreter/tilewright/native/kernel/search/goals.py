"""Noting what a searched game gets to."""

from tilewright.native.kernel.memory import GameMemory, inline
from tilewright.native.kernel.search.workspace import EXACT_VALUES, Search

# Small values have a goal each. Larger ones share ranges, each a sixth wider than the last. Those below 0 have four.
_WIDENING = 6
_MOST_RANGES = 52
_NEGATIVE = 53
_WELL_BELOW = -4
_FAR_BELOW = -16


@inline
def reach(q: Search, goal: int) -> None:
    if q.merit > q.goal_merit[goal]:
        q.goal_merit[goal] = q.merit
        q.improved[2 * q.improved_used] = goal
        q.improved[2 * q.improved_used + 1] = q.course_used
        q.improved_used += 1
    if goal == q.target and not q.target_merit:
        q.target_merit = q.merit
        q.target_steps = q.course_used


def reach_goal(q: Search, goal: int) -> None:
    reach(q, goal)


@inline
def _range_of(value: int) -> int:
    if value < 0:
        return _NEGATIVE + (value < -1) + (value < _WELL_BELOW) + (value < _FAR_BELOW)
    number = min(value, EXACT_VALUES)
    top = EXACT_VALUES
    while top < value and number < _MOST_RANGES:
        number += 1
        top += top // _WIDENING
    return number


def note_value(s: GameMemory, site: int, value: int) -> None:
    if s.search:
        reach(s.search, s.goals_at + site + _range_of(value))


def note_stock(s: GameMemory, site: int, pile: int, value: int, mask: int) -> None:
    """How many there are of what is about to be taken, from 1, since goal 0 is the effect's own."""
    count = 1
    node = s.pile_head[pile] if s.search else 0
    while node:
        count += (s.node_value[node] & mask) == value
        node = s.node_next[node]
    note_value(s, site, count)


def note_effect(s: GameMemory, site: int) -> None:
    if s.search:
        s.search.last_effect = s.goals_at + site
        reach(s.search, s.goals_at + site)
