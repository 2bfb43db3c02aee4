"""The entries that `balance` has a game write in its log, and the noting of draws."""

from tilewright.native.kernel.flow import LOG_KEEPS, note
from tilewright.native.kernel.memory import CERTAIN, PILES_A_PLACE, TURN, TURN_END, GameMemory, inline

KEEPS_DIARY = 8  # in the log's LOG_KEEPS, beside the flags of flow.py
NO_SEAT = -1
THING_SORTS = 2  # a thing is `THING_SORTS * its id + its sort`

# An entry is its tag and four numbers.
#   DRAWN      the active seat, the thing, CERTAIN, the place that it went to
#   LIKELY     the same, for a thing that could have been drawn, with its chance
#   TAKEN      the seat, the option, the turn
#   LEFT       the same, for an option that the seat could have taken
#   STANDING   a seat, its score if the game ended here, whether it would win
#   TURN_OVER  the seat, and whether it had anything to decide
DRAWN, LIKELY, TAKEN, LEFT, STANDING, TURN_OVER = range(6)
TAG, SEAT, SUBJECT, AMOUNT, PLACE, ENTRY_WORDS = range(6)


@inline
def keeps_diary(s: GameMemory) -> int:
    return s.is_real and s.log[LOG_KEEPS] & KEEPS_DIARY


def note_entry(s: GameMemory, tag: int, seat: int, subject: int, amount: int, place: int) -> None:
    note(s, tag)
    note(s, seat)
    note(s, subject)
    note(s, amount)
    note(s, place)


@inline
def _rank(s: GameMemory, stream: int, value: int) -> int:
    return s.stream_ranks[stream] and s.heap[s.stream_ranks[stream] + 1 + value]


def note_draw(s: GameMemory, source: int, target: int, stream: int, value: int) -> None:
    """Of a thing that has just left a bag. The bag is sorted, so its copies of a thing lie together."""
    seat = s.active if s.stage == TURN or s.stage == TURN_END else NO_SEAT
    sort = source % PILES_A_PLACE
    place = target // PILES_A_PLACE
    rank = _rank(s, stream, value)
    candidates = 1
    node = s.pile_head[source]
    while node:
        candidates += _rank(s, stream, s.node_value[node]) == rank
        node = s.node_next[node]
    note_entry(s, DRAWN, seat, THING_SORTS * value + sort, CERTAIN, place)
    note_entry(s, LIKELY, seat, THING_SORTS * value + sort, CERTAIN // candidates, place)
    node = s.pile_head[source]
    while node:
        other = s.node_value[node]
        copies = 0
        while node and s.node_value[node] == other:
            copies += 1
            node = s.node_next[node]
        if _rank(s, stream, other) == rank:
            note_entry(s, LIKELY, seat, THING_SORTS * other + sort, CERTAIN * copies // candidates, place)
