"""What is wrong with a game."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field

from tilewright.api.errors import ArgumentError, public_errors
from tilewright.api.internal import arguments, experiments, seats
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.reporter import Reporter
from tilewright.api.languages import takes_language
from tilewright.api.progress import OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, subject_of
from tilewright.balancing import exports
from tilewright.balancing import report as reporting
from tilewright.balancing.study import Questions
from tilewright.bots.builtin import BuiltIn
from tilewright.reading import endings
from tilewright.reading.writing import write_whole

_FEWEST_GAMES = 20


@dataclass(frozen=True)
class BalanceFinding:
    """`low` and `high` bound the `effect`, whose `unit` is "points" or "wins".

    For a house rule, `origin` is "new", "worse", "inherited" or "unsure".
    """

    kind: str
    subject: str
    players: int
    effect: float
    low: float
    high: float
    unit: str
    origin: str | None
    message: str


@dataclass(frozen=True)
class Balanced(Result):
    """The weightiest of the `findings` is first. `to_dict()` has the tables too."""

    findings: tuple[BalanceFinding, ...]
    verdict: tuple[str, ...] = field(repr=False)
    _report: reporting.BalanceReport = field(repr=False, compare=False)

    def to_rows(self) -> list[Row]:
        """One for each finding."""
        return [asdict(finding) for finding in self.findings]

    @public_errors()
    def save_html(self, path: Name, *, overwrite: bool = False) -> None:
        """A page with charts, and pictures of the tiles."""
        from tilewright.balancing.page import balance_page

        write_whole(arguments.file_for("path", path, endings.HTML), balance_page(self._report), overwrite=overwrite)

    def _fields(self) -> Row:
        return {**exports.report_fields(self._report), "files": []}

    def _lines(self) -> Iterator[str]:
        return exports.report_lines(self._report)

    def _summary(self) -> list[str]:
        return list(self.verdict)

    def _table(self) -> list[Row]:
        return [{key: value for key, value in row.items() if key != "message"} for row in self.to_rows()]


@public_errors()
@takes_language
def balance(
    rules: AnyRules,
    *,
    games: int = 2000,
    bots: seats.Bots = "trained",
    players: int | str | Sequence[int] | None = None,
    seed: int = 0,
    workers: int | None = None,
    parameters: Parameters | None = None,
    actions: bool = True,
    fresh: bool = False,
    cluster: str | None = None,
    progress: OnProgress | None = None,
    language: str | None = None,
) -> Balanced:
    """Looks for unfair seats, useless and dominant actions, draws that decide games, pure luck and runaway leaders.

    It plays so many ordinary `games` for each number of players, and up to about four times as many more.
    Without `players`, it takes every number that the rules allow, and tests actions and luck for two alone.
    Without `actions`, it leaves out their tests, which take most of the games.
    """
    reporter = Reporter(progress)
    workers = arguments.workers(workers)
    experiment = experiments.plan(
        bots, games, seed, reporter, fixed_seats=False, skill=False, engine="native", fresh=fresh
    )
    if len(set(experiment.bots)) > 1 or not isinstance(experiment.bots[0], BuiltIn):
        raise ArgumentError("bots", "name one built-in bot or style, since all the seats must play alike")
    if experiment.games < _FEWEST_GAMES:
        raise ArgumentError("games", f"fewer than {_FEWEST_GAMES} can show nothing")
    subject = subject_of(rules, parameters)
    program = subject.program
    counts = seats.player_counts([program], players, experiment.bots)
    asked = [Questions(count, options=None if actions else ()) for count in counts]
    if players is None and len(experiment.bots) == 1:
        others = (count for count in program.players if count > 1 and count not in counts)
        asked += [Questions(count, luck=False, options=()) for count in others]

    experiment.expect = reporter.expect_games
    reporter.expect_games(sum(questions.most_games(experiment.games) for questions in asked))
    with experiments.running(experiment, workers, cluster, reporter):
        report = reporting.balance(subject, asked, experiment)
    return Balanced(
        findings=tuple(BalanceFinding(**exports.finding_fields(finding, report)) for finding in report.findings),
        verdict=(*exports.headlines(report), *exports.caveats(report)),
        _report=report,
        problems=program.warnings,
        notices=reporter.notices,
    )
