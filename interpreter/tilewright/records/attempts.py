"""Trying a record's moves with one set of draws after another."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.notation import WrittenMove
from tilewright.engine.state import State
from tilewright.engine.transcript import GameStopped
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Problem, Span, TilewrightError
from tilewright.records.record import Record
from tilewright.records.turns import TurnPlayer

Draws = Mapping[str, tuple[str, ...]]
DictatedDraws = dict[str, tuple[tuple[str, Span], ...]]

# A short record is allowed as much work as one of this many turns.
_LEAST_LINES = 50
_EVERY_ARGUMENT = 1_000_000


def changed(draws: Draws, bag: str, changes: Mapping[int, str]) -> Draws:
    return {**draws, bag: tuple(changes.get(index, thing) for index, thing in enumerate(draws[bag]))}


class Reach(NamedTuple):
    """How far an attempt got: whole lines, then moves of the next, then arguments of those that were refused."""

    lines: int
    moves: int = 0
    arguments: int = 0


@dataclass(frozen=True)
class Attempt:
    """`starts` has the game before each line that was begun. `refused` are the moves that were left when it failed."""

    starts: tuple[Match, ...]
    match: Match
    reach: Reach
    refused: tuple[WrittenMove, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def draws(self) -> Draws:
        return self.match.state.draws


class _Throwaway(Match):
    def undo(self, answers: int = 1) -> None:
        """After a fault it is not played on. Its checkpoints are of other draws, so it could not go back."""


class Attempts:
    """`lines_played` counts the work done."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.machine = Machine(record.program)
        self.unlisted = [name for name in (*record.program.bags, *record.program.dice) if name not in record.draws]
        self.lines_played = 0

    def allowance(self, plays: int) -> int:
        """What `lines_played` will be after the work of playing the whole record so many times."""
        return self.lines_played + plays * max(_LEAST_LINES, len(self.record.turns))

    def item_of(self, bag: str) -> str:
        bags = self.record.program.bags
        return bags[bag].item.name if bag in bags else "roll"

    def others(self, state: State, bag: str, index: int) -> list[str]:
        """What else that draw could have been, of all that is still to be had."""
        if bag in self.record.program.dice:
            left = tuple(map(str, state.setup.parameters[bag]))
        else:
            left = state.held[self.item_of(bag)].get(("pile", bag, None), ())
        return [thing for thing in dict.fromkeys(left) if thing != state.draws[bag][index]]

    def dictated(self, draws: Draws) -> DictatedDraws:
        span = self.record.turns[0].span
        found = {bag: tuple((thing, span) for thing in draws.get(bag, ())) for bag in self.unlisted}
        return {**self.record.draws, **found}

    def play(self, draws: Draws, earlier: Attempt | None = None) -> Attempt | None:
        """It goes on from where it first differs from the `earlier` one. None if the game cannot even begin."""
        dictated = self.dictated(draws)
        starts = list(earlier.starts) if earlier else []
        while starts and not self._agrees(starts[-1].state, draws):
            starts.pop()
        if starts:
            match = starts.pop().copy()
            match.state.setup = replace(match.state.setup, dictated_draws=dictated)
            return self._play_on(match, starts)
        try:
            match = _Throwaway(
                self.machine, replace(self.record.setup(), dictated_draws=dictated), checks_invariants=False
            )
        except GameStopped:
            return None
        return self._play_on(match, starts)

    def stop(self, attempt: Attempt) -> State:
        """Where the record stops, without what was drawn for the next turn."""
        match = attempt.match
        is_there = match.finished or self.record.turns[-1].goes_on
        return match.state if is_there else match.state.at_last_line or match.state

    def _agrees(self, state: State, draws: Draws) -> bool:
        return all(draws.get(bag, ())[: len(state.draws[bag])] == state.draws[bag] for bag in self.unlisted)

    def _play_on(self, match: Match, starts: list[Match]) -> Attempt:
        for done, turn in enumerate(self.record.turns[len(starts) :], len(starts)):
            starts.append(match.copy())
            self.lines_played += 1
            player = TurnPlayer(match, turn, done + 1)
            try:
                player.play(turn.goes_on)
            except GameStopped as stopped:
                # Where a rule fails after a legal move, that is the fault to tell, and not a refusal under other draws.
                is_a_bad_guess = stopped.problems[0].code == Code.IMPOSSIBLE_DRAW.label
                reach = Reach(done, len(turn.moves) - len(player.unused), _EVERY_ARGUMENT)
                return Attempt(tuple(starts), match, Reach(done) if is_a_bad_guess else reach, (), stopped.problems)
            except TilewrightError as error:
                accepted = sum(max(0, player.reasons[at].progress) for at in player.unused if at in player.reasons)
                reach = Reach(done, len(turn.moves) - len(player.unused), accepted)
                return Attempt(tuple(starts), match, reach, tuple(player.unused.values()), error.problems)
        return Attempt(tuple(starts), match, Reach(len(starts)))
