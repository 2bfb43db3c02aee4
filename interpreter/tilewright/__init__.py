"""A workshop for tile-laying games, whose rules and tiles are YAML. `__all__` is the whole public API."""

from tilewright.api import Game, IllegalMoveError, MalformedMoveError, Move, RuleError, Rules, load, replay
from tilewright.engine.state import Discard, Event
from tilewright.reading.problems import Problem, TilewrightError

__all__ = [
    "Discard",
    "Event",
    "Game",
    "IllegalMoveError",
    "MalformedMoveError",
    "Move",
    "Problem",
    "RuleError",
    "Rules",
    "TilewrightError",
    "load",
    "replay",
]
