"""Playing a record through: for the game itself, for the reason of every point, or for the moves that come next."""

import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import partial

from tilewright.api.errors import public_errors
from tilewright.api.game import Game, Move, move_of
from tilewright.api.internal import arguments, narration
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.text import Line, board
from tilewright.api.languages import takes_language
from tilewright.api.progress import OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, name_and_settings
from tilewright.engine.match import Match
from tilewright.engine.state import Discard, Event
from tilewright.reading.problems import Report
from tilewright.reading.words import counted
from tilewright.records import replay as replaying
from tilewright.records.files import open_record
from tilewright.records.reader import Record
from tilewright.simulation.engine_choice import start_match
from tilewright.translation import Catalogue

_ = Catalogue("play").gettext
ngettext = Catalogue("play").ngettext


@dataclass(frozen=True)
class Explained(Result):
    """`events` add up to `scores`. With `final_events` they add up to `final`, the scores if the game ended here."""

    file: str
    scores: tuple[int, ...]
    final: tuple[int, ...]
    finished: bool
    winners: tuple[int, ...]
    events: tuple[Event, ...] = field(repr=False)
    final_events: tuple[Event, ...] = field(repr=False)
    discards: tuple[Discard, ...] = field(repr=False)
    _match: Match = field(repr=False, compare=False)

    @property
    def game(self) -> Game:
        """Where the record stops. It is a copy of its own each time."""
        return Game(self._match.copy())

    def to_rows(self) -> list[Row]:
        """One for each of `events` and `final_events`."""
        return [asdict(event) for event in (*self.events, *self.final_events)]

    def _fields(self) -> Row:
        return {
            "file": self.file,
            "scores": self.scores,
            "final": self.final,
            "finished": self.finished,
            "winners": self.winners,
            "events": [asdict(event) for event in self.events],
            "final_events": [asdict(event) for event in self.final_events],
            "discards": [asdict(discard) for discard in self.discards],
        }

    def _lines(self, *, quiet: bool = False, with_board: bool = False, named: bool = False) -> Iterator[Line]:
        if not quiet:
            yield from self._turns()
        if with_board:
            yield from board(self._match.state)
        if not quiet and not self.finished:
            for event in self.final_events:
                yield f"{_('if over'):<8} {narration.event_line(event)}"
        yield f"{self.file}: {self._outcome()}" if named else self._outcome()

    def _turns(self) -> list[str]:
        """Within a turn, discards come before points."""
        told: list[tuple[Event | Discard, str]] = [(each, narration.discard_line(each)) for each in self.discards]
        told += [(each, f"{narration.turn_label(each):<8} {narration.event_line(each)}") for each in self.events]
        told.sort(key=lambda pair: (pair[0].final, pair[0].turn))
        return [line for _, line in told]

    def _outcome(self) -> str:
        if self.finished:
            return narration.result_line(self._match.state)
        answers = self._match.answers
        return ngettext(
            "Scores after {n:,} turn: {scores}. If the game ended here: {final}.",
            "Scores after {n:,} turns: {scores}. If the game ended here: {final}.",
            answers[-1].line if answers else 0,
            scores=narration.scores_line(self.scores),
            final=narration.scores_line(self.final),
        )

    def _summary(self) -> list[str]:
        return [self._outcome()]

    def _table(self) -> list[Row]:
        return [{key: row[key] for key in ("turn", "player", "points", "why", "final")} for row in self.to_rows()]


@dataclass(frozen=True)
class NextMoves(Result):
    """`player` is None once the game is over. Declining is not among the `moves`."""

    turn: int
    player: int | None
    moves: tuple[Move, ...] = field(repr=False)
    can_pass: bool

    def to_rows(self) -> list[Row]:
        """One for each move."""
        return [{"player": move.player, "action": move.action, "move": str(move)} for move in self.moves]

    def _fields(self) -> Row:
        return {"player": self.player, "moves": self._lines(), "can_pass": self.can_pass}

    def _lines(self) -> list[str]:
        return list(map(str, self.moves))

    def _summary(self) -> list[str]:
        if self.player is None:
            return ["The game is over."]
        or_pass = ", or may pass" if self.can_pass else ""
        return [f"Turn {self.turn}: player {self.player} has {counted(len(self.moves), 'move')}{or_pass}."]


@takes_language
def replay(
    record: Name, *, rules: AnyRules | None = None, parameters: Parameters | None = None, language: str | None = None
) -> Game:
    """The game where the record stops. Raises TilewrightError if a move is refused or a written score is wrong."""
    report = Report()
    return Game(replaying.replay(_opened(record, rules, parameters, report), report).match)


@public_errors()
@takes_language
def explain(
    record: Name,
    *,
    rules: AnyRules | None = None,
    parameters: Parameters | None = None,
    engine: str = "reference",
    progress: OnProgress | None = None,
    language: str | None = None,
) -> Explained:
    """What the command `replay` says of a record: every point, with its reason. It raises as `replay` does."""
    report = Report()
    reporter = Reporter(progress)
    start = partial(start_match, tell=reporter.tell, natively=arguments.is_native(engine))
    outcome = replaying.replay(_opened(record, rules, parameters, report), report, start)
    game = Game(outcome.match)
    return Explained(
        file=os.fspath(record),
        scores=outcome.scores,
        final=outcome.final,
        finished=game.finished,
        winners=game.winners,
        events=outcome.events,
        final_events=outcome.final_events,
        discards=outcome.discards,
        _match=outcome.match,
        problems=(*report.problems, *outcome.match.machine.program.vocabulary.problems),
        notices=reporter.notices,
    )


@public_errors()
def moves(record: Name, *, rules: AnyRules | None = None, parameters: Parameters | None = None) -> NextMoves:
    """The legal moves after a record's last move. Unlike `replay`, it leaves a last turn with no scores open."""
    report = Report()
    match = replaying.play_record(_opened(record, rules, parameters, report), report, finish_last_turn=False)
    legal = tuple(move_of(match, choice) for choice in replaying.next_choices(match, report))
    game = Game(match)
    return NextMoves(game.turn, game.player, legal, game.can_pass, problems=report.problems)


def _opened(record: Name, rules: AnyRules | None, parameters: Parameters | None, report: Report) -> Record:
    name, settings = name_and_settings(rules, parameters)
    return open_record(os.fspath(record), report, name, settings)
