"""Loading a rulebook."""

import secrets

from tilewright.api.errors import public_errors
from tilewright.api.game import Game
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.arguments import Parameters, Stack
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.state import Setup
from tilewright.language.loader import Setting
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import Library
from tilewright.reading.problems import Problem, Report, Span, fail
from tilewright.records.subject import Subject


class Rules:
    """A checked rulebook. Get one from `load`."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._machine = Machine(subject.program)

    @property
    def title(self) -> str:
        return self._machine.program.origin.title

    @property
    def players(self) -> range:
        """The numbers of players that it is for."""
        return self._machine.program.players

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return self._machine.program.warnings

    def new_game(self, *, players: int | None = None, seed: int | None = None) -> Game:
        """For two, unless the rules are not. The same seed deals the same tiles, and with none, one is picked."""
        program = self._machine.program
        count = seats.player_count([program], players)
        seed = secrets.randbits(32) if seed is None else seed
        if not 0 <= seed <= limits.LARGEST_SEED:
            fail(Code.BAD_VALUE, Span("seed"), f"a seed runs from 0 to {limits.LARGEST_SEED}")
        with public_errors():
            return Game(Match(self._machine, Setup(program, count, seed)))

    def __repr__(self) -> str:
        return f"<Rules {self.title!r}>"


AnyRules = Stack | Rules


def load(rules: AnyRules, *, parameters: Parameters | None = None) -> Rules:
    """A built-in name, a path, or a stack such as "safari-official+mine.yaml". Raises TilewrightError."""
    return Rules(subject_of(rules, parameters))


def subject_of(rules: AnyRules, parameters: Parameters | None = None) -> Subject:
    """What an operation works on, however the rules were given."""
    settings = arguments.settings(parameters)
    if isinstance(rules, Rules):
        return rules._subject.with_settings(settings) if settings else rules._subject
    return Subject.open(arguments.names(rules), settings, Library(Report()))


def name_and_settings(rules: AnyRules | None, parameters: Parameters | None) -> tuple[str | None, list[Setting]]:
    """For an operation that opens the rules itself, with another file on top."""
    settings = arguments.settings(parameters)
    if rules is None:
        return None, settings
    if isinstance(rules, Rules):
        return "+".join(rules._subject.layers), [*rules._subject.settings, *settings]
    return "+".join(arguments.names(rules)), settings
