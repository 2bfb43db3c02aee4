"""An action's moves as native functions, which find any one, all of them, or one at random.

`OrderedMoves` does just what the reference engine does, and so meets the same faults and takes the
same steps. `FreeMoves` is quicker. It serves an action that `Plan.chooses_freely`: its lists of choices
do not depend on each other, and nothing in choosing can fail, so candidates can be tried in any order.

Then a random move can be *guessed*. Each argument is picked at random from its list, and if the move
breaks a requirement, all are picked again. Every candidate is as likely as any other, and so is every
legal move. After `_GUESSES` misses it gives up, and the caller lists the moves and picks one.

Working in another order takes other steps. So `FreeMoves` notes, as skipped steps, the most that the
reference engine could take. Where that is much, it leaves the work to `OrderedMoves`.
"""

from collections.abc import Callable, Sequence

from tilewright.engine.actions import turned_tiles
from tilewright.language.program import Requirement
from tilewright.native.codegen import analysis, items
from tilewright.native.codegen.bounds import TOO_MANY_STEPS
from tilewright.native.codegen.formulas import Scope
from tilewright.native.codegen.hoisting import MOST_STEPS_TO_SKIP
from tilewright.native.codegen.items import Items
from tilewright.native.kernel import chance
from tilewright.native.kernel.memory import ANY_MOVE, EVERY_MOVE, RANDOM_MOVE, SCRATCH_SIZE, GameMemory
from tilewright.native.llvm.ir import Value
from tilewright.reading.limits import STEPS

_GUESSES = 48
_MOST_UNROLLED = 4
# An action that can never take more needs no ordered function beside its free ones.
_FEW_STEPS = STEPS // 8


class _MoveWriter:
    """The function gives how many moves it found. Unless its `mode` is ANY_MOVE, they stand at `moves_top`."""

    def __init__(self, scope: Scope, action: str, mode: Value) -> None:
        self.scope = scope
        self.action = action
        self.mode = mode
        self.e = scope.e
        self.out = scope.e.out
        self.plan = scope.compiler.plan
        self.moves = self.plan.program.actions[action].moves
        self.given = len(self.moves.given)
        self.sources = dict(enumerate(analysis.sources_of(self.moves), self.given))
        uneven = self.plan.uneven_turns(action)
        # For a rotation's position, that of its tile. Look-alikes of the uneven ones are dropped by `list_moves`.
        self.turned = {turn: tile for tile, turn in turned_tiles(self.moves.arguments) if (tile, turn) not in uneven}
        self.found = self.out.variable(0)
        self.end = self.out.label()

    def require(self, scope: Scope, requirements: Sequence[Requirement], otherwise: str) -> None:
        for requirement in requirements:
            with self.e.releasing():
                holds = scope.value(requirement.condition)
            self.out.jump_unless(holds, otherwise)

    def needing(self, known: int) -> list[Requirement]:
        """Those that the reference engine tests once so many arguments are known."""
        return [each for each in self.moves.requirements if max(each.needs, self.given) == known]

    def skip_look_alike(self, scope: Scope, turn: int, skip: str) -> None:
        period = self.e.get(GameMemory.tile_period, self.argument(scope, self.turned[turn]))
        self.out.jump_if(self.out.compare("sge", self.argument(scope, turn), period), skip)

    def argument(self, scope: Scope, index: int) -> Value:
        value = scope.variables[index]
        assert not callable(value)
        return value

    def store(self, scope: Scope) -> None:
        e = self.e
        out = self.out
        size = self.plan.move_size
        at = out.add(e.get(GameMemory.moves_top), out.op("mul", self.found.get(), size))
        e.outgrow_if(out.compare("sgt", at, SCRATCH_SIZE - 2 * size))
        arguments = [self.argument(scope, index) for index in range(len(self.moves.arguments))]
        padding = [0] * (size - 1 - len(arguments))
        for offset, value in enumerate([self.plan.actions[self.action], *arguments, *padding]):
            e.set(GameMemory.moves, value, out.add(at, offset))
        self.found.set(out.add(self.found.get(), 1))


class OrderedMoves(_MoveWriter):
    """Its `mode` is ANY_MOVE or EVERY_MOVE, and is known only at run time."""

    def write(self) -> None:
        with self.e.releasing():
            self.require(self.scope, self.needing(self.given), self.end)
            self.choose(self.scope, self.given, self.end)
            self.out.at(self.end)
        self.e.finish(self.found.get())

    def choose(self, scope: Scope, index: int, skip: str) -> None:
        e = self.e
        if index == len(self.moves.arguments):
            self.accept(scope, skip)
            return
        with e.releasing():
            listed = items.measured(e, scope.items(self.sources[index]))
            e.spend(items.length_of(e, listed))
            choices = items.indexed(e, items.without_repeats(e, listed))
            with scope.looping() as looping, self.out.counting(0, items.length_of(e, choices)) as (position, onward):
                inner = looping.binding(index, items.item_at(choices, position))
                self.require(inner, self.needing(index + 1), onward)
                self.choose(inner, index + 1, onward)

    def accept(self, scope: Scope, skip: str) -> None:
        with self.out.when(self.out.compare("eq", self.mode, ANY_MOVE)):
            self.found.set(1)
            self.out.jump(self.end)
        for turn in self.turned:
            self.skip_look_alike(scope, turn, skip)
        self.store(scope)


