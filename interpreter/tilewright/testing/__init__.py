"""Hypothesis strategies for your own property tests. `__all__` is the whole public API."""

from tilewright.testing.strategies import faces, games, positions, tile_sets

__all__ = ["faces", "games", "positions", "tile_sets"]
