"""One stage of training: some rounds of play and learning, from one model to a better one.

The work is measured in positions and not in seconds, and every game has a seed of its own. So the result does not
depend on the machine's speed, or on how many threads share the work.
"""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace

import numpy as np

from tilewright.native.kernel.trained.mind import CUES
from tilewright.native.trained.model import Model
from tilewright.training.learner import Learner
from tilewright.training.self_play import Batch, SelfPlay
from tilewright.training.utility import fit_utility, usual_utility

_POSITIONS_A_BATCH = 400
_MOST_GAMES_A_BATCH = 50
# A round has a batch for each of these: the share of its decisions that try an action at random. The wild ones reach
# positions that the bot's habits never would, such as being free of a debt that it always runs up.
_EXPLORATIONS = (0.03, 0.03, 0.05, 0.05, 0.1, 0.1, 0.3, 0.6)
_TRIAL_GAMES = 8
_TRIAL_EXPLORATION = 0.1


@dataclass(frozen=True)
class Stage:
    """The learning `rate` falls to nothing over its rounds."""

    rounds: int
    rate: float
    steps_a_round: int = 40


def untrained(players: int) -> Model:
    """It plays for the best lead if the game ended now."""
    return Model({}, np.zeros(CUES, np.float32), usual_utility(players), point_spread=1)


def run_stage(
    self_play: SelfPlay, model: Model, stage: Stage, seed: int, pool: Executor, after_round: Callable[[], None]
) -> Model:
    """All the work is done in the pool. `after_round` may raise, to stop it."""
    chance = np.random.default_rng(seed)

    def seeds(count: int) -> list[int]:
        return [int(each) for each in chance.integers(2**63, size=count)]

    trial = pool.submit(self_play.play, model, _TRIAL_EXPLORATION, seeds(_TRIAL_GAMES)).result()
    games_a_batch = round(_POSITIONS_A_BATCH * trial.games / max(1, len(trial.gains)))
    games_a_batch = max(1, min(games_a_batch, _MOST_GAMES_A_BATCH))
    model = _with_spread_of(trial, model)
    utility = pool.submit(fit_utility, self_play, model, seeds(_TRIAL_GAMES), chance.spawn(1)[0]).result()
    model = replace(model, utility=utility)

    def start_round(player: Model) -> list[Future[Batch]]:
        return [pool.submit(self_play.play, player, exploration, seeds(games_a_batch)) for exploration in _EXPLORATIONS]

    batches = [each.result() for each in start_round(model)]
    learner = Learner(self_play.rules.networks, model, batches, chance.spawn(1)[0])
    for number in range(stage.rounds):
        # The next round is played by the model as it was, so that no core waits for the learning.
        rate = stage.rate * (1 - number / stage.rounds)
        learned = pool.submit(learner.learn, batches, stage.steps_a_round, rate)
        playing = start_round(model) if number + 1 < stage.rounds else []
        model = learned.result()
        batches = [each.result() for each in playing]
        after_round()
    return model


def _with_spread_of(trial: Batch, model: Model) -> Model:
    """What the model has learned is scaled with it, which is right if all the points of the game were."""
    players = len(model.utility)
    gains = trial.gains[trial.is_usable > 0, :players]
    spread = float(np.sqrt(np.mean(gains**2))) if gains.any() else 1.0
    return replace(model, point_spread=spread)
