"""Getting trained bots for a rulebook: from the cache, or by training them.

A bot first learns the base game, in the stages of FOUNDATION, and then the rules that it is to play, in FINISH. The
base game's own bot gets that last stage too, so a house rule's bot differs from it by the rules alone. Each stage is
cached as it ends, so an interrupted training loses only the stage that it was in.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from tilewright.bots.builtin import GREEDY, TRAINED, Bot, BuiltIn, check_styles, is_trained
from tilewright.language.program import Program
from tilewright.native.instance import NativeRules
from tilewright.native.trained.model import Model
from tilewright.reading.problems import TilewrightError
from tilewright.records.files import open_program
from tilewright.simulation.capacity import affordable_workers
from tilewright.simulation.engine_choice import Tell, compile_natively
from tilewright.simulation.notices import PassingNotice
from tilewright.simulation.plain_words import games_counted, players_counted
from tilewright.simulation.workers import WorkerPool, cores
from tilewright.training import store
from tilewright.training.contest import hold_contest, is_clear_win
from tilewright.training.self_play import SelfPlay
from tilewright.training.stage import Stage, run_stage, untrained
from tilewright.translation import Catalogue

_ = Catalogue("play").gettext

FOUNDATION = (Stage(rounds=20, rate=0.004),) * 3
FINISH = Stage(rounds=12, rate=0.003, steps_a_round=60)
# Each holds its recent games, which can take 200 megabytes.
_MOST_AT_ONCE = 2
# A round has work for about this many, and each thread keeps the memory that its largest batch took.
_MOST_THREADS = 8
_SECONDS_BETWEEN_REPORTS = 0.2


class _Task(NamedTuple):
    key: bytes
    start: Model
    stage: Stage
    seed: int


class _StoppedError(Exception):
    pass


@dataclass
class Trainer:
    """`progress` is given the rounds done and the rounds in all, of the training in hand. It may raise, to stop it.

    One `seed` gives one bot. Training uses so many `workers` of this machine, or else its cores, up to eight.
    """

    workers: int | None = None
    tell: Tell = lambda _: None
    progress: Callable[[int, int], None] = lambda done, total: None
    seed: int = 0
    _made: dict[bytes, Model] = field(default_factory=dict)
    _bases: dict[object, Program | None] = field(default_factory=dict)

    def seated(self, program: Program, bots: Sequence[Bot | None], *, natively: bool = True) -> list[Bot | None]:
        """One for each seat. The trained ones are given their model, or are replaced by greedy ones, with a word."""
        check_styles(bots, program)
        if not any(map(is_trained, bots)):
            return list(bots)
        if not self.is_fit(program, len(bots), natively=natively):
            return [as_greedy(bot) if bot else None for bot in bots]
        (model,) = self.models(program, len(bots), [0])
        return [with_model(bot, model) if bot else None for bot in bots]

    def is_fit(self, program: Program, players: int, *, natively: bool = True, base: Program | None = None) -> bool:
        """Whether a trained bot can play these rules, and no worse than greedy. The user is told of any doubt."""
        rules = compile_natively(program, players, self.tell) if natively else None
        if rules is None:
            self.tell(_("Trained bots need the native engine, so greedy ones play instead."))
            return False
        key = store.key_of(self._finish_key(program, players, base, 0), "contest")
        contest = store.kept_contest(key)
        if contest is None:
            (model,) = self.models(program, players, [0], base)
            with closing(WorkerPool(self.workers or cores())) as pool:
                contest = hold_contest(rules, players, model, pool)
            store.keep_contest(key, contest)
        if contest.games and not is_clear_win(contest):
            self.tell(_about_a_close_contest(program.title, contest))
        return contest.trained >= contest.greedy

    def models(
        self, program: Program, players: int, numbers: Sequence[int], base: Program | None = None
    ) -> list[Model]:
        """The trainings with those numbers. They start from the bot for `base`, or else for the rules' base game."""
        keys = [self._finish_key(program, players, base, number) for number in numbers]
        missing = {number: key for number, key in zip(numbers, keys, strict=True) if not self._known(key)}
        if missing:
            first = base or self.base_game(program, players)
            stages = self._foundation_keys(first, players)
            left = [stage for stage, key in zip(FOUNDATION, stages, strict=True) if not self._known(key)]
            total = sum(stage.rounds for stage in left) + FINISH.rounds * len(missing)
            self.tell(
                PassingNotice(
                    _(
                        "Training bots to play {title} with {players}.",
                        title=program.title,
                        players=players_counted(players),
                    )
                )
            )
            run = _Run(self.workers or cores(), lambda done: self.progress(done, total), self._keep)
            model = untrained(players)
            for index, (stage, key) in enumerate(zip(FOUNDATION, stages, strict=True)):
                if not self._known(key):
                    run.train(self._self_play(first, players), [_Task(key, model, stage, self._seed(index))])
                model = self._made[key]
            tasks = [_Task(key, model, FINISH, self._seed(len(FOUNDATION) + number)) for number, key in missing.items()]
            run.train(self._self_play(program, players), tasks)
        return [self._made[key] for key in keys]

    def base_game(self, program: Program, players: int) -> Program:
        """The rulebook that these rules change, as it is on disk. If that cannot be played, the rules themselves."""
        key = program.origin.base, players
        if key not in self._bases:
            self._bases[key] = None
            with suppress(TilewrightError):
                base = open_program(str(program.origin.base))
                if players in base.players and compile_natively(base, players, lambda _: None):
                    self._bases[key] = base
        return self._bases[key] or program

    def _seed(self, stage: int) -> int:
        return self.seed << 32 | stage

    def _self_play(self, program: Program, players: int) -> SelfPlay:
        return SelfPlay(NativeRules(program), players)

    def _foundation_keys(self, base: Program, players: int) -> list[bytes]:
        return [
            store.key_of(_content(base), players, self.seed, FOUNDATION[: index + 1])
            for index in range(len(FOUNDATION))
        ]

    def _finish_key(self, program: Program, players: int, base: Program | None, number: int) -> bytes:
        foundation = self._foundation_keys(base or self.base_game(program, players), players)
        return store.key_of(foundation, _content(program), FINISH, number)

    def _known(self, key: bytes) -> bool:
        if key not in self._made and (model := store.kept_model(key)):
            self._made[key] = model
        return key in self._made

    def _keep(self, key: bytes, model: Model) -> None:
        self._made[key] = model
        store.keep_model(key, model)


