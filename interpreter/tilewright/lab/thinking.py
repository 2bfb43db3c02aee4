"""The built-in bots on the reference engine. native/kernel/bots.py has them as machine code, where they are far quicker."""

import math

from tilewright.engine import hidden
from tilewright.engine.faults import Fault
from tilewright.engine.machine import Machine
from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Stage, State

_FAILED = -math.inf
# How many moves of one action are tried: for a required decision, and for any other.
_WIDTH, _OPTIONAL_WIDTH = 40, 8
_DEPTH = 3
_CONTENDERS, _PLAYOUT_TURNS = 8, 6


def random_choice(match: Match, chance: Stream) -> Choice:
    """Evenly among the actions with a legal move, and declining; then evenly among that action's moves."""
    decision = match.state.decision
    assert decision is not None
    pick = chance.below(len(decision.offers) + (not decision.required))
    if pick == len(decision.offers):
        return DECLINE
    choices = match.choices(decision.offers[pick])
    return choices[chance.below(len(choices))]


def greedy_choice(match: Match, chance: Stream) -> Choice:
    return _Thinker(match, chance).ranked()[0][1]


def searched_choice(match: Match, chance: Stream, playouts: int) -> Choice:
    """Sequential halving among the moves that look best, all of which meet the same draws."""
    thinker = _Thinker(match, chance)
    totals = dict.fromkeys((choice for _, choice in thinker.ranked()[:_CONTENDERS]), 0.0)
    rounds = math.ceil(math.log2(len(totals)))
    while len(totals) > 1:
        for _ in range(max(1, playouts // (rounds * len(totals)))):
            seed = chance.below(2**32)
            totals = {choice: total + thinker.playout(choice, seed) for choice, total in totals.items()}
        totals = dict(sorted(totals.items(), key=lambda pair: -pair[1])[: (len(totals) + 1) // 2])
    return next(iter(totals))


class _Thinker:
    def __init__(self, match: Match, chance: Stream) -> None:
        match.rehearse()
        assert match.state.decision is not None
        self.machine: Machine = match.machine
        self.player, self.chance = match.state.decision.player, chance
        self.view = hidden.view(match.state, self.player, chance.below(2**32))
        self.first = self.candidates(match.state, _WIDTH if match.state.decision.required else _OPTIONAL_WIDTH)

    def candidates(self, state: State, width: int, chance: Stream | None = None) -> list[Choice]:
        """All of an action's moves if they are few, and else so many at random."""
        decision, chance = state.decision, chance or self.chance
        assert decision is not None
        found = [] if decision.required else [DECLINE]
        for action, given in decision.offers:
            state.steps = 0
            moves = list(self.machine.generators[action].moves(state, decision.player, given))
            tried = len(moves) if len(moves) <= _OPTIONAL_WIDTH else min(width, len(moves))
            found += [Choice(action, moves.pop(chance.below(len(moves)))) for _ in range(tried)]
        return found

    def ranked(self) -> list[tuple[float, Choice]]:
        """Best first, with ties in a random order."""
        worths = [
            (self.worth(self.view, choice, _DEPTH) if len(self.first) > 1 else 0, choice) for choice in self.first
        ]
        return sorted(worths, key=lambda pair: (-pair[0], self.chance.below(2**32)))

    def worth(self, state: State, choice: Choice, depth: int) -> float:
        """The lead at the end of this turn, after the move and the player's best later ones."""
        trial = state.copy()
        try:
            self.machine.answer(trial, *choice)
            while trial.decision and trial.line == state.line:
                if trial.decision.player == self.player and depth:
                    return max(self.worth(trial, later, depth - 1) for later in self.candidates(trial, 1))
                self.machine.answer(trial, *self.candidates(trial, 1)[0])
            return self.lead(trial)
        except Fault:
            return _FAILED

    def lead(self, state: State) -> float:
        """As the last turn left it."""
        is_over = state.stage is Stage.OVER
        ending = state if is_over or state.at_last_line is None else state.at_last_line.copy()
        hints = [0 if is_over else self.machine.hint(ending, seat) for seat in range(len(ending.scores))]
        self.machine.end_now(ending)
        totals = [score + hint for score, hint in zip(ending.scores, hints, strict=True)]
        return totals.pop(self.player) - max(totals, default=0)

    def playout(self, choice: Choice, seed: int) -> float:
        trial, chance = hidden.view(self.view, self.player, seed), Stream(seed)
        try:
            self.machine.answer(trial, *choice)
            while trial.decision and trial.line <= self.view.line + _PLAYOUT_TURNS:
                options = self.candidates(trial, 1, chance)
                if trial.line == self.view.line and trial.decision.player == self.player:
                    options = [max(options, key=lambda option: self.worth(trial, option, 0))]
                self.machine.answer(trial, *options[chance.below(len(options))])
            return self.lead(trial)
        except Fault:
            return _FAILED
