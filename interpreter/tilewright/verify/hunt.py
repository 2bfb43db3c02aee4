"""Sharing out the games of a native search, and shrinking what it finds."""

import random
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from tilewright.engine.randomness import stream
from tilewright.language import tree
from tilewright.native.explorer import WHOLE, Course, Effort, Explorer, Style
from tilewright.native.kernel import workspace as w
from tilewright.native.table import NativeRules
from tilewright.reading.documents import is_builtin_file
from tilewright.verify.bounds import Bounds
from tilewright.verify.strategies import some_styles

T = TypeVar("T")

_ROUNDS, _STYLES = 10, 120
_SHORT_TURNS, _PATIENCE_A_TURN = 5, 10
# Of the games: a quarter are short, a few whole, and the rest are edits. A small search has more whole ones.
_SHORT_SHARE, _WHOLE_SHARE, _FEWEST_WHOLE = 4, 50, 2000
# Work allowed for each game, so that a rulebook with very long games takes no longer than another.
_SHORT_WORK, _WHOLE_WORK, _EDIT_WORK = 40, 600, 40
_SPARE_WORK, _BATCH_WORK, _SHRINKING_WORK = 100_000, 2_000, 20_000
# The search dwells on what the designer wrote, more than on the game that it extends.
_OWN_WEIGHT = 8
SEARCH_TIME, SHRINKING_TIME = 0.6, 0.85


class Hunter:
    """For one number of players. What it finds depends on the seed, and not on the other hunters."""

    def __init__(self, explorer: Explorer, styles: Sequence[Style], seed: int, should_stop: Callable[[], bool]) -> None:
        self.explorer, self.styles, self.should_stop = explorer, styles, should_stop
        self.chance = random.Random(seed)
        self.games = self.whole_games = 0
        self._weights = dict(_site_weights(explorer))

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
        self._spend(
            games - short - whole,
            _EDIT_WORK,
            lambda effort: explorer.play_edits(next(goals), self.style(), effort, added=chance.choice((1, 2, 3, 6))),
        )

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
        """Most often a formula's highest or lowest value so far, since one beyond it may be near."""
        first_site = self.explorer.sites_at
        while True:
            groups: dict[int, list[int]] = defaultdict(list)
            for goal in sorted(self.explorer.courses):
                site = goal - (goal - first_site) % w.SITE_GOALS
                groups[site if goal >= first_site else w.FIRST_CROWD if goal < w.FIRST_CLAIM else goal].append(goal)
            weights = [self._weights.get(group, _OWN_WEIGHT) for group in groups]
            for goals in self.chance.choices(list(groups.values()), weights, k=20):
                yield self.chance.choice(
                    [goals[-1], goals[-1], self.chance.choice(goals[:2]), self.chance.choice(goals)]
                )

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


def _site_weights(explorer: Explorer) -> Iterator[tuple[int, float]]:
    builtin: dict[str, bool] = {}
    for first, table in zip(explorer.goals_at, explorer.tables, strict=True):
        for node, site in table.rules.probes.sites.items():
            file = node.span.file if isinstance(node, tree.Formula | tree.Effect) else ""
            if file not in builtin:
                builtin[file] = is_builtin_file(file) or not Path(file).suffix
            yield (
                first + site,
                (1 if builtin[file] else _OWN_WEIGHT) * (1 if isinstance(node, tree.Formula | tree.Move) else 0.2),
            )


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
        """The fewest players get twice the share, since their games are the shortest and the most crowded."""
        games, parts = self.bounds.games, len(self.hunters) + 1
        rounds = max(1, min(_ROUNDS, games // (100 * parts)))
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
            if is_done((number + 1) / rounds):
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
