"""One game between bots."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from tilewright.api.errors import public_errors
from tilewright.api.game import Game
from tilewright.api.internal import seats
from tilewright.api.internal.arguments import Parameters
from tilewright.api.internal.narration import Narrator, result_line
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.table import Table, open_table
from tilewright.api.internal.text import Line, Styled
from tilewright.api.languages import takes_language
from tilewright.api.progress import OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules
from tilewright.engine.match import Match
from tilewright.engine.state import Discard, Event


@dataclass(frozen=True)
class Played(Result):
    scores: tuple[int, ...]
    finished: bool
    winners: tuple[int, ...]
    seed: int
    events: tuple[Event, ...] = field(repr=False)
    discards: tuple[Discard, ...] = field(repr=False)
    _match: Match = field(repr=False, compare=False)
    _heading: Styled = field(repr=False)

    @classmethod
    def at(cls, table: Table) -> "Played":
        game = table.game
        return cls(
            scores=game.scores,
            finished=game.finished,
            winners=game.winners,
            seed=table.match.state.setup.seed,
            events=game.events,
            discards=game.discards,
            _match=table.match.copy(),
            _heading=table.heading(),
            problems=table.warnings,
            notices=table.reporter.notices,
        )

    @property
    def game(self) -> Game:
        """A copy of its own each time, to look into, take back or save."""
        return Game(self._match.copy())

    def to_rows(self) -> list[Row]:
        """One for each time that points were scored."""
        return [asdict(event) for event in self.events]

    def _fields(self) -> Row:
        return {
            "scores": self.scores,
            "finished": self.finished,
            "winners": self.winners,
            "seed": self.seed,
            "events": self.to_rows(),
            "discards": [asdict(discard) for discard in self.discards],
            "record": None,
        }

    def _lines(self) -> Iterator[Line]:
        yield self._heading
        yield from Narrator(self._match).ending()

    def _summary(self) -> list[str]:
        return [self._heading.text, result_line(self._match.state)]

    def _table(self) -> list[Row]:
        return [{key: row[key] for key in ("turn", "player", "points", "why")} for row in self.to_rows()]


@public_errors()
@takes_language
def play(
    rules: AnyRules,
    *,
    bots: seats.Bots = "random",
    players: int | None = None,
    seed: int | None = None,
    parameters: Parameters | None = None,
    engine: str | None = None,
    progress: OnProgress | None = None,
    language: str | None = None,
) -> Played:
    """Plays one game between bots. Given a record in place of rules, they go on from there."""
    reporter = Reporter(progress)
    seated = seats.read_seats(bots)
    table = open_table(rules, seated, reporter, players=players, seed=seed, parameters=parameters, engine=engine)
    table.play_on(ask_person=lambda: None)
    return Played.at(table)
