"""How often the stronger player wins, and how much the deal decides."""

from dataclasses import dataclass, replace

import numpy as np

from tilewright.balancing.merit import Figure, Merit, figure_of, mean_of
from tilewright.balancing.playing import Table
from tilewright.balancing.restricted import LOOKS, deals_in_look
from tilewright.balancing.series import Lineup
from tilewright.bots.builtin import GREEDY, RANDOM, built_in
from tilewright.experiments.statistics import Deals, Difference

# Of the ordinary deals, the share that is played again for each figure that no finding hangs on.
SHARE_REPLAYED = 0.15
_CARELESS = "greedy:0.25"
# Skill hardly counts if good play gains less than this part of what there is to gain over random play.
_LEAST_REWARD = 0.3
# Below this, luck counts for much: of two players, one who moves at random wins over a fifth of the games.
_SMALL_REWARD = 0.6
_FIGURES = 3


@dataclass(frozen=True)
class Luck:
    """Shares of the games. `against_random` is a good player's wins among random ones, where chance gives `by_chance`.

    Without rivals, it is the wins of good players, and `by_chance` those of random ones. `reward` is how far good
    play gets from `by_chance` towards always winning; without rivals, it is the gain in spreads of the merit.
    `same_winner` is how often a deal that is played again ends alike, and `alike_by_chance` how often two deals do.
    """

    against_random: Figure
    by_chance: float
    reward: Figure
    against_weaker: Figure | None
    same_winner: Figure
    alike_by_chance: float

    @property
    def is_all_luck(self) -> bool:
        return self.reward.high < _LEAST_REWARD

    @property
    def counts_for_much(self) -> bool:
        return self.reward.high < _SMALL_REWARD

    @property
    def deal_decides(self) -> Figure | None:
        """From 0, where a deal ends alike no oftener than two deals do, to 1. None if all games end alike."""
        room = 1 - self.alike_by_chance
        if room <= 0:
            return None
        return Figure(*(max(0.0, end - self.alike_by_chance) / room for end in self.same_winner))


def study_luck(table: Table, merit: Merit, risk: float) -> Luck:
    risk /= _FIGURES
    ordinary = table.ordinary
    for look in range(len(LOOKS)):
        count = deals_in_look(look, len(ordinary))
        wins, by_chance, reward = _against_random(table, merit, count, risk / len(LOOKS))
        if not any(reward.low < limit <= reward.high for limit in (_LEAST_REWARD, _SMALL_REWARD)):
            break
    count = max(deals_in_look(0, len(ordinary)), round(SHARE_REPLAYED * len(ordinary)))
    against_weaker = None
    if merit.has_rivals:
        weaker = built_in(_CARELESS if table.bot.kind == GREEDY else GREEDY)
        games = table.with_lineup(Lineup(table.bot, replace(weaker, style=table.bot.style)), count)
        against_weaker = mean_of(merit.wins(games)[games.watched], games, risk, is_share=True)
    again = table.with_lineup(Lineup(table.bot, table.bot, replay=1), count)
    first = ordinary.where(np.isin(ordinary.deals, again.deals))
    is_alike = (first["won"] == again["won"]).all(axis=1).astype(float)
    _, endings = np.unique(ordinary["won"], axis=0, return_counts=True)
    alike_by_chance = float(((endings / len(ordinary)) ** 2).sum())
    return Luck(wins, by_chance, reward, against_weaker, mean_of(is_alike, again, risk, is_share=True), alike_by_chance)


def _against_random(table: Table, merit: Merit, count: int, risk: float) -> tuple[Figure, float, Figure]:
    """The wins of good play, those that chance gives, and the reward."""
    aimless = built_in(RANDOM)
    if merit.has_rivals:
        games = table.with_lineup(Lineup(table.bot, aimless), count)
        shares = merit.wins(games)
        # A game that nobody wins is shared, as one that all win is.
        shares += (1 - shares.sum(axis=1, keepdims=True)) / table.players
        wins = mean_of(shares[games.watched], games, risk, is_share=True)
        fair = 1 / table.players
        return wins, fair, Figure(*((end - fair) / (1 - fair) for end in wins))
    poor = table.with_lineup(Lineup(aimless, aimless), count)
    good = table.ordinary.where(np.isin(table.ordinary.deals, poor.deals))
    merits = [merit.of(games)[:, 0] / merit.spread for games in (poor, good)]
    sides = (Deals(float(each.mean()), each, None, good.trainings) for each in merits)
    wins = mean_of(good["won"][:, 0], good, risk, is_share=True)
    return wins, float(poor["won"].mean()), figure_of(Difference(*sides).estimate(risk))
