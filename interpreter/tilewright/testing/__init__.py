"""Hypothesis strategies for your own property tests. `__all__` is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["faces", "fired", "games", "positions", "tile_sets"]

# pytest imports this package in every project, for the plugin. So a name is loaded only when it is used.
if TYPE_CHECKING:
    from tilewright.testing.strategies import faces, fired, games, positions, tile_sets
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("tilewright.testing.strategies"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
