"""Keeping what training has made in the cache folder. A file that is damaged is as if it were not there."""

import hashlib
import io
import json
from dataclasses import asdict, dataclass

import numpy as np

from tilewright.native.kernel.trained.mind import LAYER_WIDTHS
from tilewright.native.trained.model import Model, Network
from tilewright.reading.cache import CacheFiles
from tilewright.simulation.code_digest import code_digest

_MODELS = CacheFiles(".model", most=2000)
_CONTESTS = CacheFiles(".contest", most=500)


@dataclass(frozen=True)
class Contest:
    """The shares of a win that one seat took, among greedy players: as a trained bot, and as a greedy one."""

    games: int
    trained: float
    greedy: float


def key_of(*parts: object) -> bytes:
    """Other code may learn otherwise, so the code is part of every key."""
    return hashlib.sha256(repr((code_digest(), parts)).encode(errors="replace")).digest()


def keep_model(key: bytes, model: Model) -> None:
    about = {"inputs": {name: each.inputs for name, each in model.networks.items()}, "spread": model.point_spread}
    layers = [layer for network in model.networks.values() for layer in network.layers]
    written = io.BytesIO()
    np.savez(written, json.dumps(about), model.cue_weights, model.utility, *layers)
    _MODELS.write(key, written.getvalue())


def kept_model(key: bytes) -> Model | None:
    content = _MODELS.read(key)
    if content is None:
        return None
    text, cue_weights, utility, *layers = np.load(io.BytesIO(content)).values()
    about = json.loads(str(text))
    depth = len(LAYER_WIDTHS)
    networks = {
        name: Network(tuple(inputs), tuple(layers[depth * number : depth * (number + 1)]))
        for number, (name, inputs) in enumerate(about["inputs"].items())
    }
    return Model(networks, cue_weights, utility, about["spread"])


def keep_contest(key: bytes, contest: Contest) -> None:
    _CONTESTS.write(key, json.dumps(asdict(contest)).encode())


def kept_contest(key: bytes) -> Contest | None:
    content = _CONTESTS.read(key)
    return None if content is None else Contest(**json.loads(content))
