"""The trained bot, seated at any moment of a played game.

Native code cannot be handed a position, so it plays the record's moves. It goes by *steps*: a step is a move, or the
start of a turn, and runs on to the next decision or the end of the turn. A *position* is a number of steps taken.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.match import Choice
from tilewright.engine.randomness import stream
from tilewright.engine.state import Setup
from tilewright.native.arena import Arena
from tilewright.native.bridge import Bridge
from tilewright.native.codegen.plan import Unfit
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel import bots, flow
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.chance import STREAM_DRAWS, STREAM_WORDS, seed_streams
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.kernel.trained import second_guessing as kernel
from tilewright.native.kernel.trained.mind import POINT
from tilewright.native.kernel.trained.second_guessing import ONLOOKER
from tilewright.native.kernel.trained.valuing import FAILED
from tilewright.native.trained.model import Model
from tilewright.reviewing.history import History
from tilewright.training.self_play import win_shares

Doubles = NDArray[np.float64]
NativeMove = tuple[int, ...]
Script = tuple[NativeMove, ...]

TO_THE_END = m.NEVER


class Step(NamedTuple):
    """`answer` is an index among the game's, or None for the start of a turn. `draws` names the bags and dice used."""

    answer: int | None
    script: Script
    active: int
    turn: int
    draws: frozenset[str]
    is_news: bool  # to the player who moved


class Playouts(NamedTuple):
    """Each has a row for each playout and a column for each seat. The row is NaN where a rule failed."""

    worths: Doubles  # in points
    wins: Doubles


def seeds_for(seed: int, purpose: str, count: int) -> list[int]:
    """They owe nothing to the record's own seed, which knows the draws to come."""
    return [stream(seed, f"{purpose} {number}") for number in range(count)]


