"""Each player's chance of winning: the share of games that they win when bots finish the game from there."""

import math

import numpy as np

from tilewright.reviewing.analyst import TO_THE_END, Analyst, seeds_for

PLAYOUTS = 100
# The work grows as the square of a game's length, so a long game is asked only every few turns.
_SQUARED_TURNS_A_STRIDE = 1750
_FEWEST_ASKED = 10
_LAST_TURNS = 6


def turns_to_ask(played: int, usual_length: int) -> list[int]:
    """From 0, the start, to the last that was played. The last turns of a game are cheap, so all of those are asked."""
    stride = max(1, min(math.ceil(usual_length**2 / _SQUARED_TURNS_A_STRIDE), usual_length // _FEWEST_ASKED))
    last = range(usual_length - _LAST_TURNS, usual_length)
    return [turn for turn in range(played + 1) if turn % stride == 0 or turn in last or turn == played]


def chances_at(analyst: Analyst, position: int, usual_length: int, seed: int) -> tuple[float, ...] | None:
    """A shared win is split. None if a rule stops most of the games."""
    analyst.go_to(position)
    # Near the end, the point or two that a bot misses in a hurry would decide the game.
    is_late = analyst.turn >= usual_length - _LAST_TURNS
    careful_until = analyst.turn + max(analyst.round, _LAST_TURNS if is_late else 0)
    wins = analyst.play_on(seeds_for(seed, "chance", PLAYOUTS), TO_THE_END, careful_until).wins
    wins = wins[~np.isnan(wins[:, 0])]
    return tuple(map(float, wins.mean(axis=0))) if len(wins) > PLAYOUTS / 2 else None
