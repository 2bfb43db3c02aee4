"""The native search for one number of players: which games to play next."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tilewright.engine.plot import Plot
from tilewright.language import tree
from tilewright.native.kernel.search import workspace as w
from tilewright.native.search.explorer import WHOLE, Course, Effort, Explorer, Style
from tilewright.reading.documents import is_builtin_file

# Of the games that are not whole, one in so many is a fresh, short one. The rest start from a known game.
_ONE_SHORT_IN = 10
_SHORT_TURNS = 5
_SEQUEL_SHARE = 0.6
_TURNS_ADDED = (1, 2, 3, 6)
# How many turns further an unknown value is taken to be.
_UNKNOWN = 10
_GOALS_DRAWN_AT_ONCE = 40
_FEWEST_BATCHES = 8
# Work allowed for each game, so that a rulebook with very long games takes no longer than another.
_SHORT_WORK = 40
_WHOLE_WORK = 600
_EDIT_WORK = 40
_SPARE_WORK = 100_000
_BATCH_WORK = 1_000


class _Origin(Enum):
    """Of a goal."""

    OWN = auto()
    INHERITED = auto()
    FEATURE = auto()
    PLAIN_EFFECT = auto()


# The search dwells on what the designer wrote, more than on the game that it extends.
_ATTENTION = {_Origin.OWN: 8, _Origin.INHERITED: 6, _Origin.FEATURE: 5, _Origin.PLAIN_EFFECT: 1}


class Searcher:
    """What it finds depends on the seed, and not on the searchers for other numbers of players."""

    def __init__(self, explorer: Explorer, styles: Sequence[Style], seed: int, should_stop: Callable[[], bool]) -> None:
        self.explorer = explorer
        self.styles = styles
        self.should_stop = should_stop
        self.chance = random.Random(seed)
        self.games = 0
        self.whole_games = 0
        self._origins = dict(_origins_of_sites(explorer))

    def style(self) -> Style:
        return self.chance.choice(self.styles)

    def play(self, games: int, whole: int) -> None:
        explorer = self.explorer
        chance = self.chance
        short = (games - whole) // _ONE_SHORT_IN

        def afresh(turns: Callable[[], int]) -> Callable[[Effort], int]:
            return lambda effort: explorer.play_afresh(self.style(), effort, turns())

        self._spend(short, _SHORT_WORK, afresh(lambda: chance.randint(1, _SHORT_TURNS)))
        self.whole_games += self._spend(whole, _WHOLE_WORK, afresh(lambda: WHOLE))
        goals = self._promising_goals()

        def from_a_goal(effort: Effort) -> int:
            turns = chance.choice(_TURNS_ADDED)
            if chance.random() < _SEQUEL_SHARE:
                return explorer.play_sequels(next(goals), self.style(), effort, turns)
            return explorer.play_edits(next(goals), self.style(), effort, added=turns)

        self._spend(games - short - whole, _EDIT_WORK, from_a_goal)

    def _spend(self, games: int, work_each: int, play: Callable[[Effort], int]) -> int:
        played = 0
        work = 0
        batch = max(1, games // _FEWEST_BATCHES)
        while played < games and work < games * work_each + _SPARE_WORK:
            if self.games + played and self.should_stop():
                break
            played += play(Effort(min(batch, games - played), _BATCH_WORK))
            work += self.explorer.work
        self.games += played
        return played

    def _promising_goals(self) -> Iterator[int]:
        while True:
            sites: dict[int, list[int]] = defaultdict(list)
            for goal in sorted(self.explorer.courses):
                sites[self._site_of(goal)].append(goal)
            by_origin: dict[_Origin, list[list[int]]] = defaultdict(list)
            for site, goals in sites.items():
                origin = _Origin.FEATURE if site < w.FIRST_COUNT else self._origins.get(site, _Origin.OWN)
                by_origin[origin].append(goals)
            weights = [_ATTENTION[origin] for origin in by_origin]
            for origin in self.chance.choices(list(by_origin), weights, k=_GOALS_DRAWN_AT_ONCE):
                yield self._at_an_edge(self.chance.choice(by_origin[origin]))

    def _site_of(self, goal: int) -> int:
        """The first goal of those that are values of the same thing."""
        if goal >= self.explorer.sites_at:
            return goal - (goal - self.explorer.sites_at) % w.SITE_GOALS
        if w.FIRST_CROWD <= goal < w.FIRST_CLAIM:
            return goal - goal % w.SITE_GOALS
        return goal

    def _at_an_edge(self, goals: Sequence[int]) -> int:
        """Most often a value whose neighbour is unknown or takes many more turns: a short way there may be near."""
        turns = {goal: self.explorer.courses[goal].turns for goal in goals}

        def promise(goal: int) -> float:
            beside = max(turns.get(other, turns[goal] + _UNKNOWN) for other in (goal - 1, goal + 1))
            return (min(_UNKNOWN, max(1, beside - turns[goal])) / (turns[goal] + _UNKNOWN)) ** 2

        return self.chance.choices(goals, list(map(promise, goals)))[0]


class Lead(NamedTuple):
    """A goal that native code has reached, and that the reference engine has yet to confirm."""

    searcher: Searcher
    goal: int

    @property
    def course(self) -> Course:
        return self.searcher.explorer.courses[self.goal]

    @property
    def players(self) -> int:
        return self.searcher.explorer.players

    def plot(self) -> Plot:
        return self.searcher.explorer.plot(self.course)


def _origins_of_sites(explorer: Explorer) -> Iterator[tuple[int, _Origin]]:
    is_inherited = cache(lambda file: is_builtin_file(file) or not Path(file).suffix)
    for number, (claim, _) in enumerate(explorer.rules.probes.claims):
        yield w.FIRST_CLAIM + number, _Origin.INHERITED if claim.is_built_in else _Origin.OWN
    for first, instance in zip(explorer.goals_at, explorer.instances, strict=True):
        yield first, _Origin.PLAIN_EFFECT
        for node, site in instance.rules.probes.sites.items():
            if isinstance(node, tree.Formula | tree.Transfer) and not isinstance(node, tree.Constant):
                yield first + site, _Origin.INHERITED if is_inherited(node.span.file) else _Origin.OWN
            else:
                yield first + site, _Origin.PLAIN_EFFECT
