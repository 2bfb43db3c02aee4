"""What the draws were worth: each against others that could have come in its place, with the bot to play them all."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tilewright.reviewing.analyst import Analyst, Doubles, seeds_for

_OTHER_DRAWS = 24


class DrawLuck(NamedTuple):
    """`variance` is that of the draws that could have come."""

    player: int
    points: float
    variance: float


class Luck(NamedTuple):
    """Of all of one player's draws. `usual` is the standard deviation of `points` over games like this one."""

    points: float
    usual: float


def luck_of_deal(analyst: Analyst, seed: int, *, keeps_tiles: bool) -> list[DrawLuck]:
    """Of what the set-up draws."""
    analyst.go_to(0)
    seeds = seeds_for(seed, "deal", _OTHER_DRAWS)
    until = analyst.round if keeps_tiles else 0
    gains = analyst.play_on(seeds, until, until).worths - analyst.dealt_afresh(seeds, until, until).worths
    return _shared_out(gains)


def luck_of_step(analyst: Analyst, position: int, seed: int, *, keeps_tiles: bool) -> list[DrawLuck]:
    """It counts for the player whose turn it is. A tile that can be kept shows its worth only a round later."""
    step = analyst.steps[position]
    seeds = seeds_for(seed, f"luck {position}", _OTHER_DRAWS)
    until = step.turn + (analyst.round if keeps_tiles else 0)
    analyst.go_to(position)
    others = analyst.play_on_with_other_draws(seeds, until, until).worths
    analyst.go_to(position + 1)
    gains = analyst.play_on(seeds, until, until).worths - others
    return _luck(step.active, gains[:, step.active]) if step.turn else _shared_out(gains)


def luck_by_seat(draws: Iterable[DrawLuck], players: int) -> list[Luck]:
    own: Sequence[list[DrawLuck]] = [[] for _ in range(players)]
    for draw in draws:
        own[draw.player].append(draw)
    return [Luck(math.fsum(d.points for d in each), math.sqrt(sum(d.variance for d in each))) for each in own]


def _shared_out(gains: Doubles) -> list[DrawLuck]:
    """Before the first turn, a draw is nobody's. One's good luck is the others' bad, and must not count twice."""
    players = gains.shape[1]
    share = (players - 1) / players or 1
    return [luck for seat in range(players) for luck in _luck(seat, share * gains[:, seat])]


def _luck(player: int, gains: Doubles) -> list[DrawLuck]:
    known = gains[~np.isnan(gains)]
    return [DrawLuck(player, float(known.mean()), float(known.var()))] if len(known) else []
