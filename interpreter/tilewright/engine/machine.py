"""A program, compiled, and the loop that runs a state from one decision to the next."""

from functools import cache

from tilewright.engine.actions import MoveGenerator
from tilewright.engine.faults import BrokenInvariant, Fault
from tilewright.engine.formulas import FormulaCompiler
from tilewright.engine.opening import lay_out
from tilewright.engine.operations import OperationCompiler
from tilewright.engine.routines import RoutineCompiler
from tilewright.engine.state import Stage, State, Values
from tilewright.language.program import Claim, Moment, Program
from tilewright.language.tree import Function
from tilewright.reading import limits
from tilewright.reading.catalogue import Code


class Machine:
    """Holds no game, so one serves any number of them. Its methods raise Fault."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.formulas = formulas = FormulaCompiler(self._has_move)
        routines = RoutineCompiler(formulas, OperationCompiler(program, formulas))
        self.generators = {name: MoveGenerator(action, formulas) for name, action in program.actions.items()}
        self._actions = {name: routines.compile(action.routine) for name, action in program.actions.items()}
        self._stages = {
            Stage.SETUP: routines.compile(program.setup),
            Stage.TURN: routines.compile(program.turn),
            Stage.TURN_END: routines.compile(program.turn_end),
            Stage.ENDING: routines.compile(program.ending),
        }
        self._first = formulas.function(program.first)
        self._next = formulas.function(program.next)
        self._over = formulas.function(program.over)
        self._winners = formulas.function(program.winners)
        self._hint = formulas.function(program.hint)
        self._compiled = cache(formulas.function)

    def _has_move(self, state: State, action: str, player: int, given: Values) -> bool:
        return self.generators[action].has_move(state, player, given)

    def begin(self, state: State) -> None:
        lay_out(state, self.formulas)
        self._enter(state, Stage.SETUP)
        self._run(state)

    def answer(self, state: State, action: str | None, move: Values) -> None:
        """Takes a move that is known to be legal, or with no action declines, and runs on to the next decision."""
        decision = state.decision
        state.decision = None
        assert decision is not None
        state.decisions += 1
        if state.decisions > limits.DECISIONS:
            fault = f"the game has not ended after the limit of {limits.DECISIONS:,} decisions"
            raise Fault(Code.ENDLESS_GAME, fault, span=decision.span)
        if action is not None:
            self._actions[action](state, move, decision.player, action)
        self._run(state)

    def end_now(self, state: State) -> None:
        """Final scoring, wherever the game stands. An optional decision is declined; else the first move is made."""
        if state.stage not in (Stage.ENDING, Stage.OVER):
            state.frames = []
            state.decision = None
            state.line_has_decision = False
            self._enter(state, Stage.ENDING)
        self._run(state)
        while decision := state.decision:
            action, given = decision.offers[0]
            move = next(self.generators[action].moves(state, decision.player, given))
            self.answer(state, action if decision.required else None, move)

    def hint(self, state: State, player: int) -> int:
        state.player = player
        state.steps = 0
        return int(self._hint(state))

    def evaluate(self, function: Function, state: State, player: int, arguments: Values = ()) -> int:
        """A number or truth that is no part of the rules."""
        state.player = player
        state.steps = 0
        return int(self._compiled(function)(state, *arguments))

    def verdict(self, claim: Claim, state: State) -> bool | None:
        """Of a game that waits or is over. None if this is not the claim's moment."""
        if claim.moment is Moment.TURN:
            if not state.has_just_ended_a_turn:
                return None
            state = state.at_last_line or state
        elif claim.moment is Moment.END and state.stage is not Stage.OVER:
            return None
        state.player = state.active
        state.steps = 0
        return bool(self._compiled(claim.holds)(state))

    def measure(self, measure: Claim, state: State) -> int:
        state.player = state.active
        state.steps = 0
        return int(self._compiled(measure.holds)(state))

    def check_claims(self, state: State) -> None:
        """Measures, and what is reachable, are asked only to see that their formulas do not fail."""
        is_strict = state.setup.asks_every_claim
        for claim in self.program.invariants:
            if (is_strict or not claim.is_built_in) and self.verdict(claim, state) is False:
                removal = f"if that is meant, write `{claim.name}: remove` under `invariants`"
                mend = removal if claim.is_built_in else ""
                raise BrokenInvariant(claim, f'the invariant "{claim.name}" does not hold', mend)
        for claim in self.program.reachable:
            if is_strict and not claim.is_built_in:
                self.verdict(claim, state)
        for measure in self.program.measures:
            self.verdict(measure, state)

    def _run(self, state: State) -> None:
        state.steps = 0
        while state.decision is None and state.stage is not Stage.OVER:
            if not state.frames:
                self._finish_stage(state)
                continue
            frame = state.frames[-1]
            if frame.position == len(frame.code):
                state.frames.pop()
                continue
            operation, span = frame.code[frame.position]
            frame.position += 1
            state.player = frame.player
            try:
                operation(state, frame)
            except Fault as fault:
                raise fault.locate(span) from None
        state.line_has_decision = state.decision is not None

    def _enter(self, state: State, stage: Stage) -> None:
        state.stage = stage
        self._stages[stage](state, (), state.active, "")

    def _finish_stage(self, state: State) -> None:
        state.player = state.active
        if state.stage is Stage.TURN:
            self._enter(state, Stage.TURN_END)
            return
        self._close_line(state)
        if state.stage is Stage.ENDING:
            state.winners = tuple(sorted(set(self._winners(state))))
            state.stage = Stage.OVER
        elif state.stage is Stage.TURN_END and self._over(state):
            self._enter(state, Stage.ENDING)
        else:
            self._start_turn(state, (self._first if state.stage is Stage.SETUP else self._next)(state))

    def _close_line(self, state: State) -> None:
        if state.line_has_decision:
            state.line_scores += (tuple(state.scores),)
        if state.line_has_decision or state.stage is Stage.SETUP:
            state.line_has_decision = False
            state.at_last_line = None
            state.at_last_line = state.copy()
        state.skipped = ()

    def _start_turn(self, state: State, player: int) -> None:
        state.active = player
        state.turn_number += 1
        if state.turn_number > limits.TURNS:
            fault = f"the game has not ended after the limit of {limits.TURNS:,} turns"
            raise Fault(Code.ENDLESS_GAME, fault, "see that `over` comes true", self.program.over.body.span)
        self._enter(state, Stage.TURN)
