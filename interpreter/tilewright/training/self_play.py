"""Games of a model against itself, gathered as arrays to learn from."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilewright.native.arena import Arena
from tilewright.native.fields import Column
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel import bots
from tilewright.native.kernel.flow import copy_game
from tilewright.native.kernel.memory import CERTAIN, INTERRUPTED, OVER, GameMemory
from tilewright.native.kernel.trained import lessons
from tilewright.native.kernel.trained import mind as m
from tilewright.native.kernel.trained.mind import Mind
from tilewright.native.trained.model import Floats, Model

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Things:
    """Those of one kind. `targets` says, for each output of each, which prospect of which position it adds to."""

    inputs: Floats
    targets: Integers


@dataclass(frozen=True)
class Batch:
    """The positions of a few games, end to end. A position has two prospects for each seat: points, then an edge.

    `gains` is what each of those rose by up to the next position, or the end. It `is_followed` if the next position is
    of the same game, and `is_usable` unless the step from it was an experiment, or was cut short.
    """

    games: int
    things: Sequence[Things]
    gains: Floats
    is_followed: Floats
    is_usable: Floats
    cue_errors: Integers
    cue_uses: Integers


@dataclass(frozen=True)
class _Lesson:
    rows: Integers
    gains: Floats
    is_usable: NDArray[np.bool_]


class SelfPlay:
    """Any thread may play. Each has an instance of the rules to itself."""

    def __init__(self, rules: NativeRules, players: int) -> None:
        self.rules = rules
        self.players = players
        self._instances: dict[int, Instance] = {}

    def instance(self, model: Model, exploration: float) -> Instance:
        thread = threading.get_ident()
        if thread not in self._instances:
            self._instances[thread] = Instance(self.rules, [Seat(bots.TRAINED)] * self.players)
        instance = self._instances[thread]
        instance.load_model(model, is_learning=True).set(Mind.exploration, round(exploration * CERTAIN))
        return instance

    def interrupt(self) -> None:
        for instance in list(self._instances.values()):
            instance.interrupt()

    def play(self, model: Model, exploration: float, seeds: Sequence[int]) -> Batch:
        """A game that a rule stops is learned from as far as it went."""
        instance = self.instance(model, exploration)
        played = []
        for seed in seeds:
            instance.call(lessons.play_lesson, instance.opening.address, seed)
            played.append(self._lesson(instance, model))
            if instance.game.get(GameMemory.status) == INTERRUPTED:
                break
        return self._batch(played, instance)

    def _lesson(self, instance: Instance, model: Model) -> _Lesson:
        mind = instance.mind
        width = mind.get(Mind.lesson_width)
        positions = _read(mind, Mind.positions, mind.get(Mind.positions_used), m.POSITION_WIDTH)
        kept = min(mind.get(Mind.lesson_used), m.LESSON_SIZE) // width
        rows = _read(mind, Mind.lesson, kept, width)
        is_whole = instance.game.get(GameMemory.status) == OVER
        if mind.get(Mind.lesson_used) > m.LESSON_SIZE:
            positions = positions[: rows[-1, m.THING_POSITION]]
            rows = rows[rows[:, m.THING_POSITION] < len(positions)]
            is_whole = False
        scores = positions[:, m.POSITION_SCORES :][:, : self.players]
        final = instance.game.read(GameMemory.score, 0, self.players)
        gains = np.zeros((len(positions), 2 * self.players), np.float32)
        gains[:, : self.players] = np.diff(np.vstack([scores, final]), axis=0)
        is_usable = positions[:, m.IS_EXPLORED] == 0
        if is_whole:
            gains[-1:, self.players :] = m.EDGE_OF_A_WIN * model.point_spread * _edges(instance, final)
        else:
            is_usable[-1:] = False
        return _Lesson(rows, gains, is_usable)

    def _batch(self, played: Sequence[_Lesson], instance: Instance) -> Batch:
        lengths = [len(lesson.gains) for lesson in played]
        starts = np.cumsum([0, *lengths])
        rows = np.concatenate([lesson.rows for lesson in played])
        positions = rows[:, m.THING_POSITION] + np.repeat(starts[:-1], [len(lesson.rows) for lesson in played])
        seats = (rows[:, m.THING_ANCHOR, None] + np.arange(self.players)) % self.players
        targets = 2 * self.players * positions[:, None] + np.hstack([seats, seats + self.players])
        things = []
        for number, network in enumerate(self.rules.networks):
            own = rows[:, m.THING_NETWORK] == number
            inputs = rows[own, m.THING_INPUTS : m.THING_INPUTS + len(network.inputs)]
            things.append(Things(inputs.astype(np.float32), targets[own]))
        is_followed = np.ones(starts[-1], np.float32)
        is_followed[[end - 1 for end in starts[1:] if end]] = 0
        return Batch(
            games=len(played),
            things=things,
            gains=np.concatenate([lesson.gains for lesson in played]),
            is_followed=is_followed,
            is_usable=np.concatenate([lesson.is_usable for lesson in played]).astype(np.float32),
            cue_errors=_read(instance.mind, Mind.cue_error, 1, m.CUES)[0],
            cue_uses=_read(instance.mind, Mind.cue_uses, 1, m.CUES)[0],
        )


def _read(mind: Arena, column: Column, rows: int, width: int) -> Integers:
    return np.frombuffer(mind.buffer(column, rows * width), np.int64).reshape(rows, width).copy()


def win_shares(winners: int, players: int) -> Floats:
    """From a bit for each winner."""
    won = winners >> np.arange(players) & 1
    return (won / max(1, winners.bit_count())).astype(np.float32)


def _edges(instance: Instance, scores: Sequence[int]) -> Floats:
    """The part of the result that the scores do not explain: it is 0 if they would win the same on an empty table."""
    bare = instance.games[-1]
    instance.rules.runtime.call(copy_game, bare.address, instance.opening.address)
    bare.write(GameMemory.score, scores)
    by_score = instance.rules.runtime.call(lessons.winners_by_score, bare.address)
    return win_shares(instance.game.get(GameMemory.winners), len(scores)) - win_shares(by_score, len(scores))
