"""One game in progress: its state, the answers that led there, and the way back."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tilewright.engine import hidden
from tilewright.engine.actions import Refusal
from tilewright.engine.faults import BrokenInvariant, Fault
from tilewright.engine.machine import Machine
from tilewright.engine.notation import PASS, NoSuchFeature, WrittenMove, resolve
from tilewright.engine.opening import lay_out
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Decision, Offered, Setup, Stage, State, Values
from tilewright.engine.transcript import Answer, GameStopped, Transcript, transcribe
from tilewright.engine.wording import notation
from tilewright.language.program import Moment, Program
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span, TilewrightError, fail, problem

USUAL_PLAYERS = 2
_ANSWERS_A_CHECKPOINT = 32


class Choice(NamedTuple):
    """A legal answer. With no `action` it declines."""

    action: str | None
    move: Values = ()


DECLINE = Choice(None)


def check_players(program: Program, players: int, span: Span) -> None:
    allowed = program.players
    extent = str(allowed[0]) if len(allowed) == 1 else f"{allowed[0]} to {allowed[-1]}"
    if players > limits.PLAYERS:
        fault = f"{players} players is more than the limit of {limits.PLAYERS}"
        fail(Code.LIMIT, span, fault, f"these rules are for {extent}")
    if players not in allowed:
        fail(Code.PLAYER_COUNT, span, f"these rules are for {extent} players, not {players}")


def seats_for(program: Program, wanted: int | None, span: Span) -> int:
    """Two, unless asked otherwise or the rules are not for two."""
    if wanted is None:
        return min(program.players, key=lambda players: abs(players - USUAL_PLAYERS))
    check_players(program, wanted, span)
    return wanted


def laid_out(machine: Machine, players: int) -> State:
    """The table before any rule has run."""
    state = State(Setup(machine.program, players, seed=0))
    try:
        lay_out(state, machine.formulas)
    except Fault as fault:
        found = problem(fault.code, fault.span or Span(""), fault.message, fault.mend)
        raise TilewrightError([machine.program.traced(found)]) from None
    return state


Start = Callable[[Setup], "Match"]


def start_plainly(setup: Setup) -> "Match":
    return Match(Machine(setup.program), setup)


class Match:
    """Its methods raise GameStopped where a rule fails, and then leave the match as it was."""

    def __init__(self, machine: Machine, setup: Setup, *, checks_invariants: bool = True) -> None:
        self.machine = machine
        self.checks_invariants = checks_invariants
        self.state = State(setup)
        self.answers: list[Answer] = []
        self.is_view = False
        with self.stopping(self.state):
            machine.begin(self.state)
            self.check()
        self._checkpoints = [self.state.copy()]

    def copy(self) -> "Match":
        copied = copy.copy(self)
        copied.state = self.state.copy()
        copied.answers = self.answers.copy()
        copied._checkpoints = self._checkpoints.copy()
        return copied

    def view(self, player: int, seed: int) -> "Match":
        copied = copy.copy(self)
        copied.state = hidden.view(self.state, player, seed)
        copied.answers = []
        copied.is_view = True
        copied._checkpoints = [copied.state.copy()]
        return copied

    @property
    def finished(self) -> bool:
        return self.state.stage is Stage.OVER

    def choices(self, offer: Offered | None = None) -> list[Choice]:
        """The legal moves of one offer, or of all. Declining is not among them."""
        state = self.state
        decision = self.state.decision
        if decision is None:
            return []
        found = []
        with self.stopping(state):
            for action, given in [offer] if offer else decision.offers:
                state.steps = 0
                moves = self.machine.generators[action].moves(state, decision.player, given)
                found += [Choice(action, move) for move in moves]
        return found

    def arguments(self, choice: Choice) -> tuple[str, ...]:
        arguments = self.machine.program.actions[choice.action].moves.arguments if choice.action else ()
        return tuple(notation(self.state, value, kind.type) for value, kind in zip(choice.move, arguments, strict=True))

    def text(self, choice: Choice) -> str:
        """In record notation, marked with its player if it is not their turn."""
        decision = self.state.decision
        mark = [f"p{decision.player + 1}"] if decision and decision.player != self.state.active else []
        return " ".join([*mark, choice.action or PASS, *self.arguments(choice)])

    def judge(self, written: WrittenMove, decision: Decision, state: State) -> Choice | Refusal | None:
        """None if the move's action is not part of this decision. Whose move it is, is the caller's concern."""
        offer = next((o for o in (*decision.offers, *decision.barred) if o.action == written.action), None)
        if offer is None:
            return None
        try:
            move = resolve(state, written)
        except NoSuchFeature as absent:
            return Refusal(str(absent), 0)
        with self.stopping(self.state):
            state.steps = 0
            generator = self.machine.generators[offer.action]
            refusal = generator.refusal(state, decision.player, offer.given, move, written.spellings)
        return refusal or Choice(offer.action, move)

    def take(self, choice: Choice) -> None:
        state = self.state
        assert state.decision is not None
        text = self.text(choice)
        tiles_laid = len(state.board.tiles)
        is_in_a_turn = state.stage in (Stage.TURN, Stage.TURN_END)
        self.answers.append(Answer(state.decision, *choice, text, state.line, state.active, tiles_laid, is_in_a_turn))
        try:
            with self.stopping(state):
                self.machine.answer(state, *choice)
                self.check()
        except (GameStopped, KeyboardInterrupt):
            self.undo()
            raise
        if len(self.answers) % _ANSWERS_A_CHECKPOINT == 0:
            self._checkpoints.append(state.copy())

    def undo(self, answers: int = 1) -> None:
        """Replays from the last checkpoint, which costs less than a copy at every decision."""
        del self.answers[-answers:]
        del self._checkpoints[len(self.answers) // _ANSWERS_A_CHECKPOINT + 1 :]
        self.state = self._checkpoints[-1].copy()
        for answer in self.answers[(len(self._checkpoints) - 1) * _ANSWERS_A_CHECKPOINT :]:
            self.machine.answer(self.state, answer.action, answer.move)

    def ended(self, state: State) -> State:
        """A copy of one of this match's states, after final scoring."""
        ending = state.copy()
        with self.stopping(self.state, ", if the game ended here"):
            self.machine.end_now(ending)
        return ending

    def rehearse(self) -> None:
        """Asks what a thinking bot asks of the real game, so that a rule that fails there stops it."""
        self.choices()
        if decision := self.state.decision:
            with self.stopping(self.state):
                self.machine.hint(self.state, decision.player)

    def suggestion(self, chance: Stream) -> Choice | None:
        """The deciding bot's move, where the match has a quicker way to find it than Python."""
        return None

    def transcript(self) -> Transcript:
        return transcribe(self.state, self.answers)

    def check(self) -> None:
        if self.checks_invariants:
            self.machine.check_claims(self.state)

    @contextmanager
    def stopping(self, state: State, supposing: str = "") -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            message = f"{_when(state, fault)}{supposing}: {fault.message}"
            found = problem(fault.code, fault.span or self.machine.program.over.body.span, message, fault.mend)
            raise GameStopped([self.machine.program.traced(found)], transcribe(state, self.answers)) from None


def _when(state: State, fault: Fault) -> str:
    is_between = isinstance(fault, BrokenInvariant) and (fault.claim.moment is Moment.TURN or state.decision)
    if is_between and state.has_just_ended_a_turn:
        return f"after turn {state.line - 1}"
    when = {Stage.SETUP: "in set-up", Stage.ENDING: "in final scoring", Stage.OVER: "at the end"}
    return when.get(state.stage, f"turn {state.line}")