class FreeMoves(_MoveWriter):
    """Each `mode` has a function of its own."""

    def write(self) -> None:
        e = self.e
        out = self.out
        steps_before = e.get(GameMemory.steps)
        with e.releasing():
            self.require(self.scope, self.needing(self.given), self.end)
            if self.sources:
                self.search(steps_before)
            else:
                self.accept(self.scope)
            out.at(self.end)
        e.finish(self.found.get())

    def search(self, steps_before: Value) -> None:
        e = self.e
        out = self.out
        steps = e.get(GameMemory.steps)
        e.set(GameMemory.steps, 0)
        lists = {
            index: items.measured(e, self.scope.items(source, ordered=False)) for index, source in self.sources.items()
        }
        lengths = {index: items.length_of(e, listed) for index, listed in lists.items()}
        most_steps = self.most_steps(lengths)
        if self.plan.bounds.of_listing(self.action).steps > _FEW_STEPS:
            self.leave_if_costly(most_steps, steps_before)
        # The reference engine surely goes through the first list.
        e.set(GameMemory.steps, steps)
        e.spend(lengths[self.given])
        e.skip_steps(most_steps)
        for length in lengths.values():
            out.jump_unless(length, self.end)
        if self.mode != ANY_MOVE:
            lists = {index: items.indexed(e, items.without_repeats(e, listed)) for index, listed in lists.items()}
        self.try_candidates(lists)

    def try_candidates(self, lists: dict[int, Items]) -> None:
        """What the requirements take on the way is among the skipped steps, so it is not counted again."""
        e = self.e
        steps = e.get(GameMemory.steps)
        end = self.end
        self.end = self.out.label()
        tries = _GUESSES if self.mode == RANDOM_MOVE else 1
        with self.scope.looping() as scope, self.out.counting(0, tries):
            e.set(GameMemory.steps, 0)
            self.choose(scope, lists, self.given)
        self.out.at(self.end)
        e.set(GameMemory.steps, steps)
        self.end = end

    def most_steps(self, lengths: dict[int, Value]) -> Value:
        """That listing every move could take, in either engine's order."""
        out = self.out
        bounds = self.plan.bounds
        total: Value = 0
        for index in reversed(self.sources):
            testing = sum(bounds.of(each.condition).steps for each in self.tested_at(index + 1))
            for_each = out.add(total, 1 + _rounded_up(testing))
            making = _rounded_up(bounds.of(self.sources[index]).steps)
            total = out.add(out.op("mul", lengths[index], for_each), making)
            total = out.select(out.compare("sgt", total, TOO_MANY_STEPS), TOO_MANY_STEPS, total)
        return total

    def leave_if_costly(self, most_steps: Value, steps_before: Value) -> None:
        e = self.e
        out = self.out
        so_far = out.add(steps_before, e.get(GameMemory.skipped_steps))
        with out.when(out.compare("sgt", out.add(so_far, most_steps), MOST_STEPS_TO_SKIP)):
            e.set(GameMemory.steps, steps_before)
            if self.mode != RANDOM_MOVE:
                given = [self.argument(self.scope, index) for index in range(self.given)]
                ordered = self.scope.compiler.ordered_moves(self.action)
                self.found.set(out.call(ordered, e.game, self.scope.player(), self.mode, *given))
            out.jump(self.end)

    def tested_at(self, known: int) -> list[Requirement]:
        """One with a long loop is put off until the cheap ones have all passed."""
        every_level = range(self.given + 1, len(self.moves.arguments) + 1)
        long = [each for level in every_level for each in self.needing(level) if _is_long(each)]
        cheap = [each for each in self.needing(known) if not _is_long(each)]
        return cheap + long if known == len(self.moves.arguments) else cheap

    def choose(self, scope: Scope, lists: dict[int, Items], index: int) -> None:
        if index == len(self.moves.arguments):
            self.accept(scope)
            return
        with scope.looping() as looping:

            def try_choice(value: Value) -> None:
                skip = self.out.label()
                inner = looping.binding(index, value)
                if index in self.turned and self.mode != ANY_MOVE:
                    self.skip_look_alike(inner, index, skip)
                self.require(inner, self.tested_at(index + 1), skip)
                self.choose(inner, lists, index + 1)
                self.out.at(skip)

            self.each_choice(lists[index], index, try_choice)

    def each_choice(self, choices: Items, index: int, body: Callable[[Value], None]) -> None:
        length = items.length_of(self.e, choices)
        is_last = index + 1 == len(self.moves.arguments)
        is_cheap = not any(analysis.has_a_loop(each.condition) for each in self.tested_at(index + 1))
        if self.mode == RANDOM_MOVE:
            body(items.item_at(choices, self.e.call(chance.below, length)))
        elif is_last and is_cheap and choices.at and isinstance(length, int) and length <= _MOST_UNROLLED:
            for position in range(length):
                body(choices.at(position))
        else:
            items.each(self.e, choices, body)

    def accept(self, scope: Scope) -> None:
        if self.mode == ANY_MOVE:
            self.found.set(1)
        else:
            self.store(scope)
        if self.mode != EVERY_MOVE:
            self.out.jump(self.end)


def _is_long(requirement: Requirement) -> bool:
    return analysis.has_a_long_loop(requirement.condition)


def _rounded_up(steps: int) -> int:
    """To a power of two, so that a small change of a parameter leaves the code as it was."""
    return 1 << (steps - 1).bit_length() if steps else 0
