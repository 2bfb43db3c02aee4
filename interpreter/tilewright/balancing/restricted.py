"""What each option is worth, by restricted play: one seat never takes it, or always does, among free players.

After Jaffe and others, Evaluating Competitive Game Balance with Restricted Play (AIIDE 2012).
"""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from tilewright.balancing.merit import Figure, Merit, figure_of
from tilewright.balancing.options import Option
from tilewright.balancing.playing import RESTRICTIONS, Table
from tilewright.balancing.records import NEVER_HAPPENED
from tilewright.experiments.statistics import Deals, Difference
from tilewright.language.styles import Tier
from tilewright.simulation.intervals import FEWEST_DEALS

USELESS = "useless"
SITUATIONAL = "situational"
DOMINANT = "dominant"
UNDERUSED = "underused"
OVERUSED = "overused"
NEVER_OFFERED = "never offered"
RARE = "rare"
USEFUL = "useful"
UNCLEAR = "unclear"
SETTLED = (USELESS, SITUATIONAL, DOMINANT)

# A question is looked at on these shares of the ordinary deals, until it is settled. Each look takes its own risk.
LOOKS = (0.1, 0.25, 0.5, 1.0)
_FEWEST_IN_A_LOOK = 20
# All options together get so many games for each ordinary one, though each has its first look in any case.
GAMES_FOR_OPTIONS = 3.5
# A cost is too small to matter below this share of the merit's spread: about 6 wins in 100, between two players.
_SLIGHT = 0.15
# Or, for always taking an option that the bots mostly take anyway, below this share of what the option brings.
# One that they often leave may be the heart of the game: worth a great deal, and still a choice.
_SLIGHT_BESIDE_ITS_WORTH = 0.15
_MOSTLY = 0.75
# An option can seem useless only if its worth is surely under so many times a slight cost.
_TIMES_SLIGHT = 2.5
# An option that comes up less often for a player, a game, has not had the chance to be of use.
_FEWEST_CHANCES = 0.2


def deals_in_look(look: int, games: int) -> int:
    return min(games, max(_FEWEST_IN_A_LOOK, math.ceil(LOOKS[look] * games)))


@dataclass
class Cost:
    """What a restriction loses its seat: in merit, and as a share of the games. `looks` is how many it has had."""

    merit: Figure = field(default=Figure(0, -math.inf, math.inf))
    wins: float = 0
    deals: int = 0
    looks: int = 0


@dataclass
class OptionResult:
    """`chances` is how often a player can take it or leave it, a game; `use` the share of those that are taken."""

    option: Option
    chances: float
    use: float
    slight: float
    costs: dict[Tier, Cost] = field(default_factory=lambda: {tier: Cost() for tier in RESTRICTIONS})

    @property
    def never(self) -> Figure:
        return self.costs[Tier.NEVER].merit

    @property
    def always(self) -> Figure:
        return self.costs[Tier.ALWAYS].merit

    def limit(self, tier: Tier) -> float:
        """A cost below this is too small to matter."""
        if tier is Tier.NEVER or self.use < _MOSTLY:
            return self.slight
        return max(self.slight, _SLIGHT_BESIDE_ITS_WORTH * self.never.low)

    @property
    def verdict(self) -> str:
        if not self.chances:
            return NEVER_OFFERED
        if self.never.low > 0:
            if self.always.high < self.limit(Tier.ALWAYS):
                return DOMINANT
            return SITUATIONAL if self.always.low > 0 else USEFUL
        if self.always.high < 0:
            return UNDERUSED
        if self.never.high < 0 and self.never.value < -self.slight / 2:
            return OVERUSED  # what the bots misuse may still be of use
        is_harmless = self.never.high < self.slight and abs(self.never.value) < self.slight / 2
        if not is_harmless:
            return UNCLEAR
        return USELESS if self.chances >= _FEWEST_CHANCES else RARE

    @property
    def seems_useless(self) -> bool:
        """Doing without it cost next to nothing, though the games were too few to make sure.

        In a long game one changed move changes all the rest, so that is the most that can often be shown.
        """
        is_near_zero = abs(self.never.value) < self.slight / 2 and self.never.high < _TIMES_SLIGHT * self.slight
        return self.verdict == UNCLEAR and is_near_zero and self.chances >= _FEWEST_CHANCES

    @property
    def fault(self) -> str | None:
        """USELESS or DOMINANT, if either. A restriction that beats the bots' own judgement shows one too."""
        if self.verdict in (USELESS, OVERUSED, NEVER_OFFERED) or self.seems_useless:
            return USELESS
        if self.verdict == DOMINANT or (self.verdict == UNDERUSED and self.always.value < -self.slight / 2):
            return DOMINANT
        return None

    def is_open(self, tier: Tier) -> bool:
        """Whether more games of that restriction could change the verdict."""
        verdict = self.verdict
        if tier is Tier.NEVER:
            return verdict == UNCLEAR and (self.chances >= _FEWEST_CHANCES or self.never.high >= self.slight)
        if verdict == USELESS:  # unless the bots are wrong to leave it
            return self.always.value < 0 and self.always.low < -self.slight
        if verdict == SITUATIONAL:
            return self.always.value < self.limit(tier)
        return verdict == USEFUL


