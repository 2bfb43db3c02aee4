"""Playing one line of a record, and saying why it cannot be played."""

from tilewright.engine.actions import Refusal
from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.notation import WrittenMove, usage
from tilewright.engine.state import Decision, State
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span, TilewrightError, problem
from tilewright.reading.words import listed
from tilewright.records.record import Turn

# Of the reasons why a move was left over, the one that explains most is shown.
_NEVER_OFFERED = -2
_OFFERED_TO_ANOTHER = -1
_REFUSED = 0
_CROWDED_OUT = 1_000


def on_line_of(turn: Turn, span: Span) -> Span:
    """A turn can be folded over several lines of the file, and a refusal gives its first."""
    return span if span.line == turn.span.line else turn.span


class TurnPlayer:
    def __init__(self, match: Match, turn: Turn, number: int) -> None:
        self.match = match
        self.turn = turn
        self.number = number
        self.active = match.state.active
        self.unused = dict(enumerate(turn.moves))
        self.reasons: dict[int, Refusal] = {}

    def play(self, stays_open: bool) -> None:
        match = self.match
        if match.finished:
            raise self.refusal(Code.ILLEGAL_MOVE, self.turn.span, "the game is already over", "delete this turn")
        while (decision := match.state.decision) and match.state.line == self.number:
            self.check_denials(decision)
            if stays_open and not self.unused:
                return
            match.take(self.answer(decision))
        for index, move in self.unused.items():
            if move.action is not None:
                raise self.left_over(index, move, match.state.at_last_line or match.state)

    def check_denials(self, decision: Decision) -> None:
        for move in self.turn.denied:
            if self.mover(move) == decision.player:
                verdict = self.match.judge(move, decision, self.match.state)
                if isinstance(verdict, Choice) or (move.action is None and not decision.required):
                    fault = f"the record says that `{move.text}` is not allowed, and the rules allow it"
                    raise self.refusal(Code.NOT_REFUSED, move.span, fault)

    def mover(self, move: WrittenMove) -> int:
        return self.active if move.player is None else move.player

    def answer(self, decision: Decision) -> Choice:
        verdicts = {index: self.weigh(index, decision, self.match.state) for index in self.unused}
        legal = [(index, choice) for index, choice in verdicts.items() if choice is not None]
        if not legal:
            if decision.required:
                raise self.missing(decision)
            return DECLINE
        (first, choice), *others = legal
        taken = self.unused.pop(first)
        for index, _ in others:
            self.note(index, f"that decision allows one move, and `{taken.text}` took it", _CROWDED_OUT)
        return choice

    def weigh(self, index: int, decision: Decision, state: State) -> Choice | None:
        """The move as an answer to this decision, if it is a legal one. If not, the reason is kept."""
        move = self.unused[index]
        if move.action is None:
            return DECLINE if not decision.required and move.player in (None, decision.player) else None
        if self.mover(move) != decision.player:
            if any(offer.action == move.action for offer in decision.offers):
                mine = state.setup.name_of(self.mover(move))
                theirs = state.setup.name_of(decision.player)
                reason = f"`{move.action}` was never on offer to {mine}, only to {theirs}"
                self.note(index, f"{reason}, whose moves are marked `p{decision.player + 1}`", _OFFERED_TO_ANOTHER)
            return None
        verdict = self.match.judge(move, decision, state)
        if isinstance(verdict, Refusal):
            self.note(index, verdict.reason, _REFUSED + verdict.progress)
        return verdict if isinstance(verdict, Choice) else None

    def note(self, index: int, reason: str, progress: int) -> None:
        if index not in self.reasons or progress > self.reasons[index].progress:
            self.reasons[index] = Refusal(reason, progress)

    def left_over(self, index: int, move: WrittenMove, state: State) -> TilewrightError:
        for skipped in state.skipped:
            self.weigh(index, *skipped)
        self.note(index, f"`{move.action}` was never on offer in this turn", _NEVER_OFFERED)
        return self.refusal(Code.ILLEGAL_MOVE, move.span, f"`{move.text}` is refused: {self.reasons[index].reason}")

    def missing(self, decision: Decision) -> TilewrightError:
        actions = [offer.action for offer in decision.offers]
        for index, move in self.unused.items():
            if move.action in actions:
                return self.left_over(index, move, self.match.state)
        forms = listed((f"`{usage(self.match.machine.program.actions[action])}`" for action in actions), "or")
        player = self.match.state.setup.name_of(decision.player)
        fault = f"{player} must {listed((f'`{a}`' for a in actions), 'or')} ({decision.span.brief})"
        return self.refusal(
            Code.MISSING_MOVE, self.turn.span, f"{fault}, and the line has no such move", f"add {forms}"
        )

    def refusal(self, code: Code, span: Span, fault: str, mend: str = "") -> TilewrightError:
        return TilewrightError([problem(code, on_line_of(self.turn, span), f"turn {self.number}: {fault}", mend)])
