"""Routines compiled to flat lists of operations, so that a game can stop at a decision inside any loop.

This is *suspension*. A decision can arise anywhere: in a loop, in a procedure, in a scoring rule. The game must then
wait, and meanwhile be copied, undone or saved, which Python's own call stack and generators cannot be. So a routine
keeps nothing there. Its branches and loops become jumps, and all that it needs to go on is in a `Frame`: the position
of its next operation, and its variables, which include each loop's list and place in it. Calling a routine pushes a
frame onto `State.frames`. `Machine` runs the top frame, an operation at a time, until one sets `State.decision`. The
answer pushes its action's frame, and when that is done the frame below goes on from where it stood.

Formulas hold no decision, and so run as plain closures.
"""

from collections.abc import Callable

from tilewright.engine.formulas import Closure, FormulaCompiler, Slots, charged, new_slots
from tilewright.engine.operations import OperationCompiler
from tilewright.engine.state import Frame, Operation, State, Values
from tilewright.language import tree
from tilewright.reading.problems import Span

# Puts the routine on top of the state's frames: the state, the arguments, the player, and the rule that calls it.
Start = Callable[[State, Values, int, str], None]


class Label:
    position = 0


class RoutineCompiler:
    def __init__(self, formulas: FormulaCompiler, operations: OperationCompiler) -> None:
        self.formulas = formulas
        self.operations = operations
        self.compiled: dict[tree.Routine, Start] = {}

    def compile(self, routine: tree.Routine) -> Start:
        if routine not in self.compiled:
            assembly = _Assembly(self)
            match routine:
                case tree.Routine(is_rule=True, body=[tree.If() as whole]):
                    assembly.branches(whole, on_entry=_note_firing)
                case _:
                    assembly.block(routine.body)
            code = tuple(assembly.code)

            def start(state: State, arguments: Values, player: int, rule: str) -> None:
                slots = new_slots(arguments, routine.slots)
                state.frames.append(Frame(code, 0, slots, player, routine.name or rule))

            self.compiled[routine] = start
        return self.compiled[routine]


def _note_firing(state: State, frame: Frame) -> None:
    state.fired[frame.rule] = state.fired.get(frame.rule, 0) + 1


class _Assembly:
    def __init__(self, routines: RoutineCompiler) -> None:
        self.routines = routines
        self.formulas = routines.formulas
        self.code: list[tuple[Operation, Span]] = []

    def block(self, block: tree.Block) -> None:
        for effect in block:
            match effect:
                case tree.If():
                    self.branches(effect)
                case tree.For():
                    self.loop(effect)
                case tree.Repeat():
                    self.repeat(effect)
                case tree.Run():
                    self.run(effect)
                case _:
                    self.code.append((self.routines.operations.compile(effect), effect.span))

    def mark(self, label: Label) -> None:
        label.position = len(self.code)

    def jump(self, label: Label, span: Span, unless: Closure | None = None) -> None:
        def operation(state: State, frame: Frame) -> None:
            if unless is None or not unless(state, frame.slots):
                frame.position = label.position

        self.code.append((operation, span))

    def run(self, effect: tree.Run) -> None:
        start = self.routines.compile(effect.routine)
        arguments = self.formulas.all(effect.arguments)

        def operation(state: State, frame: Frame) -> None:
            start(state, arguments(state, frame.slots), frame.player, frame.rule)

        self.code.append((operation, effect.span))

    def branches(self, effect: tree.If, on_entry: Operation | None = None) -> None:
        end = Label()
        for condition, body in effect.branches:
            following = Label()
            self.jump(following, condition.span, unless=self.formulas.compile(condition))
            if on_entry:
                self.code.append((on_entry, condition.span))
            self.block(body)
            self.jump(end, effect.span)
            self.mark(following)
        self.mark(end)

    def cycle(self, begin: Operation, goes_on: Closure, body: tree.Block, span: Span) -> None:
        top = Label()
        end = Label()
        self.code.append((begin, span))
        self.mark(top)
        self.jump(end, span, unless=goes_on)
        self.block(body)
        self.jump(top, span)
        self.mark(end)

    def loop(self, effect: tree.For) -> None:
        source = charged(self.formulas.compile(effect.source), effect.source.span)
        item = effect.slot
        items = item + 1
        position = item + 2

        def begin(state: State, frame: Frame) -> None:
            frame.slots[items] = source(state, frame.slots)
            frame.slots[position] = 0

        def take_next(_: State, slots: Slots) -> bool:
            if slots[position] == len(slots[items]):
                return False
            slots[item] = slots[items][slots[position]]
            slots[position] += 1
            return True

        self.cycle(begin, take_next, effect.body, effect.span)

    def repeat(self, effect: tree.Repeat) -> None:
        times = self.formulas.compile(effect.times)
        until = self.formulas.compile(effect.until)
        left = effect.slot

        def begin(state: State, frame: Frame) -> None:
            frame.slots[left] = times(state, frame.slots)

        def goes_on(state: State, slots: Slots) -> bool:
            if slots[left] <= 0 or until(state, slots):
                return False
            state.spend(1)
            slots[left] -= 1
            return True

        self.cycle(begin, goes_on, effect.body, effect.span)
