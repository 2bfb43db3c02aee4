"""Tracing one game, on either engine."""

from collections import Counter
from collections.abc import Sequence

from tilewright.bots.builtin import Bot, native_seats
from tilewright.engine.machine import Machine
from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.plot import objection, step_of
from tilewright.engine.state import Setup
from tilewright.engine.transcript import GameStopped
from tilewright.experiments.rows import Trace
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel import series, tracing
from tilewright.native.kernel.memory import OVER, GameMemory
from tilewright.native.search.courses import Naming
from tilewright.reading.limits import PLAYERS
from tilewright.simulation.job import Simulation
from tilewright.simulation.tally import measures_of


class NativeTracer:
    """It serves one thread."""

    def __init__(self, rules: NativeRules, other: NativeRules | None, bots: Sequence[Bot]) -> None:
        naming = Naming([each.plan for each in (rules, other) if each])
        self.instance = Instance(rules, native_seats(bots), more=naming.columns(rules.plan))
        self.rival = other and Instance(other, [Seat()] * len(bots), more=naming.columns(other.plan))
        self.players = len(bots)

    def trace(self, seed: int) -> Trace | None:
        """None if the game stopped."""
        instance = self.instance
        rival = self.rival
        game = instance.game
        players = self.players
        instance.keep(0)
        if rival:
            rival.call(tracing.start_following, rival.opening.address, seed)
        choices = instance.call(tracing.play_traced, instance.opening.address, rival.game.address if rival else 0, seed)
        totals = instance.take_totals()
        scores = instance.logged()
        plan = instance.plan
        numbers = range(len(plan.program.measures))
        measures = [
            instance.call(tracing.measured, number) for number in numbers if game.get(GameMemory.status) == OVER
        ]
        if game.get(GameMemory.status) != OVER:
            return None
        rules_at = series.SEAT_TOTALS
        actions_at = game.get(GameMemory.action_totals_at)
        actions = {action: actions_at + series.ACTION_TOTALS * number for action, number in plan.actions.items()}
        winners = game.get(GameMemory.winners)
        return Trace(
            scores=game.read(GameMemory.score, 0, players),
            winners=[seat for seat in range(players) if winners >> seat & 1],
            scores_by_turn=[scores[at : at + players] for at in range(0, len(scores), players)],
            choices=choices,
            mattered=bool(rival and not instance.call(tracing.ends_alike, rival.game.address)),
            points={rule: sum(totals[rules_at + PLAYERS * n :][:players]) for rule, n in plan.rules.items()},
            offered={action: totals[at + series.OFFERED] for action, at in actions.items()},
            taken={action: totals[at + series.TAKEN] for action, at in actions.items()},
            measures=measures,
            tied={action: totals[at + series.TIED] for action, at in actions.items()},
        )


def trace_by_reference(simulation: Simulation, other: Machine | None, seed: int) -> Trace:
    """Raises GameStopped."""
    choices: list[int] = []

    def count(match: Match) -> None:
        assert match.state.decision is not None
        choices.append(len(match.choices()) + (not match.state.decision.required))

    return trace_of(simulation.play_game(seed, count), other, sum(choices))


def trace_of(match: Match, other: Machine | None, choices: int) -> Trace:
    """Raises GameStopped if a measure fails."""
    state = match.state
    points = Counter[str]()
    for event in state.events:
        points[event.rule] += event.points
    measures = [value for _, value in measures_of(match)]
    turns = dict.fromkeys(answer.line for answer in match.answers if answer.is_in_a_turn)
    return Trace(
        scores=state.scores,
        winners=state.winners,
        scores_by_turn=[state.line_scores[line - 1] for line in turns],
        choices=choices,
        mattered=other is not None and not _ends_alike(match, other),
        points=points,
        offered=Counter(offer.action for answer in match.answers for offer in answer.decision.offers),
        taken=Counter(answer.action for answer in match.answers if answer.action),
        measures=measures,
        tied={},
    )


def _ends_alike(match: Match, other: Machine) -> bool:
    """Followed as a record is: it declines until it can make the next move."""
    state = match.state
    try:
        rival = Match(other, Setup(other.program, state.setup.players, state.setup.seed), checks_invariants=False)
        for answer in (each for each in match.answers if each.action):
            step = step_of(Choice(answer.action, answer.move), state)
            while objection(rival, step, answer.decision.player):
                if rival.state.decision is None or rival.state.decision.required:
                    return False
                rival.take(DECLINE)
            rival.take(step.choice(rival.state))
        while rival.state.decision and not rival.state.decision.required:
            rival.take(DECLINE)
    except GameStopped:
        return False
    return rival.finished and (rival.state.scores, rival.state.winners) == (state.scores, state.winners)
