"""One function of the compiled rules, as it is being written."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from tilewright.native.fields import Column as Column
from tilewright.native.fields import Field
from tilewright.native.kernel.memory import FAULT, FULL, GameMemory
from tilewright.native.llvm.ir import Function, Register, Value, Variable
from tilewright.native.llvm.translate import Kernel, Linker
from tilewright.reading import limits

# Past so many skipped steps, it is not worth running on to see whether the counted ones run out.
_ENDLESS = 1000 * limits.STEPS


class Emitter:
    """The game is the function's first argument. When the game stops, the function gives 0 at once."""

    def __init__(self, function: Function, linker: Linker) -> None:
        self.out = function
        self.linker = linker
        self.game = function.arguments[0]
        self.lists_made = 0
        self.heap_floors: list[Variable] = []  # below these lie the lists that loops remember
        self.beside: dict[Value, tuple[Value, Value]] = {}  # for a square, a cell and the side that it lies across
        self._exits: dict[int | None, str] = {}

    def get(self, field: Column, index: Value = 0) -> Register:
        return self.out.load(self.game, cast(Field, field), index)

    def set(self, field: Column, value: Value, index: Value = 0) -> None:
        self.out.store(self.game, cast(Field, field), index, value)

    def call(self, kernel: Kernel, *arguments: Value) -> Register:
        """With the game first."""
        return self.plain(kernel, self.game, *arguments)

    def plain(self, kernel: Kernel, *arguments: Value) -> Register:
        return self.out.call(self.linker.name(kernel), *arguments)

    def attempt(self, kernel: Kernel, *arguments: Value) -> Register:
        """Calls one that may stop the game. After a full heap, its arguments could make it seem to fail."""
        self.leave_if_stopped()
        result = self.call(kernel, *arguments)
        self.leave_if_stopped()
        return result

    def new_list(self, kernel: Kernel, *arguments: Value) -> Register:
        """If the heap is full the list is empty, and the stop is noticed later."""
        self.lists_made += 1
        return self.call(kernel, *arguments)

    def _exit(self, status: int | None) -> str:
        return self._exits.get(status) or self._exits.setdefault(status, self.out.label())

    def leave_if_stopped(self, *, rarely: bool = True) -> None:
        self.out.jump_if(self.get(GameMemory.status), self._exit(None), rarely=rarely)

    def fail_if(self, condition: Value, status: int = FAULT) -> None:
        self.out.jump_if(condition, self._exit(status), rarely=True)

    def outgrow_if(self, condition: Value) -> None:
        self.fail_if(condition, FULL)

    def in_range(self, number: Value) -> Value:
        above_smallest = self.out.op("sub", number, limits.SMALLEST_NUMBER)
        self.fail_if(self.out.compare("ugt", above_smallest, limits.LARGEST_NUMBER - limits.SMALLEST_NUMBER))
        return number

    def spend(self, steps: Value) -> None:
        total = self.out.add(self.get(GameMemory.steps), steps)
        self.set(GameMemory.steps, total)
        self.fail_if(self.out.compare("sgt", total, limits.STEPS))

    def skip_steps(self, most: Value) -> None:
        """Notes steps that the reference engine may take here, and native code does not count."""
        total = self.out.add(self.get(GameMemory.skipped_steps), most)
        self.set(GameMemory.skipped_steps, total)
        self.outgrow_if(self.out.compare("sgt", total, _ENDLESS))

    def settle_steps(self) -> None:
        """If the skipped steps could have used up the budget, only the reference engine can tell."""
        out = self.out
        most = out.add(self.get(GameMemory.steps), self.get(GameMemory.skipped_steps))
        with out.when(out.compare("sgt", most, limits.STEPS)):
            self.outgrow_if(out.compare("ne", self.get(GameMemory.status), FAULT))

    @contextmanager
    def releasing(self, *, unless: bool = False) -> Iterator[None]:
        """Frees the lists that are made inside."""
        mark = self.get(GameMemory.heap_top)
        made = self.lists_made
        yield
        if self.lists_made != made and not unless:
            top: Value = mark
            for floor in self.heap_floors:
                top = self.out.select(self.out.compare("sgt", floor.get(), top), floor.get(), top)
            self.set(GameMemory.heap_top, top)
            self.lists_made = made

    def finish(self, result: Value = 0) -> None:
        self.out.give(result)
        for status, label in self._exits.items():
            self.out.at(label)
            if status is not None:  # a full heap may have made a sound rule seem to fail
                is_full = self.out.compare("eq", self.get(GameMemory.status), FULL)
                self.set(GameMemory.status, self.out.select(is_full, FULL, status))
            self.out.give()
