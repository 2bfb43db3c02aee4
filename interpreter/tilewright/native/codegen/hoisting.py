"""Working out once what does not depend on the loop that it stands in.

In `walls(square) == max(walls(s) for s in frontier)`, the `max` is the same for every square that
might be chosen. It is worked out where it is first needed, and remembered until its loop is entered
anew. It is not worked out ahead of the loop, since it might then fail where the rules never ask for
it. Each later use takes the same steps as the first, as it does on the reference engine.
"""

from collections.abc import Callable

from tilewright.native.codegen.emitter import Emitter
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.llvm.ir import Value
from tilewright.reading.limits import STEPS

MOST_STEPS_TO_SKIP = STEPS // 2
_MOST_REMEMBERED = 62  # each has a bit of one word


class Loop:
    """What a loop remembers. Make one just before the loop, and `close` it just after."""

    def __init__(self, e: Emitter) -> None:
        self._e = e
        self._known = e.out.variable(0)
        self._bits_used = 0
        self._heap_floor = e.out.variable(0)

    def once(self, work_out: Callable[[], Value], *, takes_steps: bool, is_list: bool) -> Value:
        if self._bits_used == _MOST_REMEMBERED:
            return work_out()
        e = self._e
        out = e.out
        bit = 1 << self._bits_used
        self._bits_used += 1
        result = out.variable()
        steps = out.variable()
        skipped = out.variable()
        again = out.label()
        end = out.label()

        out.jump_if(out.op("and", self._known.get(), bit), again)
        for variable, value in zip((result, steps, skipped), _counting_steps(e, work_out), strict=True):
            variable.set(value)
        self._known.set(out.op("or", self._known.get(), bit))
        if is_list:
            self._keep_heap()
        out.jump(end)

        out.at(again)
        if takes_steps:
            e.spend(steps.get())
            e.skip_steps(skipped.get())
        out.at(end)
        return result.get()

    def _keep_heap(self) -> None:
        self._heap_floor.set(self._e.get(GameMemory.heap_top))
        if self._heap_floor not in self._e.heap_floors:
            self._e.heap_floors.append(self._heap_floor)

    def close(self) -> None:
        if self._heap_floor in self._e.heap_floors:
            self._e.heap_floors.remove(self._heap_floor)
            self._e.lists_made += 1


class LastAnswer:
    """The latest answer to "has this player a move of this action?", which holds until the game changes.

    A turn such as `if can(place): player must place` asks twice or more.
    """

    SLOTS = 4
    _NO_QUESTION = -1

    def __init__(self, e: Emitter, first_slot: int) -> None:
        self._e = e
        self._question, self._answer, self._steps, self._skipped = range(first_slot, first_slot + self.SLOTS)

    def forget(self) -> None:
        self._e.set(GameMemory.slots, self._NO_QUESTION, self._question)

    def to(self, question: Value, work_out: Callable[[], Value]) -> Value:
        e = self._e
        out = e.out
        again = out.label()
        end = out.label()

        # Its skipped steps count once more. Where they would pile up, it is asked anew, and then counts its true steps.
        skipped_in_all = out.add(e.get(GameMemory.skipped_steps), e.get(GameMemory.slots, self._skipped))
        with out.when(out.compare("sle", skipped_in_all, MOST_STEPS_TO_SKIP)):
            out.jump_if(out.compare("eq", e.get(GameMemory.slots, self._question), question), again)
        answer, steps, skipped = _counting_steps(e, work_out)
        e.set(GameMemory.slots, question, self._question)
        e.set(GameMemory.slots, answer, self._answer)
        e.set(GameMemory.slots, steps, self._steps)
        e.set(GameMemory.slots, skipped, self._skipped)
        out.jump(end)

        out.at(again)
        e.spend(e.get(GameMemory.slots, self._steps))
        e.skip_steps(e.get(GameMemory.slots, self._skipped))
        out.at(end)
        return e.get(GameMemory.slots, self._answer)


def _counting_steps(e: Emitter, work_out: Callable[[], Value]) -> tuple[Value, Value, Value]:
    """The result, the steps that it took, and those that it skipped."""
    steps_before = e.get(GameMemory.steps)
    skipped_before = e.get(GameMemory.skipped_steps)
    result = work_out()
    steps = e.out.op("sub", e.get(GameMemory.steps), steps_before)
    skipped = e.out.op("sub", e.get(GameMemory.skipped_steps), skipped_before)
    return result, steps, skipped
