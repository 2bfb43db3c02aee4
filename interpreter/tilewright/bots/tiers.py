"""Keeping a bot to its style on the reference engine, as native/kernel/tiers.py does."""

from tilewright.engine.machine import Machine
from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.state import State
from tilewright.language.styles import CheckedStyle, Tier


class Restriction:
    """One seat's. Its methods raise Fault."""

    def __init__(self, machine: Machine, player: int, style: CheckedStyle | None) -> None:
        self.machine = machine
        self.player = player
        self.style = style

    def options(self, state: State) -> list[list[Choice]]:
        """The moves of the best tier, by action. Declining comes first, if it is one of them."""
        decision = state.decision
        assert decision is not None
        groups = [] if decision.required else [[DECLINE]]
        for action, given in decision.offers:
            state.steps = 0
            moves = self.machine.generators[action].moves(state, decision.player, given)
            groups.append([Choice(action, move) for move in moves])
        if self.style is None or decision.player != self.player:
            return groups
        tiers = {choice: self._tier(state, choice) for group in groups for choice in group}
        best = max(tiers.values(), default=Tier.FREE)
        kept = ([choice for choice in group if tiers[choice] == best] for group in groups)
        return [group for group in kept if group]

    def _tier(self, state: State, choice: Choice) -> Tier:
        assert self.style is not None
        for test in self.style.tests.get(choice.action or "", ()):
            if test.condition is None or self.machine.evaluate(test.condition, state, self.player, choice.move):
                return test.tier
        return Tier.FREE

    def points(self, state: State, player: int) -> int:
        """What the style adds to the worth of a position."""
        if self.style is None or self.style.values is None or player != self.player:
            return 0
        return self.machine.evaluate(self.style.values, state, player)

    def rehearse(self, match: Match) -> None:
        """Asks the real game, so that a formula that fails stops it and does not just weaken the bot."""
        if self.style:
            with match.stopping(match.state):
                self.options(match.state)
                self.points(match.state, self.player)
