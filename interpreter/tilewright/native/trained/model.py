"""All that a trained bot has learned. It is plain arrays, so it can be cached, and sent to another machine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Network:
    """Each layer has its biases as the first row, and then a row for each input. The outputs are in points."""

    inputs: tuple[str, ...]
    layers: tuple[Floats, ...]

    def with_inputs(self, names: Sequence[str]) -> "Network":
        """An input that is new to it has no weight."""
        first = np.zeros((1 + len(names), self.layers[0].shape[1]), np.float32)
        first[0] = self.layers[0][0]
        for row, name in enumerate(names, 1):
            if name in self.inputs:
                first[row] = self.layers[0][1 + self.inputs.index(name)]
        return Network(tuple(names), (first, *self.layers[1:]))


@dataclass(frozen=True, eq=False)
class Model:
    """`cue_weights` rank moves. `utility` has each seat's weights for the terms in kernel/trained/mind.py.

    `point_spread` is how much a turn usually changes a score. Whatever is measured in points is scaled by it, so a game
    that is scored in hundreds is learned as well as one that is scored in ones.
    """

    networks: Mapping[str, Network]
    cue_weights: Floats
    utility: Floats
    point_spread: float
