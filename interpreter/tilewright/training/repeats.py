"""Which of several trainings plays each deal of an experiment.

Two trainings of the same rules play a little differently, and one of them alone would pass that off as a finding. So
the deals are shared among several, and more deals bring in more.
"""

TRAININGS_A_SET = 8
_DEALS_A_SET = 2000
_MOST_SETS = 8


def training_of(deal: int, players: int) -> int:
    """Each plays so many deals in a row that it has every seat once, where the seats rotate."""
    own_set = deal // _DEALS_A_SET % _MOST_SETS
    return TRAININGS_A_SET * own_set + deal // players % TRAININGS_A_SET


def trainings_of(deals: range, players: int) -> list[int]:
    return sorted({training_of(deal, players) for deal in deals[: _DEALS_A_SET * _MOST_SETS]})


def full_trainings(deals: int) -> int:
    """How many trainings have a full part in that many deals."""
    return TRAININGS_A_SET * max(1, min(deals // _DEALS_A_SET, _MOST_SETS))
