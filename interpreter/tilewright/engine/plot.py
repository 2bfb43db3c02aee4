"""A game as its draws and answers, in a form that other rules can try to follow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tilewright.engine.actions import Refusal
from tilewright.engine.board import Spot
from tilewright.engine.match import Choice, Match
from tilewright.engine.state import Setup, State, Value, Values
from tilewright.language.program import Program
from tilewright.language.types import FEATURE, SEGMENT
from tilewright.reading.problems import Span

NO_FEATURE = -1


class Step(NamedTuple):
    """A choice, in which a segment is its `Spot`, and a feature that of one of its segments."""

    action: str | None
    arguments: Values = ()

    def choice(self, state: State) -> Choice:
        action = state.setup.program.actions.get(self.action or "")
        segments = [at for at, each in enumerate(action.moves.arguments if action else ()) if each.type == SEGMENT]
        move = [
            _found(state, value, is_segment=at in segments) if isinstance(value, Spot) else value
            for at, value in enumerate(self.arguments)
        ]
        return Choice(self.action, tuple(move))


@dataclass(frozen=True)
class Plot:
    players: int
    draws: Mapping[str, tuple[str, ...]]
    steps: tuple[Step, ...]
    seed: int = 0

    def setup(self, program: Program) -> Setup:
        dictated = {bag: tuple((thing, Span("draws")) for thing in drawn) for bag, drawn in self.draws.items()}
        return Setup(program, self.players, self.seed, dictated, asks_every_claim=True)


def step_of(choice: Choice, state: State) -> Step:
    arguments = state.setup.program.actions[choice.action].moves.arguments if choice.action else ()
    pairs = zip(choice.move, arguments, strict=True)
    return Step(
        choice.action, tuple(state.board.spots[v] if each.type in (FEATURE, SEGMENT) else v for v, each in pairs)
    )


def objection(match: Match, step: Step, player: int | None = None) -> Refusal | None:
    """Why the step cannot be taken now, by that player or whoever is to decide."""
    state = match.state
    decision = match.state.decision
    if decision is None:
        return Refusal("the game is over", 0)
    if player not in (None, decision.player):
        return Refusal(f"it is player {decision.player + 1} who decides next", 0)
    if step.action is None:
        return Refusal("the decision is required", 0, decision.span) if decision.required else None
    offer = next((each for each in (*decision.offers, *decision.barred) if each.action == step.action), None)
    generator = match.machine.generators.get(step.action)
    move = step.choice(state).move
    if offer is None or generator is None or len(move) != len(generator.arguments):
        return Refusal(f"there is no such `{step.action}` on offer", 0)
    with match.stopping(state):
        state.steps = 0
        return generator.refusal(
            state, decision.player, offer.given, move, [f"its {a.name}" for a in generator.arguments]
        )


def _found(state: State, spot: Spot, *, is_segment: bool) -> Value:
    segment = state.board.segment_at(spot)
    if segment is None:
        return NO_FEATURE
    return segment if is_segment else state.board.feature_of[segment]
