"""Playing a record's lines, and saying why one cannot be played."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tilewright.engine.actions import Refusal
from tilewright.engine.match import DECLINE, Choice, Match, Start, start_plainly
from tilewright.engine.notation import WrittenMove, usage
from tilewright.engine.state import Decision, Discard, Event, Setup, State
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span, TilewrightError, problem
from tilewright.reading.words import listed
from tilewright.records.reader import BREAKS, Record, Scores, Turn

# Of the reasons why a move was left over, the one that explains most is shown.
_NEVER_OFFERED = -2
_OFFERED_TO_ANOTHER = -1
_REFUSED = 0
_CROWDED_OUT = 1_000


@dataclass(frozen=True)
class Outcome:
    """`events` add up to `scores`; with `final_events` they add up to `final`."""

    match: Match
    scores: tuple[int, ...]
    final: tuple[int, ...]
    events: tuple[Event, ...]
    final_events: tuple[Event, ...]
    discards: tuple[Discard, ...]


def replay(record: Record, report: Report, start: Start = start_plainly) -> Outcome:
    """Raises TilewrightError for a refused move, a failing rule, or scores other than those written."""
    match = play_record(record, report, start, finish_last_turn=True)
    goes_on = bool(record.turns) and record.turns[-1].goes_on
    stop = match.state if match.finished or goes_on else match.state.at_last_line or match.state
    with _reporting(report):
        match.rehearse()  # a rule that fails on the way to the next move is part of what the record shows
        ending = match.ended(stop)
    final_events = ending.events[len(stop.events) :]
    outcome = Outcome(match, tuple(stop.scores), tuple(ending.scores), stop.events, final_events, stop.discards)
    winners = tuple(winner + 1 for winner in ending.winners)
    found = {"scores": outcome.scores, "final": outcome.final, "winners": winners}
    for key, actual in found.items():
        if key in record.expected:
            _compare(record.expected[key], actual, "the final scores" if key == "final" else f"the {key}", report)
    report.stop_on_errors()
    return outcome


def play_record(record: Record, report: Report, start: Start = start_plainly, *, finish_last_turn: bool) -> Match:
    """Without `finish_last_turn`, a last line with no scores stops at the first decision after its moves."""
    with _reporting(report):
        setup = Setup(
            record.program,
            record.players,
            record.seed,
            record.draws,
            keeps_skipped=True,
            asks_every_claim=record.shows.startswith(BREAKS),
        )
        match = start(setup)
        for number, turn in enumerate(record.turns, 1):
            is_last = number == len(record.turns)
            stays_open = turn.goes_on or (is_last and turn.scores is None and not finish_last_turn)
            _TurnPlayer(match, turn, number).play(stays_open)
            if turn.scores and not report.error_count:  # one wrong score makes all later ones wrong
                _compare(turn.scores, match.state.line_scores[number - 1], f"turn {number}: the scores", report, turn)
    return match


def next_choices(match: Match, report: Report) -> list[Choice]:
    with _reporting(report):
        choices = match.choices()
    report.stop_on_errors()
    return choices


@contextmanager
def _reporting(report: Report) -> Iterator[None]:
    """Adds what was found before. A game that a rule stops needs no new record: this one reproduces it."""
    try:
        yield
    except TilewrightError as error:
        raise TilewrightError([*report.problems, *error.problems]) from None


def _compare(written: Scores, actual: tuple[int, ...], what: str, report: Report, turn: Turn | None = None) -> None:
    if written.points != actual:
        found, said = (" ".join(map(str, numbers)) or "none" for numbers in (actual, written.points))
        fault = f"{what} are {found}, and the record says {said}"
        report.add(Code.WRONG_SCORE, _on_line_of(turn, written.span) if turn else written.span, fault)


def _on_line_of(turn: Turn, span: Span) -> Span:
    """A turn can be folded over several lines of the file, and a refusal gives its first."""
    return span if span.line == turn.span.line else turn.span


class _TurnPlayer:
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
                mine = self.mover(move) + 1
                theirs = decision.player + 1
                reason = f"`{move.action}` was never on offer to player {mine}, only to player {theirs}"
                self.note(index, f"{reason}, whose moves are marked `p{theirs}`", _OFFERED_TO_ANOTHER)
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
        fault = f"player {decision.player + 1} must {listed((f'`{a}`' for a in actions), 'or')} ({decision.span.brief})"
        return self.refusal(
            Code.MISSING_MOVE, self.turn.span, f"{fault}, and the line has no such move", f"add {forms}"
        )

    def refusal(self, code: Code, span: Span, fault: str, mend: str = "") -> TilewrightError:
        return TilewrightError([problem(code, _on_line_of(self.turn, span), f"turn {self.number}: {fault}", mend)])
