"""Looking back on a played game."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.review_text import review_lines
from tilewright.api.internal.text import Line
from tilewright.api.languages import takes_language
from tilewright.api.progress import OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules, name_and_settings
from tilewright.native.codegen.plan import Unfit
from tilewright.reading import endings
from tilewright.reading.problems import Report
from tilewright.reading.writing import write_whole
from tilewright.records.files import open_record
from tilewright.records.replay import replay
from tilewright.reviewing import wording
from tilewright.reviewing.history import History, Turn, history_of
from tilewright.reviewing.report import Review
from tilewright.reviewing.study import Reviewer, Study, guessed_bags
from tilewright.simulation.engine_choice import compile_natively

_DECIMALS = 2


@dataclass(frozen=True)
class Verdict:
    """On one player's moves in one turn, written as a record has them. Turns and players count from 1.

    `loss` is in points. It is 0, and `best` is `played`, unless another move was clearly better.
    """

    turn: int
    player: int
    played: str
    best: str
    loss: float
    judged: bool


@dataclass(frozen=True)
class Reviewed(Result):
    """`turns` has a verdict for each line of the record, and `replies` one for each other player who decided in it.

    `mistakes` are the costliest of both that a second trial confirmed. `chances` go by the turn after which they hold.
    `luck` is in points, by seat. With `final`, `points_by_rule` counts the final scoring of an unfinished game.
    """

    file: str
    names: tuple[str, ...]
    scores: tuple[int, ...]
    final: tuple[int, ...]
    finished: bool
    winners: tuple[int, ...]
    turns: tuple[Verdict, ...] = field(repr=False)
    replies: tuple[Verdict, ...] = field(repr=False)
    mistakes: tuple[Verdict, ...] = field(repr=False)
    chances: dict[int, tuple[float, ...]] = field(repr=False)
    luck: tuple[float, ...] = field(repr=False)
    points_by_rule: dict[str, list[int]] = field(repr=False)
    _review: Review = field(repr=False, compare=False)

    def to_rows(self) -> list[Row]:
        """One for each of `turns`."""
        return [asdict(verdict) for verdict in self.turns]

    @public_errors()
    def save_html(self, path: Name, *, overwrite: bool = False) -> None:
        """One page, which needs no other file, in which to step through the game."""
        write_whole(arguments.file_for("path", path, endings.HTML), self._page(), overwrite=overwrite)

    def _fields(self) -> Row:
        tables = (turn.after for turn in self._review.history.turns)
        return {
            **{key: getattr(self, key) for key in ("file", "names", "scores", "final", "finished", "winners")},
            "verdict": [*wording.headlines(self._review), *wording.caveats(self._review)],
            "turns": [{**row, "scores": table.scores} for row, table in zip(self.to_rows(), tables, strict=True)],
            "replies": list(map(asdict, self.replies)),
            "mistakes": list(map(asdict, self.mistakes)),
            "chances": [{"turn": turn, "chances": shares} for turn, shares in self.chances.items()],
            "luck": self.luck,
            "points_by_rule": self.points_by_rule,
            "files": [],
        }

    def _lines(self) -> Iterator[Line]:
        return review_lines(self._review)

    def _page(self) -> str:
        from tilewright.reviewing.page import review_page

        return review_page(self._review)


@public_errors()
@takes_language
def review(
    record: Name,
    *,
    rules: AnyRules | None = None,
    parameters: Parameters | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: OnProgress | None = None,
    language: str | None = None,
) -> Reviewed:
    """The chances of winning over a game, the luck of its draws, and the moves that cost most.

    It trains a bot for the rules first, if it has to. It raises as `replay` does.
    """
    seed = arguments.seed(seed)
    workers = arguments.workers(workers)
    report = Report()
    reporter = Reporter(progress)
    opened = open_record(os.fspath(record), report, *name_and_settings(rules, parameters))
    outcome = replay(opened, report)
    history = history_of(outcome.match)
    guessed = guessed_bags(history, opened.inferred)
    study = _study(history, guessed, seed, workers, reporter)
    whole = Review(outcome, history, study, guessed)

    verdicts = {
        (turn.number, seat): _verdict(history, turn, seat, study)
        for turn in history.turns
        for seat in dict.fromkeys(answer.decision.player for answer in history.line_of(turn).answers)
    }
    turns = {(turn.number, turn.player) for turn in history.turns}
    return Reviewed(
        file=os.fspath(record),
        names=tuple(whole.names),
        scores=outcome.scores,
        final=outcome.final,
        finished=whole.finished,
        winners=tuple(seat + 1 for seat in outcome.match.state.winners),
        turns=tuple(verdict for key, verdict in verdicts.items() if key in turns),
        replies=tuple(verdict for key, verdict in verdicts.items() if key not in turns),
        mistakes=tuple(verdicts[loss.play.line, loss.play.player] for loss in whole.mistakes),
        chances=dict(whole.chances),
        luck=tuple(round(luck.points, _DECIMALS) for luck in whole.luck),
        points_by_rule=whole.points_by_rule(),
        _review=whole,
        problems=report.problems,
        notices=reporter.notices,
    )


def _study(history: History, guessed: Sequence[str], seed: int, workers: int, reporter: Reporter) -> Study | None:
    setup = history.start.setup
    rules = compile_natively(setup.program, setup.players, reporter.tell)
    if rules is None:
        return None
    trainer = seats.trainer(reporter, workers)
    (model,) = trainer.models(setup.program, setup.players, [0])
    if not trainer.is_fit(setup.program, setup.players):
        model = replace(model, networks={})  # with no guess at what is to come, it is greedy
    try:
        return Reviewer(history, rules, model, guessed, seed, workers, reporter.stage).study()
    except Unfit:
        return None


def _verdict(history: History, turn: Turn, seat: int, study: Study | None) -> Verdict:
    played = history.line_of(turn).text
    loss = study.losses.get((turn.number, seat)) if study else None
    if loss:
        return Verdict(turn.number, seat + 1, played, loss.better.text, round(loss.points, _DECIMALS), judged=True)
    is_judged = study is not None and (turn.number, seat) not in study.unjudged
    return Verdict(turn.number, seat + 1, played, played, 0.0, judged=is_judged)
