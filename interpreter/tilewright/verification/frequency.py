"""How often plain play meets a failure. The search steers towards failures, so its own games cannot say."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tilewright.engine.randomness import stream
from tilewright.native.instance import NativeRules
from tilewright.native.search.explorer import Effort, Explorer, Style
from tilewright.verification.budget import Budget
from tilewright.verification.findings import Frequency, Identity

# For each number of players.
_GAMES = 200
_MOST_WORK = 100_000
_ONE_GAME = Effort(games=1, work=1)


def in_random_play(
    rules: NativeRules, counts: Sequence[int], faults: Mapping[int, Identity], budget: Budget
) -> dict[Identity, list[Frequency]]:
    """`faults` says which failure each goal of the search stands for."""
    found: dict[Identity, list[Frequency]] = {identity: [] for identity in faults.values()}
    for players in counts:
        if budget.has_passed():
            break
        budget.progress("Seeing how often it happens", counts.index(players) / len(counts))
        games, failed = _play(Explorer(rules, players, stream(budget.seed, f"random {players}")), faults, budget)
        for identity, frequencies in found.items():
            frequencies.append(Frequency(players, games, failed[identity]))
    return found


def _play(explorer: Explorer, faults: Mapping[int, Identity], budget: Budget) -> tuple[int, Counter[Identity]]:
    """Whole games, in which each action on offer, and declining, is as likely as another."""
    even = Style(weights=(1,) * (1 + len(explorer.rules.program.actions)))
    failed = Counter[Identity]()
    games = 0
    work = 0
    while games < _GAMES and work < _MOST_WORK and not (games and budget.has_passed()):
        games += explorer.play_afresh(even, _ONE_GAME)
        work += explorer.work
        reached = [goal for goal in faults if goal in explorer.courses]
        failed.update({faults[goal] for goal in reached})
        for goal in reached:
            explorer.forget(goal)
    return games, failed