class _Run:
    """The threads of one call to train. The caller's own only waits and reports, so Ctrl-C can always reach it."""

    def __init__(self, workers: int, report: Callable[[int], None], keep: Callable[[bytes, Model], None]) -> None:
        self.workers = affordable_workers(min(workers, _MOST_THREADS), in_threads=True)
        self.report = report
        self.keep = keep
        self.rounds: list[None] = []  # appending is safe from any thread
        self.stopped = threading.Event()

    def train(self, self_play: SelfPlay, tasks: Sequence[_Task]) -> None:
        # With threads of its own, NumPy could add in another order, and give another bot.
        with (
            threadpool_limits(1),
            ThreadPoolExecutor(self.workers) as pool,
            ThreadPoolExecutor(min(self.workers, _MOST_AT_ONCE)) as drivers,
        ):
            running: set[Future[None]] = {drivers.submit(self._drive, self_play, task, pool) for task in tasks}
            try:
                while running:
                    done, running = wait(running, _SECONDS_BETWEEN_REPORTS)
                    for each in done:
                        each.result()
                    self.report(len(self.rounds))
            except BaseException:
                self.stopped.set()
                self_play.interrupt()
                raise

    def _drive(self, self_play: SelfPlay, task: _Task, pool: Executor) -> None:
        self._check()
        self.keep(task.key, run_stage(self_play, task.start, task.stage, task.seed, pool, self._after_round))

    def _after_round(self) -> None:
        self._check()
        self.rounds.append(None)

    def _check(self) -> None:
        if self.stopped.is_set():
            raise _StoppedError


def _content(program: Program) -> object:
    """The same for the same rules, wherever their files lie, and however those are laid out or commented."""
    return program.origin.fingerprint, program.origin.settings


def with_model(bot: Bot, model: Model) -> Bot:
    return replace(bot, model=model) if isinstance(bot, BuiltIn) and bot.kind == TRAINED else bot


def as_greedy(bot: Bot) -> Bot:
    """It keeps its style, and the name of that."""
    if not isinstance(bot, BuiltIn) or not is_trained(bot):
        return bot
    return BuiltIn(bot.name if bot.style else GREEDY, GREEDY, style=bot.style)


def _about_a_close_contest(title: str, contest: store.Contest) -> str:
    if contest.trained < contest.greedy:
        outcome = _("The bot trained on {title} did not clearly beat greedy, so greedy bots play instead.", title=title)
    else:
        outcome = _("The bot trained on {title} did not clearly beat greedy, and it plays on.", title=title)
    shares = {"trained": contest.trained, "greedy": contest.greedy}
    figures = _(
        "In {games} it won {trained:.0%}, and greedy {greedy:.0%}.", games=games_counted(contest.games), **shares
    )
    return f"{outcome} {figures}"