class Analyst:
    """For one thread. Raises Unfit if the game outgrows native code."""

    def __init__(self, rules: NativeRules, model: Model, setup: Setup, steps: Sequence[Step] = ()) -> None:
        dictated = {bag: [thing for thing, _ in draws] for bag, draws in setup.dictated_draws.items()}
        self.instance = Instance(rules, [Seat(bots.TRAINED, model=model)] * setup.players, dictated)
        self.setup = setup
        self.game = self.instance.game
        self.plan = self.instance.plan
        self.call = rules.runtime.call
        self.steps = steps
        self._restart()

    @property
    def turn(self) -> int:
        """The rules' own count, which is not always the record's."""
        return self.game.get(GameMemory.turn)

    @property
    def round(self) -> int:
        """So many turns bring everyone's reply, and the next turn of whoever has just moved."""
        return max(2, self.setup.players)

    def follow(self, history: History) -> list[Step]:
        """Finds the steps of that game."""
        self._restart()
        steps = []
        for index, (match, answer) in enumerate(zip(history.before, history.answers, strict=True)):
            while self.game.get(GameMemory.status) == m.HALTED:
                steps.append(self._noted_step(None, ()))
            move = Bridge(self.plan, match.state).move(Choice(answer.action, answer.move))
            steps.append(self._noted_step(index, (self._trimmed(move),)))
        self.steps = steps
        return steps

    def go_to(self, position: int) -> None:
        if position < self.position:
            self._restart()
        for step in self.steps[self.position : position]:
            self._take(step.script)

    def rated_moves(self, script: Script, seed: int) -> list[tuple[float, NativeMove]]:
        """What the decider could do after the script, the best first, each with a quick guess at its worth."""
        top = self._write(script)
        size = self.plan.move_size
        count = self.call(kernel.rate_moves, self.game.address, seed, len(script))
        words = self.game.read(GameMemory.moves, top, top + count * (size + 1))
        entries = (words[at : at + size + 1] for at in range(0, len(words), size + 1))
        rated = [(worth / POINT, self._trimmed(move)) for *move, worth in entries if worth != FAILED]
        return sorted(rated, key=lambda pair: -pair[0])

    def play_on(
        self, seeds: Sequence[int], until: int, careful_until: int, viewer: int = ONLOOKER, script: Script = ()
    ) -> Playouts:
        """From here to the end of the turn `until`, once for each seed. What the viewer cannot see is dealt anew."""
        self._write(script)
        rows = [self._play_once(self.game, viewer, seed, len(script), careful_until, until) for seed in seeds]
        return Playouts(*map(np.array, zip(*rows, strict=True)))

    def play_on_with_other_draws(self, seeds: Sequence[int], until: int, careful_until: int) -> Playouts:
        """As `play_on` would after the next step, had that step drawn afresh each time."""
        self._write(self.steps[self.position].script)
        rows = []
        for seed in seeds:
            self.call(kernel.redraw, self.game.address, ~seed)
            rows.append(self._play_once(self.instance.games[2], ONLOOKER, seed, 0, careful_until, until))
        return Playouts(*map(np.array, zip(*rows, strict=True)))

    def usual_length(self, seed: int) -> int:
        """The turns in one game between bots."""
        self.go_to(0)
        self.play_on([seed], TO_THE_END, 0)
        return self._spare_of(self.game).get(GameMemory.turn)

    def dealt_afresh(self, seeds: Sequence[int], until: int, careful_until: int) -> Playouts:
        """As `play_on` would at the first position, had the set-up drawn afresh each time."""
        deal = self.instance.games[2]
        rows = []
        for seed in seeds:
            self._set_up(deal, ~seed)
            rows.append(self._play_once(deal, ONLOOKER, seed, 0, careful_until, until))
        return Playouts(*map(np.array, zip(*rows, strict=True)))

    def draws_made(self) -> dict[str, int]:
        """By bag or die."""
        first = self.plan.streams_at + STREAM_DRAWS
        streams = self.plan.streams.items()
        return {name: self.game.get(GameMemory.slots, first + STREAM_WORDS * number) for name, number in streams}

    def _play_once(
        self, start: Arena, viewer: int, seed: int, length: int, careful_until: int, until: int
    ) -> tuple[Doubles, Doubles]:
        players = self.setup.players
        self.call(kernel.play_on, start.address, viewer, seed, length, careful_until, until)
        if not self.call(kernel.appraise, start.address, self.instance.opening.address, viewer):
            return np.full(players, np.nan), np.full(players, np.nan)
        top = start.get(GameMemory.moves_top)
        worths = np.array(start.read(GameMemory.moves, top, top + players)) / POINT
        return worths, win_shares(self._spare_of(start).get(GameMemory.winners), players).astype(np.float64)

    def _spare_of(self, game: Arena) -> Arena:
        games = self.instance.games
        return games[games.index(game) + 1]

    def _trimmed(self, move: Sequence[int]) -> NativeMove:
        """Without the words that its action does not use, so that equal moves compare equal."""
        actions = list(self.plan.program.actions.values())
        arguments = 0 if move[0] == m.DECLINE else len(actions[move[0]].moves.arguments)
        return tuple(move[: 1 + arguments])

    def _write(self, script: Script) -> int:
        size = self.plan.move_size
        words = [word for move in script for word in (*move, *[0] * (size - len(move)))]
        self.game.write(GameMemory.moves, words)
        self.game.set(GameMemory.moves_top, len(words))
        return len(words)

    def _set_up(self, game: Arena, seed: int) -> None:
        self.call(flow.copy_game, game.address, self.instance.opening.address)
        self.call(seed_streams, game.address, seed)
        game.set(GameMemory.halt_turn, 0)
        self.call(flow.run, game.address, 0)

    def _restart(self) -> None:
        self._set_up(self.game, self.setup.seed)
        self.position = 0

    def _take(self, script: Script) -> None:
        self._write(script)
        self.call(kernel.take_step, self.game.address)
        self.position += 1
        if self.game.get(GameMemory.status) >= m.FAULT:
            raise Unfit("the game has outgrown its memory")

    def _noted_step(self, answer: int | None, script: Script) -> Step:
        player = self.game.get(GameMemory.decider)
        seen = self.call(kernel.sightings, self.game.address, player)
        made = self.draws_made()
        self._take(script)
        draws = frozenset(name for name, count in self.draws_made().items() if count != made[name])
        is_news = self.call(kernel.sightings, self.game.address, player) != seen
        return Step(answer, script, self.game.get(GameMemory.active), self.turn, draws, is_news)
