"""Sharing out the games and the time of a native search."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import partial

from tilewright.engine.randomness import stream
from tilewright.native.instance import NativeRules
from tilewright.native.kernel.search.workspace import WHOLE_GAME
from tilewright.native.search.explorer import Explorer
from tilewright.verification import shrinking
from tilewright.verification.budget import Budget
from tilewright.verification.findings import Findings
from tilewright.verification.searcher import Lead, Searcher
from tilewright.verification.strategies import some_styles

# Between rounds, it looks whether it has found enough.
_USUAL_ROUNDS = 10
_FEWEST_IN_A_ROUND = 100
_MOST_IN_A_ROUND = 100_000
_FEWEST_STYLES = 8
_MOST_STYLES = 120
# Few games are whole, since those are slow. A small search has more of them, up to half.
_USUAL_WHOLE_SHARE = 1 / 200
_MOST_WHOLE_SHARE = 0.5
_WHOLE_GAMES_WANTED = 2000
# A search that the clock stops before so many whole games has not tested the rules.
_FEWEST_WHOLE_GAMES = 100
# The share of the time by which each stage ends. The rest is for checks on the reference engine.
_SEARCH_TIME = 0.6
_SHRINKING_TIME = 0.85
# On Windows, a wait with no limit is deaf to Ctrl-C.
_WAIT_SECONDS = 0.2


class Scheduler:
    """It has a searcher for each number of players. Raises Unfit."""

    def __init__(self, rules: NativeRules, counts: Sequence[int], budget: Budget, rival: NativeRules | None) -> None:
        self.was_cut_short = False
        self._time_share = _SEARCH_TIME
        self._is_interrupted = threading.Event()
        styles = some_styles(len(rules.program.actions), min(_MOST_STYLES, _FEWEST_STYLES + budget.games), budget.seed)
        seeds = {players: stream(budget.seed, f"verify {players}") for players in counts}
        self.searchers = [
            Searcher(Explorer(rules, players, seed, rival), styles, seed, self._should_stop)
            for players, seed in seeds.items()
        ]
        self.budget = budget.restarted()

    def _should_stop(self) -> bool:
        is_late = self.budget.has_passed(self._time_share)
        self.was_cut_short |= is_late
        return is_late or self._is_interrupted.is_set()

    def search(self, findings: Findings, is_done: Callable[[float], bool]) -> None:
        """The fewest players get half of the games, since their games are the shortest and the most crowded."""
        games = self.budget.games
        parts = max(1, 2 * (len(self.searchers) - 1))
        rounds = max(1, min(_USUAL_ROUNDS, games // (_FEWEST_IN_A_ROUND * parts)), games // _MOST_IN_A_ROUND)
        totals = [games // parts] * len(self.searchers)
        totals[0] += games - sum(totals)
        whole_share = max(_USUAL_WHOLE_SHARE, min(_MOST_WHOLE_SHARE, _WHOLE_GAMES_WANTED / games))
        for number in range(rounds):
            self.budget.progress("Searching", number / rounds)
            jobs = []
            for searcher, total in zip(self.searchers, totals, strict=True):
                share = total * (number + 1) // rounds - total * number // rounds
                jobs.append(partial(searcher.play, share, math.ceil(round(share * whole_share, 1))))
            self._in_parallel(jobs)
            if self.was_cut_short or is_done((number + 1) / rounds):
                break
        self._time_share = _SHRINKING_TIME
        findings.games = sum(searcher.games for searcher in self.searchers)
        if self.leads(WHOLE_GAME):
            findings.whole_games = sum(searcher.whole_games for searcher in self.searchers)
            findings.has_reached_an_end = True
        findings.is_inconclusive = self.was_cut_short and findings.whole_games < _FEWEST_WHOLE_GAMES

    def shrink(self, leads: Iterable[Lead], patience: int) -> None:
        by_searcher: dict[Searcher, list[Lead]] = defaultdict(list)
        for lead in leads:
            by_searcher[lead.searcher].append(lead)

        def shrink_each(own: list[Lead]) -> None:
            for lead in own:
                shrinking.shrink_natively(lead, patience)

        self._in_parallel([partial(shrink_each, own) for own in by_searcher.values()])

    def _in_parallel(self, jobs: Sequence[Callable[[], None]]) -> None:
        with ThreadPoolExecutor(self.budget.workers) as pool:
            futures = [pool.submit(copy_context().run, job) for job in jobs]  # in the same language
            try:
                while wait(futures, timeout=_WAIT_SECONDS).not_done:
                    pass
            except BaseException:
                self._is_interrupted.set()
                raise
        for future in futures:
            future.result()

    def leads(self, wanted: int | Callable[[Explorer, int], bool]) -> list[Lead]:
        """To that goal, or to the goals of that kind, with the shortest first."""
        found = [
            Lead(searcher, goal)
            for searcher in self.searchers
            for goal in searcher.explorer.courses
            if (wanted(searcher.explorer, goal) if callable(wanted) else goal == wanted)
        ]
        return sorted(found, key=lambda lead: (lead.course.turns, lead.players))
