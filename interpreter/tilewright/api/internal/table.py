"""One game and who sits at it. The command, the studio and Python all play here, so one seed gives them one game."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tilewright.api.errors import ArgumentError
from tilewright.api.game import Game
from tilewright.api.internal import arguments, narration, seats
from tilewright.api.internal.arguments import Parameters
from tilewright.api.internal.reporter import PLAYING, Reporter
from tilewright.api.internal.text import Line, Styled
from tilewright.api.rules import AnyRules, Rules, subject_of
from tilewright.bots.builtin import Bot, any_thinks, seat_streams
from tilewright.engine.match import Choice, Match
from tilewright.engine.state import Setup
from tilewright.language.loader import load_program, open_rules
from tilewright.reading.documents import KINDS, RECORD, Library
from tilewright.reading.problems import Problem, Report
from tilewright.reading.source import mend
from tilewright.records.files import given_name
from tilewright.records.reader import read_record
from tilewright.records.replay import play_record
from tilewright.simulation.engine_choice import start_match
from tilewright.tileset.geometry import parse_square
from tilewright.translation import N_, Catalogue

_ = Catalogue("play").gettext

_PLAIN_SEATS = (N_("human"), N_("random"), N_("greedy"), N_("trained"))
_PICKED_SEEDS = 10**6  # short enough to type again


class Table:
    """In `seated`, None is a person, and one bot fills every seat. Bots are trained first. Raises TilewrightError.

    Each seat's bot draws on a random stream of its own, as in `simulate`. `bots_seed` is the game's, unless given.
    """

    def __init__(
        self,
        setup: Setup,
        seated: Sequence[Bot | None],
        reporter: Reporter,
        *,
        engine: str | None = None,
        bots_seed: int | None = None,
        compares_engines: bool = True,
    ) -> None:
        natively = any_thinks(seated) if engine is None else arguments.is_native(engine)
        self.reporter = reporter
        self.bots = seats.trained(setup.program, seats.every_seat(seated, setup.players), reporter, natively=natively)
        reporter.stage(PLAYING, 0)
        self.match = start_match(setup, reporter.tell, natively=natively, bots=self.bots, compares=compares_engines)
        self.streams = seat_streams(setup.seed if bots_seed is None else bots_seed, setup.players)
        self.narrator = narration.Narrator(self.match)
        self.warnings: tuple[Problem, ...] = (*setup.program.warnings, *setup.program.vocabulary.problems)

    @property
    def game(self) -> Game:
        return Game(self.match)

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    def bots_choice(self) -> Choice | None:
        """None if no bot is to decide. Raises GameStopped."""
        decision = self.match.state.decision
        bot = self.bots[decision.player] if decision else None
        return bot.choose(self.match, self.streams[decision.player]) if bot and decision else None

    def play_on(self, ask_person: Callable[[], None]) -> None:
        """To the end. `ask_person` makes a move in `game`, or takes some back."""
        while not self.match.finished:
            self.reporter.repeat()
            choice = self.bots_choice()
            if choice is None:
                ask_person()
            else:
                self.match.take(choice)

    def undo_persons_move(self) -> bool:
        """With the bots' moves since. False if there is none."""
        answers = self.match.answers
        own = [index for index, answer in enumerate(answers) if answer.decision.player in self.people]
        if own:
            self.match.undo(len(answers) - own[-1])
            self.narrator.mark_as_told()
        return bool(own)

    def heading(self) -> Styled:
        setup = self.match.state.setup
        names = (bot.name if bot else seats.HUMAN for bot in self.bots)
        players = ", ".join(_(name) if name in _PLAIN_SEATS else name for name in names)
        heading = _("{title}: {players}; seed {seed}", title=setup.program.title, players=players, seed=setup.seed)
        return Styled(heading, "bold")

    def news(self) -> Iterator[Line]:
        """For the player who must decide."""
        decision = self.match.state.decision
        return self.narrator.news(decision.player if decision else None)

    def decision_lines(self) -> Iterator[Line]:
        return narration.decision_lines(self.match)

    def square_lines(self, typed: str) -> list[str]:
        """None, if that is no square."""
        square = parse_square(mend(typed))
        return list(narration.square_lines(self.match.state, square)) if square else []

    def action_names(self) -> list[str]:
        return list(self.match.machine.program.actions)


def open_table(
    rules: AnyRules,
    seated: Sequence[Bot | None],
    reporter: Reporter,
    *,
    players: int | None,
    seed: int | None,
    parameters: Parameters | None,
    engine: str | None,
) -> Table:
    """A new game, or where `rules` names a record, that game. Raises TilewrightError."""
    seed = None if seed is None else arguments.seed(seed)
    asked_for = seats.players_asked_for(seated, players)
    if isinstance(rules, Rules):
        program = subject_of(rules, parameters).program
    else:
        library = Library(Report())
        settings = arguments.settings(parameters)
        names = list(map(given_name, arguments.names(rules)))
        documents = [each for name in names for each in library.open_stack(name, Path(), KINDS)]
        if [document.kind for document in documents] == [RECORD]:
            record = read_record(documents[0], library, None, settings)
            if asked_for not in (None, record.players):
                raise ArgumentError("players or bots", f"the saved game has {record.players} players")
            tables = []

            def start(setup: Setup) -> Match:
                tables.append(Table(setup, seated, reporter, engine=engine, bots_seed=seed))
                return tables[-1].match

            play_record(record, library.report, start, finish_last_turn=False)
            library.report.stop_on_errors()
            tables[-1].warnings = (*library.report.problems, *record.program.vocabulary.problems)
            return tables[-1]
        program = load_program(open_rules(names, Path(), library), settings, library)
    count = seats.player_count([program], asked_for)
    deal = secrets.randbelow(_PICKED_SEEDS) if seed is None else seed
    return Table(Setup(program, count, deal), seated, reporter, engine=engine)
