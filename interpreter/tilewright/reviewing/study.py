"""A whole review: its many small questions, shared among threads. One seed gives one review on any number of them."""

import threading
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

import numpy as np

from tilewright.native.instance import NativeRules
from tilewright.native.kernel.trained.mind import OWN_EDGE
from tilewright.native.trained.model import Model
from tilewright.reviewing import chances, luck
from tilewright.reviewing.analyst import Analyst, Step
from tilewright.reviewing.history import History
from tilewright.reviewing.judging import Judge, Loss, Play, meets_a_secret, plays_of
from tilewright.reviewing.luck import Luck

T = TypeVar("T")

MOST_NAMED = 5
_MOST_TO_CONFIRM = 8
_LEAST_NAMED_LOSS = 1
# The weights are fitted to noisy data. One that is this near to a whole point is taken for one.
_NEARLY_WHOLE = 0.12
# Where the scores weigh less than this, something else decides the game.
_LEAST_WEIGHT_OF_POINTS = 0.05
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass
class Study:
    """`losses` has each player's costliest play of each turn, and `unjudged` likewise goes by turn and seat."""

    chances: dict[int, tuple[float, ...]] = field(default_factory=dict)
    luck: Sequence[Luck] = ()
    losses: dict[tuple[int, int], Loss] = field(default_factory=dict)
    unjudged: set[tuple[int, int]] = field(default_factory=set)
    mistakes: list[Loss] = field(default_factory=list)


def guessed_bags(history: History, inferred: Collection[str]) -> list[str]:
    """Of the bags and dice whose draws were taken from the moves, those that the moves need not show."""
    bags = history.start.setup.program.bags
    shown = () if history.keeps_tiles else [name for name, bag in bags.items() if bag.item.name == "tile"]
    return sorted(name for name in inferred if name not in shown)


def in_points(model: Model) -> Model:
    """The same bot, with a worth of 1 for a point of the score that matters most to each seat."""
    scale = np.abs(model.utility[:, :OWN_EDGE]).max(axis=1, keepdims=True)
    utility = model.utility / np.where(scale < _LEAST_WEIGHT_OF_POINTS, 1, scale)
    whole = np.rint(utility)
    return replace(model, utility=np.where(abs(utility - whole) < _NEARLY_WHOLE, whole, utility).astype(np.float32))


@dataclass
class Reviewer:
    """`progress` is given a stage and the share of it that is done. It may raise, to stop the work."""

    history: History
    rules: NativeRules
    model: Model
    guessed: Sequence[str]
    seed: int
    workers: int
    progress: Callable[[str, float], None]
    _steps: Sequence[Step] = ()
    _analysts: dict[int, Analyst] = field(default_factory=dict)

    def study(self) -> Study:
        """Raises Unfit."""
        self._steps = self._analyst().follow(self.history)
        study = Study()
        with ThreadPoolExecutor(self.workers) as self._pool:
            self._judge(study)
            self._confirm(study)
            self._weigh_luck(study)
            self._find_chances(study)
        return study

    def _judge(self, study: Study) -> None:
        bags = self.history.start.setup.program.bags
        sorts = {bags[name].item.name for name in self.guessed if name in bags}

        def judge(play: Play, analyst: Analyst) -> Loss | None:
            return Judge(analyst, play, self.seed, sorts).loss(self.history)

        plays = []
        for play in plays_of(self.history, self._steps):
            if meets_a_secret(play, self.history):
                study.unjudged.add((play.line, play.player))
            else:
                plays.append(play)
        losses = filter(None, self._ask("Judging the moves", [partial(judge, play) for play in plays]))
        for loss in sorted(losses, key=lambda loss: -loss.points):
            study.losses.setdefault((loss.play.line, loss.play.player), loss)

    def _confirm(self, study: Study) -> None:
        def confirms(loss: Loss, analyst: Analyst) -> bool:
            return Judge(analyst, loss.play, self.seed).confirms(loss)

        waiting = [loss for loss in study.losses.values() if loss.points >= _LEAST_NAMED_LOSS][:_MOST_TO_CONFIRM]
        while batch := waiting[: MOST_NAMED - len(study.mistakes)]:
            verdicts = self._ask("Checking the costliest", [partial(confirms, loss) for loss in batch])
            study.mistakes += [loss for loss, is_confirmed in zip(batch, verdicts, strict=True) if is_confirmed]
            del waiting[: len(batch)]

    def _weigh_luck(self, study: Study) -> None:
        def are_known(draws: Collection[str]) -> bool:
            return bool(draws) and not any(name in self.guessed for name in draws)

        keeps_tiles = self.history.keeps_tiles
        questions = [
            partial(luck.luck_of_step, position=position, seed=self.seed, keeps_tiles=keeps_tiles)
            for position, step in enumerate(self._steps)
            if are_known(step.draws)
        ]
        analyst = self._analyst()
        analyst.go_to(0)
        if are_known([name for name, count in analyst.draws_made().items() if count]):
            questions.append(partial(luck.luck_of_deal, seed=self.seed, keeps_tiles=keeps_tiles))
        draws = [draw for found in self._ask("Weighing the draws", questions) for draw in found]
        study.luck = luck.luck_by_seat(draws, self.history.start.setup.players) if draws else ()

    def _find_chances(self, study: Study) -> None:
        (length,) = self._ask("Finding the chances", [partial(Analyst.usual_length, seed=self.seed)])
        after = {step.answer: position + 1 for position, step in enumerate(self._steps)}
        positions = [0, *(after[turn.answers[-1]] for turn in self.history.turns)]
        turns = chances.turns_to_ask(len(self.history.turns), length)
        chances_at = partial(chances.chances_at, usual_length=length, seed=self.seed)
        questions = [partial(chances_at, position=positions[turn]) for turn in turns]
        found = self._ask("Finding the chances", questions)
        study.chances = {turn: shares for turn, shares in zip(turns, found, strict=True) if shares}

    def _analyst(self) -> Analyst:
        thread = threading.get_ident()
        if thread not in self._analysts:
            self._analysts[thread] = Analyst(self.rules, in_points(self.model), self.history.start.setup, self._steps)
        return self._analysts[thread]

    def _answer(self, question: Callable[[Analyst], T]) -> T:
        return question(self._analyst())

    def _ask(self, stage: str, questions: Sequence[Callable[[Analyst], T]]) -> list[T]:
        """The caller's thread only waits and reports, so Ctrl-C can always reach it."""
        # With the context goes the language, in which a thread words the reasons of the moves that it plays.
        answers = [self._pool.submit(copy_context().run, self._answer, question) for question in questions]
        try:
            while left := wait(answers, _SECONDS_BETWEEN_REPORTS).not_done:
                self.progress(stage, 1 - len(left) / len(answers))
            self.progress(stage, 1)
        except BaseException:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for analyst in list(self._analysts.values()):
                analyst.instance.interrupt()
            raise
        return [answer.result() for answer in answers]
