"""Learning how the scores bear on winning, by asking the rulebook's `winners` about many made-up final scores.

A logistic regression then says which way each seat should push each score. Where the highest score wins, that is its
own less its best rival's. Where the lowest wins the signs are turned round, and in a cooperative game all pull one way.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilewright.native.kernel.memory import OVER, GameMemory
from tilewright.native.kernel.trained import lessons
from tilewright.native.kernel.trained import mind as m
from tilewright.native.trained.model import Floats, Model
from tilewright.training.self_play import SelfPlay, win_shares

_QUESTIONS_A_GAME = 250
# Scores are made up at these multiples of their usual spread. The wide ones find a target that play does not reach.
_REACHES = (1, 1, 1, 3, 10)
# A bot only guesses the final scores, so the regression sees them blurred by this part of their spread.
_BLUR = 0.5
_RIDGE = 1e-3
_NEWTON_STEPS = 12
# A logistic curve is at its steepest a quarter, so a certain win is about this much on its scale.
_LOGIT_OF_A_WIN = 4
# A weight below this part of the largest is the regression's own noise.
_NEGLIGIBLE = 0.04

Doubles = NDArray[np.float64]


def usual_utility(players: int) -> Floats:
    """The lead over the best rival, for the first few games, before anything is known."""
    utility = np.zeros((players, m.TERMS), np.float32)
    utility[:, :players] = np.eye(players)
    utility[:, m.BEST_RIVAL] = -1 if players > 1 else 0
    return utility


def fit_utility(self_play: SelfPlay, model: Model, seeds: Sequence[int], chance: np.random.Generator) -> Floats:
    """From one game for each seed. If none of them ends, the model's own stands."""
    players = self_play.players
    instance = self_play.instance(model, exploration=0)
    made_up = []
    shares = []
    finals = []
    for seed in seeds:
        instance.call(lessons.play_lesson, instance.opening.address, seed)
        if instance.game.get(GameMemory.status) != OVER:
            continue
        finals.append(instance.game.read(GameMemory.score, 0, players))
        spread = max(float(np.std(finals)), 3 * model.point_spread)
        for reach in chance.choice(_REACHES, _QUESTIONS_A_GAME):
            level = np.mean(finals[-1]) + reach * spread * chance.normal()
            scores = np.rint(level + min(reach, 3) * spread * chance.normal(size=players))
            instance.game.write(GameMemory.score, map(int, np.clip(scores, -(2**30), 2**30)))
            shares.append(win_shares(instance.call(lessons.winners_by_score), players))
            made_up.append(scores + _BLUR * spread * chance.normal(size=players))
    if not finals:
        return model.utility
    utility = np.zeros((players, m.TERMS))
    for seat in range(players):
        terms = _terms(np.array(made_up), seat) / spread
        won = np.array(shares, np.float64)[:, seat] / max(float(np.max(shares)), 1e-9)
        utility[seat, : m.OWN_EDGE] = _logistic_weights(terms, won) / spread
    utility[:, m.OWN_EDGE] = _LOGIT_OF_A_WIN / (m.EDGE_OF_A_WIN * model.point_spread)
    return _in_points(utility)


def _terms(scores: Doubles, seat: int) -> Doubles:
    """As `utility_of` in kernel/trained/valuing.py has them. One that only repeats others is left at 0."""
    players = scores.shape[1]
    terms = np.zeros((len(scores), m.OWN_EDGE))
    terms[:, :players] = scores
    rivals = np.delete(scores, seat, axis=1)
    if players > 1:
        terms[:, m.LOWEST] = scores.min(axis=1)
    if players > 2:
        terms[:, m.BEST_RIVAL] = rivals.max(axis=1)
        terms[:, m.WORST_RIVAL] = rivals.min(axis=1)
    return terms


def _logistic_weights(terms: Doubles, won: Doubles) -> Doubles:
    design = np.hstack([terms - terms.mean(axis=0), np.ones((len(terms), 1))])
    weights = np.zeros(design.shape[1])
    ridge = _RIDGE * len(design) * np.eye(len(weights))
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(design @ weights / 2)) / 2
        curvature = (design.T * (chances * (1 - chances))) @ design + ridge
        weights += np.linalg.solve(curvature, design.T @ (won - chances) - ridge @ weights)
    return weights[:-1]


def _in_points(utility: Doubles) -> Floats:
    """Scaled so that each seat's largest weight is 1."""
    utility = utility / np.abs(utility).max(axis=1, keepdims=True)
    return np.where(np.abs(utility) < _NEGLIGIBLE, 0, utility).astype(np.float32)
