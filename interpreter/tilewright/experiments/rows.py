"""A finished game as a row of whole numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.language import tree
from tilewright.language.program import Program
from tilewright.language.walking import everything_in, parts_of

Rows = NDArray[np.int64]


class Trace(NamedTuple):
    """What either engine tells of a game. It `mattered` if the other rules would refuse it, or end it otherwise."""

    scores: Sequence[int]
    winners: Sequence[int]
    scores_by_turn: Sequence[Sequence[int]]
    choices: int
    mattered: bool
    points: Mapping[str, int]
    offered: Mapping[str, int]
    taken: Mapping[str, int]
    measures: Sequence[int]
    tied: Mapping[str, int]


@dataclass(frozen=True)
class Columns:
    players: int
    rules: tuple[str, ...]
    actions: tuple[str, ...]
    measures: tuple[str, ...]

    @classmethod
    def of(cls, program: Program, players: int) -> "Columns":
        routines = (node for node in everything_in(program.roots) if isinstance(node, tree.Routine))
        paying = {each.name for each in routines if each.name and _pays(each.body)}
        return cls(players, tuple(sorted(paying)), tuple(program.actions), tuple(m.name for m in program.measures))

    @cached_property
    def names(self) -> list[str]:
        seats = range(1, self.players + 1)
        return [
            *(f"{what}:p{seat}" for what in ("score", "won") for seat in seats),
            *("turns", "choices", "lead_changes", "comeback", "change_mattered"),
            *(f"points:{rule}" for rule in self.rules),
            *(f"{what}:{action}" for what in ("offered", "taken") for action in self.actions),
            *(f"measure:{name}" for name in self.measures),
            *(f"tied:{action}" for action in self.actions),
        ]

    def row(self, trace: Trace) -> list[int]:
        by_turn = trace.scores_by_turn
        return [
            *trace.scores,
            *(seat in trace.winners for seat in range(self.players)),
            *(len(by_turn), trace.choices, lead_changes([*by_turn, trace.scores])),
            *(is_comeback(by_turn, trace.winners), trace.mattered),
            *(trace.points.get(rule, 0) for rule in self.rules),
            *(counts.get(action, 0) for counts in (trace.offered, trace.taken) for action in self.actions),
            *trace.measures,
            *(trace.tied.get(action, 0) for action in self.actions),
        ]


def _pays(node: object) -> bool:
    """Under its own name: by itself, or by a procedure."""
    if isinstance(node, tree.Formula) or (isinstance(node, tree.Routine) and node.name):
        return False
    return isinstance(node, tree.Score) or any(map(_pays, parts_of(node)))


def lead_changes(scores: Sequence[Sequence[int]]) -> int:
    """Taking the first lead is none, and a tie does not end a lead."""
    leaders = [each.index(top) for each in scores if each.count(top := max(each)) == 1]
    return sum(one != other for one, other in pairwise(leaders))


def is_comeback(scores_by_turn: Sequence[Sequence[int]], winners: Sequence[int]) -> bool:
    """Whether every winner was behind after two thirds of the turns."""
    played = 2 * len(scores_by_turn) // 3
    return bool(played and winners) and all(
        scores_by_turn[played - 1][w] < max(scores_by_turn[played - 1]) for w in winners
    )


@dataclass(frozen=True)
class GameRows:
    """`bots` are the names in their order in the first game. If they `rotate`, each moves up a seat every game.

    With trained bots, `trainings` says which played each game.
    """

    columns: Columns
    rows: Rows
    bots: tuple[str, ...]
    rotate: bool
    first: int = 0
    trainings: Rows | None = None

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        """A rule or action that these rules lack has zeros."""
        names = self.columns.names
        return self.rows[:, names.index(name)].astype(float) if name in names else np.zeros(len(self.rows))

    @property
    def scores(self) -> NDArray[np.float64]:
        return self.rows[:, : self.columns.players].astype(float)

    @property
    def won(self) -> NDArray[np.float64]:
        return self.rows[:, self.columns.players : 2 * self.columns.players].astype(float)

    @property
    def win_shares(self) -> NDArray[np.float64]:
        shares: NDArray[np.float64] = self.won / np.maximum(1, self.won.sum(axis=1, keepdims=True))
        return shares

    @cached_property
    def seating(self) -> NDArray[np.str_]:
        """The bot in each seat of each game."""
        deals = self.first + np.arange(len(self.rows))
        shifts = deals if self.rotate else np.zeros_like(deals)
        seated: NDArray[np.str_] = np.array(self.bots)[(np.arange(len(self.bots)) - shifts[:, None]) % len(self.bots)]
        return seated


def tied_actions(results: Iterable[GameRows]) -> list[str]:
    """Those that the bots took mostly when they saw nothing to choose by."""
    found = (
        action
        for games in results
        for action in games.columns.actions
        if games[f"tied:{action}"].sum() > games[f"taken:{action}"].sum() / 2
    )
    return list(dict.fromkeys(found))
