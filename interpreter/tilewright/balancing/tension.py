"""When the winner is settled, and whether a lead feeds itself. To *lead* is to be the winner if the game ended now."""

from dataclasses import dataclass

import numpy as np

from tilewright.balancing.merit import POINTS, Figure, Merit, mean_of
from tilewright.balancing.records import PARTS, Games, shared_out
from tilewright.experiments.statistics import Numbers
from tilewright.simulation.intervals import FEWEST_DEALS

HALFWAY = PARTS // 2 - 1
# Where the halves of a game are alike and independent, `snowball` is 0, and of two players the halfway leader wins 75%.
_GREAT_SNOWBALL = 0.3
_SURE_SNOWBALL = 0.15
_NEARLY_ALWAYS = 0.9
# A seat that wins nearly always leads at halfway too, and that is no further fault.
_LEAST_DOUBT = 0.8
_FIGURES = 2


@dataclass(frozen=True)
class Tension:
    """`settled` is the share of a game after which the winner never loses the lead: the median over the games.

    `leader_wins` has, for the end of each part, the share of the games with one leader that this leader wins.
    `snowball` is the correlation between a seat's lead at halfway and what it adds to that afterwards.
    """

    settled: float
    leader_wins: tuple[float | None, ...]
    halfway_leader_wins: Figure | None
    snowball: Figure | None
    is_foregone: bool

    @property
    def does_snowball(self) -> bool:
        return (
            self.snowball is not None and self.snowball.value > _GREAT_SNOWBALL and self.snowball.low > _SURE_SNOWBALL
        )

    @property
    def has_runaway_leader(self) -> bool:
        halfway = self.halfway_leader_wins
        if halfway is None:
            return False
        return self.does_snowball or (halfway.low > _NEARLY_ALWAYS and not self.is_foregone)


def study_tension(games: Games, merit: Merit, risk: float) -> Tension:
    leading = games["leading"]
    won = games["won"]
    wins = shared_out(won)
    is_as_at_the_end = (leading == won[:, None]).all(axis=2)
    parts_held = np.cumprod(is_as_at_the_end[:, ::-1], axis=1).sum(axis=1)
    settled = float(np.median(np.minimum(PARTS, PARTS + 1 - parts_held))) / PARTS
    has_one_leader = leading.sum(axis=2) == 1
    leaders_share = (leading * wins[:, None]).sum(axis=2)
    leader_wins = tuple(
        float(leaders_share[led, part].mean()) if led.any() else None for part, led in enumerate(has_one_leader.T)
    )
    led = has_one_leader[:, HALFWAY]
    halfway = None
    if led.sum() >= FEWEST_DEALS:
        halfway = mean_of(leaders_share[led, HALFWAY], games.where(led), risk / _FIGURES, is_share=True)
    snowball = None
    if merit.unit == POINTS:
        early = merit.lead(games["standings"][:, HALFWAY])
        snowball = _correlation(early, merit.of(games) - early, games, risk / _FIGURES)
    return Tension(settled, leader_wins, halfway, snowball, bool(wins.mean(axis=0).max() > _LEAST_DOUBT))


def _correlation(one: Numbers, other: Numbers, games: Games, risk: float) -> Figure | None:
    """Within each seat, so that a seat's own advantage is not taken for it. A game's number is its pull."""
    one = one - one.mean(axis=0)
    other = other - other.mean(axis=0)
    if np.isclose(one.std(), 0) or np.isclose(other.std(), 0):
        return None
    one /= one.std()
    other /= other.std()
    correlation = (one * other).mean()
    pulls = one * other - correlation * (one**2 + other**2) / 2
    return mean_of(correlation + pulls.mean(axis=1), games, risk)
