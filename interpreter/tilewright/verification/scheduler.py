"""Sharing out the games of a native search, and shrinking what it finds."""

import random
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path
from typing import TypeVar

from tilewright.engine.randomness import stream
from tilewright.language import tree
from tilewright.native.instance import NativeRules
from tilewright.native.kernel.search import workspace as w
from tilewright.native.search.explorer import WHOLE, Course, Effort, Explorer, Style
from tilewright.reading.documents import is_builtin_file
from tilewright.verification.bounds import Bounds
from tilewright.verification.strategies import some_styles

T = TypeVar("T")

_ROUNDS, _MOST_IN_A_ROUND, _STYLES = 10, 100_000, 120
_SEQUEL_SHARE = 0.6
_UNKNOWN = 10  # how many turns further an unknown value is taken to be
_SHORT_TURNS, _PATIENCE_A_TURN = 5, 10
# Of the games: a tenth are short, a few whole, and the rest are edits. A small search has more whole ones.
_SHORT_SHARE, _WHOLE_SHARE, _FEWEST_WHOLE = 10, 200, 2000
# Work allowed for each game, so that a rulebook with very long games takes no longer than another.
_SHORT_WORK, _WHOLE_WORK, _EDIT_WORK = 40, 600, 40
_SPARE_WORK, _BATCH_WORK, _SHRINKING_WORK = 100_000, 1_000, 20_000
# The search dwells on what the designer wrote, more than on the game that it extends.
_OWN, _INHERITED, _OF_FEATURES, _PLAIN_EFFECTS = range(4)
_SHARES = {_OWN: 8, _INHERITED: 6, _OF_FEATURES: 5, _PLAIN_EFFECTS: 1}
SEARCH_TIME, SHRINKING_TIME = 0.6, 0.85


