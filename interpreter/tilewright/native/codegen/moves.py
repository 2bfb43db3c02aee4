"""An action's moves as one native function, which finds any, all, or one at random."""

from tilewright.engine.actions import turned_tiles
from tilewright.language.program import Requirement
from tilewright.native.codegen import analysis, items
from tilewright.native.codegen.formulas import Scope
from tilewright.native.kernel import chance
from tilewright.native.kernel.memory import ANY_MOVE, RANDOM_MOVE, SCRATCH_SIZE, GameMemory
from tilewright.native.llvm.ir import Value

# After so many illegal guesses it gives up, and the caller lists the moves.
_GUESSES = 48


class MoveWriter:
    """A random move is found by guessing each argument, until the guess is legal. That is fair, since no list of
    choices depends on another.
    """

    def __init__(self, scope: Scope, action: str, mode: Value) -> None:
        self.scope, self.mode, self.e, self.out = scope, mode, scope.e, scope.e.out
        plan = scope.compiler.plan
        self.number, self.size, self.moves = plan.actions[action], plan.move_size, plan.program.actions[action].moves
        self.given, self.is_sampled = len(self.moves.given), plan.is_sampled(action)
        uneven = plan.uneven_turns(action)
        self.turned = {turn: tile for tile, turn in turned_tiles(self.moves.arguments) if (tile, turn) not in uneven}
        self.found, self.end = self.out.variable(0), self.out.label()
        self.is_free = analysis.chooses_freely(self.moves)
        self.tests = sorted(self.moves.requirements, key=self.is_put_off)
        self.ready: dict[int, items.Items] = {}

    def is_put_off(self, requirement: Requirement) -> bool:
        """A long loop can wait until the cheap tests have passed."""
        return self.is_free and analysis.is_long(requirement.condition)

    def level(self, requirement: Requirement) -> int:
        """How many arguments are known when it is tested."""
        if requirement.needs <= self.given:
            return self.given
        return len(self.moves.arguments) if self.is_put_off(requirement) else requirement.needs

    def write(self) -> None:
        e, out = self.e, self.out
        with e.releasing():
            self.require(self.scope, self.given, self.end)
            for index in reversed(range(self.given, len(self.moves.arguments))) if self.is_free else ():
                self.ready[index] = self.choices(self.scope, index)
                out.jump_if(out.compare("eq", self.ready[index].length or 0, 0), self.end)
            guesses = out.select(out.compare("eq", self.mode, RANDOM_MOVE), _GUESSES, 1) if self.is_sampled else 1
            with out.counting(0, guesses):
                self.choose(self.scope, self.given)
            out.at(self.end)
        e.finish(self.found.get())

    def require(self, scope: Scope, known: int, otherwise: str) -> None:
        for requirement in self.tests:
            if self.level(requirement) == known:
                with self.e.releasing():
                    holds = scope.value(requirement.condition)
                self.out.jump_unless(holds, otherwise)

    def choices(self, scope: Scope, index: int) -> items.Items:
        source = self.moves.arguments[index].source
        assert source is not None
        found = scope.items(source, ordered=analysis.can_fail_in(self.moves))
        return items.indexed(self.e, items.without_repeats(self.e, found))

    def choose(self, scope: Scope, index: int) -> None:
        e, out = self.e, self.out
        if index == len(self.moves.arguments):
            self.accept(scope)
            return
        with e.releasing():
            choices = self.ready.get(index) or self.choices(scope, index)
            assert choices.at and choices.length is not None
            start, stop = self.bounds(choices.length)
            if index + 1 < len(self.moves.arguments) or not isinstance(choices.length, int):
                e.spend(out.op("sub", stop, start))
            with out.counting(start, stop) as (position, skip):
                value = choices.at(position)
                if index in self.turned:
                    period = e.get(GameMemory.tile_period, self.argument(scope, self.turned[index]))
                    out.jump_if(out.compare("sge", value, period), skip)
                inner = scope.binding(index, value)
                self.require(inner, index + 1, skip)
                self.choose(inner, index + 1)

    def bounds(self, length: Value) -> tuple[Value, Value]:
        if not self.is_sampled:
            return 0, length
        start, stop = self.out.variable(0), self.out.variable(length)
        with self.out.when(self.out.compare("eq", self.mode, RANDOM_MOVE)):
            start.set(guess := self.e.call(chance.below, length))
            stop.set(self.out.add(guess, 1))
        return start.get(), stop.get()

    def argument(self, scope: Scope, index: int) -> Value:
        value = scope.variables[index]
        assert not callable(value)
        return value

    def accept(self, scope: Scope) -> None:
        e, out, earlier = self.e, self.out, self.found.get()
        self.found.set(out.add(earlier, 1))
        out.jump_if(out.compare("eq", self.mode, ANY_MOVE), self.end)
        at = out.add(e.get(GameMemory.moves_top), out.op("mul", earlier, self.size))
        e.outgrow_if(out.compare("sgt", at, SCRATCH_SIZE - 2 * self.size))
        arguments = [self.argument(scope, index) for index in range(len(self.moves.arguments))]
        for offset, value in enumerate([self.number, *arguments, *[0] * self.size][: self.size]):
            e.set(GameMemory.moves, value, out.add(at, offset))
        if self.is_sampled:
            out.jump_if(out.compare("eq", self.mode, RANDOM_MOVE), self.end)
