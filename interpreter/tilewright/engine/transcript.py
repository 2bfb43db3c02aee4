"""What has been played, as plain text and numbers: all that a record needs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from tilewright.engine.notation import PASS
from tilewright.engine.state import Decision, Stage, State, Values
from tilewright.language.program import Origin
from tilewright.reading.problems import Problem, TilewrightError


class Answer(NamedTuple):
    """One decision and what was done with it. With no `action` it was declined."""

    decision: Decision
    action: str | None
    move: Values
    text: str
    line: int
    active: int
    tiles_laid: int
    is_in_a_turn: bool


class Line(NamedTuple):
    """A turn that is still going on has no `scores`."""

    moves: tuple[str, ...]
    scores: tuple[int, ...] | None


@dataclass(frozen=True)
class Transcript:
    origin: Origin
    players: int
    seed: int
    draws: Mapping[str, tuple[str, ...]]
    lines: tuple[Line, ...]
    final: tuple[int, ...] | None
    winners: tuple[int, ...] | None = None
    names: tuple[str, ...] = ()


class GameStopped(TilewrightError):
    """A rule failed in play. The transcript leads to the same failure."""

    def __init__(self, problems: Iterable[Problem], transcript: Transcript) -> None:
        super().__init__(problems)
        self.transcript = transcript
        self.args = (self.problems, transcript)


def transcribe(state: State, answers: Sequence[Answer]) -> Transcript:
    lines = []
    for number, group in groupby(answers, lambda answer: answer.line):
        scores = state.line_scores[number - 1] if number <= len(state.line_scores) else None
        lines.append(Line(_written(list(group), is_finished=scores is not None), scores))
    setup = state.setup
    final = tuple(state.scores) if state.stage is Stage.OVER else None
    return Transcript(
        setup.program.origin, setup.players, setup.seed, dict(state.draws), tuple(lines), final, names=setup.names
    )


def _written(answers: list[Answer], *, is_finished: bool) -> tuple[str, ...]:
    """A pass is written only where a replay would otherwise take a later move early, or stop short."""
    needed = [
        index
        for index, answer in enumerate(answers)
        if answer.action is None and (not is_finished or any(_could_answer(answer, later) for later in answers[index:]))
    ]
    last_pass = max(needed, default=-1)
    return tuple(answer.text for index, answer in enumerate(answers) if answer.action or index <= last_pass) or (PASS,)


def _could_answer(declined: Answer, later: Answer) -> bool:
    may_have_merged = later.tiles_laid != declined.tiles_laid
    return later.decision.player == declined.decision.player and any(
        offer.action == later.action and (may_have_merged or later.move[: len(offer.given)] == offer.given)
        for offer in declined.decision.offers
    )
