"""Playing a record through, and holding it to the scores that it gives."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tilewright.engine.match import Choice, Match, Start, start_plainly
from tilewright.engine.state import Discard, Event
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, TilewrightError
from tilewright.records.record import Record, Scores, Turn
from tilewright.records.turns import TurnPlayer, on_line_of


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
        match = start(record.setup())
        for number, turn in enumerate(record.turns, 1):
            is_last = number == len(record.turns)
            stays_open = turn.goes_on or (is_last and turn.scores is None and not finish_last_turn)
            TurnPlayer(match, turn, number).play(stays_open)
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
        report.add(Code.WRONG_SCORE, on_line_of(turn, written.span) if turn else written.span, fault)
