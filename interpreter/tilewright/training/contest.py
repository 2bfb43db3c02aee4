"""Trying a trained bot against `greedy`, since training can fail and a weak bot must not pass for a strong one."""

import math
from contextlib import closing

from tilewright.bots.builtin import GREEDY, TRAINED, BuiltIn
from tilewright.engine.transcript import GameStopped
from tilewright.native.instance import NativeRules
from tilewright.native.trained.model import Model
from tilewright.reading.limits import SHARES_OF_A_WIN
from tilewright.simulation.job import Simulation
from tilewright.simulation.workers import WorkerPool
from tilewright.training.store import Contest

# It stops at the first of these totals at which the trained bot is clearly ahead.
_GAMES = (40, 120, 400)
_CLEAR = 2.5  # standard errors
_SEED = 0xC0_47E5


def is_clear_win(contest: Contest) -> bool:
    """Shares lie between 0 and 1, so their mean bounds their variance."""
    variance = sum(share * (1 - share) for share in (contest.trained, contest.greedy))
    return contest.trained - contest.greedy > _CLEAR * math.sqrt(variance / max(1, contest.games))


def hold_contest(rules: NativeRules, players: int, model: Model, pool: WorkerPool) -> Contest:
    """Greedy's own share is measured too, since it is not one in so many where players can all win, or all lose."""
    greedy = BuiltIn(GREEDY, GREEDY)
    challenger = BuiltIn(TRAINED, TRAINED, model=model)
    contest = Contest(0, 0, 0)
    won = {challenger: 0, greedy: 0}
    for total in _GAMES:
        for seat in range(players):
            games = range(contest.games + seat, total, players)
            deals = range(seat * total + games.start, seat * total + games.start + len(games))
            for bot in won:
                seats = [bot if each == seat else greedy for each in range(players)]
                try:
                    with closing(pool.batches(Simulation(rules.program, seats, _SEED, rules), deals)) as batches:
                        won[bot] += sum(batch.win_shares[seat] for batch in batches)
                except GameStopped:
                    return contest  # the games that were asked for will stop too, and say why
        contest = Contest(total, won[challenger] / SHARES_OF_A_WIN / total, won[greedy] / SHARES_OF_A_WIN / total)
        if is_clear_win(contest):
            break
    return contest
