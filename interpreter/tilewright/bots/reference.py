"""The built-in bots on the reference engine. native/kernel/bots.py has them as machine code."""

import math

from tilewright.bots.tiers import Restriction
from tilewright.engine import hidden
from tilewright.engine.bot_settings import (
    CONTENDERS,
    DEPTH,
    FEW,
    HASTY_DEPTH,
    HASTY_WIDTH,
    MOST_TILES,
    OPTIONAL_WIDTH,
    WIDTH,
)
from tilewright.engine.faults import Fault
from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Stage, State

_FAILED = -math.inf


def random_choice(match: Match, chance: Stream, restriction: Restriction | None = None) -> Choice:
    """Evenly among the actions with a legal move, and declining; then evenly among that action's moves."""
    decision = match.state.decision
    assert decision is not None
    if restriction and restriction.style:
        with match.stopping(match.state):
            options = restriction.options(match.state)
        choices = options[chance.below(len(options))]
        return choices[chance.below(len(choices))]
    pick = chance.below(len(decision.offers) + (not decision.required))
    if pick == len(decision.offers):
        return DECLINE
    choices = match.choices(decision.offers[pick])
    return choices[chance.below(len(choices))]


def considered_choice(match: Match, chance: Stream, playouts: int, restriction: Restriction) -> Choice:
    """With no playouts, the move that looks best. With some, sequential halving among those that do."""
    match.rehearse()
    restriction.rehearse(match)
    decision = match.state.decision
    assert decision is not None
    thinker = _Thinker(restriction, chance)
    view = hidden.view(match.state, decision.player, chance.below(2**32))
    # Where the rules let hidden things decide what is legal, the view's moves may not be.
    moves = thinker.candidates(match.state, WIDTH if decision.required else OPTIONAL_WIDTH)
    totals = thinker.ranked(view, moves, DEPTH)[: CONTENDERS if playouts else 1]
    rounds = math.ceil(math.log2(len(totals)))
    while len(totals) > 1:
        for _ in range(max(1, playouts // (rounds * len(totals)))):
            seed = chance.below(2**32)
            trials = (_Thinker(restriction, Stream(seed)).playout(view, choice) for _, choice in totals)
            totals = [(total + more, choice) for (total, choice), more in zip(totals, trials, strict=True)]
        totals = sorted(totals, key=lambda pair: -pair[0])[: (len(totals) + 1) // 2]
    return totals[0][1]


class _Thinker:
    def __init__(self, restriction: Restriction, chance: Stream) -> None:
        self.machine = restriction.machine
        self.restriction = restriction
        self.chance = chance

    def candidates(self, state: State, width: int) -> list[Choice]:
        """All of an action's moves if they are few, and else so many at random. Declining comes first."""
        found = []
        for moves in filter(None, self.restriction.options(state)):
            action = moves[0].action
            if action is None:
                found.append(DECLINE)
                continue
            leads_with_a_tile = [tile for tile, _ in self.machine.generators[action].turned_tiles[:1]] == [0]
            tiles = len({choice.move[0] for choice in moves}) if leads_with_a_tile and width == WIDTH else 1
            tried = len(moves) if len(moves) <= FEW else min(width * min(tiles, MOST_TILES), len(moves))
            found += [moves.pop(self.chance.below(len(moves))) for _ in range(tried)]
        return found

    def ranked(self, state: State, moves: list[Choice], depth: int) -> list[tuple[float, Choice]]:
        """Best first, with ties in a random order."""
        worths = [(self.worth(state, choice, depth) if len(moves) > 1 else 0, choice) for choice in moves]
        return sorted(worths, key=lambda pair: (-pair[0], self.chance.below(2**32)))

    def worth(self, state: State, choice: Choice, depth: int) -> float:
        """The lead at the end of this turn, after the move and the player's best later ones."""
        assert state.decision is not None
        trial, player = state.copy(), state.decision.player
        try:
            self.machine.answer(trial, *choice)
            while trial.decision and trial.line == state.line:
                if trial.decision.player == player and depth:
                    return max(self.worth(trial, later, depth - 1) for later in self.candidates(trial, 1))
                self.machine.answer(trial, *self.candidates(trial, 1)[0])
            return self.lead(trial, player)
        except Fault:
            return _FAILED

    def lead(self, state: State, player: int) -> float:
        """Over the nearest rival, if the game had ended with the last turn, with each player's hint."""
        is_over = state.stage is Stage.OVER
        ending = state if is_over or state.at_last_line is None else state.at_last_line.copy()
        hints = [0 if is_over else self.hint(ending, seat) for seat in range(len(ending.scores))]
        self.machine.end_now(ending)
        teams = state.setup.teams
        totals = dict.fromkeys(teams, 0)
        for team, score, hint in zip(teams, ending.scores, hints, strict=True):
            totals[team] += score + hint
        return totals.pop(teams[player]) - max(totals.values(), default=0)

    def hint(self, state: State, player: int) -> int:
        return self.machine.hint(state, player) + self.restriction.points(state, player)

    def playout(self, state: State, choice: Choice) -> float:
        """The lead after the move, the rest of the turn, and a round in which everyone is greedy in a hurry."""
        assert state.decision is not None
        trial = hidden.view(state, state.decision.player, self.chance.below(2**32))
        try:
            self.machine.answer(trial, *choice)
            while trial.decision and trial.line <= state.line + max(2, len(state.scores)):
                moves = self.candidates(trial, HASTY_WIDTH if trial.decision.required else 1)
                self.machine.answer(trial, *self.ranked(trial, moves, HASTY_DEPTH)[0][1])
            return self.lead(trial, state.decision.player)
        except Fault:
            return _FAILED