def study_options(table: Table, merit: Merit, risk: float, only: Collection[str] | None = None) -> list[OptionResult]:
    """All that are ever a choice and the actions that never come up, or `only` those with these names."""
    results = _choices(table, merit)
    risk_a_look = risk / max(1, len(results) * len(RESTRICTIONS) * len(LOOKS))
    results = [result for result in results if only is None or result.option.name in only]
    questions = [(result, tier) for result in results for tier in RESTRICTIONS]
    last_game = table.games_played + GAMES_FOR_OPTIONS * len(table.ordinary)
    for result, tier in questions:
        _look(table, merit, result, tier, risk_a_look)

    def can_go_on(result: OptionResult, tier: Tier) -> bool:
        cost = result.costs[tier]
        if cost.looks == len(LOOKS) or not result.is_open(tier):
            return False
        return _games_for_next_look(table, result, tier) <= max(0, last_game - table.games_played)

    while waiting := [question for question in questions if can_go_on(*question)]:
        _look(table, merit, *min(waiting, key=lambda question: _urgency(*question)), risk_a_look)
    for result, tier in questions:  # where the bots keep to a restriction anyway, looking further is free
        while result.costs[tier].looks < len(LOOKS) and not _games_for_next_look(table, result, tier):
            _look(table, merit, result, tier, risk_a_look)
    return results + [result for result in _never_offered(table) if only is None or result.option.name in only]


def _never_offered(table: Table) -> list[OptionResult]:
    """No restriction on them would change any game."""
    offered = table.ordinary["offered"].sum(axis=0)
    costs = dict.fromkeys(RESTRICTIONS, Cost(Figure(0, 0, 0), deals=len(table.ordinary)))
    return [
        OptionResult(option, chances=0, use=0, slight=0, costs=costs)
        for index, option in enumerate(table.options)
        if not option.kind and not offered[index]
    ]


def _games_for_next_look(table: Table, result: OptionResult, tier: Tier) -> int:
    cost = result.costs[tier]
    breaches = table.breaches(result.option, tier, deals_in_look(cost.looks, len(table.ordinary)))
    return int(np.count_nonzero(breaches[cost.deals :] != NEVER_HAPPENED))


def _urgency(result: OptionResult, tier: Tier) -> tuple[bool, int, float]:
    """First those that may turn out to be findings, and of those the least looked at."""
    cost = result.costs[tier]
    size = cost.merit.value / result.limit(tier)
    return size > 1, cost.looks, size


def _choices(table: Table, merit: Merit) -> list[OptionResult]:
    """A kind that is all that its action ever offers is left out."""
    taken = table.ordinary["taken"]
    chances = taken + table.ordinary["left"]
    offered = [option for index, option in enumerate(table.options) if chances[..., index].any()]
    kinds = Counter(option.action for option in offered if option.kind)
    results = []
    for index, option in enumerate(table.options):
        if option in offered and (not option.kind or kinds[option.action] > 1):
            use = float(taken[..., index].sum() / chances[..., index].sum())
            results.append(OptionResult(option, float(chances[..., index].mean()), use, _SLIGHT * merit.spread))
    return results


def _look(table: Table, merit: Merit, result: OptionResult, tier: Tier, risk: float) -> None:
    cost = result.costs[tier]
    cost.deals = deals_in_look(cost.looks, len(table.ordinary))
    cost.looks += 1
    bound = table.restricted(result.option, tier, cost.deals)
    free = table.ordinary.where(np.isin(table.ordinary.deals, bound.deals))
    if len(bound) < FEWEST_DEALS:
        return
    merits = [merit.of(games)[games.watched] for games in (bound, free)]
    sides = (Deals(float(each.mean()), each, None, free.trainings) for each in merits)
    cost.merit = figure_of(Difference(*sides).estimate(risk))
    cost.wins = float((merit.wins(free)[free.watched] - merit.wins(bound)[bound.watched]).mean())
