"""What drawing each tile or token is worth, read from ordinary games.

A seat's *surplus* of a thing is how often it drew it, less the chances that it had to. Whatever the players do, that
is pure luck, so a regression of merit on it measures cause and effect. Plain counts would not: a player who is doing
well may draw more.
"""

from dataclasses import dataclass

import numpy as np

from tilewright.balancing.merit import Figure, Merit, mean_of
from tilewright.balancing.records import Games, over_rivals
from tilewright.experiments.statistics import Numbers
from tilewright.native.kernel.memory import CERTAIN

# A regression needs some games for each thing.
_GAMES_A_THING = 5
# A thing whose surplus varies less is drawn too seldom, or too surely, to be judged.
_LEAST_VARIANCE = 0.02
_RANK_TOLERANCE = 1e-6
# A thing decides games if its `sway` is this large, and surely above the second.
_GREAT_SWAY = 0.25
_SURE_SWAY = 0.15
# In a deck of few kinds, each has much sway. So it must surely have so many times the others', or else this much.
_TIMES_THE_USUAL = 2
_OVERWHELMING_SWAY = 0.45


@dataclass(frozen=True)
class Draw:
    """`worth` is the merit that drawing it brings, against an average draw of its sort.

    `sway` is the correlation between who draws it and who does well, so it grows with the number of copies.
    """

    sort: str
    name: str
    times_a_game: float
    worth: Figure
    sway: float
    usual_sway: float  # the median of the others

    @property
    def decides_games(self) -> bool:
        if not self.worth.is_clear or self.sway < _GREAT_SWAY:
            return False
        least_sway = self.sway * min(abs(self.worth.low), abs(self.worth.high)) / abs(self.worth.value)
        stands_out = least_sway > _TIMES_THE_USUAL * self.usual_sway or self.sway > _OVERWHELMING_SWAY
        return stands_out and least_sway > _SURE_SWAY


def study_draws(games: Games, merit: Merit, risk: float) -> list[Draw]:
    """The best first. None are judged if the games are too few."""
    surplus = games["surplus"] / CERTAIN
    if merit.has_rivals:
        luck = over_rivals(surplus)
        merits = merit.of(games)
    else:
        luck = surplus.sum(axis=1, keepdims=True)
        merits = merit.of(games)[:, :1]
    luck = luck - luck.mean(axis=0)
    variances = luck.var(axis=(0, 1))
    columns = np.flatnonzero(variances >= _LEAST_VARIANCE)
    if not len(columns) or len(games) < _GAMES_A_THING * len(columns):
        return []
    things = [games.layout.things[column] for column in columns]
    times = games["drawn"].mean(axis=0)[columns]
    by_game = _coefficients_by_game(luck[:, :, columns], merits - merits.mean(axis=0))
    sorts = np.array([sort for sort, _ in things])
    for sort in set(sorts):
        alike = sorts == sort
        weights = times[alike] / times[alike].sum()
        by_game[:, alike] -= (by_game[:, alike] @ weights)[:, None]
    sways = abs(by_game.mean(axis=0)) * np.sqrt(variances[columns]) / merit.spread
    draws = []
    for index, (sort, name) in enumerate(things):
        worth = mean_of(by_game[:, index], games, risk / len(things))
        usual = float(np.median(np.delete(sways, index))) if len(things) > 1 else 0
        draws.append(Draw(sort, name, float(times[index]), worth, float(sways[index]), usual))
    return sorted(draws, key=lambda draw: -draw.worth.value)


def _coefficients_by_game(luck: Numbers, merits: Numbers) -> Numbers:
    """Least squares, as a row for each game whose mean is the fit: the fit, plus how that game pulls on it.

    So the seats of one game count as one result, and the usual interval for a mean applies.
    """
    count, _, things = luck.shape
    inputs = luck.reshape(-1, things)
    inverse = np.linalg.pinv(inputs.T @ inputs, _RANK_TOLERANCE, hermitian=True)
    fit = inverse @ inputs.T @ merits.ravel()
    pulls = np.einsum("gst,gs->gt", luck, merits - luck @ fit) @ inverse
    # The fit has made the residuals too small, by about this much.
    by_game: Numbers = fit + count * pulls * count / (count - things)
    return by_game
