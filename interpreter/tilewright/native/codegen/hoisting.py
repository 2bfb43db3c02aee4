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
        steps_before = e.get(GameMemory.steps)
        skipped_before = e.get(GameMemory.skipped_steps)
        result.set(work_out())
        steps.set(out.op("sub", e.get(GameMemory.steps), steps_before))
        skipped.set(out.op("sub", e.get(GameMemory.skipped_steps), skipped_before))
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
