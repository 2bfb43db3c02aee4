"""Making a game that shows something as short as it can be.

A game cannot be shrunk as a list is, by leaving parts out: without its third tile, the fourth
may touch nothing. So it is edited and played again. An edit drops, moves or adds turns, and while
playing, native code repairs what that breaks: tiles move to where they fit, and a tile or token
that is missing is dealt. If the edited game still reaches the goal in fewer turns, it takes the
old one's place.

Taking only shorter games soon gets stuck, because the way to a much shorter one often leads
through a longer one. So some batches of edits have slack: they go on from any game that reaches
the goal in a few turns more than the best. Nothing proves that a game is the shortest. Shrinking
stops when its patience runs out, after so many batches in a row have found nothing shorter.
"""

from collections.abc import Sequence
from contextlib import suppress

from tilewright.native.search.explorer import Course, Effort
from tilewright.verification.budget import OutOfTime
from tilewright.verification.findings import Failure
from tilewright.verification.referee import Referee
from tilewright.verification.searcher import Lead, Searcher

PATIENCE = 60
# A game that is short already gets less patience.
_PATIENCE_A_TURN = 10
_BATCH = Effort(games=20_000, work=20_000)
# For each batch, one of each is drawn.
_SLACK_TURNS = (0, 0, 1, 2, 4)
_TURNS_ADDED = (0, 0, 1, 2)
_PATIENCE_BY_REFERENCE = 150


def worth_shrinking(leads: Sequence[Lead]) -> list[Lead]:
    """Of the leads to one fault, with the shortest first: that one, and the one with the fewest players."""
    fewest_players = sorted(leads, key=lambda lead: lead.players)
    return list(dict.fromkeys([*leads[:1], *fewest_players[:1]]))


def shrink_natively(lead: Lead, patience: int) -> None:
    """The lead's course is the shorter afterwards."""
    searcher = lead.searcher
    idle = 0
    while idle < min(patience, _PATIENCE_A_TURN * (lead.course.turns - 1)) and not searcher.should_stop():
        turns = lead.course.turns
        slack = searcher.chance.choice(_SLACK_TURNS)
        style = searcher.style()
        added = searcher.chance.choice(_TURNS_ADDED)
        searcher.explorer.play_edits(lead.goal, style, _BATCH, added=added, slack=slack)
        idle = 0 if lead.course.turns < turns else idle + 1


def shrink_by_reference(failure: Failure, searcher: Searcher, course: Course, referee: Referee) -> Failure:
    """For a failure that native code cannot see. It makes each edit, and the referee tries it."""
    explorer = searcher.explorer
    idle = 0
    with suppress(OutOfTime):
        while idle < _PATIENCE_BY_REFERENCE and not referee.budget.has_passed():
            turns = failure.evidence.turns if failure.evidence else 0
            if not turns:
                break
            course = explorer.first_turns(course, turns + 1)
            edited = explorer.edited(course, searcher.style())
            found = referee.failure(explorer.plot(edited)) if edited.turns <= turns else None
            idle += 1
            if found and found.identity == failure.identity and found.length < failure.length:
                failure = found
                course = edited
                idle = 0
    return failure
