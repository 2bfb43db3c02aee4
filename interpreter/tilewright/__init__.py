"""A workshop for tile-laying games, whose rules and tiles are YAML. `__all__` is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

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

# pytest imports this package in every project, for the plugin. So a name is loaded only when it is used.
if TYPE_CHECKING:
    from tilewright.api import Game, IllegalMoveError, MalformedMoveError, Move, RuleError, Rules, load, replay
    from tilewright.engine.state import Discard, Event
    from tilewright.reading.problems import Problem, TilewrightError
else:
    _OUTSIDE_THE_API_MODULE = {
        "Event": "tilewright.engine.state",
        "Problem": "tilewright.reading.problems",
        "TilewrightError": "tilewright.reading.problems",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_OUTSIDE_THE_API_MODULE.get(name, "tilewright.api")), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
