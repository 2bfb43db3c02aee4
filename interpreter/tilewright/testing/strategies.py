"""Strategies for faces, tile sets, positions and games."""

from collections import Counter

import hypothesis
from hypothesis import strategies as st

from tilewright.api.game import Game
from tilewright.api.internal.arguments import Name
from tilewright.api.internal.seats import Bots
from tilewright.api.internal.testing import drawn_games, drawn_tiles
from tilewright.api.rules import AnyRules, Rules, load
from tilewright.testing import tally


def faces(tiles: Name = "safari") -> st.SearchStrategy[str]:
    """Sound faces in the terrains and symbols of a tile set, as a file writes them."""
    return drawn_tiles.faces(tiles)


def tile_sets(extends: Name = "safari", *, max_faces: int = 5) -> st.SearchStrategy[str]:
    """The texts of tile sets that add faces to that one."""
    return drawn_tiles.tile_sets(extends, max_faces)


def positions(
    rules: AnyRules, *, players: int | None = None, max_turns: int = 12, bots: Bots | None = None
) -> st.SearchStrategy[Game]:
    """Games that are stopped at some decision, in one of their first turns. The rest is as for `games`."""
    return drawn_games.played(_loaded(rules), players, bots, max_turns).map(_reported)


def games(rules: AnyRules, *, players: int | None = None, bots: Bots | None = None) -> st.SearchStrategy[Game]:
    """Finished games. With no `players`, any allowed number.

    With no `bots`, some are played by `greedy`, some in the styles of `verify`, and some by Hypothesis itself.
    """
    return drawn_games.played(_loaded(rules), players, bots, None).map(_reported)


def fired(game: Game) -> Counter[str]:
    """How often each rule has fired, and each action been taken. Those that never did are there too, with 0."""
    return drawn_games.fired(game)


def _loaded(rules: AnyRules) -> Rules:
    return rules if isinstance(rules, Rules) else load(rules)


def _reported(game: Game) -> Game:
    """Hypothesis prints a note only with an example that fails, and events with its statistics."""
    record = game.to_record()
    counts = fired(game)
    hypothesis.note(record)
    for name in +counts:
        hypothesis.event(f"{name} fired")
    tally.current.add(counts, record)
    return game
