"""A game that is given as its rules, seed and moves, so that whoever holds it can be stopped at any time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tilewright.api.errors import ArgumentError
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.table import Table
from tilewright.api.rules import Rules
from tilewright.bots.builtin import Bot, built_in, seat_streams
from tilewright.engine.machine import Machine
from tilewright.engine.match import Choice, Match
from tilewright.engine.state import Setup, State
from tilewright.engine.transcript import GameStopped
from tilewright.engine.typed_moves import choice_from
from tilewright.reading.documents import KINDS, RECORD, Library, parse_document
from tilewright.reading.problems import Problem, Span, TilewrightError
from tilewright.reading.source import make_source
from tilewright.records.files import given_name
from tilewright.records.reader import BREAKS, read_record
from tilewright.records.replay import replay
from tilewright.records.writer import record_text


def built_in_bot(name: str) -> Bot:
    """A page may not name a file, since a bot written in Python can do anything."""
    with arguments.reading("bots"):
        return built_in(name)


class Session:
    """`moves` are the match's answers as the page wrote them.

    `fault` is why the next of those could not be made, and `state` is the position to show, which may be at the fault.

    `chances` has, for the index of each move that a bot made, where its random stream then stood. The page keeps them
    with the moves, so a bot goes on as it would have in one sitting, after an undo or in a new process.
    """

    def __init__(
        self, rules: Rules, names: Sequence[str], seed: int, draws: Mapping[str, Sequence[object]], shows: str
    ) -> None:
        program = rules._subject.program
        self.files = list(rules._subject.library.opened)
        self.seated = [None if name == seats.HUMAN else built_in_bot(name) for name in names]
        players = seats.player_count([program], len(names))
        script = {bag: tuple((str(each), Span("draws")) for each in drawn) for bag, drawn in draws.items()}
        self.setup = Setup(program, players, arguments.seed(seed), script, asks_every_claim=shows.startswith(BREAKS))
        self.match = Match(Machine(program), self.setup)
        self.moves: list[str] = []
        self.chances: dict[int, int] = {}
        self.fault: TilewrightError | None = None
        self.notices: tuple[str, ...] = ()
        self._state_at_fault: State | None = None
        self._table: Table | None = None

    @property
    def state(self) -> State:
        return self._state_at_fault or self.match.state

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.seated) if bot is None]

    def follow(self, moves: Sequence[str], chances: Mapping[int, int]) -> None:
        """Goes to the position after those moves, or as far as they can be played."""
        shared = 0
        while shared < min(len(moves), len(self.moves)) and moves[shared] == self.moves[shared]:
            shared += 1
        if shared < len(self.moves):
            self.match.undo(len(self.moves) - shared)
            del self.moves[shared:]
        self.chances = {index: state for index, state in self.chances.items() if index < shared} | dict(chances)
        self.fault = None
        self._state_at_fault = None
        for text in moves[shared:]:
            try:
                choice = choice_from(text, self.match)
            except TilewrightError as error:
                self.fault = error
                return
            if not self._take(choice, text):
                return

    def _take(self, choice: Choice, text: str) -> bool:
        state = self.match.state  # a fault leaves this as it found it, and the match goes back
        try:
            self.match.take(choice)
        except GameStopped as stopped:
            self.fault = stopped
            self._state_at_fault = state
            return False
        self.moves.append(text)
        return True

    def let_bots_play(self, reporter: Reporter) -> list[str]:
        """To the end of this turn at most. Gives their moves."""
        made: list[str] = []
        turn = self.match.state.line
        while not self.fault and self.match.state.line == turn:
            decision = self.match.state.decision
            if decision is None or self.seated[decision.player] is None:
                break
            table = self._seated_table(reporter)
            chance = table.streams[decision.player]
            chance.state = self._latest_chance(decision.player)
            try:
                choice = table.bots_choice()
            except GameStopped as stopped:
                self.fault = stopped
                break
            assert choice is not None
            self.chances[len(self.moves)] = chance.state
            made.append(self.match.text(choice))
            self._take(choice, made[-1])
        if self._table:
            self.notices = self._table.reporter.notices
        return made

    def _seated_table(self, reporter: Reporter) -> Table:
        """Bots are trained only once one has to move, so a game can be looked at or saved without that wait."""
        if self._table is None:
            table = Table(self.setup, self.seated, reporter, compares_engines=False)
            for answer in self.match.answers:
                table.match.take(Choice(answer.action, answer.move))
            self.match = table.match
            self._table = table
        return self._table

    def _latest_chance(self, seat: int) -> int:
        answers = self.match.answers
        own = [index for index in self.chances if 0 <= index < len(answers) and answers[index].decision.player == seat]
        return self.chances[max(own)] if own else seat_streams(self.setup.seed, self.setup.players)[seat].state

    @property
    def moves_recorded(self) -> int:
        """The move at which a rule fails is among them, since it shows the failure."""
        return len(self.moves) + isinstance(self.fault, GameStopped)

    def record(self, title: str, folder: Path, notes: Mapping[str, str], *, as_test: bool) -> str:
        """The text, for keeping in that folder. A test also expects the scores and winners as they stand."""
        match = self.match
        if isinstance(self.fault, GameStopped):
            transcript = self.fault.transcript
        else:
            transcript = match.transcript()
            if as_test:
                is_mid_turn = bool(transcript.lines) and transcript.lines[-1].scores is None
                stop = match.state if is_mid_turn or match.finished else match.state.at_last_line or match.state
                ending = match.ended(stop)
                winners = tuple(seat + 1 for seat in ending.winners)
                transcript = replace(transcript, final=tuple(ending.scores), winners=winners)
        return record_text(replace(transcript, origin=replace(transcript.origin, title=title)), folder, notes)


@dataclass(frozen=True)
class Recorded:
    """A record with each of its decisions written out, as far as it can be played. `turns` has each one's turn.

    Each of `rules` is a built-in's name or a path.
    """

    title: str
    says: str | None
    shows: str | None
    rules: Sequence[str | Path]
    parameters: Mapping[str, str]
    players: int
    seed: int
    draws: Mapping[str, list[str]]
    moves: list[str]
    turns: list[int]
    unplayed: int
    problems: Sequence[Problem]


def read_recorded(path: Path, text: str | None, library: Library) -> Recorded:
    """A `text` is read as if it were that file. Raises TilewrightError."""
    if text is None:
        document = library.open(given_name(str(path)), Path(), KINDS)
    else:
        document = parse_document(make_source("record", text, library.report), path, library.report)
    if document.kind != RECORD:
        raise ArgumentError("record", "That is not a record.")
    record = read_record(document, library)
    moves: list[str] = []
    turns: list[int] = []
    taken: list[Choice] = []

    class NotingMatch(Match):
        def take(self, choice: Choice) -> None:
            moves.append(self.text(choice))
            turns.append(self.state.line)
            taken.append(choice)
            super().take(choice)

    try:
        replay(record, library.report, lambda setup: NotingMatch(Machine(setup.program), setup))
        problems = library.report.problems
    except TilewrightError as error:
        problems = error.problems
    written = sum(move.action is not None for turn in record.turns for move in turn.moves)
    return Recorded(
        title=document.title,
        says=getattr(document.get("says"), "value", None),
        shows=getattr(document.get("shows"), "value", None),
        rules=record.program.origin.files,
        parameters=dict(record.program.origin.settings),
        players=record.players,
        seed=record.seed,
        draws={bag: [thing for thing, _ in drawn] for bag, drawn in record.draws.items()},
        moves=moves,
        turns=turns,
        unplayed=written - sum(choice.action is not None for choice in taken),
        problems=problems,
    )
