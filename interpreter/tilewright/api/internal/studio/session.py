"""A game that is given as its rules, seed and moves, so that whoever holds it can be stopped at any time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from tilewright.api.errors import ArgumentError
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.studio.journal import Entry, Journal
from tilewright.api.internal.table import Table
from tilewright.api.rules import Rules
from tilewright.bots.builtin import Bot, built_in, seat_streams
from tilewright.engine.match import Choice, Match
from tilewright.engine.state import Setup
from tilewright.engine.transcript import Answer, GameStopped, transcribe
from tilewright.engine.typed_moves import choice_from
from tilewright.reading.nodes import ItemList, loose_text
from tilewright.reading.problems import Report, Span, TilewrightError
from tilewright.records.names import read_names
from tilewright.records.reader import BREAKS
from tilewright.records.writer import record_text
from tilewright.translation import Catalogue

_ = Catalogue("studio-play").gettext

Draws = Mapping[str, Sequence[object]]


def _script(draws: Draws) -> dict[str, tuple[tuple[str, Span], ...]]:
    return {bag: tuple((str(each), Span("draws")) for each in drawn) for bag, drawn in draws.items()}


def built_in_bot(name: str) -> Bot:
    """A page may not name a file, since a bot written in Python can do anything."""
    with arguments.reading("bots"):
        return built_in(name)


def player_names(given: Sequence[str], players: int) -> tuple[str, ...]:
    """One for each seat, such as a record can hold. Raises TilewrightError."""
    padded = [*given[:players], *[""] * (players - len(given))]
    names = [" ".join(name.split()) or _unnamed(seat) for seat, name in enumerate(padded)]
    report = Report()
    read = read_names(ItemList(Span("names"), [loose_text("names", name) for name in names]), report)
    report.stop_on_errors()
    if not read:
        raise ArgumentError("names", _("A name needs a letter in it."))
    return read


def _unnamed(seat: int) -> str:
    return _("Player {number}", number=seat + 1)


class Session:
    """`moves` are the match's answers as the page wrote them, and `fault` is why the next could not be made.

    `chances` has, for the index of each move that a bot made, where its random stream then stood. The page keeps them
    with the moves, so a bot goes on as it would have in one sitting, after an undo or in a new process.

    In a game from the table, the `journal` stops at the first draw that the page has not told of. The match cannot stop
    there, so it goes on with a guess, and takes that move back when the draw is told.
    """

    def __init__(
        self,
        rules: Rules,
        bots: Sequence[str],
        names: Sequence[str],
        seed: int,
        draws: Draws,
        shows: str,
        *,
        is_from_table: bool = False,
    ) -> None:
        self.rules = rules
        program = rules._subject.program
        self.files = list(rules._subject.library.opened)
        self.is_from_table = is_from_table
        self.seated = [None if bot == seats.HUMAN or is_from_table else built_in_bot(bot) for bot in bots]
        players = seats.player_count([program], len(bots))
        self.names = player_names(names, players)
        self._script = _script(draws)
        self.setup = Setup(
            program,
            players,
            arguments.seed(seed),
            self._script,
            asks_every_claim=shows.startswith(BREAKS),
            names=() if self.names == tuple(map(_unnamed, range(players))) else self.names,
        )
        self.chances: dict[int, int] = {}
        self.fault: TilewrightError | None = None
        self.notices: tuple[str, ...] = ()
        self._failed: list[Answer] = []
        self._table: Table | None = None
        self._begin()

    def _begin(self) -> None:
        machine = self.rules._machine
        self.match = Match(machine, self.setup)
        self.moves: list[str] = []
        self._journal = Journal(machine, self.setup, self.names, asks_for_draws=self.is_from_table)

    @property
    def journal(self) -> Journal:
        """It also tells of a move at which a rule failed, as far as that went."""
        self._journal.follow([*self.match.answers, *self._failed])
        return self._journal

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.seated) if bot is None]

    def redraw(self, draws: Draws) -> None:
        """Takes back each move from the first that rests on a guess, or on a draw that is now another."""
        script = _script(draws)
        if script == self._script:
            return

        def stands(entry: Entry) -> bool:
            told = {bag: tuple(thing for thing, _span in drawn) for bag, drawn in script.items()}
            made = entry.after.draws.items()
            return not entry.awaited and all(told.get(bag, ())[: len(drawn)] == drawn for bag, drawn in made)

        standing = len(list(takewhile(stands, self.journal.entries)))
        self._script.clear()
        self._script.update(script)
        if standing:
            self._go_back_to(standing - 1)
        else:
            self._begin()

    def _go_back_to(self, moves: int) -> None:
        self._failed = []
        if moves < len(self.moves):
            self.match.undo(len(self.moves) - moves)
            del self.moves[moves:]

    def follow(self, moves: Sequence[str], chances: Mapping[int, int]) -> None:
        """Goes to the position after those moves, or as far as they can be played."""
        shared = 0
        while shared < min(len(moves), len(self.moves)) and moves[shared] == self.moves[shared]:
            shared += 1
        self._go_back_to(shared)
        self.chances = {index: state for index, state in self.chances.items() if index < shared} | dict(chances)
        self.fault = None
        for text in moves[shared:]:
            try:
                choice = choice_from(text, self.match)
            except TilewrightError as error:
                self.fault = error
                return
            if not self._take(choice, text):
                return

    def _take(self, choice: Choice, text: str) -> bool:
        state = self.match.state
        assert state.decision is not None
        answer = Answer(state.decision, *choice, text, state.line, state.active, len(state.board.tiles), True)
        try:
            self.match.take(choice)
        except GameStopped as stopped:
            self.fault = stopped
            self._failed = [answer]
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
        if self.journal.awaited:  # without the guess
            if as_test:
                raise ArgumentError("test", _("A test needs every draw. Say what was drawn, or save it as a record."))
            transcript = transcribe(
                self.journal.state, [entry.answer for entry in self.journal.entries if entry.answer]
            )
        elif isinstance(self.fault, GameStopped):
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
