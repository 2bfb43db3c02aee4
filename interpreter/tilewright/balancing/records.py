"""What is kept of each game: a row of whole numbers, which can be journalled and sent between machines."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import prod

import numpy as np
from numpy.typing import NDArray

from tilewright.experiments.rows import Rows
from tilewright.experiments.statistics import Numbers

# The standings are kept at the ends of so many equal parts of a game.
PARTS = 10
NEVER_HAPPENED = -1


@dataclass(frozen=True)
class Layout:
    """A row has named blocks. Only the ordinary games keep more than the result.

    `things` are the tiles and tokens that can be drawn, each as its sort and its name.
    """

    players: int
    is_full: bool = False
    rules: tuple[str, ...] = ()
    things: tuple[tuple[str, str], ...] = ()
    options: int = 0

    @cached_property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        seats = self.players
        result: dict[str, tuple[int, ...]] = {"is_finished": (), "scores": (seats,), "won": (seats,)}
        if not self.is_full:
            return result
        return {
            **result,
            "turns": (seats,),
            "won_on_equal_turns": (seats,),  # had the game ended when the seats last had as many turns
            "standings": (PARTS, seats),
            "leading": (PARTS, seats),
            "points": (len(self.rules), seats),
            "drawn": (len(self.things),),
            "surplus": (seats, len(self.things)),  # draws less their chances, out of CERTAIN
            "offered": (self.options,),  # the option's action, whether or not there was a choice
            "taken": (seats, self.options),
            "left": (seats, self.options),
            "first_taken": (seats, self.options),  # the turn
            "first_left": (seats, self.options),
        }

    @cached_property
    def places(self) -> dict[str, slice]:
        sizes = [prod(shape) for shape in self.shapes.values()]
        ends = accumulate(sizes)
        return {name: slice(end - size, end) for name, size, end in zip(self.shapes, sizes, ends, strict=True)}

    @property
    def width(self) -> int:
        return sum(map(prod, self.shapes.values()))

    def row(self, **blocks: object) -> Rows:
        """A block that is not given is zeros."""
        row = np.zeros(self.width, np.int64)
        for name, block in blocks.items():
            row[self.places[name]] = np.ravel(np.asarray(block))
        return row


@dataclass(frozen=True)
class Games:
    """Finished games, with the `deals` that they were, and with trained bots the `trainings` that played them."""

    layout: Layout
    rows: Rows
    deals: NDArray[np.int64]
    trainings: NDArray[np.int64] | None

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, name: str) -> Numbers:
        return self.rows[:, self.layout.places[name]].reshape(len(self), *self.layout.shapes[name]).astype(float)

    def where(self, kept: NDArray[np.bool_]) -> "Games":
        trainings = None if self.trainings is None else self.trainings[kept]
        return Games(self.layout, self.rows[kept], self.deals[kept], trainings)

    @property
    def watched(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """As an index: in each game, the seat that plays otherwise than the rest, where one does."""
        return np.arange(len(self)), self.deals % self.layout.players


def shared_out(won: Numbers) -> Numbers:
    """A shared win is a part of one for each winner."""
    shares: Numbers = won / np.maximum(1, won.sum(axis=-1, keepdims=True))
    return shares


def over_rivals(values: Numbers) -> Numbers:
    """Each seat's less the mean of the others'. The seats are the second axis."""
    rivals = values.shape[1] - 1
    ahead: Numbers = values - (values.sum(axis=1, keepdims=True) - values) / max(1, rivals)
    return ahead
