"""A whole program as a module of IR."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tilewright.language import tree
from tilewright.language.program import Program
from tilewright.language.styles import CheckedStyle
from tilewright.native.codegen import analysis, effects, inputs, items
from tilewright.native.codegen.emitter import Emitter
from tilewright.native.codegen.formulas import Scope
from tilewright.native.codegen.hoisting import LastAnswer
from tilewright.native.codegen.moves import FreeMoves, OrderedMoves
from tilewright.native.codegen.plan import Plan
from tilewright.native.codegen.probes import Probes
from tilewright.native.codegen.scalars import SCALARS
from tilewright.native.codegen.sources import SOURCES
from tilewright.native.codegen.styles import write_move_tier, write_style_value
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.kernel.search.workspace import FIELDS
from tilewright.native.llvm.ir import Module, Value
from tilewright.native.llvm.translate import Linker

ENTRY_POINTS = ("run_stage", "ask", "find_moves", "move_tier", "style_value")
INPUTS_ENTRY_POINT = "write_inputs"
_GAME_AND_PLAYER = 2  # the first arguments of every other function


class Compiler:
    """Each function is written when it is first needed.

    The trained bot's inputs get a module of their own, so that LLVM need not compile them until such a bot plays.
    """

    scalars = SCALARS
    lists = SOURCES

    def __init__(self, program: Program, probes: Probes, styles: Sequence[CheckedStyle] = ()) -> None:
        self.plan = Plan(program)
        self.plan.bounds.include((*styles, *(claim.holds for claim, _ in probes.claims)))
        self.probes = probes
        self.module = self._open_module()
        tests = {
            self.plan.ids["terrain"][name]: kind.complete
            for name, kind in program.features.items()
            if not kind.complete.is_zero
        }
        local = {terrain: test for terrain, test in tests.items() if analysis.is_local(test)}
        self.completions = local, {terrain: test for terrain, test in tests.items() if terrain not in local}
        # A search has no trained bots, and compiles many rules, so it is spared their inputs.
        self.networks = [] if probes.sites else inputs.networks_for(self.plan)
        self._run_stage(self._entry_point("run_stage", 3))
        self._ask(self._entry_point("ask", 3))
        self._find_moves(self._entry_point("find_moves", 3))
        write_move_tier(self._entry_point("move_tier", 3), self, styles)
        write_style_value(self._entry_point("style_value", 3), self, styles)
        self.inputs_module = self._open_module()
        self._write_inputs(self._entry_point(INPUTS_ENTRY_POINT, 4))

    def _open_module(self) -> Module:
        """Functions go there from now on."""
        self._module = Module()
        self.linker = Linker(self._module, FIELDS, is_runtime=False)
        self._written: dict[object, tuple[str, int | None]] = {}
        return self._module

    def _entry_point(self, name: str, arguments: int) -> Emitter:
        return Emitter(self._module.function(name, arguments, exported=True), self.linker)

    def picks_an_item(self, formula: tree.Formula) -> bool:
        """Whether a formula gives a list only because it picks one from a list of them."""
        return isinstance(formula, tree.Apply) and formula.key in SCALARS

    def _start(self, key: object, arguments: int, frame: int | None = None, attributes: str = "") -> Emitter:
        name = f"f{len(self._written)}"
        self._written[key] = name, frame
        return Emitter(self._module.function(name, arguments, attributes=attributes), self.linker)

    def _scope(self, e: Emitter, skipped: int) -> Scope:
        """For a function of the game, the player, so many other things, and then its variables."""
        return Scope(
            e, self, lambda: e.out.arguments[1], dict(enumerate(e.out.arguments[_GAME_AND_PLAYER + skipped :]))
        )

    def function(self, function: tree.Function, arguments: int) -> str:
        if function not in self._written:
            e = self._start(function, _GAME_AND_PLAYER + arguments)
            with e.releasing(unless=function.body.type.is_list):
                result = self._scope(e, 0).value(function.body)
            e.finish(result)
        return self._written[function][0]

    def find_moves(self, e: Emitter, action: str, mode: int, player: Value, given: Sequence[Value]) -> Value:
        """Calls the action's function for that mode, and gives how many moves it found."""
        if not self.plan.chooses_freely(action):
            return e.out.call(self.ordered_moves(action), e.game, player, mode, *given)
        if (action, mode) not in self._written:
            writer = self._start((action, mode), _GAME_AND_PLAYER + len(given))
            FreeMoves(self._scope(writer, 0), action, mode).write()
        return e.out.call(self._written[action, mode][0], e.game, player, *given)

    def ordered_moves(self, action: str) -> str:
        """A function of the game, the player, the mode and the given arguments."""
        if action not in self._written:
            e = self._start(action, _GAME_AND_PLAYER + 1 + len(self.plan.program.actions[action].moves.given))
            scope = replace(self._scope(e, 1), is_rare=self.plan.chooses_freely(action))
            OrderedMoves(scope, action, e.out.arguments[_GAME_AND_PLAYER]).write()
        return self._written[action][0]

    def routine(self, routine: tree.Routine, arguments: int) -> tuple[str, int | None]:
        """Its name; and if it can wait, its frame."""
        if routine not in self._written:
            frame = self.plan.reserve(effects.ARGUMENTS + arguments) if analysis.can_wait(routine) else None
            # One that can wait takes only the game, and whether it resumes. The rest is in its frame.
            e = self._start(routine, effects.ARGUMENTS + arguments if frame is None else 2, frame)
            fetches: list[Callable[[], Value]] = [
                partial(e.out.arguments.__getitem__, at)
                if frame is None
                else partial(e.get, GameMemory.slots, frame + at)
                for at in range(effects.PLAYER, effects.ARGUMENTS + arguments)
            ]
            player, rule, *variables = fetches
            rule = partial(self.plan.rule, routine.name) if routine.name else rule
            last_answer = LastAnswer(e, self.plan.last_answer_at)
            scope = Scope(e, self, player, dict(enumerate(variables)), last_answer=last_answer)
            effects.RoutineWriter(scope, rule, frame).write(routine)
        return self._written[routine]

    def _run_stage(self, e: Emitter) -> None:
        program = self.plan.program
        _, stage, resumes = e.out.arguments
        routines = {
            m.SETUP: program.setup,
            m.TURN: program.turn,
            m.TURN_END: program.turn_end,
            m.ENDING: program.ending,
        }
        completion = inputs.completion(program) if self.networks else None
        if completion:
            routines[m.SUPPOSING] = tree.Routine(None, completion.body, completion.slot + 1)
        LastAnswer(e, self.plan.last_answer_at).forget()
        for number in e.out.cases(stage, list(routines)):
            arguments: list[Value] = []
            if completion and number == m.SUPPOSING:  # the body reads only the loop's own variable
                arguments = [*[0] * completion.slot, inputs.supposed_feature(e)]
            name, frame = self.routine(routines[number], len(arguments))
            values = [e.get(GameMemory.active), 0, *arguments]
            if frame is None:
                e.out.call(name, e.game, *values)
            else:
                for offset, value in enumerate(values, effects.PLAYER):
                    e.set(GameMemory.slots, value, frame + offset)
                e.out.call(name, e.game, resumes)
        e.settle_steps()
        e.finish()

    def _write_inputs(self, e: Emitter) -> None:
        _, network, thing, anchor = e.out.arguments
        for number in e.out.cases(network, range(len(self.networks))):
            e.out.call(self._inputs_of(self.networks[number]), e.game, anchor, thing)
        e.finish()

    def _inputs_of(self, network: inputs.NetworkInputs) -> str:
        """A function of the game, the anchor and the thing. Networks that share their inputs share it."""
        if network.inputs not in self._written:
            e = self._start(network.inputs, _GAME_AND_PLAYER + 1, attributes="noinline")
            _, anchor, thing = e.out.arguments
            inputs.write_inputs(Scope(e, self, lambda: anchor, {inputs.THING: thing, inputs.ANCHOR: anchor}), network)
            e.finish()
        return self._written[network.inputs][0]

    def _ask(self, e: Emitter) -> None:
        program = self.plan.program
        out = e.out
        _, question, player = e.out.arguments
        scope = Scope(e, self, lambda: player, {})
        answer = out.variable(0)
        asked = {
            m.ASK_FIRST: program.first,
            m.ASK_NEXT: program.next,
            m.ASK_OVER: program.over,
            m.ASK_HINT: program.hint,
            **{m.ASK_CLAIM + number: claim.holds for number, (claim, _) in enumerate(self.probes.claims)},
        }
        with e.releasing():
            for number in out.cases(question, [*asked, m.ASK_WINNERS]):
                if number >= m.ASK_HINT:  # the hint and each claim have a budget of their own
                    e.set(GameMemory.steps, 0)
                    e.set(GameMemory.skipped_steps, 0)
                if number in asked:
                    answer.set(scope.value(asked[number].body))
                else:
                    winners = scope.items(program.winners.body, ordered=False)
                    items.each(e, winners, lambda seat: answer.set(out.op("or", answer.get(), out.op("shl", 1, seat))))
        e.settle_steps()
        e.finish(answer.get())

    def _find_moves(self, e: Emitter) -> None:
        _, action, mode = e.out.arguments
        actions = list(self.plan.program.actions.values())
        found = e.out.variable(0)
        for number in e.out.cases(action, range(len(actions))):
            name = actions[number].name
            given = range(len(actions[number].moves.given))
            values = [e.get(GameMemory.slots, self.plan.given_at[name] + index) for index in given]
            modes = [m.EVERY_MOVE, m.RANDOM_MOVE] if self.plan.is_guessed(name) else [m.EVERY_MOVE]
            for known_mode in e.out.cases(mode, modes):
                found.set(self.find_moves(e, name, known_mode, e.get(GameMemory.decider), values))
        e.settle_steps()
        e.finish(found.get())
