"""One game played on both engines at once.

Native code has no words: it cannot read a move, explain a point or say why a move is refused. So wherever a person
sees a single game, the reference engine runs beside it, and the two are compared at every decision.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tilewright.engine.match import Choice, Match
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Setup, State
from tilewright.native.agreement import Agreement, Disagreement, agree
from tilewright.native.bridge import Bridge
from tilewright.native.codegen import analysis
from tilewright.native.codegen.plan import Unfit
from tilewright.native.fields import WORD_BITS
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel import bots, flow
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.chance import seed_streams
from tilewright.native.kernel.memory import GameMemory

__all__ = ["Disagreement", "Lockstep"]


class Lockstep(Match):
    """If the game outgrows the native engine, `on_outgrown` is called, and the reference engine goes on alone."""

    def __init__(
        self,
        rules: NativeRules,
        setup: Setup,
        seats: Sequence[Seat] = (),
        on_outgrown: Callable[[], None] = lambda: None,
        *,
        compares: bool = True,
    ) -> None:
        super().__init__(rules.machine, setup, checks_invariants=compares)
        dictated = {bag: [thing for thing, _ in draws] for bag, draws in setup.dictated_draws.items()}
        self.instance = Instance(rules, seats or [Seat()] * setup.players, dictated)
        self.on_outgrown = on_outgrown
        self.compares = compares
        self.is_followed = True
        self._begin()
        self._settle()

    def _begin(self) -> None:
        instance = self.instance
        instance.keep(flow.LOGS_POINTS)
        instance.call(flow.copy_game, instance.opening.address)
        instance.call(seed_streams, self.state.setup.seed)
        instance.call(flow.run, 0)
        self._moves: list[list[int]] = []

    def _answer(self, move: list[int]) -> None:
        self._moves.append(move)
        self.instance.game.write(GameMemory.moves, move)
        self.instance.call(flow.answer, 0)

    def _settle(self) -> None:
        if self.instance.game.get(GameMemory.status) == m.FULL:
            self._outgrow()
        elif self.compares:
            self.compare()

    def _outgrow(self) -> None:
        self.is_followed = False
        self.on_outgrown()

    @contextmanager
    def _outgrowing(self) -> Iterator[None]:
        """The reference engine may come to a value that native code cannot hold, before native code notices."""
        try:
            yield
        except Unfit:
            self._outgrow()

    def copy(self) -> Match:
        return self._alone(super().copy())

    def view(self, player: int, seed: int) -> Match:
        return self._alone(super().view(player, seed))

    def _alone(self, other: Match) -> Match:
        assert isinstance(other, Lockstep)
        other.is_followed = False
        return other

    def take(self, choice: Choice) -> None:
        move = None
        if self.is_followed:
            with self._outgrowing():
                move = Bridge(self.instance.plan, self.state).move(choice)
        super().take(choice)
        if move is not None:
            self._answer(move)
            self._settle()

    def undo(self, answers: int = 1) -> None:
        super().undo(answers)
        if self.is_followed:
            kept = self._moves[: len(self.answers)]
            self._begin()
            for move in kept:
                self._answer(move)

    def ended(self, state: State) -> State:
        """Final scoring is compared where the game stands, unless it has decisions: the engines make those apart."""
        if self.is_followed and not self.finished and not analysis.can_wait(self.machine.program.ending):
            ending = super().ended(self.state)
            instance = self.instance
            spare = instance.games[-1]
            instance.rules.runtime.call(flow.copy_game, spare.address, instance.game.address)
            instance.rules.runtime.call(flow.end_now, spare.address)
            if spare.get(GameMemory.status) != m.FULL:
                agree("the final scores", spare.read(GameMemory.score, 0, len(ending.scores)), ending.scores)
        return super().ended(state)

    def suggestion(self, chance: Stream) -> Choice | None:
        if not self.is_followed:
            return None
        game = self.instance.game
        game.set(GameMemory.chance, chance.state)
        at = self.instance.call(bots.choose)
        chance.state = game.get(GameMemory.chance) % 2**WORD_BITS
        has_stopped = game.get(GameMemory.status) != m.WAITING
        game.set(GameMemory.status, m.WAITING)
        if has_stopped:
            return None
        plan = self.instance.plan
        return Bridge(plan, self.state).choice(game.read(GameMemory.moves, at, at + plan.move_size))

    def compare(self) -> None:
        """Raises Disagreement."""
        with self._outgrowing():
            Agreement(self.instance, self).check()
        if self.is_followed and self.instance.game.get(GameMemory.status) == m.FULL:
            self._outgrow()
