"""Many games between bots, as a job for a worker pool."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tilewright.bots.builtin import Bot, BuiltIn, any_thinks, native_seats, seat_streams
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.randomness import game_seed
from tilewright.engine.state import Setup
from tilewright.language.program import Program
from tilewright.simulation.engine_choice import compile_with_measures
from tilewright.simulation.tally import Tally

if TYPE_CHECKING:
    from tilewright.native.instance import NativeRules
    from tilewright.simulation.native_games import NativeGames


class Simulation:
    """With `native` rules, games run natively. If a bot is written in Python, only the other bots' thinking does."""

    def __init__(self, program: Program, bots: Sequence[Bot], seed: int, native: "NativeRules | None" = None) -> None:
        self.machine = native.machine if native else Machine(program)
        self.bots = bots
        self.seed = seed
        self.native = native
        self.is_all_native = native is not None and all(isinstance(bot, BuiltIn) for bot in bots)
        self._by_thread: dict[int, NativeGames] = {}
        self.is_stopping = False

    def play_game(self, seed: int, observe: Callable[[Match], None] = lambda _: None) -> Match:
        """On the reference engine. `observe` sees each decision."""
        setup = Setup(self.machine.program, len(self.bots), seed)
        if self.native and not self.is_all_native and any_thinks(self.bots):
            from tilewright.native.lockstep import Lockstep

            match: Match = Lockstep(self.native, setup, native_seats(self.bots), compares=False)
        else:
            match = Match(self.machine, setup, checks_invariants=False)
        streams = seat_streams(seed, len(self.bots))
        while decision := match.state.decision:
            observe(match)
            match.take(self.bots[decision.player].choose(match, streams[decision.player]))
        return match

    def native_games(self) -> "NativeGames":
        """This thread's."""
        from tilewright.simulation.native_games import NativeGames

        assert self.native is not None
        if (thread := threading.get_ident()) not in self._by_thread:
            self._by_thread[thread] = NativeGames(self.native, self.bots, self.seed, self.play_game)
        return self._by_thread[thread]

    def play(self, games: range) -> Tally:
        """Raises GameStopped."""
        tally = Tally()
        if self.is_all_native:
            native = self.native_games()
            return tally if self.is_stopping else native.play(games)
        for game in games:
            tally.count(self.play_game(game_seed(self.seed, game)))
        return tally

    def interrupt(self) -> None:
        self.is_stopping = True
        for native in list(self._by_thread.values()):
            native.instance.interrupt()

    def release(self) -> None:
        self._by_thread = {}
        self.is_stopping = False

    def __reduce__(self) -> tuple[Callable[..., "Simulation"], tuple[object, ...]]:
        return _compiled_anew, (self.machine.program, self.bots, self.seed, self.native is not None)


def _compiled_anew(program: Program, bots: Sequence[Bot], seed: int, natively: bool) -> Simulation:
    native = compile_with_measures(program, len(bots), lambda _: None) if natively else None
    return Simulation(program, bots, seed, native)
