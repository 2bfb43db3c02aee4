"""What is measured, and how each measure comes from the games."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tilewright.experiments.experiment import CAREFUL, Experiment, Results
from tilewright.experiments.rows import Columns
from tilewright.experiments.statistics import Deals, Form, Numbers, by_deal
from tilewright.language.program import Program
from tilewright.language.types import TRUTH
from tilewright.translation import N_, Catalogue

_ = Catalogue("verdicts").gettext


@dataclass(frozen=True)
class Measure:
    """`parts` gives none where the rules cannot be measured so. A `share` is shown in percent.

    `wording` is its label in English, in which `{name}` stands for its `subject`: a rule, action, bot or seat.
    """

    name: str
    wording: str
    parts: Callable[[Results], Sequence[Numbers]]
    is_share: bool = False
    is_primary: bool = False
    form: Form = Form.MEAN
    may_be_left_out: bool = False
    subject: str = ""

    @property
    def label(self) -> str:
        return _(self.wording, name=self.subject)

    def by_deal(self, results: Results) -> Deals | None:
        parts = self.parts(results)
        if not parts:
            return None
        games = results.skill if self.parts is _skill and results.skill else results.games
        return by_deal(self.form, parts, is_share=self.is_share)._replace(trainings=games.trainings)


def margins(scores: Numbers) -> Numbers:
    ranked = np.sort(scores, axis=1)
    return ranked[:, -1] - ranked[:, -min(2, ranked.shape[1])]


def _column(name: str) -> Callable[[Results], list[Numbers]]:
    return lambda results: [results.games[name]]


def _ratio(above: str, below: str) -> Callable[[Results], list[Numbers]]:
    return lambda results: [results.games[above], results.games[below]]


def _take_rate(action: str) -> Callable[[Results], list[Numbers]]:
    rate = _ratio(f"taken:{action}", f"offered:{action}")
    return lambda results: rate(results) if action in results.games.columns.actions else []


def _own(name: str) -> Callable[[Results], list[Numbers]]:
    return lambda results: [results.games[f"measure:{name}"]] if name in results.games.columns.measures else []


def _seat_wins(seat: int) -> Callable[[Results], list[Numbers]]:
    return lambda results: [results.games.win_shares[:, seat]]


def _bot_wins(bot: str) -> Callable[[Results], list[Numbers]]:
    return lambda results: [(results.games.win_shares * (results.games.seating == bot)).sum(axis=1)]


def _skill(results: Results) -> list[Numbers]:
    return [(results.skill.win_shares * (results.skill.seating == CAREFUL)).sum(axis=1)] if results.skill else []


def _first_seats_lead(results: Results) -> list[Numbers]:
    scores = results.games.scores
    return [scores[:, 0] - scores[:, 1:].mean(axis=1)]


def _moments(results: Results) -> list[Numbers]:
    return [results.games.scores.mean(axis=1), (results.games.scores**2).mean(axis=1)]


def _mean_score(results: Results) -> list[Numbers]:
    return [results.games.scores.mean(axis=1)]


def _winning_margin(results: Results) -> list[Numbers]:
    return [margins(results.games.scores)]


def _nobody_wins(results: Results) -> list[Numbers]:
    return [1 - results.games.won.max(axis=1)]


def _draws(results: Results) -> list[Numbers]:
    return [(results.games.won.sum(axis=1) > 1).astype(float)]


def measures_for(programs: Sequence[Program], counts: Sequence[int], experiment: Experiment) -> list[Measure]:
    """For each of those numbers of players. The primary ones come first."""
    found = [measure for players in counts for measure in _measures(programs, players, experiment)]
    return sorted(found, key=lambda measure: not measure.is_primary)


def _measures(programs: Sequence[Program], players: int, experiment: Experiment) -> Iterator[Measure]:
    yield Measure("mean_score", N_("mean score"), _mean_score, is_primary=True)
    if players > 1:
        bots = list(dict.fromkeys(bot.name for bot in experiment.bots))
        yield from _of_rivalry(players, bots, experiment.measures_skill)
    yield Measure("score_spread", N_("spread of scores"), _moments, form=Form.SPREAD)
    yield Measure("nobody_wins", N_("nobody wins"), _nobody_wins, is_share=True, may_be_left_out=True)
    yield Measure("turns", N_("turns a game"), _column("turns"))
    yield Measure("choices_per_turn", N_("choices a turn"), _ratio("choices", "turns"), form=Form.RATIO)
    yield from _of_the_rules(programs, players)


def _of_rivalry(players: int, bots: Sequence[str], skill: bool) -> Iterator[Measure]:
    yield Measure("first_seat_win_rate", N_("first seat wins"), _seat_wins(0), is_share=True, is_primary=True)
    yield Measure("winning_margin", N_("winning margin"), _winning_margin, is_primary=True)
    yield Measure("comebacks", N_("comebacks"), _column("comeback"), is_share=True, is_primary=True)
    if skill:
        yield Measure("skill", N_("careful bot wins"), _skill, is_share=True, is_primary=True)
    for bot in bots if len(bots) > 1 else ():
        yield Measure(
            f"win_rate:{bot}", N_("{name} wins"), _bot_wins(bot), is_share=True, is_primary=bot == bots[0], subject=bot
        )
    for seat in range(1, players) if players > 2 else ():
        yield Measure(
            f"win_rate:p{seat + 1}", N_("seat {name} wins"), _seat_wins(seat), is_share=True, subject=str(seat + 1)
        )
    yield Measure("first_seat_lead", N_("first seat's lead"), _first_seats_lead)
    yield Measure("draws", N_("draws"), _draws, is_share=True)
    yield Measure("lead_changes", N_("lead changes"), _column("lead_changes"))


def _of_the_rules(programs: Sequence[Program], players: int) -> Iterator[Measure]:
    columns = [Columns.of(program, players) for program in programs]
    own = {each.name: each.holds.body.type == TRUTH for program in programs for each in program.measures}
    for name, is_share in own.items():
        yield Measure(f"measure:{name}", "{name}", _own(name), is_share, subject=called(name, programs))
    for rule in dict.fromkeys(rule for each in columns for rule in each.rules):
        yield Measure(
            f"points:{rule}",
            N_("points a game from {name}"),
            _column(f"points:{rule}"),
            may_be_left_out=True,
            subject=called(rule, programs),
        )
    for action in dict.fromkeys(action for each in columns for action in each.actions):
        name = called(action, programs)
        yield Measure(f"taken:{action}", N_("{name}, times a game"), _column(f"taken:{action}"), subject=name)
        yield Measure(
            f"take_rate:{action}",
            N_("{name}, when on offer"),
            _take_rate(action),
            is_share=True,
            form=Form.RATIO,
            may_be_left_out=True,
            subject=name,
        )


def called(name: str, programs: Sequence[Program]) -> str:
    """By the last of them that has a translation for it."""
    translated = (program.vocabulary.called(name) for program in reversed(programs))
    return next((each for each in translated if each != name), name)


def is_worth_showing(measure: Measure, values: Sequence[float | None]) -> bool:
    """A rule that never pays is not, nor how often a move is made that has to be."""
    return not measure.may_be_left_out or set(values) != {1 if measure.form is Form.RATIO else 0}
