"""All that a review has found, for the terminal, the JSON and the page to tell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tilewright.engine.state import Event, Setup
from tilewright.records.replay import Outcome
from tilewright.reviewing.history import History, Line, table_after
from tilewright.reviewing.judging import Loss
from tilewright.reviewing.luck import Luck
from tilewright.reviewing.study import Study
from tilewright.translation import Catalogue

_ = Catalogue("verdicts").gettext


@dataclass(frozen=True)
class Review:
    """There is no `study` where native code cannot run. `guessed` names the bags and dice whose draws are not known."""

    outcome: Outcome
    history: History
    study: Study | None
    guessed: Sequence[str]

    @property
    def setup(self) -> Setup:
        return self.history.start.setup

    @property
    def finished(self) -> bool:
        return self.outcome.match.finished

    @property
    def names(self) -> list[str]:
        return [self.setup.name_of(seat, _("Player {seat}", seat=seat + 1)) for seat in range(self.setup.players)]

    @property
    def events(self) -> tuple[Event, ...]:
        """With the final scoring that an unfinished game would have."""
        return self.outcome.events + self.outcome.final_events

    @property
    def mistakes(self) -> list[Loss]:
        return self.study.mistakes if self.study else []

    @property
    def chances(self) -> dict[int, tuple[float, ...]]:
        return self.study.chances if self.study else {}

    @property
    def luck(self) -> Sequence[Luck]:
        return self.study.luck if self.study else ()

    def points_by_rule(self) -> dict[str, list[int]]:
        """Each seat's. The rule that moved the most points is first."""
        points: dict[str, list[int]] = {}
        moved: Counter[str] = Counter()
        for event in self.events:
            points.setdefault(event.rule, [0] * self.setup.players)[event.player - 1] += event.points
            moved[event.rule] += abs(event.points)
        return {rule: points[rule] for rule, _ in moved.most_common()}

    def played(self, loss: Loss) -> Line:
        """The turn as far as that play went."""
        play = loss.play
        history = self.history
        turn = history.turns[play.line - 1]
        stop = play.first + len(play.script)
        after = turn.after if stop == turn.answers.stop else table_after(history.before[stop], play.line)
        return Line(history.answers[turn.answers.start : stop], after)

    def paid(self, loss: Loss, line: Line) -> Sequence[Event]:
        """The points that came at once, of that play or of the better one."""
        return line.after.events[len(self.history.before[loss.play.first].state.events) :]
