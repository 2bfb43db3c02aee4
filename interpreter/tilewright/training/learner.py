"""Improving a model from its own games, by TD(λ) on the positions between turns."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from tilewright.native.codegen.inputs import NetworkInputs
from tilewright.native.kernel.trained.mind import POINT
from tilewright.native.trained.model import Floats, Model
from tilewright.training.perceptron import Perceptron
from tilewright.training.self_play import Batch

# How far a surprise is passed back through the turns before it.
LAMBDA = 0.7
_TURNS_PASSED_BACK = 32
# A surprise counts for no more than so many point spreads, or one freak game could undo the rest.
_LARGEST_ERROR = 10
BATCHES_REPLAYED = 100

# The cues of one move are blamed together, so each is moved by only a part of the error.
_CUE_RATE = 0.25
_CUE_DOUBT = 10


class Learner:
    def __init__(
        self, networks: Sequence[NetworkInputs], start: Model, first: Sequence[Batch], chance: np.random.Generator
    ) -> None:
        """`first` are games of the model `start`, which show what the inputs are usually like."""
        self.start = start
        self.chance = chance
        self.names = [network.name for network in networks]
        self.cue_weights = start.cue_weights.copy()
        self.recent: deque[Batch] = deque(maxlen=BATCHES_REPLAYED)
        self.perceptrons = [
            Perceptron(
                names=[each.name for each in network.inputs],
                sample=np.concatenate([batch.things[number].inputs for batch in first]),
                start=start.networks.get(network.name),
                players=len(start.utility),
                point_spread=start.point_spread,
                chance=chance,
            )
            for number, network in enumerate(networks)
        ]

    def model(self) -> Model:
        networks = {name: each.network() for name, each in zip(self.names, self.perceptrons, strict=True)}
        return Model(networks, self.cue_weights.copy(), self.start.utility, self.start.point_spread)

    def learn(self, batches: Sequence[Batch], steps: int, rate: float) -> Model:
        """It takes so many steps, on these games and on recent ones."""
        errors = sum(batch.cue_errors for batch in batches) / POINT
        self.cue_weights += _CUE_RATE * errors / (_CUE_DOUBT + sum(batch.cue_uses for batch in batches))
        for batch in batches:
            for perceptron, things in zip(self.perceptrons, batch.things, strict=True):
                perceptron.standardise(things.inputs)
            self.recent.append(batch)
        for index in self.chance.integers(len(self.recent), size=steps):
            self._step(self.recent[index], rate)
        return self.model()

    def _step(self, batch: Batch, rate: float) -> None:
        met = [pair for pair in zip(self.perceptrons, batch.things, strict=True) if len(pair[1].inputs)]
        prospects = np.zeros(batch.gains.size)
        for perceptron, things in met:
            prospects += np.bincount(things.targets.ravel(), perceptron.forward(things.inputs).ravel(), len(prospects))
        prospects_by_position = prospects.reshape(batch.gains.shape).astype(np.float32)
        errors = lambda_errors(batch, prospects_by_position, self.start.point_spread).ravel()
        for perceptron, things in met:
            perceptron.step(errors[things.targets], rate)


def lambda_errors(batch: Batch, prospects: Floats, point_spread: float) -> Floats:
    """By how much each prospect fell short of what followed. Like the prospects, they are in point spreads.

    The surprise at one step is its gain, plus the next position's prospect, less this one's. A position's error is its
    own surprise plus LAMBDA times the next position's error. That sum is taken in strides that double.
    """
    errors = batch.gains / point_spread - prospects
    errors[:-1] += batch.is_followed[:-1, None] * prospects[1:]
    errors *= batch.is_usable[:, None]
    passed_back = LAMBDA * batch.is_followed * batch.is_usable
    stride = 1
    while stride < _TURNS_PASSED_BACK:
        errors[:-stride] += passed_back[:-stride, None] * errors[stride:]
        passed_back[:-stride] *= passed_back[stride:].copy()
        stride *= 2
    return np.clip(errors, -_LARGEST_ERROR, _LARGEST_ERROR)