class Hunter:
    """For one number of players. What it finds depends on the seed, and not on the other hunters."""

    def __init__(self, explorer: Explorer, styles: Sequence[Style], seed: int, should_stop: Callable[[], bool]) -> None:
        self.explorer, self.styles, self.should_stop = explorer, styles, should_stop
        self.chance = random.Random(seed)
        self.games = self.whole_games = 0
        self._sorts = dict(_sorts_of_sites(explorer))

    def style(self) -> Style:
        return self.chance.choice(self.styles)

    def play(self, games: int, whole: int) -> None:
        explorer, chance = self.explorer, self.chance
        short = (games - whole) // _SHORT_SHARE

        def afresh(turns: Callable[[], int]) -> Callable[[Effort], int]:
            return lambda effort: explorer.play_afresh(self.style(), effort, turns())

        self._spend(short, _SHORT_WORK, afresh(lambda: chance.randint(1, _SHORT_TURNS)))
        self.whole_games += self._spend(whole, _WHOLE_WORK, afresh(lambda: WHOLE))
        goals = self._promising_goals()

        def from_a_goal(effort: Effort) -> int:
            turns = chance.choice((1, 2, 3, 6))
            if chance.random() < _SEQUEL_SHARE:
                return explorer.play_sequels(next(goals), self.style(), effort, turns)
            return explorer.play_edits(next(goals), self.style(), effort, added=turns)

        self._spend(games - short - whole, _EDIT_WORK, from_a_goal)

    def _spend(self, games: int, work_each: int, play: Callable[[Effort], int]) -> int:
        played, work, batch = 0, 0, max(1, games // 8)
        while (
            played < games
            and work < games * work_each + _SPARE_WORK
            and not (self.games + played and self.should_stop())
        ):
            played += play(Effort(min(batch, games - played), _BATCH_WORK))
            work += self.explorer.work
        self.games += played
        return played

    def _promising_goals(self) -> Iterator[int]:
        while True:
            sites: dict[int, list[int]] = defaultdict(list)
            for goal in sorted(self.explorer.courses):
                first = self.explorer.sites_at if goal >= self.explorer.sites_at else 0
                is_alone = not first and not w.FIRST_CROWD <= goal < w.FIRST_CLAIM
                sites[goal if is_alone else goal - (goal - first) % w.SITE_GOALS].append(goal)
            sorts: dict[int, list[list[int]]] = defaultdict(list)
            for site, goals in sites.items():
                sorts[_OF_FEATURES if site < w.FIRST_COUNT else self._sorts.get(site, _OWN)].append(goals)
            for sort in self.chance.choices(list(sorts), [_SHARES[sort] for sort in sorts], k=40):
                yield self._at_an_edge(self.chance.choice(sorts[sort]))

    def _at_an_edge(self, goals: Sequence[int]) -> int:
        """Most often a value whose neighbour is unknown or takes many more turns: a short way there may be near."""
        turns = {goal: self.explorer.courses[goal].turns for goal in goals}

        def promise(goal: int) -> float:
            beside = max(turns.get(other, turns[goal] + _UNKNOWN) for other in (goal - 1, goal + 1))
            return (min(_UNKNOWN, max(1, beside - turns[goal])) / (turns[goal] + _UNKNOWN)) ** 2

        return self.chance.choices(goals, list(map(promise, goals)))[0]

    def shrink(self, goal: int, patience: int) -> Course:
        """Until so many batches in a row have found nothing shorter."""
        explorer, idle = self.explorer, 0
        while idle < min(patience, _PATIENCE_A_TURN * (explorer.courses[goal].turns - 1)) and not self.should_stop():
            before = explorer.courses[goal]
            effort, slack = Effort(_SHRINKING_WORK, _SHRINKING_WORK), self.chance.choice((0, 0, 1, 2, 4))
            explorer.play_edits(goal, self.style(), effort, added=self.chance.choice((0, 0, 1, 2)), slack=slack)
            idle = 0 if explorer.courses[goal].turns < before.turns else idle + 1
        return explorer.courses[goal]


def worth_shrinking(leads: Sequence[tuple[Hunter, int]]) -> list[tuple[Hunter, int]]:
    """Of the leads to one fault: the shortest, and that with the fewest players."""
    return list(dict.fromkeys([*leads[:1], *sorted(leads, key=lambda lead: lead[0].explorer.players)[:1]]))


def _sorts_of_sites(explorer: Explorer) -> Iterator[tuple[int, int]]:
    is_inherited = cache(lambda file: is_builtin_file(file) or not Path(file).suffix)
    for number, (claim, _) in enumerate(explorer.rules.probes.claims):
        yield w.FIRST_CLAIM + number, _INHERITED if claim.is_built_in else _OWN
    for first, instance in zip(explorer.goals_at, explorer.instances, strict=True):
        yield first, _PLAIN_EFFECTS
        for node, site in instance.rules.probes.sites.items():
            has_values = isinstance(node, tree.Formula | tree.Transfer) and not isinstance(node, tree.Constant)
            is_own = isinstance(node, tree.Formula | tree.Effect) and not is_inherited(node.span.file)
            yield first + site, _PLAIN_EFFECTS if not has_values else _OWN if is_own else _INHERITED


class Hunt:
    """Raises Unfit."""

    def __init__(self, rules: NativeRules, counts: Sequence[int], bounds: Bounds, rival: NativeRules | None) -> None:
        self.bounds, self.was_cut_short = bounds, False
        self._time_share, self._is_interrupted = SEARCH_TIME, threading.Event()
        styles = some_styles(len(rules.program.actions), min(_STYLES, 8 + bounds.games), bounds.seed)
        seeds = {players: stream(bounds.seed, f"verify {players}") for players in counts}
        self.hunters = [
            Hunter(Explorer(rules, players, seed, rival), styles, seed, self._should_stop)
            for players, seed in seeds.items()
        ]

    def _should_stop(self) -> bool:
        is_late = self.bounds.has_passed(self._time_share)
        self.was_cut_short |= is_late
        return is_late or self._is_interrupted.is_set()

    def search(self, is_done: Callable[[float], bool]) -> None:
        """The fewest players get half of the games, since their games are the shortest and the most crowded."""
        games, parts = self.bounds.games, max(1, 2 * (len(self.hunters) - 1))
        rounds = max(1, min(_ROUNDS, games // (100 * parts)), games // _MOST_IN_A_ROUND)
        each = [games // parts] * len(self.hunters)
        each[0] += games - sum(each)
        whole_share = max(1 / _WHOLE_SHARE, min(0.5, _FEWEST_WHOLE / games))
        for number in range(rounds):
            self.bounds.progress("Searching", number / rounds)
            shares = [total * (number + 1) // rounds - total * number // rounds for total in each]
            jobs = [
                (hunter, share, round(share * whole_share + 0.49))
                for hunter, share in zip(self.hunters, shares, strict=True)
            ]
            self.in_parallel(lambda job: job[0].play(*job[1:]), jobs)
            if self.was_cut_short or is_done((number + 1) / rounds):
                break
        self._time_share = SHRINKING_TIME

    def shrink(self, goals: Iterable[tuple[Hunter, int]], patience: int) -> None:
        by_hunter: dict[Hunter, list[int]] = defaultdict(list)
        for hunter, goal in goals:
            by_hunter[hunter].append(goal)
        self.in_parallel(lambda hunter: [hunter.shrink(goal, patience) for goal in by_hunter[hunter]], list(by_hunter))

    def in_parallel(self, work: Callable[[T], object], jobs: Sequence[T]) -> None:
        with ThreadPoolExecutor(self.bounds.workers) as pool:
            futures = [pool.submit(work, job) for job in jobs]
            try:
                while wait(futures, timeout=0.2).not_done:  # on Windows, a wait with no limit is deaf to Ctrl-C
                    pass
            except BaseException:
                self._is_interrupted.set()
                raise
        for future in futures:
            future.result()

    def leads(self, is_wanted: Callable[[Explorer, int], bool]) -> list[tuple[Hunter, int]]:
        """The goals of that kind that were reached, with the shortest first."""
        found = [(h, goal) for h in self.hunters for goal in h.explorer.courses if is_wanted(h.explorer, goal)]
        return sorted(found, key=lambda lead: (lead[0].explorer.courses[lead[1]].turns, lead[0].explorer.players))
