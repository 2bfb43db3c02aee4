"""One of a model's networks while it is being trained: a small perceptron, stepped by Adam."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tilewright.native.kernel.trained.mind import EDGES, LAYER_WIDTHS, OUTPUTS
from tilewright.native.trained.model import Floats, Network

_MOMENTUM = 0.9
_MEMORY = 0.99
_EPSILON = 1e-6
_WEIGHT_DECAY = 0.02
# An input that hardly varies in the first games is scaled as if it varied this much.
_LEAST_SPREAD = 0.3


class Perceptron:
    """It works on inputs of mean 0 and spread 1, and gives point spreads. A `Network` has the plain units."""

    def __init__(
        self,
        names: Sequence[str],
        sample: Floats,
        start: Network | None,
        players: int,
        point_spread: float,
        chance: np.random.Generator,
    ) -> None:
        """`sample` has typical inputs. It begins as `start`, or else with outputs of 0."""
        self.names = tuple(names)
        self.point_spread = point_spread
        sample = sample if len(sample) else np.zeros((1, len(names)), np.float32)
        self.mean = sample.mean(axis=0)
        self.spread = np.maximum(sample.std(axis=0), _LEAST_SPREAD)
        self.used_outputs = [*range(players), *range(EDGES, EDGES + players)]
        layers = self._scaled(start.with_inputs(names)) if start else self._random(chance)
        # All the weights lie in one array, so that a step is a few operations.
        self.weights = np.concatenate([layer.ravel() for layer in layers]).astype(np.float32)
        self.gradient = np.zeros_like(self.weights)
        self.layers = _split(self.weights, layers)
        self.layer_gradients = _split(self.gradient, layers)
        self.momentum = np.zeros_like(self.weights)
        self.square = np.zeros_like(self.weights)
        self.steps = 0
        self._activations: list[Floats] = []

    def _random(self, chance: np.random.Generator) -> list[Floats]:
        widths = [len(self.names), *LAYER_WIDTHS[:-1]]
        hidden = [chance.normal(0, before**-0.5, (1 + before, after)) for before, after in pairwise(widths)]
        last = np.zeros((1 + widths[-1], len(self.used_outputs)))
        return [layer.astype(np.float32) for layer in (*hidden, last)]

    def _scaled(self, network: Network) -> list[Floats]:
        first, *middle, last = network.layers
        first = np.vstack([first[0] + self.mean @ first[1:], first[1:] * self.spread[:, None]])
        return [first, *middle, last[:, self.used_outputs] / self.point_spread]

    def network(self) -> Network:
        first, *middle, last = (layer.copy() for layer in self.layers)
        first[1:] /= self.spread[:, None]
        first[0] -= self.mean @ first[1:]
        outputs = np.zeros((len(last), OUTPUTS), np.float32)
        outputs[:, self.used_outputs] = last * self.point_spread
        return Network(self.names, (first, *middle, outputs))

    def standardise(self, inputs: Floats) -> None:
        inputs -= self.mean
        inputs /= self.spread

    def forward(self, inputs: Floats) -> Floats:
        self._activations = [inputs]
        for layer in self.layers[:-1]:
            sums = self._activations[-1] @ layer[1:]
            sums += layer[0]
            self._activations.append(np.maximum(sums, 0, out=sums))
        outputs = self._activations[-1] @ self.layers[-1][1:]
        outputs += self.layers[-1][0]
        return outputs

    def step(self, errors: Floats, rate: float) -> None:
        """`errors` say by how much each output of the last `forward` should rise."""
        ones = np.ones(len(errors), np.float32)
        for depth in reversed(range(len(self.layers))):
            self.layer_gradients[depth][0] = ones @ errors
            self.layer_gradients[depth][1:] = self._activations[depth].T @ errors
            if depth:
                errors = errors @ self.layers[depth][1:].T
                errors *= self._activations[depth] > 0
        self.steps += 1
        self.momentum += (1 - _MOMENTUM) * (self.gradient - self.momentum)
        self.square += (1 - _MEMORY) * (self.gradient * self.gradient - self.square)
        unbiased = (1 - _MEMORY**self.steps) ** 0.5 / (1 - _MOMENTUM**self.steps)
        self.weights *= 1 - rate * _WEIGHT_DECAY
        self.weights += rate * unbiased * self.momentum / (np.sqrt(self.square) + _EPSILON)


def _split(flat: Floats, shapes: Sequence[Floats]) -> list[Floats]:
    ends = np.cumsum([each.size for each in shapes])
    return [part.reshape(each.shape) for part, each in zip(np.split(flat, ends[:-1]), shapes, strict=True)]
