"""What is measured, and how each measure comes from the games."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from tilewright.experiments.rows import Columns
from tilewright.experiments.sampling import CAREFUL, Sample
from tilewright.language.program import Program
from tilewright.language.types import TRUTH

Numbers = NDArray[np.float64]


class Form(Enum):
    """What a measure makes of its parts, each of which is a number for every game."""

    MEAN = auto()
    RATIO = auto()  # of the totals of two
    SPREAD = auto()  # from the mean score, and the mean square


@dataclass(frozen=True)
class Measure:
    """`parts` gives none where the rules cannot be measured so. A `share` is shown in percent."""

    name: str
    label: str
    parts: Callable[[Sample], Sequence[Numbers]]
    is_share: bool = False
    is_primary: bool = False
    form: Form = Form.MEAN
    may_be_left_out: bool = False


def margins(scores: Numbers) -> Numbers:
    ranked = np.sort(scores, axis=1)
    return ranked[:, -1] - ranked[:, -min(2, ranked.shape[1])]


def _column(name: str) -> Callable[[Sample], list[Numbers]]:
    return lambda sample: [sample.games[name]]


def _ratio(above: str, below: str) -> Callable[[Sample], list[Numbers]]:
    return lambda sample: [sample.games[above], sample.games[below]]


def _take_rate(action: str) -> Callable[[Sample], list[Numbers]]:
    rate = _ratio(f"taken:{action}", f"offered:{action}")
    return lambda sample: rate(sample) if action in sample.games.columns.actions else []


def _own(name: str) -> Callable[[Sample], list[Numbers]]:
    return lambda sample: [sample.games[f"measure:{name}"]] if name in sample.games.columns.measures else []


def _seat_wins(seat: int) -> Callable[[Sample], list[Numbers]]:
    return lambda sample: [sample.games.win_shares[:, seat]]


def _bot_wins(bot: str) -> Callable[[Sample], list[Numbers]]:
    return lambda sample: [(sample.games.win_shares * (sample.games.seating == bot)).sum(axis=1)]


def _skill(sample: Sample) -> list[Numbers]:
    return [(sample.skill.win_shares * (sample.skill.seating == CAREFUL)).sum(axis=1)] if sample.skill else []


def _first_seats_lead(sample: Sample) -> list[Numbers]:
    scores = sample.games.scores
    return [scores[:, 0] - scores[:, 1:].mean(axis=1)]


def _moments(sample: Sample) -> list[Numbers]:
    return [sample.games.scores.mean(axis=1), (sample.games.scores**2).mean(axis=1)]


def measures_for(programs: Sequence[Program], players: int, bots: Sequence[str], *, skill: bool) -> list[Measure]:
    """The primary ones come first."""
    found = [
        Measure("mean_score", "mean score", lambda s: [s.games.scores.mean(axis=1)], is_primary=True),
        *(_of_rivalry(players, list(dict.fromkeys(bots)), skill) if players > 1 else ()),
        Measure("score_spread", "spread of scores", _moments, form=Form.SPREAD),
        Measure("nobody_wins", "nobody wins", lambda s: [1 - s.games.won.max(axis=1)], True, may_be_left_out=True),
        Measure("turns", "turns a game", _column("turns")),
        Measure("choices_per_turn", "choices a turn", _ratio("choices", "turns"), form=Form.RATIO),
        *_of_the_rules(programs, players),
    ]
    return sorted(found, key=lambda measure: not measure.is_primary)


def _of_rivalry(players: int, bots: Sequence[str], skill: bool) -> Iterator[Measure]:
    yield Measure("first_seat_win_rate", "first seat wins", _seat_wins(0), is_share=True, is_primary=True)
    yield Measure("winning_margin", "winning margin", lambda s: [margins(s.games.scores)], is_primary=True)
    yield Measure("comebacks", "comebacks", _column("comeback"), is_share=True, is_primary=True)
    if skill:
        yield Measure("skill", "careful bot wins", _skill, is_share=True, is_primary=True)
    for bot in bots if len(bots) > 1 else ():
        yield Measure(f"win_rate:{bot}", f"{bot} wins", _bot_wins(bot), is_share=True, is_primary=bot == bots[0])
    for seat in range(1, players) if players > 2 else ():
        yield Measure(f"win_rate:p{seat + 1}", f"seat {seat + 1} wins", _seat_wins(seat), is_share=True)
    yield Measure("first_seat_lead", "first seat's lead", _first_seats_lead)
    yield Measure("draws", "draws", lambda s: [(s.games.won.sum(axis=1) > 1).astype(float)], is_share=True)
    yield Measure("lead_changes", "lead changes", _column("lead_changes"))


def _of_the_rules(programs: Sequence[Program], players: int) -> Iterator[Measure]:
    columns = [Columns.of(program, players) for program in programs]
    own = {each.name: each.holds.body.type == TRUTH for program in programs for each in program.measures}
    for name, is_share in own.items():
        yield Measure(f"measure:{name}", name, _own(name), is_share)
    for rule in dict.fromkeys(rule for each in columns for rule in each.rules):
        yield Measure(f"points:{rule}", f"points a game from {rule}", _column(f"points:{rule}"), may_be_left_out=True)
    for action in dict.fromkeys(action for each in columns for action in each.actions):
        yield Measure(f"taken:{action}", f"{action}, times a game", _column(f"taken:{action}"))
        yield Measure(
            f"take_rate:{action}", f"{action}, when on offer", _take_rate(action), True, False, Form.RATIO, True
        )


def is_worth_showing(measure: Measure, values: Sequence[float | None]) -> bool:
    """A rule that never pays is not, nor how often a move is made that has to be."""
    return not measure.may_be_left_out or set(values) != {1 if measure.form is Form.RATIO else 0}
